"""What every similarity has in common: it fills one tile from row items and column items."""

from abc import ABC, abstractmethod
from math import prod

import numpy as np

from gokin import progress
from gokin.analytics.arrays import Array, renumber
from gokin.analytics.kernels.lanes import LANES
from gokin.analytics.workers import Workers

_FEW_PARTNERS = 20
_BETWEEN_CALLS = Workers(1)
_MOST_KEPT = 5_000_000  # numbers in one buffer


def temporary(workers: Workers, name: str, *shape: int) -> Array:
    """A buffer that is not needed once a tile is filled.

    A thread keeps a small one for its next call, as fresh pages would cost a short list a third of its time.
    """
    return (_BETWEEN_CALLS if prod(shape) <= _MOST_KEPT else workers).scratch(name, *shape)


def padded(count: int) -> int:
    return -(-count // LANES) * LANES


def padded_row(values: Array, fill: float = 0) -> Array:
    """The values as one float32 row of whole blocks."""
    row = np.full((1, padded(len(values))), fill, np.float32)
    row[0, : len(values)] = values
    return row


class Scorer(ABC):
    """A symmetric similarity between numbered items. A score never depends on the tile that it is in."""

    @property
    def tile_size(self) -> int:
        """The most rows or columns in a tile. A power of two would make columns collide in the cache."""
        return 69 * LANES

    @abstractmethod
    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        """Score into the top left of `out`, whose sides are padded. `rows is columns` may halve the work."""

    def tile(self, rows: Array, columns: Array, workers: Workers, buffer: str = "tile") -> Array:
        """A padded tile, valid until that buffer of the workers is next used."""
        out = workers.scratch(buffer, padded(len(rows)), padded(len(columns)))
        self.fill(rows, columns, workers, out)
        return out

    def pairs(self, left: Array, right: Array, workers: Workers) -> Array:
        """Score left[n] with right[n], from tiles of only the items that occur together."""
        out = np.empty(len(left), np.float32)
        distinct, places = renumber(left)
        # Where an item has few partners, a low tile is also narrow, so fewer cells are scored for nothing.
        is_sparse = len(left) < _FEW_PARTNERS * len(distinct)
        tile_numbers = places // (2 * LANES if is_sparse else self.tile_size)
        with progress.task("Scoring pairs", len(left)) as advance:
            for band in _groups(tile_numbers):
                for part in _groups(renumber(right[band])[1] // self.tile_size):
                    chosen = band[part]
                    out[chosen] = self.pick(*renumber(left[chosen]), *renumber(right[chosen]), workers)
                    advance(len(chosen))
        return out

    def pick(self, rows: Array, at_rows: Array, columns: Array, at_columns: Array, workers: Workers) -> Array:
        """Some cells of a tile."""
        return self.tile(rows, columns, workers, "picked")[at_rows, at_columns]


def _groups(numbers: Array) -> list[Array]:
    """The places of each of the numbers 0, 1, 2 and so on."""
    order = np.argsort(numbers.astype(np.min_scalar_type(numbers.max(initial=0))), kind="stable")
    return np.split(order, np.cumsum(np.bincount(numbers))[:-1]) if len(order) else []
