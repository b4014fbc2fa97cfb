"""Scores against chance: percentiles of pairs, p-values of groups, and the similarity of sets."""

from dataclasses import dataclass

import numpy as np

from gokin import progress
from gokin.analytics.arrays import Array, Sets
from gokin.analytics.similarity.between_genes import GeneSimilarity
from gokin.analytics.similarity.gene_terms import GeneTerms
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.similarity.tiles import Comparison
from gokin.analytics.workers import Workers

SAMPLED_GENES = 1000
RANDOM_GROUPS = 999
RANDOM_SETS = 64  # of each size
_LEAST_STRATUM = 100  # genes
_LEAST_POOL = 256  # genes
_ROUNDING = 1e-5  # of float32 scores


def random_pair_scores(similarity: GeneSimilarity, genes: GeneTerms, others: GeneTerms | None) -> Array:
    """The sorted scores of pairs from a sample of the genes, or from one of each side."""
    sample = _spread_sample(genes)
    rows = columns = np.arange(len(sample))
    if others is not None:
        sample += _spread_sample(others)
        columns = np.arange(len(rows), len(sample))
    scores = Comparison(similarity.scorer(sample), rows, columns).matrix(similarity.workers)
    scores = scores[np.tri(len(rows), k=-1, dtype=bool)] if others is None else scores
    return np.sort(scores[~np.isnan(scores)])


def _spread_sample(genes: GeneTerms) -> GeneTerms:
    """Scores depend much on the number of terms, so the sample is evenly spaced in that."""
    shuffled = np.random.default_rng(0).permutation(len(genes))
    order, count = shuffled[np.argsort(genes.counts[shuffled], kind="stable")], min(len(genes), SAMPLED_GENES)
    return genes.take(order[(2 * np.arange(count) + 1) * len(genes) // (2 * max(count, 1))])


def percentiles(scores: Array, random_scores: Array) -> Array:
    """The share of the sorted random scores that lie below each score."""
    order, shares = np.argsort(scores), np.full(len(scores), np.nan, np.float32)
    if len(random_scores):
        shares[order] = np.searchsorted(random_scores, scores[order]) / len(random_scores)
    shares[np.isnan(scores)] = np.nan
    return shares


@dataclass(frozen=True, eq=False)
class GroupTest:
    """Tests a group's mean similarity against random groups whose genes have about as many terms.

    The genes are split into strata by their number of terms. A group joins a pool of further genes, drawn
    from its strata in proportion, and the random groups are drawn from that pool. A random group is as
    likely as any of them to come out of it, so the p-value is valid whatever the pool's size.
    """

    similarity: GeneSimilarity
    genes: GeneTerms  # every object of the dataset
    stratum_of: Array
    strata: Sets  # the genes that may be drawn

    @classmethod
    def of(cls, similarity: GeneSimilarity, genes: GeneTerms, population: Array) -> GroupTest:
        least = min(_LEAST_STRATUM, len(population) // 4)
        edges: list[int] = []
        filled = 0
        for count, size in reversed(list(enumerate(np.bincount(genes.counts[population]).tolist()))):
            if (filled := filled + size) >= least and size:
                edges, filled = [count, *edges], 0
        stratum_of = np.searchsorted(edges[1:], genes.counts, side="right")
        return cls(
            similarity, genes, stratum_of, Sets.of_pairs(stratum_of[population], population, len(edges) or 1)
        )

    def p_values(self, groups: Sets) -> Array:
        found = np.empty(len(groups))
        with progress.task("Testing groups", len(groups)) as advance:
            for group in range(len(groups)):
                found[group] = self._p_value(groups[group])
                advance(1)
        return found

    def _p_value(self, members: Array) -> float:
        """It depends only on the members, and not on their order or on other groups."""
        if len(members) < 2:
            return np.nan
        members = np.sort(members)
        random, multiple = np.random.default_rng(members), max(3, _LEAST_POOL // len(members))
        pool, draws = [], []
        for stratum in np.unique(self.stratum_of[members]):
            own = members[self.stratum_of[members] == stratum]
            others = random.permutation(np.setdiff1d(self.strata[stratum], own))[: len(own) * (multiple - 1)]
            pool.append(np.r_[own, others])
            drawn = np.tile(np.arange(len(pool[-1])) < len(own), (1 + RANDOM_GROUPS, 1))
            drawn[1:] = random.permuted(drawn[1:], axis=1)
            draws.append(drawn)
        totals = self._totals(np.concatenate(pool), np.hstack(draws).astype(np.float32))
        return float(np.mean(totals >= totals[0] - _ROUNDING * abs(totals[0])))

    def _totals(self, pool: Array, groups: Array) -> Array:
        """For each row that marks some of the pool, the sum of their pairs' scores. No score counts as 0."""
        items, totals = np.arange(len(pool)), np.zeros(len(groups))
        comparison = Comparison(self.similarity.bounded_scorer(self.genes.take(pool)), items, items)
        for corner in comparison.corners():
            [tile] = comparison.tiles_at(corner, self.similarity.workers, mirror=False)
            scores, (down, across) = np.nan_to_num(tile.scores), tile.place
            scores = np.triu(scores, 1) if tile.top == tile.left else scores
            totals += (groups[:, down] @ scores * groups[:, across]).sum(axis=1, dtype=np.float64)
        return totals


@dataclass(frozen=True, eq=False)
class AgainstChance(Scorer):
    """(s - e) / (1 - e), where e is what random sets of the two sizes score. NaN where that is already 1."""

    inner: Scorer
    size_numbers: Array  # each set's row and column in `expected`
    expected: Array

    @classmethod
    def of(
        cls, similarity: GeneSimilarity, sets: GeneTerms, sizes: Array, population: GeneTerms
    ) -> AgainstChance:
        distinct, size_numbers = np.unique(sizes.clip(1, len(population)), return_inverse=True)
        expected = _expected_scores(similarity, population, distinct)
        expected[expected > 1 - _ROUNDING] = np.nan
        return cls(similarity.bounded_scorer(sets), size_numbers, expected.astype(np.float32))

    @property
    def tile_size(self) -> int:
        return self.inner.tile_size

    @property
    def has_gaps(self) -> bool:
        return bool(np.isnan(self.expected).any())

    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        self.inner.fill(rows, columns, workers, out)
        scores = out[: len(rows), : len(columns)]
        expected = self.expected[self.size_numbers[rows]][:, self.size_numbers[columns]]
        scores -= expected
        scores /= 1 - expected


def _expected_scores(similarity: GeneSimilarity, population: GeneTerms, sizes: Array) -> Array:
    """Sampled at fixed sizes, a factor of √2 apart, so that no score depends on the other sets."""
    grid = np.unique(np.round(2 ** (np.arange(64) / 2)).clip(max=len(population))).astype(np.int64)
    shares = np.stack([np.interp(np.log(sizes), np.log(grid), one) for one in np.eye(len(grid))], axis=1)
    needed = shares.any(axis=0)
    grid, shares = grid[needed], shares[:, needed]
    # Each random order of the genes gives a set of every size: its first so many.
    random = np.random.default_rng(0)
    orders = (random.permutation(len(population)) for _ in range(RANDOM_SETS))
    members = np.concatenate([order[:size] for order in orders for size in grid])
    scorer = similarity.bounded_scorer(population.pooled(Sets.of_sizes(np.tile(grid, RANDOM_SETS), members)))
    items = np.arange(RANDOM_SETS * len(grid)).reshape(RANDOM_SETS, -1)
    left, right = np.broadcast_arrays(items[:, :, None], np.roll(items, 1, axis=0)[:, None, :])
    scores = scorer.pairs(left.ravel(), right.ravel(), similarity.workers).reshape(left.shape)
    means = np.nansum(scores, axis=0, dtype=np.float64) / np.maximum((~np.isnan(scores)).sum(axis=0), 1)
    expected = shares @ means @ shares.T
    return (expected + expected.T) / 2
