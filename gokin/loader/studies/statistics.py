"""The statistics in a study's table: each row's p-values, effect and group."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.loader.lists.group_columns import group_column
from gokin.loader.tables.aliases import EFFECT, P_ADJUSTED, P, Role
from gokin.loader.tables.names import name_columns
from gokin.loader.tables.roles import find_column, folded, given_column, question
from gokin.loader.tables.table import Table, is_number
from gokin.notices import log
from gokin.options.studies import StatisticOptions
from gokin.spelling import spelled

LEAST_STUDY_ROWS = 1000
# MaxQuant's columns, also as Perseus writes them. A flagged row has "+".
_FLAG = re.compile("c?(reverse|decoy|(potential)?contaminant|onlyidentifiedbysite)")
_MAGECK = ("neg|p-value", "pos|p-value", "neg|fdr", "pos|fdr")
# Headers that add a contrast's name to the role's, such as `padj_treated` and `KO.logFC`.
_LIKE = {
    P_ADJUSTED: re.compile(r"adj(?!ac)|fdr|bonferroni|(?<![a-z])(q.?val|bh(?![a-z]))", re.IGNORECASE),
    P: re.compile(r"(?<![a-z])p.?val|log(10)?\W?_?p(?![a-z])", re.IGNORECASE),
    EFFECT: re.compile(
        r"log.?2?.?\(?(f.?c|fold|ratio)|fold.?change|(?<![a-z])(l2?fc|fc|difference)(?![a-z])", re.IGNORECASE
    ),
}
_LOGARITHM = re.compile("log|l2?fc", re.IGNORECASE)
_LOG10 = re.compile("(?<![a-z])(neg|minus|m|n)?log(10|(?![a-oq-z0-9]))", re.IGNORECASE)
_RATIO = re.compile("fold|fc|ratio", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Statistics:
    """A statistic is None if the table lacks it, and NaN where a row does."""

    table: Table  # without the rows that MaxQuant flagged
    p: Array | None = None
    adjusted: Array | None = None
    is_whole: bool = False  # and not filtered by p
    # For a table with a test in each direction: the raw and adjusted p-values of "up" and of "down".
    sides: dict[str, tuple[Array, Array]] = field(default_factory=dict)
    effect_column: int | None = None
    groups: list[str] | None = None
    settings: dict[str, Any] = field(default_factory=dict)  # the columns' names

    @cached_property
    def effect(self) -> Array | None:
        """A plain fold change falls below 1 and not below 0, so its logarithm is taken."""
        if self.effect_column is None:
            return None
        values, name = self.table.floats(self.effect_column), self.table.name(self.effect_column)
        if not _RATIO.search(name) or _LOGARITHM.search(name) or (values < 0).any():
            return values
        log.info(f"{self.table.file}: {name} holds ratios, so the effect is its log2.")
        with np.errstate(divide="ignore"):
            return np.log2(values)

    @property
    def sign(self) -> Array | None:
        if self.sides:
            return np.sign(self.sides["down"][0] - self.sides["up"][0])
        return None if self.effect is None else np.sign(self.effect)


def read_statistics(table: Table, options: StatisticOptions, *, groups: bool = True) -> Statistics:
    """`groups` is off for a caller that has read them already."""
    table, effect_name = without_flagged(table), options.effect_column
    if options.p_column is None and set(_MAGECK) <= set(table.header):
        found = _of_mageck(table)
        effect_name = effect_name or ("neg|lfc" if "neg|lfc" in table.header else None)
    else:
        found = read_p_values(table, options.p_column)
    is_study = found.is_whole and len(table) >= LEAST_STUDY_ROWS
    effect = _effect_column(table, effect_name, is_study)
    group = _group_column(table, options.group_column, is_study) if groups else None
    return replace(
        found,
        effect_column=effect,
        groups=None if group is None else table.texts(group),
        settings=found.settings | _labels(table, effect_column=effect, group_column=group),
    )


def _labels(table: Table, **columns: int | None) -> dict[str, str]:
    return {name: table.label(index) for name, index in columns.items() if index is not None}


def read_p_values(table: Table, named: str | int | None) -> Statistics:
    columns = _p_columns(table, named)
    raw, adjusted = (None if index is None else _p_values(table, index) for index in columns)
    is_whole = next((_is_whole(one) for one in (raw, adjusted) if one is not None), False)
    settings = _labels(table, p_column=columns[0], p_adjusted_column=columns[1])
    return Statistics(table, raw, adjusted, is_whole, settings=settings)


def _of_mageck(table: Table) -> Statistics:
    down, up, down_adjusted, up_adjusted = (_p_values(table, table.header.index(name)) for name in _MAGECK)
    return Statistics(
        table,
        p=np.fmin(down, up),
        adjusted=np.where(down <= up, down_adjusted, up_adjusted),
        is_whole=_is_whole(2 * np.fmin(down, up)),  # the two-sided p-value
        sides={"up": (up, up_adjusted), "down": (down, down_adjusted)},
        settings={"p_column": " or ".join(_MAGECK[:2]), "p_adjusted_column": " or ".join(_MAGECK[2:])},
    )


def without_flagged(table: Table) -> Table:
    flags = {
        name: np.array(table.texts(index), object) == "+"
        for index, name in enumerate(table.header)
        if _FLAG.fullmatch(folded(name))
    }
    flagged = np.any(list(flags.values()), axis=0)
    if not flagged.any():
        return table
    counts = ", ".join(f"{one.sum():,} {name}" for name, one in flags.items() if one.any())
    log.warning(f"{table.file}: left out {flagged.sum():,} rows that are flagged: {counts}.")
    return table.take(np.flatnonzero(~flagged), flagged_rows=int(flagged.sum()))


def _is_whole(p_values: Array) -> bool:
    """About half of the unchanged genes have a p-value above 0.5, and no gene of a filtered table has."""
    return bool(20 * np.count_nonzero(p_values > 0.5) > np.count_nonzero(~np.isnan(p_values)))


def _like(table: Table, role: Role) -> list[int]:
    """Numeric columns whose header holds the role's among other words."""
    found = (index for index, name in enumerate(table.header) if _LIKE[role].search(name))
    return [index for index in found if table.is_numeric(index)]


def _is_adjusted(header: str) -> bool:
    name = re.sub("(un|non|not).?adj", "", header, flags=re.IGNORECASE)
    return folded(name) in P_ADJUSTED.aliases or _LIKE[P_ADJUSTED].search(name) is not None


def _p_columns(table: Table, named: str | int | None) -> tuple[int | None, int | None]:
    """The columns of raw and of adjusted p-values. One that the user names is either, by its header."""
    raw, adjusted = (_of_numbers(table, role) for role in (P, P_ADJUSTED))
    if named is not None:
        index = given_column(table, named, "p_column")
        if not _is_adjusted(table.name(index)):
            return index, None
        return raw if index == adjusted else None, index
    if raw is not None and adjusted is not None:
        return raw, adjusted
    similar = sorted({*_like(table, P), *_like(table, P_ADJUSTED)})
    similar = [index for index in similar if not _outside_0_and_1(_unlogged(table, index)).any()]

    def candidates(found: int | None, is_adjusted: bool) -> list[int]:
        of_kind = [index for index in similar if _is_adjusted(table.name(index)) == is_adjusted]
        plain = [index for index in of_kind if not is_logarithm_of_p(table.name(index))]
        return [found] if found is not None else plain or of_kind

    raws, adjusteds = candidates(raw, False), candidates(adjusted, True)
    if raw is None and adjusted is None and max(len(raws), len(adjusteds)) > 1:
        if len(table) >= LEAST_STUDY_ROWS and any(_is_whole(_unlogged(table, index)) for index in similar):
            raise question(table, "study's p-values", adjusteds or raws, "p_column")
        return None, None
    return _only(raws), _only(adjusteds)


def _only(columns: list[int]) -> int | None:
    return columns[0] if len(columns) == 1 else None


def _of_numbers(table: Table, role: Role) -> int | None:
    index = find_column(table, role)
    return index if index is not None and any(map(is_number, table.sample(index))) else None


def _outside_0_and_1(values: Array) -> Array:
    return (values < 0) | (values > 1 + 1e-6)  # some tools round a little past 1


def is_logarithm_of_p(header: str) -> bool:
    return _LOG10.search(header) is not None


def _unlogged(table: Table, index: int) -> Array:
    """Perseus and volcano plots give −log10 p. A column with both signs is no such thing."""
    values = table.floats(index)
    is_logarithm = is_logarithm_of_p(table.name(index)) and not ((values < 0).any() and (values > 0).any())
    return 10 ** -np.abs(values) if is_logarithm else values


def _p_values(table: Table, index: int) -> Array:
    values = _unlogged(table, index)
    if (outside := _outside_0_and_1(values)).any():
        row = int(outside.argmax())
        raise table.error(
            f"{values[row]:g} in {table.describe(index)} is no p-value, which lies between 0 and 1; "
            f"choose {spelled('p_column')}, or {spelled('table', 'list')}",
            row,
            "p_column",
        )
    return np.minimum(values, 1)


def _effect_column(table: Table, named: str | int | None, is_study: bool) -> int | None:
    if named is not None:
        return given_column(table, named, "effect_column")
    if (index := _of_numbers(table, EFFECT)) is not None:
        return index
    similar = [index for index in _like(table, EFFECT) if not folded(table.name(index)).endswith("se")]
    if len(similar) > 1 and is_study:
        raise question(table, "study's effects", similar, "effect_column")
    return _only(similar)


def _group_column(table: Table, named: str | int | None, is_study: bool) -> int | None:
    """A column that only describes each gene, such as its biotype or its label in a plot, is none."""
    index = group_column(table, named)
    if index is None or named is not None or "cluster" in folded(table.name(index)):
        return index
    if is_study:
        names = list(filter(None, table.texts(name_columns(table)[0])))
        return index if 4 * len(set(names)) < 3 * len(names) else None
    groups = list(filter(None, table.texts(index)))
    return index if 0 < len(set(groups)) <= max(2, len(groups) / 2) else None
