"""The running sum of Subramanian et al. 2005, for given sets and for random ones.

A set is its members' places in the ranking, rising. `weights` has every place's absolute score.
"""

import math

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import inlined, kernel


@inlined
def _extremes(weights: Array, places: Array, size: int) -> tuple[float, float]:
    """How far the running sum rises above 0, and how far it falls below."""
    total = 0.0
    for n in range(size):
        total += weights[np.uint64(places[n])]
    if total == 0:
        return 0.0, 0.0
    fall = total / (len(weights) - size)
    passed = high = low = 0.0
    for n in range(size):
        fallen = (places[n] - n) * fall
        low = max(low, fallen - passed)
        passed += weights[np.uint64(places[n])]
        high = max(high, passed - fallen)
    return high / total, low / total


@inlined
def _uniform(state: Array) -> float:
    """The next number in [0, 1) of SplitMix64 (Steele, Lea and Flood 2014)."""
    state[0] += np.uint64(0x9E3779B97F4A7C15)
    mixed = (state[0] ^ (state[0] >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(mixed >> np.uint64(11)) * 2.0**-53


@inlined
def _draw_at_least(state: Array, count: int, size: int, places: Array) -> int:
    """Take each of `count` places with one chance, by skipping ahead. Return how many were taken."""
    chance = min((size + 2 * math.sqrt(size)) / count, 1.0)
    scale, taken = 1 / math.log1p(-chance), 0
    while taken < size:
        taken, place = 0, int(math.log(1 - _uniform(state)) * scale)
        while place < count:
            places[taken] = place
            taken += 1
            place += 1 + int(math.log(1 - _uniform(state)) * scale)
    return taken


@inlined
def _thin(state: Array, places: Array, taken: int, size: int) -> None:
    """Drop random ones of the first `taken` places, so that `size` are left."""
    surplus = taken - size
    while surplus:
        n = int(_uniform(state) * taken)
        surplus -= places[n] >= 0
        places[n] = -1
    kept = 0
    for n in range(taken):
        place = places[n]
        places[kept] = place
        kept += place >= 0


@kernel
def score_sets(weights: Array, starts: Array, places: Array, out: Array) -> None:
    for item in range(len(out)):
        high, low = _extremes(weights, places[starts[item] :], starts[item + 1] - starts[item])
        out[item] = high if high >= low else -low


@kernel
def count_leading(weights: Array, starts: Array, places: Array, scores: Array, out: Array) -> None:
    """How many members each set has passed, from the end of its score's sign, when it reaches its score."""
    for item in range(len(out)):
        size, total, passed = starts[item + 1] - starts[item], 0.0, 0.0
        for at in range(starts[item], starts[item + 1]):
            total += weights[places[at]]
        for n in range(size if scores[item] else 0):
            place = places[starts[item] + n if scores[item] > 0 else starts[item + 1] - 1 - n]
            others = (place if scores[item] > 0 else len(weights) - 1 - place) - n
            passed += weights[place]
            if passed / total - others / (len(weights) - size) >= abs(scores[item]) - 1e-11:
                out[item] = n + 1
                break


@kernel
def score_random_sets(weights: Array, sizes: Array, state: Array, places: Array, out: Array) -> None:
    """Fill each row of `out` with a score for each of the rising `sizes`. A row's sets are nested."""
    for row in range(len(out)):
        taken = _draw_at_least(state, len(weights), sizes[-1], places)
        for column in range(len(sizes) - 1, -1, -1):
            _thin(state, places, taken, sizes[column])
            taken = sizes[column]
            high, low = _extremes(weights, places, taken)
            out[row, column] = high if high >= low else -low


@inlined
def _height(weights: Array, places: Array, size: int) -> float:
    """The score if it is positive, and otherwise minus how far it is from being so."""
    high, low = _extremes(weights, places, size)
    return high if high >= low else high - low


@inlined
def _swap_one(state: Array, count: int, places: Array, size: int) -> None:
    """Exchange a random member for a random place, unless that is a member already."""
    n, new = int(_uniform(state) * size), int(_uniform(state) * count)
    first, last = 0, size
    while first < last:
        middle = (first + last) >> 1
        first, last = (middle + 1, last) if places[middle] < new else (first, middle)
    if first < size and places[first] == new:
        return
    one = np.uint64(1)  # unsigned places need no check for a negative one, so these loops become block moves
    for step in range(first - 1 - n):
        places[np.uint64(n + step)] = places[np.uint64(n + step) + one]
    for step in range(n - first):
        places[np.uint64(n - step)] = places[np.uint64(n - step) - one]
    places[first - (n < first)] = new


@kernel
def complete_sets(weights: Array, state: Array, places: Array, sets: Array, heights: Array) -> None:
    """Each row of `sets` has its first member. Draw the others from the places after it."""
    size = sets.shape[1]
    for row in range(len(sets)):
        start = sets[row, 0] + 1
        if size > 1:
            _thin(state, places, _draw_at_least(state, len(weights) - start, size - 1, places), size - 1)
        for n in range(size - 1, 0, -1):
            sets[row, n] = places[n] = start + places[n - 1]
        places[0] = start - 1
        heights[row] = _height(weights, places, size)


@kernel
def stir_sets(
    weights: Array,
    state: Array,
    places: Array,
    sets: Array,
    heights: Array,
    level: float,
    swaps: int,
    moves: int,
) -> int:
    """Metropolis moves among the sets that are higher than `level`. Return how many were accepted."""
    size, accepted = sets.shape[1], 0
    for row in range(len(sets)):
        for _ in range(moves):
            for n in range(size):
                places[n] = sets[row, n]
            for _ in range(swaps):
                _swap_one(state, len(weights), places, size)
            height = _height(weights, places, size)
            if height > level:
                accepted += 1
                heights[row] = height
                for n in range(size):
                    sets[row, n] = places[n]
    return accepted
