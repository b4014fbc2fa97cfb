"""Reduce, turn and copy blocks of scores. Every size here is a multiple of LANES."""

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import inlined, kernel
from gokin.analytics.kernels.lanes import (
    LANES,
    SQUARE,
    load,
    maximum,
    minimum,
    splat,
    store,
    transpose_square,
)

GREATEST, LEAST, SUM = range(3)
# How `join_halves` joins the two directions, each already reduced over one gene's terms.
POOLED_MEAN, MEAN_OF_MEANS, GREATER_MEAN, OVERALL_MEAN, LESSER, EITHER = range(6)


@inlined
def _reduce_rows(rule: int, starts: Array, rows: Array, block: Array, out: Array) -> None:
    """out[n] = the GREATEST, LEAST or SUM of the block's rows in set n. No score is negative."""
    for item in range(len(starts) - 1):
        value = splat(np.inf if rule == LEAST else 0.0)
        if rule == GREATEST:
            for at in range(starts[item], starts[item + 1]):
                value = maximum(value, load(block, rows[at], 0))
        elif rule == LEAST:
            for at in range(starts[item], starts[item + 1]):
                value = minimum(value, load(block, rows[at], 0))
        else:
            for at in range(starts[item], starts[item + 1]):
                value = value + load(block, rows[at], 0)
        store(out, item, 0, value)


@inlined
def _turn(source: Array, row: int, column: int, target: Array, to_row: int, to_column: int) -> None:
    for across in range(0, LANES, SQUARE):
        for down in range(0, LANES, SQUARE):
            transpose_square(source, row + down, column + across, target, to_row + across, to_column + down)


@kernel
def reduce_rows(rule: int, starts: Array, rows: Array, block: Array, turn_at: int, out: Array) -> None:
    """Reduce the block's rows in each set to one row of `out`.

    Unless `turn_at` is -1, `out` stacks one block for every LANES sets, and the sets become that block's
    lanes, from this row on.
    """
    if turn_at < 0:
        _reduce_rows(rule, starts, rows, block, out)
        return
    square, squares = np.empty((LANES, LANES), np.float32), (len(starts) - 1) // LANES
    for number in range(squares):
        _reduce_rows(rule, starts[number * LANES : (number + 1) * LANES + 1], rows, block, square)
        _turn(square, 0, 0, out, number * (len(out) // squares) + turn_at, 0)


@kernel
def turn_columns(source: Array, first_column: int, out: Array) -> None:
    """Copy LANES columns of `source` to the same rows of `out`."""
    for row in range(0, len(source), LANES):
        _turn(source, row, first_column, out, first_column, row)


@kernel
def copy_rows(places: Array, block: Array, first_column: int, out: Array) -> None:
    for row in range(len(places)):
        store(out, row, first_column, load(block, places[row], 0))


@kernel
def join_halves(
    rule: int,
    forward: Array,
    backward: Array,
    row_sizes: Array,
    column_sizes: Array,
    first_row: int,
    out: Array,
) -> None:
    """Fill LANES rows of `out`.

    `forward` stacks one block of all rows for every LANES columns, and `backward` the reverse.
    """
    height, width = out.shape
    turned = np.empty((LANES, LANES), np.float32)
    for column in range(0, width, LANES):
        if rule != EITHER:
            _turn(backward, first_row // LANES * width + column, 0, turned, 0, 0)
        columns = load(column_sizes, 0, column)
        for row in range(first_row, first_row + LANES):
            rows = splat(row_sizes[0, row])
            x, y = load(forward, column // LANES * height + row, 0), load(turned, row - first_row, 0)
            if rule == POOLED_MEAN:
                score = (x + y) / (rows + columns)
            elif rule == MEAN_OF_MEANS:
                score = (x / rows + y / columns) * splat(0.5)
            elif rule == GREATER_MEAN:
                score = maximum(x / rows, y / columns)
            elif rule == OVERALL_MEAN:
                score = (x + y) / (rows * columns * splat(2))
            elif rule == LESSER:
                score = minimum(x, y)
            else:
                score = x
            store(out, row, column, score)
