"""A list of genes or terms: one a line, pasted with commas or spaces, or a column of a table."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

from gokin import limits
from gokin.analytics.name_forms import is_accession_group
from gokin.errors import InputError
from gokin.loader.lists.printed import printed_names, without_pandas_lines
from gokin.loader.opening import is_workbook, read_whole
from gokin.loader.tables.aliases import GENE
from gokin.loader.tables.column_kinds import ColumnKinds, Known, share_known
from gokin.loader.tables.grid import SAMPLE_COLUMNS, filled_width
from gokin.loader.tables.header import is_heading
from gokin.loader.tables.reading import read_table
from gokin.loader.tables.roles import agree, headed
from gokin.loader.tables.table import Table
from gokin.notices import log
from gokin.options.tables import Column
from gokin.spelling import spelled

_BEFORE_GO_ID = re.compile(r"(?<![\s,;|])[\s,;|]++(?=GO[:_] ?\d)", re.IGNORECASE)
_MARK = re.compile(r"""[ \t,;|'"\[\]]""")
_SEVERAL = re.compile(r"[,;]|\WGO[:_]", re.IGNORECASE)
_MOST_WORDS_IN_A_NAME = 3


def read_list_table(given: Column, known: Known, named: Collection[Any] = ()) -> Table:
    """A file as a table. Pasted or printed names become a table of one column."""
    known = cache(known)
    upload = without_pandas_lines(read_whole(given.source))
    # Refuse early, while it is cheap. The margin is for blank lines and titles.
    if not is_workbook(upload.content) and upload.content.count(b"\n") > 2 * limits.LIST_ITEMS + 100:
        raise too_many_names(upload.name)
    if given.column is None and (printed := printed_names(upload)) is not None:
        return _of_names(Table.of_names(upload.name, [], prefix=given.prefix), filter(None, printed))
    table = read_table(replace(given, source=upload), known=known, named=named)
    if table.column is not None or any(name is not None for name in named) or not len(table):
        return table
    further = range(1, min(table.width, SAMPLE_COLUMNS))
    if not any(map(table.sample, further)) and headed(table.header, GENE)[:1] in ([], [0]):
        return _divided_lines(table, known) if table.width <= SAMPLE_COLUMNS else table
    if table.header or not _is_pasted(table, known):
        return table
    _refuse_many_words(table)
    if len(table) > 1:
        log.info("%s: took every cell as a name; %s chooses one column", table.file, spelled("column"))
    joiner = table.separator if table.separator in " ;|" else "\t"
    if len(table) == 1 and is_accession_group(joiner.join(table.rows[0])):
        joiner = "\t"  # one protein group is no list
    return _of_names(table, (name for row in table.rows for name in _names_in(joiner.join(row), known)))


def too_many_names(file: str | None) -> InputError:
    return InputError(f"there are more than the limit of {limits.LIST_ITEMS:,} names", file=file)


def _refuse_many_words(table: Table) -> None:
    """Dividing text into names is slow, so text that must hold too many is refused first."""
    words = sum(len(cell.split()) for row in table.rows for cell in row)
    if words > _MOST_WORDS_IN_A_NAME * limits.LIST_ITEMS:
        raise too_many_names(table.file)


def _of_names(table: Table, found: Iterable[str]) -> Table:
    names = list(islice(found, limits.LIST_ITEMS + 1))
    if not names:
        raise table.error("there are no names")
    if len(names) > limits.LIST_ITEMS:
        raise too_many_names(table.file)
    return replace(
        table,
        header=table.header[:1],
        width=1,
        lines=table.lines if len(names) == len(table) else range(1, len(names) + 1),
        cells=lambda _, rows: names[rows],
        rows=(),
    )


def _divided_lines(table: Table, known: Known) -> Table:
    """A lone column, whose lines may hold several names. Below a header, `TP53;MDM2` is a protein group."""
    lines = replace(table, width=1).texts(0)
    if not _MARK.search("".join(lines)):
        return _of_names(table, lines)
    _refuse_many_words(table)
    if len(lines) == 1 and len(names := list(_names_in(lines[0], known))) == 1 and not known(names[0]):
        return _of_names(table, names[0].split())  # perhaps another dataset knows them
    sample = table.sample(0)
    marked = [line for line in sample if _MARK.search(line) and not _SEVERAL.search(line)]
    are_compounds = len(table) > 1 and 2 * len(marked) > len(sample) and share_known(marked, known) >= 0.2

    def names_in(line: str) -> Iterable[str]:
        is_group = ";" in line and "," not in line and (is_accession_group(line) or bool(table.header))
        is_whole = (is_group and len(table) > 1) or (are_compounds and not _SEVERAL.search(line))
        return [line] if is_whole or not _MARK.search(line) else _names_in(line, known)

    return _of_names(table, (name for line in lines for name in names_in(line)))


def _is_pasted(table: Table, known: Known) -> bool:
    """Whether every cell is a name, as in a paragraph of names that runs over several lines."""
    if len(table) == 1:
        return True
    held, widths = ColumnKinds(table), list(map(filled_width, table.rows))
    columns = list(map(table.sample, held.size))
    if len(columns) < 2 or held.size.keys() not in (held.integers, held.words | held.prose | held.terms):
        return False
    has_counts = held.integers and table.width < 4
    if len(set(widths)) == 1 and (table.separator == "\t" or has_counts or agree(table, 0, 1, known)):
        return False
    if len(table) > 2 and len(set(map(len, table.rows))) == 1 and held.labels:
        return False  # such as `up` or `A`, which some datasets know as names
    further = [cell for cells in columns[1:] for cell in cells if not is_heading(cell)]
    shares = [share_known(cells, known) for cells in (columns[0], further) if cells]
    if table.separator == "\t":  # a table with gaps, unless only its last row is short
        return len(set(widths[:-1])) == 1 and len(columns) > 2 and min(shares) > 0.5
    return min(shares) >= 0.5 * max(shares) > 0


def _names_in(text: str, known: Known) -> Iterator[str]:
    """Divide a line no further than it takes to find names, so `PIP1;2` and `18S RRNA` stay whole."""
    text = text.strip()
    if text and not _MARK.search(text):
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
