"""Tables about given genes or terms: what their names matched, their IC, and the graph above them."""

from typing import TYPE_CHECKING

import numpy as np

from gokin.analytics.arrays import Array
from gokin.api.selection import (
    genes_or_all,
    select_terms,
)
from gokin.api.view import DatasetView
from gokin.options.tables import Items
from gokin.output.result import table
from gokin.vocabulary import ASPECTS, RELATIONS

if TYPE_CHECKING:
    import pandas as pd


def gene_account(view: DatasetView, genes: "Items | None", title: str) -> "pd.DataFrame":
    selection = genes_or_all(view, genes, title)
    numbers = selection.numbers
    terms = np.r_[sum(view.corpus(aspect).genes.sizes for aspect in view.aspects), 0]
    columns = {
        "gene": selection.names,
        "status": selection.status,
        **view.gene_columns(numbers),
        "matched_by": [
            how if number >= 0 else "" for how, number in zip(selection.how, numbers, strict=True)
        ],
        "terms": terms[numbers],
        "candidates": [selection.candidates.get(place, "") for place in range(len(numbers))],
    }
    return table(columns, view.provenance())


def ic_table(view: DatasetView, terms: "Items | None") -> "pd.DataFrame":
    import pandas as pd

    method, more = view.ic_method(), {}
    if terms is None:
        numbers = np.sort(np.concatenate([view.graph(aspect).terms for aspect in view.aspects]))
        columns = view.term_columns(numbers)
    else:
        selection = select_terms(view, terms)
        numbers, more = selection.numbers, {"typed": selection.names, "status": selection.status}
        columns = view.term_columns(numbers)
        columns["term"] = [one or name for one, name in zip(columns["term"], selection.names, strict=True)]
    ic, counts, used = np.full(len(numbers), np.nan), np.full(len(numbers), np.nan), {}
    aspects = np.r_[view.ontology.aspect, -1][numbers]
    for aspect in view.aspects_of(numbers):
        nodes, found = view.nodes(aspect, numbers), view.information(aspect, method)
        used[aspect] = nodes[nodes >= 0]
        ic[nodes >= 0], counts[nodes >= 0] = found.ic[used[aspect]], found.counts[used[aspect]]
    attrs = view.provenance(**view.ic_settings(method, used), aspect=list(used))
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
    return table(columns, view.provenance())
