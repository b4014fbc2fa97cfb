"""The terms that best describe a group."""

from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.p_values import log_p_values
from gokin.analytics.term_graph import TermGraph


class Description(NamedTuple):
    log_p: float
    term: int
    members: int


def describe(graph: TermGraph, closed: Sets, counts: Array, total: int, most: int) -> list[Description]:
    """The group's most over-represented terms, none above or below an earlier one.

    `closed` holds each member's nodes with their ancestors, and `counts` how many of all `total`
    items have each node. Terms that a third of the group has come before any that fewer have.
    """
    nodes, hits = np.unique(closed.members, return_counts=True)
    log_p = log_p_values(hits, counts[nodes], int(np.count_nonzero(closed.sizes)), total)
    informative = graph.level[nodes] > 0
    chosen: list[int] = []
    for place in np.lexsort((-nodes, log_p, hits * 3 < len(closed), ~informative))[:200]:
        if len(chosen) == most or (chosen and not informative[place]):
            break
        if not any(
            nodes[other] in graph.ancestors[nodes[place]] or nodes[place] in graph.ancestors[nodes[other]]
            for other in chosen
        ):
            chosen.append(place)
    return [Description(log_p[place], int(graph.terms[nodes[place]]), int(hits[place])) for place in chosen]
