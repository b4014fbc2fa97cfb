"""The terms that best describe a group."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.corpus import Corpus
from gokin.analytics.enrichment.p_values import log_p_values
from gokin.analytics.term_graph import TermGraph

DESCRIBING_TERMS = 3
_MOST_TRIED = 200
_BROAD = 0.02  # of an aspect's terms lie under a term that says little


class Description(NamedTuple):
    log_p: float
    term: int
    members: int


class Label(NamedTuple):
    """The words, with {0} and {1} for the first two terms' names."""

    pattern: str
    terms: list[Description]


def describe_genes(corpora: Sequence[Corpus], genes: Array) -> Label:
    """The group's most over-represented terms. Those that a third of its members have come first."""
    found = []
    for corpus in corpora:
        closed, total = corpus.closed.take(genes), int(np.count_nonzero(corpus.counted_genes.sizes))
        counts = corpus.gene_counts
        # A member that does not count as a gene joins the background, which must hold the whole group.
        if len(others := genes[~corpus.counted[genes]]):
            extra = corpus.closed.take(others)
            counts = counts + np.bincount(extra.members, minlength=len(counts))
            total += int(np.count_nonzero(extra.sizes))
        found += _over_represented(corpus.graph, closed, counts, total)
    return Label("{0}", _best(found, len(genes)))


def describe_terms(graphs: Sequence[tuple[TermGraph, Array]], terms: Array) -> Label:
    """Label terms by the narrowest ancestor that all of them share, or else that most do. It is no root.

    Over-represented terms that are not above it follow. Each graph comes with its nodes' numbers of
    descendants.
    """
    found, shared = [], []
    for graph, counts in graphs:
        nodes = graph.nodes[terms]
        if not len(closed := graph.ancestors.take(nodes[nodes >= 0])):
            continue
        found += _over_represented(graph, closed, counts, len(graph))
        nodes, hits = np.unique(closed.members, return_counts=True)
        best = np.lexsort((-nodes, counts[nodes], -hits, graph.level[nodes] == 0))[0]
        is_broad = counts[nodes[best]] > _BROAD * len(graph)
        shared.append((int(hits[best]), graph.terms[graph.ancestors[nodes[best]]].tolist(), is_broad))
    members, above, is_broad = max(shared)
    further = [one for one in _best(found, len(terms)) if one.term not in above]
    chosen = [Description(0.0, above[-1], members), *further][:DESCRIBING_TERMS]
    has_narrower = is_broad and bool(further) and 2 * further[0].members > len(terms)
    if members == len(terms):
        return Label("{0} (mostly {1})" if has_narrower else "{0}", chosen)
    if has_narrower:
        return Label("mostly {0}", further)
    return Label("mostly {0}" if 2 * members > len(terms) else "partly {0}", chosen)


def _best(found: list[Description], size: int) -> list[Description]:
    return sorted(found, key=lambda one: (one.members * 3 < size, one.log_p))[:DESCRIBING_TERMS]


def _over_represented(graph: TermGraph, closed: Sets, counts: Array, total: int) -> list[Description]:
    """The best terms, none above or below an earlier one.

    `closed` holds each member's nodes with their ancestors, and `counts` how many of all `total`
    items have each node.
    """
    nodes, hits = np.unique(closed.members, return_counts=True)
    drawn, is_root, is_common = (
        int(np.count_nonzero(closed.sizes)),
        graph.level[nodes] == 0,
        hits * 3 >= len(closed),
    )
    chosen: dict[int, Description] = {}
    # The many rare terms are tested only if too few common ones do, and a root only if no other term does.
    for tier in (is_common & ~is_root, ~is_common & ~is_root, is_root):
        places = np.flatnonzero(tier)
        if not len(places) or (chosen and tier is is_root):
            continue
        log_p = log_p_values(hits[places], counts[nodes[places]], drawn, total)
        for at in np.lexsort((-places, log_p))[:_MOST_TRIED].tolist():
            node = int(nodes[places[at]])
            if not any(other in graph.ancestors[node] or node in graph.ancestors[other] for other in chosen):
                chosen[node] = Description(log_p[at], int(graph.terms[node]), int(hits[places[at]]))
            if len(chosen) == DESCRIBING_TERMS:
                return list(chosen.values())
    return list(chosen.values())
