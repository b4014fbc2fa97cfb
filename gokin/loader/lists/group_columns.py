"""A table of groups: long, with a column of groups, or wide, with a column for each group."""

from dataclasses import replace

from gokin import limits
from gokin.loader.tables.aliases import GENE, GROUP, NAME
from gokin.loader.tables.column_kinds import ColumnKinds, Known, is_label, share_known
from gokin.loader.tables.grid import SAMPLE_COLUMNS
from gokin.loader.tables.roles import agree, find_column, given_column, headed, require_column
from gokin.loader.tables.table import Table, warn_of_lookalikes
from gokin.notices import log


def group_column(table: Table, named: str | int | None = None) -> int | None:
    """The column of groups that the user names, or that has such a header. It is never the names' own."""
    if named is not None:
        return given_column(table, named, GROUP.option)
    own = None if table.column is None else find_column(table, GENE, table.column)
    return next((index for index in headed(table.header, GROUP) if index != own and table.width > 1), None)


def require_group_column(table: Table, names: list[int]) -> int:
    """Where no header tells: the only column of labels beside the `names`, or else the only other one."""
    if names == [0] and _ends_in_words(table):
        return 1
    held = ColumnKinds(table, names)
    others = (held.words | held.prose | held.integers | held.terms) - held.row_numbers
    counted = {one for one in (0, 1) if table.width == 2 and table.is_counter(one)}  # a group each
    return require_column(table, GROUP, None, others & held.labels & held.with_over(1) or others or counted)


def _ends_in_words(table: Table) -> bool:
    """Where spaces divide the columns, a group in the last place may hold spaces."""
    return table.separator == " " and len(table.header) <= 2 and len(set(map(len, table.rows))) > 1


def group_texts(table: Table, index: int) -> list[str]:
    is_phrase = index == 1 and _ends_in_words(table)
    groups = [" ".join(row[1:]) for row in table.rows] if is_phrase else table.texts(index)
    warn_of_lookalikes(table.file, groups)
    return groups


def as_long(table: Table, known: Known) -> Table | None:
    """A wide table as one of `gene` and `group`. None if it is not wide."""
    if not (columns := _wide_columns(table, known)):
        return None
    start, groups = 0 if table.header else 1, table.header or table.rows[0]
    log.info("%s: took each of its %d columns as a group", table.file, len(columns))
    rows = [
        (cell, groups[index], line)
        for index in columns
        for cell, line in zip(table.texts(index)[start:], table.lines[start:], strict=True)
        if cell
    ]
    return replace(
        table.noting(groups="one a column"),
        header=("gene", "group"),
        width=2,
        lines=[row[2] for row in rows],
        cells=lambda index, part: [str(row[index]) for row in rows[part]],
        rows=(),
        numbers=lambda _: None,
    )


def _wide_columns(table: Table, known: Known) -> list[int]:
    """Each has a group's name above known names of one kind, and no two name the same genes."""
    has_role = any(headed(table.header, role) for role in (GENE, NAME, GROUP))
    if has_role or table.column is not None or table.width * len(table) > 2 * limits.TABLE_CELLS:
        return []
    columns = [n for n in range(table.width) if table.sample(n) and not table.holds_row_numbers(n)]
    groups, first = table.header or table.rows[0], columns[:SAMPLE_COLUMNS]
    samples = (table.sample(index)[not table.header :] for index in first)
    if len(columns) < 2 or any(is_label(cells) or share_known(cells, known) < 0.5 for cells in samples):
        return []
    are_names = not table.header and (table.is_numeric(first[0]) or share_known(groups, known) > 0.5)
    is_mixed = len(set(map(table.is_numeric, first))) > 1
    return (
        []
        if are_names or is_mixed or len(groups) <= columns[-1] or agree(table, first[0], first[1], known)
        else columns
    )
