"""Write tables as TSV or CSV, with numpy alone."""

from collections.abc import Iterable, Sequence
from typing import Any, BinaryIO

import numpy as np
lazy import pandas as pd

from gokin.output.cells import delimited_cell, delimited_cells
from gokin.output.result import Result
from gokin.values import cell_text

_ROWS_AT_ONCE = 100_000


def write_delimited(parts: Iterable[pd.DataFrame | Result], stream: BinaryIO, separator: str) -> None:
    for number, part in enumerate(parts):
        named = list(part.columns.items() if isinstance(part, Result) else _plain_columns(part))
        if number == 0 and named:
            stream.write(f"{separator.join(delimited_cell(name, separator) for name, _ in named)}\n".encode())
        for start in range(0, len(part), _ROWS_AT_ONCE):
            cells = [_cells(column[start : start + _ROWS_AT_ONCE], separator) for _, column in named]
            stream.write("\n".join([*map(separator.join, zip(*cells, strict=True)), ""]).encode())


def _plain_columns(frame: pd.DataFrame) -> Iterable[tuple[str, Any]]:
    for name, column in frame.infer_objects().items():
        if isinstance(column.dtype, np.dtype) and column.dtype.kind in "biuf":
            yield str(name), column.to_numpy()
        elif column.dtype == "str":
            yield str(name), column.to_numpy(object, na_value="").tolist()
        elif column.dtype.kind in "biuf":
            kind = column.dtype.numpy_dtype  # type: ignore[union-attr]
            yield str(name), np.ma.masked_array(column.to_numpy(kind, na_value=0), column.isna().to_numpy())
        else:
            yield (
                str(name),
                ["" if gap else cell_text(one) for one, gap in zip(column, column.isna(), strict=True)],
            )


def _cells(column: Any, separator: str) -> Sequence[str]:
    if not isinstance(column, np.ndarray):
        return delimited_cells(column, separator)
    if column.dtype.kind not in "biuf":
        return delimited_cells(column.tolist(), separator)
    # Counts and p-values repeat, so each distinct number becomes text once.
    distinct, places = np.unique(np.asarray(column), return_inverse=True)
    texts = np.array(_number_texts(distinct), object)[places]
    if type(column) is not np.ndarray:
        texts[column.mask] = ""  # type: ignore[attr-defined]
    return texts.tolist()


def _number_texts(numbers: Any) -> list[str]:
    """The fewest digits that give the number back. NaN is an empty cell."""
    if numbers.dtype.kind != "f":
        return [str(one).lower() for one in numbers.tolist()]
    texts = numbers.astype(str).tolist() if numbers.dtype.itemsize < 8 else map(repr, numbers.tolist())
    return ["" if text == "nan" else text.removesuffix(".0") for text in texts]
