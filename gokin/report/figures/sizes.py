"""How many genes each category has."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gokin.report.figures.rows import RowChart
from gokin.report.figures.sheet import ACCENT, GREY, MUTED

MOST_ROWS = 40


def sizes(table: pd.DataFrame, top: int = MOST_ROWS) -> Figure:
    named = table[table["status"] == "ok"].sort_values("genes", ascending=False, kind="stable")
    shown = pd.concat([named.head(top), table[table["status"] != "ok"]])
    is_category, counts = (shown["status"] == "ok").to_numpy(), shown["genes"].to_numpy()
    notes = ["Shares are of the genes that have terms. A gene may be in several categories."]
    if table.attrs.get("measure") != "slim":
        notes[0] += " A nested category takes genes from the one above it."
    notes += [f"The {top} largest of {len(named):,} categories are shown."] * (len(named) > top)
    names = np.where(is_category, shown["category"], "(" + shown["status"] + ")")
    chart = RowChart(names, "Genes in each category", table.attrs, notes, "Genes", beside=60)
    most = chart.draw_counts(counts, np.where(is_category, ACCENT, GREY), counts.max())
    for row, (count, share) in enumerate(zip(counts, shown["share"], strict=True)):
        x = chart.left + (chart.right - chart.left) * count / most + 4
        text = f"{count:,}" + (f" ({share:.0%})" if share >= 0.005 else "")
        chart.sheet.text(x, chart.y(row), text, size=7.5, color=MUTED)
    return chart.sheet.figure
