"""Rank genes by a ridge regression of "is a seed" on their terms."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.corpus import Corpus
from gokin.analytics.kernels import sparse
from gokin.analytics.workers import Workers

PENALTY = 30.0  # λ, for rows whose mean squared length is 1
FOLDS = 10
LEADING_TERMS = 3
FITTING_PERCENTILE = 0.9
_MOST_STEPS = 100
_ROWS_AT_ONCE = 4096
# How far conjugate gradients shrink the residual. Held-out ranks need less than the scores that are shown.
_TOLERANCE, _FOLD_TOLERANCE = 1e-4, 1e-2


@dataclass(frozen=True, eq=False)
class TermFeatures:
    """A sparse matrix with a row for each gene: its terms and their ancestors, weighted by IC.

    A directly annotated term counts twice, and a row is divided by the square root of its length. The
    columns are the nodes of the aspects' graphs, one graph after another.
    """

    starts: Array
    columns: Array  # uint32, which is quicker to read and to index by
    direct_starts: Array  # from here to its end, a row lists its direct terms again
    lengths: Array  # of the rows, before they are divided
    ic: Array
    terms: Array  # each column's number in the ontology
    ancestors: Sets  # of each column

    @classmethod
    def of(cls, corpora: Sequence[Corpus], ics: Sequence[Array]) -> TermFeatures:
        firsts, ic = np.cumsum([0, *map(len, ics)])[:-1], np.concatenate(ics).astype(np.float64)
        parts = [one.closed for one in corpora] + [one.genes for one in corpora]
        starts = np.sum([part.starts for part in parts], axis=0)
        columns, filled = np.empty(starts[-1], np.uint32), starts[:-1]
        for part, first in zip(parts, np.tile(firsts, 2), strict=True):
            places = np.repeat(filled - part.starts[:-1], part.sizes) + np.arange(len(part.members))
            columns[places], filled = part.members + first, filled + part.sizes
        squares, direct_starts = np.empty(len(filled)), filled - sum(one.genes.sizes for one in corpora)
        sparse.row_sums(starts, columns, ic**2, squares)
        ancestors = Sets(np.zeros(1, np.int64), np.empty(0, np.int64))
        for corpus, first in zip(corpora, firsts, strict=True):
            direct, above = corpus.genes, corpus.graph.ancestors
            squares += 2 * np.bincount(
                direct.owners, ic[direct.members + first] ** 2, len(direct)
            )  # 2² in all
            ancestors += Sets(above.starts, above.members + first)
        terms = np.concatenate([one.graph.terms for one in corpora])
        return cls(starts, columns, direct_starts, np.sqrt(squares), ic, terms, ancestors)

    @cached_property
    def row_scales(self) -> Array:
        return np.where(self.lengths > 0, self.lengths, np.inf) ** -0.5

    def times(self, weights: Array) -> Array:
        sums = np.empty(len(self.lengths))
        sparse.row_sums(self.starts, self.columns, self.ic * weights, sums)
        return self.row_scales * sums

    def total(self, genes: Array) -> Array:
        """The sum of these genes' rows."""
        rows = Sets(self.starts, self.columns).take(genes)
        return self.ic * np.bincount(
            rows.members, np.repeat(self.row_scales[genes], rows.sizes), len(self.ic)
        )

    def leading_terms(self, genes: Array, weights: Array, most: int, workers: Workers) -> Sets:
        """For each gene, the terms that add most to its score, none above or below another."""
        best, above = np.full((len(genes), most), -1), self.ancestors
        matrix, values = (self.starts, self.direct_starts, self.columns), self.ic * weights

        def choose(first: int) -> None:
            part = slice(first, first + _ROWS_AT_ONCE)
            sparse.greatest_unrelated(*matrix, genes[part], values, above.starts, above.members, best[part])

        workers.each(choose, range(0, len(genes), _ROWS_AT_ONCE))
        return Sets.of_sizes((best >= 0).sum(axis=1), self.terms[best[best >= 0]])


class Fit(NamedTuple):
    weights: Array
    intercept: float

    def scores(self, features: TermFeatures) -> Array:
        return features.times(self.weights) + self.intercept

    def best(
        self, features: TermFeatures, genes: Array, top: int | None, workers: Workers
    ) -> tuple[Array, Array, Sets]:
        """The places of the best genes, with ties by id, and their scores and leading terms."""
        scores = self.scores(features)[genes].astype(np.float32)
        order = np.lexsort((genes, -scores))[:top]
        return (
            order,
            scores[order],
            features.leading_terms(genes[order], self.weights, LEADING_TERMS, workers),
        )


class Validation(NamedTuple):
    auc: float
    auc_by_term_count: float
    misfits: Array  # the worst first


@dataclass(frozen=True, eq=False)
class Ridge:
    """The regression on the centred rows of some genes."""

    features: TermFeatures
    genes: Array

    @cached_property
    def _mean_row(self) -> Array:
        return self.features.total(self.genes) / len(self.genes)

    def including(self, seeds: Array) -> Ridge:
        return (
            self if np.isin(seeds, self.genes).all() else Ridge(self.features, np.union1d(self.genes, seeds))
        )

    def fit(self, seeds: Array, tolerance: float = _TOLERANCE) -> Fit:
        """Solve (XᵀX + λI) w = Xᵀy by conjugate gradients, without ever centring the sparse X."""
        x, mean = self.features, self._mean_row
        penalty = PENALTY * x.lengths[self.genes].mean()
        row_weights = np.zeros(len(x.row_scales))
        row_weights[self.genes] = x.row_scales[self.genes] ** 2
        residual = x.total(seeds) - len(seeds) * mean
        weights, direction, error = np.zeros(len(mean)), residual.copy(), _dot(residual, residual)
        enough = tolerance**2 * error
        for _ in range(_MOST_STEPS):
            if error <= enough:
                break
            product = np.zeros(len(mean))
            sparse.add_gram_product(x.starts, x.columns, row_weights, x.ic * direction, product)
            product = x.ic * product - len(self.genes) * _dot(mean, direction) * mean + penalty * direction
            step = error / _dot(direction, product)
            weights += step * direction
            residual -= step * product
            previous, error = error, _dot(residual, residual)
            direction = residual + error / previous * direction
        return Fit(weights, len(seeds) / len(self.genes) - _dot(mean, weights))

    def validate(self, seeds: Array, workers: Workers) -> Validation:
        """Rank each seed among the other genes, in a fit that was not told of it."""
        folds, shares = np.argsort(np.argsort(seeds)) % FOLDS, np.empty(len(seeds))

        def hold_out(fold: int) -> None:
            scores = self.fit(seeds[folds != fold], _FOLD_TOLERANCE).scores(self.features)
            shares[folds == fold] = self._percentiles(scores, seeds)[folds == fold]

        workers.each(hold_out, range(min(FOLDS, len(seeds))))
        by_count = self._percentiles(self.features.starts[1:] - self.features.direct_starts, seeds)
        worst = np.argsort(shares, kind="stable")[: np.count_nonzero(shares < FITTING_PERCENTILE)]
        return Validation(float(shares.mean()), float(by_count.mean()), seeds[worst])

    def _percentiles(self, scores: Array, seeds: Array) -> Array:
        """Each seed's share of the other genes that score lower, with ties as half. Their mean is the AUC."""
        others = np.sort(scores[self.genes[~np.isin(self.genes, seeds)]])
        lower, not_higher = others.searchsorted(scores[seeds]), others.searchsorted(scores[seeds], "right")
        return (lower + not_higher) / (2 * len(others))


def _dot(a: Array, b: Array) -> float:
    """Unlike BLAS, this sums in one order on any number of threads."""
    return float((a * b).sum())
