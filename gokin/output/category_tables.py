"""The tables of genes in categories."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from gokin.analytics.arrays import Array, DatasetArrays, OntologyArrays, looked_up
from gokin.analytics.categories.assignment import Assignment
from gokin.analytics.enrichment.gene_lists import GeneLists
from gokin.analytics.enrichment.overrepresentation import Tests
from gokin.analytics.matched_names import OK, Selection
from gokin.output.enrichment_tables import count_columns, hit_columns, list_column
from gokin.output.result import table

NO_CATEGORY = "no category"


def placement_columns(
    assignment: Assignment,
    selection: Selection,
    categories: list[str],
    ontology: OntologyArrays,
    dataset: DatasetArrays,
) -> dict[str, Any]:
    rows = assignment.of_list(selection.numbers, selection.counted)
    status = np.array(selection.status, object)[rows.item]
    return {
        "gene": looked_up(selection.names, rows.item),
        "category": looked_up(categories, rows.category),
        "score": rows.score,
        "status": np.where((status == OK) & (rows.category < 0), NO_CATEGORY, status).tolist(),
        **ontology.columns(rows.term, "term", "term_name"),
        **ontology.columns(rows.ancestor, "ancestor", "ancestor_name"),
        **dataset.columns(selection.numbers[rows.item]),
    }


def size_columns(assignments: pd.DataFrame, categories: list[str]) -> dict[str, Any]:
    counts = assignments["category"].value_counts().reindex(categories, fill_value=0)
    others = assignments.loc[assignments["status"] != OK, "status"].value_counts(sort=False)
    with_terms = assignments.loc[assignments["status"].isin([OK, NO_CATEGORY]), "gene"].nunique()
    genes, status = np.r_[counts, others], [OK] * len(counts) + others.index.tolist()
    share = np.where(np.isin(status, [OK, NO_CATEGORY]), genes / max(with_terms, 1), np.nan)
    return {"category": categories + [""] * len(others), "genes": genes, "share": share, "status": status}


def tested_categories(
    lists: GeneLists,
    categories: list[str],
    tests: Tests,
    direction: str,
    shuffled: Mapping[str, Array],
    attrs: dict[str, Any],
) -> pd.DataFrame:
    """Each list's best category first. `shuffled` are the columns of that test, if it was asked for."""
    columns: dict[str, Any] = {"category": looked_up(categories, tests.labels), **list_column(lists, tests)}
    columns |= {**count_columns(tests, direction), **shuffled}
    columns |= {"direction": columns.pop("direction"), **hit_columns(lists, tests.hits)}
    order = np.lexsort((columns["p_value"], tests.lists))
    return table(columns, attrs).take(order[lists.genes.sizes[tests.lists] > 0]).reset_index(drop=True)
