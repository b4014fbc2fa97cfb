"""Text divided into rows and cells, before anything is known about a header."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import compress, repeat
from operator import itemgetter

from gokin import limits
from gokin.errors import InputError
from gokin.loader.opening import decoded, is_workbook, long_line_error, read_whole
from gokin.sources import Source
lazy from gokin.loader.tables.workbook import Workbook

type Row = tuple[str, ...]

SAMPLE_ROWS = 300
SAMPLE_COLUMNS = 100
# A spreadsheet's error values, such as #N/A, are no comments. Its `sep=;` line and a code fence are.
COMMENT = re.compile(r"#(?!N/A|NAME\?|REF!|VALUE!)|sep=.?$|```")
_BLANK = ' \t,;"'
_GUARDED_FORMULA = re.compile(r"'[=+\-@\t\r]")
_QUOTED = re.compile(r'"[^"]*"')


@dataclass(frozen=True)
class Grid:
    """The rows that are not blank, and their line numbers. A workbook's separator is a tab."""

    file: str
    rows: list[Row]
    lines: Sequence[int]
    separator: str

    def column(self, index: int, rows: slice = slice(None)) -> list[str]:
        try:
            return list(map(itemgetter(index), self.rows[rows]))
        except IndexError:
            return [row[index] if index < len(row) else "" for row in self.rows[rows]]

    def sample(self) -> Grid:
        """Rows from all over the grid, whose top may be full of unknown names."""
        return self.part(slice(None, None, 1 + len(self.rows) // SAMPLE_ROWS))

    def width(self) -> int:
        """The usual number of cells in a row, not counting empty ones at its end."""
        widths = Counter(map(filled_width, self.rows[:SAMPLE_ROWS]))
        return max(widths, key=lambda width: (widths[width], width), default=0)

    def part(self, rows: slice) -> Grid:
        return replace(self, rows=self.rows[rows], lines=self.lines[rows])

    def where(self, keep: list[bool]) -> Grid:
        if all(keep):
            return self
        return replace(self, rows=list(compress(self.rows, keep)), lines=list(compress(self.lines, keep)))

    def unsplit(self) -> Grid:
        """One cell a row, for when the separator proves to be a part of the text."""
        rows: list[Row] = [(self.separator.join(row[: filled_width(row)]),) for row in self.rows]
        return replace(self, rows=rows, separator="")

    def split_on_spaces(self) -> Grid:
        if sum(cell.count(" ") for row in self.rows for cell in row) > limits.TABLE_CELLS:
            raise self.error(f"there are more than the limit of {limits.TABLE_CELLS:,} cells")
        rows = [tuple(word.strip('"') for word in row[0].split()) or ("",) for row in self.unsplit().rows]
        return replace(self, rows=rows, separator=" ")

    def error(self, cause: str, row: int | None = None) -> InputError:
        return InputError(cause, file=self.file, line=None if row is None else self.lines[row])


def filled_width(row: Row) -> int:
    width = len(row)
    while width and not row[width - 1]:
        width -= 1
    return width


def read_grid(source: Source, separator: str | None = None) -> Grid:
    """Text, or a workbook's first sheet. The separator is told from the content, unless it is given."""
    upload = read_whole(source)
    if not is_workbook(upload.content):
        return _grid_of_text(decoded(upload), upload.name, separator, upload.most_bytes)
    book = Workbook(upload)
    return grid_of_rows(book.rows(book.sheets[0]), upload.name)


def grid_of_rows(rows: list[Row], file: str, lines: Sequence[int] = (), separator: str = "\t") -> Grid:
    grid = Grid(file, rows, lines or range(1, len(rows) + 1), separator).where(list(map(any, rows)))
    if not grid.rows:
        raise grid.error("the file is empty")
    return grid


def grid_of_blocks(blocks: Iterable[tuple[int, bytes]], file: str, separator: str | None = None) -> Grid:
    """For blocks of a stream, which are known to be UTF-8."""
    return _grid_of_text(joined_chunks((block for _, block in blocks), file).decode(), file, separator)


def joined_chunks(chunks: Iterable[bytes], file: str) -> bytes:
    parts, size = [], 0
    for chunk in chunks:
        parts.append(chunk)
        if (size := size + len(chunk)) > limits.TABLE_BYTES:
            cause = f"only tab-separated text may be larger than {limits.size_text(limits.TABLE_BYTES)}"
            raise InputError(cause, file=file)
    return b"".join(parts)


def _grid_of_text(text: str, file: str, separator: str | None, most_bytes: int | None = None) -> Grid:
    most_rows, most_cells = limits.table_size(most_bytes)
    if len(text) > most_rows and text.count("\n") > most_rows:
        raise InputError(f"there are more than the limit of {most_rows:,} lines", file=file)
    text = text.replace("\xa0", " ")
    lines = text.split("\n")
    if len(lines) > 1 and not lines[-1]:
        lines.pop()
    if max(map(len, lines)) > limits.LINE_BYTES:
        line = next(number for number, line in enumerate(lines, 1) if len(line) > limits.LINE_BYTES)
        raise long_line_error(file, line)
    separator = separator or find_separator(lines)
    mark = separator or "\t"
    if len(text) > most_cells and text.count(mark) > most_cells:
        raise InputError(f"there are more than the limit of {most_cells:,} cells", file=file)
    numbers: Sequence[int] = range(1, len(lines) + 1)
    if '"' in text:
        rows, numbers = _parse_quoted(lines, mark)
    else:
        rows = _split_plain(lines, mark)
    if not text.isascii() or _has_padding(text, mark):
        rows = [tuple(map(str.strip, row)) for row in rows]
    if "'" in text and _GUARDED_FORMULA.search(text):
        rows = [tuple(cell[1:] if _GUARDED_FORMULA.match(cell) else cell for cell in row) for row in rows]
    return grid_of_rows(rows, file, numbers, separator)


def find_separator(lines: Iterable[str]) -> str:
    """The character that divides the first lines most evenly, or "" if they have one column."""
    sample: list[str] = []
    for line in lines:
        if line.strip(_BLANK) and not line.startswith("!") and not COMMENT.match(line):
            sample.append(line[:5000] if "\t" in line else _QUOTED.sub("_", line[:5000]))
            if len(sample) == SAMPLE_ROWS:
                break
    found = {mark: [line for line in sample if mark in line] for mark in "\t,;|"}
    most = max(map(len, found.values()))
    if not most:  # R's write.table puts a space after each quoted cell, which is _ in the sample
        return " " if 2 * sum(line.startswith("_ ") for line in sample) >= len(sample) > 1 else ""
    # Commas and semicolons are common inside the cells of a tab-separated file, but tabs never are in CSV.
    if 2 * len(found["\t"]) >= most:
        return "\t"
    if 2 * max(len(found[","]), len(found[";"])) < most:
        return "|"

    def merit(mark: str) -> tuple[int, int, int]:
        counts = Counter(line.count(mark) for line in found[mark])
        # In `0,5;TP53` the comma is a decimal mark. In `TP53,GO:1;GO:2` the first mark is the separator.
        firsts = (re.search(r"(?<!\d),|,(?!\d)|;", line) for line in found[mark])
        return len(found[mark]), max(counts.values(), default=0), sum(1 for m in firsts if m and m[0] == mark)

    return max(",;", key=merit)


def _split_plain(lines: list[str], separator: str) -> list[Row]:
    counts = set(map(str.count, lines, repeat(separator)))
    if len(counts) > 1:
        return [tuple(line.split(separator)) for line in lines]
    cells = iter(separator.join(lines).split(separator))  # one split is much faster than many
    return list(zip(*[cells] * (counts.pop() + 1), strict=True))


def _has_padding(text: str, separator: str) -> bool:
    spaces = [space for space in " \t" if space != separator and space in text]
    edges = [
        pair for space in spaces for edge in (separator, "\n", '"') for pair in (space + edge, edge + space)
    ]
    return text[:1].isspace() or text[-1:] in spaces or any(edge in text for edge in edges)


def _parse_quoted(lines: list[str], separator: str) -> tuple[list[Row], Sequence[int]]:
    """Standard CSV quoting, unless a quote is left open: then no cell reaches beyond its line."""
    with suppress(csv.Error):
        rows = list(map(tuple, csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)))
        if len(rows) == len(lines):
            return rows, range(1, len(rows) + 1)
    reader = csv.reader(
        (f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    rows, numbers, start = [], [], 1
    try:
        for cells in reader:
            if reader.line_num > start and separator == "\t" and any("\t" in cell for cell in cells):
                break
            rows.append(tuple(map(str.strip, cells)) if reader.line_num > start else tuple(cells))
            numbers.append(start)
            start = reader.line_num + 1
        else:
            return rows, numbers
    except csv.Error:
        pass
    return [_parse_line(line, separator) for line in lines], range(1, len(lines) + 1)


def _parse_line(line: str, separator: str) -> Row:
    try:
        return tuple(next(csv.reader([line], delimiter=separator, skipinitialspace=True, strict=True), ()))
    except csv.Error:
        return tuple(re.sub(r'^"([^"]*)"$', r"\1", cell) for cell in line.split(separator))
