"""The items on their first two principal components: the GOSim paper's Figure 3."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

from gokin.report.figures.grouping import LABEL_ROW, NAME_SIZE, Clustered, Grouping
from gokin.report.figures.sheet import GREY, MARGIN, MUTED, TOP, Floats, Sheet, colour, text_width

_LEFT, _SIDE = 58.0, 400.0
_MARKERS = "os^Dv"
_STEPS = (0, -8, 8, -16, 16, -24, 24)


def components(result: Clustered) -> Figure:
    grouping, table = Grouping(result), result.components
    points, (first, second) = table.to_numpy(float), table.attrs["variance_shares"]
    legend_at, height = _LEFT + _SIDE + 18, max(_SIDE, grouping.labels_height)
    low, span = points.min(axis=0), np.maximum(np.ptp(points, axis=0), 1e-3)
    low, span = low - 0.08 * span, 1.16 * span
    places = (points - low) / span * [_SIDE, -height] + [_LEFT, TOP + height]
    named = _name_places(grouping.names, places, Bbox.from_bounds(_LEFT, TOP, _SIDE, height))
    notes = grouping.notes()
    if crowded := len(grouping.names) - len(named):
        notes.append(f"Not named, for lack of room: {crowded} of the {grouping.kind}s.")
    width, title = legend_at + grouping.labels_width + MARGIN, grouping.title("Principal components of")
    sheet = Sheet(width, TOP + height + 30, title, result.summary.attrs, notes)

    axes = sheet.axes(_LEFT, TOP, _SIDE, height, f"PC1 ({first:.0%} of the variance)")
    axes.set(xlim=(low[0], low[0] + span[0]), ylim=(low[1], low[1] + span[1]))
    axes.yaxis.set_visible(True)
    axes.spines["left"].set(visible=True, color=GREY)
    sheet.text(MARGIN + 4, TOP + height / 2, f"PC2 ({second:.0%})", color=MUTED, ha="center", rotation=90)
    legend = sheet.axes(legend_at, TOP, 10, height)
    legend.set(xlim=(-1, 1), ylim=(height, 0))
    legend.set_axis_off()
    unlabelled = ~np.isin(grouping.groups, list(grouping.labels))
    size = 36 if grouping.names else max(3, min(22, 12_000 / len(points)))
    axes.scatter(points[unlabelled, 0], points[unlabelled, 1], s=size, color=GREY, linewidths=0)
    for row, group in enumerate(grouping.labels):
        shade, marker, y = (
            colour(group),
            _MARKERS[(group + group // 20) % len(_MARKERS)],
            (row + 0.5) * LABEL_ROW,
        )
        own = points[grouping.groups == group]
        axes.scatter(
            own[:, 0], own[:, 1], s=size, color=shade, marker=marker, edgecolors="white", linewidths=0.3
        )
        legend.scatter([0], [y - 4], s=30, color=shade, marker=marker, linewidths=0)
        grouping.draw_label(sheet, group, legend_at + 14, TOP + y)
    for item, box in named.items():
        (x, y), middle = places[item], box.y0 + box.height / 2
        sheet.text(box.x0, middle, grouping.names[item], NAME_SIZE)
        if abs(middle - y) > 1:
            sheet.lines([[(x, y), (box.x0 - 1 if box.x0 > x else box.x1 + 1, middle)]], GREY, 0.4)
    return sheet.figure


def _name_places(names: list[str], places: Floats, frame: Bbox) -> dict[int, Bbox]:
    """For each name, the nearest free spot beside its point, if there is one."""
    if not names:
        return {}
    taken, named = np.c_[places - 3, places + 3], {}
    for item, (name, (x, y)) in enumerate(zip(names, places, strict=True)):
        width = text_width(name, NAME_SIZE)
        for step in _STEPS:
            spots = [
                np.array([left, y + step - 4, left + width, y + step + 4]) for left in (x + 6, x - 6 - width)
            ]
            free = [
                spot
                for spot in spots
                if frame.contains(*spot[:2])
                and frame.contains(*spot[2:])
                and not ((spot[:2] < taken[:, 2:]) & (spot[2:] > taken[:, :2])).all(axis=1).any()
            ]
            if free:
                taken, named[item] = np.r_[taken, free[:1]], Bbox.from_extents(*free[0])
                break
    return named
