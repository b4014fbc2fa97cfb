"""Each category's genes, against the number expected from the background."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gokin.options.themes import SIGNIFICANT
from gokin.report.figures.rows import RowChart, p_text
from gokin.report.figures.sheet import ACCENT, GREY, INK, MUTED, TOP, WARM, shortened

MOST_ROWS = 40


def expected(table: pd.DataFrame, top: int = MOST_ROWS) -> Figure:
    """Of several lists, the most significant rows are shown, list by list."""
    table = table.reset_index(drop=True)
    shown = table.sort_values("p_value", kind="stable").head(top)
    names, shades = shown["category"], np.full(len(shown), WARM)
    if "list" in table:
        shown = shown.iloc[
            np.argsort(pd.Index(table["list"].unique()).get_indexer(pd.Index(shown["list"])), kind="stable")
        ]
        names = shown["list"].map(lambda name: shortened(name, 110)) + ": " + shown["category"]
        shades = np.where(shown["list"] == "down", ACCENT, WARM)
    counts, chance = shown["study_count"].to_numpy(), shown["expected"].to_numpy()
    significant = (shown["p_adjusted"] <= SIGNIFICANT).to_numpy()
    notes = [
        "Bars are the genes observed, and black marks the number expected from the background. "
        f"In colour: {table.attrs.get('direction', 'enriched')}, with adjusted p ≤ {SIGNIFICANT}."
    ]
    notes += [f"The {top} most significant of {len(table):,} tests are shown."] * (len(table) > top)
    notes += ["No list has a gene to test."] * table.empty
    chart = RowChart(names, "Categories: observed against expected", table.attrs, notes, "Genes", beside=140)
    chart.draw_counts(counts, np.where(significant, shades, GREY), max([*counts, *chance, 0]))
    rows = np.arange(len(shown))
    chart.axes.vlines(chance, rows - 0.45, rows + 0.45, INK, linewidth=1.5)
    columns = {
        "Genes": [f"{count:,}" for count in counts],
        "Fold": ["" if np.isnan(fold) else f"{fold:.1f}" for fold in shown["fold_change"]],
        "Adjusted p": list(map(p_text, shown["p_adjusted"])),
    }
    for x, (heading, cells) in zip(chart.right + np.array([38, 76, 138]), columns.items(), strict=True):
        chart.sheet.text(x, TOP - 5, heading, size=7.5, color=MUTED, ha="right")
        for row, cell in enumerate(cells):
            chart.sheet.text(
                x, chart.y(row), cell, size=8, color=INK if significant[row] else MUTED, ha="right"
            )
    return chart.sheet.figure
