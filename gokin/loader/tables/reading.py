"""The one table reader: text, a workbook, a DataFrame, a Series or an upload becomes a Table."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import cache
from typing import Any

from gokin import limits
from gokin.errors import a_few
from gokin.loader.opening import is_workbook, read_whole
from gokin.loader.tables.column_kinds import GO_ID, Known
from gokin.loader.tables.grid import COMMENT, SAMPLE_COLUMNS, SAMPLE_ROWS, Grid, Row, grid_of_rows, read_grid
from gokin.loader.tables.header import MOST_TITLE_ROWS, is_heading, split_header
from gokin.loader.tables.roles import ChoiceError
from gokin.loader.tables.table import Table, is_number
from gokin.notices import log
from gokin.options.tables import Column
from gokin.sources import Upload
from gokin.spelling import spelled
lazy from gokin.loader.tables.frames import table_of_frame
lazy from gokin.loader.tables.workbook import Workbook

# A bullet, a number or a label before the names on a line.
_LEAD_IN = re.compile(r"(?:[•*-]|\d+[.)]) +|(?P<label>[^:]{1,60}): +")


def read_table(
    items: Any, *, known: Known | None = None, named: Collection[Any] = (), two_columns: bool = False
) -> Table:
    """Read a source, a DataFrame or a Series, alone or in a `Column`. A Table is passed through.

    `known` recognises a cell that only a data row would hold; by default, one with a GO id. `named` are
    headers that the user gave. With `two_columns`, spaces divide the lines if nothing else does.
    """
    given = items if isinstance(items, Column) else Column(items)
    source, known = given.source, cache(known or GO_ID.search)
    named = [str(name) for name in (given.column, *named) if name is not None]
    if isinstance(source, Table):
        table = source
    elif hasattr(source, "iloc"):
        table = table_of_frame(source)
    elif is_workbook((upload := read_whole(source)).content):
        sheet, grid, sheets = _chosen_sheet(upload, given.sheet, known, f"{given.prefix}sheet")
        table = replace(table_of_grid(grid, known, named).noting(sheet=sheet), sheets=sheets)
    else:
        table = table_of_grid(_divided(read_grid(upload), known, bool(named), two_columns), known, named)
    if given.sheet is not None and "sheet" not in table.facts:
        option = f"{given.prefix}sheet"
        raise table.error(f"this is no workbook, so {spelled(option)} has no meaning", option=option)
    column = table.column if given.column is None else given.column
    return replace(table, column=column, prefix=given.prefix or table.prefix)


def table_of_grid(grid: Grid, known: Known | None = None, named: Collection[str] = ()) -> Table:
    header, data, facts = split_header(grid, known or GO_ID.search, named)
    return table_below(header, data).noting(**facts)


def table_below(header: tuple[str, ...], data: Grid) -> Table:
    if len(header) * len(data.rows) > 2 * limits.TABLE_CELLS:  # short rows under a very long header
        raise data.error(f"the table spans more than the limit of {limits.TABLE_CELLS:,} cells")
    width = max(len(header), max(map(len, data.rows), default=0))
    return Table(data.file, header, width, data.lines, data.column, data.separator or "\t", data.rows)


def choose_sheet(upload: Upload, named: str | int | None, known: Known, option: str) -> tuple[str, Grid]:
    """The sheet that the user names, or else the first that holds known names, as a legend does not."""
    return _chosen_sheet(upload, named, known, option)[:2]


def _chosen_sheet(
    upload: Upload, named: str | int | None, known: Known, option: str
) -> tuple[str, Grid, Row]:
    book = Workbook(upload)
    sheet = book.sheets[0]
    if named is not None:
        choices = {str(number): name for number, name in enumerate(book.sheets, 1)}
        choices |= {name.lower(): name for name in book.sheets}
        if not (sheet := choices.get(str(named).strip().lower(), "")):
            cause = f"there is no sheet {str(named)!r} that holds anything; choose {a_few(book.sheets, 20)}"
            error = ChoiceError(cause, file=upload.name, option=option)
            error.choices = tuple(book.sheets)
            raise error
    elif len(book.sheets) > 1:
        sheet = next(
            (name for name in book.sheets if _holds_names(book.rows(name, SAMPLE_ROWS), known)), sheet
        )
        others = a_few((repr(name) for name in book.sheets if name != sheet), 10)
        log.warning("%s: read sheet %r, and not %s; %s chooses.", upload.name, sheet, others, spelled(option))
    return sheet, grid_of_rows(book.rows(sheet), upload.name), tuple(book.sheets)


def _holds_names(rows: list[Row], known: Known) -> bool:
    for column in zip(*(row[:SAMPLE_COLUMNS] for row in rows), strict=True):
        cells = set(column) - {""}
        names = [cell for cell in cells if known(cell) and not is_heading(cell)]
        is_table = len(cells) >= 20  # among a legend's few words, one may be a gene's synonym
        if len(names) >= len(cells) * (0.2 if is_table else 0.5) > 0:
            return True
    return False


def _divided(grid: Grid, known: Known, is_named: bool, two_columns: bool) -> Grid:
    """Settle what divides the columns: a comma, semicolon or bar may be in a name, and spaces may divide."""
    if grid.separator == "\t":
        return grid
    sample = grid.sample()
    is_paragraph = not two_columns and not any(
        any(map(is_heading, row[1:SAMPLE_COLUMNS])) for row in grid.rows[:MOST_TITLE_ROWS]
    )
    if is_paragraph and any(_without_lead_in(row, known) != row for row in sample.rows):
        log.info("%s: passed over the bullets or labels that start its lines", grid.file)
        grid = replace(grid, rows=[_without_lead_in(row, known) for row in grid.rows])
        sample = grid.sample()
    if grid.separator:
        divided = [row for row in sample.rows if len(row) > 1]
        is_decimal_mark = all(" " in row[0] and is_number(",".join(row).split()[-1]) for row in divided)
        is_inside = is_decimal_mark or (not two_columns and _is_inside_names(sample, known))
        if 2 * len(divided) >= len(sample.rows) and not is_inside:
            return grid
        grid, sample = grid.unsplit(), sample.unsplit()
    lines = sample.column(0)
    spaced = [line for line in lines if " " in line and not known(line)]
    is_table = len(lines) > 1 and 2 * len(spaced) > len(lines)
    if is_table and not is_named:
        is_table = any(known(word.strip('"')) for line in spaced for word in line.split(maxsplit=10)[:10])
    return grid.split_on_spaces() if is_table or two_columns else grid


def _without_lead_in(row: Row, known: Known) -> Row:
    """A label is followed by names. If it is itself a name, as in `TP53: up`, it takes two of them."""
    if COMMENT.match(row[0]) or (lead_in := _LEAD_IN.match(row[0])) is None:
        return row
    rest = (row[0][lead_in.end() :], *row[1:])
    if label := lead_in["label"]:
        names = sum(bool(known(word.strip(",;"))) for word in " ".join(rest[:10]).split()[:10])
        if known(row[0]) or names < (2 if known(label) else 1):
            return row
    return rest


def _is_inside_names(sample: Grid, known: Known) -> bool:
    """Whether the separator is a part of names, as in `PIP1;2`, `TP53|7157` or a protein group."""
    first, mark = sample.rows[0], sample.separator
    if mark in ";|" and len(sample.rows) > 1 and is_heading(first[0]) and not known(first[0]):
        return len(first) == 1 and not sample.rows[1][0].isdecimal()
    divided = [row for row in sample.rows if len(row) > 1]
    if mark == "," and min(map(len, divided), default=0) > 2:
        return False
    whole = [
        mark.join(row) for row in divided if not re.search("[ :]", row[0]) and not any(map(GO_ID.search, row))
    ]
    return (
        2 * sum(bool(known(text)) for text in whole) >= len(divided) and len(sample.rows) + (mark != ";") > 1
    )
