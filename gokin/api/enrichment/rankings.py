"""From what a user gave to rankings of numbered genes."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.ordering import Ranking, tie_breaks
from gokin.api.enrichment.gene_sets import GeneSets, GivenSets
from gokin.api.enrichment.study import Study
from gokin.api.selection import match_rows
from gokin.errors import InputError, a_few
from gokin.loader.lists.items import name_rows, read_items
from gokin.loader.studies.scores import read_scores
from gokin.loader.studies.statistics import without_flagged
from gokin.loader.tables.table import Table
from gokin.notices import log
from gokin.options.ranking import RankingOptions
from gokin.options.tables import TableOptions
from gokin.spelling import spelled

_MANY_TIES = 0.1


@dataclass(frozen=True, eq=False)
class RankedTable:
    """One table's rankings. Gene numbers are those of `sets`, followed by names that nothing knows."""

    sets: GeneSets
    rankings: dict[str, Ranking]  # by group; a lone one is called ""
    typed: list[str]  # each gene's name in the table
    settings: dict[str, Any]

    @cached_property
    def symbols(self) -> list[str]:
        known = len(self.sets.ids)
        return self.sets.symbols(np.arange(known)) + self.typed[known:]


def read_rankings(
    sets: GeneSets, given: Any, choices: TableOptions, options: RankingOptions
) -> list[RankedTable]:
    """A table, {gene: score}, or {name: ranking}."""
    if isinstance(given, Study):
        if given.table is None:
            raise InputError("this study has plain lists, and no scores to rank by")
        own = {
            name: getattr(given.source.options, name)
            for name in ("p_column", "effect_column", "group_column")
        }
        options = replace(
            options, **{name: one for name, one in own.items() if getattr(options, name) is None}
        )
        given = given.table
    if not isinstance(given, Mapping):
        return [_ranked(sets, choices.of(given), options)]
    if not given:
        raise InputError("the ranking is empty")
    if all(isinstance(score, Real) for score in given.values()):
        import pandas as pd

        return [_ranked(sets, pd.DataFrame({"gene": list(given), "score": list(given.values())}), options)]
    return [
        replace(one, rankings={f"{name} {group}".strip(): found for group, found in one.rankings.items()})
        for name, ranking in given.items()
        for one in read_rankings(sets, ranking, choices, options)
    ]


def _ranked(sets: GeneSets, items: Any, options: RankingOptions) -> RankedTable:
    view, headers = (
        sets.view,
        (options.rank_column, options.p_column, options.effect_column, options.group_column),
    )
    table = without_flagged(
        read_items(view.resolver, items, "gene", [one for one in headers if one is not None])
    )
    table.require_rows()
    named = name_rows(view.resolver, table, "gene", sets.also_known)
    found = read_scores(table, named.names, named.columns, options)
    rows = match_rows(view, named, also_known=sets.also_known)
    numbers, typed = _numbered(sets, rows.selection.numbers, rows.selection.names)
    genes, unscored = np.r_[numbers, -1][rows.places], np.isnan(found.scores)
    names, groups = _groups(table, found.groups)
    settings = {**rows.settings, **found.settings}
    if unscored.any():
        settings["rows_without_score"] = int(unscored.sum())
        shown = a_few(named.names[row] for row in np.flatnonzero(unscored))
        log.warning(f"{table.file}: {unscored.sum():,} rows have no score, and are left out: {shown}")
    used = np.flatnonzero((genes >= 0) & ~unscored & (groups >= 0))
    if not len(used):
        raise table.error("no gene that has a score also has terms")
    breaks, rows_of = np.zeros(len(typed), np.uint64), Sets.of_pairs(groups[used], used, len(names))
    present = np.unique(numbers[numbers >= 0])
    ids = sets.ids + typed[len(sets.ids) :]
    breaks[present] = tie_breaks([ids[gene] for gene in present.tolist()])
    rankings = {
        name: Ranking.of_rows(genes[rows_of[number]], found.scores[rows_of[number]], breaks)
        for number, name in enumerate(names)
    }
    _announce(table, sets, rankings, settings, len(used))
    return RankedTable(sets, rankings, typed, settings)


def _numbered(sets: GeneSets, matched: Array, names: list[str]) -> tuple[Array, list[str]]:
    """Each name's gene, or -1 if it is not ranked, and each gene's name: of several, the alphabet's first."""
    numbers = sets.numbers(matched, names)
    if isinstance(sets, GivenSets):
        unknown = sorted(np.flatnonzero(numbers < 0).tolist(), key=names.__getitem__)
        numbers[unknown] = len(sets.ids) + np.arange(len(unknown))
    else:
        numbers[~np.r_[sets.covered, False][numbers]] = -1
    typed = [""] * max(len(sets.ids), numbers.max(initial=0) + 1)
    for gene, name in zip(numbers.tolist(), names, strict=True):
        if gene >= 0 and not "" < typed[gene] < name:
            typed[gene] = name
    return numbers, typed


def _groups(table: Table, labels: list[str] | None) -> tuple[list[str], Array]:
    """The groups in an order of their own, with 2 before 10, and each row's number among them, or -1."""
    if labels is None:
        return [""], np.zeros(len(table), np.int64)
    names = sorted(set(labels) - {""}, key=lambda name: (len(name) * name.isdecimal(), name))
    numbers = {"": -1} | {name: number for number, name in enumerate(names)}
    groups = np.fromiter(map(numbers.__getitem__, labels), np.int64, len(labels))
    if len(none := np.flatnonzero(groups < 0)):
        log.warning(
            f"{table.file}: {len(none):,} rows have no group, and are left out: line {table.lines_of(none)}"
        )
    return names, groups


def _announce(
    table: Table, sets: GeneSets, rankings: dict[str, Ranking], settings: dict[str, Any], rows: int
) -> None:
    which = (
        "genes" if isinstance(sets, GivenSets) else f"genes with a term in {' or '.join(sets.view.aspects)}"
    )
    sizes = a_few((f"{name} {len(one):,}".strip() for name, one in rankings.items()), 30)
    by = f"{settings['ranked_by']}, greatest first"
    if "group_column" in settings:
        by += f", in each {settings['group_column']}"
    total = sum(map(len, rankings.values()))
    merged = f" {rows - total:,} rows name a gene again, which takes its mean score." if rows > total else ""
    log.info(
        f"{table.file}: ranked by {by}; {spelled('rank_column')} chooses. Ranked {which}: {sizes}.{merged}"
    )
    if (tied := sum(one.tied for one in rankings.values())) > _MANY_TIES * total:
        log.warning(
            f"{tied:,} of {total:,} ranked genes have the same score as another, so their order means "
            "nothing. It is fixed by a hash of their ids."
        )
