"""Every source as blocks of tab-separated lines, each with the number of its first line."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, TypeAlias

from gokin.errors import InputError
from gokin.loader.annotations.head import GO_ID
from gokin.loader.opening import ZIP, line_blocks, read_chunks, source_name
from gokin.loader.tables.grid import SAMPLE_ROWS, Grid, find_separator, grid_of_blocks, grid_of_chunks
from gokin.sources import Source

if TYPE_CHECKING:
    import pandas as pd

Blocks: TypeAlias = Iterator[tuple[int, bytes]]

_ROWS_IN_A_BLOCK = 20_000
_BREAKS = str.maketrans("\t\n\r\0", "    ")
# A spreadsheet's quoted cell that runs over a line end. A quote left open would meet a tab first.
_CELL_OF_SEVERAL_LINES = re.compile(rb'\t"(?:[^"\t\n]|"")*+\n(?:[^"\t]|"")*+"[\t\n]')
_GENE_THEN_TERMS = re.compile(r"([^,;]*?[^\s,;]) +(GO[:_].*)", re.IGNORECASE)
_ROW_NAME_THEN_GENE = re.compile(r" *[\d.]+ +(?!GO[:_])\S", re.IGNORECASE)


def file_blocks(source: Source, most_bytes: int | None) -> Blocks:
    """Tab-separated text streams. CSV and workbooks go through the table reader."""
    file = source_name(source)
    chunks = read_chunks(source, most_bytes)
    first = next(chunks, b"")
    chunks = chain([first], chunks)
    if first.startswith(ZIP):
        return _from_grid(grid_of_chunks(chunks, file))
    blocks = line_blocks(chunks, file)
    # A last line with no line end comes as a block of its own, and may be the only row.
    head = b"".join(block for _, block in islice(blocks, 2))
    blocks = chain([(1, head)], blocks)
    if _CELL_OF_SEVERAL_LINES.search(head):
        return _from_grid(grid_of_blocks(blocks, file, "\t"))
    lines = head[:1_000_000].decode(errors="ignore").split("\n")
    annotated = [line for line in lines[:5000] if GO_ID.search(line) and not line.startswith(("!", "#"))]
    separator = find_separator(annotated or lines)
    if separator == "\t" or not (separator or annotated):
        return blocks
    grid = grid_of_blocks(blocks, file)
    sample = annotated[:SAMPLE_ROWS]
    is_spaced = 2 * sum(_GENE_THEN_TERMS.match(line[:500]) is not None for line in sample) > len(sample)
    if is_spaced and not all(map(_ROW_NAME_THEN_GENE.match, sample)):
        rows = [m.groups() if (m := _GENE_THEN_TERMS.match(row[0])) else row for row in grid.unsplit().rows]
        grid = Grid(file, rows, grid.lines, " ")
    elif is_spaced or not separator:
        grid = grid.split_on_spaces()
    return _from_grid(grid)


def mapping_blocks(terms_by_gene: Mapping[str, Iterable[str]]) -> Blocks:
    return _from_values(("gene", "term"), terms_by_gene.items())


def frame_blocks(frame: "pd.DataFrame") -> Blocks:
    """The header is line 1. An index counts as a column, unless it only numbers the rows."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"annotations come from a file, a DataFrame or a dict, not a {type(frame).__name__}")
    if frame.index.name is not None or not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True)
    values = frame.astype(object).where(frame.notna(), None)
    return _from_values(frame.columns, values.itertuples(index=False, name=None))


def _from_values(header: Iterable[Any], rows: Iterable[Iterable[Any]]) -> Blocks:
    # The leading space keeps a gene whose name starts with # from being read as a comment.
    return _from_lines(" " + "\t".join(map(_text, row)) for row in chain([header], rows))


def _text(value: Any) -> str:
    if isinstance(value, str):
        return value.translate(_BREAKS)
    if isinstance(value, bytes):
        return _text(value.decode(errors="replace"))
    if isinstance(value, Iterable):
        return "|".join(map(_text, value))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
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
