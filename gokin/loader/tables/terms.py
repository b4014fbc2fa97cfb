"""The columns of a table that hold GO ids."""

import re

from gokin.loader.tables.aliases import NAME, TERM
from gokin.loader.tables.column_kinds import GO_ID, ColumnKinds
from gokin.loader.tables.roles import agreed, given_column, headed
from gokin.loader.tables.table import Table
from gokin.vocabulary import term_id


def term_in(cell: str) -> str | None:
    """The GO id in a cell such as `DNA repair (GO:0006281)`."""
    found = GO_ID.search(cell)
    return term_id(found[0]) if found else None


def term_columns(table: Table) -> list[int]:
    """The first under a header of terms that has ids, even as bare numbers, or else all that list them."""
    for place in headed(table.header, TERM):
        cells = "\n".join(table.sample(place))
        if GO_ID.search(cells) or (re.fullmatch(r"[\d,;|\s]+", cells) and not table.is_counter(place)):
            return [place]
    found = sorted(ColumnKinds(table).terms)
    return [place for place in headed(table.header, NAME) if place in found][:1] or found


def term_column(table: Table, named: str | int | None, option: str) -> int:
    if named is not None or table.width == 1 or not len(table):
        return 0 if named is None else given_column(table, named, option)
    return agreed(table, term_columns(table), term_in, TERM.what, option)[0]


def term_texts(table: Table, index: int) -> list[str]:
    """A column of terms. Bare numbers become GO ids, if the column is named or laid out as such."""
    cells = table.texts(index)
    if table.column is None and table.width == 1 and index not in term_columns(table):
        return cells
    return [f"GO:{cell:0>7}" if cell.isdecimal() else cell for cell in cells]
