"""The least score at which a term also joins a category that is not its best."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from gokin.analytics.corpus import Corpus
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.workers import Workers

PAPER_THRESHOLD = 0.3
THRESHOLD_SDS = 1.67  # the paper's 0.3 lies this far above its mean of 0.10, with an SD of 0.12


class Threshold(NamedTuple):
    threshold: float
    mean: float
    sd: float
    pairs: int


def derive_threshold(aspects: Iterable[tuple[Corpus, Scorer]], workers: Workers) -> Threshold | None:
    """From the scores of ancestor–descendant pairs of annotated terms. None if there is no such pair."""
    parts = [np.empty(0)]
    for corpus, scorer in aspects:
        nodes = np.flatnonzero(corpus.gene_counts)
        above = corpus.graph.proper_ancestors.take(nodes)
        parts.append(scorer.pairs(nodes[above.owners], above.members, workers))
    if not len(scores := np.concatenate(parts)):
        return None
    mean, sd = float(scores.mean()), float(scores.std())
    return Threshold(mean + THRESHOLD_SDS * sd, mean, sd, len(scores))
