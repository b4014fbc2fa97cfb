"""Several lists' best themes, and how each fares in every list."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gokin.analytics.enrichment.themes import shared_themes
from gokin.report.figures.dot_key import KEY_HEIGHT, KEY_WIDTH, draw_dots
from gokin.report.figures.findings import Findings, hits_of
from gokin.report.figures.rows import ROW, RowChart
from gokin.report.figures.sheet import FAINT, INK, shortened, widest

MOST_LISTS, MOST_ROWS = 40, 40


def grid(table: pd.DataFrame, top: int | None = None) -> Figure:
    found = Findings(table)
    if table.empty:
        return found.blank()
    lists = pd.Index(found.best_parts(MOST_LISTS))
    rows = found.rows[found.rows["part"].isin(lists)]
    candidates = _in_turns(found, rows, lists)
    shown = rows[rows["term"].isin(candidates[: top or min(MOST_ROWS, 10 * len(lists))])]
    # Each row lies with the list that it leads best, so that the dots run down a diagonal.
    leaders = found.leaders.assign(turn=found.leaders.groupby("part").cumcount())
    leaders = leaders[leaders.index.isin(shown.index)]
    homes = leaders.sort_values(["turn", "strength"], ascending=[True, False]).drop_duplicates("term")
    terms = homes.iloc[np.argsort(lists.get_indexer(pd.Index(homes["part"])), kind="stable")]

    notes = [f"The lists take turns to give a row their next best {found.unit}."]
    notes += [f"{len(terms):,} of {len(candidates):,} are shown."] * (len(terms) < len(candidates))
    notes += ["A dot is drawn wherever it is significant."] * found.has_themes
    if len(lists) < len(found.parts):
        notes.append(f"Of {len(found.parts):,} lists, the {len(lists)} with the best terms are shown.")
    names, column = [shortened(name, 130) for name in lists], max(17, min(40, 240 / len(lists)))
    upright = widest(names) < column - 3
    chart = RowChart(
        terms["name"],
        found.title,
        table.attrs,
        [" ".join(notes)],
        "",
        width=column * len(lists),
        beside=KEY_WIDTH,
        below=max(18 if upright else widest(names) + 10, KEY_HEIGHT - ROW * len(terms)),
    )
    chart.axes.set_xlim(-0.5, len(lists) - 0.5)
    chart.axes.set_xticks([])
    chart.axes.vlines(np.arange(len(lists)), -0.5, len(terms), FAINT, linewidth=0.6)
    chart.axes.hlines(np.arange(len(terms)), -0.5, len(lists), FAINT, linewidth=0.6)
    style = {"ha": "center"} if upright else {"ha": "right", "rotation": 90}
    for place, name in enumerate(names):
        x = chart.left + column * (place + 0.5)
        chart.sheet.text(x, chart.bottom + (10 if upright else 5), name, 8.5, INK, **style)
    y = pd.Index(terms["term"]).get_indexer(pd.Index(shown["term"]))
    draw_dots(chart, shown, lists.get_indexer(pd.Index(shown["part"])), y)
    return chart.sheet.figure


def _in_turns(found: Findings, rows: pd.DataFrame, lists: pd.Index[str]) -> list[str]:
    """Each list's best term, then each list's second best, and so on. Lists share a theme where they can."""
    if not found.has_themes:
        turn = rows.groupby("part").cumcount()
        return rows["term"].iloc[np.argsort(turn.to_numpy(), kind="stable")].drop_duplicates().tolist()
    each = []
    for part in lists:
        own = rows[rows["part"] == part]
        hits = {str(row.term): set(hits_of(row)) for row in own[["term", "hits"]].itertuples()}
        each.append((own.loc[own["term"] == own["theme"], "term"].tolist(), hits))
    return shared_themes(each)
