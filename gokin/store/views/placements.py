"""A view's genes in categories."""

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.categories.assignment import Assignment
from gokin.analytics.categories.placement import place_genes
from gokin.analytics.categories.thresholds import Threshold, derive_threshold
from gokin.analytics.enrichment.family import Family
from gokin.analytics.similarity.scorer import Scorer
from gokin.errors import InputError
from gokin.options.categories import SLIM
from gokin.options.similarity import TermScoring
from gokin.store.views.similarities import term_scorer
from gokin.store.views.view import DatasetView


def _scorer(view: DatasetView, aspect: str, measure: str) -> Scorer | None:
    if measure == SLIM or not len(view.corpus(aspect).genes.members):
        return None
    return term_scorer(view, aspect, TermScoring(measure=measure))


def threshold_of(view: DatasetView, aspects: tuple[str, ...], measure: str) -> Threshold:
    scored = [(view.corpus(one), scorer) for one in aspects if (scorer := _scorer(view, one, measure))]
    if (found := derive_threshold(scored, view.workers())) is None:
        raise InputError(f"{view.snapshot.name} has no annotation in {' or '.join(aspects)}, so no threshold")
    return found


def assignment_of(view: DatasetView, terms: Sets, measure: str, threshold: float, single: bool) -> Assignment:
    """`terms` are each category's own."""
    placed = [
        place_genes(view.corpus(one), terms, _scorer(view, one, measure), threshold, view.workers())
        for one in view.aspects_of(terms.members)
    ]
    return Assignment.of(placed, len(view.dataset.ids), single=single)


def families_of(view: DatasetView, terms: Sets, assignment: Assignment, background: Array) -> list[Family]:
    """A category is tested against those of the genes that have a term in its own aspects."""
    aspects = [view.aspects_of(terms[one]) for one in range(len(terms))]
    return [
        assignment.family(
            np.flatnonzero([one == some for one in aspects]), background[view.annotated(some)[background]]
        )
        for some in dict.fromkeys(aspects)
    ]
