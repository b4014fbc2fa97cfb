"""How well each item fits its group: the GOSim paper's Figures 4 to 7."""

import numpy as np
from matplotlib.figure import Figure

from gokin.errors import InputError
from gokin.report.figures.grouping import NAME_ROW, NAME_SIZE, Clustered, Grouping
from gokin.report.figures.sheet import FAINT, GREY, INK, MARGIN, TOP, Sheet, colour, widest

_WIDTH = 330.0


def silhouettes(result: Clustered) -> Figure:
    grouping, count = Grouping(result), len(result.summary)
    if count < 2:
        raise InputError(f"silhouettes compare {grouping.noun}s, and there is only one")
    order, widths, names = grouping.order_by_group(), grouping.silhouettes, grouping.names
    gap = 0.6 if names else min(len(order) / 130, 0.3 * len(order) / count)
    slots = np.argsort(order) + gap * grouping.groups + 0.5
    total = slots.max() + 0.5
    height = max(grouping.labels_height, max(total * NAME_ROW, min(total * 16, 240)) if names else 400)
    left, mean = MARGIN + widest(names, NAME_SIZE) + 6, widths.mean()
    width = left + _WIDTH + 8 + grouping.labels_width + MARGIN
    notes = [f"The dashed line is the mean, {mean:.2f}.", *grouping.notes()]
    sheet = Sheet(width, TOP + height + 30, grouping.title("Silhouettes of"), result.summary.attrs, notes)

    axes = sheet.axes(
        left, TOP, _WIDTH, height, f"Silhouette: below 0, a {grouping.kind} is nearer another {grouping.noun}"
    )
    axes.set(xlim=(min(widths.min(), 0) - 0.05, 1), ylim=(total, 0))
    axes.grid(axis="x", color=FAINT)
    for group in range(count):
        own = order[grouping.groups[order] == group]
        half = 0.42 if names else 0.5
        ys = (slots[own, None] + [-half, -half, half, half]).ravel()
        xs = (widths[own, None] * [not names, 1, 1, not names]).ravel()
        axes.fill(np.r_[0, xs, 0], np.r_[ys[0], ys, ys[-1]], color=colour(group), linewidth=0)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.axvline(mean, color=INK, linewidth=0.8, linestyle=(0, (4, 3)))
    rows = TOP + slots * height / total
    for name, y in zip(names, rows, strict=False):
        sheet.text(left - 4, y, name, NAME_SIZE, ha="right")
    grouping.draw_labels(sheet, left + _WIDTH + 8, rows, height / total, TOP, TOP + height)
    return sheet.figure
