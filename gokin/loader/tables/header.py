"""Tell comments, titles and the header from the data."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from gokin.errors import a_few
from gokin.loader.tables.grid import COMMENT, SAMPLE_ROWS, Grid, Row, filled_width
from gokin.loader.tables.names import BARE_GO_IDS, GO_ID, NO_TERM, Known
from gokin.loader.tables.roles import EFFECT, GENE, P_ADJUSTED, ROLES, P, folded, headed
from gokin.loader.tables.table import are_numbers, is_no_number, is_number, is_row_numbers, is_unnamed
from gokin.notices import log

# The words that headers are made of, besides those of the roles.
_WORDS = (
    "gene|protein|term|symbol|name|identifier|id|accession|entry|locus|loci|tag|transcript|feature|probe|"
    "marker|query|target|source|list|item|ensembl|entrez|uniprot|uniprotkb|hgnc|mgi|ncbi|tair|agi|flybase|"
    "refseq|official|approved|stable|external|primary|systematic|orf|go|deg|hit|candidate|study|background|"
    "population|universe|cluster|group|module|class|category|pathway|family|label|set|description|first|"
    "second|from|to|node|interactor|bait|prey|human|mouse|my|input|significant|up|down|regulated|row"
)
_MADE_OF_WORDS = re.compile(rf"(?:(?:{_WORDS})s?){{1,5}}|x|v1|unnamed0")
_HAS_A_WORD = re.compile(
    rf"\b(?:{_WORDS}|table|supplementary|result|export|report|analysis)s?\b", re.IGNORECASE
)
# Short aliases, such as `t` and `p`, are also the names of genes.
_ALIASES = {alias for role in ROLES for alias in role.aliases if len(alias) > 3}
# Headers even where the dataset has a gene of that name, as human has the synonym ID.
_ALWAYS_HEADERS = {"gene", "genes", "id", "symbol", "geneid", "genesymbol", "genename", "term"}
# R names the copies of row 3 as 3.1, 3.2 and so on.
_ROW_NUMBER = re.compile(r"(0|[1-9]\d*)(\.[1-9]\d*)?")
MOST_TITLE_ROWS = 10
_MOST_CELLS = 50  # of a row, to judge it by


def is_heading(text: str) -> bool:
    """Whether the text is a usual name for a column. NOT_A_GENE and gene12 are not."""
    key = folded(text) if len(text) < 60 else ""
    return key in _ALIASES or _MADE_OF_WORDS.fullmatch(key) is not None


def numbered_columns(header: Row, rows: Sequence[Row]) -> range:
    """The leading columns of whole numbers with no name, which filtering and sorting leave in any order."""
    count = 0
    while rows and count < len(header) and is_unnamed(header[count]):
        if not all(count < len(row) and _ROW_NUMBER.fullmatch(row[count]) for row in rows):
            break
        count += 1
    return range(count)


def is_default_header(row: Row) -> bool:
    """Whether these are the names that pandas or R gives to columns that have none."""
    names = row[1:] if len(row) > 1 and not row[0] else row
    by_pandas = all(name == str(number) for number, name in enumerate(names))
    by_r = all(name in (f"V{number}", f"X{number}") for number, name in enumerate(names, 1))
    return by_pandas or (by_r and len(row) > 1) or names == ("x",)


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
    titles, has_header = _count_titles(data.part(slice(SAMPLE_ROWS)), known, named)
    for line, row in zip(data.lines[:titles], data.rows[:titles], strict=True):
        log.warning("%s: took line %d as a title: %s", grid.file, line, shown(row))
    skipped = titles + len(grid.rows) - len(data.rows)
    facts = {"titles_and_comments": skipped} if skipped else {}
    first, line = data.rows[titles], data.lines[titles]
    data = data.part(slice(titles + has_header, None))
    if not has_header:
        is_header = any(comment) and len(comment) == len(first) and (len(first) > 1 or is_heading(comment[0]))
        return comment if is_header else (), data, facts
    if len(first) == 1 or not any(headed(first[:_MOST_CELLS], role) for role in ROLES):  # else it is plain
        log.info("%s: took line %d as the header: %s", grid.file, line, shown(first))
    return ("", *first) if _has_row_names(first, data.part(slice(SAMPLE_ROWS)), known) else first, data, facts


def _count_titles(grid: Grid, known: Known, named: Collection[str]) -> tuple[int, bool]:
    """Return the number of rows above the header or the data, and whether there is a header."""
    top, wanted = grid.rows[:MOST_TITLE_ROWS], {name.strip().lower() for name in named}
    for index, row in enumerate(top):
        if any(cell.lower() in wanted and not cell.isdecimal() for cell in row):
            return index, True
    width, titles = grid.width(), 0
    for index, row in enumerate(top):
        below, cells = grid.part(slice(index + 1, None)), list(filter(None, row[:_MOST_CELLS]))
        if _heads_numbered_rows(row, below, known):
            return index, True
        is_title = _is_title(cells, grid.separator, width, known)
        spans_table = len(cells) > 1 or width in (1, filled_width(row), len(row) + 1)
        spans_table |= len(row) == width and any(map(is_number, below.column(0, slice(1))))
        is_header = spans_table and _is_header(row[:_MOST_CELLS], below, known)
        if len(cells) > 1 and (index == titles or max(map(filled_width, top[:index])) < 2):
            is_header |= not is_title and heads_terms(row[:_MOST_CELLS], below, known)
        # Below an unknown name in a plain list, only an unmistakable header makes that name a title.
        is_in_place = index == titles or width > 1 or _is_unmistakable(row[:1])
        if is_header and is_in_place and not (is_title and len(row) < width):
            if not _is_band(row, below, known):
                return index, True
        elif not is_title and any(map(known, cells)):
            break
        if (is_title or is_header) and index == titles and below.rows:
            titles += 1
    return titles, False


def _is_band(row: Row, below: Grid, known: Known) -> bool:
    """Whether the row is only the upper of two headers, of which the lower names the columns' roles."""

    def roles(cells: Row) -> int:
        return sum(folded(cell) in _ALIASES or _is_unmistakable([cell]) for cell in cells[:_MOST_CELLS])

    if not below.rows or _is_unmistakable(row):
        return False
    lower = below.rows[0][:_MOST_CELLS]
    is_header = roles(lower) > roles(row) and _is_header(lower, below.part(slice(1, None)), known)
    return _is_unmistakable(lower[:1]) or (is_header and len(lower) > 1 and not any(map(is_number, lower)))


def _heads_numbered_rows(row: Row, below: Grid, known: Known) -> bool:
    """Whether the row names every column but a first one of numbers, as R's and pandas' headers do."""
    names = row if row[0] else row[1:]
    return (
        bool(numbered_columns(("",), below.rows))
        and all(len(other) == len(names) + 1 for other in below.rows)
        and all(name and not is_number(name) and (is_heading(name) or not known(name)) for name in names)
        and not (len(row) == 1 and " " in row[0])
    )


def heads_terms(row: Row, below: Grid, known: Known) -> bool:
    """Whether the row has a word above GO ids. One that starts with an id is a gene without terms."""
    is_data = any(map(known, row)) or any(map(GO_ID.search, row)) or re.search(r"\d{3}", row[0])
    words = (index for index, cell in enumerate(row) if not NO_TERM.fullmatch(cell))
    cells = (cell for index in words for cell in below.column(index, slice(MOST_TITLE_ROWS)))
    return not is_data and any(GO_ID.search(cell) or BARE_GO_IDS.fullmatch(cell) for cell in cells)


def _is_title(cells: list[str], separator: str, width: int, known: Known) -> bool:
    """Whether a row's filled cells read as a phrase, as `18S RRNA` does not."""

    def is_name(text: str) -> bool:
        return bool(known(text)) and not is_heading(text) and not is_number(text)

    if len(cells) == 1 and _is_unmistakable(cells):
        return True
    names_statistics = any(headed(cells, role) for role in (P, P_ADJUSTED, EFFECT))
    if len(cells) + 1 == width and names_statistics and not any(map(is_number, cells)):
        return False  # R's header, which reads as a phrase if spaces divide it
    words = " ".join(cells).split()[:_MOST_CELLS]
    is_narrow = len(cells) == 1 or separator == " " or 2 * len(cells) <= width
    is_phrase = len(words) > 3 or (len(words) > 1 and _HAS_A_WORD.search(" ".join(words)) is not None)
    return is_narrow and is_phrase and not is_name(cells[0]) and 2 * sum(map(is_name, words)) < len(words)


def _is_unmistakable(row: Sequence[str]) -> bool:
    return any(folded(cell) in _ALWAYS_HEADERS for cell in row[:_MOST_CELLS])


def _is_header(row: Row, below: Grid, known: Known) -> bool:
    """A header has a usual column name that is no gene, or words above numbers."""
    if below.rows and is_default_header(row):
        return True
    # A header is never one of its column's values, as the word `gene` is in a column of types.
    columns = ((cell, list(filter(None, below.column(index)))) for index, cell in enumerate(row) if cell)
    unlike = {cell: cells for cell, cells in columns if cells.count(cell) < 2}
    if certain := [cell for cell in unlike if _is_unmistakable([cell])]:
        heads_names = any(any(map(known, unlike[cell])) for cell in certain if cell != "ID")
        return heads_names or row[0] in certain or not known(row[0])
    usual = [cell for cell, cells in unlike.items() if is_heading(cell) and cell not in cells]
    filled = list(filter(None, row))
    # Some datasets know `set` or `stat` as a synonym, but SET and IDS together are a pair of genes.
    if len(usual) > 1 and 2 * len(usual) > len(filled) and not all(map(known, usual)):
        return True
    above_numbers = [
        cell
        for cell, cells in unlike.items()
        if len(row) > 1 and are_numbers(cells) and not is_no_number(cell)
    ]
    if set(usual) & set(above_numbers) or filled[:2] == ["a", "b"]:
        return True
    if any(known(cell) for cell in filled if cell not in above_numbers or is_number(cell)):
        return False
    # gene1 and gene2, or protein_a and protein_b, above a table of pairs
    stems = [re.sub(r"[12ab]$", "", folded(cell)) for cell in filled[:2]]
    if len(stems) == 2 and stems[0] == stems[1] and is_heading(stems[0]):
        return True
    if usual:
        return bool(below.rows)
    return bool(above_numbers) and not any(map(is_number, above_numbers))


def _has_row_names(header: Row, data: Grid, known: Known) -> bool:
    """R writes no header above its row names."""
    if not data.rows or any(len(row) != len(header) + 1 for row in data.rows):
        return False
    if not any(data.column(len(header))):  # only a separator at the end of each line
        return is_row_numbers(data.column(0))
    if numbered_columns(("",), data.rows) or not (headed(header[:1], GENE) or _is_unmistakable(header[:1])):
        return True
    # Either the names come second, or it is the last column that lacks a header.
    second = (row[0] == row[1] or (bool(known(row[1])) and not is_number(row[1])) for row in data.rows)
    return 2 * sum(second) > len(data.rows)
