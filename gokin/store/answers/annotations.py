"""Genes' annotations, and terms' genes, in the release that the dataset was opened on."""

from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from gokin.analytics.arrays import looked_up
from gokin.analytics.matched_names import NO_TERMS, OK, Selection
from gokin.output.result import stamped
from gokin.queries.terms import Questions
from gokin.store.kept_reader import read_release
from gokin.store.views.view import DatasetView

_TEXTS = ["id", "symbol", "term", "name", "aspect", "evidence", "qualifier"]
_SCHEMA = pa.schema(
    {**dict.fromkeys(_TEXTS, pa.string()), "obsolete": pa.bool_(), "references": pa.list_(pa.string())}
)
_COLUMNS = ["gene", "term", "name", "aspect", "evidence", "qualifier", "references", "id", "symbol", "status"]
_MOST_KEYS = 2000  # past this, reading every gene is quicker than looking each one up


def annotation_table(view: DatasetView, selection: Selection, negated: bool) -> pd.DataFrame:
    def fetch(reader: Questions) -> pd.DataFrame:
        if selection.kind == "term":
            return _genes_of_terms(reader, view, selection, kind)
        return _terms_of_genes(reader, view, selection, kind)

    kind = "NOT_ANNOTATED_WITH" if negated else "ANNOTATED_WITH"
    found = read_release(view.store, view.snapshot.release, fetch, [view.snapshot.name])
    return stamped(
        found.fillna(dict.fromkeys([*_TEXTS, "gene"], "")),
        view.provenance(negated=negated, **selection.settings),
    )


def _rows(reader: Questions, view: DatasetView, query: str, **values: Any) -> pd.DataFrame:
    """A query's annotations that pass the filters, in a fixed order."""
    table = reader.table(query, **values).select(_SCHEMA.names).cast(_SCHEMA)
    rows = table.drop_columns("references").to_pandas()
    rows["references"] = pd.Series(table["references"].to_pylist(), dtype=object)
    rows["status"] = pd.array([OK, "obsolete term"], "str").take(rows["obsolete"].astype(int))
    for column, accepts in (
        ("evidence", view.filter.accepts_evidence),
        ("qualifier", view.filter.accepts_qualifier),
    ):
        rows = rows[rows[column].isin(list(filter(accepts, rows[column].dropna().unique())))]
    return rows.sort_values(["id", "aspect", "term", "evidence", "qualifier"])


def _terms_of_genes(reader: Questions, view: DatasetView, selection: Selection, kind: str) -> pd.DataFrame:
    dataset, ids = view.snapshot.name, looked_up(view.dataset.ids, selection.numbers)
    if len(ids) > _MOST_KEYS:
        rows = _rows(
            reader,
            view,
            "dataset_annotations",
            type=kind,
            dataset=dataset,
            aspects=list(view.aspects),
        )
    else:
        keys = sorted({f"{dataset}:{one}" for one in ids if one})
        rows = _rows(reader, view, "gene_annotations", type=kind, genes=keys, aspects=list(view.aspects))
    names = pd.DataFrame({"gene": selection.names, "id": ids, "why": selection.status}, dtype="str")
    names["key"] = names["id"].mask(names["id"].duplicated(), "")
    found = names.merge(rows.rename(columns={"id": "key"}), "left", "key")
    found["status"] = found["status"].fillna(found["why"].replace(OK, NO_TERMS))
    return found[_COLUMNS]


def _genes_of_terms(reader: Questions, view: DatasetView, selection: Selection, kind: str) -> pd.DataFrame:
    values = {"dataset": view.snapshot.name, "relations": "|".join(view.relations).upper()}
    parts = []
    for name, term, status in zip(selection.names, selection.numbers, selection.status, strict=True):
        rows = pd.DataFrame()
        if status == OK:
            rows = _rows(reader, view, "term_annotations", type=kind, id=view.ontology.ids[term], **values)
            rows["gene"] = np.where(rows["symbol"] == "", rows["id"], rows["symbol"])
        if rows.empty:
            rows = pd.DataFrame({"status": ["no genes" if status == OK else status]})
        parts.append(rows.assign(under=name))
    return (
        pd.concat(parts, ignore_index=True)
        .reindex(columns=[*_COLUMNS, "under"])
        .astype(dict.fromkeys([*_TEXTS, "gene"], "str"))
    )
