"""Turn a choice of measure and combination into a scorer."""

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.similarity.combinations import Assignment, Reduction
from gokin.analytics.similarity.composite import Normalised
from gokin.analytics.similarity.measures import TERM_MEASURES, Ingredients, set_overlap
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.workers import Workers


def gene_scorer(
    ingredients: Ingredients,
    genes: Sets,
    measure: str | None,
    combine: str,
    normalize: bool,
    workers: Workers,
) -> Scorer:
    """Score between the given sets of nodes. A score with an empty set means nothing."""
    scorer: Scorer
    if measure is None:
        worth: Array = ingredients.ic if combine == "simgic" else np.ones(len(ingredients.graph))
        scorer = set_overlap(ingredients.graph.closed(genes), worth)
    elif combine == "optimal":
        scorer = Assignment(TERM_MEASURES[measure](ingredients), genes)
    else:
        scorer = Reduction(TERM_MEASURES[measure](ingredients), genes, combine)
    if not normalize:
        return scorer
    own, annotated = np.zeros(len(genes), np.float32), np.flatnonzero(genes.sizes)
    own[annotated] = scorer.with_itself(annotated, workers)
    return Normalised(scorer, own)
