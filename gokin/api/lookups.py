"""Tables about given genes or terms: what their names matched, their annotations, IC and graph."""

from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.api.analysis import Analysis, stamped, table
from gokin.api.scoring import Items
from gokin.api.selection import (
    NO_TERMS,
    OK,
    Selection,
    all_genes,
    kind_of,
    read_names,
    select_genes,
    select_terms,
)
from gokin.errors import GokinError
from gokin.queries.store import Reader, Store
from gokin.vocabulary import ASPECTS, RELATIONS

if TYPE_CHECKING:
    import pandas as pd

_ANNOTATION = [
    "gene",
    "term",
    "name",
    "aspect",
    "evidence",
    "qualifier",
    "references",
    "id",
    "symbol",
    "status",
]


class ReleaseChangedError(GokinError):
    """The database no longer holds the release that the arrays came from."""


def gene_account(analysis: Analysis, genes: "Items | None") -> "pd.DataFrame":
    selection = all_genes(analysis) if genes is None else select_genes(analysis, genes)
    numbers = selection.numbers
    terms = np.r_[sum(analysis.corpus(aspect).genes.sizes for aspect in analysis.aspects), 0]
    columns = {
        "gene": selection.names,
        "status": selection.status,
        **analysis.gene_columns(numbers),
        "matched_by": [
            how if number >= 0 else "" for how, number in zip(selection.how, numbers, strict=True)
        ],
        "terms": terms[numbers],
        "candidates": [selection.candidates.get(place, "") for place in range(len(numbers))],
    }
    return table(columns, analysis.provenance())


def annotation_table(store: Store, analysis: Analysis, items: Items, negated: bool) -> "pd.DataFrame":
    import pandas as pd

    names = read_names(analysis, items, None)
    by_term = kind_of(names) == "term"
    selection = select_terms(analysis, names) if by_term else select_genes(analysis, names)

    def fetch(reader: Reader) -> list[dict[str, Any]]:
        if reader.release.stamp != analysis.snapshot.release.stamp:
            raise ReleaseChangedError
        if by_term:
            return _genes_of_terms(reader, analysis, selection)
        return _terms_of_genes(reader, analysis, selection, negated)

    frame = pd.DataFrame(store.read(fetch), columns=[*_ANNOTATION, "under"] if by_term else _ANNOTATION)
    return stamped(frame, analysis.provenance(**({} if by_term else {"negated": negated})))


def _filtered(
    analysis: Analysis, rows: list[dict[str, Any]], aspects: tuple[str, ...]
) -> list[dict[str, Any]]:
    accepted = analysis.filter
    kept = [
        {**row, "status": "obsolete term" if row["obsolete"] else OK}
        for row in rows
        if row["aspect"] in aspects
        and accepted.accepts_evidence(row["evidence"])
        and accepted.accepts_qualifier(row["qualifier"])
    ]
    return sorted(
        kept, key=lambda row: (row["id"], row["aspect"], row["term"], row["evidence"], row["qualifier"])
    )


def _terms_of_genes(
    reader: Reader, analysis: Analysis, selection: Selection, negated: bool
) -> list[dict[str, Any]]:
    ids = analysis.gene_columns(selection.numbers)["id"]
    keys = sorted({f"{analysis.snapshot.name}:{one}" for one in ids if one})
    rows = reader.rows(
        "gene_annotations", genes=keys, type="NOT_ANNOTATED_WITH" if negated else "ANNOTATED_WITH"
    )
    by_gene: dict[str, list[dict[str, Any]]] = {}
    for row in _filtered(analysis, rows, analysis.aspects):
        by_gene.setdefault(row["id"], []).append(row)
    return [
        {"gene": name, **row}
        for name, one, status in zip(selection.names, ids, selection.status, strict=True)
        for row in by_gene.pop(one, [{"id": one, "status": NO_TERMS if status == OK else status}])
    ]


def _genes_of_terms(reader: Reader, analysis: Analysis, selection: Selection) -> list[dict[str, Any]]:
    relations, result = "|".join(analysis.relations).upper(), []
    for name, term, status in zip(selection.names, selection.numbers, selection.status, strict=True):
        rows = []
        if status == OK:
            values = {
                "id": analysis.ontology.ids[term],
                "dataset": analysis.snapshot.name,
                "relations": relations,
            }
            rows = _filtered(analysis, reader.rows("term_annotations", **values), tuple(ASPECTS))
        result += [{"gene": row["symbol"] or row["id"], **row, "under": name} for row in rows]
        if not rows:
            result.append({"under": name, "status": "no genes" if status == OK else status})
    return result


def ic_table(analysis: Analysis, terms: "Items | None") -> "pd.DataFrame":
    import pandas as pd

    method, more = analysis.ic_method(), {}
    if terms is None:
        numbers = np.sort(np.concatenate([analysis.graph(aspect).terms for aspect in analysis.aspects]))
        columns = analysis.term_columns(numbers)
    else:
        selection = select_terms(analysis, terms)
        numbers, more = selection.numbers, {"typed": selection.names, "status": selection.status}
        columns = analysis.term_columns(numbers)
        columns["term"] = [one or name for one, name in zip(columns["term"], selection.names, strict=True)]
    ic, counts, used = np.full(len(numbers), np.nan), np.full(len(numbers), np.nan), {}
    aspects = np.r_[analysis.ontology.aspect, -1][numbers]
    for aspect in analysis.aspects_of(numbers):
        nodes, found = analysis.nodes(aspect, numbers), analysis.information(aspect, method)
        used[aspect] = nodes[nodes >= 0]
        ic[nodes >= 0], counts[nodes >= 0] = found.ic[used[aspect]], found.counts[used[aspect]]
    attrs = analysis.provenance(**analysis.ic_settings(method, used), aspect=list(used))
    facts = {
        "ic": ic,
        "count": pd.array(counts, "Int64"),
        "aspect": np.array([*ASPECTS, ""])[aspects].tolist(),
    }
    return table({**columns, **facts, **more}, attrs)


def graph_above(analysis: Analysis, terms: Items) -> "pd.DataFrame":
    selection = select_terms(analysis, terms)
    given = selection.numbers[selection.counted]
    parts: list[tuple[Array, Array, Array]] = [(np.empty(0, int),) * 3]
    for aspect in analysis.aspects_of(given):
        graph = analysis.graph(aspect)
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
        **analysis.term_columns(child),
        "parent": analysis.term_columns(parent)["term"],
        "relation": np.array([*RELATIONS, ""])[relation].tolist(),
        "given": np.isin(child, given),
    }
    return table(columns, analysis.provenance())
