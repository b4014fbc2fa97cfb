"""Tests that follow the GO graph: elim (Alexa et al. 2006) and parent-child (Grossmann et al. 2007)."""

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.family import Family
from gokin.analytics.enrichment.p_values import log_p_values
from gokin.analytics.term_graph import TermGraph
lazy from gokin.analytics.kernels.statistics import count_unions

ELIM_CUTOFF = 0.01


def under_parents(graph: TermGraph, nodes: Array, genes_of: Sets) -> Array:
    """How many distinct genes the parents of each node have together."""
    parents, out = graph.parents.take(nodes), np.empty(len(nodes), np.int64)
    seen = np.full(genes_of.members.max(initial=0) + 1, -1)
    count_unions(parents.starts, parents.members, genes_of.starts, genes_of.members, seen, out)
    return out


def eliminated(family: Family, graph: TermGraph, study: Array, depleted: bool) -> tuple[Sets, Array]:
    """Take the genes of significant descendants out of each term, deepest terms first.

    Returns the terms that each study gene still counts for, and each term's remaining background genes.
    """
    terms_of, level = family.sets_of.take(study), graph.level[family.tested]
    hits, sizes = np.bincount(terms_of.members, minlength=len(graph)), family.sizes
    significant = np.zeros(len(graph), bool)
    removed = _above(family, graph, significant)
    hits_left, sizes_left = hits, sizes
    for depth in range(level.max(initial=0), 0, -1):
        nodes = family.tested[level == depth]
        log_p = log_p_values(
            hits_left[nodes], sizes_left[nodes], len(study), len(family.genes), depleted=depleted
        )
        significant[nodes] = log_p <= np.log(ELIM_CUTOFF)
        if significant[nodes].any():
            removed = _above(family, graph, significant)
            hits_left = hits - np.bincount(removed.take(study).members, minlength=len(graph))
            sizes_left = sizes - np.bincount(removed.members, minlength=len(graph))
    return terms_of.without(removed.take(study)), sizes_left


def _above(family: Family, graph: TermGraph, significant: Array) -> Sets:
    """For each gene, the proper ancestors of its significant terms."""
    nodes = np.flatnonzero(significant)
    genes = family.genes_of.take(nodes)
    held = Sets.of_pairs(genes.members, nodes[genes.owners], len(family.sets_of))
    return held.united(graph.proper_ancestors, len(graph))
