"""Hypergeometric p-values, and their correction for many tests."""

import math
from collections.abc import Callable
from functools import cache

import numpy as np

from gokin.analytics.arrays import Array

_NEGLIGIBLE = 1e-17


def log_p_values(
    hits: Array, marked: Array | int, drawn: Array | int, total: Array | int, *, depleted: bool = False
) -> Array:
    """ln P(X >= hits) for X marked items among those drawn, or ln P(X <= hits) if `depleted`.

    Logarithms still rank p-values below 1e-308.
    """
    hits, marked, drawn, total = (np.full(len(hits), one, np.int64) for one in (hits, marked, drawn, total))
    if depleted:
        hits, marked = drawn - hits, total - marked
    out = np.zeros(len(hits))
    uncertain = np.flatnonzero(hits > np.maximum(0, drawn + marked - total))
    hits, marked, drawn, total = (one[uncertain] for one in (hits, marked, drawn, total))
    # Up to the mean, sum the other tail: that of drawing more unmarked items.
    other = hits * total <= marked * drawn
    tails = _log_falling_tails(
        np.where(other, drawn - hits + 1, hits), np.where(other, total - marked, marked), drawn, total
    )
    tails[other] = np.log1p(-np.exp(tails[other]))
    out[uncertain] = tails
    return out


def _log_falling_tails(hits: Array, marked: Array, drawn: Array, total: Array) -> Array:
    """ln P(X >= hits), where the probabilities only fall from `hits` on.

    Each probability is found relative to the first, from the ratio of neighbours, so none underflows.
    """
    logs = _log_factorials(int(total.max(initial=0)).bit_length())
    # The cells of the 2 × 2 table. One more hit adds 1 to the first two, and takes 1 from the others.
    cells = np.array([hits, total - marked - drawn + hits, marked - hits, drawn - hits])
    margins = logs[marked] + logs[total - marked] - logs[total] + logs[drawn] + logs[total - drawn]
    first = margins - logs[cells].sum(axis=0)
    sums, last, going = np.ones(len(hits)), np.ones(len(hits)), np.arange(len(hits))
    steps = np.arange(12.0)[:, None]
    while len(going):
        both, neither, only_marked, only_drawn = cells[:, going].astype(np.float64)
        terms = (only_marked - steps) * (only_drawn - steps) / ((both + 1 + steps) * (neither + 1 + steps))
        terms[0] *= last
        np.multiply.accumulate(terms, out=terms)
        sums[going] += np.add.accumulate(terms)[-1]  # in order, so a sum does not depend on the batch
        unfinished = terms[-1] > _NEGLIGIBLE
        going, last, steps = going[unfinished], terms[-1, unfinished], steps + len(steps)
    return np.minimum(first + np.log(sums), 0)


@cache
def _log_factorials(bits: int) -> Array:
    return np.fromiter(map(math.lgamma, range(1, 2**bits + 1)), np.float64)


def _running(extreme: np.ufunc, lists: Array, values: Array) -> Array:
    """A running minimum or maximum within each list. Complex numbers compare by their real part first."""
    return extreme.accumulate(lists + 1j * values).imag


def _benjamini_hochberg(rising: Array, lists: Array, ranks: Array, tests: int) -> Array:
    return _running(np.minimum, lists[::-1], (rising * tests / (ranks + 1))[::-1])[::-1]


def _holm(rising: Array, lists: Array, ranks: Array, tests: int) -> Array:
    return _running(np.maximum, lists, rising * (tests - ranks))


def _bonferroni(rising: Array, lists: Array, ranks: Array, tests: int) -> Array:
    return rising * tests


_CORRECTIONS: dict[str, Callable[[Array, Array, Array, int], Array]] = {
    "bh": _benjamini_hochberg,
    "holm": _holm,
    "bonferroni": _bonferroni,
}


def adjusted_within(rising: Array, lists: Array, tests: int, correction: str) -> Array:
    """Correct each list's p-values for its own `tests` tests. They are sorted by list, then by value.

    A list's p-values above some level may be missing. Adjusted values up to that level are still exact.
    """
    sizes = np.bincount(lists)
    ranks = np.arange(len(lists)) - (np.cumsum(sizes) - sizes)[lists]
    return np.minimum(_CORRECTIONS[correction](rising, lists, ranks, tests), 1)


def adjusted(p_values: Array, correction: str) -> Array:
    order, out = np.argsort(p_values), np.empty(len(p_values))
    out[order] = adjusted_within(p_values[order], np.zeros(len(out), np.int64), len(out), correction)
    return out
