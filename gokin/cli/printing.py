"""Results go to a file or to standard output. What produced them goes to standard error."""

import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from types import NoneType
from typing import Any, BinaryIO

lazy import pandas as pd
lazy from rich import box
lazy from rich.console import Console
lazy from rich.table import Table
lazy from rich.text import Text

import gokin
from gokin import Result, progress
from gokin.values import cell_text
lazy from gokin import Matrix

TERMINAL_ROWS = 100
_LONGEST_CELL = 300


def emit(table: pd.DataFrame | Result, output: Path | None) -> None:
    if output is not None:
        gokin.save(table, output)
    elif sys.stdout.isatty():
        show(table)
    else:
        with standard_output() as stream:
            gokin.save(table, stream)
    print_provenance(table.attrs)


def emit_beside(table: pd.DataFrame, output: Path | None, columns: list[str]) -> None:
    """A command's further table goes to its own file, or else its main columns go to standard error."""
    if output is not None:
        gokin.save(table, output)
    else:
        print(file=sys.stderr)
        show(table[columns], stderr=True)


def emit_matrix(
    matrix: Matrix, output: Path | None, min_score: float | None = None, scheduler: str | None = None
) -> None:
    if output is not None:
        with progress.task("Writing"):
            matrix.save(output, min_score=min_score, scheduler=scheduler)
    elif sys.stdout.isatty() and min_score is None and scheduler is None:
        with progress.task("Scoring"):
            corner = matrix.head(TERMINAL_ROWS).to_frame()
        show(corner, whole=(len(matrix.rows), len(matrix.columns) + 1))
    else:
        with standard_output() as stream:
            matrix.save(stream, min_score=min_score, scheduler=scheduler)
    print_provenance(matrix.attrs)


@contextmanager
def standard_output() -> Iterator[BinaryIO]:
    """Standard output. A reader that has seen enough, such as `head`, is not a failure."""
    try:
        yield sys.stdout.buffer
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)


def print_provenance(about: Mapping[Any, Any]) -> None:
    parts = [
        f"{key} {value[:12] if key.endswith('hash') else cell_text(value)}"
        for key, value in about.items()
        if value is not None and not isinstance(value, dict) and len(cell_text(value)) in range(1, 120)
    ]
    if parts:
        print(f"# {'; '.join(parts)}", file=sys.stderr)


def show(table: pd.DataFrame | Result, *, stderr: bool = False, whole: tuple[int, int] | None = None) -> None:
    """Print the first rows, and as many columns as fit the terminal, and say what is not shown."""
    console = Console(stderr=stderr, width=None if sys.stderr.isatty() or not stderr else 160)
    head = _first_rows(table)
    height, breadth = whole or (len(table), len(head))
    if len(table) == 1 and len(head) > 6 and whole is None:
        head = [("field", [name for name, _ in head]), ("value", [values[0] for _, values in head])]
        height, breadth = len(head[0][1]), 2
    view = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    room = console.width
    columns: list[list[str]] = []
    for name, values in head:
        cells = ["" if value is None else _readable(value) for value in values]
        width = max(len(_readable(name)), *map(len, cells), 1)
        room -= min(width, 24) + 2
        if room < 0 and columns:
            break
        columns.append(cells)
        justify: Any = "right" if all(type(one) in (int, float, NoneType) for one in values) else "left"
        view.add_column(Text(_readable(name)), justify=justify, no_wrap=width <= 24, overflow="fold")
    for row in zip(*columns, strict=True):
        view.add_row(*map(Text, row))
    console.print(view)
    if view.row_count < height or len(columns) < breadth:
        print(
            f"Showing {view.row_count:,} of {height:,} rows and {len(columns)} of {breadth:,} columns. "
            "For all of them, use -o FILE or a pipe.",
            file=sys.stderr,
        )


def _first_rows(table: pd.DataFrame | Result) -> list[tuple[Any, list[Any]]]:
    """Each column's name and first values, with None where one is missing."""
    if isinstance(table, Result):
        heads = {name: column[:TERMINAL_ROWS] for name, column in table.columns.items()}
        plain = {name: head.tolist() if hasattr(head, "tolist") else head for name, head in heads.items()}
        return [(name, [one if one == one else None for one in head]) for name, head in plain.items()]
    head = table.head(TERMINAL_ROWS)
    if head.index.name is not None:
        head = head.reset_index(allow_duplicates=True)
    return [
        (name, column.astype(object).where(column.notna(), None).tolist()) for name, column in head.items()
    ]


def _readable(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}"
    text = "".join(letter if letter.isprintable() else " " for letter in cell_text(value))
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
