"""Result tables as the data that templates/tables.js shows."""

from typing import Any

import numpy as np
import pandas as pd

# Each column's heading, and how its cells are shown. Downloads keep the API's column names.
_COLUMNS = {
    "gene": ("As given", "name"),
    "symbol": ("Gene", "name"),
    "id": ("Id", "name"),
    "terms": ("GO terms", "count"),
    "matched_by": ("Matched by", "name"),
    "candidates": ("Could be", "list"),
    "lists": ("List", "list"),
    "cluster": ("Cluster", "count"),
    "size": ("Size", "count"),
    "label_members": ("With that term", "count"),
    "median": ("Median similarity", "score"),
    "silhouette": ("Silhouette", "score"),
    "score": ("Score", "score"),
    "symbols": ("Genes", "list"),
    "leading_edge_symbols": ("Leading edge", "list"),
    "term": ("GO id", "name"),
    "name": ("Term", "text"),
    "term_name": ("Because of the term", "text"),
    "representative_name": ("Theme", "text"),
    "p_adjusted": ("Adjusted p", "p"),
    "nes": ("NES", "score"),
    "fold_change": ("Fold", "number"),
    "study_count": ("In the list, against the background", "counts"),
    "expected": ("Expected", "number"),
    "label": ("Label", "text"),
    "category": ("Category", "text"),
}


def table_data(table: pd.DataFrame, name: str, shown: str) -> dict[str, Any]:
    """`shown` names the columns on the page, with spaces between. The download has them all."""
    cells = {str(key): _cells(column) for key, column in table.items()}
    keys = [
        key for key in shown.split() if key in cells and (table.empty or any(one != "" for one in cells[key]))
    ]
    for key, same in (("gene", "symbol"), ("term", "name")):
        if key in keys and same in keys and cells[key] == cells[same]:
            keys.remove(key)
    rows = list(zip(*cells.values(), strict=True))
    return {"name": name, "columns": list(map(_column, keys)), "keys": list(cells), "rows": rows}


def _cells(column: pd.Series[Any]) -> list[Any]:
    if column.dtype == np.float32:  # its digits past the seventh are noise
        column = column.astype(float).round(6)
    return np.where(column.notna(), column.to_numpy(object), np.array(None)).tolist()


def _column(key: str) -> dict[str, str]:
    heading, kind = _COLUMNS.get(key, (key.replace("_", " ").capitalize(), "name"))
    return {"key": key, "heading": heading, "kind": kind}
