"""From what a user gave to numbered genes or terms, with an account of every name."""

import logging
import re
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from gokin import limits
from gokin.analytics.arrays import Array
from gokin.analytics.resolver import AMBIGUOUS, UNKNOWN, Match
from gokin.api.view import DatasetView
from gokin.errors import InputError, a_few
from gokin.loader.opening import read_whole
from gokin.notices import log
from gokin.options.tables import Column, Items
from gokin.sources import Source, Upload
from gokin.vocabulary import term_id

OK, NO_TERMS, OBSOLETE, REPEAT = "ok", "no terms", "obsolete", "repeat"
_LIKE_A_TERM = re.compile(r"\s*GO[:_] ?\d", re.IGNORECASE)


def is_file(items: Any) -> bool:
    return isinstance(items, str | PathLike | Upload)


def table_of(items: Any) -> Any:
    """A clustering stands for its table of members."""
    return items.members if hasattr(items, "linkage") else items


def looks_like_term(name: str) -> bool:
    return _LIKE_A_TERM.match(name) is not None


def kind_of(names: list[str]) -> str:
    return "term" if 2 * sum(map(looks_like_term, names)) > len(names) else "gene"


def recogniser(view: DatasetView, kind: str | None) -> Callable[[str], bool]:
    """Tells a file's reader which cells name a gene, a term or, with no `kind`, either."""
    if kind is None:
        return lambda name: looks_like_term(name) or view.resolver.knows(name)
    return looks_like_term if kind == "term" else view.resolver.knows


def as_text(value: Any) -> str:
    """Ids are text, but a table in memory may hold Entrez ids as numbers."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | np.integer) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    raise InputError(
        f"{value!r} is not a name; if pandas read the list, pass keep_default_na=False, as nan is a fly gene"
    )


def read_file(view: DatasetView, source: Source, kind: str | None) -> Upload:
    """Read a list's file, and notice a name that was given in place of one."""
    if (
        isinstance(source, str)
        and source != "-"
        and not Path(source).exists()
        and recogniser(view, kind)(source)
    ):
        raise InputError(
            f"no such file; a list of {kind or 'name'}s is needed here, not one name", file=source
        )
    return read_whole(source)


def read_names(view: DatasetView, items: Items, kind: str | None) -> list[str]:
    given: Any = items
    if isinstance(given, Column) or is_file(given):
        from gokin.loader.lists import read_list

        source, column = (given.source, given.column) if isinstance(given, Column) else (given, None)
        return read_list(
            read_file(view, source, kind),
            known=recogniser(view, kind),
            column=None if column is None else str(column),
        )
    if hasattr(given := table_of(given), "columns"):
        from gokin.loader.lists.frames import names_in

        given = names_in(given, recogniser(view, kind))
    names = [as_text(name) for name in (given.tolist() if hasattr(given, "tolist") else given)]
    if len(names) > limits.LIST_ITEMS:
        raise InputError(f"the list is longer than the limit of {limits.LIST_ITEMS:,} items")
    return names


def read_groups(view: DatasetView, groups: Any) -> list[tuple[str, str]]:
    """(item, group) from a file, a table, {group: items} or {item: group}."""
    if is_file(groups):
        from gokin.loader.lists import read_groups as read

        return read(groups, known=recogniser(view, None))
    import pandas as pd

    if hasattr(groups := table_of(groups), "columns"):
        from gokin.loader.lists.frames import groups_in

        groups = groups_in(groups, recogniser(view, None))
    elif isinstance(groups, Mapping) or hasattr(groups, "items"):
        groups = [
            pair
            for key, value in groups.items()
            for pair in ([(key, value)] if pd.api.types.is_scalar(value) else [(item, key) for item in value])
        ]
    return [(as_text(item), "" if pd.isna(group) else str(group)) for item, group in groups]


@dataclass(frozen=True, eq=False)
class Selection:
    """Each distinct name, in the order typed."""

    kind: str
    names: list[str]
    numbers: Array  # of the gene or term, or -1
    scorable: Array
    how: list[str]  # the kind of name that matched, or why nothing did
    candidates: dict[int, str]  # by place, for names that fit several genes

    @cached_property
    def counted(self) -> Array:
        """The places of the scorable items, each under its first name only."""
        places = np.flatnonzero(self.scorable)
        return np.sort(places[np.unique(self.numbers[places], return_index=True)[1]])

    @cached_property
    def status(self) -> list[str]:
        left_out = NO_TERMS if self.kind == "gene" else OBSOLETE
        status = np.where(
            self.numbers < 0, np.array(self.how, object), np.where(self.scorable, REPEAT, left_out)
        )
        status[self.counted] = OK
        return status.tolist()

    @property
    def status_by_name(self) -> list[str]:
        """For results that score every name, so that a repeat is as good as the first."""
        return [OK if one == REPEAT else one for one in self.status]

    @cached_property
    def places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.names)}


def select_genes(
    view: DatasetView,
    items: Items,
    what: str = "Genes",
    aspects: tuple[str, ...] | None = None,
    *,
    required: bool = True,
) -> Selection:
    """Unless `required` is off, a list in which nothing matches is an error."""
    typed = read_names(view, items, "gene")
    names = list(dict.fromkeys(typed))
    matches = [view.resolver.match(name) for name in names]
    numbers = np.array([match.gene for match in matches], np.int64)
    candidates = {place: _candidates(view, match) for place, match in enumerate(matches) if match.candidates}
    scorable = np.r_[view.annotated(aspects), False][numbers]
    selection = Selection("gene", names, numbers, scorable, [match.how for match in matches], candidates)
    dataset = view.dataset
    spread = range(0, len(dataset.ids), max(1, len(dataset.ids) // 4))
    examples = (f"{dataset.ids[n]} ({dataset.symbols[n]})".removesuffix(" ()") for n in spread)
    if required:
        own = f"{', '.join(islice(examples, 3))}. `gokin load --ids` adds other kinds of id"
        _require_a_match(selection, what, f"dataset {view.snapshot.name}", own)
    _report(selection, len(typed), what, aspects or view.aspects)
    return selection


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
    view: DatasetView, items: "Items | None", what: str = "Genes", aspects: tuple[str, ...] | None = None
) -> Selection:
    return all_genes(view, what, aspects) if items is None else select_genes(view, items, what, aspects)


def select_terms(view: DatasetView, items: Items, what: str = "Terms") -> Selection:
    typed = read_names(view, items, "term")
    names, ontology = list(dict.fromkeys(typed)), view.ontology
    known = ontology.numbers
    ids = [name if name in known else term_id(name) or "" for name in names]
    numbers = np.array([known.get(one, -1) for one in ids], np.int64)
    how = [
        "secondary or replaced id" if one in ontology.aliases else "id" if one in known else UNKNOWN
        for one in ids
    ]
    selection = Selection("term", names, numbers, np.r_[~ontology.obsolete, False][numbers], how, {})
    _require_a_match(selection, what, "the ontology", a_few(ontology.ids, 3))
    _report(selection, len(typed), what, ())
    return selection


def select(view: DatasetView, items: Items) -> Selection:
    """Genes, or terms if most of the names are GO ids."""
    names = read_names(view, items, None)
    return (select_terms if kind_of(names) == "term" else select_genes)(view, names)


def _candidates(view: DatasetView, match: Match) -> str:
    ids, symbols = view.dataset.ids, view.dataset.symbols
    return "|".join(f"{ids[gene]} {symbols[gene]}".strip() for gene in match.candidates)


def _problems(selection: Selection) -> dict[str, list[str]]:
    problems: dict[str, list[str]] = {}
    for place, status in enumerate(selection.status if len(selection.counted) < len(selection.names) else ()):
        if status != OK:
            between = f" ({selection.candidates[place].replace('|', ' or ')})" if status == AMBIGUOUS else ""
            problems.setdefault(status, []).append(selection.names[place] + between)
    return problems


def _require_a_match(selection: Selection, what: str, where: str, examples: str) -> None:
    if not selection.names:
        raise InputError(f"{what}: the list is empty")
    if (selection.numbers < 0).all():
        yours = "; ".join(f"{status}: {a_few(names)}" for status, names in _problems(selection).items())
        raise InputError(f"{what}: nothing matches in {where} ({yours}). Its names are like {examples}")


def _report(selection: Selection, typed: int, what: str, aspects: tuple[str, ...]) -> None:
    names, how = selection.names, selection.how
    ways = Counter(way for way, number in zip(how, selection.numbers.tolist(), strict=True) if number >= 0)
    repeats = f"; {typed - len(names):,} repeated names count once" if typed > len(names) else ""
    matched = ", ".join(f"{count:,} by {way}" for way, count in ways.items())
    lines = [f"{what}: {ways.total():,} of {len(names):,} matched ({matched}){repeats}."]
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
    lines += [
        f"{len(some):,} {wording.get(status, status)}: {a_few(some)}" for status, some in problems.items()
    ]
    log.log(logging.WARNING if problems else logging.INFO, "\n  ".join(lines), extra={"is_account": True})
