"""Information content: IC(t) = -ln(n(t) / n(root))."""

from dataclasses import dataclass

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.term_graph import TermGraph


@dataclass(frozen=True, eq=False)
class Information:
    ic: Array  # of each node; never less than an ancestor's
    counts: Array  # n(t), or NaN where the IC is not from a count
    unseen: Array  # where n(t) = 0, so that the term took the greatest IC

    @property
    def greatest(self) -> float:
        """ICmax, or 1 where no term has any information, so that it can always divide."""
        return float(self.ic.max(initial=0)) or 1.0


def from_counts(counts: Array, total: float) -> Information:
    unseen = counts == 0
    ic = np.log(max(total, 1) / np.where(unseen, max(total, 1), counts))
    return Information(np.where(unseen, ic.max(initial=0), ic), counts, unseen)


def annotation_counts(graph: TermGraph, genes: Sets, method: str) -> tuple[Array, int]:
    """n(t) and n(root), by `annotations` or `genes`. Counts over separate genes can be added."""
    if method == "genes":
        return np.bincount(graph.closed(genes).members, minlength=len(graph)), int(
            np.count_nonzero(genes.sizes)
        )
    return graph.at_or_below(np.bincount(genes.members, minlength=len(graph))), len(genes.members)


def from_structure(graph: TermGraph, method: str) -> Information:
    if method == "descendants":
        return from_counts(graph.at_or_below(np.ones(len(graph))), len(graph))
    if method == "zhang":
        paths = graph.over_paths(graph.child_counts == 0, upwards=True)
        return from_counts(paths, paths[graph.level == 0].sum())
    branching = np.log(graph.child_counts[graph.parents.members])
    ic = graph.over_paths(np.bincount(graph.parents.owners, branching, len(graph)), upwards=False)
    return Information(ic, np.full(len(graph), np.nan), np.zeros(len(graph), bool))


def from_values(graph: TermGraph, values: Array) -> Information:
    """Take given values, NaN where there is none. A term is capped at its descendants' values."""
    unseen = np.isnan(values)
    ic = graph.extreme_below(np.where(unseen, np.nanmax(values), values), np.minimum)
    return Information(ic, np.full(len(graph), np.nan), unseen)
