"""Tables with two things in each row: a pair of names, or a name and its group."""

from functools import cache

from gokin.loader.lists.choosing import Known, data_columns, name_columns, sample_of
from gokin.loader.tables.grid import Grid, read_grid
from gokin.loader.tables.headings import Headed, announce, split_header
from gokin.sources import Source

_GROUP_HEADERS = ("cluster", "group", "module", "class", "category", "label", "pathway", "family", "set")


def read_pairs(source: Source, *, known: Known) -> tuple[list[str], list[str]]:
    """Return the first and the second name of every row."""
    known = cache(known)
    table = _read_table(source, known)
    grid = table.data
    first, second = pair_columns(table, known)
    if grid.separator == " ":
        widths = list(map(len, grid.rows))
        if max(widths) > (usual := grid.width()):
            cause = "more words than in other rows; divide the columns with tabs if names hold spaces"
            raise grid.error(cause, next(row for row, width in enumerate(widths) if width > usual))
    return _filled(table, first), _filled(table, second)


def pair_columns(table: Headed, known: Known) -> tuple[int, int]:
    ranking = name_columns(table, known, leeway=0.5)
    if len(ranking) < 2:
        raise table.data.error("a table of pairs needs two columns", 0)
    first, second = sorted(ranking[:2])
    if len(ranking) > 2 or first:
        announce(table.data.file, f"took the pairs from {table.describe(first)} and {table.describe(second)}")
    return first, second


def read_groups(source: Source, *, known: Known) -> list[tuple[str, str]]:
    """Return each row's item and its group, which is "" where the table gives none."""
    known = cache(known)
    table = _read_table(source, known)
    grid = table.data
    item, group = group_columns(table, known)
    groups = grid.column(group)
    if grid.separator == " " and group > item and len(table.header) <= 2:
        groups = [" ".join(row[group:]) for row in grid.rows]
    return list(zip(_filled(table, item), groups, strict=True))


def group_columns(table: Headed, known: Known) -> tuple[int, int]:
    """The column of the items, and that of their groups."""
    grid = table.data
    group = table.find(*_GROUP_HEADERS)
    item = table.find("gene")
    if item is None:
        item = next((index for index in name_columns(table, known) if index != group), 0)
    others = [index for index in data_columns(table, known) if index != item]
    if group is None or group == item:
        if not others and (item == 0 or table.numbered_columns()):
            raise grid.error("a table of groups needs two columns: the gene and its group", 0)
        group = next((index for index in others if index > item), others[0] if others else 0)
    if len(others) > 1 or item:
        announce(grid.file, f"took names from {table.describe(item)} and groups from {table.describe(group)}")
    return item, group


def _read_table(source: Source, known: Known) -> Headed:
    grid = read_grid(source)
    return split_header(grid.split_on_spaces() if _has_one_column(grid) else grid, known)


def _has_one_column(grid: Grid) -> bool:
    rows = sample_of(grid).rows
    return grid.separator != "\t" and 2 * sum(len(row) > 1 for row in rows) < len(rows)


def _filled(table: Headed, index: int) -> list[str]:
    cells = table.data.column(index)
    if "" in cells:
        raise table.data.error(f"{table.describe(index)} is empty", cells.index(""))
    return cells
