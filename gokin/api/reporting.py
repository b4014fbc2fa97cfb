"""One page about a list or a study: its themes, ranked analysis, clusters and categories."""

import logging
from collections.abc import Callable, Mapping
from itertools import chain, zip_longest
from typing import TypeVar

import numpy as np
import pandas as pd

from gokin import progress
from gokin.api.categories.categorizer import Categorizer
from gokin.api.dataset import Dataset
from gokin.api.enrichment.study import Study
from gokin.api.lookups import account_of
from gokin.api.report_command import command_for
from gokin.api.selection import OK, REPEAT, Selection
from gokin.errors import InputError, blaming
from gokin.loader.categories.builtin import MODEL_LABELLED
from gokin.loader.categories.live_terms import CategorySource
from gokin.loader.lists.items import read_items
from gokin.notices import collected_notices, log
from gokin.options.records import keywords
from gokin.options.report import ReportOptions
from gokin.options.similarity import GeneScoring
from gokin.options.studies import MARKERS, RANKING, STUDY, StudyOptions
from gokin.options.tables import BackgroundTableOptions, CategoryTableOptions, Items, TableOptions
from gokin.output.clusterings import Clustering
from gokin.report.contents import Categorized, Contents, Reading, Section
from gokin.report.page import render, script, stylesheet

__all__ = ["report_html", "script", "stylesheet"]

T = TypeVar("T")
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
    genes, background = table.of(genes), background_table.of(background)
    categories = category_table.of(categories)
    command = command_for(dataset._view, genes, background, categories, options, reading, scoring)
    with blaming("background"):
        given = None if background is None else read_items(dataset._view.resolver, background)
    with blaming("genes"):
        study = dataset.study(genes, given, sets=options.sets, **reading.keywords)
    taken, usable = _reading(study), []
    enrichment = ranked = clusters = categorized = None
    if study.kind in (STUDY, RANKING, MARKERS) or options.rank_column is not None:
        ranked = _ranked(dataset, study, options.rank_column)
    if study.kind != RANKING and study.hits:
        enrichment = _section(lambda: _or_reason(lambda: _enriched(dataset, study)))
        usable = _in_turns(study, taken.names)
        with blaming("categories"):
            categorized = _section(lambda: _categorized(dataset, study, categories))
        with blaming("k"):
            clusters = _section(lambda: _clusters(dataset, usable, bool(taken.rule), options, scoring))
    title = options.title or ("Study report" if taken.rule or study.kind == RANKING else "Gene list report")
    contents = Contents(
        title,
        dataset.attrs,
        command,
        options.top,
        taken,
        enrichment,
        ranked,
        clusters,
        len(usable),
        categorized,
    )
    with progress.task("Drawing"):
        return render(contents)


def _section(make: Callable[[], T | str]) -> Section[T]:
    """`make` gives a result, or the reason that there is none. Its warnings become the section's notes."""
    with collected_notices() as notices:
        result = make()
    # Every analysis gives an account of its lists. The report has it once, as a table.
    warnings = (one for one in notices if one.levelno >= logging.WARNING and not hasattr(one, "is_account"))
    notes = list(dict.fromkeys(one.getMessage() for one in warnings))
    for note in notes:
        log.warning("%s", note)
    return Section(None, result, notes) if isinstance(result, str) else Section(result, "", notes)


def _or_reason(make: Callable[[], T]) -> T | str:
    try:
        return make()
    except InputError as error:
        return error.cause.removesuffix(".")


def _reading(study: Study) -> Reading:
    def account(selection: Selection) -> pd.DataFrame:
        found = account_of(study.sets.view, selection).to_frame()
        if "sets" not in study.attrs:
            return found
        genes = study.sets.numbers(selection.numbers, selection.names)
        covered = np.r_[study.sets.covered, False][genes]
        status = np.where((genes >= 0) & ~covered, "in no set", found["status"])
        return found.assign(status=np.where(covered & (selection.numbers < 0), OK, status))

    whole, rule, table = study.selection, study.rule, study.table
    listed = whole.take(pd.unique(study.places.members)) if rule and study.hits else whole
    others = study.given_background or (whole if study.kind == STUDY and study.hits else None)
    lists = {} if study.kind == RANKING else dict(zip(study.names, study.lists.values(), strict=True))
    rows = len(whole.names) if table is None else len(table)
    background = None if others is None else account(others)
    return Reading(study.kind, rows, rule, lists, study.attrs, account(listed), background)


def _enriched(dataset: Dataset, study: Study) -> pd.DataFrame | str:
    found = dataset.enrich(study, reduce=True)
    return found if found.attrs["terms_tested"] else "the background is too small"


def _ranked(dataset: Dataset, study: Study, rank_column: str | int | None) -> Section[pd.DataFrame] | None:
    """Most tables of markers were filtered, and so are no rankings. They get no section."""
    sets = study.sets if "sets" in study.attrs else None

    def test() -> pd.DataFrame:
        return dataset.gsea(study, reduce=True, sets=sets, rank_column=rank_column)

    found = _section(test if rank_column is not None else lambda: _or_reason(test))
    return None if found.reason and study.kind == MARKERS else found


def _in_turns(study: Study, account: pd.DataFrame) -> list[str]:
    """The names of genes that have terms: each list's strongest, then each list's second, and so on."""
    usable = set(account.loc[(account["terms"] > 0) & (account["status"] != REPEAT), "gene"])
    lists = ([name for name in names if name in usable] for names in study.lists.values())
    return list(dict.fromkeys(filter(None, chain.from_iterable(zip_longest(*lists)))))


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


def _categorized(
    dataset: Dataset, study: Study, given: "CategorySource | Categorizer | None"
) -> Categorized | str:
    if given is None:
        default = _DEFAULT_CATEGORIES[dataset.attrs["aspect"][0]]
        return _or_reason(lambda: _categorized(dataset, study, default))
    categorizer = given if isinstance(given, Categorizer) else dataset.categorizer(given)
    assignments = categorizer.categorize(study.hits)
    tests = _section(lambda: _or_reason(lambda: categorizer.enrich(study)))
    by_model = assignments.attrs["categories"] in MODEL_LABELLED
    return Categorized(categorizer.terms(), assignments, categorizer.sizes(assignments), tests, by_model)
