"""Decide what kind of table a user gave, and which of its rows are hits."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.resolver import GeneResolver
from gokin.loader.lists.items import name_rows, read_items
from gokin.loader.studies.cutoffs import Cutoffs
from gokin.loader.studies.statistics import LEAST_STUDY_ROWS, Statistics, read_statistics, without_flagged
from gokin.loader.tables.roles import folded, given_column
from gokin.loader.tables.table import Table
from gokin.loader.tables.terms import term_columns
from gokin.notices import collected_notices, log
from gokin.options.studies import GROUPS, LIST, MARKERS, STUDY, StudyOptions
from gokin.spelling import spelled

_CONTRASTS = ("contrast", "comparison")


@dataclass(frozen=True, eq=False)
class Hits:
    table: Table
    kind: str
    names: list[str]  # of the lists; "" for a lone plain list
    rows: Sets  # of each list
    background: Array | None  # the rows that a whole study tested
    rule: str  # what made a row a hit, in words; empty if every row is one
    settings: dict[str, Any]
    divided_by: list[str]  # what tells the lists apart, in words
    is_filtered: bool  # by its p-values, before it was given

    @property
    def is_plain(self) -> bool:
        """Whether all the rows are one list."""
        return self.kind == LIST and not self.rule

    def as_places(self, place_of: Array) -> tuple[Sets, Array | None]:
        """The lists and the background by their different names, given each row's place among those."""
        tested = None if self.background is None else np.setdiff1d(place_of[self.background], [-1])
        return self.rows.renumbered(place_of).distinct(), tested


def read_study_table(resolver: GeneResolver, items: Any, options: StudyOptions) -> Table:
    named = (options.group_column, options.p_column, options.effect_column)
    return read_items(resolver, items, "gene", named=[str(one) for one in named if one is not None])


def statistics_of(table: Table, options: StudyOptions, *, groups: bool = True) -> Statistics:
    if options.table != "list":
        return read_statistics(table, options, groups=groups)
    table = without_flagged(table)
    if options.group_column is None or not groups:
        return Statistics(table)
    index = given_column(table, options.group_column, "group_column")
    return Statistics(table, groups=table.texts(index), settings={"group_column": table.label(index)})


def kind_of_table(found: Statistics, options: StudyOptions) -> str:
    """A ranking is told from a list later, by the genes that it covers."""
    has_p = found.p is not None or found.adjusted is not None
    if options.table == "study":
        if not has_p:
            raise found.table.error(
                f"a whole study needs p-values; name them with {spelled('p_column')}", option="p_column"
            )
        return STUDY
    if found.groups is None:
        return STUDY if found.is_whole else LIST
    if has_p:
        is_stacked = found.is_whole and folded(found.settings["group_column"]) in _CONTRASTS
        return STUDY if is_stacked else MARKERS
    is_asked = options.groups or options.group_column is not None
    return GROUPS if is_asked or "cluster" in found.settings["group_column"].lower() else LIST


def is_doubtful(found: Statistics, options: StudyOptions) -> bool:
    """A short table with large p-values may be the best rows of a study in which little changed."""
    is_short = options.table is None and len(found.table) < LEAST_STUDY_ROWS
    return is_short and kind_of_table(found, options) == STUDY


def choose_hits(found: Statistics, options: StudyOptions) -> Hits:
    table, kind = found.table, kind_of_table(found, options)
    if is_doubtful(found, options):
        raise table.error(
            f"these {len(table):,} rows have p-values like a whole study's, but are so few that they may be "
            f"only its top. Use {spelled('table', 'study')} if they are all the genes that were tested, or "
            f"{spelled('table', 'list')} to take every row as a hit",
            option="table",
        )
    if kind == LIST and found.groups is not None:
        log.info(
            f"{table.file}: taken as one list. For a list a group, use "
            f"{spelled('group_column', found.settings['group_column'])}."
        )
        found = _without_groups(found)
    cutoffs = Cutoffs(found, options, kind)
    names, rows = cutoffs.lists()
    rule = " and ".join(cutoffs.rules)
    is_filtered = not found.is_whole and (found.p is not None or found.adjusted is not None)
    if kind == STUDY and is_filtered and 2 * len(rows.members) > len(table):
        log.warning(
            f"{table.file}: most rows are hits, so the table seems filtered. Unless it holds every tested "
            f"gene, give those as {spelled('background')}."
        )
    return Hits(
        table, kind, names, rows, cutoffs.tested, rule, cutoffs.settings, cutoffs.divided_by, is_filtered
    )


def _without_groups(found: Statistics) -> Statistics:
    settings = {name: value for name, value in found.settings.items() if name != "group_column"}
    return replace(found, groups=None, settings=settings)


def hits_of(resolver: GeneResolver, items: Any, options: StudyOptions) -> Any:
    """For analyses of one plain list: a whole study's hits, and any other table's rows."""
    if items is None:
        return None
    found = statistics_of(read_study_table(resolver, items, options), options)
    if not options.selecting and is_doubtful(found, options):
        log.info(
            f"{found.table.file}: took all {len(found.table):,} rows. "
            f"For only its significant ones, use {spelled('table', 'study')}."
        )
        return found.table
    if not options.selecting and kind_of_table(found, options) != STUDY:
        return found.table
    hits = choose_hits(found, replace(options, table="study") if is_doubtful(found, options) else options)
    rows = np.flatnonzero(np.bincount(hits.rows.members))
    if not len(rows):
        raise found.table.error(f"no row has {hits.rule}; raise {spelled('hit_p')}", option="hit_p")
    log.info(
        f"{found.table.file}: took the {len(rows):,} of {len(found.table):,} rows that have {hits.rule}. "
        f"For every row, use {spelled('table', 'list')}."
    )
    return found.table.take(rows, table=hits.kind, **hits.settings)


def terms_or_hits(resolver: GeneResolver, items: Any, options: StudyOptions) -> Any:
    """As `hits_of`, but a table of terms stays whole, unless the options choose its rows."""
    given = read_items(resolver, items, None, [options.group_column, options.p_column, options.effect_column])
    with collected_notices():
        holds_terms = bool(term_columns(given)) and name_rows(resolver, given, None).kind == "term"
    return given if holds_terms and not options.selecting else hits_of(resolver, given, options)
