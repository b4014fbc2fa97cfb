"""The running enrichment score of chosen terms, with their genes' places in the ranking."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import StrMethodFormatter

from gokin.report.figures.findings import Findings
from gokin.report.figures.rows import p_text
from gokin.report.figures.sheet import (
    FAINT,
    GREY,
    MARGIN,
    MUTED,
    TOP,
    Sheet,
    colour,
    listed,
    shortened,
    widest,
)

MOST_TERMS = 10
_LEFT, _WIDTH, _CURVES, _RUG, _SCORES, _LABEL_ROOM = MARGIN + 40, 330.0, 170.0, 30.0, 56.0, 270.0


def running(table: pd.DataFrame, top: int | None = None) -> Figure:
    if table.empty:
        return Findings(table).blank()
    plain = table.copy(deep=False)
    plain.attrs = {}
    every = plain.groupby(["list", "term"] if "list" in table else ["term"], sort=False)
    walks = [walk for _, (_, walk) in zip(range(top or MOST_TERMS), every, strict=False)]
    labels = list(map(_label, walks))
    rankings = {tuple(walk[key].iloc[0] for key in ("list", "aspect") if key in walk) for walk in walks}
    one_ranking = len(rankings) == 1  # each list, and each aspect, ranks its own genes
    rugs_at = TOP + _CURVES + 6
    scores_at = rugs_at + _RUG * len(walks) + 6
    bottom, right = scores_at + _SCORES * one_ranking, _LEFT + _WIDTH
    notes = ["Each tick is one of the term’s genes. Those named are the first of its leading edge."]
    if len(walks) < every.ngroups:
        notes.append(f"The first {len(walks):,} of {every.ngroups:,} terms are shown.")
    width = right + 8 + max(max(widest(lines[:1]), widest(lines[1:], 7)) for lines in labels) + MARGIN
    sheet = Sheet(width, bottom + 32, "Running enrichment score", table.attrs, notes)

    length = max(len(walk) for walk in walks)
    curves = _panel(sheet, TOP, _CURVES, "Enrichment score", length)
    curves.set_xticks([])
    for number, (walk, (name, *details)) in enumerate(zip(walks, labels, strict=True)):
        member, ranks = walk["member"].to_numpy(bool), np.arange(1, len(walk) + 1)
        turns = member | np.r_[member[1:], True]  # between these, the curve is straight
        scores = walk["running_score"].to_numpy()
        curves.plot(np.r_[0, ranks[turns]], np.r_[0, scores[turns]], color=colour(number), linewidth=1.3)
        y = rugs_at + _RUG * (number + 0.5)
        ticks = [[(x, y - 11), (x, y + 11)] for x in _LEFT + _WIDTH * ranks[member] / length]
        sheet.lines(ticks, colour(number), 0.4)
        sheet.text(right + 8, y - 9, name)
        for line, (detail, style) in enumerate(zip(details, ("normal", "italic"), strict=False)):
            sheet.text(right + 8, y + 1 + 8.6 * line, detail, 7, MUTED, style=style)

    if one_ranking:
        axes, scores = _panel(sheet, scores_at, _SCORES, "Score", length), walks[0]["score"].to_numpy()
        sampled = np.unique(np.linspace(0, length - 1, 800).astype(int))
        axes.fill_between(sampled + 1, scores[sampled], color=GREY, linewidth=0)
        axes.locator_params(axis="y", nbins=3)
    else:
        axes = sheet.axes(_LEFT, bottom - 1, _WIDTH, 1)
        axes.set_xlim(0, length)
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    sheet.text(_LEFT + _WIDTH / 2, bottom + 24, "Rank of the gene", color=MUTED, ha="center")
    return sheet.figure


def _panel(sheet: Sheet, top: float, height: float, label: str, length: int) -> Axes:
    axes = sheet.axes(_LEFT, top, _WIDTH, height)
    axes.yaxis.set_visible(True)
    axes.set_xlim(0, length)
    axes.grid(axis="y", color=FAINT)
    axes.axhline(0, color=GREY, linewidth=0.8)
    sheet.text(MARGIN + 2, top + height / 2, label, color=MUTED, ha="center", rotation=90)
    return axes


def _label(walk: pd.DataFrame) -> list[str]:
    """The term's name, its statistics and, if the table names them, the genes of its leading edge."""
    first = walk.iloc[0]
    name = f"{first['list']}: {first['name']}" if "list" in walk else first["name"]
    statistics = f"NES {first['nes']:.2f}, adjusted p {p_text(first['p_adjusted'])}".replace(" -", " −")
    lines = [shortened(name, _LABEL_ROOM), statistics]
    if "symbol" in walk:
        peak = int(np.abs(walk["running_score"].to_numpy()).argmax())
        edge = walk.iloc[: peak + 1] if first["nes"] >= 0 else walk.iloc[peak:].iloc[::-1]
        lines.append(listed(edge.loc[edge["member"], "symbol"].tolist(), _LABEL_ROOM - 50, 7))
    return lines
