"""Gene set enrichment analysis of a ranking (Subramanian et al. 2005), with p-values as fgsea defines them.

Sets hold places in the ranking, rising. Each has some of the ranked genes, but not all.
"""

from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.score_tails import LEAST_LOG_P, Side, logit, random_state
from gokin.analytics.kernels import running_sum
from gokin.analytics.workers import Workers

_BATCHES, _BATCH_SAMPLES = 8, 512
_SIZE_RATIO = 1.3
_SAME_LEVEL = 5e-4  # many sets may share one score, and interpolation must not step past them
# The values of √(−ln p) at which the scores of neighbouring sizes are interpolated.
_DEPTHS = np.linspace(0, np.sqrt(-LEAST_LOG_P), 1024)


class Scores(NamedTuple):
    es: Array
    nes: Array
    log_p: Array


def scored(scores: Array, sets: Sets, workers: Workers) -> Scores:
    """Test the sets against the genes' falling scores. Thread count and run change no number."""
    weights, es = _weights(scores), np.empty(len(sets))
    running_sum.score_sets(weights, sets.starts, sets.members, es)
    nes, log_p = np.zeros(len(sets)), np.zeros(len(sets))
    if len(tested := np.flatnonzero(es)):
        mean, log_p[tested] = against_chance(weights, sets.sizes[tested], es[tested], workers)
        nes[tested] = es[tested] / mean
    return Scores(es, nes, log_p)


def running_scores(scores: Array, places: Array) -> Array:
    """One set's running sum after every gene."""
    weights = _weights(scores)[places]
    if not weights.any():
        return np.zeros(len(scores))
    steps = np.full(len(scores), -1 / (len(scores) - len(places)))
    steps[places] = weights / weights.sum()
    return np.cumsum(steps)


def leading_edges(scores: Array, sets: Sets, es: Array) -> Sets:
    """The members up to the running sum's peak, or from its trough on. The most extreme gene is first."""
    edges = np.zeros(len(sets), np.int64)
    running_sum.count_leading(_weights(scores), sets.starts, sets.members, es, edges)
    steps = np.arange(edges.sum()) - np.repeat(np.cumsum(edges) - edges, edges)
    first, direction = np.where(es < 0, sets.starts[1:] - 1, sets.starts[:-1]), np.where(es < 0, -1, 1)
    return Sets.of_sizes(edges, sets.members[np.repeat(first, edges) + np.repeat(direction, edges) * steps])


def _weights(scores: Array) -> Array:
    """Scaled by a power of two, which changes no digit, so that no sum or power overflows."""
    weights = np.abs(scores, dtype=np.float64)
    return np.ldexp(weights, -np.frexp(weights.max(initial=0))[1])


def against_chance(weights: Array, sizes: Array, es: Array, workers: Workers) -> tuple[Array, Array]:
    """The mean size of random sets' scores of the same sign, and ln p. Both come from a ladder of sizes."""
    ladder, below, above, mix = _ladder(sizes, len(weights))
    samples = _sampled(weights, ladder, workers)
    levels, negative = logit(np.abs(es)), (es < 0).astype(int)
    # A smaller set must score higher than a larger one, to be as rare.
    reach = np.full((2, len(ladder)), -np.inf)
    np.maximum.at(reach, (negative, below), levels + mix * (0.25 + 0.3 * levels.clip(0, 3)))
    np.maximum.at(reach, (negative, above), levels)
    sides = Side(weights), Side(weights[::-1].copy())
    quantiles, means = np.zeros((2, len(ladder), len(_DEPTHS))), np.ones((2, len(ladder)))

    def fill(number: int) -> None:
        rung, side = divmod(number, 2)
        scores = samples[:, rung] * (1 - 2 * side)
        curve, means[side, rung] = sides[side].tail(int(ladder[rung]), scores, reach[side, rung])
        depths = np.sqrt(curve.log_chances[0] - curve.log_chances)
        quantiles[side, rung] = np.interp(_DEPTHS, depths, curve.levels, right=1e9)

    workers.each(fill, np.flatnonzero(np.isfinite(reach.T))[::-1].tolist())

    def level_at(depth: Array) -> Array:
        return (1 - mix) * quantiles[negative, below, depth] + mix * quantiles[negative, above, depth]

    depth = np.zeros(len(es), np.int64)
    for step in len(_DEPTHS) >> np.arange(1, len(_DEPTHS).bit_length()):
        depth += step * (level_at(depth + step) < levels - _SAME_LEVEL)
    start, end = level_at(depth), level_at(np.minimum(depth + 1, len(_DEPTHS) - 1))
    part = np.divide(levels - start, end - start, out=np.zeros(len(es)), where=end > start).clip(0, 1)
    mean = means[negative, below] ** (1 - mix) * means[negative, above] ** mix
    log_p = np.maximum(-(((depth + part) * _DEPTHS[1]) ** 2), _log_one_set(sizes, len(weights)))
    return mean, np.where(np.isnan(mean), 0, log_p)


def _log_one_set(sizes: Array, count: int) -> Array:
    """ln of the chance of drawing one given set, below which no p-value can lie."""
    drawn = np.arange(sizes.max())
    return np.cumsum(np.log((drawn + 1) / (count - drawn)))[sizes - 1]


def _ladder(sizes: Array, count: int) -> tuple[Array, Array, Array, Array]:
    """Sizes in even steps of the odds k/(N − k), each set's two rungs, and how far up between them it is."""

    def log_odds(of: Array) -> Array:
        return np.log(of / (count - of))

    least, most = log_odds(np.array([sizes.min(), sizes.max()]))
    steps = np.linspace(least, most, int(np.ceil((most - least) / np.log(_SIZE_RATIO))) + 1)
    ladder = np.unique(np.rint(count / (1 + np.exp(-steps))).astype(np.int64))
    place = np.interp(log_odds(sizes), log_odds(ladder), np.arange(len(ladder)))
    below = np.floor(place).astype(np.int64)
    return ladder, below, np.ceil(place).astype(np.int64), place - below


def _sampled(weights: Array, ladder: Array, workers: Workers) -> Array:
    """The scores of random sets, a column for each size."""
    samples = np.empty((_BATCHES, _BATCH_SAMPLES, len(ladder)))

    def fill(batch: int) -> None:
        places = np.empty(len(weights), np.int64)
        running_sum.score_random_sets(weights, ladder, random_state(0, batch), places, samples[batch])

    workers.each(fill, range(_BATCHES))
    return samples.reshape(-1, len(ladder))
