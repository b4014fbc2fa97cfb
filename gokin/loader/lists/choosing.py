"""Find the columns of a table that hold genes or terms."""

from collections.abc import Callable
from statistics import median
from typing import TypeAlias

from gokin.errors import a_few
from gokin.loader.tables.grid import SAMPLE_COLUMNS, SAMPLE_ROWS, Grid
from gokin.loader.tables.headings import (
    NO_VALUE,
    Headed,
    is_gene_heading,
    is_heading,
    is_number,
    is_row_numbers,
    is_varied_text,
)

Known: TypeAlias = Callable[[str], bool]


def sample_of(grid: Grid) -> Grid:
    """Rows from all over the table, whose top may be full of unknown names."""
    return grid.part(slice(None, None, 1 + len(grid.rows) // SAMPLE_ROWS))


def filled_columns(grid: Grid) -> dict[int, list[str]]:
    """A sample of each column's filled cells. Empty columns and row numbers are left out."""
    sample = sample_of(grid)
    width = min(max(map(len, sample.rows)), SAMPLE_COLUMNS)
    columns = {index: cells for index in range(width) if (cells := list(filter(None, sample.column(index))))}
    if len(columns) > 1 and is_row_numbers(grid.part(slice(SAMPLE_ROWS)).column(0)):
        del columns[0]
    return columns


def data_columns(table: Headed, known: Known) -> dict[int, list[str]]:
    """As `filled_columns`, and without numbers that have no header if another column may hold the genes."""
    columns, numbered = filled_columns(table.data), table.numbered_columns()
    if not numbered:
        return columns
    unnamed = table.data.part(slice(SAMPLE_ROWS)).column(numbered[-1])

    def share(cells: list[str]) -> float:
        return sum(map(known, cells)) / len(cells)

    unnamed_share = share(unnamed)
    # Many row numbers are Entrez ids by chance, but not nearly all of a long column.
    are_ids = len(unnamed) >= 20 and unnamed_share >= 0.95

    def may_hold_genes(header: str, cells: list[str]) -> bool:
        cells = [cell for cell in cells if cell not in NO_VALUE]
        numbers = [float(cell) for cell in cells if cell.isdecimal()]
        if len(numbers) < len(cells) and all(map(is_number, cells)):
            return False
        if is_gene_heading(header) or is_varied_text(cells):
            return True
        if numbers:
            # Ids tend to be larger than row numbers, counts and cluster numbers, and more often known.
            is_larger = median(numbers) > median(map(float, unnamed))
            is_better = len(set(cells)) == len(cells) and share(cells) >= 0.9 > unnamed_share
            return is_better or (is_larger and share(cells) >= max(unnamed_share, 0.5))
        return 2 * len(set(filter(known, cells))) > len(cells)

    others = {index: cells for index, cells in columns.items() if index not in numbered}
    if not are_ids and any(may_hold_genes(table.name(index), cells) for index, cells in others.items()):
        return others
    return {index: cells for index, cells in columns.items() if index >= numbered[-1]}


def name_columns(table: Headed, known: Known, *, leeway: float = 0.9) -> list[int]:
    """Rank the columns: first, from left to right, those with about the most known names."""
    scores, numbered, columns = {}, table.numbered_columns(), data_columns(table, known)
    top = table.data.part(slice(SAMPLE_ROWS))
    counters = [index for index in columns if is_row_numbers(top.column(index))]
    headed = [index for index in columns if is_gene_heading(table.name(index)) and index not in counters]
    for index, cells in columns.items():
        scores[index] = float(sum(map(known, cells)))
        if index in headed:  # beats chance even if no name is known, so that the error shows these names
            scores[index] = max(scores[index], 0.01 * (index == headed[0]))
        elif index not in numbered and all(is_number(cell) or cell in NO_VALUE for cell in cells):
            # Counts and cluster numbers are Entrez ids too, by chance.
            if index in counters:
                scores[index] *= 1e-7
            elif not (is_heading(table.name(index)) and len(set(cells)) == len(cells)):
                scores[index] *= 1e-6 if headed else 0.1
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
