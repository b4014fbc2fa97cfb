"""The routes that analyse a list or a table. Like the others, they only read."""

import re
import threading
from collections.abc import Mapping
from typing import Any

import gokin
from gokin.api.plotting import svg
from gokin.errors import InputError, blaming
from gokin.notices import collected_notices
from gokin.options.report import ReportOptions
from gokin.options.similarity import PrioritizeOptions
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, OtherTableOptions, TableOptions
from gokin.options.themes import SummaryOptions
from gokin.web import answers, requests
from gokin.web.answering import Db, answering, api_router
from gokin.web.answers import records
from gokin.web.fields import options_given
from gokin.web.inputs import as_upload, items, open_dataset, optional_items, read_categories, upload
from gokin.web.problems import problem_of
from gokin.web.releases import basis_of

router = api_router()

# Further requests wait their turn, which bounds the server's memory.
_at_once = threading.BoundedSemaphore(4)
MOST_CLUSTERS = 200
_LONGEST_CELL = 80
# The option that chooses each column that a result's settings may name.
_ROLES = {name: name for name in ("column", "p_column", "effect_column", "group_column", "genes_column")}
_ROLES["p_adjusted_column"] = "p_column"


@router.post("/report")
@answering
def report(db: Db, asked: requests.ReportRequest) -> answers.Report:
    """The report on a gene list, or on a study's whole table."""
    with _at_once, blaming("genes"):
        dataset, options = open_dataset(db, asked), options_given(asked, ReportOptions)
        if (k := str(options.get("k")).strip()).isdecimal() and int(k) > MOST_CLUSTERS:
            raise InputError(f"this server makes at most {MOST_CLUSTERS} clusters", option="k")
        html = gokin.report_html(
            dataset,
            items(asked.genes, "genes"),
            categories=asked.categories and read_categories(dataset, asked.categories),
            **_study_keywords(asked),
            **options,
        )
    return answers.Report(basis=basis_of(dataset.attrs), html=html)


@router.post("/prioritize")
@answering
def prioritize(db: Db, asked: requests.PrioritizeRequest) -> answers.Ranking:
    """Rank all genes, or some candidates, by their likeness to known ones."""
    with _at_once, blaming("seeds"):
        dataset = open_dataset(db, asked)
        candidates = optional_items(asked.candidates, "candidates")
        options = options_given(asked, PrioritizeOptions, StudyOptions, TableOptions, OtherTableOptions)
        ranked = dataset.prioritize(items(asked.seeds, "seeds"), candidates, **options)
    return answers.Ranking(basis=basis_of(ranked.attrs), genes=records(ranked), settings=ranked.attrs)


@router.post("/summarize")
@answering
def summarize(db: Db, asked: requests.SummarizeRequest) -> answers.Summary:
    """Group the significant terms of any tool's result into themes."""
    with _at_once, blaming("terms"):
        dataset = open_dataset(db, asked)
        terms = dataset.summarize(items(asked.terms, "terms"), **options_given(asked, SummaryOptions))
        picture = svg(terms) if len(terms) else None
    return answers.Summary(
        basis=basis_of(terms.attrs), terms=records(terms), picture=picture, settings=terms.attrs
    )


@router.post("/preview")
@answering
def preview(db: Db, asked: requests.PreviewRequest) -> answers.Preview:
    """A table's first rows, and what its columns are taken for."""
    with _at_once, blaming("source"):
        dataset, source = open_dataset(db, asked), as_upload(asked.source, "source")
        with collected_notices():
            table = dataset.preview(source, getattr(asked, "sheet", None))
        try:
            with blaming("source"):
                (summary, settings), problem = _as_analysed(dataset, source, asked), None
        except InputError as error:
            summary, settings, problem = "", {}, problem_of(error)
    roles, names = _roles(settings), table.header or [""] * len(table.columns)
    return answers.Preview(
        basis=basis_of(dataset.attrs),
        summary=summary,
        sheets=list(table.sheets),
        sheet=table.sheet,
        columns=[
            answers.TableColumn(name=name or f"Column {value}", value=value, roles=roles.get(value, []))
            for name, value in zip(names, table.columns, strict=True)
        ],
        rows=[[cell[:_LONGEST_CELL] for cell in row] for row in table.rows],
        total=table.row_count,
        problem=problem,
    )


def _as_analysed(
    dataset: gokin.Dataset, source: gokin.Upload, asked: requests.PreviewRequest
) -> tuple[str, Mapping[Any, Any]]:
    """Read the table as its analysis would. This gives a study's summary, and the settings."""
    if asked.kind == "genes":
        return "", dataset.genes(source, **options_given(asked, TableOptions)).attrs
    if asked.kind == "terms":
        return "", dataset.summarize(source, **options_given(asked, SummaryOptions)).attrs
    study = dataset.study(source, **_study_keywords(asked))
    return "" if study.kind == "list" else study.summary, study.attrs


def _study_keywords(asked: requests.StudyRequest) -> dict[str, Any]:
    return {
        "background": optional_items(asked.background, "background"),
        "sets": asked.sets and upload(asked.sets),
        **options_given(asked, StudyOptions, TableOptions, BackgroundTableOptions),
    }


def _roles(settings: Mapping[Any, Any]) -> dict[str, list[str]]:
    """For each column that the settings name, the options that it was taken for."""
    roles: dict[str, list[str]] = {}
    for setting, option in _ROLES.items():
        taken = str(settings.get(setting, ""))
        # Several columns may be used together.
        for column in {taken, *re.split(", | or ", taken)}:
            roles.setdefault(column, []).append(option)
    return roles


@router.post("/categories")
@answering
def categories(db: Db, asked: requests.CategoriesRequest) -> answers.CategoryTerms:
    """The terms of some categories, such as those of a saved file."""
    with _at_once:
        dataset = open_dataset(db, asked)
        terms = read_categories(dataset, asked.categories).terms()
    return answers.CategoryTerms(basis=basis_of(dataset.attrs), terms=records(terms))
