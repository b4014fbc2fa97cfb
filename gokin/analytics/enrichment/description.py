"""The terms that best describe a group."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.corpus import Corpus
from gokin.analytics.enrichment.p_values import log_p_values
from gokin.analytics.term_graph import TermGraph

DESCRIBING_TERMS = 3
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
        # A member that does not count as a gene joins the background, which must hold the whole group.
        extra = corpus.closed.take(genes[~corpus.counted[genes]])
        counts = corpus.gene_counts + np.bincount(extra.members, minlength=len(corpus.graph))
        found += _over_represented(corpus.graph, closed, counts, total + int(np.count_nonzero(extra.sizes)))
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
    log_p = log_p_values(hits, counts[nodes], int(np.count_nonzero(closed.sizes)), total)
    informative = graph.level[nodes] > 0
    chosen: list[int] = []
    for place in np.lexsort((-nodes, log_p, hits * 3 < len(closed), ~informative))[:200]:
        if len(chosen) == DESCRIBING_TERMS or (chosen and not informative[place]):
            break
        if not any(
            nodes[other] in graph.ancestors[nodes[place]] or nodes[place] in graph.ancestors[nodes[other]]
            for other in chosen
        ):
            chosen.append(place)
    return [Description(log_p[place], int(graph.terms[nodes[place]]), int(hits[place])) for place in chosen]
