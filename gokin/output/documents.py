"""Write a table with its settings, as JSON, Parquet or xlsx."""

import json
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import chain
from typing import Any, BinaryIO

import pandas as pd
import pyarrow as pa
lazy import pyarrow.parquet as pq
lazy import xlsxwriter

from gokin.errors import InputError
from gokin.values import cell_text

XLSX_ROWS, XLSX_COLUMNS, XLSX_CELL_LENGTH = 1_048_576, 16_384, 32_767


def write_document(parts: Iterable[pd.DataFrame], stream: BinaryIO, extension: str) -> None:
    if extension == "parquet":
        _write_parquet(parts, stream)
    else:
        (_write_json if extension == "json" else _write_xlsx)(pd.concat(parts), stream)


def _flat(frame: pd.DataFrame) -> pd.DataFrame:
    """Turn columns of lists, maps and mixed values into text."""
    flat = frame.infer_objects()
    flat.attrs = {}
    for position, dtype in enumerate(flat.dtypes):
        if pd.api.types.is_object_dtype(dtype):
            column = flat.iloc[:, position]
            flat.isetitem(position, column.map(cell_text, na_action="ignore").astype("str").array)
    return flat


def _write_parquet(parts: Iterable[pd.DataFrame], stream: BinaryIO) -> None:
    parts = iter(parts)
    first = next(parts)
    metadata = json.dumps(first.attrs)
    tables = (pa.Table.from_pandas(_flat(part), preserve_index=False) for part in chain([first], parts))
    table = next(tables)
    schema = table.schema.with_metadata({"gokin": metadata, "PANDAS_ATTRS": metadata})
    with pq.ParquetWriter(stream, schema, compression="zstd") as writer:
        for part in chain([table], tables):
            writer.write_table(part.cast(schema))


def _python_rows(frame: pd.DataFrame) -> list[list[Any]]:
    """Rows of plain values, with None where one is missing and no spurious digits on float32."""
    columns = []
    for _, column in frame.items():
        if column.dtype == "float32":
            column = pa.array(column).cast(pa.string()).cast(pa.float64()).to_pandas()
        columns.append(column.astype(object).where(column.notna(), None).tolist())
    return [list(row) for row in zip(*columns, strict=True)]


def json_rows(frame: pd.DataFrame) -> list[dict[str, Any]]:
    return [dict(zip(map(str, frame.columns), row, strict=True)) for row in _python_rows(frame)]


def _write_json(frame: pd.DataFrame, stream: BinaryIO) -> None:
    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else str(value)

    document = {"metadata": frame.attrs, "rows": json_rows(frame)}
    stream.write(json.dumps(document, ensure_ascii=False, default=plain).encode() + b"\n")


def require_xlsx_size(rows: int, columns: int) -> None:
    if rows >= XLSX_ROWS or columns > XLSX_COLUMNS:
        raise InputError(
            f"xlsx holds {XLSX_ROWS - 1:,} rows and {XLSX_COLUMNS:,} columns, and this result has "
            f"{rows:,} and {columns:,}; write tsv or parquet"
        )


def _write_xlsx(frame: pd.DataFrame, stream: BinaryIO) -> None:
    require_xlsx_size(*frame.shape)
    rows = [list(map(str, frame.columns)), *_python_rows(_flat(frame))]
    about = [[key, cell_text(value)[:XLSX_CELL_LENGTH]] for key, value in frame.attrs.items()]
    options = {"constant_memory": True, "nan_inf_to_errors": True, "remove_timezone": True}
    with xlsxwriter.Workbook(stream, options) as book:
        book.set_properties({"created": datetime(1980, 1, 1, tzinfo=UTC)})  # equal results, equal bytes
        as_text = book.add_format({"num_format": "@"})

        def write_text(sheet: Any, row: int, column: int, text: str, *_: Any) -> int:
            if len(text) > XLSX_CELL_LENGTH:
                raise InputError(
                    f"an xlsx cell holds {XLSX_CELL_LENGTH:,} characters, and one in row {row + 1} has "
                    f"{len(text):,}; write tsv or parquet"
                )
            return sheet.write_string(row, column, text, as_text)

        for name, cells in (("result", rows), ("about", about)):
            sheet = book.add_worksheet(name)
            sheet.add_write_handler(str, write_text)
            for number, row in enumerate(cells):
                sheet.write_row(number, 0, row)
        book.worksheets()[0].freeze_panes(1, 0)
