"""How often a random set of one size reaches each positive enrichment score.

For negative scores, reverse the ranking. Plain samples give the bulk. The tail comes from a formula, and
from multilevel splitting wherever the formula is weak. A level is the logit of a score.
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
_FEWEST_OF_A_SIGN = 320
_AGREEMENT = log(1.4)  # between the formula and the samples that it goes on from
_WELL_SAMPLED = log(2e-5)
_ROUGH_ENOUGH = log(1e-12)  # below this, even a weak formula will do
# The greatest weakness that is accepted above each of those. Up to 1, the formula errs by 1.5 times at most.
_WEAKEST, _WEAKEST_DEEP = 1.0, 4.0
_DEEPEST_SAMPLED = log(1e-40)
_FIRST_SETS, _DEEP_SETS = 2048, 96
_UNSURE = 12  # the highest samples, which have too few beyond them to say how rare they are


def logit(scores: Array) -> Array:
    scores = np.clip(scores, 1 - _HIGHEST, _HIGHEST)
    return np.log(scores / (1 - scores))


def _score(levels: Array) -> Array:
    return 1 / (1 + np.exp(-levels))


def random_state(*seed: int) -> Array:
    return np.array([hash(seed) % 2**64], np.uint64)  # Python does not randomise the hash of numbers


class Curve(NamedTuple):
    levels: Array  # rising
    log_chances: Array  # that a random set reaches each

    def then(self, other: Curve) -> Curve:
        """Go on with those of the other's points that lie beyond the last."""
        beyond = (other.levels > self.levels[-1]) & (other.log_chances < self.log_chances[-1])
        return Curve(*(np.r_[own, more[beyond]] for own, more in zip(self, other, strict=True)))

    def raised_to(self, level: float, log_chance: float) -> Curve:
        """The formula, made no more hopeful at the join than the samples are."""
        if not len(self.levels) or level < self.levels[0]:
            return self
        return Curve(self.levels, self.log_chances + max(log_chance - float(np.interp(level, *self)), 0))

    def takes_over(self, level: float, log_chance: float, is_deep: bool) -> bool:
        """Whether this stretch of the formula may go on from a sampled point."""
        if not len(self.levels) or level < self.levels[0]:
            return False
        return is_deep or abs(float(np.interp(level, *self)) - log_chance) < _AGREEMENT


@dataclass(frozen=True, eq=False)
class Side:
    """A ranking's absolute scores, from the end that is tested."""

    weights: Array

    def tail(self, size: int, samples: Array, reach: float) -> tuple[Curve, float]:
        """The curve from the least positive score to the level `reach`, and the mean positive score.

        `samples` are the scores of random sets of that size.
        """
        scores = np.sort(samples[samples > 0])
        if len(scores) < _FEWEST_OF_A_SIGN:
            formula = self._formula(size, float(logit(np.abs(samples).min())), reach)
            return self._split(size, reach, formula)
        shares = np.arange(len(scores), _BULK_END, -1) / len(samples)
        curve = Curve(logit(scores[:-_BULK_END]), np.log(shares))
        if reach > curve.levels[-1]:
            formula = self._formula(size, curve.levels[-1], reach)
            is_sound = formula.takes_over(curve.levels[-1], curve.log_chances[-1], False)
            curve = curve.then(formula if is_sound else self._split(size, reach, formula)[0])
        return curve, float(scores.mean())

    @cached_property
    def _bins(self) -> tuple[Array, Array]:
        """Counts and mean weights. Bins are narrow at both ends, where the weights change fastest."""
        count, edges = len(self.weights), [0]
        while (edge := edges[-1] + int(max(1, min(0.35 * edges[-1], count / 16)))) < count // 2:
            edges.append(edge)
        bounds = np.unique(np.r_[edges, count // 2, count - np.array(edges)])
        counts = np.diff(bounds).astype(float)
        return counts, np.add.reduceat(self.weights, bounds[:-1]) / counts

    def _formula(self, size: int, start: float, reach: float) -> Curve:
        """The stretch after the formula was last weak or unsolved, which may be empty."""
        counts, weights = self._bins
        step = min(0.2, 4 / size**0.5)
        levels = start + step * np.arange(max(ceil((reach - start) / step), 0) + 1)
        # With few genes outside the set, the steps down are too large for a smooth density.
        is_crowded = len(self.weights) - size < min(4 * size, 1000)
        space, found, sound, last, failures = np.empty((2, len(counts))), [], 0, 0.0, 0
        for score in _score(levels):
            value, weakness = saddlepoint.log_tail(counts, weights, size, score, *space)
            solved = weakness < np.inf and value < last
            if last < LEAST_LOG_P or (last < _ROUGH_ENOUGH and not solved):
                break
            found.append(value)
            last, failures = (value, 0) if solved else (last, failures + 1)
            if value > _WELL_SAMPLED:
                weak = weakness > _WEAKEST or is_crowded
            else:
                weak = weakness > _WEAKEST_DEEP and value > _ROUGH_ENOUGH
            sound = len(found) if weak or not solved else sound
            if failures >= 3 and last < 0:
                break
        return Curve(levels[sound : len(found)], np.array(found[sound:]))

    def _first_sets(self, size: int, state: Array, places: Array) -> tuple[Array, Array, Array]:
        """Random sets, their heights, and the chance that each stands for.

        Sets with one of the top genes are drawn more often than their due, as one gene may make a tail.
        """
        count, drawn = len(self.weights), max(_FIRST_SETS, 2 * _population(size))
        starts_by = 1 - np.cumprod(1 - size / (count - np.arange(count - size + 1)))
        bounds = np.linspace(0, 1, drawn + 1) ** 2
        sets, heights = np.empty((drawn, size), np.int32), np.empty(drawn)
        sets[:, 0] = np.searchsorted(starts_by, (bounds[:-1] + bounds[1:]) / 2)
        running_sum.complete_sets(self.weights, state, places, sets, heights)
        return sets, heights, np.diff(bounds)

    def _split(self, size: int, reach: float, formula: Curve) -> tuple[Curve, float]:
        """Multilevel splitting: replace the lower of some random sets by stirred copies of the higher.

        Each round halves the chance, or better. It ends at `reach`, or where the formula takes over.
        """
        state, places = random_state(size), np.empty(len(self.weights), np.int64)
        sets, heights, chances = self._first_sets(size, state, places)
        passed: list[tuple[Array, Array]] = []
        log_chance, log_positive, swaps = 0.0, 0.0, size / 6 + 1
        while True:
            order = np.argsort(heights, kind="stable")
            heights, beyond = heights[order], np.cumsum(chances[order][::-1])[::-1]
            at = np.count_nonzero(beyond > (0.5 if passed else 0.05) + 1e-9) - 1
            height, lower = heights[at], int(np.searchsorted(heights, heights[at], "right"))
            log_positive = log_chance if heights[0] <= 0 else log_positive
            deep, level = log_chance - log_positive < _WELL_SAMPLED, float(logit(height))
            log_here = log_chance + log(beyond[at])
            arrived = level >= reach or formula.takes_over(level, log_here, deep)
            if lower == len(heights) or log_chance < _DEEPEST_SAMPLED or (arrived and heights[0] > 0):
                curve, mean = _positive_part([*passed, (heights, log_chance + np.log(beyond))])
                return curve.then(formula.raised_to(level, log_here)), mean
            passed.append((heights[:lower], log_chance + np.log(beyond[:lower])))
            log_chance += log(beyond[lower])
            count = _DEEP_SETS if log_chance < _WELL_SAMPLED and (deep or height <= 0) else _population(size)
            evenly = beyond[lower] * (np.arange(count) + 0.5) / count
            copied = len(heights) - 1 - np.searchsorted(beyond[::-1], evenly)
            # One copy of each set stays as it is, and those come first.
            again = np.diff(copied, prepend=-1) == 0
            copied, kept = np.r_[copied[~again], copied[again]], count - int(again.sum())
            sets, heights, chances = sets[order[copied]], heights[copied], np.full(count, 1 / count)
            moves = ceil(min(max(5, 0.6 * size / swaps), 24))
            accepted = running_sum.stir_sets(
                self.weights, state, places, sets[kept:], heights[kept:], height, round(swaps), moves
            )
            swaps = min(max(swaps * (0.65 + accepted / (moves * max(count - kept, 1))), 1), size / 3 + 1)


def _population(size: int) -> int:
    """Small sets are cheap, and have the lumpiest tails."""
    return min(max(24_000 // size, 400), 4096)


def _positive_part(passed: list[tuple[Array, Array]]) -> tuple[Curve, float]:
    """The curve and the mean of the positive heights. With none, nothing is known."""
    heights, log_chances = map(np.concatenate, zip(*passed, strict=True))
    scores, log_chances = heights[heights > 0], log_chances[heights > 0]
    if not len(scores):
        return Curve(np.zeros(1), np.full(1, -1e9)), np.nan
    shares = -np.diff(np.exp(log_chances - log_chances[0]), append=0)
    sure = max(len(scores) - _UNSURE, 1)
    return Curve(logit(scores[:sure]), log_chances[:sure]), float((scores * shares).sum())
