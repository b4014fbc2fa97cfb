"""Find the columns of a table that hold genes or terms."""

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from gokin.loader.tables.grid import SAMPLE_COLUMNS
from gokin.loader.tables.roles import GENE, NAME, ROLES, TERM, folded, given_column, headed, question
from gokin.loader.tables.table import Table, is_number, is_unnamed
from gokin.vocabulary import term_id

# Gives what a cell names, such as a gene's id, or a false value if it names nothing.
Known: TypeAlias = Callable[[str], object]

AGREEMENT = 0.9  # the share of rows in which two columns must name the same gene
GO_ID = re.compile(r"(?<![A-Za-z\d])GO[:_] ?\d\w*", re.IGNORECASE | re.ASCII)
_MOST_LABELS = 30
# Headers of numbers that are no ids.
_QUANTITY = re.compile(r"count|^n$|^num|rank|size|length|start|^end$|position|mean|total|peptides|^chr")


def name_columns(table: Table, known: Known | None = None) -> list[int]:
    """The columns of genes, best first. Later ones may name the same genes in another way.

    Without `known`, as at load, the first column of varied identifiers stands in for the plausible one.
    """
    option = f"{table.prefix}column"
    if table.column is not None:
        return [given_column(table, table.column, option)]
    if table.width == 1 or not len(table):
        return [0]
    found = [index for index in headed(table.header, GENE) if table.sample(index)]
    if known and len(found) > 1 and folded(table.name(found[0])) == folded(table.name(found[1])):
        _require_agreement(table, found[:2], known, "genes", option)
    row_names = [index for index in range(min(len(table.header), 3)) if is_unnamed(table.name(index))]
    vague = headed(table.header, NAME)
    if not found:
        plausible = plausible_names(table, known)
        found = [index for index in vague if index in plausible][:1] or plausible[: None if known else 1]
        if not found:
            raise question(table, "genes", [], option)
        if known:
            _require_agreement(table, found, known, "genes", option)

    def may_fill(index: int) -> bool:
        if table.is_numeric(index):
            return known is not None and agree(table, found[0], index, known)
        return _is_identifiers(table.sample(index))

    return found + [index for index in vague + row_names if index not in found and may_fill(index)]


def plausible_names(table: Table, known: Known | None, among: Sequence[int] | None = None) -> list[int]:
    """Columns of many different known names. Failing those, of unknown identifiers, and then of numbers."""
    taken = {index for role in ROLES if role not in (GENE, NAME) for index in headed(table.header, role)}
    columns = {
        index: cells
        for index in (range(min(table.width, SAMPLE_COLUMNS)) if among is None else among)
        if not table.is_counter(index) and (cells := table.sample(index))
    }
    # Genes may stand under another role's header, such as `label`, if only numbers are left.
    rest = {index: cells for index, cells in columns.items() if index not in taken}
    if all(map(table.is_numeric, rest)) and known:
        rest |= {
            index: cells
            for index, cells in columns.items()
            if not table.is_numeric(index) and not is_label(cells) and share_known(cells, known) >= 0.8
        }
    columns = rest
    texts = [index for index in columns if not table.is_numeric(index)]
    numbers = [
        index
        for index, cells in columns.items()
        if all(map(str.isdecimal, cells))
        and "0" not in cells
        and not _QUANTITY.search(folded(table.name(index)))
    ]
    identifiers = [index for index in texts if _is_identifiers(columns[index])]
    if known is None:
        return (
            identifiers or [index for index in texts if not any(map(GO_ID.search, columns[index]))] or numbers
        )
    if texts == identifiers and len(texts) == 1 and not numbers:
        return texts
    share = {index: share_known(columns[index], known) for index in texts + numbers}
    names = [index for index in texts if share[index] >= 0.2 and not is_label(columns[index])]
    # Many counts are Entrez ids by chance, but not nearly all of a long column.
    ids = [index for index in numbers if share[index] >= 0.95 and len(set(columns[index])) >= 20]
    repeated = [index for index in texts if share[index] >= 0.8 and len(set(columns[index])) > 2]
    found = names or ids or identifiers or repeated + numbers or (texts if len(texts) == 1 else [])
    return sorted(found, key=lambda index: (-share[index], -sum(map(len, columns[index]))))


def share_known(cells: Sequence[str], known: Known) -> float:
    """Of the different cells. A protein group is known if a member is."""
    different = set(cells)
    hits = sum(bool(known(cell) or any(map(known, _members(cell)))) for cell in different)
    return hits / max(len(different), 1)


def _members(cell: str) -> list[str]:
    return [part for part in cell.split(";")[:5] if part and not is_number(part)] if ";" in cell else []


def is_label(cells: Sequence[str]) -> bool:
    """Whether a column repeats a few values, as one of clusters or of `up` and `down` does."""
    return len(set(cells)) <= min(_MOST_LABELS, 2 * len(cells) / 3)


def _is_identifiers(cells: Sequence[str]) -> bool:
    words = sum(cell.count(" ") < 2 and not GO_ID.search(cell) for cell in cells)
    return not is_label(cells) and 10 * words >= 9 * len(cells)


def agree(table: Table, first: int, second: int, known: Known) -> bool:
    """Whether two columns name the same thing, in the rows where both are known."""
    rows = zip(*(map(known, table.texts(index, table.spread)) for index in (first, second)), strict=True)
    same = [one == other for one, other in rows if one and other]
    return bool(same) and sum(same) >= AGREEMENT * len(same)


def _require_agreement(table: Table, columns: list[int], known: Known, what: str, option: str) -> None:
    if not all(agree(table, columns[0], other, known) for other in columns[1:]):
        raise question(table, what, sorted(columns), option)


def term_in(cell: str) -> str | None:
    """The GO id in a cell such as `DNA repair (GO:0006281)`."""
    found = GO_ID.search(cell)
    return term_id(found[0]) if found else None


def term_columns(table: Table) -> list[int]:
    """The columns of GO ids: those with a header of terms, or else all that are plausible."""

    def holds_ids(index: int, is_named: bool) -> bool:
        cells = table.sample(index)
        if cells and all(map(str.isdecimal, cells)):
            is_padded = all(len(cell) == 7 for cell in cells) and min(cells)[0] == "0"
            return is_padded or (is_named and not table.is_counter(index))
        return any(map(GO_ID.search, cells))

    named = [index for index in headed(table.header, TERM) if holds_ids(index, True)]
    if named:
        return named[:1]
    plausible = [index for index in range(min(table.width, SAMPLE_COLUMNS)) if holds_ids(index, False)]
    return [index for index in headed(table.header, NAME) if index in plausible][:1] or plausible


def term_column(table: Table, named: str | int | None = None, option: str = "column") -> int:
    """The column of terms, by the rule. `named` and `option` are for a command with a `term_column`."""
    if named is not None or table.column is not None:
        return given_column(table, str(table.column if named is None else named), option)
    if table.width == 1 or not len(table):
        return 0
    if not (found := term_columns(table)):
        raise question(table, TERM.what, [], option)
    _require_agreement(table, found, term_in, TERM.what, option)
    return found[0]


def term_texts(table: Table, index: int) -> list[str]:
    """A column of terms. Bare numbers become GO ids, if the column is named or laid out as such."""
    cells = table.texts(index)
    if table.column is None and table.width == 1 and index not in term_columns(table):
        return cells
    return [f"GO:{cell:0>7}" if cell.isdecimal() else cell for cell in cells]
