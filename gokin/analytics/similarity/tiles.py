"""Cover a matrix of scores with tiles, to assemble it, stream it or reduce it to neighbours."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from gokin import progress
from gokin.analytics.arrays import Array
from gokin.analytics.kernels.blocks import turn_columns
from gokin.analytics.kernels.lanes import LANES
from gokin.analytics.similarity.scorer import Scorer, padded
from gokin.analytics.workers import SPARE, Workers, aligned

# The first row and first column of a tile.
type Corner = tuple[int, int]

_BAND_CELLS = 80_000_000


@dataclass(frozen=True, eq=False)
class Tile:
    top: int
    left: int
    height: int
    width: int
    padded: Array

    @property
    def scores(self) -> Array:
        return self.padded[: self.height, : self.width]

    @property
    def place(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)


@dataclass(frozen=True, eq=False)
class Comparison:
    """Every row item against every column item. `rows is columns` marks a symmetric one."""

    scorer: Scorer
    rows: Array
    columns: Array
    tile_size: int | None = None

    @classmethod
    def of_sides(cls, scorer: Scorer, rows: int, columns: int | None = None) -> Comparison:
        """The scorer's first items are the rows. The columns follow them, or else are the same items."""
        first = np.arange(rows)
        return cls(scorer, first, first if columns is None else np.arange(rows, rows + columns))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.columns)

    @property
    def symmetric(self) -> bool:
        return self.rows is self.columns

    @property
    def tile_shape(self) -> tuple[int, int]:
        """As even as the greatest tile size allows."""
        most = self.tile_size or self.scorer.tile_size
        height, width = (
            min(most, padded(-(-size // -(-size // most)))) if size else 1 for size in self.shape
        )
        return height, width

    def corners(self) -> list[Corner]:
        """The tiles that must be computed: of a symmetric matrix, none below the diagonal."""
        height, width = self.tile_shape
        return [
            (top, left)
            for top in range(0, len(self.rows), height)
            for left in range(top if self.symmetric else 0, len(self.columns), width)
        ]

    def tiles_at(self, corner: Corner, workers: Workers, *, mirror: bool = True) -> Iterator[Tile]:
        """One tile, then its mirror image if it has one. Each is valid until the next is asked for."""
        (top, left), (height, width) = corner, self.tile_shape
        rows = self.rows[top : top + height]
        columns = rows if self.symmetric and top == left else self.columns[left : left + width]
        tile = self.scorer.tile(rows, columns, workers)
        yield Tile(top, left, len(rows), len(columns), tile)
        if mirror and self.symmetric and top != left:
            turned = workers.scratch(SPARE, *tile.shape[::-1])
            workers.each(lambda first: turn_columns(tile, first, turned), range(0, len(turned), LANES))
            yield Tile(left, top, len(columns), len(rows), turned)

    def tiles(self, workers: Workers, *, mirror: bool = True) -> Iterator[Tile]:
        with progress.task("Scoring", len(self.corners())) as advance:
            for corner in self.corners():
                yield from self.tiles_at(corner, workers, mirror=mirror)
                advance(1)

    def matrix(self, workers: Workers) -> Array:
        height, width = self.shape
        if len(self.corners()) == 1:
            out = aligned(padded(height), padded(width))
            with progress.task("Scoring"):
                self.scorer.fill(self.rows, self.columns, workers, out)
            return out[:height, :width]
        out = np.empty(self.shape, np.float32)
        for tile in self.tiles(workers):
            _copy(tile.scores, out[tile.place], workers)
        return out

    def bands(self, workers: Workers) -> Iterator[Array]:
        """Whole rows, from the top, in bounded memory."""
        step = max(LANES, _BAND_CELLS // max(len(self.columns), 1))
        if len(self.rows) <= step:
            yield self.matrix(workers)
            return
        for top in range(0, len(self.rows), step):
            yield Comparison(self.scorer, self.rows[top : top + step], self.columns, self.tile_size).matrix(
                workers
            )


def _copy(source: Array, target: Array, workers: Workers) -> None:
    step = 4 * LANES
    workers.each(
        lambda top: np.copyto(target[top : top + step], source[top : top + step]), range(0, len(source), step)
    )
