"""How well an assignment of genes to categories agrees with known labels."""

import math
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets


class Agreement(NamedTuple):
    accuracy: float
    mcc: float
    true_positives: float
    false_positives: float
    false_negatives: float
    true_negatives: float


def beside_chance(
    predicted: Sets, known: Sets, category_count: int, repeats: int, seed: int
) -> dict[str, Array]:
    """Each measure of `Agreement` for the prediction, and then its mean for a random predictor.

    Both arguments hold each gene's categories. The random predictor gives every gene as many categories
    as the prediction does on average.
    """
    ours, truth = (_cells(one, category_count) for one in (predicted, known))
    random, per_gene = np.random.default_rng(seed), max(1, round(predicted.sizes.mean()))
    guess = np.broadcast_to(np.arange(category_count) < per_gene, truth.shape)
    by_chance = np.mean([agreement(random.permuted(guess, axis=1), truth) for _ in range(repeats)], axis=0)
    return dict(zip(Agreement._fields, np.array([agreement(ours, truth), by_chance]).T, strict=True))


def agreement(predicted: Array, truth: Array) -> Agreement:
    """Over every gene × category cell."""
    tn, fp, fn, tp = map(int, np.bincount((2 * truth + predicted).ravel(), minlength=4))
    spread = math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
    return Agreement((tp + tn) / truth.size, (tp * tn - fp * fn) / spread if spread else 0.0, tp, fp, fn, tn)


def _cells(categories: Sets, category_count: int) -> Array:
    cells = np.zeros((len(categories), category_count), bool)
    cells[categories.owners, categories.members] = True
    return cells
