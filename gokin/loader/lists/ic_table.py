"""A table of information content, as `gokin ic` writes it."""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

lazy import pyarrow as pa
lazy import pyarrow.parquet as pq

from gokin import limits
from gokin.errors import InputError, a_few
from gokin.loader.opening import read_whole
from gokin.loader.tables.aliases import IC
from gokin.loader.tables.reading import read_table
from gokin.loader.tables.roles import find_column
from gokin.loader.tables.table import is_no_number
from gokin.loader.tables.terms import term_column, term_in, term_texts
from gokin.notices import log
from gokin.options.tables import Column
from gokin.sources import Upload

# A term, its value, and the line that they are on, if the format has lines.
type _Entry = tuple[object, object, int | None]
_NO_COLUMNS = "an IC table needs the columns term and ic"


def read_ic_table(items: Any) -> dict[str, float]:
    """Read a table, Parquet, JSON or a DataFrame. Terms with an empty value are left out, with a warning."""
    given = items if isinstance(items, Column) else Column(items)
    if hasattr(given.source, "iloc"):
        file, entries = "the table of IC", _table(given)
    else:
        upload = read_whole(given.source)
        file, is_json = upload.name, re.match(rb"(\xef\xbb\xbf)?\s*[{\[]", upload.content)
        if upload.content.startswith(b"PAR1"):
            entries = _parquet(upload)
        else:
            entries = _json(upload) if is_json else _table(replace(given, source=upload))
    values: dict[str, float] = {}
    empty = []
    for text, cell, line in entries:
        try:
            term, value = _term(text), _value(cell)
            if value is None:
                empty.append(term)
            elif values.setdefault(term, value) != value:
                raise InputError(f"{term} has two different values")
        except InputError as error:
            raise InputError(error.cause, file=file, line=line) from None
    if empty:
        log.warning("%s: %d terms have no value: %s", file, len(empty), a_few(empty))
    if not values:
        raise InputError("there are no IC values", file=file)
    return values


def _term(text: object) -> str:
    term = term_in(str(text))
    if term is None:
        raise InputError(f"{a_few([str(text)])!r} is not a GO id")
    return term


def _value(cell: object) -> float | None:
    text = str(cell)
    if is_no_number(text):
        return None
    try:
        # IC never reaches a thousand, so a comma can only be a decimal mark.
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise InputError(f"IC must be a finite number of 0 or more, not {a_few([text])!r}")
    return value


def _table(given: Column) -> Iterator[_Entry]:
    table = read_table(given, named=["ic"], two_columns=True)
    value = find_column(table, IC)
    if value is None and (table.width != 2 or any(table.header[1:])):
        raise table.error(_NO_COLUMNS)
    value = 1 if value is None else value
    term = 1 - value if table.width == 2 else term_column(table, table.column, "column")
    return zip(term_texts(table, term), table.cells(value, slice(None)), table.lines, strict=True)


def _json(upload: Upload) -> Iterator[_Entry]:
    try:
        document = json.loads(upload.content)
        rows = document["rows"] if isinstance(document, dict) else document
        return iter([(row["term"], row["ic"], None) for row in rows])
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not valid JSON: {error.msg}", file=upload.name, line=error.lineno
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"this is not valid JSON: {error}", file=upload.name) from None
    except KeyError, TypeError:
        raise InputError(f'{_NO_COLUMNS}, in each of its "rows"', file=upload.name) from None


def _parquet(upload: Upload) -> Iterator[_Entry]:
    try:
        file = pq.ParquetFile(pa.BufferReader(upload.content))
        if file.metadata.num_rows > limits.LIST_ITEMS:
            raise InputError(f"there are more than the limit of {limits.LIST_ITEMS:,} rows", file=upload.name)
        if not {"term", "ic"} <= set(file.schema_arrow.names):
            raise InputError(_NO_COLUMNS, file=upload.name)
        return iter([(row["term"], row["ic"], None) for row in file.read(["term", "ic"]).to_pylist()])
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"the Parquet data is damaged ({error})", file=upload.name) from None
