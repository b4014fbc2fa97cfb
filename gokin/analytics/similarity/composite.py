"""Scorers made from other scorers: normalised, and over several aspects."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.kernels.lanes import LANES
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.workers import Workers


def _normalised(scores: Array, own: Array, other: Array) -> Array:
    """GOSim eq. 7, from each side's score with itself. 0/0 is 0."""
    return scores / np.sqrt(np.maximum(own * other, np.float32(1e-30)))


@dataclass(frozen=True, eq=False)
class Normalised(Scorer):
    inner: Scorer
    own: Array  # each item's score with itself

    @classmethod
    def of(cls, inner: Scorer, scorable: Array, workers: Workers) -> Normalised:
        own, items = np.zeros(len(scorable), np.float32), np.flatnonzero(scorable)
        own[items] = inner.pairs(items, items, workers)
        return cls(inner, own)

    @property
    def tile_size(self) -> int:
        return self.inner.tile_size

    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        self.inner.fill(rows, columns, workers, out)
        scores, down, across = out[: len(rows), : len(columns)], self.own[rows, None], self.own[columns]

        def divide(first: int) -> None:
            band = slice(first, first + LANES)
            scores[band] = _normalised(scores[band], down[band], across)

        workers.each(divide, range(0, len(rows), LANES))

    def pick(self, rows: Array, at_rows: Array, columns: Array, at_columns: Array, workers: Workers) -> Array:
        scores = self.inner.pick(rows, at_rows, columns, at_columns, workers)
        return _normalised(scores, self.own[rows[at_rows]], self.own[columns[at_columns]])


@dataclass(frozen=True, eq=False)
class Aspect:
    scorer: Scorer
    numbers: Array  # what that scorer calls each item; anything valid for an item with no term
    counts: Array  # of each item's terms in the aspect
    weight: float = 1.0

    @cached_property
    def present(self) -> Array:
        return self.counts > 0

    def sides(self, rows: Array, columns: Array) -> tuple[Array, Array]:
        down = self.numbers[rows]
        return down, down if rows is columns else self.numbers[columns]


@dataclass(frozen=True, eq=False)
class OverAspects(Scorer):
    """The mean of the aspects' scores, each weighted by the two items' number of terms in it.

    An aspect that only one item has scores 0, and a pair with no aspect in common has NaN.
    `summed` gives the plain sum of GOSim eq. 10 instead.
    """

    aspects: list[Aspect]
    summed: bool = False

    @property
    def tile_size(self) -> int:
        return min((aspect.scorer.tile_size for aspect in self.aspects), default=super().tile_size)

    @property
    def _is_single(self) -> bool:
        return len(self.aspects) == 1 and not self.summed

    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        scores = out[: len(rows), : len(columns)]
        shared = [one for one in self.aspects if one.present[rows].any() and one.present[columns].any()]
        if shared and self._is_single:
            shared[0].scorer.fill(*shared[0].sides(rows, columns), workers, out)
            scores[~shared[0].present[rows]] = np.nan
            scores[:, np.flatnonzero(~shared[0].present[columns])] = np.nan
            return
        tiles = [
            one.scorer.tile(*one.sides(rows, columns), workers, f"aspect {number}")[
                : len(rows), : len(columns)
            ]
            for number, one in enumerate(shared)
        ]

        def join(first: int) -> None:
            band = slice(first, first + LANES)
            parts = [(one, tile[band]) for one, tile in zip(shared, tiles, strict=True)]
            scores[band] = self._joined(parts, rows[band, None], columns)

        workers.each(join, range(0, len(rows), LANES))

    def pairs(self, left: Array, right: Array, workers: Workers) -> Array:
        parts = []
        for one in self.aspects:
            both, scores = one.present[left] & one.present[right], np.full(len(left), np.nan, np.float32)
            scores[both] = one.scorer.pairs(one.numbers[left[both]], one.numbers[right[both]], workers)
            parts.append((one, scores))
        return parts[0][1] if self._is_single else self._joined(parts, left, right)

    def pick(self, rows: Array, at_rows: Array, columns: Array, at_columns: Array, workers: Workers) -> Array:
        return self.pairs(rows[at_rows], columns[at_columns], workers)

    @cached_property
    def _weights(self) -> dict[Aspect, Array]:
        """Each item's part of an aspect's weight."""
        return {one: (one.weight * one.counts).astype(np.float32) for one in self.aspects}

    @cached_property
    def _total_weights(self) -> Array:
        return sum(self._weights.values())  # type: ignore[return-value]

    def _joined(self, parts: list[tuple[Aspect, Array]], left: Array, right: Array) -> Array:
        """`left` and `right` broadcast to the shape of the parts' scores, which are overwritten."""
        shape = np.broadcast_shapes(left.shape, right.shape)
        total, scored = np.zeros(shape, np.float32), np.zeros(shape, bool)
        for one, scores in parts:
            both, weights = one.present[left] & one.present[right], self._weights[one]
            with np.errstate(invalid="ignore"):
                scores *= np.float32(one.weight) if self.summed else weights[left] + weights[right]
            total += np.where(both, scores, np.float32(0))
            scored |= both
        total[~scored] = np.nan
        if parts and not self.summed:
            total /= self._total_weights[left] + self._total_weights[right]
        return total
