"""Genes as vectors of similarities to prototype genes (GOSim eq. 9 and 11)."""

from dataclasses import dataclass

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.workers import Workers

DEFAULT_COUNT = 250
EXPLAINED_VARIANCE = 0.95
FEWEST_TO_FIT = 10


def best_annotated(genes: Sets, count: int = DEFAULT_COUNT) -> Array:
    """The genes with the most distinct terms, ties by id."""
    return np.argsort(-genes.sizes, kind="stable")[: min(count, np.count_nonzero(genes.sizes))]


@dataclass(frozen=True, eq=False)
class Components:
    centre: Array
    axes: Array  # (features, components)

    @classmethod
    def fit(cls, features: Array) -> Components:
        """Keep the fewest principal components that explain enough variance, and at least two."""
        centre = features.mean(axis=0, dtype=np.float64)
        centred = features - centre
        variances, axes = np.linalg.eigh(centred.T @ centred)
        explained = np.cumsum(variances[::-1])
        count = max(2, int(np.searchsorted(explained, EXPLAINED_VARIANCE * explained[-1])) + 1)
        axes = axes[:, ::-1][:, :count]
        # An axis's sign is arbitrary. Making its greatest loading positive fixes it.
        return cls(centre, axes * np.sign(axes[np.abs(axes).argmax(axis=0), np.arange(axes.shape[1])]))

    def project(self, features: Array) -> Array:
        return (features - self.centre) @ self.axes


@dataclass(frozen=True, eq=False)
class Prototypes:
    """The prototype genes of one aspect, and the PCA of similarities to them."""

    numbers: Array
    terms: Sets
    components: Components


@dataclass(frozen=True, eq=False)
class Cosine(Scorer):
    directions: Array  # one unit vector an item, on a grid

    @classmethod
    def of(cls, vectors: Array) -> Cosine:
        vectors = np.nan_to_num(vectors)
        directions = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
        # On this grid float64 dot products are exact, so the order of summing cannot change one.
        return cls(np.round(directions * 2.0**26) / 2.0**26)

    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        across = self.directions[columns].T
        for first in range(0, len(rows), 256):
            cosines = self.directions[rows[first : first + 256]] @ across
            np.clip(cosines, -1, 1, out=out[first : first + len(cosines), : len(columns)])
