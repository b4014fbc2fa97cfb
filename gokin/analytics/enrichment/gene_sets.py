"""The gene sets that a test looks through: the dataset's GO terms, or the sets of a GMT file."""

import hashlib
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from itertools import chain
from pathlib import PurePath
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, DatasetArrays, OntologyArrays, Sets, looked_up
from gokin.analytics.corpus import Corpus
from gokin.analytics.enrichment.family import Family
from gokin.analytics.matched_names import Selection
from gokin.analytics.resolver import GeneResolver

_ACCESSION = re.compile(r"(?:[A-Za-z]+[:-]?){0,4}+\d{2,}")
_NO_WORDS = re.compile(r"|n/?a|null|none|https?:.*", re.IGNORECASE)


class GeneSets(ABC):
    """Genes have the dataset's numbers. Names that only the sets know have the numbers after those."""

    noun: str
    coverage: str  # what the covered genes have in common, in words
    covered: Array  # whether each gene is in some set
    population: Array  # the default background, sorted

    def __init__(self, dataset: DatasetArrays, scope: tuple[str, ...]) -> None:
        self.dataset, self.scope, self.ids = dataset, scope, dataset.ids
        self.also_known: frozenset[str] = frozenset()
        self.settings: dict[str, Any] = {}

    @abstractmethod
    def families(self, background: Array, min_genes: int, max_genes: int | None) -> list[Family]:
        """Each is tested against those of the sorted genes that it covers."""

    @abstractmethod
    def named(
        self, labels: Array, id_column: str = "term", name_column: str = "name"
    ) -> dict[str, list[str]]: ...

    @abstractmethod
    def aspects(self, labels: Array) -> list[str]: ...

    def genes_of(self, selection: Selection) -> Array:
        """The gene that each name is here, or -1."""
        return selection.numbers

    def symbols(self, genes: Array) -> list[str]:
        """A gene without a symbol goes by its id."""
        symbols, ids = self.dataset.symbols, self.ids
        return [(gene < len(symbols) and symbols[gene]) or ids[gene] for gene in genes.tolist()]


class GoTerms(GeneSets):
    """A set's label is its term's number. `similarity` gives the matrix of some terms."""

    noun = "term"

    def __init__(
        self,
        ontology: OntologyArrays,
        dataset: DatasetArrays,
        corpora: Mapping[str, Corpus],
        similarity: Callable[[Array], Array],
    ) -> None:
        super().__init__(dataset, tuple(corpora))
        self.ontology, self.corpora, self.similarity = ontology, corpora, similarity
        self.coverage = f"have a term in {' or '.join(corpora)}"
        self.covered = np.any([one.genes.sizes > 0 for one in corpora.values()], axis=0)
        self.population = np.flatnonzero(self.covered & corpora[self.scope[0]].counted)

    def families(self, background: Array, min_genes: int, max_genes: int | None) -> list[Family]:
        return [Family.of_terms(one, background, min_genes, max_genes) for one in self.corpora.values()]

    def named(
        self, labels: Array, id_column: str = "term", name_column: str = "name"
    ) -> dict[str, list[str]]:
        return self.ontology.columns(labels, id_column, name_column)

    def aspects(self, labels: Array) -> list[str]:
        return self.ontology.aspect_names(labels)

    def corpus_of(self, terms: Array) -> Corpus:
        """For terms of one aspect."""
        return self.corpora[self.aspects(terms[:1])[0]]

    def depths(self, terms: Array) -> Array:
        graph = self.corpus_of(terms).graph
        return graph.level[graph.nodes[terms]]

    def members(self, genes: Array, min_genes: int, max_genes: int | None) -> Iterator[tuple[int, Array]]:
        """Each term of an allowed size, with those of the genes that it has."""
        for family in self.families(np.sort(genes), min_genes, max_genes):
            yield from ((int(family.labels[one]), family.genes_of[one]) for one in family.tested.tolist())


class DescribedSets(dict[str, list[str]]):
    """Each set's genes, by the set's name."""

    descriptions: dict[str, str]


class GivenSets(GeneSets):
    """The user's own sets. A set's label is its place among them, and a gene needs no GO term."""

    noun, coverage = "set", "are in a set"

    def __init__(
        self,
        dataset: DatasetArrays,
        scope: tuple[str, ...],
        resolver: GeneResolver,
        sets: DescribedSets,
        source: str,
    ) -> None:
        super().__init__(dataset, scope)
        self.given, self._ids = sets, list(sets)
        self._names = [_readable(name, sets.descriptions.get(name, "")) for name in sets]
        members = dict.fromkeys(chain.from_iterable(sets.values()))
        self.also_known, matched = frozenset(members), resolver.match_all(members).genes
        self.unknown = [name for name in members if name not in matched]
        self._outside = {name: gene for gene, name in enumerate(sorted(self.unknown), len(dataset.ids))}
        self.ids = [*dataset.ids, *self._outside]
        self._sets_of = Sets.of_names(sets.values(), matched | self._outside).inverted(len(self.ids))
        self.covered = self._sets_of.sizes > 0
        self.population = np.flatnonzero(self.covered)
        self.settings = {
            "sets": PurePath(source).name,
            "sets_hash": hashlib.sha256(json.dumps(sets).encode()).hexdigest(),
        }

    @cached_property
    def _stand_ins(self) -> Array:
        """Products that share a symbol are one gene, so one that is in a set stands in for those in none."""
        symbols, covered = self.dataset.symbols, self.covered.tolist()
        found = {symbol: gene for gene, symbol in enumerate(symbols) if symbol and covered[gene]}
        genes = (gene if covered[gene] else found.get(symbol, gene) for gene, symbol in enumerate(symbols))
        return np.array([*genes, -1])

    def genes_of(self, selection: Selection) -> Array:
        genes, unknown = self._stand_ins[selection.numbers], np.flatnonzero(selection.numbers < 0)
        genes[unknown] = [self._outside.get(selection.names[place].strip(), -1) for place in unknown.tolist()]
        return genes

    def families(self, background: Array, min_genes: int, max_genes: int | None) -> list[Family]:
        genes = background[self.covered[background]]
        return [Family(self._sets_of, np.arange(len(self._names)), genes, min_genes, max_genes)]

    def named(
        self, labels: Array, id_column: str = "term", name_column: str = "name"
    ) -> dict[str, list[str]]:
        return {id_column: looked_up(self._ids, labels), name_column: looked_up(self._names, labels)}

    def aspects(self, labels: Array) -> list[str]:
        return [""] * len(labels)


def _readable(name: str, description: str) -> str:
    """A set that is named by an accession, such as GO:0006281 or hsa00010, goes by its description."""
    is_words = not _NO_WORDS.fullmatch(description) and not _ACCESSION.fullmatch(description)
    return description if is_words and _ACCESSION.fullmatch(name) else name
