"""Decide what kind of table a user gave, and which of its rows are hits."""

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.p_values import adjusted
from gokin.api.list_reading import read_items
from gokin.api.view import DatasetView
from gokin.loader.studies import LEAST_STUDY_ROWS, Statistics, read_statistics, without_flagged
from gokin.loader.tables.roles import given_column
from gokin.loader.tables.table import Table
from gokin.notices import log
from gokin.options.studies import StudyOptions
from gokin.options.themes import SIGNIFICANT
from gokin.spelling import spelled

MARKERS, STUDY, RANKING, GROUPS, LIST = "markers", "study", "ranking", "groups", "list"


@dataclass(frozen=True, eq=False)
class Hits:
    table: Table
    kind: str
    names: list[str]  # of the lists; "" for a lone plain list
    rows: Sets  # of each list
    background: Array | None = None  # the rows that a whole study tested
    rule: str = ""  # what made a row a hit, in words; empty if every row is one
    settings: dict[str, Any] = field(default_factory=dict)
    divided_by: list[str] = field(default_factory=list)  # what tells the lists apart, in words


def read_study_table(view: DatasetView, items: Any, options: StudyOptions) -> Table:
    named = (options.group_column, options.p_column, options.effect_column)
    return read_items(view, items, "gene", named=[str(one) for one in named if one is not None])


def statistics_of(table: Table, options: StudyOptions) -> Statistics:
    if options.table != "list":
        return read_statistics(table, options)
    table = without_flagged(table)
    if options.group_column is None:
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
        return MARKERS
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
    names, group_of = _groups(found)
    if kind in (LIST, GROUPS) and not options.selecting:
        settings = {"group_column": found.settings["group_column"]} if kind == GROUPS else {}
        rows = _by_list(group_of, group_of >= 0, len(names))
        return Hits(table, kind, names, rows, settings=settings, divided_by=list(settings.values()))
    return _Choice(found, options, kind, names, group_of).hits()


def _without_groups(found: Statistics) -> Statistics:
    settings = {name: value for name, value in found.settings.items() if name != "group_column"}
    return replace(found, groups=None, settings=settings)


def hits_of(view: DatasetView, items: Any, options: StudyOptions) -> Any:
    """For analyses of one plain list: a whole study's hits, and any other table's rows."""
    if items is None:
        return None
    found = statistics_of(read_study_table(view, items, options), options)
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


def _groups(found: Statistics) -> tuple[list[str], Array]:
    """The groups in the order first met, and each row's. A row without one has -1."""
    if found.groups is None:
        return [""], np.zeros(len(found.table), np.int64)
    names = list(filter(None, dict.fromkeys(found.groups)))
    numbers = {"": -1, **{name: number for number, name in enumerate(names)}}
    group_of = np.fromiter(map(numbers.__getitem__, found.groups), np.int64, len(found.groups))
    _leave_out(found.table, group_of < 0, "rows have no group")
    return names, group_of


def _leave_out(table: Table, marked: Array, why: str) -> None:
    if len(rows := np.flatnonzero(marked)):
        log.warning(f"{table.file}: {len(rows):,} {why}, and are in no list: lines {table.lines_of(rows)}")


def _by_list(list_of: Array, chosen: Array, count: int) -> Sets:
    rows = np.flatnonzero(chosen)
    return Sets.of_pairs(list_of[rows], rows, count)


class _Choice:
    """Applies the cut-offs, and notes each in words and in the settings."""

    def __init__(
        self, found: Statistics, options: StudyOptions, kind: str, names: list[str], group_of: Array
    ) -> None:
        self.found, self.options, self.kind, self.names, self.group_of = found, options, kind, names, group_of
        self.rules: list[str] = []
        self.settings = dict(found.settings)
        self.divided_by = [] if found.groups is None else [self.settings["group_column"]]

    def hits(self) -> Hits:
        found, options, names = self.found, self.options, self.names
        chosen, background = self.group_of >= 0, None
        significant = dict.fromkeys(["up", "down"], chosen)
        if self.kind in (STUDY, MARKERS) or options.hit_p is not None:
            p_values = self._p_values()
            significant = {side: one <= self.settings["hit_p"] for side, one in p_values.items()}
            if self.kind == STUDY:
                background = np.flatnonzero(~np.isnan(np.fmin(*p_values.values())))
        if options.min_effect is not None:
            self._note(f"|{self._needed('effect_column', 'min_effect')}| ≥", min_effect=options.min_effect)
            chosen = chosen & (np.abs(self._effect) >= options.min_effect)
        sides = self._sides({side: one & chosen for side, one in significant.items()})
        lists = [_by_list(self.group_of, one, len(names)) for one in sides.values()]
        rows = sum(lists[1:], lists[0])
        order = np.arange(len(rows)).reshape(len(sides), len(names)).T.ravel()
        rows, names = (
            self._best_first(rows.take(order)),
            [f"{name} {side}".strip() for name in names for side in sides],
        )
        if options.top_genes is not None:
            rows = rows.where(np.arange(len(rows.members)) - rows.starts[rows.owners] < options.top_genes)
            self.settings["top_genes"] = options.top_genes
            self.rules.append(f"a place among their list's best {options.top_genes:,}")
        rule = " and ".join(self.rules)
        return Hits(found.table, self.kind, names, rows, background, rule, self.settings, self.divided_by)

    def _note(self, words: str, **setting: float) -> None:
        self.rules += [f"{words} {value:g}" for value in setting.values()]
        self.settings.update(setting)

    def _needed(self, column: str, by: str) -> str:
        """The name of a column that an option cannot do without."""
        if column not in self.settings:
            what = "effects" if column == "effect_column" else "p-values"
            raise self.found.table.error(
                f"{spelled(by)} needs a column of {what}; name it with {spelled(column)}", option=column
            )
        return self.settings[column]

    @property
    def _effect(self) -> Array:
        return np.full(len(self.group_of), np.nan) if self.found.effect is None else self.found.effect

    def _p_values(self) -> dict[str, Array]:
        """The p-values that the cut-off applies to, for a hit in each direction."""
        found, options = self.found, self.options
        cutoff = SIGNIFICANT if options.hit_p is None else options.hit_p
        if found.adjusted is not None and options.adjust:
            words, values, place = self.settings["p_adjusted_column"], found.adjusted, 1
        else:
            words = self._needed("p_column", "hit_p" if options.adjust else "adjust")
            values, place = np.asarray(found.p), 0
            # The p-values of a filtered table cannot be adjusted, as the other tests are missing.
            if options.adjust and found.is_whole:
                words, values = f"{words}, adjusted by Benjamini–Hochberg,", self._adjusted(values)
                self.settings["hit_correction"] = "bh"
            else:
                words, self.settings["hit_correction"] = f"unadjusted {words}", "none"
        self._note(f"{words} ≤", hit_p=cutoff)
        return {side: found.sides[side][place] if found.sides else values for side in ("up", "down")}

    def _adjusted(self, raw: Array) -> Array:
        out, groups = np.full(len(raw), np.nan), ~np.isnan(raw) & (self.group_of >= 0)
        tested = _by_list(self.group_of, groups, len(self.names))
        for rows in map(tested.__getitem__, range(len(tested))):
            out[rows] = adjusted(raw[rows], "bh")
        return out

    def _sides(self, significant: dict[str, Array]) -> dict[str, Array]:
        """The hits under the word that their list's name ends in."""
        found, wanted, either = self.found, self.options.markers, significant["up"] | significant["down"]
        if wanted == "both" or (wanted is None and self.kind not in (STUDY, MARKERS)):
            return {"hits" if self.kind == STUDY else "": either}
        if found.sides:
            signed, effect = significant, "test"
        elif found.effect is None and wanted is None:
            return {"hits" if self.kind == STUDY else "": either}
        else:
            effect = self._needed("effect_column", "markers")
            signed = {"up": either & (self._effect > 0), "down": either & (self._effect < 0)}
        if wanted is not None:
            side = "up" if wanted == "positive" else "down"
            self.rules.append(f"a {wanted} {effect}")
            self.settings["markers"] = wanted
            return {side if self.kind == STUDY else "": signed[side]}
        if self.kind == STUDY:
            _leave_out(
                found.table, either & ~signed["up"] & ~signed["down"], f"hits have no sign in {effect}"
            )
            self.divided_by.append("the test's direction" if found.sides else f"the sign of {effect}")
            return signed
        sign, count = np.asarray(found.sign), len(self.names)
        rises, falls = (
            _by_list(self.group_of, one & (self.group_of >= 0), count) for one in (sign > 0, sign < 0)
        )
        has_both = (rises.sizes > 0) & (falls.sizes > 0)
        if has_both.any():
            self.rules.append(
                f"a positive {effect}" + ("" if has_both.all() else " in groups with both signs")
            )
            self.settings["markers"] = "positive"
        return {"": np.where(has_both[self.group_of], signed["up"], either)}

    def _best_first(self, lists: Sets) -> Sets:
        """Order each list by the least p, then the greatest effect, and then as in the table."""
        found, rows = self.found, lists.members
        keys = [-np.abs(self._effect), *(one for one in (found.adjusted, found.p) if one is not None)]
        return Sets(lists.starts, rows[np.lexsort([*(key[rows] for key in keys), lists.owners])])
