"""Similarity between many row terms and one block of column terms.

A kernel first writes what each pair has in common into the block, and then a formula turns that into a
score. Ancestor sets are never intersected: bit n of an ancestor's mask says that it lies above column n.
"""

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import inlined, kernel
from gokin.analytics.kernels.lanes import LANES, equal, greater, load, maximum, minimum, splat, store, where

# What `score_along_ancestors` gathers over the common ancestors.
TOTAL, MEAN, DISJUNCTIVE_MEAN, PATH_TOTAL, NEAREST_PATH = range(5)
# How a formula relates the shared amount to the two items' own.
PLAIN, OVER_SUM, OVER_GREATER, OVER_UNION, ONE_MINUS_GAP, SPECIFICITY, WEIGHTED_NEARNESS = range(7)

_TINY = 1e-30  # stands in for a zero divisor, so that 0/0 is 0


@kernel
def plan_sweep(starts: Array, parents: Array, terms: Array) -> tuple[Array, Array, Array, Array]:
    """Give the terms and all their ancestors a row each, parents first.

    Returns each node's row or -1, each row's node, and the rows' parents as starts and rows.
    """
    row_of, rows, edges = np.empty(len(starts) - 1, np.int32), 0, 0
    for node in range(len(row_of)):
        row_of[node] = -1
    for term in terms:
        row_of[term] = 0
    for node in range(len(row_of) - 1, -1, -1):
        if row_of[node] == 0:
            rows, edges = rows + 1, edges + starts[node + 1] - starts[node]
            for edge in range(starts[node], starts[node + 1]):
                row_of[parents[edge]] = 0
    nodes, row_starts, parent_rows = (
        np.empty(rows, np.int32),
        np.empty(rows + 1, np.int32),
        np.empty(edges, np.int32),
    )
    row = edges = row_starts[0] = 0
    for node in range(len(row_of)):
        if row_of[node] == 0:
            for edge in range(starts[node], starts[node + 1]):
                parent_rows[edges] = row_of[parents[edge]]
                edges += 1
            row_of[node], nodes[row], row_starts[row + 1] = row, node, edges
            row += 1
    return row_of, nodes, row_starts, parent_rows


@kernel
def score_by_mica(
    formula: int,
    starts: Array,
    ancestors: Array,
    amounts: Array,
    sweep: tuple[Array, ...],
    columns: Array,
    block: Array,
) -> None:
    """A row's greatest weight of a common ancestor is the greatest of its own and its parents' rows.

    `sweep` has each node's row, each row's weight and parents, and the rows to score with their amounts.
    """
    row_of, weights, row_starts, parent_rows, scored_rows, row_amounts = sweep
    masks = np.zeros(1 + len(weights), np.uint64)  # the first takes the ancestors that have no row
    for lane in range(len(columns)):
        for at in range(starts[columns[lane]], starts[columns[lane] + 1]):
            masks[1 + row_of[ancestors[at]]] |= np.uint64(1) << np.uint64(lane)
    for row in range(len(weights)):
        best = where(masks[1 + row], splat(weights[row]), splat(0))
        for parent in parent_rows[row_starts[row] : row_starts[row + 1]]:
            best = maximum(best, load(block, parent, 0))
        store(block, row, 0, best)
    _apply_formula(formula, scored_rows, row_amounts, amounts, columns, block)


@kernel
def score_along_ancestors(
    formula: int,
    rule: int,
    measure: tuple[Array, ...],
    rows: Array,
    row_amounts: Array,
    columns: Array,
    spread: Array,
    block: Array,
) -> None:
    """`measure` has the items' ancestors and their path values, the nodes' weights and the items' amounts."""
    starts, ancestors, path_values, weights, amounts = measure
    masks, slots = np.zeros(len(weights), np.uint64), np.zeros(len(weights), np.int32)
    for lane in range(len(columns)):
        for at in range(starts[columns[lane]], starts[columns[lane] + 1]):
            masks[ancestors[at]] |= np.uint64(1) << np.uint64(lane)
    if rule != TOTAL:
        _spread_path_values(starts, ancestors, path_values, columns, slots, spread)
    _gather_along_ancestors(rule, rows, starts, ancestors, path_values, weights, masks, slots, spread, block)
    _apply_formula(formula, np.arange(len(rows)), row_amounts, amounts, columns, block)


@inlined
def _spread_path_values(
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


@inlined
def _gather_along_ancestors(
    rule: int,
    rows: Array,
    starts: Array,
    ancestors: Array,
    path_values: Array,
    weights: Array,
    masks: Array,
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
                total = where(masks[ancestors[at]], total + splat(weights[ancestors[at]]), total)
        elif rule == PATH_TOTAL:
            for at in range(begin, end):
                both = load(spread, slots[ancestors[at]], 0) + splat(path_values[at])
                total = where(masks[ancestors[at]], total + both, total)
        elif rule == NEAREST_PATH:
            total, best = splat(np.inf), splat(-1)
            for at in range(begin, end):
                common, value = masks[ancestors[at]], splat(weights[ancestors[at]])
                both = load(spread, slots[ancestors[at]], 0) + splat(path_values[at])
                total = where(common & equal(value, best), minimum(total, both), total)
                better = common & greater(value, best)
                total, best = where(better, both, total), where(better, value, best)
        else:
            count = zero
            for at in range(begin, end):
                counted, value = masks[ancestors[at]], splat(weights[ancestors[at]])
                # Skip an ancestor on which both terms have the same value. For GraSM, that is a term
                # which all their paths to it pass.
                counted &= ~equal(load(spread, slots[ancestors[at]], 0), splat(path_values[at]))
                if rule == MEAN:
                    counted &= greater(value, zero)
                total, count = where(counted, total + value, total), where(counted, count + one, count)
            total = total / maximum(count, one)
        store(block, row, 0, total)


@inlined
def _apply_formula(
    formula: int, places: Array, row_amounts: Array, amounts: Array, columns: Array, block: Array
) -> None:
    """Score the block's rows at `places`. An item has its own amount, and HRSS's gap below it."""
    if formula == PLAIN:
        return
    column_amounts = np.zeros((2, LANES), np.float32)
    for lane in range(len(columns)):
        column_amounts[0, lane], column_amounts[1, lane] = (
            amounts[0, columns[lane]],
            amounts[1, columns[lane]],
        )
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
