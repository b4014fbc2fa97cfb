"""From what a user gave to numbered genes or terms, with an account of every name."""

import logging
from collections import Counter
from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import repeat
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.resolver import AMBIGUOUS, DAMAGED, IGNORING_CASE, UNKNOWN
from gokin.api.wrong_dataset import misfit
from gokin.errors import InputError, a_few
from gokin.loader.lists.items import IN_MEMORY, Named, as_text, name_rows, read_names
from gokin.loader.tables.names import term_in
from gokin.notices import log
from gokin.store.views.view import DatasetView

OK, NO_TERMS, OBSOLETE, REPEAT = "ok", "no terms", "obsolete", "repeat"
IN_SETS = "name in the gene sets"


@dataclass(frozen=True, eq=False)
class Selection:
    """Each distinct name, in the order typed."""

    kind: str
    names: list[str]
    numbers: Array  # of the gene or term, or -1
    scorable: Array
    how: list[str]  # the kind of name that matched, or why nothing did
    candidates: dict[int, str]  # by place, for names that fit several genes
    settings: dict[str, Any] = field(default_factory=dict)  # how the list was read, for the result's own

    @cached_property
    def counted(self) -> Array:
        """The places of the scorable items, each under its first name only."""
        places = np.flatnonzero(self.scorable)
        return np.sort(places[np.unique(self.numbers[places], return_index=True)[1]])

    @cached_property
    def status(self) -> list[str]:
        status = [OK] * len(self.names)
        is_problem = np.ones(len(status), bool)
        is_problem[self.counted] = False
        for place in np.flatnonzero(self.numbers < 0).tolist():
            status[place] = self.how[place]
        for place in np.flatnonzero(is_problem & (self.numbers >= 0)).tolist():
            status[place] = REPEAT if self.scorable[place] else NO_TERMS if self.kind == "gene" else OBSOLETE
        return status

    @property
    def status_by_name(self) -> list[str]:
        """For results that score every name, so that a repeat is as good as the first."""
        return [OK if one == REPEAT else one for one in self.status]

    @cached_property
    def places(self) -> dict[str, int]:
        return dict(zip(self.names, range(len(self.names)), strict=True))

    def take(self, places: Array) -> "Selection":
        """Some of the names, among which a repeat is then judged."""
        chosen = places.tolist()
        return replace(
            self,
            names=[self.names[place] for place in chosen],
            numbers=self.numbers[places],
            scorable=self.scorable[places],
            how=[self.how[place] for place in chosen],
            candidates={
                new: self.candidates[old] for new, old in enumerate(chosen) if old in self.candidates
            },
        )

    @cached_property
    def ways(self) -> Counter[str]:
        """How many names matched in each way."""
        ways = Counter(self.how)
        for failure in (UNKNOWN, AMBIGUOUS, DAMAGED):
            del ways[failure]
        return ways


@dataclass(frozen=True, eq=False)
class Rows:
    """What every row of a table names."""

    named: Named
    selection: Selection

    @property
    def names(self) -> list[str]:
        return self.named.names

    @property
    def settings(self) -> dict[str, Any]:
        return self.selection.settings

    @cached_property
    def places(self) -> Array:
        """In the selection, or -1 for a row with no name."""
        return _numbers(self.selection.places, self.names)

    @cached_property
    def genes(self) -> Array:
        """Each row's gene, or -1."""
        return np.r_[self.selection.numbers, -1][self.places]


def _numbers(numbers: Mapping[str, int], names: list[str]) -> Array:
    return np.fromiter(map(numbers.get, names, repeat(-1)), np.int64, len(names))


def match_rows(
    view: DatasetView,
    items: Any,
    what: str = "Genes",
    aspects: tuple[str, ...] | None = None,
    *,
    also_known: Set[str] = frozenset(),
    required: bool = True,
) -> Rows:
    """Match every row, with one notice. A table with no rows is no error here.

    A list that does not belong to the dataset is an error, or only a warning if it is not `required`.
    `also_known` are the names in a file of gene sets. With those, a gene needs no GO term.
    """
    named = items if isinstance(items, Named) else name_rows(view.resolver, items, "gene", also_known)
    typed, table = named.filled, named.table
    names = list(dict.fromkeys(typed))
    numbers, how, shared = found = view.resolver.resolve(names)
    wrong = misfit(view, names, found, what, also_known)
    if wrong and required:
        raise wrong
    for place in np.flatnonzero(numbers < 0).tolist() if also_known else ():
        if names[place] in also_known:
            how[place] = IN_SETS
    scorable = numbers >= 0
    if not also_known:
        scorable[scorable] = view.annotated(aspects)[numbers[scorable]]
    candidates = {place: _candidates(view, genes) for place, genes in shared.items()}
    selection = Selection("gene", names, numbers, scorable, how, candidates, table.settings)
    if names:
        _report(selection, len(typed), what, aspects or view.aspects)
    if wrong:
        log.warning("%s", wrong)
    elif note := _case_note(selection, view.snapshot.name):
        selection.settings[f"{table.prefix}letter_case"] = note
        log.warning("%s: %s", what, note)
    return Rows(named, selection)


def select_genes(
    view: DatasetView,
    items: Any,
    what: str = "Genes",
    aspects: tuple[str, ...] | None = None,
    *,
    required: bool = True,
    also_known: Set[str] = frozenset(),
) -> Selection:
    """As `match_rows`, for the different names. If it is `required`, an empty list is an error."""
    rows = match_rows(view, items, what, aspects, also_known=also_known, required=required)
    if required:
        require_names(rows.named, what)
    return rows.selection


def select_lists(
    view: DatasetView,
    lists: Mapping[Any, Iterable[Any]],
    what: str = "Genes",
    aspects: tuple[str, ...] | None = None,
    *,
    also_known: Set[str] = frozenset(),
) -> tuple[Selection, dict[Any, Array]]:
    """Match many lists at once, with one notice. Each comes back as its different places in the selection."""
    each = {
        key: list(
            dict.fromkeys(items if isinstance(items, list) else read_names(view.resolver, items, "gene"))
        )
        for key, items in lists.items()
    }
    typed = list(dict.fromkeys(name for names in each.values() for name in names))
    selection = select_genes(view, typed, what, aspects, also_known=also_known)
    selection.settings.update(getattr(lists, "settings", {}))
    places = {name: selection.places[as_text(name)] for name in typed}
    return selection, {key: _numbers(places, names) for key, names in each.items()}


def all_genes(view: DatasetView, what: str = "Genes", aspects: tuple[str, ...] | None = None) -> Selection:
    """Every gene that has a term, by its id."""
    numbers, ids = np.flatnonzero(view.population(aspects)), view.dataset.ids
    where = f"{view.snapshot.name} that have a term in {' or '.join(aspects or view.aspects)}"
    if not len(numbers):
        raise InputError(f"under these filters there are no genes of {where}")
    log.info("%s: the %s of %s genes of %s.", what, f"{len(numbers):,}", f"{len(ids):,}", where)
    names = [ids[number] for number in numbers.tolist()]
    return Selection("gene", names, numbers, np.ones(len(names), bool), ["id"] * len(names), {})


def genes_or_all(
    view: DatasetView, items: Any, what: str = "Genes", aspects: tuple[str, ...] | None = None
) -> Selection:
    return all_genes(view, what, aspects) if items is None else select_genes(view, items, what, aspects)


def select_terms(view: DatasetView, items: Any, what: str = "Terms") -> Selection:
    named = items if isinstance(items, Named) else name_rows(view.resolver, items, "term")
    require_names(named, what)
    typed = named.filled
    names, ontology = list(dict.fromkeys(typed)), view.ontology
    known = ontology.numbers
    ids = [name if name in known else term_in(name) or "" for name in names]
    numbers = _numbers(known, ids)
    if (numbers < 0).all():
        raise InputError(
            f"{what}: nothing matches in the ontology (unknown: {a_few(names)}). "
            f"Its names are like {a_few(ontology.ids, 3)}"
        )
    how = [
        "secondary or replaced id" if one in ontology.aliases else "id" if one in known else UNKNOWN
        for one in ids
    ]
    scorable = np.r_[~ontology.obsolete, False][numbers]
    selection = Selection("term", names, numbers, scorable, how, {}, named.table.settings)
    _report(selection, len(typed), what, ())
    return selection


def select(view: DatasetView, items: Any) -> Selection:
    """Genes, or terms if the list is one of GO ids."""
    named = items if isinstance(items, Named) else name_rows(view.resolver, items, None)
    return (select_terms if named.kind == "term" else select_genes)(view, named)


def require_names(named: Named, what: str) -> None:
    if named.table.file != IN_MEMORY:
        named.table.require_rows()
    if not any(named.names):
        raise InputError(f"{what}: the list is empty")


def _candidates(view: DatasetView, genes: Iterable[int]) -> str:
    ids, symbols = view.dataset.ids, view.dataset.symbols
    return "|".join(f"{ids[gene]} {symbols[gene]}".strip() for gene in genes)


def _case_note(selection: Selection, dataset: str) -> str | None:
    changed = sum(count for way, count in selection.ways.items() if IGNORING_CASE in way)
    if 2 * changed <= selection.ways.total():
        return None
    return (
        f"{changed:,} of {selection.ways.total():,} matches needed another letter case, so the list may be "
        f"from another species than that of dataset {dataset}."
    )


def _problems(selection: Selection) -> dict[str, tuple[int, str]]:
    """For each status that is a problem, how many names have it, and a few of them."""
    if len(selection.counted) == len(selection.names):
        return {}
    status, problems = selection.status, {}
    for problem, count in Counter(status).items():
        if problem not in (OK, IN_SETS):
            places = (place for place, one in enumerate(status) if one == problem)
            problems[problem] = count, a_few(_with_candidates(selection, place) for place in places)
    return problems


def _with_candidates(selection: Selection, place: int) -> str:
    is_open = selection.how[place] == AMBIGUOUS
    return selection.names[place] + (
        f" ({selection.candidates[place].replace('|', ' or ')})" if is_open else ""
    )


def _report(selection: Selection, typed: int, what: str, aspects: tuple[str, ...]) -> None:
    names, how, ways = selection.names, selection.how, selection.ways
    repeats = f"; {typed - len(names):,} repeated names count once" if typed > len(names) else ""
    matched = ", ".join(f"{count:,} by {way}" for way, count in ways.items())
    lines = [f"{what}: {ways.total():,} of {len(names):,} matched{f' ({matched})' * bool(ways)}{repeats}."]
    shared = [
        f"{names[place]} ({between.replace('|', ', ')})"
        for place, between in selection.candidates.items()
        if how[place] != AMBIGUOUS
    ]
    if shared:
        lines.append(f"{len(shared):,} taken as the product with the most terms: {a_few(shared, 3)}")
    wording = {
        NO_TERMS: f"without terms in {' or '.join(aspects)}",
        REPEAT: f"naming an earlier {selection.kind} again, which counts once",
    }
    problems = _problems(selection)
    lines += [f"{count:,} {wording.get(one, one)}: {some}" for one, (count, some) in problems.items()]
    log.log(logging.WARNING if problems else logging.INFO, "\n  ".join(lines), extra={"is_account": True})
