"""Which gene sets the genes of a list are in more often, or less often, than those of the background."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets, renumber
from gokin.analytics.enrichment.family import Family
from gokin.analytics.enrichment.p_values import adjusted_within, log_p_values
from gokin.analytics.enrichment.topology import eliminated, under_parents
from gokin.analytics.term_graph import TermGraph
from gokin.errors import InputError

_CELLS_AT_ONCE = 1 << 18  # lists × sets, so that a block of counts stays in the processor's cache


class Counts(NamedTuple):
    """The 2 × 2 table of each test."""

    study: Array
    background: Array
    study_size: Array
    background_size: Array

    @property
    def expected(self) -> Array:
        return self.background * self.study_size / self.background_size


@dataclass(frozen=True, eq=False)
class Tests:
    """A row for each list and set: list after list, and best first within one."""

    lists: Array
    families: Array
    sets: Array  # within the family
    labels: Array
    counts: Counts
    log_p: Array
    p_adjusted: Array
    hits: Sets  # as places in the members of the lists that were tested

    def take(self, rows: Array) -> Tests:
        keys = self.lists[rows], self.families[rows], self.sets[rows], self.labels[rows]
        counts = Counts(*(column[rows] for column in self.counts))
        return Tests(*keys, counts, self.log_p[rows], self.p_adjusted[rows], self.hits.take(rows))


class _Rows(NamedTuple):
    lists: Array
    sets: Array
    log_p: Array
    study: Array
    background: Array
    study_size: Array
    background_size: Array


class _Wanted(NamedTuple):
    """Which rows may be shown. The others change no adjusted p-value that is."""

    depleted: bool
    max_p: float
    every: bool

    def among(self, hits: Array, list_size: Array | int, log_p: Array) -> Array:
        informative = self.every | ((list_size if self.depleted else hits) > 0)
        return informative & (np.exp(log_p) <= self.max_p)


class _Hypergeometric:
    """All lists against one family."""

    def __init__(self, family: Family, lists: Sets, wanted: _Wanted) -> None:
        self.family, self.wanted = family, wanted
        inside = family.holds[lists.members]
        self.lists, self.places = lists.where(inside), np.flatnonzero(inside)

    def sets_of(self, entries: Array) -> Sets:
        """The sets that these entries of `lists.members` count for."""
        return self.family.sets_of.take(self.lists.members[entries])

    def _blocks(self, lists: Array) -> Iterator[tuple[Array, Array, Sets]]:
        """A few lists at a time: their numbers, their entries, and each entry's cells in lists × sets."""
        width = len(self.family.labels)
        step = max(1, _CELLS_AT_ONCE // max(width, 1))
        for start in range(0, len(lists), step):
            block = lists[start : start + step]
            entries = self.lists.places(block)
            cells, ends = self.sets_of(entries), np.cumsum(self.lists.sizes[block])
            offsets = np.repeat(np.arange(len(block)) * width, np.diff(cells.starts[ends], prepend=0))
            yield block, entries, Sets(cells.starts, np.add(offsets, cells.members, out=offsets))

    def rows(self) -> Iterator[_Rows]:
        """Lists of one size share a table of p-values, with an entry for each set size and number of hits."""
        family, total = self.family, len(self.family.genes)
        sizes, size_of = renumber(family.sizes[family.tested])
        for drawn in np.flatnonzero(np.bincount(self.lists.sizes)).tolist():
            lengths = np.minimum(sizes, drawn) + 1
            starts = np.cumsum(lengths) - lengths
            for lists in _at_most(np.flatnonzero(self.lists.sizes == drawn), len(family.tested)):
                keys = self._counts(lists, starts[size_of])
                met = np.zeros(lengths.sum(), bool)
                met[keys] = True
                distinct = np.flatnonzero(met)
                size = np.searchsorted(starts, distinct, "right") - 1
                hits, log_p = distinct - starts[size], np.zeros(len(met))
                log_p[distinct] = log_p_values(hits, sizes[size], drawn, total, depleted=self.wanted.depleted)
                met[distinct] = self.wanted.among(hits, drawn, log_p[distinct])
                kept = np.flatnonzero(met.take(keys))
                (row, column), keys = np.divmod(kept, keys.shape[1]), keys.ravel()[kept]
                sets, totals = family.tested[column], (np.full(len(kept), one) for one in (drawn, total))
                study = keys - starts[size_of[column]]
                yield _Rows(lists[row], sets, log_p[keys], study, family.sizes[sets], *totals)

    def _counts(self, lists: Array, offsets: Array) -> Array:
        """Each list's hits in each tested set, plus that set's offset."""
        width, tested = len(self.family.labels), self.family.tested
        out, done = np.empty((len(lists), len(tested)), np.int64), 0
        for block, _, cells in self._blocks(lists):
            counts = np.bincount(cells.members, minlength=len(block) * width).reshape(len(block), width)
            np.add(counts.take(tested, axis=1), offsets, out=out[done : (done := done + len(block))])
        return out

    def list_hits(self, lists: Array, sets: Array, rows: Array, out: Sets) -> None:
        """Fill in the hits of these rows, which are sorted by list."""
        width = len(self.family.labels)
        for block, entries, cells in self._blocks(np.flatnonzero(np.bincount(lists))):
            here = slice(*np.searchsorted(lists, [block[0], block[-1] + 1]))
            row_of = np.full(len(block) * width, -1)
            row_of[np.searchsorted(block, lists[here]) * width + sets[here]] = rows[here] << 32
            pairs = row_of[cells.members] | np.repeat(self.places[entries], cells.sizes)
            out.members[out.places(rows[here])] = np.sort(pairs[pairs >= 0]) & 0xFFFFFFFF


def _at_most(lists: Array, width: int, cells: int = 1 << 21) -> list[Array]:
    return np.array_split(lists, max(1, min(len(lists), len(lists) * width // cells)))


class _OnGraph(_Hypergeometric):
    """A test in which each list has its own counts in the background too."""

    @cached_property
    def graph(self) -> TermGraph:
        if self.family.corpus is None:
            raise InputError("this test follows the GO graph, which gene sets do not have", option="test")
        return self.family.corpus.graph

    def counted(self, study: Array) -> Counts:
        raise NotImplementedError

    def rows(self) -> Iterator[_Rows]:
        for number in range(len(self.lists)):
            counts = Counts(*np.broadcast_arrays(*self.counted(self.lists[number])))
            log_p = log_p_values(*counts, depleted=self.wanted.depleted)
            kept = np.flatnonzero(self.wanted.among(counts.study, counts.study_size, log_p))
            columns = (one[kept] for one in (self.family.tested, log_p, *counts))
            yield _Rows(np.full(len(kept), number), *columns)


class _ParentChild(_OnGraph):
    @cached_property
    def _background_sizes(self) -> Array:
        return under_parents(self.graph, self.family.tested, self.family.genes_of)

    def counted(self, study: Array) -> Counts:
        family, hits = self.family, self.family.sets_of.take(study).inverted(len(self.graph))
        study_sizes = under_parents(self.graph, family.tested, hits)
        return Counts(
            hits.sizes[family.tested], family.sizes[family.tested], study_sizes, self._background_sizes
        )


class _Elim(_OnGraph):
    """Unlike topGO's, this leaves the sizes of the list and the background as they are."""

    def __init__(self, family: Family, lists: Sets, wanted: _Wanted) -> None:
        super().__init__(family, lists, wanted)
        self._remaining: list[Sets] = []

    def counted(self, study: Array) -> Counts:
        terms_of, sizes = eliminated(self.family, self.graph, study, self.wanted.depleted)
        self._remaining.append(terms_of)
        hits, tested = np.bincount(terms_of.members, minlength=len(sizes)), self.family.tested
        return Counts(hits[tested], sizes[tested], np.array(len(study)), np.array(len(self.family.genes)))

    @cached_property
    def _terms_of(self) -> Sets:
        sizes, members = zip(*((one.sizes, one.members) for one in self._remaining), strict=True)
        return Sets.of_sizes(np.concatenate(sizes), np.concatenate(members))

    def sets_of(self, entries: Array) -> Sets:
        return self._terms_of.take(entries)


_TESTS: dict[str, Callable[[Family, Sets, _Wanted], _Hypergeometric]] = {
    "hypergeometric": _Hypergeometric,
    "elim": _Elim,
    "parent-child": _ParentChild,
}


def overrepresented(
    families: Sequence[Family],
    lists: Sets,
    *,
    test: str = "hypergeometric",
    correction: str = "bh",
    depleted: bool = False,
    max_p: float | None = None,
    every: bool = False,
) -> Tests:
    """Test each list of distinct genes against each family, on the genes of that family's background.

    A list's p-values are corrected over all the families' tested sets. A test of enrichment gives only the
    sets that the list hits, unless `every` is on.
    """
    wanted = _Wanted(depleted, 1 if max_p is None else max_p, every)
    runs = [_TESTS[test](family, lists, wanted) for family in families]
    parts = [(number, rows) for number, run in enumerate(runs) for rows in run.rows()]
    none = np.empty(0, np.int64)
    rows = _Rows(*(np.concatenate([none, *(part[field] for _, part in parts)]) for field in range(7)))
    family = np.concatenate([none, *(np.full(len(part.sets), number) for number, part in parts)])
    labels = np.concatenate([none, *(families[number].labels[part.sets] for number, part in parts)])
    order = np.lexsort((labels, rows.log_p, rows.lists))
    test_count = sum(len(one.tested) for one in families)
    p_adjusted = adjusted_within(np.exp(rows.log_p[order]), rows.lists[order], test_count, correction)
    order, p_adjusted = (one[p_adjusted <= wanted.max_p] for one in (order, p_adjusted))
    rows, family = _Rows(*(column[order] for column in rows)), family[order]
    hits = Sets.of_sizes(rows.study, np.empty(rows.study.sum(), np.int64))
    for number, run in enumerate(runs):
        own = np.flatnonzero((family == number) & (rows.study > 0))
        run.list_hits(rows.lists[own], rows.sets[own], own, hits)
    log_p = rows.log_p.astype(np.float64, copy=False)
    return Tests(rows.lists, family, rows.sets, labels[order], Counts(*rows[3:]), log_p, p_adjusted, hits)
