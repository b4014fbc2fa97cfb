"""What counts as a list or a table, and the options that say how one is read."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, TypeAlias

from gokin.sources import Source

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Column:
    """One column of a file, by its header or its number from 1, to use as a list."""

    source: Source
    column: str | int | None


# Names, or a file that holds them. A lone string is a path.
Items: TypeAlias = "Iterable[str] | str | PathLike[str] | Source | Column | pd.DataFrame"
