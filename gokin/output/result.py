"""A result as plain columns, which a command can write without importing pandas."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False)
class Result:
    """A table that is not yet a DataFrame. A column is an array of numbers, or a list of texts."""

    columns: Mapping[str, Any]
    attrs: Mapping[str, Any]

    def __len__(self) -> int:
        return len(next(iter(self.columns.values()), ()))

    def to_frame(self) -> "pd.DataFrame":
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


def table(columns: Mapping[str, Any], attrs: Mapping[str, Any]) -> "pd.DataFrame":
    """A plain list is a column of text."""
    import pandas as pd

    typed = {name: pd.array(one, "str") if isinstance(one, list) else one for name, one in columns.items()}
    return stamped(pd.DataFrame(typed, copy=False), attrs)


def stamped(frame: "pd.DataFrame", attrs: Mapping[Any, Any]) -> "pd.DataFrame":
    frame.attrs = dict(attrs)
    return frame
