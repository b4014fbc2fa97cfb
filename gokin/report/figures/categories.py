"""The sizes of categories, and how they compare with a background."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from gokin.report.figures.rows import SIGNIFICANT, RowChart, p_text
from gokin.report.figures.sheet import ACCENT, GREY, INK, MUTED, TOP, WARM

MOST_ROWS = 40


def sizes(table: pd.DataFrame) -> Figure:
    named = table[table["status"] == "ok"].sort_values("genes", ascending=False, kind="stable")
    shown = pd.concat([named.head(MOST_ROWS), table[table["status"] != "ok"]])
    is_category, counts = (shown["status"] == "ok").to_numpy(), shown["genes"].to_numpy()
    notes = ["Shares are of the genes that have terms. A gene may be in several categories."]
    notes += _left_off(len(named), "largest")
    names = np.where(is_category, shown["category"], "(" + shown["status"] + ")")
    chart = RowChart(names, "Genes in each category", table.attrs, notes, "Genes", beside=50)
    most = _draw_bars(chart, counts, np.where(is_category, ACCENT, GREY), counts.max())
    for row, (count, share) in enumerate(zip(counts, shown["share"], strict=True)):
        x = chart.left + (chart.right - chart.left) * count / most + 4
        text = f"{count:,}" + (f" ({share:.0%})" if share >= 0.005 else "")
        chart.sheet.text(x, chart.y(row), text, size=7.5, color=MUTED)
    return chart.sheet.figure


def expected(table: pd.DataFrame) -> Figure:
    shown = table.sort_values("p_value", kind="stable").head(MOST_ROWS)
    counts, chance = shown["study_count"].to_numpy(), shown["expected"].to_numpy()
    significant = (shown["p_adjusted"] <= SIGNIFICANT).to_numpy()
    direction = table.attrs.get("direction", "enriched")
    notes = [
        "Bars are the genes observed, and black marks the number expected from the background. "
        f"Orange: {direction}, with adjusted p ≤ {SIGNIFICANT}.",
        *_left_off(len(table), "most significant"),
    ]
    title = "Categories: observed against expected"
    chart = RowChart(shown["category"], title, table.attrs, notes, "Genes", beside=140)
    _draw_bars(chart, counts, np.where(significant, WARM, GREY), max([*counts, *chance, 0]))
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


def _draw_bars(chart: RowChart, counts: np.ndarray, colours: np.ndarray, greatest: float) -> float:
    """Returns where the axis ends."""
    end = max(greatest, 1) * 1.03
    chart.axes.barh(np.arange(len(counts)), counts, 0.68, color=colours)
    chart.axes.set_xlim(0, end)
    chart.axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=True))
    return end


def _left_off(count: int, which: str) -> list[str]:
    return [f"The {MOST_ROWS} {which} of {count:,} categories are shown."] * (count > MOST_ROWS)
