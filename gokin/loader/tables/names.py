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
BARE_GO_IDS = re.compile(r"\d{7}(?:[,;| ]+\d{7})*[,;|]?")
NO_TERM = re.compile(r"|-+|\.|NA|N/A|#N/A|nan|none|null|EC[: ].*|no[ _].*", re.IGNORECASE)
_MOST_LABELS = 30
# Headers of numbers that are no ids.
_QUANTITY = re.compile(r"count|^n$|^num|rank|size|length|start|^end$|position|mean|total|peptides|^chr")


def name_columns(table: Table, known: Known | None = None, among: Sequence[int] | None = None) -> list[int]:
    """The columns of genes, best first. Later ones may name the same genes in another way.

    At load nothing is `known`. `among` are the columns that may be plausible.
    """
    option = f"{table.prefix}column"
    if table.column is not None:
        return [given_column(table, table.column, option)]
    if table.width == 1 or not len(table):
        return [0]
    found = [index for index in headed(table.header, GENE) if table.sample(index)]
    if known and len(found) > 1 and folded(table.name(found[0])) == folded(table.name(found[1])):
        _require_agreement(table, found[:2], known, GENE.what, option)
    vague = headed(table.header, NAME)
    if not found:
        plausible = plausible_names(table, known, among)
        found = [index for index in vague if index in plausible][:1] or plausible
        _require_agreement(table, found, known, GENE.what, option)
    if known is None:
        return found

    def may_fill(index: int) -> bool:
        is_numeric = table.is_numeric(index)
        return agree(table, found[0], index, known) if is_numeric else _is_identifiers(table.sample(index))

    row_names = [index for index in range(min(len(table.header), 3)) if is_unnamed(table.name(index))]
    return found + [index for index in vague + row_names if index not in found and may_fill(index)]


def plausible_names(table: Table, known: Known | None, among: Sequence[int] | None = None) -> list[int]:
    """Columns of many different known names. Failing those, of unknown identifiers, and then of numbers."""
    taken = {index for role in ROLES if role not in (GENE, NAME) for index in headed(table.header, role)}
    columns = {
        index: cells
        for index in (range(min(table.width, SAMPLE_COLUMNS)) if among is None else among)
        if (cells := table.sample(index)) and not (table.is_counter(index) and (known or table.width > 2))
    }
    texts = [index for index in columns if not table.is_numeric(index)]
    numbers = [
        index
        for index, cells in columns.items()
        if all(map(str.isdecimal, cells))
        and "0" not in cells
        and index not in taken
        and not _QUANTITY.search(folded(table.name(index)))
    ]
    if known is None:
        return _first_identifiers(table, sorted(texts, key=taken.__contains__), numbers)
    # Genes may stand under another role's header, such as `label`, if only numbers are left.
    texts = [index for index in texts if index not in taken] or [
        index for index in texts if not is_label(columns[index]) and share_known(columns[index], known) >= 0.8
    ]
    identifiers = [index for index in texts if _is_identifiers(columns[index])]
    share = {index: share_known(columns[index], known) for index in texts + numbers}
    names = [index for index in texts if share[index] >= 0.2 and not is_label(columns[index])]
    # Many counts are Entrez ids by chance, but not nearly all of a long column.
    ids = [index for index in numbers if share[index] >= 0.95 and len(set(columns[index])) >= 20]
    repeated = [index for index in texts if share[index] >= 0.8 and len(set(columns[index])) > 2]
    found = names or ids or identifiers or repeated + numbers
    return sorted(found, key=lambda index: (-share[index], -sum(map(len, columns[index]))))


def _first_identifiers(table: Table, texts: list[int], numbers: list[int]) -> list[int]:
    """Where no name is known: the first column of varied identifiers, and any that is far more varied.

    The genes stand before their GO ids, if anything plausible does, and without a header may be numbers.
    """
    terms = term_columns(table)
    words = [index for index in texts if index not in terms and not is_prose(table.sample(index))]
    if vague := [index for index in headed(table.header, NAME) if index in words + numbers]:
        return vague
    numbers = [one for one in numbers if not table.holds_row_numbers(one)] or ([] if words else numbers[-1:])
    size = {index: len(set(table.texts(index)) - {""}) for index in words + numbers}
    labels = {index for index in size if size[index] == 1 or is_label(table.sample(index))}
    few = {
        index for index in labels if size[index] <= 3
    }  # as `up` and `down` are; more may be a small map's genes
    found = words if table.header and not few.issuperset(words) else words + numbers
    before = [index for index in found if not terms or index < terms[0]] or found
    if not before:
        return [index for index in texts if terms and index < terms[0]][:1]

    def rivals(index: int, others: list[int]) -> list[int]:
        return [other for other in others if size[other] > 2 * size[index] or size[other] > size[index] == 1]

    beside = [index for index in before if index in words]
    first = next(index for index in before if not (index in few and rivals(index, beside)))
    if first in few:
        return [first, *(index for index in found if size[index] > size[first])]
    return [first, *rivals(first, words if first in labels else beside)]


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


def is_prose(cells: Sequence[str]) -> bool:
    """Whether a column holds descriptions. A space after a comma only divides names."""
    return 2 * sum(re.search(r"[^,;|/ ] (?![|/])", cell) is not None for cell in cells) > len(cells)


def _is_identifiers(cells: Sequence[str]) -> bool:
    words = sum(cell.count(" ") < 2 and not GO_ID.search(cell) for cell in cells)
    return not is_label(cells) and 10 * words >= 9 * len(cells)


def agree(table: Table, first: int, second: int, known: Known | None) -> bool:
    """Whether two columns name the same thing where both are known, or else tell the same things apart."""
    if known is None:
        pairs = set(filter(all, zip(table.texts(first), table.texts(second), strict=True)))
        return min(map(len, map(set, zip(*pairs, strict=True))), default=-1) >= AGREEMENT * len(pairs)
    rows = zip(*(map(known, table.texts(index, table.spread)) for index in (first, second)), strict=True)
    same = [one == other for one, other in rows if one and other]
    return bool(same) and sum(same) >= AGREEMENT * len(same)


def _require_agreement(table: Table, columns: list[int], known: Known | None, what: str, option: str) -> None:
    if not columns or not all(agree(table, columns[0], other, known) for other in columns[1:]):
        raise question(table, what, sorted(columns), option)


def term_in(cell: str) -> str | None:
    """The GO id in a cell such as `DNA repair (GO:0006281)`."""
    found = GO_ID.search(cell)
    return term_id(found[0]) if found else None


def lists_terms(cells: Sequence[str]) -> bool:
    """A definition or a description mentions a GO id only now and then."""
    filled = [cell for cell in cells if not NO_TERM.fullmatch(cell)]
    mentions = [cell for cell in filled if GO_ID.search(cell)]
    listed = [cell for cell in mentions if re.search(r"(?i)(^|[\[(:])GO[:_]", cell)]
    return bool(mentions) and (2 * len(listed) >= len(filled) or 10 * len(mentions) >= 9 * len(cells))


def term_columns(table: Table) -> list[int]:
    """The columns of GO ids: those with a header of terms, or else all that are plausible."""

    def holds_ids(index: int, is_named: bool) -> bool:
        cells = table.sample(index)
        if is_named and re.fullmatch(r"[\d,;| ]+", "".join(cells)):
            return not table.is_counter(index)
        bare = list(filter(BARE_GO_IDS.fullmatch, cells))
        return any(map(GO_ID.search, cells)) or (2 * len(bare) > len(cells) and min(bare)[0] == "0")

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
    found = term_columns(table)
    _require_agreement(table, found, term_in, TERM.what, option)
    return found[0]


def term_texts(table: Table, index: int) -> list[str]:
    """A column of terms. Bare numbers become GO ids, if the column is named or laid out as such."""
    cells = table.texts(index)
    if table.column is None and table.width == 1 and index not in term_columns(table):
        return cells
    return [f"GO:{cell:0>7}" if cell.isdecimal() else cell for cell in cells]
