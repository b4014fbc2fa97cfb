"""The similarities of gene sets, ordered so that sets which are alike lie together."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from numpy.typing import NDArray
lazy from scipy.cluster.hierarchy import leaves_list, linkage
lazy from scipy.spatial.distance import pdist

from gokin.report.figures.sheet import FAINT, INK, MARGIN, TOP, Floats, Sheet, shortened, widest

MOST_SETS = 40
_SIZE, _NAME_ROOM, _MOST_WITH_VALUES = 7.5, 230.0, 12


def set_heatmap(table: pd.DataFrame, top: int | None = None) -> Figure:
    scores, is_square = table.to_numpy(float), table.index.equals(table.columns)
    against_chance = table.attrs.get("against_chance", False)
    known = np.clip(np.nan_to_num(scores), 0 if against_chance else None, None)
    with_others = known - (np.diag(np.full(len(known), np.inf)) if is_square else 0)
    rows, columns = (_closest(one, top or MOST_SETS) for one in (with_others, with_others.T))
    rows = rows[_order(known[np.ix_(rows, columns)])]
    columns = rows if is_square else columns[_order(known[np.ix_(rows, columns)].T)]
    cells = scores[np.ix_(rows, columns)]
    row_names, column_names = (
        [shortened(str(name), _NAME_ROOM, _SIZE) for name in names]
        for names in (table.index[rows], table.columns[columns])
    )
    if is_square and widest(row_names, _SIZE) > 60:  # long names are given once, with numbers
        column_names = [str(place + 1) for place in range(len(rows))]
        row_names = [f"{name} ({number})" for name, number in zip(row_names, column_names, strict=True)]
    has_values = max(cells.shape) <= _MOST_WITH_VALUES
    cell, left = 26.0 if has_values else 10.0, MARGIN + widest(row_names, _SIZE) + 5
    right, bottom = left + cell * len(columns), TOP + cell * len(rows)
    notes = ["Grey cells have no score."] * bool(np.isnan(cells).any())
    notes += ["Random sets of the same sizes score 0. Scores below 0 have its colour."] * against_chance
    if cells.shape != scores.shape:
        shown, whole = (
            f"{one[0]:,}" + f" × {one[1]:,}" * (not is_square) for one in (cells.shape, scores.shape)
        )
        notes.append(f"Of {whole} sets, the {shown} that are most like another are shown.")
    height = bottom + widest(column_names, _SIZE) + 12
    sheet = Sheet(right + 136 + MARGIN, height, "Similarity of gene sets", table.attrs, notes)

    high = max(1.0, np.nan_to_num(cells).max())
    low = -high if (cells < 0).any() and not against_chance else 0
    axes = sheet.axes(left, TOP, right - left, bottom - TOP)
    image = axes.imshow(
        cells, "RdBu" if low else "YlGnBu", vmin=low, vmax=high, aspect="auto", interpolation="none"
    )
    image.set_cmap(image.get_cmap().with_extremes(bad=FAINT))
    axes.set_axis_off()
    for place, name in enumerate(row_names):
        sheet.text(left - 4, TOP + cell * (place + 0.5), name, _SIZE, ha="right")
    upright = widest(column_names, _SIZE) < cell - 2
    style: dict[str, Any] = {"ha": "center"} if upright else {"ha": "right", "rotation": 90}
    for place, name in enumerate(column_names):
        sheet.text(left + cell * (place + 0.5), bottom + (8 if upright else 4), name, _SIZE, **style)
    for row, column in np.argwhere(has_values & ~np.isnan(cells)):
        x, y, value = left + cell * (column + 0.5), TOP + cell * (row + 0.5), cells[row, column]
        ink = "white" if abs(max(value, low)) > 0.55 * high else INK
        sheet.text(x, y, f"{value:.2f}".replace("-", "−"), 7, ink, ha="center")
    sheet.colour_bar(image, right + 16, TOP, "Similarity" + " above chance" * against_chance)
    return sheet.figure


def _closest(scores: Floats, count: int) -> NDArray[np.intp]:
    """The rows whose greatest scores are greatest."""
    return np.sort(np.argsort(-scores.max(axis=1), kind="stable")[:count])


def _order(scores: Floats) -> NDArray[np.intp]:
    if len(scores) < 3:
        return np.arange(len(scores))
    return leaves_list(linkage(pdist(scores), "average")).astype(np.intp)
