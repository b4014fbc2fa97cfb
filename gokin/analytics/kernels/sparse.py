"""Products with a sparse matrix B, whose row n counts the columns in members[starts[n] : starts[n + 1]]."""

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import inlined, kernel


@inlined
def _row_sum(row: Array, values: Array) -> float:
    """Four sums at a time, so that each addition need not wait for the last."""
    a = b = c = d = 0.0
    whole = len(row) // 4 * 4
    for at in range(0, whole, 4):
        a, b = a + values[row[at]], b + values[row[at + 1]]
        c, d = c + values[row[at + 2]], d + values[row[at + 3]]
    for at in range(whole, len(row)):
        a += values[row[at]]
    return (a + b) + (c + d)


@kernel
def row_sums(starts: Array, members: Array, values: Array, out: Array) -> None:
    """out = B · values."""
    for number in range(len(out)):
        out[number] = _row_sum(members[starts[number] : starts[number + 1]], values)


@kernel
def add_gram_product(starts: Array, members: Array, row_weights: Array, values: Array, out: Array) -> None:
    """out += Bᵀ · diag(row_weights) · B · values, in one pass over B."""
    for number in range(len(row_weights)):
        if row_weights[number] != 0:
            row = members[starts[number] : starts[number + 1]]
            total = row_weights[number] * _row_sum(row, values)
            for column in row:
                out[column] += total


@kernel
def greatest_unrelated(
    starts: Array,
    doubled: Array,
    members: Array,
    rows: Array,
    values: Array,
    above: Array,
    ancestors: Array,
    out: Array,
) -> None:
    """Each row's columns of greatest positive value, none above or below an earlier one. `out` starts as -1.

    Row n's entries from doubled[n] on count twice. Column t has the ancestors
    ancestors[above[t] : above[t + 1]], itself among them. Of equal values, the later entry wins.
    """
    columns, gains = np.empty(len(values) * 2 + 1, np.uint32), np.empty(len(values) * 2 + 1)
    # For each column, the last place at which it was chosen, and at which it was ruled out.
    chosen_at, ruled_out_at = np.full(len(values), -1, np.int32), np.full(len(values), -1, np.int32)
    for place in range(len(rows)):
        count, rank, first_doubled = 0, 0, doubled[rows[place]]
        for at in range(starts[rows[place]], starts[rows[place] + 1]):
            gain = values[members[at]] * (1 + (at >= first_doubled))
            columns[count], gains[count] = members[at], gain
            count += gain > 0
        while rank < out.shape[1]:
            best, greatest = -1, 0.0
            for at in range(count):
                gain = gains[at] * (ruled_out_at[columns[at]] != place)
                if gain > 0 and gain >= greatest:
                    best, greatest = columns[at], gain
            if best < 0:
                break
            path, is_below = ancestors[above[best] : above[best + 1]], False
            for ancestor in path:
                is_below |= chosen_at[ancestor] == place
            ruled_out_at[best] = place
            if not is_below:
                out[place, rank], chosen_at[best], rank = best, place, rank + 1
                for ancestor in path:
                    ruled_out_at[ancestor] = place
