"""The best one-to-one matching of two genes' terms (GOSim eq. 8)."""

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import inlined, kernel


@inlined
def _best_total(gains: Array, height: int, width: int, numbers: Array, indices: Array) -> float:
    """Match each of `height` rows to its own column, by shortest augmenting paths. height <= width."""
    row_price, column_price, distance = numbers[0], numbers[1], numbers[2]
    row_of, column_of, came_from, unreached = indices[0], indices[1], indices[2], indices[3]
    for column in range(width):
        row_of[column], column_price[column] = -1, 0.0
    for row in range(height):
        # Most rows can simply have their best column.
        best = 0
        for column in range(1, width):
            if gains[row * width + column] > gains[row * width + best]:
                best = column
        row_price[row], column_of[row] = gains[row * width + best], -1
        if row_of[best] < 0:
            row_of[best], column_of[row] = row, best
    for start in range(height):
        if column_of[start] >= 0:
            continue
        for column in range(width):
            distance[column], unreached[column] = np.inf, column
        row, left, so_far, column = start, width, 0.0, 0
        while row >= 0:
            nearest, least, base = 0, np.inf, so_far + row_price[row]
            for at in range(left):
                column = unreached[at]
                through = base + column_price[column] - gains[row * width + column]
                if through < distance[column]:
                    distance[column], came_from[column] = through, row
                if distance[column] < least or (distance[column] == least and row_of[column] < 0):
                    nearest, least = at, distance[column]
            column, so_far, left = unreached[nearest], least, left - 1
            unreached[nearest], unreached[left] = unreached[left], column
            row = row_of[column]
        row_price[start] -= so_far
        for at in range(left + 1, width):
            slack = so_far - distance[unreached[at]]
            column_price[unreached[at]] += slack
            row_price[row_of[unreached[at]]] -= slack
        while column >= 0:
            row = came_from[column]
            row_of[column] = row
            column_of[row], column = column, column_of[row]
    total = 0.0
    for row in range(height):
        total += gains[row * width + column_of[row]]
    return total


@kernel
def assign(
    scores: Array,
    row_starts: Array,
    row_terms: Array,
    column_starts: Array,
    column_terms: Array,
    left: Array,
    right: Array,
    most_terms: int,
    out: Array,
) -> None:
    """out[n] = the best matching's sum between row gene left[n] and column gene right[n]."""
    gains = np.empty(most_terms * most_terms, np.float64)
    numbers = np.empty((3, most_terms), np.float64)
    indices = np.empty((4, most_terms), np.int64)
    for pair in range(len(left)):
        a, b = row_starts[left[pair]], column_starts[right[pair]]
        height, width = row_starts[left[pair] + 1] - a, column_starts[right[pair] + 1] - b
        down, across = (width, 1) if height <= width else (1, height)
        for row in range(height):
            for column in range(width):
                gains[row * down + column * across] = scores[row_terms[a + row], column_terms[b + column]]
        out[pair] = _best_total(gains, min(height, width), max(height, width), numbers, indices)
