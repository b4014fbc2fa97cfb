"""Categorizer's assignment of terms, and then genes, to categories."""

from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets, renumber
from gokin.analytics.corpus import Corpus
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.term_graph import TermGraph
from gokin.analytics.workers import Workers


class Placements(NamedTuple):
    """Items in categories, each with the annotated term and the ancestor that gave its score."""

    item: Array
    category: Array
    score: Array
    term: Array
    ancestor: Array

    @classmethod
    def joined(cls, parts: list[Placements]) -> Placements:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def take(self, chosen: Array) -> Placements:
        return Placements(*(column[chosen] for column in self))

    def best_of_each(self) -> Placements:
        """One for each item and category, in that order. Of equal scores the last wins."""
        key = self.item << 32 | self.category
        order = np.argsort(key, kind="stable")
        firsts = np.flatnonzero(np.diff(key[order], prepend=-1))
        if not len(firsts):
            return self
        ranked = self.score[order].view(np.int32).astype(np.int64) << 32 | order  # scores are not negative
        return self.take(np.maximum.reduceat(ranked, firsts) & 0xFFFFFFFF)

    def best_or_above(self, threshold: float) -> Placements:
        """Each item's best categories, ties included, and any other that reaches the threshold."""
        best = np.zeros(self.item.max(initial=0) + 1, np.float32)
        np.maximum.at(best, self.item, self.score)
        return self.take((self.score == best[self.item]) | (self.score >= threshold))


def _through(nodes: Array, ancestors: Sets, categories_of: Sets) -> Placements:
    """Place each node, with score 1, in every category of each of its given ancestors."""
    categories = categories_of.take(ancestors.members)
    item, ancestor = nodes[ancestors.owners][categories.owners], ancestors.members[categories.owners]
    return Placements(item, categories.members, np.ones(len(item), np.float32), item, ancestor)


def map_to_slim(graph: TermGraph, listed: Sets, nodes: Array) -> Placements:
    """Plain GO-slim mapping: every category that lists an ancestor. `listed` gives each node's categories."""
    return _through(nodes, graph.ancestors.take(nodes), listed).best_of_each()


def place_terms(
    graph: TermGraph, listed: Sets, nodes: Array, scorer: Scorer, threshold: float, workers: Workers
) -> Placements:
    """A node is a member of the one category that lists its nearest listed ancestors, and scores 1 there.

    In any other category it scores its similarity to the closest ancestor that is a member.
    """
    is_listed = listed.sizes > 0
    above = graph.ancestors.keeping(is_listed)
    nearest = above.without(above.united(graph.proper_ancestors.keeping(is_listed), len(graph)))
    claims = _through(np.arange(len(graph)), nearest, listed).best_of_each()
    members = claims.take((is_listed | (np.bincount(claims.item, minlength=len(graph)) == 1))[claims.item])
    member_of = Sets.of_pairs(members.item, members.category, len(graph))

    rivals = _through(nodes, graph.proper_ancestors.take(nodes), member_of)
    rivals = rivals.take(~member_of.has(rivals.item, rivals.category))
    rivals = rivals._replace(score=scorer.pairs(rivals.item, rivals.ancestor, workers))
    wanted = members.take(np.isin(members.item, nodes))
    return Placements.joined([wanted, rivals]).best_of_each().best_or_above(threshold)


def place_genes(
    corpus: Corpus, categories: Sets, scorer: Scorer | None, threshold: float, workers: Workers
) -> Placements:
    """Give each gene the placements of its terms in one aspect. Without a scorer, map them as to a slim.

    `categories` holds each category's listed terms. They, and the result's, have the ontology's numbers.
    """
    graph, genes = corpus.graph, corpus.genes
    nodes, at = renumber(genes.members)[0], graph.nodes[categories.members]
    listed = Sets.of_pairs(at[at >= 0], categories.owners[at >= 0], len(graph))
    if scorer is None:
        terms = map_to_slim(graph, listed, nodes)
    else:
        terms = place_terms(graph, listed, nodes, scorer, threshold, workers)
    rows = Sets.of_sizes(np.bincount(terms.item, minlength=len(graph)), np.arange(len(terms.item)))
    taken = rows.take(genes.members)
    placed = terms.take(taken.members)._replace(item=genes.owners[taken.owners]).best_of_each()
    return placed._replace(term=graph.terms[placed.term], ancestor=graph.terms[placed.ancestor])
