"""Tell titles, comments and column headers from data."""

import logging
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from gokin.errors import a_few
from gokin.loader.grid import COMMENT, SAMPLE_ROWS, Grid, Row, filled_width

# The words that headers of gene and term columns are made of.
_WORDS = (
    "gene|protein|term|symbol|name|identifier|id|accession|entry|locus|loci|tag|transcript|feature|probe|"
    "marker|query|target|source|list|item|ensembl|entrez|uniprot|uniprotkb|hgnc|mgi|ncbi|tair|agi|flybase|"
    "refseq|official|approved|stable|external|primary|systematic|orf|go|deg|hit|candidate|study|background|"
    "population|universe|cluster|group|module|class|category|pathway|family|label|set|description|first|"
    "second|from|to|node|interactor|bait|prey|human|mouse|my|input|significant|up|down|regulated|row"
)
_MADE_OF_WORDS = re.compile(rf"(?:(?:{_WORDS})s?){{1,5}}|x|v1|unnamed0")
_HAS_A_WORD = re.compile(rf"\b(?:{_WORDS}|table|supplementary|result|export)s?\b", re.IGNORECASE)
# Headers even where the dataset has a gene of that name, as human has the synonym ID.
_ALWAYS_HEADERS = {"gene", "genes", "id", "symbol", "geneid", "genesymbol", "genename", "term"}
_NUMBER = re.compile(r"[-+<]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?%?", re.IGNORECASE)
_MISSING = {"", "na", "nan", "null", "none", "inf"}
_MOST_TITLE_ROWS = 10


@dataclass(frozen=True)
class Headed:
    """A table's data rows, and its header, which is empty if it has none."""

    header: Row
    data: Grid

    def find(self, *names: str) -> int | None:
        """The column with the first of these folded names that the header has."""
        keys = [folded(cell) for cell in self.header]
        return next((keys.index(name) for name in names if name in keys), None)

    def describe(self, index: int) -> str:
        name = self.header[index] if index < len(self.header) else ""
        return f"column {index + 1}" + (f" ({a_few([name])})" if name else "")


def announce(file: str, message: str) -> None:
    logging.getLogger("gokin").info(f"{file}: {message}")


def folded(text: str) -> str:
    """Lower case letters and digits only, so that `Gene ID`, `gene_id` and `#GeneID` are one."""
    return re.sub(r"[\W_]", "", text.lower())


def is_number(text: str) -> bool:
    return len(text) < 40 and _NUMBER.fullmatch(text) is not None


def is_heading(text: str) -> bool:
    """Whether the text is a usual name for a column. NOT_A_GENE and gene12 are not."""
    return len(text) < 60 and _MADE_OF_WORDS.fullmatch(folded(text)) is not None


def is_title(text: str) -> bool:
    """Whether the text reads as a phrase. A name such as 18S RRNA does not."""
    words = len(text.split())
    return words > 3 or (words > 1 and _HAS_A_WORD.search(text) is not None)


def is_row_numbers(cells: Sequence[str]) -> bool:
    """Whether a column counts the rows, as pandas and R write it."""
    return len(cells) > 1 and any(
        all(cell == str(number) for number, cell in enumerate(cells, start)) for start in (0, 1)
    )


def shown(row: Row) -> str:
    return repr(a_few(filter(None, row)))


def without_comments(grid: Grid) -> tuple[Grid, Row]:
    """Drop lines that start with #. Also return the one just above the data, which may be a header."""
    keep = [row[0][:1] not in "#s" or not COMMENT.match(row[0]) for row in grid.rows]
    if all(keep):
        return grid, ()
    if not any(keep):
        raise grid.error("there is nothing but comments")
    lines = (str(line) for line, kept in zip(grid.lines, keep, strict=True) if not kept)
    announce(grid.file, f"skipped comments, on line {a_few(lines)}")
    above = grid.rows[keep.index(True) - 1] if not keep[0] else ("",)
    return grid.where(keep), (above[0].lstrip("# "), *above[1:])


def split_header(grid: Grid, is_data: Callable[[str], bool], column: str | None = None) -> Headed:
    """Take titles and a header off the top, and say so.

    `is_data` recognises a cell that only a data row would hold. A first row that it does not recognise
    stays data unless it reads as a header. `column` is a header name that the user has given.
    """
    grid, comment = without_comments(grid)
    width = grid.width()
    start = 0
    while start < min(_MOST_TITLE_ROWS, len(grid.rows) - 1) and _is_title(
        grid, start, width, is_data, column
    ):
        announce(grid.file, f"took line {grid.lines[start]} as a title: {shown(grid.rows[start])}")
        start += 1
    grid = grid.part(slice(start, None))
    first, below = grid.rows[0], grid.part(slice(1, SAMPLE_ROWS))
    if not _is_header(first, below, is_data, column):
        return Headed(comment if any(comment) and len(comment) == len(first) else (), grid)
    announce(grid.file, f"took line {grid.lines[0]} as the header: {shown(first)}")
    if not below.rows:
        raise grid.error("there is a header but nothing below it", 0)
    # R writes no header above its row names.
    lacks_one = grid.separator != "" and all(len(row) == len(first) + 1 for row in below.rows)
    if lacks_one and (is_row_numbers(below.column(0)) or (below.rows[0][-1] and not is_heading(first[0]))):
        first = ("", *first)
    return Headed(first, grid.part(slice(1, None)))


def _is_title(grid: Grid, index: int, width: int, is_data: Callable[[str], bool], column: str | None) -> bool:
    row, following = grid.rows[index], grid.rows[index + 1]
    cells = [cell for cell in row if cell]
    words = " ".join(cells).split()
    if (
        _names(row, column)
        or any(map(is_data, cells))
        or 2 * sum(map(is_data, words[:50])) >= len(words[:50])
    ):
        return False
    if _names(following, column):
        return True
    is_narrow = len(cells) == 1 or 2 * len(cells) <= width or grid.separator == " "
    if is_narrow and not any(map(is_data, following)) and any(map(is_heading, following)):
        return width > 1 or len(words) > 1
    if len(cells) > 1 and filled_width(row) in (width, width - 1) and grid.separator != " ":
        return False
    if all(map(is_heading, cells)) and filled_width(row) == width:
        return False
    return is_title(" ".join(words))


def _is_header(row: Row, below: Grid, is_data: Callable[[str], bool], column: str | None) -> bool:
    if _names(row, column):
        return True
    others = [cell for cell in row[:50] if cell and folded(cell) not in _ALWAYS_HEADERS]
    if len(others) < sum(map(bool, row[:50])):
        # A short header such as P or FC may be some gene's synonym too.
        return bool(below.rows) or not any(map(is_data, others))
    if not below.rows:
        return False
    columns = [[cell for cell in below.column(index) if cell] for index in range(min(len(row), 50))]
    numeric = [bool(cells) and 10 * sum(map(is_number, cells)) >= 9 * len(cells) for cells in columns]
    if any(
        is_data(cell) for cell, holds_numbers in zip(row, numeric, strict=False) if cell and not holds_numbers
    ):
        return False
    for cell, cells, holds_numbers in zip(row, columns, numeric, strict=False):
        if is_heading(cell) and cell not in cells:
            return True
        if holds_numbers and len(row) > 1 and not is_number(cell) and folded(cell) not in _MISSING:
            return True
    # gene1 and gene2, or protein_a and protein_b, above a table of pairs
    stems = [re.sub(r"[12ab]$", "", folded(cell)) for cell in row[:2]]
    return len(stems) == 2 and stems[0] == stems[1] and is_heading(stems[0])


def _names(row: Row, column: str | None) -> bool:
    return column is not None and not column.isdecimal() and column.strip().lower() in map(str.lower, row)
