"""Some rows of a streamed map as a Table, so that the table reader can find its header and columns."""

from dataclasses import replace

import numpy as np

from gokin.errors import InputError
from gokin.loader.annotations.head import GO_ID, Head, is_comment
from gokin.loader.tables.aliases import GENE, TERM
from gokin.loader.tables.column_kinds import BARE_GO_IDS
from gokin.loader.tables.grid import Grid, filled_width
from gokin.loader.tables.header import split_header
from gokin.loader.tables.reading import table_below
from gokin.loader.tables.roles import headed
from gokin.loader.tables.table import Table
from gokin.notices import collected_notices


def sample_of(head: Head, named: list[str]) -> tuple[Table, Grid]:
    """The rows that have a GO id, and the titles and the header above them."""
    rows = head.spread()
    annotated = {line for line, row in rows.items() if not is_comment(row[0]) and any(map(_holds_an_id, row))}
    # A usual header may start with #, and follow a tool's long log.
    above = (
        line for line, row in rows.items() if line < min(annotated, default=30) and filled_width(row) > 1
    )
    start = next((line for line in above if headed(rows[line], TERM) + headed(rows[line], GENE)), 0)
    grid = Grid(head.file, list(rows.values()), list(rows), "\t")
    data = grid.where([line == start or not is_comment(row[0]) for line, row in rows.items()])
    if not data.rows:
        raise InputError("there are no GO ids", file=head.file)
    header, below = head.header, grid
    if header is None:
        if start:
            below = data.where([line >= start for line in data.lines])
            below = replace(below, rows=[(rows[start][0].lstrip("# "), *rows[start][1:]), *below.rows[1:]])
        with collected_notices():  # the load's summary says the same
            header, below, _ = split_header(below, _holds_an_id, below.rows[0] if start else named)
    table = table_below(header, below)
    headings = data.where([not below.rows or line < below.lines[0] for line in data.lines])
    return table.take(np.flatnonzero([line in annotated or not annotated for line in table.lines])), headings


def _holds_an_id(cell: str) -> bool:
    return bool(GO_ID.search(cell) or BARE_GO_IDS.fullmatch(cell))
