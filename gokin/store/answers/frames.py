"""Rows from the graph as a DataFrame."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

lazy import pandas as pd

from gokin.errors import InputError
from gokin.output.result import stamped
from gokin.store.manifest import Release
from gokin.store.reader import Store
from gokin.store.user_reads import run_query
from gokin.store.views.provenance import provenance_of
lazy from gokin.store.user_writes import run_edit


def frame(
    rows: Sequence[Any], columns: Sequence[str], release: Release, datasets: Iterable[str], /, **settings: Any
) -> pd.DataFrame:
    """An answer that rests on the ontology and these datasets."""
    return stamped(
        pd.DataFrame(list(rows), columns=list(columns)), provenance_of(release, datasets) | settings
    )


def _users_frame(rows: Sequence[Any], columns: Sequence[str], release: Release) -> pd.DataFrame:
    """Whole numbers stay whole beside a null."""
    found = frame(rows, columns, release, release.datasets)
    for place, dtype in enumerate(found.dtypes):
        if dtype.kind == "f" and not any(isinstance(row[place], float) for row in rows):
            found.isetitem(place, pd.array([row[place] for row in rows], "Int64"))
    return found


def cypher(store: Store, query: str, parameters: Mapping[str, Any], write: bool) -> pd.DataFrame:
    if not query.strip(" \t\r\n;"):
        raise InputError("the query is empty")
    if write:
        (columns, rows), release = run_edit(store, query, parameters)
    else:
        (columns, rows), release = run_query(store, query, parameters)
    return _users_frame(rows, columns, release)
