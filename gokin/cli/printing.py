"""Results go to a file or to standard output. What produced them goes to standard error."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gokin.api.saving import save
from gokin.output.cells import cell_text

if TYPE_CHECKING:
    import pandas as pd

TERMINAL_ROWS = 100
_LONGEST_CELL = 300


def emit(table: "pd.DataFrame", output: Path | None) -> None:
    if output is not None:
        save(table, output)
    elif sys.stdout.isatty():
        show(table)
    else:
        save(table, sys.stdout.buffer)
    print_provenance(table.attrs)


def print_provenance(about: Mapping[str, Any]) -> None:
    parts = [
        f"{key} {value[:12] if key.endswith('hash') else cell_text(value)}"
        for key, value in about.items()
        if value is not None and not isinstance(value, dict) and len(cell_text(value)) in range(1, 120)
    ]
    if parts:
        print(f"# {'; '.join(parts)}", file=sys.stderr)


def show(table: "pd.DataFrame", *, stderr: bool = False) -> None:
    """Print the first rows, and as many columns as fit the terminal, and say what is not shown."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    console = Console(stderr=stderr, width=None if sys.stderr.isatty() or not stderr else 160)
    if table.index.name is not None:
        table = table.reset_index(allow_duplicates=True)
    head = table.head(TERMINAL_ROWS)
    if len(table) == 1 and table.shape[1] > 6:
        head = head.astype(object).T.reset_index().set_axis(["field", "value"], axis=1)
    view = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, collapse_padding=True)
    room = console.width
    columns: list[list[str]] = []
    for name, column in head.items():
        missing = column.isna()
        cells = ["" if gap else _readable(value) for value, gap in zip(column, missing, strict=True)]
        width = max(len(_readable(name)), *map(len, cells), 1)
        room -= min(width, 24) + 2
        if room < 0 and columns:
            break
        columns.append(cells)
        justify: Any = "right" if column.dtype.kind in "iuf" else "left"
        view.add_column(Text(_readable(name)), justify=justify, no_wrap=width <= 24, overflow="fold")
    for row in zip(*columns, strict=True):
        view.add_row(*map(Text, row))
    console.print(view)
    if len(table) > TERMINAL_ROWS or len(columns) < head.shape[1]:
        print(
            f"Showing {len(head):,} of {len(table):,} rows and {len(columns)} of {head.shape[1]:,} columns. "
            "For all of them, use -o FILE or a pipe.",
            file=sys.stderr,
        )


def _readable(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4g}" if abs(value) < 1000 else f"{value:.1f}"
    text = "".join(letter if letter.isprintable() else " " for letter in cell_text(value))
    return text if len(text) <= _LONGEST_CELL else f"{text[:_LONGEST_CELL]}…"
