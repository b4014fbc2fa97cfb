"""Tell comments, titles and the header from the data."""

import re
from collections.abc import Collection, Sequence
from itertools import compress, dropwhile
from typing import Any

from gokin.errors import a_few
from gokin.loader.tables.aliases import ALWAYS_HEADERS, GENE, HEADER_WORDS, ROLES
from gokin.loader.tables.column_kinds import GO_ID, NO_TERM, Known, is_label, kind_of_cells, share_known
from gokin.loader.tables.grid import COMMENT, SAMPLE_ROWS, Grid, Row, filled_width
from gokin.loader.tables.roles import folded, headed
from gokin.loader.tables.table import are_numbers, is_no_number, is_number, is_row_numbers, is_unnamed
from gokin.notices import log

_MADE_OF_WORDS = re.compile(rf"(?:(?:{HEADER_WORDS})s?){{1,5}}|x|v1|unnamed0")
_HAS_A_WORD = re.compile(
    rf"\b(?:{HEADER_WORDS}|table|supplementary|result|export|report|analysis)s?\b", re.IGNORECASE
)
# Short aliases, such as `t` and `p`, are also the names of genes.
_ALIASES = {alias for role in ROLES for alias in role.aliases if len(alias) > 3}
_DIGITS = re.compile(r"\d+")
MOST_TITLE_ROWS = 10
_MOST_CELLS = 50  # of a row or a column, to judge it by


def is_heading(text: str) -> bool:
    """Whether the text is a usual name for a column. NOT_A_GENE and gene12 are not."""
    key = folded(text) if len(text) < 60 else ""
    return key in _ALIASES or _MADE_OF_WORDS.fullmatch(key) is not None


def is_default_header(row: Row) -> bool:
    """Whether these are the names that pandas, R or a person gives to columns that have none."""
    names = tuple(dropwhile(is_unnamed, row)) or row
    by_pandas = all(name == str(number) for number, name in enumerate(names))
    by_r = len(row) > 1 and all(name in (f"V{number}", f"X{number}") for number, name in enumerate(names, 1))
    return by_pandas or by_r or names == ("x",) or set(map(str.lower, names[:2])) == {"a", "b"}


def shown(row: Row) -> str:
    return repr(a_few(filter(None, row)))


def without_comments(grid: Grid) -> tuple[Grid, Row]:
    """Drop lines that start with #. Also return the one just above the data, which may be a header."""
    starts = "\n" + "\n".join(grid.column(0))
    may_have_some = any(f"\n{mark}" in starts for mark in ("#", "sep=", "```"))
    keep = [not COMMENT.match(row[0]) for row in grid.rows] if may_have_some else []
    if all(keep):
        return grid, ()
    if not any(keep):
        raise grid.error("there is nothing but comments")
    lines = (str(line) for line, kept in zip(grid.lines, keep, strict=True) if not kept)
    log.info("%s: skipped comments, on line %s", grid.file, a_few(lines))
    above = grid.rows[keep.index(True) - 1] if not keep[0] else ("",)
    return grid.where(keep), (above[0].lstrip("# "), *above[1:])


def split_header(grid: Grid, known: Known, named: Collection[str] = ()) -> tuple[Row, Grid, dict[str, Any]]:
    """Return the header, which may be empty, the data, and what the result's settings should say.

    A first row stays data unless it reads as a title or a header. `named` are headers that the user gave.
    """
    data, comment = without_comments(grid)
    titles, header = _find_header(data.part(slice(SAMPLE_ROWS)), known, named)
    for line, row in zip(data.lines[:titles], data.rows[:titles], strict=True):
        log.warning("%s: took line %d as a title: %s", grid.file, line, shown(row))
    if len(header) == 1 or (header and not any(headed(header[:_MOST_CELLS], role) for role in ROLES)):
        log.info("%s: took line %d as the header: %s", grid.file, data.lines[titles], shown(header))
    skipped, first = titles + len(grid.rows) - len(data.rows), data.rows[titles]
    is_commented = len(comment) == len(first) and (any(comment[1:]) or is_heading(comment[0]))
    below = data.part(slice(titles + bool(header), None))
    return header or comment * is_commented, below, {"titles_and_comments": skipped} if skipped else {}


def _find_header(grid: Grid, known: Known, named: Collection[str]) -> tuple[int, Row]:
    """Return the number of rows above the header or the data, and the header."""
    width, wanted = grid.width(), {name.strip().lower() for name in named if not name.isdecimal()}
    titles, found = 0, tuple[str, ...]()
    for index, row in enumerate(grid.rows[:MOST_TITLE_ROWS]):
        below, cells = grid.part(slice(index + 1, None)), list(filter(None, row[:_MOST_CELLS]))
        header = _above_its_columns(row, below, known)
        is_title = _is_title(cells, grid.separator, width, known)
        if not wanted.isdisjoint(map(str.lower, row)):
            return index, header
        # Below a header, or below an unknown name in a plain list, it takes more to be the header.
        is_placed = _roles(row) > _roles(found) if found else index == titles or width > 1 or _is_certain(row)
        if is_placed and _spans(row, header, below, width, is_title) and _is_header(header, below, known):
            titles, found = index, header
        elif found or (not is_title and any(map(known, cells))):
            break
        elif is_title and index == titles and below.rows:
            titles += 1
    return titles, found


def _spans(row: Row, header: Row, below: Grid, width: int, is_title: bool) -> bool:
    """Whether the row reaches over the table. Above numbers, a few words do even if they read as a title."""
    is_lone = filled_width(row) == 1 < width
    if below.rows and len(header) >= width and any(map(is_number, below.rows[0])):
        return not (is_lone and " " in row[0])
    return not (is_title and (is_lone or len(row) < width)) and not (is_lone and len(header) != len(row) + 1)


def _roles(row: Row) -> tuple[bool, int]:
    return _is_certain(row), sum(folded(cell) in _ALIASES for cell in row[:_MOST_CELLS])


def _is_certain(cells: Sequence[str]) -> bool:
    return any(folded(cell) in ALWAYS_HEADERS for cell in cells[:_MOST_CELLS])


def _is_title(cells: list[str], separator: str, width: int, known: Known) -> bool:
    """Whether a row's filled cells read as a phrase, as `18S RRNA` does not."""
    words = " ".join(cells).split()[:_MOST_CELLS]
    names = [one for one in [cells[0], *words] if known(one) and not is_heading(one) and not is_number(one)]
    has_word = _HAS_A_WORD.search(" ".join(words)) and (len(words) > 1 or _is_certain(words))
    is_phrase = (len(words) > 3 or has_word) and (separator == " " or len(cells) <= max(1, width / 2))
    return bool(is_phrase) and cells[0] not in names and 2 * len(names) < len(words)


def _is_header(row: Row, below: Grid, known: Known) -> bool:
    """Some cell must be unlike its column, and none like it. Tables that were joined repeat their header."""
    rest = below.where([other != row for other in below.rows]).part(slice(_MOST_CELLS))
    row = row[:_MOST_CELLS]
    heads = [_heads(cell, rest.column(place), known, len(row) > 1) for place, cell in enumerate(row)]
    is_certain = heads[0] is not False and _is_certain(list(compress(row, heads)))
    if is_certain or (rest.rows and is_default_header(row)):
        return True
    has_row_names = not row[0] and are_numbers(rest.column(0))
    return (has_row_names or any(heads)) and False not in heads and (len(row) > 1 or bool(rest.rows))


def _heads(cell: str, column: list[str], known: Known, is_table: bool) -> bool | None:
    """True if the cell heads the column, False if it is one of its values, and None if it may be either."""
    if NO_TERM.fullmatch(cell) or is_no_number(cell):
        return None
    column = list(filter(None, column))
    shapes = {_DIGITS.sub("0", one) for one in column}
    if is_number(cell) or GO_ID.search(cell) or _DIGITS.sub("0", cell) in shapes:
        return False
    stem = re.sub(r"[12ab]$", "", cell.lower()) if is_table else cell  # of gene1 and protein_a
    is_usual, is_text = is_heading(cell) or is_heading(stem), kind_of_cells(column) in ("words", "prose")
    is_labels = len(column) > 3 and is_label(column)
    if known(cell) and not _is_certain([cell]):
        # Short labels, such as X and up, are often synonyms.
        is_above_names = is_text and (not is_labels or all(len(one) > 2 and known(one) for one in column))
        return False if is_above_names and not is_usual else None
    return is_usual or (is_table and (is_labels or not is_text)) or None


def _above_its_columns(header: Row, below: Grid, known: Known) -> Row:
    """R writes no header above its row names, which leaves its own one cell short."""
    if not below.rows or any(len(row) != len(header) + 1 for row in below.rows):
        return header
    first, second = below.column(0), below.column(1)
    if not any(below.column(len(header))):  # only a separator at the end of each line
        return ("", *header) if is_row_numbers(first) else header
    # Under `gene`, the names come second, unless it is the last column that lacks a header.
    are_names = first == second or (not are_numbers(second) and share_known(second, known) > 0.5)
    is_first = headed(header[:1], GENE) or _is_certain(header[:1])
    return header if is_first and not are_names and not are_numbers(first) else ("", *header)
