"""Each gene's most similar genes."""

import json
import shutil
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from gokin.analytics.similarity.neighbours import Ranking, merge_rankings, rank_tiles_at
from gokin.analytics.similarity.tiles import Comparison
from gokin.api.selection import all_genes, genes_or_all
from gokin.api.similarity import items as scorers
from gokin.api.similarity.comparisons import across
from gokin.api.similarity.matrix import Matrix
from gokin.api.view import DatasetView, looked_up
from gokin.atomic import replacing
from gokin.errors import InputError
from gokin.folders import cache_folder
from gokin.options.similarity import GeneScoring
from gokin.options.tables import Items
from gokin.output.result import table
from gokin.output.scheduling import run_tiles
from gokin.store.reader import Store

if TYPE_CHECKING:
    import pandas as pd

NEIGHBOUR_ROWS = 50_000_000


def neighbour_table(
    view: DatasetView,
    genes: "Items | None",
    top: int,
    against: DatasetView | None,
    scheduler: str | None,
    tile_size: int | None,
    scoring: GeneScoring,
) -> "pd.DataFrame":
    import pandas as pd

    if top < 1:
        raise InputError("--top must be at least 1")
    selection, other = genes_or_all(view, genes), against or view
    asked = np.flatnonzero(selection.scorable)
    if against is None:
        targets = np.flatnonzero(view.population())
        prepared, columns = scorers.for_genes(view, targets, scoring), np.arange(len(targets))
        rows = columns if genes is None else np.searchsorted(targets, selection.numbers[asked])
    else:
        targets = all_genes(against, "Candidates").numbers
        prepared = across(view, selection.numbers[asked], against, targets, scoring)
        rows, columns = np.arange(len(asked)), len(asked) + np.arange(len(targets))
    attrs, top = view.provenance(**prepared.settings, top=top), max(1, min(top, len(targets)))
    if top * len(rows) > NEIGHBOUR_ROWS:
        raise InputError(
            f"{top * len(rows):,} neighbours are past the limit of {NEIGHBOUR_ROWS:,}; lower --top"
        )
    labels = looked_up(view.dataset.ids, selection.numbers[asked]), looked_up(other.dataset.ids, targets)
    comparison, stamp = Comparison(prepared.scorer, rows, columns), view.snapshot.release.stamp
    matrix = Matrix("gene", *labels, attrs, comparison, view.threads, stamp).with_tile_size(tile_size)
    best = merge_rankings(_rankings(matrix, top, scheduler), len(rows), top)

    scores, found = (
        np.full((len(selection.names), top), np.nan, np.float32),
        np.full((len(selection.names), top), -1),
    )
    taken = np.isfinite(best.scores)
    scores[asked], found[asked] = np.where(taken, best.scores, np.nan), np.where(taken, best.columns, -1)
    # A gene with no neighbour keeps one row, which says why.
    places, ranks = np.nonzero((found >= 0) | (np.arange(top) == 0))
    found = found[places, ranks]

    def texts(values: list[str], at: "np.ndarray") -> "pd.api.extensions.ExtensionArray":
        return pd.array([*values, ""], "str").take(at)

    result = {
        "gene": texts(selection.names, places),
        "neighbour": texts(labels[1], found),
        "neighbour_symbol": texts(looked_up(other.dataset.symbols, targets), found),
        "score": scores[places, ranks],
        "rank": pd.arrays.IntegerArray(ranks + 1, found < 0),
        **{name: texts(values, places) for name, values in view.gene_columns(selection.numbers).items()},
        "status": texts(selection.status_by_name, places),
    }
    return table(result, attrs)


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


def store_neighbours(store: Store, view: DatasetView, neighbours: "pd.DataFrame") -> None:
    import pyarrow as pa

    from gokin.store.neighbours import write_similar

    rows = neighbours.dropna(subset="score").drop_duplicates(["id", "neighbour"])
    pairs = pa.table({"gene": rows["id"], **{name: rows[name] for name in ("neighbour", "score", "rank")}})
    snapshot = view.snapshot
    write_similar(store, snapshot.name, snapshot.release.stamp, pairs, json.dumps(neighbours.attrs))
