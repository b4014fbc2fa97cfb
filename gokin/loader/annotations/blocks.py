"""Every source as blocks of tab-separated lines, each with the number of its first line."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from gokin import limits
from gokin.loader.annotations.head import GO_ID, Head, read_head
from gokin.loader.opening import CHUNK_BYTES, decoded, is_workbook, line_blocks
from gokin.loader.tables.grid import SAMPLE_ROWS, Grid, find_separator, grid_of_blocks, joined_chunks
from gokin.loader.tables.reading import choose_sheet
from gokin.loader.tables.table import Table
from gokin.sources import Upload

type Blocks = Iterator[tuple[int, bytes]]

_PEEK_BYTES = 65_536
# A table up to this size is decoded whole, and so may be in any encoding that the table reader knows.
_HELD_BYTES = 32 * limits.MB
_ROWS_IN_A_BLOCK = 20_000
_BREAKS = str.maketrans("\t\n\r\0", "    ")
# A spreadsheet's quoted cell that runs over a line end. A quote left open would meet a tab first.
_CELL_OF_SEVERAL_LINES = re.compile(rb'\t"(?:[^"\t\n]|"")*+\n(?:[^"\t]|"")*+"[\t\n]')
_GENE_THEN_TERMS = re.compile(r"([^,;]*?[^\s,;]) +(GO[:_].*)", re.IGNORECASE)
_ROW_NAME_THEN_GENE = re.compile(r" *[\d.]+ +(?!GO[:_])\S", re.IGNORECASE)


def peek(chunks: Iterator[bytes], file: str) -> tuple[Head | None, Iterator[bytes]]:
    """Return the first lines, unless the content is a workbook, and all of the content."""
    first = next(chunks, b"")
    # Only ASCII marks a format, so the encoding does not matter yet.
    start = re.sub(rb"[\0\x80-\xff]", b"", first[:_PEEK_BYTES]).replace(b"\r", b"\n")
    return None if is_workbook(first) else read_head(start, file), chain([first], chunks)


def workbook_blocks(chunks: Iterator[bytes], file: str, sheet: str | int | None) -> tuple[str, Blocks]:
    """Also return the name of the sheet."""
    name, grid = choose_sheet(Upload(file, joined_chunks(chunks, file)), sheet, GO_ID.search, "sheet")
    return name, _from_grid(grid)


def text_blocks(chunks: Iterator[bytes], file: str, *, is_fixed: bool) -> Blocks:
    """Tab-separated UTF-8 streams. Other text goes through the table reader."""
    if not is_fixed:
        held = list(islice(chunks, _HELD_BYTES // CHUNK_BYTES + 1))
        if len(held) <= _HELD_BYTES // CHUNK_BYTES:
            text = decoded(Upload(file, b"".join(held))).encode()
            held = [text[start : start + CHUNK_BYTES] for start in range(0, len(text), CHUNK_BYTES)]
        chunks = chain(held, chunks)
    blocks = line_blocks(chunks, file)
    # A last line with no line end comes as a block of its own, and may be the only row.
    head = b"".join(block for _, block in islice(blocks, 2))
    blocks = chain([(1, head)], blocks)
    if _CELL_OF_SEVERAL_LINES.search(head):
        return _from_grid(grid_of_blocks(blocks, file, "\t"))
    lines = head[:1_000_000].decode(errors="ignore").split("\n")
    annotated = [line for line in lines[:5000] if GO_ID.search(line) and not line.startswith(("!", "#"))]
    separator = "\t" if lines[0].startswith("(species=") else find_separator(annotated or lines)
    if separator == "\t" or not (separator or annotated):
        return blocks
    grid = grid_of_blocks(blocks, file)
    sample = annotated[:SAMPLE_ROWS]
    is_spaced = 2 * sum(_GENE_THEN_TERMS.match(line[:500]) is not None for line in sample) > len(sample)
    if is_spaced and not is_fixed and not all(map(_ROW_NAME_THEN_GENE.match, sample)):
        rows = [m.groups() if (m := _GENE_THEN_TERMS.match(row[0])) else row for row in grid.unsplit().rows]
        grid = Grid(file, rows, grid.lines, " ")
    elif is_spaced or not separator:
        grid = grid.split_on_spaces()
    return _from_grid(grid)


def mapping_blocks(terms_by_gene: Mapping[str, Iterable[str]]) -> Blocks:
    return _from_values(terms_by_gene.items())


def table_blocks(table: Table) -> Blocks:
    """The rows below the header."""
    return _from_values(zip(*(table.cells(index, slice(None)) for index in range(table.width)), strict=True))


def _from_values(rows: Iterable[Iterable[Any]]) -> Blocks:
    # The leading space keeps a gene whose name starts with # from being read as a comment.
    return _from_lines(" " + "\t".join(map(_text, row)) for row in rows)


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.translate(_BREAKS)
    if isinstance(value, bytes):
        return _text(value.decode(errors="replace"))
    if isinstance(value, Iterable):
        return "|".join(map(_text, value))
    if isinstance(value, float) and (value.is_integer() or math.isnan(value)):
        return "" if math.isnan(value) else str(int(value))
    return "" if value is None else _text(str(value))


def _from_grid(grid: Grid) -> Blocks:
    def lines() -> Iterator[str]:
        previous = 0
        for line, row in zip(grid.lines, grid.rows, strict=True):
            yield from [""] * (line - previous - 1)  # keeps the file's line numbers
            yield "\t".join(cell.translate(_BREAKS) for cell in row)
            previous = line

    return _from_lines(lines())


def _from_lines(lines: Iterator[str]) -> Blocks:
    first_line = 1
    while batch := list(islice(lines, _ROWS_IN_A_BLOCK)):
        yield first_line, "".join(f"{line}\n" for line in batch).encode(errors="replace")
        first_line += len(batch)
