"""The routes that look terms and genes up."""

import re
from collections.abc import Callable
from typing import Annotated, Any

import pandas as pd
from fastapi import Query, Response

import gokin
from gokin.api.plotting import svg
from gokin.errors import InputError, a_few, blaming
from gokin.notices import collected_notices
from gokin.vocabulary import term_id
from gokin.web import answers, requests
from gokin.web.answering import Db, answering, api_router, basis_header
from gokin.web.answers import records
from gokin.web.inputs import open_dataset
from gokin.web.releases import basis_of, kept_releases

router = api_router()

_MOST_MATCHES, _NEIGHBOURS = 100, 20
# Qualifiers under which a gene does not itself do, or belong to, what the term says.
_INDIRECT = "colocalizes_with|contributes_to|acts_upstream"


@router.get("/datasets")
@answering
def datasets(db: Db) -> answers.Catalogue:
    """The datasets, the releases that are kept, and the categories that can be asked for by name."""
    first = open_dataset(db, requests.OfDataset(dataset=next(iter(db.datasets()), None)))
    releases = kept_releases(db)
    return answers.Catalogue(**dict(releases[0]), categories=first.category_names(), releases=releases)


@router.get("/lookup")
@answering
def lookup(db: Db, asked: Annotated[requests.LookupQuery, Query()]) -> answers.Lookup:
    """The term with a GO id. For other words: the gene of that name or its candidates, and matching terms."""

    def found(dataset: gokin.Dataset) -> answers.Lookup:
        basis = basis_of(dataset.attrs)
        if term_id(asked.q):
            return answers.Lookup(basis=basis, term=_term(db, dataset, asked.q, asked.release))
        genes = dataset.candidates(asked.q)
        is_gene = genes["status"].eq("ok").any()
        return answers.Lookup(
            basis=basis,
            gene=_gene(dataset, asked.q) if is_gene else None,
            candidates=[] if is_gene else records(genes),
            matches=_matches(db, asked.q, asked.release, correct=not genes["status"].ne("near").any())[0],
        )

    with blaming("q"):
        return _from_one_release(db, asked, found)


@router.get("/terms")
@answering
def search_terms(db: Db, asked: Annotated[requests.TermsQuery, Query()]) -> answers.Matches:
    """The term with a GO id, or those whose name or a synonym holds all the words."""
    with blaming("q"):
        found, basis = _matches(db, asked.q, asked.release, correct=True)
    return answers.Matches(basis=basis, **dict(found))


@router.get("/term")
@answering
def term(db: Db, asked: Annotated[requests.TermQuery, Query()]) -> answers.TermPage:
    """A term with its parents, its children and the genes at or below it."""

    def page(dataset: gokin.Dataset) -> answers.TermPage:
        return answers.TermPage(
            basis=basis_of(dataset.attrs), **dict(_term(db, dataset, asked.id, asked.release))
        )

    with blaming("id"):
        return _from_one_release(db, asked, page)


@router.get("/gene")
@answering
def gene(db: Db, asked: Annotated[requests.GeneQuery, Query()]) -> answers.GenePage:
    """A gene with its terms, and the 20 genes most like it."""

    def page(dataset: gokin.Dataset) -> answers.GenePage:
        return answers.GenePage(basis=basis_of(dataset.attrs), **dict(_gene(dataset, asked.name)))

    with blaming("name"):
        return _from_one_release(db, asked, page)


@router.get("/graph", response_class=Response, responses={200: {"content": {"image/svg+xml": {}}}})
@answering
def graph(db: Db, asked: Annotated[requests.GraphQuery, Query()]) -> Response:
    """The GO graph above a GO id, or above a gene's terms, as SVG."""

    def picture(dataset: gokin.Dataset) -> Response:
        terms = [asked.of] if term_id(asked.of) else _annotations(dataset, asked.of)["term"].tolist()
        if not terms:
            raise InputError(f"{asked.of} has no term in the chosen aspect")
        basis = basis_of(dataset.attrs)
        name = re.sub(
            r"\W+", "-", f"{asked.of} {basis.dataset} release {basis.release} graph", flags=re.ASCII
        )
        headers = {"Content-Disposition": f'inline; filename="{name}.svg"', **basis_header(basis)}
        return Response(svg(dataset.term_graph(terms)), media_type="image/svg+xml", headers=headers)

    with blaming("of"):
        return _from_one_release(db, asked, picture)


def _from_one_release[T](
    db: gokin.Database, asked: requests.OfDataset, make: Callable[[gokin.Dataset], T]
) -> T:
    """An answer takes several questions. If a refresh came between them, ask again."""
    dataset = open_dataset(db, asked)
    while True:
        answer, newest = make(dataset), open_dataset(db, asked)
        if newest.attrs["release"] == dataset.attrs["release"]:
            return answer
        dataset = newest


def _matches(
    db: gokin.Database, words: str, at: Any, *, correct: bool
) -> tuple[answers.FoundTerms, answers.Basis]:
    with collected_notices():
        found = db.term(words, at=at)
        if near := found.attrs.get("near") if correct else None:
            found = db.term(near, at=at)
    terms = records(found.head(_MOST_MATCHES))
    return answers.FoundTerms(total=len(found), terms=terms, near=near), basis_of(found.attrs)


def _term(db: gokin.Database, dataset: gokin.Dataset, text: str, at: Any) -> answers.TermFacts:
    if not term_id(text):
        raise InputError(f"{text!r} is not a GO id, such as GO:0006915")
    [found] = records(db.term(text, at=at))
    if found["obsolete"]:
        replacements, consider = (
            [_named(db, one, at) for one in found[key]] for key in ("replaced_by", "consider")
        )
        return answers.TermFacts(term=found, replacements=replacements, consider=consider)
    parents, children = (
        records(relatives(found["term"], at=at).query("distance == 1"))
        for relatives in (db.ancestors, db.descendants)
    )
    genes = _annotations(dataset, found["term"])
    genes = genes.assign(indirect=genes["qualifier"].str.contains(_INDIRECT)).sort_values(["id", "indirect"])
    annotations = records(genes.drop_duplicates("id"))
    return answers.TermFacts(term=found, parents=parents, children=children, annotations=annotations)


def _named(db: gokin.Database, term: str, at: Any) -> answers.Relative:
    """GO may suggest a term of another ontology, which has no name here."""
    try:
        return answers.Relative(term=term, name=db.term(term, at=at)["name"][0] if term_id(term) else "")
    except InputError:
        return answers.Relative(term=term, name="")


def _gene(dataset: gokin.Dataset, name: str) -> answers.GeneFacts:
    candidates = dataset.candidates(name)
    if not candidates["status"].eq("ok").any():
        named = a_few(f"{one.symbol} ({one.id})" for one in candidates.itertuples())
        cause = "names several genes" if candidates["status"].eq("ambiguous").any() else "names no gene"
        raise InputError(f"{name!r} {cause} of {dataset.name}" + (f"; try {named}" if named else ""))
    with collected_notices():
        [found] = records(dataset.genes([name]))
        own = dataset.annotations([name])
        like = (
            dataset.neighbours([name], top=_NEIGHBOURS).dropna(subset="score") if found["terms"] else own[:0]
        )
    products = [one.partition(" ")[0] for one in found["candidates"].split("|")]
    negated = _annotations(dataset, name, negated=True)
    return answers.GeneFacts(
        gene=found | {"products": [one for one in products if one not in ("", found["id"])]},
        annotations=records(own[own["status"] == "ok"]),
        negated=records(negated.assign(qualifier=("NOT " + negated["qualifier"]).str.strip())),
        obsolete=records(own[own["status"] == "obsolete term"]),
        neighbours=records(like),
    )


def _annotations(dataset: gokin.Dataset, name: str, *, negated: bool = False) -> pd.DataFrame:
    with collected_notices():
        found = dataset.annotations([name], negated=negated)
    return found[found["status"] == "ok"]
