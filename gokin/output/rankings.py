"""Rank a matrix's rows tile by tile, here or on a cluster, where finished tiles are kept for a rerun."""

import shutil
from collections.abc import Iterator
from functools import partial

import numpy as np

from gokin.analytics.similarity.neighbours import Ranking, merge_rankings, rank_tiles_at
from gokin.atomic import replacing
from gokin.folders import cache_folder
from gokin.output.matrices import Matrix
from gokin.output.scheduling import run_tiles


def best_of_rows(matrix: Matrix, top: int, scheduler: str | None) -> Ranking:
    return merge_rankings(_rankings(matrix, top, scheduler), len(matrix.rows), top)


def _rankings(matrix: Matrix, top: int, scheduler: str | None) -> Iterator[Ranking]:
    """On a cluster, finished tiles wait in the cache, under a name that only the same job has."""
    comparison, task = matrix.comparison, partial(rank_tiles_at, top=top)
    corners = comparison.corners()
    if scheduler is None:
        for _, rankings in run_tiles(task, comparison, corners, matrix.threads, None):
            yield from rankings
        return
    folder = cache_folder() / "tiles" / matrix.fingerprint()
    folder.mkdir(parents=True, exist_ok=True)
    paths = {corner: folder / "{}-{}.npz".format(*corner) for corner in corners}
    missing = [corner for corner, path in paths.items() if not path.exists()]
    for corner, rankings in run_tiles(task, comparison, missing, matrix.threads, scheduler):
        with replacing(paths[corner]) as temporary, temporary.open("wb") as file:
            np.savez(file, *(part for ranking in rankings for part in ranking))
    for path in paths.values():
        with np.load(path) as stored:
            parts = [stored[f"arr_{number}"] for number in range(len(stored))]
        yield from (Ranking(int(parts[at]), parts[at + 1], parts[at + 2]) for at in range(0, len(parts), 3))
    shutil.rmtree(folder, ignore_errors=True)
