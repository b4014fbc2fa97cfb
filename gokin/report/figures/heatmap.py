"""The similarity matrix, in the order of its tree."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray
lazy from scipy.cluster.hierarchy import leaves_list

from gokin.report.figures.grouping import NAME_ROW, NAME_SIZE, Clustered, Grouping
from gokin.report.figures.sheet import FAINT, GREY, INK, MARGIN, TOP, Floats, Sheet, colour, widest

_MOST_CELLS = 700  # a side; beyond this, a cell is the mean of a block
_TREE = 60.0


def heatmap(result: Clustered) -> Figure:
    grouping, tree = Grouping(result), result.linkage
    order = grouping.order_by_group() if tree is None else leaves_list(tree)
    count, names = len(order), grouping.names
    side = max(NAME_ROW * count, min(24 * count, 300)) if names else 400
    side = max(side, grouping.labels_height)
    left, row = MARGIN + (0 if tree is None else _TREE + 3), side / count
    name_room = widest(names, NAME_SIZE) + 7
    labels_at, key_at = left + side + name_room, TOP + side + name_room + 8
    width = labels_at + grouping.labels_width + MARGIN
    sheet = Sheet(width, key_at + 30, grouping.title("Similarity of"), result.summary.attrs, grouping.notes())

    cells = _block_means(result.similarity.to_numpy(), order)
    axes = sheet.axes(left, TOP, side, side)
    low = -1 if (cells < 0).any() else 0
    image = axes.imshow(
        cells, "RdBu" if low else "YlGnBu", vmin=low, vmax=1, aspect="auto", interpolation="none"
    )
    image.set_cmap(image.get_cmap().with_extremes(bad=FAINT))
    axes.set_axis_off()
    sheet.colour_bar(image, left + 4, key_at, "Similarity")

    places = (np.argsort(order) + 0.5) * row
    for name, place in zip(names, places, strict=False):
        sheet.text(left + side + 3, TOP + place, name, NAME_SIZE)
        sheet.text(left + place, TOP + side + 3, name, NAME_SIZE, ha="right", rotation=90)
    grouping.draw_labels(sheet, labels_at, TOP + places, row, TOP, TOP + side)
    edges = np.r_[0, np.flatnonzero(np.diff(grouping.groups[order])) + 1, count] * row
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
    squares = [
        (left + start, TOP + start) + corners * size
        for start, size in zip(edges, np.diff(edges), strict=False)
    ]
    sheet.lines(squares, INK, 0.6)
    if tree is not None:
        _draw_tree(sheet, tree, TOP + places, grouping.groups)
    return sheet.figure


def _block_means(matrix: NDArray[Any], order: NDArray[Any]) -> NDArray[Any]:
    """A block of rows at a time, since a reordered copy of the whole matrix might not fit in memory."""
    if len(order) <= _MOST_CELLS:
        return matrix[np.ix_(order, order)]
    edges = np.linspace(0, len(order), _MOST_CELLS + 1).round().astype(int)
    rows = np.array([np.nan_to_num(matrix[block]).mean(axis=0) for block in np.split(order, edges[1:-1])])
    return np.add.reduceat(rows[:, order], edges[:-1], axis=1) / np.diff(edges)


def _draw_tree(sheet: Sheet, tree: NDArray[Any], rows: Floats, groups: NDArray[Any]) -> None:
    """Branches within one cluster take its colour."""
    scale, right = _TREE / max(tree[:, 2].max(), 1e-9), MARGIN + _TREE
    nodes = [
        (right, y, colour(group), group) for y, group in zip(rows.tolist(), groups.tolist(), strict=True)
    ]
    branches: dict[str, list[list[tuple[float, float]]]] = {}
    for first, second, height, _ in tree.tolist():
        (x1, y1, shade, group), (x2, y2, _, other) = nodes[int(first)], nodes[int(second)]
        x, (shade, group) = right - height * scale, (shade, group) if group == other else (GREY, -1)
        branches.setdefault(shade, []).append([(x1, y1), (x, y1), (x, y2), (x2, y2)])
        nodes.append((x, (y1 + y2) / 2, shade, group))
    for shade, lines in branches.items():
        sheet.lines(lines, shade, 0.9 if len(rows) < 150 else 0.5)
