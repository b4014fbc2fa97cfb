"""P-values and their correction."""

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.kernels.statistics import log_upper_tails


def log_p_values(
    hits: Array, marked: Array, drawn: Array | int, total: Array | int, *, depleted: bool = False
) -> Array:
    """The logarithm of the hypergeometric tail, which still ranks p-values below 1e-308."""
    if depleted:
        hits, marked = drawn - hits, total - marked
    out = np.empty(len(hits))
    log_upper_tails(*(np.full(len(out), counts, np.int64) for counts in (hits, marked, drawn, total)), out)
    return out


def adjusted(p_values: Array, correction: str) -> Array:
    order, count = np.argsort(p_values), len(p_values)
    rising, rank = p_values[order], np.arange(count)
    if correction == "bh":
        rising = np.minimum.accumulate((rising * count / (rank + 1))[::-1])[::-1]
    elif correction == "holm":
        rising = np.maximum.accumulate(rising * (count - rank))
    else:
        rising = rising * count
    out = np.empty(count)
    out[order] = np.minimum(rising, 1)
    return out
