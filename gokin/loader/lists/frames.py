"""Choose a DataFrame's columns as those of a file are chosen."""

from typing import TYPE_CHECKING, Any

from gokin.errors import InputError
from gokin.loader.lists.choosing import Known, name_columns
from gokin.loader.lists.pairs import group_columns, pair_columns
from gokin.loader.tables.grid import SAMPLE_ROWS, Grid
from gokin.loader.tables.headings import Headed, announce, without_decimal_point

if TYPE_CHECKING:
    import pandas as pd

_NAME = "the DataFrame"


def names_in(frame: "pd.DataFrame", known: Known) -> "pd.Series[Any]":
    frame, table = _with_sample(frame)
    index = name_columns(table, known)[0]
    if len(table.header) > 1:
        announce(_NAME, f"took the names from {table.describe(index)}")
    return frame.iloc[:, index]


def pairs_in(frame: "pd.DataFrame", known: Known) -> list[tuple[Any, Any]]:
    frame, table = _with_sample(frame)
    return _rows(frame, *((0, 1) if len(table.header) == 2 else pair_columns(table, known)))


def groups_in(frame: "pd.DataFrame", known: Known) -> list[tuple[Any, Any]]:
    frame, table = _with_sample(frame)
    return _rows(frame, *group_columns(table, known))


def _rows(frame: "pd.DataFrame", first: int, second: int) -> list[tuple[Any, Any]]:
    return list(zip(frame.iloc[:, first].tolist(), frame.iloc[:, second].tolist(), strict=True))


def _with_sample(frame: "pd.DataFrame") -> tuple["pd.DataFrame", Headed]:
    """An index counts as a column, unless it only numbers the rows. Of several it is the last choice."""
    if frame.empty:
        raise InputError("it is empty", file=_NAME)
    is_copy = frame.index.name in frame.columns
    if not is_copy and (frame.index.name is not None or frame.index.dtype.kind not in "iu"):
        levels, width = frame.index.nlevels, len(frame.columns)
        frame = frame.reset_index(allow_duplicates=True)
        if width > 1:
            frame = frame.iloc[:, [*range(levels, levels + width), *range(levels)]]
    sample = frame.iloc[:: 1 + len(frame) // SAMPLE_ROWS]
    texts = sample.astype("str").fillna("").map(without_decimal_point)
    rows = list(texts.itertuples(index=False, name=None))
    return frame, Headed(tuple(map(str, frame.columns)), Grid(_NAME, rows, range(1, len(rows) + 1), "\t"))
