"""Themes as rectangles, each holding its best terms."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gokin.errors import InputError
from gokin.report.figures.findings import Findings, hits_of
from gokin.report.figures.rows import p_text
from gokin.report.figures.sheet import (
    BOLD,
    INK,
    MARGIN,
    MUTED,
    TOP,
    Floats,
    Sheet,
    colour,
    listed,
    shortened,
    text_width,
    tint,
    wrapped,
)
from gokin.spelling import spelled

type Box = tuple[float, float, float, float]  # left, top, width and height
MOST_PARTS = 6
_WIDTH, _MEAN_AREA, _TERM_AREA, _PAD = 560.0, 14_000.0, 2400.0, 4.0
_SMALL, _TINY = 7.0, 6.5
_LEAST_SHARES = (0.3, 0.4, 0.5, 0.65, 0.8, 1.0, 1.5)  # of the mean weight


def treemap(table: pd.DataFrame, top: int | None = None) -> Figure:
    found = Findings(table)
    if table.empty:
        return found.blank()
    if not found.has_themes:
        raise InputError(f"a tree map shows themes, which {spelled('reduce', True)} gives")
    parts = found.best_parts(MOST_PARTS)
    shown = found.best(top or max(6, 16 // len(parts) + 2 * (len(parts) > 1)), parts)
    by_hits = "further_hits" in shown and shown["further_hits"].notna().all()
    shown = shown.assign(weight=shown["further_hits"] if by_hits else shown["others"] + 1)
    meaning = "the genes that it explains and no better theme does" if by_hits else "its terms"
    scope = " Each panel has its own scale." * (len(parts) > 1)
    notes = [f"A theme’s area follows {meaning}, down to a least size. Inside are its best terms.{scope}"]
    panels = [shown[shown["part"] == part] for part in parts]
    heading = 18.0 if parts != [""] else 0.0
    width = max(_WIDTH, np.sqrt(max(map(len, panels)) * _MEAN_AREA))
    heights = [max(110.0, len(panel) * _MEAN_AREA / width) for panel in panels]
    bottom = TOP + sum(heights) + (heading + 6) * len(parts) - 10
    sheet = Sheet(width + 2 * MARGIN, bottom, found.title, table.attrs, notes + found.notes(shown, parts))

    y = TOP - 4
    for part, panel, height in zip(parts, panels, heights, strict=True):
        if heading:
            name = shortened(found.heading(part), width / BOLD, 9)
            sheet.text(
                MARGIN, y + 8, name, 9, found.colour_of(part) if found.is_two_sided else INK, weight="bold"
            )
        boxes = _with_room_for_names(panel, (MARGIN, y + heading, width, height))
        for number, (row, box) in enumerate(zip(panel.itertuples(), boxes, strict=True)):
            _draw_theme(sheet, found, row, box, colour(number))
        y += heading + height + 6
    return sheet.figure


def _with_room_for_names(themes: pd.DataFrame, box: Box) -> list[Box]:
    """The smallest themes are made larger until every name fits."""
    weights = themes["weight"].to_numpy(float)
    for share in _LEAST_SHARES:
        boxes = squarified(np.maximum(weights, share * max(weights.mean(), 1)), box)
        rooms = (
            (name, (w - 2 - 2 * _PAD) / BOLD, h - 16)
            for name, (_, _, w, h) in zip(themes["name"], boxes, strict=True)
        )
        if all(_fits(*room, _SMALL) for room in rooms):
            break
    return boxes


def squarified(weights: Floats, box: Box) -> list[Box]:
    """Tile the box with areas in proportion, each nearly square (Bruls, Huizing and van Wijk 2000)."""
    left, top, width, height = box
    order = np.argsort(-weights, kind="stable")
    areas, boxes = weights[order] / weights.sum() * width * height, []
    while len(areas):
        side, totals = min(width, height), np.cumsum(areas)
        worst = np.maximum(side**2 * areas[0] / totals**2, totals**2 / (side**2 * areas))
        count = int(np.argmin(worst)) + 1
        depth = totals[count - 1] / side
        for start, area in zip(totals[:count] - areas[:count], areas[:count], strict=True):
            if width >= height:
                boxes.append((left, top + start / depth, depth, area / depth))
            else:
                boxes.append((left + start / depth, top, area / depth, depth))
        if width >= height:
            left, width = left + depth, width - depth
        else:
            top, height = top + depth, height - depth
        areas = areas[count:]
    return [boxes[place] for place in np.argsort(order)]


def _draw_theme(sheet: Sheet, found: Findings, row: Any, box: Box, shade: str) -> None:
    left, top, width, height = box[0] + 1, box[1] + 1, box[2] - 2, box[3] - 2
    sheet.boxes([(left, top, width, height)], tint(shade, 0.42))
    room = width - 2 * _PAD
    size = next((one for one in (9.0, 8.0, _SMALL) if _fits(row.name, room / BOLD, height - 14, one)), _TINY)
    y = _write(sheet, row.name, (left, top, width, height), size, bold=True)
    p = f"{found.p_name.replace('adjusted', 'adj.')} {p_text(row.p)}"
    for detail, style in ((p, "normal"), (listed(hits_of(row), room, _SMALL), "italic")):
        if detail and y + 11 <= top + height and text_width(detail, _SMALL) <= room:
            sheet.text(left + _PAD, y + 4.5, detail, _SMALL, style=style)
            y += 9.5
    rest = (left + 2, y + 2, width - 4, top + height - y - 4)
    members = found.members(row).head(min(12, int(rest[2] * rest[3] / _TERM_AREA)) if rest[3] > 22 else 0)
    names, weights = members["name"].tolist(), np.sqrt(np.maximum(members["strength"].to_numpy(), 0.1))
    for count in range(len(names), 0, -1):  # as many as have room for their whole names
        tiles = dict(zip(names, squarified(weights[:count], rest), strict=False))
        if all(_fits(name, w - 2 * _PAD, h, _TINY) for name, (_, _, w, h) in tiles.items()):
            inner = [(x + 0.6, y + 0.6, w - 1.2, h - 1.2) for x, y, w, h in tiles.values()]
            sheet.boxes(inner, tint(shade, 0.14))
            for name, tile in tiles.items():
                _write(sheet, name, tile, _TINY)
            break


def _fits(text: str, room: float, height: float, size: float) -> bool:
    lines = wrapped(text, room, size)
    return " ".join(lines) == text and len(lines) * (size + 2) + _PAD <= height


def _write(sheet: Sheet, text: str, box: Box, size: float, *, bold: bool = False) -> float:
    """Wrap the text into the top of the box, and return where it ends."""
    left, top, width, height = box
    most, room = int((height - _PAD) / (size + 2)), (width - 2 * _PAD) / (BOLD if bold else 1)
    lines = wrapped(text, room, size, most) if most and room > 3 * size else []
    style = {"color": INK, "weight": "bold"} if bold else {"color": MUTED}
    for number, line in enumerate(lines):
        sheet.text(left + _PAD, top + _PAD - 1 + (size + 2) * (number + 0.5), line, size, **style)
    return top + _PAD + (size + 2) * len(lines)
