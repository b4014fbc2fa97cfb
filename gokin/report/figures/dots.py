"""The best terms of an enrichment, for one list or several."""

import numpy as np
import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from gokin.report.figures.rows import SIGNIFICANT, RowChart
from gokin.report.figures.sheet import FAINT, GREY, INK, MARGIN, MUTED, TOP, Sheet, shortened, widest

MOST_TERMS, MOST_LISTS = 25, 40
_TERMS_OF_ALL_LISTS = 40
_COLOURS = LinearSegmentedColormap.from_list("significance", ["#f6c56b", "#d9592c", "#5c1346"])
_KEY = 150.0


def dots(table: pd.DataFrame) -> Figure:
    title = f"{table.attrs.get('direction', 'enriched').capitalize()} GO terms"
    if table.empty:
        sheet = Sheet(0, TOP + 30, title, table.attrs)
        sheet.text(MARGIN, TOP + 10, "No term passed the test.", size=10, color=MUTED)
        return sheet.figure
    table = table.sort_values("p_value", kind="stable")
    return _several_lists(table, title) if "list" in table else _one_list(table, title)


def leading(table: pd.DataFrame) -> pd.DataFrame:
    """The best term of each group, if the table was reduced."""
    return table[table["term"] == table["representative"]] if "representative" in table else table


def _one_list(table: pd.DataFrame, title: str) -> Figure:
    leaders = leading(table)
    shown, noun = leaders.head(MOST_TERMS), "terms"
    names, notes = shown["name"].tolist(), []
    if len(leaders) < len(table):
        others = shown["term"].map(table["representative"].value_counts()) - 1
        names = [name + f" (+{count})" * (count > 0) for name, count in zip(names, others, strict=True)]
        noun, notes = "groups of terms", ["(+n) counts the similar terms that a term stands for."]
    if len(shown) < len(leaders):
        notes.append(f"The {len(shown)} most significant of {len(leaders):,} {noun} are shown, best first.")
    below = max(32, 130 - 15 * len(shown))
    x_label, folds = "Fold change: observed over expected", shown["fold_change"].fillna(0).to_numpy()
    chart = RowChart(names, title, table.attrs, notes, x_label, width=230, beside=_KEY, below=below)
    end = max(folds.max(), 1)
    chart.axes.set_xlim(-0.04 * end, 1.08 * end)
    chart.axes.axvline(1, color=GREY, linewidth=0.8)
    chart.axes.hlines(np.arange(len(shown)), 1, folds, GREY, linewidth=0.6)
    _draw_dots(chart, shown, folds, np.arange(len(shown)))
    return chart.sheet.figure


def _several_lists(table: pd.DataFrame, title: str) -> Figure:
    """Each list's best terms, and how they fare in every other list."""
    every_list = table.sort_index()["list"].unique()
    lists = pd.Index(every_list[np.isin(every_list, table["list"].unique()[:MOST_LISTS])])
    table = table[table["list"].isin(lists)]
    each = min(max(_TERMS_OF_ALL_LISTS // len(lists), 1), 10)
    best = leading(table).groupby("list").head(each)
    best = best.iloc[np.argsort(lists.get_indexer(pd.Index(best["list"])), kind="stable")].drop_duplicates(
        "term"
    )
    shown = table[table["term"].isin(best["term"])]
    notes = [f"The rows are each list's best {f'{each} terms' if each > 1 else 'term'}."]
    if len(lists) < len(every_list):
        notes.append(
            f"The {len(lists)} lists with the most significant terms, of {len(every_list):,}, are shown."
        )
    names, column = [shortened(str(name), 130) for name in lists], max(17, min(40, 240 / len(lists)))
    upright = widest(names) < column - 3
    below = max(18 if upright else widest(names) + 10, 130 - 15 * len(best))
    chart = RowChart(
        best["name"], title, table.attrs, notes, "", width=column * len(lists), beside=_KEY, below=below
    )
    chart.axes.set_xlim(-0.5, len(lists) - 0.5)
    chart.axes.set_xticks([])
    chart.axes.vlines(np.arange(len(lists)), -0.5, len(best), FAINT, linewidth=0.6)
    chart.axes.hlines(np.arange(len(best)), -0.5, len(lists), FAINT, linewidth=0.6)
    for place, name in enumerate(names):
        x, style = (
            chart.left + column * (place + 0.5),
            {"ha": "center"} if upright else {"ha": "right", "rotation": 90},
        )
        chart.sheet.text(x, chart.bottom + (10 if upright else 5), name, 8.5, INK, **style)
    rows = pd.Index(best["term"]).get_indexer(pd.Index(shown["term"]))
    _draw_dots(chart, shown, lists.get_indexer(pd.Index(shown["list"])), rows)
    return chart.sheet.figure


def _draw_dots(chart: RowChart, shown: pd.DataFrame, x: ArrayLike, y: ArrayLike) -> None:
    """The dots, and the key to their colours and sizes."""
    strength = -np.log10(np.maximum(shown["p_adjusted"].to_numpy(float), 1e-300))
    significant, counts = (shown["p_adjusted"] <= SIGNIFICANT).to_numpy(), shown["study_count"].to_numpy()
    colours = ScalarMappable(Normalize(0, max(2, 2 * np.ceil(strength.max() / 2))), _COLOURS)
    most = max(counts.max(), 1)

    def areas(genes: np.ndarray) -> np.ndarray:
        return 12 + 150 * genes / most

    fills = np.where(significant[:, None], colours.to_rgba(strength), 1.0)
    chart.axes.scatter(x, y, areas(counts), fills, edgecolors=MUTED, linewidths=0.5, zorder=3)
    sheet, left = chart.sheet, chart.right + 26
    sheet.colour_bar(colours, left, TOP, "−log10 of adjusted p")
    if not significant.all():
        sheet.text(left, TOP + 41, f"White: adjusted p > {SIGNIFICANT}", size=7.5, color=MUTED)
    examples = np.unique(np.linspace(counts.min(), counts.max(), 3).round().astype(int))
    sheet.text(left, TOP + 62, "Genes of the list", size=7.5, color=MUTED)
    key = sheet.axes(left, TOP + 70, 110, 16)
    key.scatter(np.arange(len(examples)), np.zeros(len(examples)), areas(examples), GREY, linewidths=0)
    key.set_xlim(-0.5, 2.5)
    key.set_axis_off()
    for place, count in enumerate(examples):
        sheet.text(left + 110 * (place + 0.5) / 3, TOP + 94, f"{count:,}", size=7.5, color=MUTED, ha="center")
