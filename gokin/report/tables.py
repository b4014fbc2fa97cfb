"""Result tables as the data that templates/tables.js shows."""

from typing import Any

import pandas as pd

# Each column's heading, and how its cells are shown. Downloads keep the API's column names.
_COLUMNS = {
    "gene": ("Gene", "name"),
    "id": ("Id", "name"),
    "terms": ("GO terms", "count"),
    "matched_by": ("Matched by", "name"),
    "candidates": ("Could be", "list"),
    "cluster": ("Cluster", "count"),
    "size": ("Size", "count"),
    "label_members": ("With that term", "count"),
    "median": ("Median similarity", "score"),
    "silhouette": ("Silhouette", "score"),
    "score": ("Score", "score"),
    "medoid": ("Most typical", "name"),
    "genes": ("Genes", "list"),
    "term": ("GO id", "name"),
    "name": ("Term", "text"),
    "term_name": ("Because of the term", "text"),
    "representative_name": ("Grouped under", "text"),
    "p_adjusted": ("Adjusted p", "p"),
    "fold_change": ("Fold", "number"),
    "study_count": ("In list", "count"),
    "background_count": ("In background", "count"),
    "expected": ("Expected", "number"),
    "label": ("Label", "text"),
    "category": ("Category", "text"),
}


def table_data(table: pd.DataFrame, name: str, shown: str) -> dict[str, Any]:
    """`shown` names the columns on the page, with spaces between. The download has them all."""
    keys = [key for key in shown.split() if key in table and (table.empty or (table[key] != "").any())]
    columns = [_column(key) for key in keys]
    rows = table.astype(object).where(table.notna(), None)
    for key in table.select_dtypes("float32"):  # its digits past the seventh are noise
        rows[key] = table[key].astype(float).round(6).astype(object).where(table[key].notna(), None)
    return {"name": name, "columns": columns, "keys": list(table.columns), "rows": rows.to_numpy().tolist()}


def _column(key: str) -> dict[str, str]:
    heading, kind = _COLUMNS.get(key, (key.replace("_", " ").capitalize(), "name"))
    return {"key": key, "heading": heading, "kind": kind}
