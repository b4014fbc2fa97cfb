"""Each row's most similar columns, without holding the matrix."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.kernels.lanes import LANES
from gokin.analytics.kernels.ranking import keep_best
from gokin.analytics.similarity.tiles import Comparison, Corner, Tile
from gokin.analytics.workers import Workers


class Ranking(NamedTuple):
    """The best of some rows, best first. A score of -inf fills a place that nothing took."""

    first_row: int
    scores: Array
    columns: Array


def rank_tiles_at(comparison: Comparison, corner: Corner, workers: Workers, top: int) -> list[Ranking]:
    return [_rank(comparison, tile, top, workers) for tile in comparison.tiles_at(corner, workers)]


def _rank(comparison: Comparison, tile: Tile, top: int, workers: Workers) -> Ranking:
    """No item is its own neighbour. The comparison's columns are in rising order."""
    rows, columns = comparison.rows[tile.place[0]], comparison.columns[tile.place[1]]
    found = np.searchsorted(columns, rows).clip(max=len(columns) - 1)
    own_columns = np.where(columns[found] == rows, found, -1)
    scores, best = np.full((tile.height, top), -np.inf, np.float32), np.zeros((tile.height, top), np.int32)

    def rank_band(first: int) -> None:
        band = slice(first, first + 4 * LANES)
        keep_best(tile.padded[band], tile.width, own_columns[band], scores[band], best[band])

    workers.each(rank_band, range(0, tile.height, 4 * LANES))
    return Ranking(tile.top, scores, best + np.int32(tile.left))


def merge_rankings(rankings: Iterable[Ranking], rows: int, top: int) -> Ranking:
    """Ties go to the earlier column, in whatever order the tiles arrive."""
    scores, columns = np.full((rows, top), -np.inf, np.float32), np.zeros((rows, top), np.int32)
    for ranking in rankings:
        band = slice(ranking.first_row, ranking.first_row + len(ranking.scores))
        both, theirs = np.c_[scores[band], ranking.scores], np.c_[columns[band], ranking.columns]
        order = np.lexsort((theirs, -both))[:, :top]
        scores[band], columns[band] = np.take_along_axis(both, order, 1), np.take_along_axis(theirs, order, 1)
    return Ranking(0, scores, columns)


def ranked_rows(best: Ranking, asked: Array, count: int) -> tuple[Array, Array, Array, Array]:
    """One row a neighbour: the place of the item that asked, the rank from 0, the column and the score.

    The ranking's rows are those `asked` of `count` items. An item with no neighbour keeps one row, with -1.
    """
    top, taken = best.scores.shape[1], np.isfinite(best.scores)
    scores, columns = np.full((count, top), np.nan, np.float32), np.full((count, top), -1)
    scores[asked], columns[asked] = np.where(taken, best.scores, np.nan), np.where(taken, best.columns, -1)
    places, ranks = np.nonzero((columns >= 0) | (np.arange(top) == 0))
    return places, ranks, columns[places, ranks], scores[places, ranks]
