"""Tables about given genes or terms: what their names matched, their IC, and the graph above them."""

from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.resolver import AMBIGUOUS
from gokin.api.selection import (
    OK,
    REPEAT,
    Rows,
    Selection,
    all_genes,
    match_rows,
    require_names,
    select_terms,
)
from gokin.loader.lists.items import read_items
from gokin.loader.tables.preview import Preview
from gokin.notices import collected_notices
from gokin.options.tables import Column, Items
from gokin.output.result import Result, table
from gokin.sources import Source
from gokin.store.views.view import DatasetView
from gokin.vocabulary import ASPECTS, RELATIONS

if TYPE_CHECKING:
    import pandas as pd

_MOST_NEAR = 8


def gene_account(view: DatasetView, genes: "Items | None", title: str) -> Result:
    if genes is None:
        return account_of(view, all_genes(view, title))
    rows = match_rows(view, genes, title, required=False)
    require_names(rows.named, title)
    columns, source = _gene_columns(view, rows.selection), rows.named
    if others := source.table.carried(source.columns if len(source.columns) == 1 else (), columns):
        columns = _for_every_row(columns, rows) | others
    return Result(columns, view.provenance(**rows.settings))


def account_of(view: DatasetView, selection: Selection) -> Result:
    return Result(_gene_columns(view, selection), view.provenance(**selection.settings))


def _gene_columns(view: DatasetView, selection: Selection) -> dict[str, Any]:
    numbers = selection.numbers
    terms = np.r_[sum(view.corpus(aspect).genes.sizes for aspect in view.aspects), 0]
    return {
        "gene": selection.names,
        "status": selection.status,
        **view.gene_columns(numbers),
        "matched_by": [
            how if number >= 0 else "" for how, number in zip(selection.how, numbers.tolist(), strict=True)
        ],
        "terms": terms[numbers],
        "candidates": [selection.candidates.get(place, "") for place in range(len(numbers))],
    }


def _for_every_row(columns: dict[str, Any], rows: Rows) -> dict[str, Any]:
    places = rows.places
    spread = {
        name: np.array([*one, ""], object)[places].tolist()
        if isinstance(one, list)
        else np.r_[one, 0][places]
        for name, one in columns.items()
    }
    status, is_first = np.array(spread["status"], object), np.zeros(len(places), bool)
    is_first[np.unique(places, return_index=True)[1]] = True
    status[~is_first & (status == OK)] = REPEAT
    status[places < 0] = "no name"
    return spread | {"status": status.tolist()}


def candidates(view: DatasetView, name: str) -> Result:
    match = view.resolver.match(name)
    if match.gene >= 0:
        genes, status = [match.gene], OK
    elif match.how == AMBIGUOUS:
        genes, status = list(match.candidates), AMBIGUOUS
    else:
        genes, status = view.resolver.near(name, _MOST_NEAR), "near"
    facts = {"matched_by": [match.how if status == OK else ""] * len(genes), "status": [status] * len(genes)}
    return Result(view.gene_columns(np.array(genes, int)) | facts, view.provenance())


def preview(view: DatasetView, source: Source, sheet: str | int | None, rows: int) -> Preview:
    with collected_notices():
        return Preview.of(read_items(view.resolver, Column(source, sheet=sheet), None), rows)


def ic_table(view: DatasetView, terms: "Items | None") -> "pd.DataFrame":
    import pandas as pd

    method, more, settings = view.ic_method(), {}, {}
    if terms is None:
        numbers = np.sort(np.concatenate([view.graph(aspect).terms for aspect in view.aspects]))
        columns = view.term_columns(numbers)
    else:
        selection = select_terms(view, terms)
        numbers, more = selection.numbers, {"typed": selection.names, "status": selection.status}
        columns, settings = view.term_columns(numbers), selection.settings
        columns["term"] = [one or name for one, name in zip(columns["term"], selection.names, strict=True)]
    ic, counts, used = np.full(len(numbers), np.nan), np.full(len(numbers), np.nan), {}
    aspects = np.r_[view.ontology.aspect, -1][numbers]
    for aspect in view.aspects_of(numbers):
        nodes, found = view.nodes(aspect, numbers), view.information(aspect, method)
        used[aspect] = nodes[nodes >= 0]
        ic[nodes >= 0], counts[nodes >= 0] = found.ic[used[aspect]], found.counts[used[aspect]]
    attrs = view.provenance(**view.ic_settings(method, used), **settings, aspect=list(used))
    facts = {
        "ic": ic,
        "count": pd.array(counts, "Int64"),
        "aspect": np.array([*ASPECTS, ""])[aspects].tolist(),
    }
    return table({**columns, **facts, **more}, attrs)


def graph_above(view: DatasetView, terms: Items) -> "pd.DataFrame":
    selection = select_terms(view, terms)
    given = selection.numbers[selection.counted]
    parts: list[tuple[Array, Array, Array]] = [(np.empty(0, int),) * 3]
    for aspect in view.aspects_of(given):
        graph = view.graph(aspect)
        nodes = np.unique(graph.ancestors.take(graph.nodes[given][graph.nodes[given] >= 0]).members)
        roots, edges = nodes[graph.level[nodes] == 0], graph.parents.places(nodes)
        parts.append((graph.terms[roots], np.full(len(roots), -1), np.full(len(roots), -1)))
        parts.append(
            (
                graph.terms[graph.parents.owners[edges]],
                graph.terms[graph.parents.members[edges]],
                graph.relation[edges],
            )
        )
    child, parent, relation = map(np.concatenate, zip(*parts, strict=True))
    columns = {
        **view.term_columns(child),
        "parent": view.term_columns(parent)["term"],
        "relation": np.array([*RELATIONS, ""])[relation].tolist(),
        "given": np.isin(child, given),
    }
    return table(columns, view.provenance(**selection.settings))
