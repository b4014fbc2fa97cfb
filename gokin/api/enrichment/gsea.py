"""Ranked enrichment of terms or gene sets, in one ranking or several."""

from dataclasses import replace
from typing import Any

from gokin import progress
from gokin.analytics.enrichment.gene_sets import GeneSets
from gokin.analytics.enrichment.ranked_table import RankedTable
from gokin.api.enrichment.study import Study
from gokin.api.selection import select_genes
from gokin.errors import InputError, a_few
from gokin.loader.studies.scored_rows import ScoredRows, ranking_tables
from gokin.notices import log
from gokin.options.ranking import RankedTestOptions, RankingOptions
from gokin.options.tables import Column, TableOptions
from gokin.output.gsea_tables import RankedTest, TestedRanking
from gokin.spelling import spelled
from gokin.store.views.tested_sets import gene_sets
from gokin.store.views.view import DatasetView


def ranked_test(
    view: DatasetView, given: Any, choices: TableOptions, reading: RankingOptions, how: RankedTestOptions
) -> RankedTest:
    sets = gene_sets(view, how.sets)
    tables = [_ranked(view, sets, title, one, reading) for title, one in ranking_tables(given, choices)]
    with progress.task("Testing the ranking"):
        tested = [
            TestedRanking(name, one, one.tested(name, how, view.workers()))
            for one in tables
            for name in one.rankings
        ]
    if empty := [one.name for one in tested if not len(one.found.labels)]:
        sizes = f"{how.min_genes} to {how.max_genes or 'nearly all'}"
        where = f" in {a_few(empty)}" if any(empty) else ""
        log.warning(f"No {sets.noun} has {sizes} ranked genes{where}; see {spelled('min_genes')}.")
    if unknown := sum(one.found.without_nes for one in tested):
        log.warning(
            f"{unknown:,} {sets.noun}s score in a direction that no random set does, as the ranking is "
            "one-sided. They have no NES, and a p-value of 1. Centre the scores to test them."
        )
    return RankedTest(tested, how, view.ontology, view.provenance())


def _ranked(
    view: DatasetView, sets: GeneSets, title: str, items: Any, options: RankingOptions
) -> RankedTable:
    given = items if isinstance(items, Column) else Column(items)
    if isinstance(study := given.source, Study):
        if study.table is None:
            raise InputError("this study has plain lists, and no scores to rank by")
        own = study.source.options.picked("p_column", "effect_column", "group_column")
        given = replace(given, source=study.table)
        options = replace(
            options, **{name: one for name, one in own.items() if getattr(options, name) is None}
        )
    rows = ScoredRows.read(view.resolver, given, sets.also_known, options)
    selection = select_genes(view, rows.named, also_known=sets.also_known)
    table = RankedTable.of(sets, selection, rows.named.names, rows.found.scores, rows.groups())
    rows.announce(table)
    rankings = {f"{title} {name}".strip(): one for name, one in table.rankings.items()}
    return replace(table, rankings=rankings, settings=selection.settings | rows.found.settings)
