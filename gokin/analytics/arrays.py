"""The immutable arrays that analysis starts from."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, repeat
from typing import Any

import numpy as np

from gokin.analytics.kernels import Array as Array
from gokin.vocabulary import ASPECTS, are_genes
lazy from gokin.analytics.kernels.walks import unite


def _fingerprint(*arrays: Array) -> str:
    digest = hashlib.sha256(repr([(one.shape, one.dtype.str) for one in arrays]).encode())
    for one in arrays:
        digest.update(np.ascontiguousarray(one).data)
    return digest.hexdigest()


@dataclass(frozen=True, eq=False)
class OntologyArrays:
    """Every term, sorted by id and numbered in that order, and the edges between them."""

    ids: list[str]
    names: list[str]
    aliases: dict[str, int]  # secondary and replaced ids, with the terms that they mean
    subsets: dict[str, list[int]]
    aspect: Array  # positions in ASPECTS
    obsolete: Array
    child: Array
    parent: Array
    relation: Array  # positions in RELATIONS

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {**dict(zip(self.ids, range(len(self.ids)), strict=True)), **self.aliases}

    @cached_property
    def fingerprint(self) -> str:
        """Of all that a term graph is built from."""
        return _fingerprint(self.aspect, self.obsolete, self.child, self.parent, self.relation)

    def columns(
        self, terms: Array, id_column: str = "term", name_column: str = "name"
    ) -> dict[str, list[str]]:
        return {id_column: looked_up(self.ids, terms), name_column: looked_up(self.names, terms)}

    def aspect_names(self, terms: Array) -> list[str]:
        return np.array([*ASPECTS, ""], object)[np.where(terms >= 0, self.aspect[terms], -1)].tolist()


@dataclass(frozen=True, eq=False)
class DatasetArrays:
    """Every gene, sorted by id and numbered in that order, and the annotations that are not negated."""

    ids: list[str]
    symbols: list[str]
    namespaces: list[str]
    synonyms: list[str]  # each belongs to the gene at the same place in `synonym_gene`
    xrefs: list[str]  # likewise, with `xref_gene`
    evidence_codes: list[str]
    qualifiers: list[str]
    synonym_gene: Array
    xref_gene: Array
    gene: Array  # annotations are sorted by gene, then term
    term: Array
    evidence: Array  # positions in `evidence_codes`
    qualifier: Array  # positions in `qualifiers`

    @cached_property
    def is_gene(self) -> Array:
        return np.array(are_genes(self.namespaces, self.ids), bool)

    @cached_property
    def fingerprint(self) -> str:
        """Of the annotations, as numbers."""
        return _fingerprint(self.gene, self.term, self.evidence, self.qualifier)

    def columns(self, genes: Array) -> dict[str, list[str]]:
        return {"id": looked_up(self.ids, genes), "symbol": looked_up(self.symbols, genes)}

    def symbol_or_id(self, gene: int) -> str:
        return self.symbols[gene] or self.ids[gene]


@dataclass(frozen=True, eq=False)
class Sets:
    """Sets of numbers, flat: set n is members[starts[n] : starts[n + 1]]. Both arrays are int64."""

    starts: Array
    members: Array

    @classmethod
    def of_sizes(cls, sizes: Array, members: Array) -> Sets:
        starts = np.zeros(len(sizes) + 1, np.int64)
        np.cumsum(sizes, out=starts[1:])
        return cls(starts, members.astype(np.int64, copy=False))

    @classmethod
    def of_pairs(cls, owners: Array, members: Array, count: int) -> Sets:
        """Make `count` sets, each sorted and without repeats."""
        pairs = np.sort(owners.astype(np.int64) << 32 | members)
        pairs = pairs[np.diff(pairs, prepend=-1) != 0]
        return cls.of_sizes(np.bincount(pairs >> 32, minlength=count), pairs & 0xFFFFFFFF)

    @classmethod
    def of_names(cls, lists: Collection[Collection[Any]], numbers: Mapping[Any, int]) -> Sets:
        """Each list's names as their numbers, in the same order."""
        sizes = np.fromiter(map(len, lists), np.int64, len(lists))
        members = map(numbers.__getitem__, chain.from_iterable(lists))
        return cls.of_sizes(sizes, np.fromiter(members, np.int64, sizes.sum()))

    def __len__(self) -> int:
        return len(self.starts) - 1

    def __getitem__(self, number: int) -> Array:
        return self.members[self.starts[number] : self.starts[number + 1]]

    def __add__(self, other: Sets) -> Sets:
        return Sets.of_sizes(np.r_[self.sizes, other.sizes], np.r_[self.members, other.members])

    @cached_property
    def sizes(self) -> Array:
        return np.diff(self.starts)

    @cached_property
    def owners(self) -> Array:
        """The set that each entry of `members` is in."""
        return np.repeat(np.arange(len(self)), self.sizes)

    def places(self, numbers: Array) -> Array:
        """Where in `members` the chosen sets lie, one after another."""
        sizes = self.sizes[numbers]
        return np.repeat(self.starts[numbers] - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())

    def take(self, numbers: Array) -> Sets:
        return Sets.of_sizes(self.sizes[numbers], self.members[self.places(numbers)])

    def where(self, kept: Array) -> Sets:
        """Keep the entries of `members` that are marked."""
        places = np.flatnonzero(kept)
        return Sets(np.searchsorted(places, self.starts), self.members[places])

    def keeping(self, wanted: Array) -> Sets:
        """Keep the members m for which wanted[m] holds."""
        return self.where(wanted[self.members])

    def renumbered(self, numbers: Array) -> Sets:
        """Replace each member m with numbers[m]."""
        return Sets(self.starts, numbers[self.members])

    def distinct(self, keys: Array | None = None) -> Sets:
        """Keep each set's first entry of each key, by default the member itself. A key of -1 is dropped."""
        keys = self.members if keys is None else keys
        return self.where(are_first(self.owners << 32 | (keys + 1)) & (keys >= 0))

    def has(self, numbers: Array, members: Array) -> Array:
        """Whether set numbers[n] holds members[n]."""
        ours, theirs = np.sort(np.r_[self.owners << 32 | self.members, 1 << 62]), numbers << 32 | members
        return ours[np.searchsorted(ours, theirs)] == theirs

    def without(self, other: Sets) -> Sets:
        return self.where(~other.has(self.owners, self.members))

    def inverted(self, count: int) -> Sets:
        """For each of `count` possible members, the sets that hold it."""
        return Sets.of_pairs(self.members, self.owners, count)

    def united(self, lists: Sets, count: int) -> Sets:
        """Replace each member n with all of lists[n], keeping distinct ones. Those are below `count`."""
        starts = np.zeros(len(self) + 1, np.int64)
        members = np.empty(lists.sizes[self.members].sum() + 1, np.int64)
        unite(self.starts, self.members, lists.starts, lists.members, np.full(count, -1), starts, members)
        return Sets(starts, members[: starts[-1]].copy())


def renumber(numbers: Array) -> tuple[Array, Array]:
    """Like np.unique with its inverse, in linear time for small numbers."""
    present = np.bincount(numbers) > 0
    return np.flatnonzero(present), (np.cumsum(present) - 1)[numbers]


def looked_up(texts: list[str], numbers: Array) -> list[str]:
    """The number -1 gives an empty text."""
    return [texts[number] if number >= 0 else "" for number in numbers.tolist()]


def are_first(keys: Array) -> Array:
    """Whether each entry is the first with its key."""
    first = np.zeros(len(keys), bool)
    first[np.unique(keys, return_index=True)[1]] = True
    return first


def numbers_of(names: Sequence[str], numbers: Mapping[str, int]) -> Array:
    """A name without a number has -1."""
    return np.fromiter(map(numbers.get, names, repeat(-1)), np.int64, len(names))
