"""The best themes as bars, with up and down on either side."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from gokin.report.figures.findings import Findings, hits_of
from gokin.report.figures.sides import MOST_PARTS, rows_a_part, two_sided_bars


def bars(table: pd.DataFrame, top: int | None = None) -> Figure:
    found = Findings(table)
    if table.empty:
        return found.blank()
    parts = found.best_parts(MOST_PARTS)
    shown = found.best(top or rows_a_part(parts), parts)
    shown = shown.iloc[np.lexsort((-shown["strength"], pd.factorize(shown["part"])[0]))]
    if "study_count" in shown:
        counts, noun = shown["study_count"].tolist(), "gene"
    elif found.has_hits:
        counts, noun = [len(hits_of(row)) for row in shown.itertuples()], "gene"
    else:
        counts, noun = (shown["others"] + 1).tolist(), "term"
    ends = [f"{count:,} {noun}{'s' * (count != 1)}" for count in counts]
    return two_sided_bars(
        found, shown, "strength", ends, f"−log10 of {found.p_name}", found.notes(shown, parts)
    )
