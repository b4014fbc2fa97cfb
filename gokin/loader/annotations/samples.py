"""Some rows of a streamed map as a Table, so that the table reader can find its header."""

import re
from typing import NamedTuple

from gokin.errors import InputError
from gokin.loader.annotations.head import GO_ID, Head, is_comment
from gokin.loader.tables.grid import Grid, Row, filled_width
from gokin.loader.tables.header import shown, split_header
from gokin.loader.tables.reading import table_below
from gokin.loader.tables.roles import TERM, headed
from gokin.loader.tables.table import Table
from gokin.notices import collected_notices

NO_TERM = re.compile(r"|-+|\.|NA|N/A|#N/A|nan|none|null|EC[: ].*|no[ _].*", re.IGNORECASE)
_BARE_IDS = re.compile(r"\d{7}(?:[,;| ]+\d{7})*[,;|]?")


class Sample(NamedTuple):
    table: Table
    columns: list[list[str]]  # the cells of the rows that have a GO id
    is_bare: bool  # the ids lack their `GO:`
    last_heading_line: int
    notes: list[str]


def holds_bare_ids(cells: list[str]) -> bool:
    """Whether a column holds seven-digit numbers, some of them padded with zeros as GO's are."""
    ids = [cell for cell in cells if _BARE_IDS.fullmatch(cell)]
    return 2 * len(ids) > sum(map(bool, cells)) and any(cell.startswith("00") for cell in ids)


def sample_of(head: Head, named: list[str]) -> Sample:
    rows = head.spread()
    has_ids = {line for line, row in rows.items() if any(map(GO_ID.search, row))}
    has_bare = {
        line
        for line, row in rows.items()
        if any(cell[:2] == "00" and _BARE_IDS.fullmatch(cell) for cell in row)
    }
    is_bare = len(has_bare - has_ids) > len(has_ids) or not has_ids
    annotated = sorted(line for line in (has_bare if is_bare else has_ids) if not is_comment(rows[line][0]))
    header_line = _header_line(rows, annotated[0] if annotated else None) if head.header is None else None
    # Whatever stands above the header is a title, a comment or a tool's log.
    passed = [line for line in rows if line < (header_line or 0) and not is_comment(rows[line][0])]
    data = {
        line: (row[0].lstrip("# "), *row[1:]) if line == header_line else row
        for line, row in rows.items()
        if line == header_line or (line > (header_line or 0) and not is_comment(row[0]))
    }
    if not data:
        raise InputError("there are no GO ids", file=head.file)
    grid = Grid(head.file, list(data.values()), list(data), "\t")
    if head.header is not None:
        header, below = head.header, grid
    else:
        hints = (
            [cell for cell in data[header_line] if cell and not cell.isdecimal()][:1] if header_line else []
        )
        with collected_notices():  # the load's summary says the same
            header, below, _ = split_header(grid, _holds_an_id, [*named, *hints])
    first = below.lines[0] if below.rows else max(data) + 1
    passed += [line for line in data if line < first]
    table = table_below(header, below)
    wanted = set(annotated) or set(below.lines)
    columns = [
        [cell for cell, line in zip(table.texts(index), table.lines, strict=True) if line in wanted]
        for index in range(table.width)
    ]
    notes = [f"took line {line} as a heading: {shown(rows[line])}" for line in passed]
    return Sample(table, columns, is_bare, max(passed, default=0), notes)


def _holds_an_id(cell: str) -> bool:
    return bool(GO_ID.search(cell) or _BARE_IDS.fullmatch(cell))


def _header_line(rows: dict[int, Row], first_annotated: int | None) -> int | None:
    """The row that names a column of terms, or else has words above the first GO id. It may start with #."""
    above = {
        line: row for line, row in rows.items() if line < (first_annotated or 30) and filled_width(row) > 1
    }
    for line, row in above.items():
        if headed(row, TERM):
            return line
    places = [index for index, cell in enumerate(rows.get(first_annotated or 0, ())) if _holds_an_id(cell)]
    for line, row in above.items():
        has_words = any(index < len(row) and not NO_TERM.fullmatch(row[index]) for index in places)
        if has_words and not re.search(r"\d{2}", row[0]):
            return line
        if not is_comment(row[0]):
            break
    return None
