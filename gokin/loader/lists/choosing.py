"""Find the columns of a table that hold genes or terms."""

from collections.abc import Callable
from typing import TypeAlias

from gokin.errors import a_few
from gokin.loader.grid import SAMPLE_ROWS, Grid
from gokin.loader.headings import Headed, is_heading, is_number, is_row_numbers

Known: TypeAlias = Callable[[str], bool]

_MOST_COLUMNS = 100


def sample_of(grid: Grid) -> Grid:
    """Rows from all over the table, whose top may be full of unknown names."""
    return grid.part(slice(None, None, 1 + len(grid.rows) // SAMPLE_ROWS))


def filled_columns(grid: Grid) -> dict[int, list[str]]:
    """A sample of each column's filled cells. Empty columns and row numbers are left out."""
    sample = sample_of(grid)
    width = min(max(map(len, sample.rows)), _MOST_COLUMNS)
    columns = {index: cells for index in range(width) if (cells := list(filter(None, sample.column(index))))}
    if len(columns) > 1 and is_row_numbers(grid.part(slice(SAMPLE_ROWS)).column(0)):
        del columns[0]
    return columns


def name_columns(table: Headed, known: Known, *, leeway: float = 0.9) -> list[int]:
    """Rank the columns: first, from left to right, those with about the most known names."""
    scores = {}
    for index, cells in filled_columns(table.data).items():
        scores[index] = float(sum(map(known, cells)))
        # Counts and cluster numbers are Entrez ids too, by chance.
        named = index < len(table.header) and is_heading(table.header[index])
        if all(map(is_number, cells)) and not (named and len(set(cells)) == len(cells)):
            scores[index] /= 10
    enough = leeway * max(scores.values(), default=0)
    return sorted(scores, key=lambda index: (-min(scores[index], enough), index)) or [0]


def given_column(table: Headed, column: str) -> int:
    """The position of the column that the user named or numbered."""
    names = [name.lower() for name in table.header]
    width = max(map(len, table.data.rows))
    if column.strip() in table.header:
        return table.header.index(column.strip())
    if column.strip().lower() in names:
        return names.index(column.strip().lower())
    if column.strip().isdecimal() and 1 <= int(column) <= width:
        return int(column) - 1
    choices = f"{a_few(filter(None, table.header), 20)} or " if table.header else ""
    raise table.data.error(f"there is no column {column!r}; choose {choices}a number from 1 to {width}")
