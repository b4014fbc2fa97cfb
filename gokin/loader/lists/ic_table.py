"""A table of information content, as `gokin ic` writes it."""

import json
import math
import re
from collections.abc import Iterator
from typing import TypeAlias

from gokin import limits
from gokin.errors import InputError, a_few
from gokin.loader.opening import read_whole
from gokin.loader.tables.grid import read_grid
from gokin.loader.tables.headings import announce, split_header
from gokin.sources import Source, Upload
from gokin.vocabulary import term_id

# A term, its value, and the line that they are on, if the format has lines.
_Entry: TypeAlias = tuple[object, object, int | None]
_NO_COLUMNS = "an IC table needs the columns term and ic"


def read_ic_table(source: Source) -> dict[str, float]:
    """Read TSV, CSV, xlsx, Parquet or JSON. Terms with an empty value are left out, and announced."""
    upload = read_whole(source)
    is_json = re.match(rb"(\xef\xbb\xbf)?\s*[{\[]", upload.content)
    reader = _parquet if upload.content.startswith(b"PAR1") else _json if is_json else _table
    values: dict[str, float] = {}
    empty = []
    for text, cell, line in reader(upload):
        try:
            term, value = _term(text), _value(cell)
            if value is None:
                empty.append(term)
            elif values.setdefault(term, value) != value:
                raise InputError(f"{term} has two different values")
        except InputError as error:
            raise InputError(error.cause, file=upload.name, line=line) from None
    if empty:
        announce(upload.name, f"{len(empty):,} terms have no value: {a_few(empty)}")
    if not values:
        raise InputError("there are no IC values", file=upload.name)
    return values


def _term(text: object) -> str:
    term = term_id(str(text))
    if term is None:
        raise InputError(f"{a_few([str(text)])!r} is not a GO id")
    return term


def _value(cell: object) -> float | None:
    text = str(cell)
    if text.lower() in ("", "none", "na", "nan"):
        return None
    try:
        # IC never reaches a thousand, so a comma can only be a decimal mark.
        value = float(text.replace(",", "."))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise InputError(f"IC must be a finite number of 0 or more, not {a_few([text])!r}")
    return value


def _table(upload: Upload) -> Iterator[_Entry]:
    grid = read_grid(upload)
    grid = grid if grid.separator else grid.split_on_spaces()
    table = split_header(grid, lambda cell: cell.upper().startswith(("GO:", "GO_")), "ic")
    term, value = table.find("term", "goid", "go", "id"), table.find("ic", "informationcontent")
    if not table.header and table.data.width() == 2:
        term, value = 0, 1
    if term is None or value is None:
        raise table.data.error(_NO_COLUMNS)
    return zip(table.data.column(term), table.data.column(value), table.data.lines, strict=True)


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
    except (KeyError, TypeError):
        raise InputError(f'{_NO_COLUMNS}, in each of its "rows"', file=upload.name) from None


def _parquet(upload: Upload) -> Iterator[_Entry]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        file = pq.ParquetFile(pa.BufferReader(upload.content))
        if file.metadata.num_rows > limits.LIST_ITEMS:
            raise InputError(f"there are more than the limit of {limits.LIST_ITEMS:,} rows", file=upload.name)
        if not {"term", "ic"} <= set(file.schema_arrow.names):
            raise InputError(_NO_COLUMNS, file=upload.name)
        return iter([(row["term"], row["ic"], None) for row in file.read(["term", "ic"]).to_pylist()])
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise InputError(f"the Parquet data is damaged ({error})", file=upload.name) from None
