"""One page about a list or a study: its themes, ranked analysis, clusters and categories."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd

from gokin import progress
from gokin.analytics.categories.thresholds import PAPER_THRESHOLD
from gokin.api.categories.categorizer import Categorizer
from gokin.api.dataset import Dataset
from gokin.api.enrichment.study import Study
from gokin.errors import blaming
from gokin.loader.categories.builtin import MODEL_LABELLED
from gokin.loader.categories.live_terms import UNNAMED, CategorySource
from gokin.loader.lists.items import read_items
from gokin.options.categories import PlacementOptions
from gokin.options.records import keywords
from gokin.options.report import ReportOptions
from gokin.options.similarity import GeneScoring
from gokin.options.studies import MARKERS, RANKING, STUDY, StudyOptions
from gokin.options.tables import BackgroundTableOptions, CategoryTableOptions, Items, TableOptions
from gokin.output.clusterings import Clustering
from gokin.report.command import command_for
from gokin.report.contents import Categorized, Contents, Reading, Section
from gokin.report.page import render, script, stylesheet

__all__ = ["report_html", "script", "stylesheet"]

MOST_CLUSTERED = 5000  # of a plain list, which is clustered whole or not at all
MOST_HITS_CLUSTERED = 500
_DEFAULT_CATEGORIES = {"BP": "processes", "MF": "enzymes", "CC": "locations"}


@keywords
def report_html(
    dataset: Dataset,
    genes: "Items | Mapping[str, Items]",
    background: "Items | None" = None,
    categories: "CategorySource | Categorizer | None" = None,
    *,
    options: ReportOptions,
    reading: StudyOptions,
    table: TableOptions,
    background_table: BackgroundTableOptions,
    category_table: CategoryTableOptions,
    scoring: GeneScoring,
) -> str:
    """Make one HTML page that works offline, with what was found, the evidence and the methods.

    Bad input raises an `InputError`. A section that the input cannot give says why.

    Parameters
    ----------
    dataset
        What `Database.dataset` returned.
    genes
        A list, a study's whole table, markers or a ranking.
    background
        The genes that could have been chosen. By default, those that a study tested, or else all.
    categories
        As for `Dataset.categorizer`, or a `Categorizer`. By default, the built-in set for the first aspect.

    Returns
    -------
    The page's text.

    Examples
    --------
    >>> "<h1>Three genes</h1>" in gokin.report_html(data, genes[:3], title="Three genes")
    True
    """
    view, genes, background = dataset._view, table.of(genes), background_table.of(background)
    source, is_plain = _source_of(categories := category_table.of(categories))
    command = command_for(view, genes, background, source, options, reading, scoring)
    command.is_whole &= is_plain
    with blaming("background"):
        given = None if background is None else read_items(view.resolver, background)
    with blaming("genes"):
        study = dataset.study(genes, given, sets=options.sets, **reading.keywords)
    rows = len(study.selection.names if study.table is None else study.table)
    taken = Reading.of(view, study, study.attrs, study.rule, rows)
    enrichment = ranked = clusters = categorized = None
    if study.kind in (STUDY, RANKING, MARKERS) or options.rank_column is not None:
        ranked = _ranked(dataset, study, options.rank_column)
    usable = taken.in_turns()
    if study.kind != RANKING and study.hits:
        enrichment = Section.of(lambda: _enriched(dataset, study), may_fail=True)
        with blaming("categories"):
            categorized = Section.of(
                lambda: _categorized(dataset, study, categories), may_fail=categories is None
            )
        with blaming("k"):
            clusters = Section.of(lambda: _clusters(dataset, usable, bool(taken.rule), options, scoring))
    title = options.title or ("Study report" if taken.rule or study.kind == RANKING else "Gene list report")
    sections = enrichment, ranked, clusters, len(usable), categorized
    with progress.task("Drawing"):
        return render(Contents(title, dataset.attrs, command, options.top, taken, *sections))


def _source_of(categories: Any) -> tuple[Any, bool]:
    """What a command calls the categories, and whether it would place genes by the same rule."""
    if not isinstance(categories, Categorizer):
        return categories, True
    rule = categories.measure, categories.single, categories.threshold
    source = categories.terms().attrs["categories"]
    return {} if source == UNNAMED else source, rule == (PlacementOptions.measure, False, PAPER_THRESHOLD)


def _enriched(dataset: Dataset, study: Study) -> pd.DataFrame | str:
    found = dataset.enrich(study, reduce=True)
    return found if found.attrs["terms_tested"] else "the background is too small"


def _ranked(dataset: Dataset, study: Study, rank_column: str | int | None) -> Section[pd.DataFrame] | None:
    """Most tables of markers were filtered, and so are no rankings. They get no section."""
    sets = study.sets if "sets" in study.attrs else None
    test = partial(dataset.gsea, study, reduce=True, sets=sets, rank_column=rank_column)
    found = Section.of(test, may_fail=rank_column is None)
    return None if found.reason and study.kind == MARKERS else found


def _clusters(
    dataset: Dataset, genes: list[str], are_hits: bool, options: ReportOptions, scoring: GeneScoring
) -> Clustering | str:
    genes = genes[:MOST_HITS_CLUSTERED] if are_hits else genes
    if len(genes) < 2:
        return f"clusters need at least 2 genes that have terms, and the list has {len(genes)}"
    if len(genes) > MOST_CLUSTERED:
        return (
            f"a report clusters at most {MOST_CLUSTERED:,} genes, and the list has {len(genes):,}; "
            "the command gokin cluster takes more"
        )
    return dataset.clustering(genes, k=options.k, **scoring.keywords)


def _categorized(dataset: Dataset, study: Study, given: CategorySource | Categorizer | None) -> Categorized:
    given = _DEFAULT_CATEGORIES[dataset.attrs["aspect"][0]] if given is None else given
    categorizer = given if isinstance(given, Categorizer) else dataset.categorizer(given)
    assignments = categorizer.categorize(study.hits)
    tests = Section.of(lambda: categorizer.enrich(study), may_fail=True)
    by_model = assignments.attrs["categories"] in MODEL_LABELLED
    return Categorized(categorizer.terms(), assignments, categorizer.sizes(assignments), tests, by_model)
