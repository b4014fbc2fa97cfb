"""Keep the best few scores of each row."""

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import kernel
from gokin.analytics.kernels.lanes import LANES, greater, load, splat


@kernel
def keep_best(tile: Array, width: int, own_columns: Array, scores: Array, columns: Array) -> None:
    """Rank the first `width` columns of each row but its own. Of equal scores, the earlier column wins.

    `tile` is padded, and `scores` starts as -inf.
    """
    last = scores.shape[1] - 1
    for row in range(len(scores)):
        for first in range(0, width, LANES):
            if greater(load(tile, row, first), splat(scores[row, last])) == 0:
                continue
            for column in range(first, min(first + LANES, width)):
                score = tile[row, column]
                if score > scores[row, last] and column != own_columns[row]:
                    rank = last
                    while rank > 0 and scores[row, rank - 1] < score:
                        scores[row, rank], columns[row, rank] = scores[row, rank - 1], columns[row, rank - 1]
                        rank -= 1
                    scores[row, rank], columns[row, rank] = score, column
