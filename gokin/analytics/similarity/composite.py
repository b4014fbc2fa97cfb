"""Scorers made from other scorers: normalised, and over several aspects."""

from dataclasses import dataclass

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.kernels.lanes import LANES
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.workers import Workers


def normalised(scores: Array, own: Array, other: Array) -> Array:
    """GOSim eq. 7, from each side's score with itself. 0/0 is 0."""
    return scores / np.sqrt(np.maximum(own * other, np.float32(1e-30)))


@dataclass(frozen=True, eq=False)
class Normalised(Scorer):
    inner: Scorer
    own: Array  # each item's score with itself

    @property
    def tile_size(self) -> int:
        return self.inner.tile_size

    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        self.inner.fill(rows, columns, workers, out)
        scores, down, across = out[: len(rows), : len(columns)], self.own[rows, None], self.own[columns]

        def divide(first: int) -> None:
            band = slice(first, first + LANES)
            scores[band] = normalised(scores[band], down[band], across)

        workers.each(divide, range(0, len(rows), LANES))

    def pick(self, rows: Array, at_rows: Array, columns: Array, at_columns: Array, workers: Workers) -> Array:
        scores = self.inner.pick(rows, at_rows, columns, at_columns, workers)
        return normalised(scores, self.own[rows[at_rows]], self.own[columns[at_columns]])


@dataclass(frozen=True, eq=False)
class Aspect:
    scorer: Scorer
    numbers: Array  # what that scorer calls each item; anything valid for an absent one
    present: Array
    weight: float = 1.0


@dataclass(frozen=True, eq=False)
class OverAspects(Scorer):
    """The weighted mean, or sum (GOSim eq. 10), over the aspects that both items are in. NaN if none."""

    aspects: list[Aspect]
    summed: bool = False

    @property
    def tile_size(self) -> int:
        return min((aspect.scorer.tile_size for aspect in self.aspects), default=super().tile_size)

    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        shared = [one for one in self.aspects if one.present[rows].any() and one.present[columns].any()]
        scores = out[: len(rows), : len(columns)]
        if len(self.aspects) == len(shared) == 1 and not self.summed:
            shared[0].scorer.fill(*_sides(shared[0], rows, columns), workers, out)
            scores[~shared[0].present[rows]] = np.nan
            scores[:, np.flatnonzero(~shared[0].present[columns])] = np.nan
            return
        tiles = [
            one.scorer.tile(*_sides(one, rows, columns), workers, f"aspect {number}")[
                : len(rows), : len(columns)
            ]
            for number, one in enumerate(shared)
        ]

        def join(first: int) -> None:
            band = slice(first, first + LANES)
            parts = [
                (one.weight, np.outer(one.present[rows[band]], one.present[columns]), tile[band])
                for one, tile in zip(shared, tiles, strict=True)
            ]
            scores[band] = self._joined(parts, scores[band].shape)

        workers.each(join, range(0, len(rows), LANES))

    def pairs(self, left: Array, right: Array, workers: Workers, batch: int | None = None) -> Array:
        parts = []
        for one in self.aspects:
            both, scores = one.present[left] & one.present[right], np.zeros(len(left), np.float32)
            scores[both] = one.scorer.pairs(one.numbers[left[both]], one.numbers[right[both]], workers, batch)
            parts.append((one.weight if self.summed or len(self.aspects) > 1 else 1.0, both, scores))
        return self._joined(parts, left.shape)

    def _joined(self, parts: list[tuple[float, Array, Array]], shape: tuple[int, ...]) -> Array:
        total, weights = np.zeros(shape, np.float32), np.zeros(shape, np.float32)
        for weight, both, scores in parts:
            total += np.where(both, scores, 0) * np.float32(weight)
            weights += both * np.float32(weight)
        with np.errstate(invalid="ignore"):
            return total / (weights > 0 if self.summed else weights)


def _sides(aspect: Aspect, rows: Array, columns: Array) -> tuple[Array, Array]:
    down = aspect.numbers[rows]
    return down, down if rows is columns else aspect.numbers[columns]
