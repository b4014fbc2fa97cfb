"""Categorizer's shuffle model, and the accuracy of an assignment against known labels."""

import math
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.kernels.statistics import deal_categories


def shuffled_counts(background: Sets, category_count: int, drawn: int, repeats: int, seed: int) -> Array:
    """(repeats, categories): genes in each category, among `drawn` genes with shuffled categories.

    Each gene keeps its number of categories. Only the drawn genes need to be dealt any.
    """
    random = np.random.default_rng(seed)
    shares = np.bincount(background.members, minlength=category_count)
    genes_by_size = random.multivariate_hypergeometric(np.bincount(background.sizes), drawn, repeats).T.copy()
    counts = np.zeros((repeats, category_count), np.int64)
    commonest_first = np.argsort(-shares, kind="stable")
    shares = shares[commonest_first]
    for size, genes in enumerate(genes_by_size):
        if size == 1:
            counts += random.multinomial(genes, shares / shares.sum())
        elif size:
            deal_categories(random, size, genes, shares, shares.copy(), counts)
    return counts[:, np.argsort(commonest_first)]


def normal_upper_tail(z: Array) -> Array:
    return np.array([math.erfc(value / math.sqrt(2)) / 2 for value in z])


class Agreement(NamedTuple):
    accuracy: float
    mcc: float
    true_positives: float
    false_positives: float
    false_negatives: float
    true_negatives: float


def agreement(predicted: Array, truth: Array) -> Agreement:
    """Over every gene × category cell."""
    tn, fp, fn, tp = map(int, np.bincount((2 * truth + predicted).ravel(), minlength=4))
    spread = math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return Agreement((tp + tn) / truth.size, (tp * tn - fp * fn) / spread if spread else 0.0, tp, fp, fn, tn)


def random_agreement(truth: Array, per_gene: int, repeats: int, seed: int) -> Agreement:
    """The mean for a predictor that gives each gene `per_gene` categories at random."""
    random = np.random.default_rng(seed)
    guess = np.broadcast_to(np.arange(truth.shape[1]) < per_gene, truth.shape)
    return Agreement(
        *np.mean([agreement(random.permuted(guess, axis=1), truth) for _ in range(repeats)], axis=0)
    )
