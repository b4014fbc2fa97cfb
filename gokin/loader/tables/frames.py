"""A DataFrame or a Series as a table. Its cells become text only when they are asked for."""

from typing import Any

import numpy as np
import pandas as pd

from gokin.analytics.arrays import Array
from gokin.loader.tables.table import Table, without_decimal_point


def table_of_frame(frame: pd.DataFrame | pd.Series[Any]) -> Table:
    """The index comes first, as in a file, unless it only counts the rows or repeats a column."""
    file, index = f"the {type(frame).__name__}", frame.index
    has_index = not isinstance(index, pd.RangeIndex)
    if isinstance(frame, pd.Series):
        has_index = has_index and _holds_scores(frame)
        frame = frame.to_frame("" if frame.name is None else frame.name)
    levels = [
        index.get_level_values(level)
        for level, name in enumerate(index.names if has_index else ())
        if name is None or name not in frame.columns
    ]
    header = tuple("" if one is None else str(one) for one in [*(one.name for one in levels), *frame.columns])

    def column(number: int) -> pd.Series[Any]:
        return levels[number].to_series() if number < len(levels) else frame.iloc[:, number - len(levels)]

    def cells(number: int, rows: slice) -> list[str]:
        values = column(number).iloc[rows]
        if isinstance(values.dtype, pd.StringDtype):
            return list(map(str.strip, values.fillna("").to_numpy(object)))
        return ["" if gap else _text(one) for one, gap in zip(values.tolist(), values.isna(), strict=True)]

    def numbers(number: int) -> Array | None:
        values = column(number)
        return values.to_numpy(float, na_value=np.nan, copy=True) if values.dtype.kind in "iuf" else None

    return Table(file, header, len(header), range(1, len(frame) + 1), cells, numbers=numbers)


def _holds_scores(series: pd.Series[Any]) -> bool:
    """Whether the index, and not the values, may hold the names."""
    index = series.index
    if series.dtype.kind not in "iuf":
        return False
    return index.dtype.kind not in "iu" or index.name is not None or bool((series.dropna() % 1 != 0).any())


def _text(value: object) -> str:
    if isinstance(value, list | tuple | set | np.ndarray):
        return ", ".join(map(_text, sorted(value) if isinstance(value, set) else value))
    return without_decimal_point(str(value)) if isinstance(value, float) else str(value).strip()
