"""Dots whose colour is a term's strength and whose area is its genes, with their key."""

import numpy as np
import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize
from numpy.typing import ArrayLike

from gokin.options.themes import SIGNIFICANT
from gokin.report.figures.findings import hits_of, is_significant
from gokin.report.figures.rows import RowChart
from gokin.report.figures.sheet import ACCENT, GREY, MUTED, TOP, WARM

KEY_WIDTH, KEY_HEIGHT = 150.0, 130.0
_STRENGTH = LinearSegmentedColormap.from_list("strength", ["#f6c56b", "#d9592c", "#5c1346"])
_SIGNED = LinearSegmentedColormap.from_list("signed", [ACCENT, "#f4f4f4", WARM])


def draw_dots(chart: RowChart, shown: pd.DataFrame, x: ArrayLike, y: ArrayLike) -> None:
    if "nes" in shown:
        values, label, counted = shown["nes"].to_numpy(), "NES", "Genes of the leading edge"
        end = np.ceil(np.nanmax(np.r_[1, np.abs(values)]))
        colours = ScalarMappable(Normalize(-end, end), _SIGNED)
        counts = np.array([len(hits_of(row)) for row in shown.itertuples()])
    else:
        values, label, counted = shown["strength"].to_numpy(), "−log10 of adjusted p", "Genes of the list"
        end = min(values.max(), 2 * np.quantile(values, 0.9))  # a few extremes must not pale the rest
        colours = ScalarMappable(Normalize(0, max(2, 2 * np.ceil(end / 2))), _STRENGTH)
        counts = shown["study_count"].to_numpy()
    significant, most = is_significant(shown), max(counts.max(), 1)

    def areas(genes: np.ndarray) -> np.ndarray:
        return 12 + 150 * genes / most

    fills = np.where(significant[:, None], colours.to_rgba(values), 1.0)
    chart.axes.scatter(x, y, areas(counts), fills, edgecolors=MUTED, linewidths=0.5, zorder=3)
    sheet, left = chart.sheet, chart.right + 26
    sheet.colour_bar(colours, left, TOP, label, is_capped=np.nanmax(np.r_[0, values]) > colours.get_clim()[1])
    if not significant.all():
        sheet.text(left, TOP + 41, f"White: adjusted p > {SIGNIFICANT}", size=7.5, color=MUTED)
    examples = np.unique(np.linspace(counts.min(), counts.max(), 3).round().astype(int))
    sheet.text(left, TOP + 62, counted, size=7.5, color=MUTED)
    xs = left + 110 * (np.arange(len(examples)) + 0.5) / 3
    sheet.discs(xs, np.full(len(xs), TOP + 78), np.sqrt(areas(examples)) / 2, GREY)
    for place, count in zip(xs, examples, strict=True):
        sheet.text(place, TOP + 94, f"{count:,}", size=7.5, color=MUTED, ha="center")
