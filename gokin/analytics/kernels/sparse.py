"""Products with a sparse matrix of ones, whose row n has the columns members[starts[n] : starts[n + 1]]."""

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


@inlined
def _is_above(ancestor: int, term: int, starts: Array, ancestors: Array) -> bool:
    at, end = starts[term], starts[term + 1]
    while at < end and ancestors[at] < ancestor:
        at += 1
    return at < end and ancestors[at] == ancestor


@kernel
def greatest_unrelated(
    starts: Array, members: Array, rows: Array, values: Array, above: Array, ancestors: Array, out: Array
) -> None:
    """Each row's columns of greatest positive value, none above or below an earlier one. `out` starts as -1.

    Column t has the sorted ancestors[above[t] : above[t + 1]], itself among them. Of equals, the later wins.
    """
    for place in range(len(rows)):
        for rank in range(out.shape[1]):
            best, greatest = -1, 0.0
            for column in members[starts[rows[place]] : starts[rows[place] + 1]]:
                value = values[column]
                if value > greatest or (value == greatest and 0 <= best < column):
                    related = False
                    for other in out[place, :rank]:
                        related |= _is_above(min(other, column), max(other, column), above, ancestors)
                    if not related:
                        best, greatest = column, value
            if best < 0:
                break
            out[place, rank] = best
