"""Which terms a study's genes have more often, or less often, than the background's."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.corpus import Corpus
from gokin.analytics.enrichment.p_values import log_p_values
from gokin.analytics.kernels.statistics import count_unions
from gokin.analytics.similarity.measures import set_overlap
from gokin.analytics.similarity.scorer import Scorer

ELIM_CUTOFF = 0.01


class Counts(NamedTuple):
    """The 2 × 2 table of each tested term."""

    study: Array
    background: Array
    study_size: Array
    background_size: Array

    def log_p(self, depleted: bool) -> Array:
        return log_p_values(*self, depleted=depleted)


@dataclass(frozen=True, eq=False)
class Background:
    """The genes that studies are drawn from, in one aspect, and the family of terms that is tested."""

    corpus: Corpus
    genes: Array
    min_genes: int
    max_genes: int | None

    @cached_property
    def _closed(self) -> Sets:
        return self.corpus.closed.take(self.genes)

    @cached_property
    def _counts(self) -> Array:
        if self.corpus.genes.sizes[self.genes].sum() == len(self.corpus.genes.members):
            return self.corpus.gene_counts
        return np.bincount(self._closed.members, minlength=len(self.corpus.graph))

    @cached_property
    def family(self) -> Array:
        return np.flatnonzero((self._counts >= self.min_genes) & (self._counts <= (self.max_genes or np.inf)))

    def test(self, study: Array, method: str, depleted: bool) -> tuple[Counts, Sets]:
        """Return the family's counts, and each node's study genes as places in `study`."""
        hits = self.corpus.closed.take(study).inverted(len(self.corpus.graph))
        family = self.family
        sizes = np.full(len(family), len(study)), np.full(len(family), len(self.genes))
        counts = Counts(hits.sizes[family], self._counts[family], *sizes)
        if method == "parent-child":
            root = self.corpus.graph.level[family] == 0
            counts = counts._replace(
                study_size=np.where(root, counts.study, self._under_parents(hits, len(study))),
                background_size=np.where(root, counts.background, self._parent_sizes),
            )
        elif method == "elim":
            hits = self._eliminate(counts, study, depleted)
        return counts, hits

    @cached_property
    def genes_of(self) -> Sets:
        return self._closed.inverted(len(self.corpus.graph))

    @cached_property
    def _parent_sizes(self) -> Array:
        return self._under_parents(self.genes_of, len(self.genes))

    def _under_parents(self, genes_of: Sets, gene_count: int) -> Array:
        parents, out = self.corpus.graph.parents.take(self.family), np.empty(len(self.family), np.int64)
        count_unions(
            parents.starts, parents.members, genes_of.starts, genes_of.members, np.full(gene_count, -1), out
        )
        return out

    def _eliminate(self, counts: Counts, study: Array, depleted: bool) -> Sets:
        """Take significant descendants' genes out of each term's counts. The totals stay as they are."""
        graph, family = self.corpus.graph, self.family
        places = np.searchsorted(self.genes, study)
        significant = np.zeros(len(graph), bool)
        removed = self._above(significant)
        for level in range(graph.level[family].max(initial=0), -1, -1):
            here = np.flatnonzero(graph.level[family] == level)
            nodes = family[here]
            counts.background[here] -= np.bincount(removed.members, minlength=len(graph))[nodes]
            counts.study[here] -= np.bincount(removed.take(places).members, minlength=len(graph))[nodes]
            log_p = Counts(*(column[here] for column in counts)).log_p(depleted)
            significant[nodes] = log_p <= np.log(ELIM_CUTOFF)
            if significant[nodes].any():
                removed = self._above(significant)
        return self.corpus.closed.take(study).without(removed.take(places)).inverted(len(graph))

    def _above(self, significant: Array) -> Sets:
        """For each background gene, the proper ancestors of its significant terms."""
        graph, nodes = self.corpus.graph, np.flatnonzero(significant)
        genes = self.genes_of.take(nodes)
        held = Sets.of_pairs(genes.members, nodes[genes.owners], len(self.genes))
        return held.united(graph.proper_ancestors, len(graph))


def gene_overlap(backgrounds: list[Background], terms: Array) -> Scorer:
    """Scores terms by the intersection over union of their background genes."""
    owners, genes = [], []
    for background in backgrounds:
        nodes = background.corpus.graph.nodes[terms]
        sets = background.genes_of.take(nodes[nodes >= 0])
        owners.append(np.flatnonzero(nodes >= 0)[sets.owners])
        genes.append(sets.members)
    together = Sets.of_pairs(np.concatenate(owners), np.concatenate(genes), len(terms))
    return set_overlap(together, np.ones(len(backgrounds[0].genes)))


def group_under_best(similarity: Array, cutoff: float) -> Array:
    """Items come best first. Each joins the most similar earlier leader within the cutoff, or leads."""
    leader = np.arange(len(similarity))
    leaders: list[int] = []
    for item, scores in enumerate(np.nan_to_num(similarity)):
        if leaders and scores[leaders].max() >= cutoff:
            leader[item] = leaders[scores[leaders].argmax()]
        else:
            leaders.append(item)
    return leader
