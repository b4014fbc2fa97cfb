"""The gene sets that are tested against one background."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.corpus import Corpus


@dataclass(frozen=True, eq=False)
class Family:
    """One aspect's terms, the sets of a GMT file, or categories. Genes keep the caller's numbers."""

    sets_of: Sets  # the sets that hold each gene
    labels: Array  # the number that results give each set, such as its term's in the ontology
    genes: Array  # the background, sorted
    min_genes: int = 0
    max_genes: int | None = None
    corpus: Corpus | None = None  # if the sets are the nodes of its graph

    @classmethod
    def of_terms(cls, corpus: Corpus, genes: Array, min_genes: int, max_genes: int | None) -> Family:
        """The background is those of the genes that have a term in this aspect."""
        annotated = genes[corpus.genes.sizes[genes] > 0]
        return cls(corpus.closed, corpus.graph.terms, annotated, min_genes, max_genes, corpus)

    @cached_property
    def holds(self) -> Array:
        """Whether each gene is in the background."""
        return np.bincount(self.genes, minlength=len(self.sets_of)) > 0

    @cached_property
    def sizes(self) -> Array:
        """How many background genes each set has."""
        corpus = self.corpus
        if corpus is not None and np.array_equal(self.holds, corpus.counted & (corpus.genes.sizes > 0)):
            return corpus.gene_counts
        return np.bincount(self.sets_of.take(self.genes).members, minlength=len(self.labels))

    @cached_property
    def tested(self) -> Array:
        """The sets of an allowed size. A root is never among them."""
        allowed = (self.sizes >= self.min_genes) & (self.sizes <= (self.max_genes or np.inf))
        return np.flatnonzero(allowed if self.corpus is None else allowed & (self.corpus.graph.level > 0))

    @cached_property
    def genes_of(self) -> Sets:
        """Each set's background genes, sorted."""
        held = self.sets_of.take(self.genes)
        return Sets.of_pairs(held.members, self.genes[held.owners], len(self.labels))

    def members(self, sets: Array, places: Array | None = None) -> Sets:
        """As `genes_of`, for only some distinct sets. `places` gives each gene another number."""
        numbers = np.full(len(self.labels), -1)
        numbers[sets] = np.arange(len(sets))
        held = self.sets_of
        entries = np.flatnonzero((numbers >= 0)[held.members] & np.repeat(self.holds, held.sizes))
        genes = held.owners[entries]
        return Sets.of_pairs(
            numbers[held.members[entries]], genes if places is None else places[genes], len(sets)
        )
