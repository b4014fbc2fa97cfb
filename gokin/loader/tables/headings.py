"""Tell titles, comments and column headers from data."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from gokin.errors import a_few
from gokin.loader.tables.grid import COMMENT, SAMPLE_COLUMNS, SAMPLE_ROWS, Grid, Row, filled_width
from gokin.notices import log

# The words that headers of gene and term columns are made of.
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
# Headers even where the dataset has a gene of that name, as human has the synonym ID.
_ALWAYS_HEADERS = {"gene", "genes", "id", "symbol", "geneid", "genesymbol", "genename", "term"}
_NUMBER = re.compile(r"[-+<]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?%?", re.IGNORECASE)
_MISSING = {"", "na", "nan", "null", "none", "inf"}
# How R, pandas and Excel write a missing value. Fly has the genes na and nan.
NO_VALUE = ("-", "NA", "<NA>", "NaN", "N/A", "#N/A")
# Headers of row names, also after a table has been read and saved again.
_UNNAMED = re.compile(r"|Unnamed: \d+(\.\d+)?|X(\.\d+)?|\.\.\.\d+|index|level_0|Row\.names")
# R names the copies of row 3 as 3.1, 3.2 and so on.
_ROW_NAME = re.compile(r"(0|[1-9]\d*)(\.[1-9]\d*)?")
_GENE_WORD = re.compile(
    r"gene|protein|symbol|id$|accession|locus|ensembl|uniprot|ncbi|hgnc|mgi|tair|flybase|refseq|orf|bait|prey"
)
_OTHER_WORD = re.compile(r"cluster|group|module|class|category|pathway|family|set|description|^go|term|study")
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

    def name(self, index: int) -> str:
        return self.header[index] if index < len(self.header) else ""

    def numbered_columns(self) -> range:
        """The first columns, if they may be row names. They may also be Entrez ids."""
        return numbered_columns(self.header, self.data.rows[:SAMPLE_ROWS])

    def describe(self, index: int) -> str:
        name = self.name(index)
        return f"column {index + 1}" + (f" ({a_few([name])})" if name else "")


def announce(file: str, message: str) -> None:
    log.info(f"{file}: {message}")


def folded(text: str) -> str:
    """Lower case letters and digits only, so that `Gene ID`, `gene_id` and `#GeneID` are one."""
    return re.sub(r"[\W_]", "", text.lower())


def is_number(text: str) -> bool:
    return len(text) < 40 and _NUMBER.fullmatch(text) is not None


def is_heading(text: str) -> bool:
    """Whether the text is a usual name for a column. NOT_A_GENE and gene12 are not."""
    return len(text) < 60 and _MADE_OF_WORDS.fullmatch(folded(text)) is not None


def is_gene_heading(text: str) -> bool:
    """Whether a header promises genes, as `entrez_id` does and `cluster_id` does not."""
    key = folded(text)
    is_other = _OTHER_WORD.search(key)
    return "entrez" in key or (is_heading(text) and not is_other and _GENE_WORD.search(key) is not None)


def is_title(text: str) -> bool:
    """Whether the text reads as a phrase. A name such as 18S RRNA does not."""
    words = len(text.split())
    return words > 3 or (words > 1 and _HAS_A_WORD.search(text) is not None)


def is_row_numbers(cells: Sequence[str]) -> bool:
    """Whether a column counts the rows, as pandas and R write it."""
    return len(cells) > 1 and any(
        all(cell == str(number) for number, cell in enumerate(cells, start)) for start in (0, 1)
    )


def numbered_columns(header: Row, rows: Sequence[Row]) -> range:
    """The leading columns of whole numbers with no name, which filtering and sorting leave in any order."""
    count = 0
    while rows and count < len(header) and _UNNAMED.fullmatch(header[count]):
        if not all(count < len(row) and _ROW_NAME.fullmatch(row[count]) for row in rows):
            break
        count += 1
    return range(count)


def is_default_header(row: Row) -> bool:
    """Whether these are the names that pandas or R gives to columns that have none."""
    names = row[1:] if len(row) > 1 and not row[0] else row
    by_pandas = all(name == str(number) for number, name in enumerate(names))
    by_r = all(name in (f"V{number}", f"X{number}") for number, name in enumerate(names, 1))
    return by_pandas or (by_r and len(row) > 1)


def is_varied_text(cells: Sequence[str]) -> bool:
    """Whether a column reads as names: neither numbers, nor prose, nor a few labels."""
    names = {cell for cell in cells if " " not in cell and not is_number(cell) and cell not in NO_VALUE}
    return len(names) > 2 and 2 * len(names) > len(cells)


def without_decimal_point(text: str) -> str:
    """pandas writes 7157.0 in a column of ids that has gaps."""
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text


def shown(row: Row) -> str:
    return repr(a_few(filter(None, row)))


def without_comments(grid: Grid) -> tuple[Grid, Row]:
    """Drop lines that start with #. Also return the one just above the data, which may be a header."""
    keep = [row[0][:1] not in "#s`" or not COMMENT.match(row[0]) for row in grid.rows]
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
    stays data unless it reads as a title or a header. `column` is a header name that the user has given.
    """
    grid, comment = without_comments(grid)
    titles, has_header = _count_titles(grid, is_data, column)
    for line, row in zip(grid.lines[:titles], grid.rows[:titles], strict=True):
        announce(grid.file, f"took line {line} as a title: {shown(row)}")
    first = grid.rows[titles]
    if not has_header:
        header = comment if any(comment) and len(comment) == len(first) else ()
        return Headed(header, _with_whole_numbers(grid.part(slice(titles, None))))
    if titles + 1 == len(grid.rows):
        raise grid.error("there is a header but nothing below it", titles)
    announce(grid.file, f"took line {grid.lines[titles]} as the header: {shown(first)}")
    data = grid.part(slice(titles + 1, None))
    header = ("", *first) if _has_row_names(first, data.part(slice(SAMPLE_ROWS)), is_data) else first
    return Headed(header, _with_whole_numbers(data))


def _with_whole_numbers(grid: Grid) -> Grid:
    """Drop the .0 in columns that have no other fractions."""
    top, whole = grid.part(slice(SAMPLE_ROWS)), set()
    for index in range(min(max(map(len, top.rows)), SAMPLE_COLUMNS)):
        cells = list(filter(None, top.column(index))) or grid.column(index)
        pointed = [cell for cell in cells if "." in cell]
        if pointed and all(without_decimal_point(cell) != cell for cell in pointed):
            whole.add(index)
    if not whole:
        return grid
    rows = [
        tuple(without_decimal_point(cell) if index in whole else cell for index, cell in enumerate(row))
        for row in grid.rows
    ]
    return replace(grid, rows=rows)


def _count_titles(grid: Grid, is_data: Callable[[str], bool], column: str | None) -> tuple[int, bool]:
    """Return the number of rows above the header or the data, and whether there is a header."""
    top = grid.rows[:_MOST_TITLE_ROWS]
    if column is not None and not column.isdecimal():
        for index, row in enumerate(top):
            if column.strip().lower() in map(str.lower, row):
                return index, True
    width, titles = grid.width(), 0
    for index, row in enumerate(top):
        below = grid.part(slice(index + 1, SAMPLE_ROWS))
        if _heads_numbered_rows(row, below, is_data):
            return index, True
        cells = list(filter(None, row[:50]))
        is_phrase = _is_phrase(cells, grid.separator, width, is_data)
        spans_table = len(cells) > 1 or width == 1 or filled_width(row) == width or len(row) == width - 1
        is_header = spans_table and _is_header(row, below, is_data)
        # Below an unknown name in a plain list, only an unmistakable header makes that name a title.
        is_in_place = index == titles or width > 1 or folded(row[0]) in _ALWAYS_HEADERS
        if is_header and is_in_place and not (is_phrase and len(row) < width):
            is_upper_header = below.rows and not _names_genes(row) and _names_genes(below.rows[0][:1])
            if not is_upper_header:
                return index, True
        elif not is_phrase and any(map(is_data, cells)):
            break
        if (is_phrase or is_header) and index == titles and below.rows:
            titles += 1
    return titles, False


def _heads_numbered_rows(row: Row, below: Grid, is_data: Callable[[str], bool]) -> bool:
    """Whether the row names every column but a first one of numbers, as R's and pandas' headers do."""
    names = row if row[0] else row[1:]
    return (
        bool(numbered_columns(("",), below.rows))
        and all(len(other) == len(names) + 1 for other in below.rows)
        and all(name and not is_number(name) and (is_heading(name) or not is_data(name)) for name in names)
        and not (len(row) == 1 and " " in row[0])
    )


def _is_phrase(cells: list[str], separator: str, width: int, is_data: Callable[[str], bool]) -> bool:
    """Whether a row's filled cells read as a title, although a dataset may know a word or two of it."""

    def is_name(text: str) -> bool:
        return is_data(text) and not is_heading(text) and not is_number(text)

    if len(cells) == 1 and _names_genes(tuple(cells)):
        return True
    words = " ".join(cells).split()[:50]
    is_narrow = len(cells) == 1 or separator == " " or 2 * len(cells) <= width
    if not is_narrow or not is_title(" ".join(words)) or is_name(cells[0]):
        return False
    return 2 * sum(map(is_name, words)) < len(words)


def _names_genes(row: Row) -> bool:
    return any(folded(cell) in _ALWAYS_HEADERS for cell in row[:50])


def _is_header(row: Row, below: Grid, is_data: Callable[[str], bool]) -> bool:
    row = row[:50]
    if below.rows and is_default_header(row):
        return True
    columns = [list(filter(None, below.column(index))) for index in range(len(row))]
    # A header is never one of its column's values, as the word `gene` is in a column of types.
    unlike = {cell: cells for cell, cells in zip(row, columns, strict=True) if cell and cells.count(cell) < 2}
    if certain := [cell for cell in unlike if folded(cell) in _ALWAYS_HEADERS]:
        heads_names = any(any(map(is_data, unlike[cell])) for cell in certain if cell != "ID")
        return heads_names or row[0] in certain or not is_data(row[0])
    filled = list(filter(None, row))
    # R heads a vector with x. Some datasets know x, `set` or `to` as a synonym.
    if below.rows and (filled == ["x"] or (len(unlike) == len(filled) > 1 and all(map(is_heading, filled)))):
        return True
    # A short header above numbers, such as P or FC, may be some gene's synonym.
    above_numbers = [
        cell
        for cell, cells in zip(row, columns, strict=True)
        if cells and 10 * sum(map(is_number, cells)) >= 9 * len(cells) and len(row) > 1
    ]
    if any(is_data(cell) for cell in row if cell and (cell not in above_numbers or is_number(cell))):
        return False
    # gene1 and gene2, or protein_a and protein_b, above a table of pairs
    stems = [re.sub(r"[12ab]$", "", folded(cell)) for cell in filled[:2]]
    if len(stems) == 2 and stems[0] == stems[1] and (is_heading(stems[0]) or filled[:2] == ["a", "b"]):
        return True
    if any(is_heading(cell) and cell not in cells for cell, cells in zip(row, columns, strict=True)):
        return bool(below.rows)
    words = [cell for cell in above_numbers if not is_number(cell) and folded(cell) not in _MISSING]
    return bool(words) and not any(map(is_number, above_numbers))


def _has_row_names(header: Row, data: Grid, is_data: Callable[[str], bool]) -> bool:
    """R writes no header above its row names."""
    if any(len(row) != len(header) + 1 for row in data.rows):
        return False
    if not any(data.column(len(header))):  # only a separator at the end of each line
        return is_row_numbers(data.column(0))
    if numbered_columns(("",), data.rows) or not is_gene_heading(header[0]):
        return True
    # Either the genes come second, or it is the last column that lacks a header.
    return 2 * sum(is_data(cell) and not is_number(cell) for cell in data.column(1)) > len(data.rows)
