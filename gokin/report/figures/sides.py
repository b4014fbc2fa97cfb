"""Named bars that run to the right for up and to the left for down, as `bars` and `nes` draw them."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gokin.options.themes import SIGNIFICANT
from gokin.report.figures.findings import Findings, hits_of, is_significant
from gokin.report.figures.sheet import (
    ACCENT,
    BOLD,
    GREY,
    INK,
    MARGIN,
    MUTED,
    TOP,
    WARM,
    Sheet,
    listed,
    shortened,
    tint,
    widest,
)

MOST_PARTS = 12
_NAME_ROOM, _LEAST_SIDE, _HEADING, _SMALL = 300.0, 215.0, 20.0, 7.0


def rows_a_part(parts: list[str]) -> int:
    return 20 if len(parts) == 1 else max(3, 20 // len(parts))


def two_sided_bars(
    found: Findings, shown: pd.DataFrame, lengths: str, ends: Sequence[str], x_label: str, notes: list[str]
) -> Figure:
    """`lengths` is the column that is drawn, and `ends` the text at each bar's end. Names face the bars."""
    names = [shortened(name, _NAME_ROOM) for name in shown["name"]]
    row_height, parts = 23.0 if found.has_hits else 15.0, shown["part"].to_numpy()
    opens_part = np.r_[parts[0] != "", parts[1:] != parts[:-1]]
    ys = TOP + np.cumsum(row_height + _HEADING * opens_part) - row_height / 2 - 4
    bottom, side = ys[-1] + row_height / 2 + 3, max(widest(names) + 8, _LEAST_SIDE)
    centre, reach = MARGIN + side, side - widest(ends, _SMALL) - 8
    significant = is_significant(shown) | ("p_adjusted" not in shown)
    pale = [f"Pale bars have an adjusted p above {SIGNIFICANT}."] * (not significant.all())
    sheet = Sheet(2 * centre, bottom + 32, found.title, found.attrs, [*notes, *pale])

    signs, values = shown["sign"].to_numpy(), shown[lengths].abs().to_numpy()
    scale = reach / max(values.max(), 1e-9)
    ticks = np.array(MaxNLocator(4, steps=[1, 2, 5, 10]).tick_values(0, max(values.max(), 1e-9)))
    for sign in np.unique(signs):
        for tick in ticks[ticks * scale <= side - 8]:
            x = centre + sign * tick * scale
            sheet.lines([[(x, bottom), (x, bottom + 3)]], GREY)
            if tick or sign == signs.max():
                label = f"{sign * tick + 0:g}".replace("-", "−") if lengths == "nes" else f"{tick:g}"
                sheet.text(x, bottom + 10, label, 7.5, MUTED, ha="center")
        sheet.lines([[(centre, bottom), (centre + sign * side, bottom)]], GREY)
    sheet.text(centre + side / 2 * np.unique(signs).sum(), bottom + 24, x_label, color=MUTED, ha="center")

    bars: dict[str, list[tuple[float, ...]]] = {}
    for place, row in enumerate(shown.itertuples()):
        y, sign, length, part = ys[place], signs[place], values[place] * scale, str(row.part)
        shade = (WARM if sign > 0 else ACCENT) if found.is_ranked else found.colour_of(part)
        bar = (centre, y - 5.5, sign * length, 11)
        bars.setdefault(shade if significant[place] else tint(shade, 0.3), []).append(bar)
        facing, outwards = ("right", "left") if sign > 0 else ("left", "right")
        if opens_part[place]:
            heading = shortened(found.heading(part), (side - 8) / BOLD, 9)
            style = {"ha": facing, "weight": "bold"}
            ink = shade if found.is_two_sided or not found.is_ranked else INK
            sheet.text(centre - sign * 6, y - row_height / 2 - 8, heading, 9, ink, **style)
        hits = listed(hits_of(row), side - 8, _SMALL)
        sheet.text(centre - sign * 6, y - 4.5 * bool(hits), names[place], ha=facing)
        if hits:
            sheet.text(centre - sign * 6, y + 5.5, hits, _SMALL, MUTED, ha=facing, style="italic")
        sheet.text(centre + sign * (length + 4), y, ends[place], _SMALL, MUTED, ha=outwards)
    for shade, boxes in bars.items():
        sheet.boxes(boxes, shade)
    sheet.lines([[(centre, ys[0] - row_height / 2), (centre, bottom)]], INK, 0.8)
    return sheet.figure
