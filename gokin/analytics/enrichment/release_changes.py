"""Why a term's enrichment differs between two releases."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gokin.analytics.arrays import OntologyArrays, looked_up
from gokin.analytics.corpus import Corpus
from gokin.analytics.enrichment.list_test import ListTest
from gokin.errors import a_few

GAINED, LOST, KEPT = "gained", "lost", "kept"
# Why a gene is among a term's hits in only one release, as said of a gain and of a loss.
_UNMATCHED = "genes are known only now", "genes are no longer known"
_ANNOTATED = "genes gained annotations", "genes lost annotations"
_MOVED = "terms moved beneath it", "terms moved out from beneath it"
_OBSOLETE = "terms beneath it were obsolete", "terms beneath it became obsolete"


class Test(NamedTuple):
    p_adjusted: float
    log_p: float
    study: int
    background: int
    study_size: int
    background_size: int


class TermChange(NamedTuple):
    list: str
    term: str
    change: str
    before: Test | None
    after: Test | None
    reason: str
    gained: tuple[str, ...]
    lost: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Side:
    """One release's enrichment. Terms are ids, and genes are names as typed, since numbers differ."""

    ontology: OntologyArrays
    corpora: list[Corpus]
    genes: Mapping[str, int]  # each name that matches
    lists: Mapping[str, Collection[str]]  # the names that were tested
    tests: Mapping[tuple[str, str], Test]  # by list and term
    symbols: Mapping[str, str]  # of the `genes`

    @classmethod
    def of(cls, ontology: OntologyArrays, found: ListTest) -> Side:
        lists, tests = found.lists, found.tests
        names, numbers = lists.selection.names, lists.selection.numbers
        genes = {names[place]: int(numbers[place]) for place in lists.listed.tolist() if numbers[place] >= 0}
        keys = zip(looked_up(lists.names, tests.lists), looked_up(ontology.ids, tests.labels), strict=True)
        values = (one.tolist() for one in (tests.p_adjusted, tests.log_p, *tests.counts))
        return cls(
            ontology,
            [family.corpus for family in found.families if family.corpus],
            genes,
            {group: looked_up(names, lists.usable[at]) for at, group in enumerate(lists.names)},
            dict(zip(keys, map(Test, *values, strict=True), strict=True)),
            {name: lists.sets.dataset.symbols[gene] or name for name, gene in genes.items()},
        )

    @cached_property
    def live(self) -> set[str]:
        """The terms of the aspects in play."""
        return {self.ontology.ids[term] for one in self.corpora for term in one.graph.terms.tolist()}

    @cached_property
    def annotations(self) -> dict[str, dict[str, frozenset[str]]]:
        """Each gene's direct terms, each with the terms at and above it."""
        ids, above = self.ontology.ids, dict[int, frozenset[str]]()
        found: dict[str, dict[str, frozenset[str]]] = {name: {} for name in self.genes}
        for corpus in self.corpora:
            graph = corpus.graph
            for name, gene in self.genes.items():
                for node in corpus.genes[gene].tolist():
                    if (term := int(graph.terms[node])) not in above:
                        above[term] = frozenset(
                            ids[one] for one in graph.terms[graph.ancestors[node]].tolist()
                        )
                    found[name][ids[term]] = above[term]
        return found

    @cached_property
    def hits(self) -> dict[tuple[str, str], list[str]]:
        found: dict[tuple[str, str], list[str]] = {}
        for group, names in self.lists.items():
            for name in names:
                for term in frozenset().union(*self.annotations[name].values()):
                    found.setdefault((group, term), []).append(name)
        return found

    def is_obsolete(self, term: str) -> bool:
        return term in self.ontology.numbers and bool(self.ontology.obsolete[self.ontology.numbers[term]])


@dataclass(frozen=True, eq=False)
class Comparison:
    before: Side
    after: Side
    newer: OntologyArrays  # which knows the ids that were merged

    def identity(self, term: str) -> str:
        """A merged id is the same term as the one that it went into."""
        return self.newer.ids[self.newer.numbers[term]] if term in self.newer.numbers else term

    @cached_property
    def _members(self) -> dict[Side, dict[str, list[str]]]:
        """On each side, the live terms that have each identity."""
        found: dict[Side, dict[str, list[str]]] = {self.before: {}, self.after: {}}
        for side, members in found.items():
            for term in sorted(side.live):
                members.setdefault(self.identity(term), []).append(term)
        return found

    @cached_property
    def _annotated(self) -> dict[Side, dict[str, dict[str, str]]]:
        """On each side, each gene's direct terms by their identity."""
        return {
            side: {
                name: {self.identity(one): one for one in terms} for name, terms in side.annotations.items()
            }
            for side in (self.before, self.after)
        }

    def term_changes(self, max_p: float, symbol: Callable[[str], str]) -> list[TermChange]:
        """Each term that is significant on either side. Gains and losses come first, the best first."""
        significant = {
            (group, self.identity(term))
            for side in (self.before, self.after)
            for (group, term), test in side.tests.items()
            if test.p_adjusted <= max_p
        }
        groups = list(self.after.lists)

        def order(one: TermChange) -> tuple[int, bool, float, str]:
            best = min(test.log_p for test in (one.before, one.after) if test)
            return groups.index(one.list), one.change == KEPT, best, one.term

        return sorted((self._term_change(*key, max_p, symbol) for key in significant), key=order)

    def _best(self, side: Side, group: str, term: str) -> str | None:
        """Of terms that were later merged, the most significant stands for all."""

        def log_p(one: str) -> tuple[float, bool]:
            return side.tests[group, one].log_p if (group, one) in side.tests else 1, one != term

        return min(self._members[side].get(term, ()), key=log_p, default=None)

    def _term_change(self, group: str, term: str, max_p: float, symbol: Callable[[str], str]) -> TermChange:
        old, new = self._best(self.before, group, term), self._best(self.after, group, term)
        before, after = self.before.tests.get((group, old or "")), self.after.tests.get((group, new or ""))
        was, is_now = (test is not None and test.p_adjusted <= max_p for test in (before, after))
        had, has = self.before.hits.get((group, old or ""), []), self.after.hits.get((group, new or ""), [])
        gained, lost = _without(has, had), _without(had, has)
        if old is None or new is None:
            reasons = [self._absence(term, is_gain=old is None)]
        else:
            gains = self._causes(gained, new, term, symbol, is_gain=True)
            losses = self._causes(lost, old, term, symbol, is_gain=False)
            greater, lesser = (gains, losses) if len(gained) >= len(lost) else (losses, gains)
            reasons = [*self._merges(term), *greater, *lesser]
            reasons += _of_the_background(before, after, alone=not reasons)
        change = KEPT if was and is_now else GAINED if is_now else LOST
        return TermChange(group, new or old or term, change, before, after, "; ".join(reasons), gained, lost)

    def _absence(self, term: str, *, is_gain: bool) -> str:
        side = self.before if is_gain else self.after
        if term not in side.ontology.numbers:
            return "the term is new" if is_gain else "the term is not in that ontology"
        if side.is_obsolete(term):
            return "the term was obsolete" if is_gain else "the term is obsolete"
        return f"the term {'was' if is_gain else 'is now'} in another aspect"

    def _merges(self, term: str) -> Iterator[str]:
        before, after = self._members[self.before][term], self._members[self.after][term]
        if merged := _without(before, after):
            yield f"{a_few(merged)} merged into it"
        if apart := _without(after, before):
            yield f"{a_few(apart)} had not been merged into {term}"

    def _causes(
        self, names: tuple[str, ...], member: str, term: str, symbol: Callable[[str], str], *, is_gain: bool
    ) -> Iterator[str]:
        """Why these genes are hits of `member` on one side, and are none on the other."""
        side, other = (self.after, self.before) if is_gain else (self.before, self.after)
        causes: dict[tuple[str, str], dict[str, None]] = {}
        for name in names:
            through = [one for one, above in side.annotations[name].items() if member in above]
            theirs = self._annotated[other].get(name)
            if theirs is None:
                cause, items = _UNMATCHED, [symbol(name)]
            elif any(
                not above.isdisjoint(self._members[other][term]) for above in other.annotations[name].values()
            ):
                continue  # it is a hit of a term that was merged with this one
            elif items := [one for one in through if self.identity(one) in theirs]:
                cause = _MOVED
            elif items := [one for one in through if other.is_obsolete(one)]:
                cause = _OBSOLETE
            else:
                cause, items = _ANNOTATED, [symbol(name)]
            causes.setdefault(cause, {}).update(dict.fromkeys(items))
        for cause in (_ANNOTATED, _MOVED, _OBSOLETE, _UNMATCHED):
            if found := causes.get(cause):
                yield f"{cause[not is_gain]} ({len(found):,}): {a_few(found)}"

    def gene_changes(self, name: str) -> Iterator[tuple[str, str]]:
        """A gene's direct terms that changed, each with what became of it."""
        before, after = (self._annotated[side].get(name, {}) for side in (self.before, self.after))
        for identity in sorted(after.keys() - before.keys()):
            yield after[identity], GAINED
        for term in sorted(self.before.annotations.get(name, ())):
            if self.identity(term) not in after:
                yield term, "obsolete" if self.after.is_obsolete(term) else LOST
            elif term not in self.after.annotations[name]:
                yield term, "merged"


def _without(items: list[str], others: list[str]) -> tuple[str, ...]:
    unwanted = set(others)
    return tuple(one for one in items if one not in unwanted)


def _of_the_background(before: Test | None, after: Test | None, *, alone: bool) -> list[str]:
    if before is None or after is None:
        return [f"its size {'kept' if before is None else 'now keeps'} it from being tested"]
    counts = {
        "the term's background genes": (before.background, after.background),
        "the background": (before.background_size, after.background_size),
        "the list": (before.study_size, after.study_size),
    }
    changed = [f"{what} went from {old:,} to {new:,}" for what, (old, new) in counts.items() if old != new]
    if not alone:
        return changed[: before.background != after.background]
    if changed:
        return [f"only the background changed: {', '.join(changed)}"]
    return ["nothing changed" if before.p_adjusted == after.p_adjusted else "only the correction changed"]
