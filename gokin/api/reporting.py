"""One page about a gene list: its clusters, categories and enriched terms."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar, Unpack

import pandas as pd

from gokin import progress
from gokin.api.categories.categorizer import Categorizer
from gokin.api.categories.sources import CategorySource
from gokin.api.dataset import Dataset
from gokin.api.selection import OK
from gokin.api.similarity.clusters import Clustering
from gokin.errors import InputError, NothingLoadedError
from gokin.notices import collected_notices, log
from gokin.options.similarity import Scoring, ScoringOptions
from gokin.options.tables import Items
from gokin.report.contents import Categorized, Contents, Section
from gokin.report.page import render, script, stylesheet

__all__ = ["ArgumentError", "argument", "report_html", "script", "stylesheet"]

T = TypeVar("T")
MOST_CLUSTERED = 5000
_DEFAULT_CATEGORIES = {"BP": "processes", "MF": "enzymes", "CC": "locations"}


class ArgumentError(InputError):
    """Bad input, with the name of the argument that held it."""

    def __init__(self, name: str, error: InputError) -> None:
        super().__init__(error.cause, file=error.file, line=error.line)
        self.argument = name


@contextmanager
def argument(name: str) -> Iterator[None]:
    """Put bad input within the block down to one argument."""
    try:
        yield
    except (ArgumentError, NothingLoadedError):
        raise
    except InputError as error:
        raise ArgumentError(name, error) from None


def report_html(
    dataset: Dataset,
    genes: Items,
    background: "Items | None" = None,
    categories: "CategorySource | Categorizer | None" = None,
    *,
    title: str = "Gene list report",
    k: int | str | None = None,
    **scoring: Unpack[ScoringOptions],
) -> str:
    """One HTML page that works offline, with what was found, the evidence and the methods.

    `categories` defaults to the built-in set for the dataset's first aspect. `k` and the scoring options
    apply to the clusters. Bad input raises, and a section that the list cannot give says why.
    """
    Scoring.parse("gene", **scoring)
    with argument("genes"):
        names = dataset.read(genes, "gene")
        account = dataset.genes(names)
    universe, background_account = None, None
    if background is not None:
        with argument("background"):
            universe = dataset.read(background, "gene")
            background_account = dataset.genes(universe, title="Background genes")
    with argument("categories"):
        categorized = _section(partial(_categorized, dataset, names, universe, categories))
    with argument("k"):
        clusters = _section(partial(_clusters, dataset, account, k, scoring))
    enriched = _section(lambda: _or_reason(lambda: _enriched(dataset, names, universe)))
    with progress.task("Drawing"):
        return render(
            Contents(title, len(names), account, background_account, clusters, categorized, enriched)
        )


def _section(make: Callable[[], T | str]) -> Section[T]:
    """`make` gives a result, or the reason that there is none. Its warnings become the section's notes."""
    with collected_notices() as notices:
        result = make()
    # Every analysis gives an account of its lists. The report has it once, as a table.
    notices = [one for one in notices if not hasattr(one, "is_account")]
    for notice in notices:
        log.log(notice.levelno, "%s", notice.getMessage())
    notes = list(dict.fromkeys(one.getMessage() for one in notices if one.levelno >= logging.WARNING))
    return Section(None, result, notes) if isinstance(result, str) else Section(result, "", notes)


def _or_reason(make: Callable[[], T]) -> T | str:
    try:
        return make()
    except InputError as error:
        return error.cause


def _clusters(dataset: Dataset, account: pd.DataFrame, k: Any, scoring: ScoringOptions) -> Clustering | str:
    usable = account.loc[account["status"] == OK, "gene"].tolist()
    if len(usable) < 2:
        return f"clusters need at least 2 genes that have terms, and the list has {len(usable)}"
    if len(usable) > MOST_CLUSTERED:
        return (
            f"a report clusters at most {MOST_CLUSTERED:,} genes, and the list has {len(usable):,}; "
            "the command gokin cluster takes more"
        )
    return dataset.clustering(usable, k=k, **scoring)


def _enriched(dataset: Dataset, names: list[str], background: list[str] | None) -> pd.DataFrame | str:
    found = dataset.enrich(names, background, reduce=True)
    return found if found.attrs["terms_tested"] else "the background is too small"


def _categorized(
    dataset: Dataset,
    names: list[str],
    background: list[str] | None,
    given: "CategorySource | Categorizer | None",
) -> Categorized | str:
    if given is None:
        default = _DEFAULT_CATEGORIES[dataset.attrs["aspect"][0]]
        return _or_reason(lambda: _categorized(dataset, names, background, default))
    categorizer = given if isinstance(given, Categorizer) else dataset.categorizer(given)
    assignments = categorizer.categorize(names)
    tests = _section(lambda: _or_reason(lambda: categorizer.enrich(names, background)))
    return Categorized(categorizer.terms(), assignments, categorizer.sizes(assignments), tests)
