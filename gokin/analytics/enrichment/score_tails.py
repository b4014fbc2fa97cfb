"""How often a random set of one size reaches each positive enrichment score.

For negative scores, reverse the ranking. Plain samples give the bulk. The tail comes from a formula, and
from multilevel splitting wherever the formula is weak.
"""

from dataclasses import dataclass
from functools import cached_property
from math import ceil, log
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.kernels import running_sum, saddlepoint

LEAST_LOG_P = log(1e-300)
_HIGHEST = 1 - 1e-9  # a score of 1 has no logit
_BULK_END = 80  # the samples that must lie beyond a score, for their share to be its p-value
_FEWEST_OF_A_SIGN = 400
_LEVEL_STEP = 0.2  # in logits
_WEAKEST = 1.0  # up to here, the formula is within a factor of about 1.5 of plain sampling
_WELL_SAMPLED = log(2e-5)
_ROUGH_ENOUGH = log(1e-12)  # below this, even a weak formula will do
_DEEPEST_SAMPLED = log(1e-40)
_FIRST_SETS, _DEEP_SETS = 3072, 96


def logit(scores: Array) -> Array:
    scores = np.clip(scores, 1 - _HIGHEST, _HIGHEST)
    return np.log(scores / (1 - scores))


def random_state(*seed: int) -> Array:
    return np.array([hash(seed) % 2**64], np.uint64)  # Python does not randomise the hash of numbers


class Tail(NamedTuple):
    levels: Array  # rising scores, as logits
    log_p: Array  # of reaching each, among the positive scores
    mean: float  # of the positive scores

    def then(self, levels: Array, log_p: Array) -> "Tail":
        """Go on with those of the points that lie beyond the last."""
        beyond = (levels > self.levels[-1]) & (log_p < self.log_p[-1])
        return Tail(np.r_[self.levels, levels[beyond]], np.r_[self.log_p, log_p[beyond]], self.mean)


@dataclass(frozen=True, eq=False)
class Side:
    """A ranking's absolute scores, from the end that is tested."""

    weights: Array

    def tail(self, size: int, samples: Array, reach: float) -> Tail:
        """From the scores of random sets of that size, as far as the level `reach`."""
        scores = np.sort(samples[samples > 0])
        if len(scores) < _FEWEST_OF_A_SIGN:
            return self._split(size, reach, reach)
        shares = np.arange(len(scores), _BULK_END, -1) / len(scores)
        bulk = Tail(logit(scores[:-_BULK_END]), np.log(shares), float(scores.mean()))
        if reach <= bulk.levels[-1]:
            return bulk
        levels = bulk.levels[-1] + _LEVEL_STEP * np.arange(ceil((reach - bulk.levels[-1]) / _LEVEL_STEP) + 1)
        log_p, weak = self._formula(size, levels)
        levels, log_p = levels[: len(log_p)], log_p - log(len(scores) / len(samples))
        weak[0] |= not abs(log_p[0] - bulk.log_p[-1]) < log(1.7) or 5 * size > len(self.weights)
        if not weak.any():
            return bulk.then(levels[1:], log_p[1:])
        sound = np.flatnonzero(weak)[-1] + 1
        sampled = self._split(size, reach, levels[sound] if sound < len(levels) else reach)
        return bulk.then(sampled.levels, sampled.log_p).then(levels[sound:], log_p[sound:])

    @cached_property
    def _bins(self) -> tuple[Array, Array]:
        """Counts and mean weights. Bins are narrow at both ends, where the weights change fastest."""
        count, edges = len(self.weights), [0]
        while (edge := edges[-1] + int(max(1, min(0.35 * edges[-1], count / 16)))) < count // 2:
            edges.append(edge)
        bounds = np.unique(np.r_[edges, count // 2, count - np.array(edges)])
        counts = np.diff(bounds).astype(float)
        return counts, np.add.reduceat(self.weights, bounds[:-1]) / counts

    def _formula(self, size: int, levels: Array) -> tuple[Array, Array]:
        """ln of the chance of the first levels, as far as it can be solved, and where it is weak."""
        counts, weights = self._bins
        space, log_p, weak, last, failures = np.empty((2, len(counts))), [], [], 0.0, 0
        for level in _score(levels):
            value, weakness = saddlepoint.log_tail(counts, weights, size, level, *space)
            solved = weakness < np.inf and value < last
            if last < LEAST_LOG_P or failures == 3 or (last < _ROUGH_ENOUGH and not solved):
                break
            last, failures = (value, 0) if solved else (last, failures + 1)
            log_p.append(value)
            weak.append(not solved or (weakness > _WEAKEST and value > _ROUGH_ENOUGH))
        return np.array(log_p), np.array(weak)

    def _first_sets(self, size: int, state: Array, places: Array) -> tuple[Array, Array, Array]:
        """Random sets, their heights, and the chance that each stands for.

        Sets with one of the top genes are drawn more often than their due, as one gene may make a tail.
        """
        count = len(self.weights)
        starts_by = 1 - np.cumprod(1 - size / (count - np.arange(count - size + 1)))
        bounds = np.linspace(0, 1, _FIRST_SETS + 1) ** 2
        sets, heights = np.empty((_FIRST_SETS, size), np.int32), np.empty(_FIRST_SETS)
        sets[:, 0] = np.searchsorted(starts_by, (bounds[:-1] + bounds[1:]) / 2)
        running_sum.complete_sets(self.weights, state, places, sets, heights)
        return sets, heights, np.diff(bounds)

    def _split(self, size: int, reach: float, sound_from: float) -> Tail:
        """Multilevel splitting: replace the lower of some random sets by stirred copies of the higher.

        Each round halves the chance, or better. It ends at `reach`, or where the formula may take over.
        """
        state, places = random_state(size), np.empty(len(self.weights), np.int64)
        sets, heights, chances = self._first_sets(size, state, places)
        reach, sound_from = _score(np.array([reach, sound_from]))
        many = min(max(24_000 // size, 512), 4096)  # small sets are cheap, and have the lumpiest tails
        passed, tails, log_chance, log_positive, swaps = [], [], 0.0, 0.0, size / 4 + 1
        while True:
            order = np.argsort(heights, kind="stable")
            heights, beyond = heights[order], np.cumsum(chances[order][::-1])[::-1]
            level = heights[np.count_nonzero(beyond > (0.5 if passed else 0.05) + 1e-9) - 1]
            lower = int(np.searchsorted(heights, level, "right"))
            log_positive = log_chance if heights[0] <= 0 else log_positive
            deep = log_chance - log_positive < _WELL_SAMPLED
            ended = lower == len(heights) or log_chance < _DEEPEST_SAMPLED
            ended = ended or level >= reach or (deep and level >= sound_from)
            passed.append(heights[: None if ended else lower])
            tails.append(log_chance + np.log(beyond[: None if ended else lower]))
            if ended:
                return _tail_of(np.concatenate(passed), np.concatenate(tails), 12)
            log_chance += log(beyond[lower])
            count = _DEEP_SETS if log_chance < _WELL_SAMPLED and (deep or level <= 0) else many
            evenly = beyond[lower] * (np.arange(count) + 0.5) / count
            copied = len(heights) - 1 - np.searchsorted(beyond[::-1], evenly)
            # One copy of each set stays as it is, and those come first.
            again = np.diff(copied, prepend=-1) == 0
            copied, kept = np.r_[copied[~again], copied[again]], count - int(again.sum())
            sets, heights, chances = sets[order[copied]], heights[copied], np.full(count, 1 / count)
            moves = ceil(min(max(5, size / swaps), 60))
            accepted = running_sum.stir_sets(
                self.weights, state, places, sets[kept:], heights[kept:], level, round(swaps), moves
            )
            swaps = min(max(swaps * (0.6 + accepted / (moves * max(count - kept, 1))), 1), size / 3 + 1)


def _score(levels: Array) -> Array:
    return 1 / (1 + np.exp(-levels))


def _tail_of(heights: Array, log_chances: Array, unsure: int) -> Tail:
    """The last `unsure` heights have too few others beyond them to say how rare they are."""
    positive = heights > 0
    if not positive.any():
        return Tail(np.zeros(1), np.zeros(1), np.nan)
    scores, log_p = heights[positive], log_chances[positive] - log_chances[positive][0]
    mean = float((scores * -np.diff(np.exp(log_p), append=0)).sum())
    sure = max(len(scores) - unsure, 1)
    return Tail(logit(scores[:sure]), log_p[:sure], mean)
