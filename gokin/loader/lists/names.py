"""A list of genes or terms: one a line, pasted with commas or spaces, or a column of a table."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice

from gokin import limits
from gokin.errors import InputError, a_few
from gokin.loader.lists.choosing import Known, filled_columns, given_column, name_columns, sample_of
from gokin.loader.lists.printed import printed_names, without_pandas_lines
from gokin.loader.opening import ZIP, read_whole
from gokin.loader.tables.grid import Grid, filled_width, read_grid
from gokin.loader.tables.headings import Headed, announce, is_heading, is_number, split_header
from gokin.sources import Source

_BEFORE_GO_ID = re.compile(r"(?<![\s,;|])[\s,;|]++(?=GO[:_] ?\d)", re.IGNORECASE)
_BULLET = re.compile(r"^([•*-]|\d+[.)]) +")
_MOST_WORDS_IN_A_NAME = 3


def read_list(source: Source, *, known: Known, column: str | None = None) -> list[str]:
    """Return the names as typed, in order and with repeats.

    `known` says whether a name is a gene or a term. `column` is a header name, or a number from 1.
    """
    known = cache(known)
    upload = without_pandas_lines(read_whole(source))
    too_many = InputError(f"there are more than the limit of {limits.LIST_ITEMS:,} names", file=upload.name)
    # Refuse early, while it is cheap. The margin is for blank lines and titles.
    if not upload.content.startswith(ZIP) and upload.content.count(b"\n") > 2 * limits.LIST_ITEMS + 100:
        raise too_many
    printed = printed_names(upload) if column is None else None
    found = _names_in_grid(read_grid(upload), known, column) if printed is None else filter(None, printed)
    names = list(islice(found, limits.LIST_ITEMS + 1))
    if not names:
        raise InputError("there are no names", file=upload.name)
    if len(names) > limits.LIST_ITEMS:
        raise too_many
    return names


def _names_in_grid(grid: Grid, known: Known, column: str | None) -> Iterable[str]:
    table = split_header(_divided(grid, known, column), known, column)
    grid = table.data
    if column is not None:
        return _column(table, given_column(table, column))
    if len(filled_columns(grid)) == 1 and max(map(filled_width, grid.rows)) == 1:
        return (name for row in grid.rows for name in _names_in(row[0], known))
    if not table.header and _is_pasted(grid, known):
        if len(grid.rows) > 1:
            announce(grid.file, "took every cell as a name; --column chooses a single column")
        joiner = grid.separator if grid.separator in " ;|" else "\t"
        return (name for row in grid.rows for name in _names_in(joiner.join(row), known))
    index = name_columns(table, known)[0]
    announce(grid.file, f"took the names from {table.describe(index)}; --column chooses another")
    return _column(table, index)


def _divided(grid: Grid, known: Known, column: str | None) -> Grid:
    """Settle what divides the columns: a comma or a semicolon may be in a name, and spaces may divide."""
    if grid.separator == "\t":
        return grid
    if any(map(_BULLET.match, sample_of(grid).column(0))):
        grid = replace(grid, rows=[(_BULLET.sub("", row[0]), *row[1:]) for row in grid.rows])
    sample = sample_of(grid)
    if grid.separator:
        divided = [row for row in sample.rows if len(row) > 1]
        whole = [grid.separator.join(row) for row in divided if " " not in row[0] and ":" not in row[0]]
        is_inside_names = 2 * sum(map(known, whole)) >= len(divided)
        is_decimal_mark = all(" " in row[0] and is_number(",".join(row).split()[-1]) for row in divided)
        if 2 * len(divided) >= len(sample.rows) and not is_inside_names and not is_decimal_mark:
            return grid
        grid, sample = grid.unsplit(), sample.unsplit()
    lines = sample.column(0)
    spaced = [line for line in lines if " " in line and not known(line)]
    has_names = any(known(word.strip('"')) for line in spaced for word in line.split(maxsplit=10)[:10])
    if len(lines) > 1 and 2 * len(spaced) > len(lines) and (has_names or column is not None):
        return grid.split_on_spaces()
    return grid


def _is_pasted(grid: Grid, known: Known) -> bool:
    """Whether every cell is a name, as in a paragraph of names that runs over several lines."""
    if len(grid.rows) == 1:
        return True
    columns = list(filled_columns(grid).values())
    kinds = {all(map(is_number, cells)) for cells in columns}
    if len(kinds) > 1 or len(columns) == 1:
        return False
    is_ragged = len(set(map(filled_width, grid.rows))) > 1
    if grid.separator == "\t" and not is_ragged:
        return False
    further = [cell for cells in columns[1:] for cell in cells if not is_heading(cell)]
    is_regular = len(grid.rows) > 2 and len(set(map(len, grid.rows))) == 1
    if is_regular and any(4 * len(set(cells)) <= 3 * len(cells) for cells in columns[1:]):
        return False  # labels such as `up` or `A`, which some datasets know as names
    shares = [sum(map(known, cells)) / len(cells) for cells in (columns[0], further) if cells]
    if grid.separator == "\t":  # a table with gaps, unless only its last row is short
        return len(set(map(filled_width, grid.rows[:-1]))) == 1 and len(columns) > 2 and min(shares) > 0.5
    return min(shares) >= 0.5 * max(shares) > 0


def _column(table: Headed, index: int) -> list[str]:
    cells = table.data.column(index)
    empty = [str(line) for line, cell in zip(table.data.lines, cells, strict=True) if not cell]
    if empty:
        announce(
            table.data.file, f"{table.describe(index)} is empty in {len(empty):,} rows: line {a_few(empty)}"
        )
    return list(filter(None, cells))


def _names_in(text: str, known: Known) -> Iterator[str]:
    """Divide a line no further than it takes to find names, so `PIP1;2` and `18S RRNA` stay whole."""
    text = text.strip()
    if text.isalnum():
        yield text
    elif len(terms := _BEFORE_GO_ID.split(text)) > 1:
        yield from (name for term in terms for name in _names_in(term, known))
    elif "\t" not in text and text and known(text):
        yield text.rstrip(",;")
    elif "\t" not in text and any(known(word) for word in text.split() if ";" in word[:-1]):
        yield from (name for word in _join_known(text.split(), known) for name in _names_in(word, known))
    elif mark := next((mark for mark in "\t,;" if mark in text), None):
        yield from (name for part in text.split(mark) for name in _names_in(part, known))
    elif text:
        names = list(_join_known(text.replace("|", " ").split(), known))
        yield from names if any(map(known, names)) else [text]


def _join_known(words: list[str], known: Known) -> Iterator[str]:
    start = 0
    while start < len(words):
        lengths = range(min(_MOST_WORDS_IN_A_NAME, len(words) - start), 1, -1)
        length = next((count for count in lengths if known(" ".join(words[start : start + count]))), 1)
        name = " ".join(words[start : start + length])
        bare = name.strip("[]'\"")  # a list copied from Python or R
        yield bare if bare and not known(name) and known(bare) else name
        start += length
