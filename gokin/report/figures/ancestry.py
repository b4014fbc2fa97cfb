"""The GO graph above given terms: the GOSim paper's Figure 1."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import BoxStyle
from matplotlib.path import Path

from gokin.errors import InputError
from gokin.report.figures.layers import Layers, Node
from gokin.report.figures.sheet import GREY, MARGIN, MUTED, TOP, Floats, Sheet, shortened, text_width, wrapped

MOST_TERMS = 5000
# With more terms than these in a layer, the layers run from left to right, and then each term takes one line.
_MOST_ACROSS, _MOST_IN_FULL = 8, 80
_TEXT, _LINE = 7.5, 9.0
# Colour and dashes both differ, for readers who cannot rely on colour.
_RELATIONS: dict[str, tuple[str, Any]] = {
    "is_a": ("#46525e", "solid"),
    "part_of": ("#0072b2", (0, (4, 2))),
    "regulates": ("#c98500", (0, (1, 1.5))),
    "positively_regulates": ("#009e73", (0, (5, 1.5, 1, 1.5))),
    "negatively_regulates": ("#c4301b", (0, (5, 1.5, 1, 1.5, 1, 1.5))),
}
_GIVEN = {"facecolor": "#ffe9a8", "edgecolor": "#b07d00", "linewidth": 1.3}
_OTHER = {"facecolor": "#f4f7fa", "edgecolor": GREY, "linewidth": 0.7}


@dataclass(frozen=True)
class _Box:
    heading: str
    lines: list[str]
    width: float
    given: bool

    @property
    def size(self) -> Floats:
        return np.array([self.width, _LINE * len(self.lines) + (_LINE + 6 if self.heading else 2)])


def graph(table: pd.DataFrame) -> Figure:
    terms, edges = table.drop_duplicates("term").sort_values("term"), table[table["parent"] != ""]
    if not 0 < len(terms) <= MOST_TERMS:
        raise InputError(
            f"a graph shows from 1 to {MOST_TERMS:,} live terms, and this one has {len(terms):,}"
        )
    layers = Layers(
        terms["term"], sorted(zip(edges["term"], edges["parent"], edges["relation"], strict=True))
    )
    across = max(sum(isinstance(node, str) for node in row) for row in layers.rows)
    # The axis that runs from the roots down, 0 for x and 1 for y, and a unit step along it.
    down = int(across <= _MOST_ACROSS)
    step, width = np.eye(2)[down], 104 if down else 140
    brief = across > _MOST_IN_FULL
    boxes: dict[Node, _Box] = {
        term: _Box("", [shortened(f"{term} {name}", 252, _TEXT)], 260, given)
        if brief
        else _Box(term, wrapped(name, width - 8, _TEXT, 6), width, given)
        for term, name, given in zip(terms["term"], terms["name"], terms["given"], strict=True)
    }

    along = layers.positions(
        lambda node: (boxes[node].size[1 - down] if node in boxes else 0) + (2 if brief else 8)
    )
    depths = np.array(
        [max((boxes[one].size[down] for one in row if one in boxes), default=0) for row in layers.rows]
    )
    gap = 28 if down else min(30 + across / 2, 110)
    levels = np.cumsum(depths + gap) - gap - depths / 2
    origin = np.array([MARGIN, TOP + 18])
    centres = {
        node: origin + step * levels[layer] + step[::-1] * along[node]
        for node, layer in layers.layer_of.items()
    }
    right, bottom = np.max(
        [at + (boxes[one].size / 2 if one in boxes else 3) for one, at in centres.items()], axis=0
    )
    relations = [name for name in _RELATIONS if name in set(edges["relation"])]
    key_width = 80 + sum(text_width(name, _TEXT) + 42 for name in relations)
    given = int(terms["given"].sum())
    title = f"The GO graph above {given:,} term{'s' * (given != 1)}"
    sheet = Sheet(max(right, key_width) + MARGIN, bottom + 4, title, table.attrs)

    def reach(node: Node) -> Floats:
        return step * (boxes[node].size[down] / 2 if node in boxes else 0)

    curves, tips = defaultdict(list), defaultdict(set)
    for lower, upper, relation in layers.links:
        # Each relation has its own place on a box, so that their arrowheads stay apart.
        aside = step[::-1] * (0, 1, -1, 1.7, -1.7)[relations.index(relation)] * (3 if brief else 7)
        start, end = (centres[node] + aside * (node in boxes) for node in (lower, upper))
        leaves = start - step * depths[layers.layer_of[lower]] / 2
        arrives = end + step * (depths[layers.layer_of[upper]] / 2 + 5)
        pull, tip = step * (gap - 5) / 2, end + reach(upper)
        points = [
            start - reach(lower),
            leaves,
            leaves - pull,
            arrives + pull,
            arrives,
            tip + step * 4 * (upper in boxes),
        ]
        curves[relation].append(Path(points, [Path.MOVETO, Path.LINETO, *[Path.CURVE4] * 3, Path.LINETO]))
        if upper in boxes:
            tips[relation].add(tuple(tip))
    for relation in relations:
        _draw_edges(sheet, relation, curves[relation], np.array(sorted(tips[relation])), step)
    _draw_boxes(sheet, boxes, centres)
    _draw_key(sheet, relations)
    return sheet.figure


def _draw_edges(sheet: Sheet, relation: str, curves: list[Path], tips: Floats, step: Floats) -> None:
    colour, dashes = _RELATIONS[relation]
    sheet.shape(
        Path.make_compound_path(*curves), fill=False, edgecolor=colour, linewidth=0.9, linestyle=dashes
    )
    head = np.array([(0, 0), 5.5 * step + 2.6 * step[::-1], 5.5 * step - 2.6 * step[::-1]])
    sheet.shape(Path.make_compound_path_from_polys(tips[:, None] + head), facecolor=colour, linewidth=0)


def _outline(centre: Floats, size: Floats) -> Path:
    (left, top), (width, height) = centre - size / 2, size
    return BoxStyle.Round(pad=0, rounding_size=3)(left, top, width, height, 1)


def _draw_boxes(sheet: Sheet, boxes: dict[Node, _Box], centres: dict[Node, Floats]) -> None:
    for given, style in ((False, _OTHER), (True, _GIVEN)):
        if outlines := [
            _outline(centres[term], box.size) for term, box in boxes.items() if box.given == given
        ]:
            sheet.shape(Path.make_compound_path(*outlines), **style)
    for term, box in boxes.items():
        x, first = centres[term] - (0, _LINE * (len(box.lines) - 1 - bool(box.heading)) / 2)
        if box.heading:
            sheet.text(x, first - _LINE, box.heading, 6.5, MUTED, ha="center")
        for row, line in enumerate(box.lines):
            sheet.text(x, first + _LINE * row, line, _TEXT, ha="center")


def _draw_key(sheet: Sheet, relations: list[str]) -> None:
    y, x = TOP - 1, MARGIN + 66
    sheet.shape(_outline(np.array([MARGIN + 9, y]), np.array([18, 9])), **_GIVEN)
    sheet.text(MARGIN + 23, y, "given", _TEXT, MUTED)
    for relation in relations:
        line = Path([(x, y), (x + 20, y)])
        _draw_edges(sheet, relation, [line], np.array([(x + 24, y)]), np.array([-1.0, 0]))
        sheet.text(x + 28, y, relation, _TEXT, MUTED)
        x += text_width(relation, _TEXT) + 42
