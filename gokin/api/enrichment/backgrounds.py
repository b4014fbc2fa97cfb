"""A study's genes within a background, as both kinds of enrichment need them."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.api.selection import Selection, select_genes
from gokin.api.view import DatasetView
from gokin.errors import InputError, a_few
from gokin.notices import log
from gokin.options.tables import Items


@dataclass(frozen=True, eq=False)
class Study:
    genes: Array
    names: Array  # as typed

    def joined(self, sets: Sets) -> list[str]:
        """Each set of places in `genes`, as names."""
        names = self.names[sets.members].tolist()
        return ["|".join(names[start:end]) for start, end in pairwise(sets.starts.tolist())]


def background_genes(view: DatasetView, background: "Items | None", aspects: tuple[str, ...]) -> Array:
    """The given genes, or else all the dataset's, that have a term in the aspects. Sorted."""
    if background is None:
        return np.flatnonzero(view.population(aspects))
    selection = select_genes(view, background, "Background genes", aspects)
    return np.sort(selection.numbers[selection.counted])


def study_in(selection: Selection, background: Array, *, required: bool = True) -> Study:
    genes, names = selection.numbers[selection.counted], np.array(selection.names, object)[selection.counted]
    inside = np.isin(genes, background)
    if not inside.all():
        log.warning(
            "%d genes are not in the background, and are left out: %s", (~inside).sum(), a_few(names[~inside])
        )
    if required and not inside.any():
        raise InputError("no gene of the list both has terms and is in the background")
    return Study(genes[inside], names[inside])


def fold_change(observed: Array, expected: Array) -> Array:
    return np.divide(observed, expected, out=np.full(len(observed), np.nan), where=expected > 0)
