"""The JSON API. Every route only reads."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import pandas as pd
from fastapi import APIRouter, Depends, Query, Request, Response

import gokin
from gokin.api.plotting import svg
from gokin.api.reporting import argument
from gokin.errors import InputError
from gokin.notices import collected_notices
from gokin.vocabulary import term_id
from gokin.web import inputs, models

router = APIRouter(prefix="/api", responses={422: {"model": models.Problem, "description": "Bad input."}})

_MOST_MATCHES, _NEIGHBOURS = 100, 20
# Further requests wait their turn, which bounds the server's memory.
_reports_at_once = threading.BoundedSemaphore(4)


def _database(request: Request) -> gokin.Database:
    return request.app.state.database


Db = Annotated[gokin.Database, Depends(_database)]
DatasetName = Annotated[str | None, Query(max_length=200, description=models.DATASET_HELP)]
Words = Annotated[str, Query(min_length=1, max_length=200)]


@contextmanager
def _noticed() -> Iterator[list[str]]:
    """This request's notices, which fill the list when the block ends and reach no log."""
    messages: list[str] = []
    with collected_notices() as records:
        yield messages
    messages.extend(dict.fromkeys(record.getMessage() for record in records))


def _records(table: pd.DataFrame) -> Any:
    return table.astype(object).where(table.notna(), None).to_dict("records")


def _go_id(text: str) -> str:
    if (found := term_id(text)) is None:
        raise InputError(f"{text!r} is not a GO id, such as GO:0006915")
    return found


def _annotations(dataset: gokin.Dataset, name: str) -> pd.DataFrame:
    found = dataset.annotations([name])
    return found[found["status"] == "ok"]


@router.get("/datasets")
def datasets(db: Db) -> models.Catalogue:
    """The datasets, and the categories that can be asked for by name."""
    with _noticed():
        first = inputs.open_dataset(db, next(iter(db.datasets()), None))
        history = db.history()
    current = history[(history["release"] == history["release"].iloc[0]) & (history["kind"] == "dataset")]
    return models.Catalogue(
        ontology=first.attrs["ontology"],
        datasets=_records(current.rename(columns={"version": "date"})),
        categories=first.category_names(),
    )


@router.post("/report")
def report(db: Db, asked: models.ReportRequest) -> models.Report:
    """Cluster, categorize and test a gene list."""
    with _reports_at_once, _noticed() as notices:
        dataset = inputs.open_dataset(db, asked.dataset, asked.aspect, asked.exclude_evidence)
        with argument("genes"):
            genes = inputs.read_genes(dataset, asked.genes, asked.column)
        with argument("background"):
            background = None if asked.background is None else inputs.read_genes(dataset, asked.background)
        with argument("categories"):
            categories = (
                None if asked.categories is None else inputs.read_categories(dataset, asked.categories)
            )
        html = gokin.report_html(dataset, genes, background, categories, title=asked.title, k=asked.k)
    return models.Report(html=html, notices=notices)


@router.get("/terms")
def search_terms(db: Db, q: Words) -> models.Matches:
    """The term with a GO id, or those whose name or a synonym holds all the words."""
    with _noticed() as notices, argument("q"):
        found = db.term(q)
    return models.Matches(total=len(found), terms=_records(found.head(_MOST_MATCHES)), notices=notices)


@router.get("/term")
def term(db: Db, id: Words, dataset: DatasetName = None) -> models.TermPage:
    """A term with its parents, its children and the genes at or below it."""
    with _noticed() as notices, argument("id"):
        [found], more = _records(db.term(_go_id(id))), {}
        if not found["obsolete"]:
            for key, relatives in (("parents", db.ancestors), ("children", db.descendants)):
                table = relatives(found["term"])
                more[key] = _records(table[table["distance"] == 1])
            with collected_notices():
                genes = _annotations(inputs.open_dataset(db, dataset), found["term"]).drop_duplicates("id")
            more["annotations"] = _records(genes)
    return models.TermPage(term=found, notices=notices, **more)


@router.get("/gene")
def gene(db: Db, name: Words, dataset: DatasetName = None, aspect: models.Aspect = "BP") -> models.GenePage:
    """A gene with its terms, and the 20 genes most like it."""
    with _noticed() as notices, argument("name"):
        opened = inputs.open_dataset(db, dataset, aspect)
        [found] = _records(opened.genes([name]))
        annotations, neighbours = _records(_annotations(opened, name)), []
        if found["status"] == "ok":
            neighbours = _records(opened.neighbours([name], top=_NEIGHBOURS).dropna(subset="score"))
    return models.GenePage(gene=found, annotations=annotations, neighbours=neighbours, notices=notices)


@router.get("/graph", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
def graph(db: Db, of: Words, dataset: DatasetName = None, aspect: models.Aspect = "BP") -> Response:
    """The GO graph above a GO id, or above a gene's terms, as SVG."""
    with _noticed(), argument("of"):
        opened = inputs.open_dataset(db, dataset, aspect)
        terms = [of] if term_id(of) else _annotations(opened, of)["term"].tolist()
        if not terms:
            raise InputError(f"{of} has no term in the chosen aspect")
        return Response(svg(opened.term_graph(terms)), media_type="image/svg+xml")
