"""The best themes of a ranked enrichment, by their normalised enrichment scores."""

import pandas as pd
from matplotlib.figure import Figure

from gokin.report.figures.findings import Findings, is_significant
from gokin.report.figures.rows import p_text
from gokin.report.figures.sides import MOST_PARTS, rows_a_part, two_sided_bars


def nes(table: pd.DataFrame, top: int | None = None) -> Figure:
    found = Findings(table[table["nes"].notna()])
    if found.table.empty:
        return found.blank()
    parts, leaders = found.best_parts(MOST_PARTS), found.leaders
    if not found.has_themes:
        worth = leaders.assign(significant=is_significant(leaders), extent=leaders["nes"].abs())
        leaders = worth.sort_values(["significant", "extent"], ascending=False, kind="stable")
    best = (leaders[leaders["part"] == part].head(top or rows_a_part(parts)) for part in parts)
    shown = pd.concat([some.sort_values("nes", ascending=False, kind="stable") for some in best])
    notes = ["The number at a bar’s end is its adjusted p. The genes are the first of its leading edge."]
    ends, x_label = list(map(p_text, shown["p"])), "Normalised enrichment score (NES)"
    return two_sided_bars(found, shown, "nes", ends, x_label, [*notes, *found.notes(shown, parts)])
