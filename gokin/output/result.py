"""A result as plain columns, which a command can write without importing pandas."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

lazy import numpy as np
lazy import pandas as pd


@dataclass(frozen=True, eq=False)
class Result:
    """A table that is not yet a DataFrame. A column is an array of numbers, or a list of texts."""

    columns: Mapping[str, Any]
    attrs: Mapping[str, Any]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def to_frame(self) -> pd.DataFrame:
        """The same table in pandas.

        Returns
        -------
        A DataFrame, with the same `attrs`.

        Examples
        --------
        >>> data.enrichment(genes).to_frame().equals(data.enrich(genes))
        True
        """
        return table(self.columns, self.attrs)


def table(columns: Mapping[str, Any], attrs: Mapping[str, Any]) -> pd.DataFrame:
    """A plain list is a column of text."""
    typed = {name: pd.array(one, "str") if isinstance(one, list) else one for name, one in columns.items()}
    return stamped(pd.DataFrame(typed, copy=False), attrs)


def stamped(frame: pd.DataFrame, attrs: Mapping[Any, Any]) -> pd.DataFrame:
    frame.attrs = dict(attrs)
    return frame


def stacked(parts: Sequence[Mapping[str, Any]]) -> dict[str, Any]:
    """The columns of several tables, one below another."""
    return {
        name: list(chain.from_iterable(part[name] for part in parts))
        if isinstance(first, list)
        else np.concatenate([part[name] for part in parts])
        for name, first in parts[0].items()
    }


def merged(results: Mapping[str, Result]) -> Result:
    """Several studies give one table, whose settings hold each one's own under `tables`."""
    each = list(results.values())
    shared = {key: one for key, one in each[0].attrs.items() if all(r.attrs.get(key) == one for r in each)}
    tables = {
        title: {key: one for key, one in result.attrs.items() if key not in shared}
        for title, result in results.items()
    }
    sizes = dict(chain.from_iterable(one.attrs["list_sizes"].items() for one in each))
    return Result(stacked([one.columns for one in each]), {**shared, "list_sizes": sizes, "tables": tables})


def labelled(
    values: Any, columns: list[str], kind: str, rows: list[str], attrs: Mapping[str, Any]
) -> pd.DataFrame:
    """A matrix of numbers, whose rows are of one `kind`."""
    return stamped(pd.DataFrame(values, pd.Index(rows, name=kind), columns, copy=False), attrs)
