"""Whole-table operations on Arrow columns."""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

_SEPARATOR = "\x1f"
_BLANKS = {"string": "", "bool": False, "int64": 0}


def row_text(table: pa.Table, columns: Sequence[str]) -> pa.Array:
    """Give one string a row, equal for two rows when they are equal in `columns`."""
    parts = []
    for name in columns:
        column = table[name]
        if pa.types.is_list(column.type):
            parts += [pc.list_value_length(column).cast(pa.string()), pc.binary_join(column, "\x1e")]
        else:
            parts.append(column.cast(pa.string()))
    joined = pc.binary_join_element_wise(*parts, _SEPARATOR, null_handling="replace", null_replacement="\0")
    return joined.combine_chunks()


def among(values: Any, others: Any) -> Any:
    """Tell which of `values` are in `others`."""
    return pc.is_in(values, value_set=others)


def outside(values: Any, others: Any) -> Any:
    return pc.invert(among(values, others))


def count(flags: Any) -> int:
    return pc.sum(flags, min_count=0).as_py()


def where(table: pa.Table, flags: Any) -> pa.Table:
    """Filter rows, without a copy if all stay."""
    return table if count(flags) == len(table) else table.filter(flags)


def with_constant(table: pa.Table, name: str, value: Any) -> pa.Table:
    return table.append_column(name, pa.repeat(value, len(table)))


def filled(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """Give a table the schema's columns, with a blank for each value that it lacks."""

    def column(field: pa.Field) -> Any:
        blank = pa.scalar([] if pa.types.is_list(field.type) else _BLANKS[str(field.type)], field.type)
        if field.name not in table.column_names:
            return pa.repeat(blank, len(table))
        values = table[field.name].cast(field.type)
        return pc.coalesce(values, blank) if values.null_count else values

    return pa.table(list(map(column, schema)), schema=schema)


def distinct(table: pa.Table, columns: Sequence[str]) -> pa.Table:
    return table.select(columns).group_by(columns, use_threads=False).aggregate([])
