"""Each gene's most similar genes."""

import json
from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.similarity.tiles import Comparison
from gokin.api.selection import all_genes, genes_or_all
from gokin.api.similarity.preparation import for_genes, gene_texts
from gokin.errors import InputError
from gokin.options.similarity import GeneScoring, NeighbourOptions
from gokin.output.gene_tables import neighbour_columns
from gokin.output.matrices import Matrix
from gokin.output.rankings import best_of_rows
from gokin.output.result import table
from gokin.spelling import spelled
from gokin.store.views.view import DatasetView, looked_up

if TYPE_CHECKING:
    import pandas as pd

NEIGHBOUR_ROWS = 50_000_000


def neighbour_table(
    view: DatasetView,
    against: DatasetView | None,
    genes: Any,
    options: NeighbourOptions,
    scoring: GeneScoring,
) -> "pd.DataFrame":
    if options.write and against:
        raise InputError(
            f"{spelled('write')} stores neighbours within one dataset; leave {spelled('against')} out",
            option="write",
        )
    selection, other = genes_or_all(view, genes), against or view
    asked = np.flatnonzero(selection.scorable)
    own = selection.numbers[asked]
    if against is None:
        targets = np.flatnonzero(view.population())
        items = np.union1d(targets, own)
        prepared, columns = for_genes(view, items, scoring), np.searchsorted(items, targets)
        rows = columns if genes is None else np.searchsorted(items, own)
    else:
        targets = all_genes(against, "Candidates").numbers
        prepared = for_genes(view, own, scoring, targets, against)
        rows, columns = np.arange(len(own)), len(own) + np.arange(len(targets))
    top = max(1, min(options.top, len(targets)))
    if top * len(rows) > NEIGHBOUR_ROWS:
        raise InputError(
            f"{top * len(rows):,} neighbours are past the limit of {NEIGHBOUR_ROWS:,}; "
            f"lower {spelled('top')}",
            option="top",
        )
    attrs = view.provenance(**selection.settings | prepared.settings, top=options.top)
    target, stamp = other.gene_columns(targets), view.snapshot.release.stamp
    comparison = Comparison(prepared.scorer, rows, columns, options.tile_size)
    ids = looked_up(view.dataset.ids, own)
    matrix = Matrix("gene", ids, target["id"], attrs, comparison, view.threads, stamp)
    best = best_of_rows(matrix, top, options.scheduler)
    found = neighbour_columns(gene_texts(view, selection), asked, target, best)
    neighbours = table({**found, "percentile": prepared.percentiles(found["score"])}, attrs)
    if options.write:
        _store(view, neighbours)
    return neighbours


def _store(view: DatasetView, neighbours: "pd.DataFrame") -> None:
    import pyarrow as pa

    from gokin.store.neighbours import write_similar

    rows = neighbours.dropna(subset="score").drop_duplicates(["id", "neighbour"])
    pairs = pa.table({"gene": rows["id"], **{name: rows[name] for name in ("neighbour", "score", "rank")}})
    snapshot = view.snapshot
    write_similar(view.store, snapshot.name, snapshot.release.stamp, pairs, json.dumps(neighbours.attrs))
