"""Similarity between many row terms and one block of column terms.

A `share` kernel writes what each pair has in common into a block, and `apply_formula` turns that
into a score. Ancestor sets are never intersected: bit n of `marks[u]` says that u is an ancestor of
column n.
"""

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import kernel
from gokin.analytics.kernels.lanes import equal, greater, load, maximum, minimum, splat, store, where

# What `share_along_ancestors` gathers over the common ancestors.
TOTAL, MEAN, DISJUNCTIVE_MEAN, PATH_TOTAL, NEAREST_PATH = range(5)
# How `apply_formula` relates the shared amount to the two items' own.
PLAIN, OVER_SUM, OVER_GREATER, OVER_UNION, ONE_MINUS_GAP, SPECIFICITY, WEIGHTED_NEARNESS = range(7)

_TINY = 1e-30  # stands in for a zero divisor, so that 0/0 is 0


@kernel
def mark(starts: Array, ancestors: Array, columns: Array, marks: Array) -> None:
    for term in range(len(marks)):
        marks[term] = 0
    for lane in range(len(columns)):
        for at in range(starts[columns[lane]], starts[columns[lane] + 1]):
            marks[ancestors[at]] |= np.uint64(1) << np.uint64(lane)


@kernel
def share_greatest(
    terms: Array, starts: Array, parent_rows: Array, weights: Array, marks: Array, block: Array
) -> None:
    """The greatest weight of a common ancestor. `terms` holds all their own ancestors, parents first."""
    for row in range(len(terms)):
        best = where(marks[terms[row]], splat(weights[terms[row]]), splat(0))
        for edge in range(starts[row], starts[row + 1]):
            best = maximum(best, load(block, parent_rows[edge], 0))
        store(block, row, 0, best)


@kernel
def spread_path_values(
    starts: Array, ancestors: Array, path_values: Array, columns: Array, slots: Array, spread: Array
) -> None:
    """Lay the columns' path values out as spread[slots[ancestor], lane]. `slots` starts as 0."""
    used = 0
    for lane in range(len(columns)):
        for at in range(starts[columns[lane]], starts[columns[lane] + 1]):
            if slots[ancestors[at]] == 0:
                used += 1
                slots[ancestors[at]] = used
            spread[slots[ancestors[at]], lane] = path_values[at]


@kernel
def share_along_ancestors(
    rule: int,
    rows: Array,
    starts: Array,
    ancestors: Array,
    path_values: Array,
    weights: Array,
    marks: Array,
    slots: Array,
    spread: Array,
    block: Array,
) -> None:
    """Visit each row's ancestors. A path value belongs to a term and one ancestor, as Wang's S does."""
    zero, one = splat(0), splat(1)
    for row in range(len(rows)):
        begin, end = starts[rows[row]], starts[rows[row] + 1]
        total = zero
        if rule == TOTAL:
            for at in range(begin, end):
                total = where(marks[ancestors[at]], total + splat(weights[ancestors[at]]), total)
        elif rule == PATH_TOTAL:
            for at in range(begin, end):
                both = load(spread, slots[ancestors[at]], 0) + splat(path_values[at])
                total = where(marks[ancestors[at]], total + both, total)
        elif rule == NEAREST_PATH:
            total, best = splat(np.inf), splat(-1)
            for at in range(begin, end):
                common, value = marks[ancestors[at]], splat(weights[ancestors[at]])
                both = load(spread, slots[ancestors[at]], 0) + splat(path_values[at])
                total = where(common & equal(value, best), minimum(total, both), total)
                better = common & greater(value, best)
                total, best = where(better, both, total), where(better, value, best)
        else:
            count = zero
            for at in range(begin, end):
                counted, value = marks[ancestors[at]], splat(weights[ancestors[at]])
                # Skip an ancestor on which both terms have the same value. For GraSM, that is a term
                # which all their paths to it pass.
                counted &= ~equal(load(spread, slots[ancestors[at]], 0), splat(path_values[at]))
                if rule == MEAN:
                    counted &= greater(value, zero)
                total, count = where(counted, total + value, total), where(counted, count + one, count)
            total = total / maximum(count, one)
        store(block, row, 0, total)


@kernel
def apply_formula(
    formula: int, places: Array, row_amounts: Array, column_amounts: Array, block: Array
) -> None:
    """Score the block's rows at `places`. An item has its own amount, and HRSS's gap below it."""
    zero, one, tiny = splat(0), splat(1), splat(_TINY)
    b, below_b = load(column_amounts, 0, 0), load(column_amounts, 1, 0)
    for row in range(len(places)):
        shared, a = load(block, places[row], 0), splat(row_amounts[0, row])
        gap = (a - shared) + (b - shared)
        if formula == OVER_SUM:
            score = shared / maximum(a + b, tiny)
        elif formula == OVER_GREATER:
            score = shared / maximum(maximum(a, b), tiny)
        elif formula == OVER_UNION:
            score = shared / maximum(a + b - shared, tiny)
        elif formula == ONE_MINUS_GAP:
            score = maximum(one - gap, zero)
        elif formula == SPECIFICITY:
            below = (splat(row_amounts[1, row]) + below_b) * splat(0.5)
            score = shared / maximum((shared + below) * (one + gap), tiny)
        else:
            score = (one - minimum(shared, one)) * (a * b)
        store(block, places[row], 0, minimum(score, one))
