"""Categorizer's test, which deals categories to the background's genes at random."""

import math
from collections.abc import Sequence

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.family import Family
from gokin.analytics.enrichment.overrepresentation import Tests
from gokin.analytics.enrichment.p_values import adjusted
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


def shuffle_test(
    families: Sequence[Family], tests: Tests, depleted: bool, correction: str, repeats: int, seed: int
) -> dict[str, Array]:
    """The columns that differ from those of the exact `tests`, row for row, and the model's own."""
    counts = tests.counts
    mean, sd, p_adjusted = np.zeros((3, len(tests.lists)))
    for number, family in enumerate(families):
        background, own = family.sets_of.take(family.genes), tests.families == number
        for size in np.unique(counts.study_size[own]).tolist():
            rows = own & (counts.study_size == size)
            dealt = shuffled_counts(background, len(family.labels), size, repeats, seed)[:, tests.sets[rows]]
            mean[rows], sd[rows] = dealt.mean(axis=0), dealt.std(axis=0, ddof=1)
    z = _ratio(counts.study - mean, sd)
    tails = np.array([math.erfc((-one if depleted else one) / math.sqrt(2)) / 2 for one in z])
    # With no spread there is no z, and a list that is its own background cannot differ from it.
    p_values = np.where((sd > 0) & (counts.study_size < counts.background_size), tails, 1.0)
    for one in np.unique(tests.lists):
        p_adjusted[tests.lists == one] = adjusted(p_values[tests.lists == one], correction)
    tested = {"p_value": p_values, "p_adjusted": p_adjusted, "fold_change": _ratio(counts.study, mean)}
    return {**tested, "expected": mean, "mean": mean, "sd": sd, "z": z}


def _ratio(above: Array, below: Array) -> Array:
    return np.divide(above, below, out=np.full(len(above), np.nan), where=below > 0)
