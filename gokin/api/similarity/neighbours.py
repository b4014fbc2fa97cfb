"""Each gene's most similar genes."""

from typing import Any

import pandas as pd

from gokin.analytics.arrays import looked_up
from gokin.api.selection import genes_or_all
from gokin.api.similarity.named_prototypes import scorers
from gokin.errors import InputError
from gokin.options.similarity import GeneScoring, NeighbourOptions
from gokin.output.gene_tables import neighbour_columns
from gokin.output.matrices import Matrix
from gokin.output.name_accounts import gene_texts
from gokin.output.rankings import best_of_rows
from gokin.output.result import table
from gokin.spelling import spelled
from gokin.store.views.view import DatasetView
lazy from gokin.store.neighbours import write_similar

NEIGHBOUR_ROWS = 50_000_000


def neighbour_table(
    view: DatasetView,
    against: DatasetView | None,
    genes: Any,
    options: NeighbourOptions,
    scoring: GeneScoring,
) -> pd.DataFrame:
    if options.write and against:
        cause = f"{spelled('write')} stores neighbours within one dataset; leave {spelled('against')} out"
        raise InputError(cause, option="write")
    selection = genes_or_all(view, genes)
    asked = selection.numbers[selection.scorable]
    targets = genes_or_all(against, None, "Candidates").numbers if against else view.population()
    prepared, comparison = scorers(view, scoring, against).among(asked, targets, options.tile_size)
    top = max(1, min(options.top, len(targets)))
    if top * len(asked) > NEIGHBOUR_ROWS:
        cause = f"{top * len(asked):,} neighbours are past the limit of {NEIGHBOUR_ROWS:,}"
        raise InputError(f"{cause}; lower {spelled('top')}", option="top")
    attrs = view.provenance(**selection.settings | prepared.settings, top=options.top)
    target, ids = (against or view).dataset.columns(targets), looked_up(view.dataset.ids, asked)
    matrix = Matrix("gene", ids, target["id"], attrs, comparison, view.threads, view.snapshot.release.stamp)
    best = best_of_rows(matrix, top, options.scheduler)
    found = neighbour_columns(gene_texts(selection, view.dataset), selection.scorable, target, best)
    neighbours = table({**found, "percentile": prepared.percentiles(found["score"])}, attrs)
    if options.write:
        write_similar(view.store, view.snapshot.name, view.snapshot.release.stamp, neighbours)
    return neighbours
