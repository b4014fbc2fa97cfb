"""One choice of measure, combination and aspects, ready to score any genes."""

from dataclasses import dataclass, field

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.similarity.combinations import Assignment, Reduction
from gokin.analytics.similarity.composite import Aspect, Normalised, OverAspects
from gokin.analytics.similarity.gene_terms import GeneTerms
from gokin.analytics.similarity.measures import Ingredients, set_overlap
from gokin.analytics.similarity.prototypes import Components, Cosine, Prototypes
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.similarity.tiles import Comparison
from gokin.analytics.workers import Workers
from gokin.options.similarity import GeneScoring


@dataclass(frozen=True, eq=False)
class GeneSimilarity:
    scoring: GeneScoring
    ingredients: dict[str, Ingredients]  # of the aspects that have annotations
    workers: Workers
    prototypes: dict[str, Prototypes] = field(default_factory=dict)

    def scorer(self, items: GeneTerms) -> Scorer:
        """A scorer of items 0, 1, 2 and so on."""
        aspects, weights = [], self.scoring.aspect_weights
        for aspect in self.ingredients:
            sets = items.direct[aspect]
            scorer = (
                Cosine.of(self.components(aspect, sets)) if self.prototypes else self._direct(aspect, sets)
            )
            aspects.append(Aspect(scorer, np.arange(len(sets)), sets.sizes, weights.get(aspect, 1.0)))
        return OverAspects(aspects, self.scoring.sum_aspects)

    def bounded_scorer(self, items: GeneTerms) -> Scorer:
        """Like `scorer`, but normalised if its scores have no upper end."""
        scorer = self.scorer(items)
        return scorer if self.scoring.bounded else Normalised.of(scorer, items.counts > 0, self.workers)

    def _direct(self, aspect: str, sets: Sets) -> Scorer:
        """A score with an empty set means nothing."""
        ingredients, combination = self.ingredients[aspect], self.scoring.direct_combination
        scorer: Scorer
        if combination in ("simgic", "simui"):
            weights = ingredients.ic if combination == "simgic" else np.ones(len(ingredients.graph))
            scorer = set_overlap(ingredients.graph.closed(sets), weights)
        elif combination == "optimal":
            scorer = Assignment(ingredients.scorer(self.scoring.method), sets)
        else:
            scorer = Reduction(ingredients.scorer(self.scoring.method), sets, combination)
        return Normalised.of(scorer, sets.sizes > 0, self.workers) if self.scoring.normalized else scorer

    def fit_prototypes(self, aspect: str, numbers: Array, terms: Sets, genes: Sets) -> Prototypes:
        """Fit the PCA to the features of `genes`. The prototypes have these numbers and terms."""
        features = self._similarities(aspect, genes, terms)[genes.sizes > 0]
        return Prototypes(numbers, terms, Components.fit(features))

    def features(self, aspect: str, sets: Sets) -> Array:
        """Each set's similarities to the prototypes. An empty set has NaN."""
        return self._similarities(aspect, sets, self.prototypes[aspect].terms)

    def components(self, aspect: str, sets: Sets) -> Array:
        return self.prototypes[aspect].components.project(self.features(aspect, sets))

    def leading_components(self, items: GeneTerms) -> tuple[Array, Array] | None:
        """If one aspect has prototypes: the items' first two components, and their shares of the variance."""
        if len(self.prototypes) != 1:
            return None
        [(aspect, prototypes)] = self.prototypes.items()
        features = self.features(aspect, items.direct[aspect])
        points = prototypes.components.project(features)[:, :2]
        return points, points.var(axis=0) / max(features.var(axis=0, dtype=np.float64).sum(), 1e-30)

    def _similarities(self, aspect: str, sets: Sets, prototypes: Sets) -> Array:
        scorer, rows = self._direct(aspect, sets + prototypes), np.flatnonzero(sets.sizes)
        # The matrix is narrow, so tall tiles take no more memory, and score the prototypes' terms less often.
        height = max(scorer.tile_size, scorer.tile_size**2 // len(prototypes))
        comparison = Comparison(scorer, rows, len(sets) + np.arange(len(prototypes)), height)
        scores = np.full((len(sets), len(prototypes)), np.nan, np.float32)
        scores[rows] = comparison.matrix(self.workers)
        return scores
