"""Hypergeometric tails, sizes of unions, and Categorizer's random model."""

import math

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import inlined, kernel


@inlined
def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1.0) - math.lgamma(k + 1.0) - math.lgamma(n - k + 1.0)


@inlined
def _log_falling_tail(hits: int, marked: int, drawn: int, total: int) -> float:
    """ln P(X >= hits), where the probabilities only fall from `hits` on. Ratios keep the far tail exact."""
    term = tail = 1.0
    for x in range(hits, min(marked, drawn)):
        term *= (marked - x) * (drawn - x) / ((x + 1.0) * (total - marked - drawn + x + 1.0))
        tail += term
        if term < tail * 1e-17:
            break
    first = _log_choose(marked, hits) + _log_choose(total - marked, drawn - hits) - _log_choose(total, drawn)
    return min(first + math.log(tail), 0.0)


@kernel
def log_upper_tails(hits: Array, marked: Array, drawn: Array, total: Array, out: Array) -> None:
    """ln P(X >= hits), for X marked items among those drawn."""
    for n in range(len(out)):
        if hits[n] <= max(0, drawn[n] + marked[n] - total[n]):
            out[n] = 0.0
        elif hits[n] * total[n] > marked[n] * drawn[n]:
            out[n] = _log_falling_tail(hits[n], marked[n], drawn[n], total[n])
        else:
            fewer = _log_falling_tail(drawn[n] - hits[n] + 1, total[n] - marked[n], drawn[n], total[n])
            out[n] = math.log1p(-math.exp(fewer))


@kernel
def count_unions(
    starts: Array, keys: Array, list_starts: Array, lists: Array, seen: Array, out: Array
) -> None:
    """For each set of keys, how many distinct members their lists have. `seen` starts as -1."""
    for item in range(len(starts) - 1):
        count = 0
        for at in range(starts[item], starts[item + 1]):
            for place in range(list_starts[keys[at]], list_starts[keys[at] + 1]):
                count += seen[lists[place]] != item
                seen[lists[place]] = item
        out[item] = count


@kernel
def deal_categories(
    random: np.random.Generator, size: int, genes: Array, shares: Array, left: Array, out: Array
) -> None:
    """In repeat r, give genes[r] genes `size` distinct categories each, drawn in proportion to `shares`."""
    for repeat in range(len(genes)):
        for _ in range(genes[repeat]):
            for category in range(len(shares)):
                left[category] = shares[category]
            remaining = shares.sum()
            for _ in range(size):
                target, category = int(random.random() * remaining), 0
                while target >= left[category]:
                    target -= left[category]
                    category += 1
                out[repeat, category] += 1
                remaining -= left[category]
                left[category] = 0
