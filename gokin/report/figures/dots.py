"""The best terms of one list, by fold change."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gokin.report.figures.dot_key import KEY_HEIGHT, KEY_WIDTH, draw_dots
from gokin.report.figures.findings import Findings
from gokin.report.figures.grid import grid
from gokin.report.figures.rows import ROW, RowChart
from gokin.report.figures.sheet import GREY, shortened

MOST_TERMS = 25


def dots(table: pd.DataFrame, top: int | None = None) -> Figure:
    """Several lists give the grid."""
    found = Findings(table)
    if table.empty:
        return found.blank()
    if len(found.parts) > 1:
        return grid(table, top)
    shown, [part] = found.best(top or MOST_TERMS, found.parts), found.parts
    names = [
        name + f" (+{count})" * (count > 0)
        for name, count in zip(shown["name"], shown["others"], strict=True)
    ]
    notes = ["(+n) counts the other terms that a theme stands for."] * bool(shown["others"].any())
    chart = RowChart(
        names,
        f"{found.title}: {shortened(part, 200)}" if part else found.title,
        table.attrs,
        [*notes, *found.notes(shown, found.parts)],
        "Fold change: observed over expected",
        width=230,
        beside=KEY_WIDTH,
        below=max(32, KEY_HEIGHT - ROW * len(shown)),
    )
    folds = shown["fold_change"].fillna(0).to_numpy()
    end = max(folds.max(), 1)
    chart.axes.set_xlim(-0.04 * end, 1.08 * end)
    chart.axes.axvline(1, color=GREY, linewidth=0.8)
    chart.axes.hlines(np.arange(len(shown)), 1, folds, GREY, linewidth=0.6)
    draw_dots(chart, shown, folds, np.arange(len(shown)))
    return chart.sheet.figure
