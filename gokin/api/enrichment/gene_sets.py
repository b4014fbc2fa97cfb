"""The gene sets that a test looks through: the dataset's GO terms, or the sets of a GMT file."""

import hashlib
import json
import re
from functools import cached_property
from itertools import chain
from pathlib import PurePath
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.family import Family
from gokin.errors import InputError, a_few, blaming
from gokin.loader.lists.gene_sets import DescribedSets, read_gene_sets
from gokin.loader.lists.items import as_text, is_file
from gokin.loader.opening import read_whole
from gokin.notices import log
from gokin.spelling import spelled
from gokin.store.views.view import DatasetView, looked_up
from gokin.vocabulary import ASPECTS

_ACCESSION = re.compile(r"(?:[A-Za-z]+[:-]?){0,4}+\d{2,}")
_NO_WORDS = re.compile(r"|n/?a|null|none|https?:.*", re.IGNORECASE)


class GeneSets:
    """GO terms. Genes have the dataset's numbers, and a set's label is its number in the ontology."""

    noun = "term"

    def __init__(self, view: DatasetView, aspects: tuple[str, ...] | None = None) -> None:
        self.view, self.scope = view, aspects or view.aspects
        # Names that only the sets know, with gene numbers that follow the dataset's.
        self.outside: dict[str, int] = {}
        self.also_known: frozenset[str] = frozenset()
        self.settings: dict[str, Any] = {}

    @property
    def coverage(self) -> str:
        """What the covered genes have in common, in words."""
        return f"have a term in {' or '.join(self.scope)}"

    @cached_property
    def population(self) -> Array:
        """The default background, sorted."""
        return np.flatnonzero(self.view.population(self.scope))

    @cached_property
    def covered(self) -> Array:
        """Whether each gene is in some set."""
        return self.view.annotated(self.scope)

    def families(self, background: Array, min_genes: int, max_genes: int | None) -> list[Family]:
        """One family an aspect, each against those of the sorted genes that it covers."""
        corpora = map(self.view.corpus, self.scope)
        return [Family.of_terms(corpus, background, min_genes, max_genes) for corpus in corpora]

    def named(
        self, labels: Array, id_column: str = "term", name_column: str = "name"
    ) -> dict[str, list[str]]:
        return self.view.term_columns(labels, id_column, name_column)

    def aspects(self, labels: Array) -> list[str]:
        return np.array(list(ASPECTS), object)[self.view.ontology.aspect[labels]].tolist()

    def numbers(self, matched: Array, names: list[str]) -> Array:
        """The gene that each name is here, from the one that it matched in the dataset, or -1."""
        return matched

    @cached_property
    def ids(self) -> list[str]:
        return [*self.view.dataset.ids, *self.outside]

    def symbols(self, genes: Array) -> list[str]:
        """A gene without a symbol goes by its id."""
        symbols, ids = self.view.dataset.symbols, self.ids
        return [(gene < len(symbols) and symbols[gene]) or ids[gene] for gene in genes.tolist()]


class GivenSets(GeneSets):
    """The user's own sets. A set's label is its place among them, and a gene needs no GO term."""

    noun = "set"

    def __init__(self, view: DatasetView, sets: DescribedSets, source: str) -> None:
        super().__init__(view)
        self.given, self._ids = sets, list(sets)
        self._names = [_readable(name, sets.descriptions.get(name, "")) for name in sets]
        members = list(chain.from_iterable(sets.values()))
        self.also_known, matched = frozenset(members), view.resolver.match_all(members).genes
        unknown = [name for name in dict.fromkeys(members) if name not in matched]
        self.outside = {name: gene for gene, name in enumerate(sorted(unknown), len(view.dataset.ids))}
        numbers = matched | self.outside
        owners = np.repeat(np.arange(len(sets)), [len(one) for one in sets.values()])
        genes = np.fromiter(map(numbers.__getitem__, members), np.int64, len(members))
        self._sets_of = Sets.of_pairs(genes, owners, len(self.ids))
        self.settings = {
            "sets": PurePath(source).name,
            "sets_hash": hashlib.sha256(json.dumps(sets).encode()).hexdigest(),
        }
        typed = f" The other {len(unknown):,} are compared as typed: {a_few(unknown)}" if unknown else ""
        log.info(
            f"{source}: {len(sets):,} sets, whose {len(numbers):,} names include "
            f"{len(numbers) - len(unknown):,} of dataset {view.snapshot.name}.{typed}"
        )

    @cached_property
    def _stand_ins(self) -> Array:
        """Products that share a symbol are one gene, so one that is in a set stands in for those in none."""
        symbols, covered = self.view.dataset.symbols, self.covered.tolist()
        found = {symbol: gene for gene, symbol in enumerate(symbols) if symbol and covered[gene]}
        genes = (gene if covered[gene] else found.get(symbol, gene) for gene, symbol in enumerate(symbols))
        return np.array([*genes, -1])

    def numbers(self, matched: Array, names: list[str]) -> Array:
        numbers, unknown = self._stand_ins[matched], np.flatnonzero(matched < 0)
        numbers[unknown] = [self.outside.get(names[place].strip(), -1) for place in unknown.tolist()]
        return numbers

    @property
    def coverage(self) -> str:
        return "are in a set"

    @cached_property
    def population(self) -> Array:
        return np.flatnonzero(self.covered)

    @cached_property
    def covered(self) -> Array:
        return self._sets_of.sizes > 0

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


@blaming("sets")
def gene_sets(view: DatasetView, sets: Any = None) -> GeneSets:
    """The view's terms, or else the sets of a GMT file or of {name: genes}."""
    if sets is None:
        return GeneSets(view)
    if isinstance(sets, GivenSets):
        return sets if sets.view is view else GivenSets(view, sets.given, sets.settings["sets"])
    if is_file(sets):
        file = read_whole(sets)
        return GivenSets(view, read_gene_sets(file), file.name)
    if not hasattr(sets, "items") or any(isinstance(genes, str) for _, genes in sets.items()):
        raise InputError(f"{spelled('sets')} takes a GMT file, or {{name: list of genes}}")
    given = DescribedSets(
        (str(name), [as_text(gene).strip() for gene in genes]) for name, genes in sets.items()
    )
    given.descriptions = getattr(sets, "descriptions", {})
    return GivenSets(view, given, "the given sets")
