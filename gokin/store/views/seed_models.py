"""A view's regression of seed genes on their terms."""

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.similarity.seed_ranking import Ridge, TermFeatures
from gokin.errors import InputError
from gokin.store.views.view import DatasetView


def term_features(view: DatasetView, aspects: tuple[str, ...]) -> TermFeatures:
    def build() -> TermFeatures:
        return TermFeatures.of(
            [*map(view.corpus, aspects)], [view.information(one, view.ic or "genes").ic for one in aspects]
        )

    return view.once(("term features", aspects), build)


def ridge_of(view: DatasetView, aspects: tuple[str, ...], seeds: Array) -> Ridge:
    population = view.population(aspects)
    if not len(seeds) or np.isin(population, seeds).all():
        raise InputError(f"some genes with terms in {' or '.join(aspects)} must be seeds, and some must not")
    return view.once(("ridge", aspects), lambda: Ridge(term_features(view, aspects), population)).including(
        seeds
    )
