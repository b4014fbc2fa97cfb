"""The scorers of genes under a user's options, among which may be a list of prototypes."""

from functools import cache

from gokin.analytics.arrays import Array
from gokin.api.selection import select_genes
from gokin.loader.lists.items import read_names
from gokin.options.similarity import GeneScoring
from gokin.store.views.similarities import GeneScorers
from gokin.store.views.view import DatasetView


def scorers(view: DatasetView, scoring: GeneScoring, against: DatasetView | None = None) -> GeneScorers:
    names = cache(lambda: read_names(view.resolver, scoring.prototypes, "gene"))

    def prototypes(aspect: str) -> Array:
        return select_genes(view, names(), "Prototypes", (aspect,)).distinct

    return GeneScorers(view, against, scoring, None if scoring.prototypes is None else prototypes)
