"""A dataset's annotations in one aspect, after the evidence and qualifier filters."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gokin.analytics.arrays import Array, DatasetArrays, Sets
from gokin.analytics.term_graph import TermGraph
from gokin.errors import choose
from gokin.vocabulary import EVIDENCE_GROUPS, words

_CODES = tuple(code for codes in EVIDENCE_GROUPS.values() for code in codes)
_QUALIFIERS = (
    *(
        "enables",
        "contributes_to",
        "involved_in",
        "located_in",
        "part_of",
        "is_active_in",
        "colocalizes_with",
    ),
    *(
        f"acts_upstream_of{within}{effect}"
        for within in ("", "_or_within")
        for effect in ("", "_positive_effect", "_negative_effect")
    ),
)


@dataclass(frozen=True)
class AnnotationFilter:
    evidence: tuple[str, ...] = ()  # empty for every code
    exclude_evidence: tuple[str, ...] = ("ND",)
    exclude_qualifiers: tuple[str, ...] = ()

    @classmethod
    def parse(
        cls,
        dataset: DatasetArrays,
        evidence: str | Iterable[str] | None,
        exclude_evidence: str | Iterable[str] | None,
        exclude_qualifiers: str | Iterable[str] | None,
    ) -> AnnotationFilter:
        """Accept GO's codes, groups and qualifiers, and any others that the dataset uses."""
        choices = dict.fromkeys(filter(None, [*EVIDENCE_GROUPS, *_CODES, *dataset.evidence_codes]))

        def codes(values: str | Iterable[str] | None, option: str) -> set[str]:
            chosen = (choose("evidence", word, choices, option=option) for word in words(values))
            return {code for one in chosen for code in EVIDENCE_GROUPS.get(one, [one])}

        excluded = codes(exclude_evidence, "exclude_evidence") | (
            {"ND"} - {word.upper() for word in words(evidence)}
        )
        qualifiers = dict.fromkeys(filter(None, [*_QUALIFIERS, *"|".join(dataset.qualifiers).split("|")]))
        unwanted = {
            choose("qualifier", word, qualifiers, option="exclude_qualifiers")
            for word in words(exclude_qualifiers)
        }
        return cls(
            tuple(sorted(codes(evidence, "evidence"))), tuple(sorted(excluded)), tuple(sorted(unwanted))
        )

    def accepts_evidence(self, code: str) -> bool:
        return code not in self.exclude_evidence and (not self.evidence or code in self.evidence)

    def accepts_qualifier(self, qualifier: str) -> bool:
        return set(qualifier.split("|")).isdisjoint(self.exclude_qualifiers)

    def verdicts(self, dataset: DatasetArrays) -> tuple[list[bool], list[bool]]:
        """Which of the dataset's evidence codes, and which of its qualifiers, pass."""
        return (
            [self.accepts_evidence(code) for code in dataset.evidence_codes],
            [self.accepts_qualifier(name) for name in dataset.qualifiers],
        )

    def passed(self, dataset: DatasetArrays) -> Array:
        """Which of the dataset's annotations pass."""
        evidence, qualifier = (np.array(one, bool) for one in self.verdicts(dataset))
        return evidence[dataset.evidence] & qualifier[dataset.qualifier]

    def evidence_of(self, dataset: DatasetArrays, gene: int, terms: Array) -> list[str]:
        """The codes of the gene's annotations that pass, for each of its terms."""
        own = np.flatnonzero((dataset.gene == gene) & self.passed(dataset))
        codes = (np.unique(dataset.evidence[own[dataset.term[own] == term]]) for term in terms)
        return ["|".join(dataset.evidence_codes[code] for code in some) for some in codes]


def direct_nodes(graph: TermGraph, genes: Array, terms: Array, gene_count: int) -> Sets:
    """Each gene's distinct nodes, from pairs of a gene and a term. A root says nothing, and is left out."""
    nodes = graph.nodes[terms]
    counted = np.r_[graph.level > 0, False][nodes]
    return Sets.of_pairs(genes[counted], nodes[counted], gene_count)


@dataclass(frozen=True, eq=False)
class Propagated:
    direct: Sets
    closed: Sets

    @classmethod
    def build(cls, graph: TermGraph, genes: Array, terms: Array, gene_count: int) -> Propagated:
        direct = direct_nodes(graph, genes, terms, gene_count)
        return cls(direct, graph.closed(direct))


@dataclass(frozen=True, eq=False)
class Corpus:
    graph: TermGraph
    genes: Sets  # each gene's distinct direct nodes, never a root
    closed: Sets  # those, with all their ancestors
    counted: Array  # which of the objects count as genes

    @cached_property
    def counted_genes(self) -> Sets:
        """Like `genes`, with no node for an object that does not count."""
        return self.genes if self.counted.all() else self.genes.where(self.counted[self.genes.owners])

    @cached_property
    def gene_counts(self) -> Array:
        """How many of the genes that count each node has, at or below it."""
        nodes = self.closed.members[np.repeat(self.counted, self.closed.sizes)]
        return np.bincount(nodes, minlength=len(self.graph))
