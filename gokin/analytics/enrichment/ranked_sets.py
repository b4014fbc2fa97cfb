"""Every tested set of one ranking, over all families."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.family import Family
from gokin.analytics.enrichment.gene_sets import GeneSets
from gokin.analytics.enrichment.ordering import Ranking
from gokin.analytics.enrichment.p_values import adjusted
from gokin.analytics.enrichment.ranked_test import Scores, leading_edges, scored
from gokin.analytics.enrichment.theme_rows import ThemedRows, in_themes
from gokin.analytics.enrichment.themes import Findings
from gokin.analytics.workers import Workers


@dataclass(frozen=True, eq=False)
class RankedSets:
    rankings: list[Ranking]  # one a family
    family: Array  # of each set
    labels: Array
    places: Sets  # of its members, in its family's ranking
    edges: Sets  # the genes of its leading edge
    scores: Scores
    p_adjusted: Array

    @classmethod
    def tested(
        cls, rankings: list[Ranking], families: Sequence[Family], correction: str, workers: Workers
    ) -> RankedSets:
        labels, places, edges, scores = [], [], [], []
        for ranking, family in zip(rankings, families, strict=True):
            numbers, members = ranking.places_in(family)
            scores.append(scored(ranking.scores, members, workers))
            leading = leading_edges(ranking.scores, members, scores[-1].es)
            labels.append(family.labels[numbers])
            places.append(members)
            edges.append(leading.renumbered(ranking.genes))
        together = Scores(*map(np.concatenate, zip(*scores, strict=True)))
        return cls(
            rankings,
            np.repeat(np.arange(len(labels)), list(map(len, labels))),
            np.concatenate(labels),
            sum(places[1:], places[0]),
            sum(edges[1:], edges[0]),
            together,
            adjusted(np.exp(together.log_p), correction),
        )

    def rows(self, cutoff: float | None) -> Array:
        """Those with no greater adjusted p, best first."""
        order = np.lexsort((self.labels, -np.abs(np.nan_to_num(self.scores.nes)), self.scores.log_p))
        return order if cutoff is None else order[self.p_adjusted[order] <= cutoff]

    def themes(self, sets: GeneSets, cutoff: float, above: float | None) -> ThemedRows:
        """Of the significant rows, by family and sign. The leading edges of each such part are its hits."""
        rows, keys, parts = self.rows(cutoff), 2 * self.family + (self.scores.es < 0), []
        rows = rows[np.argsort(keys[rows], kind="stable")]
        for key in np.unique(keys[rows]):
            own, ranking = rows[keys[rows] == key], self.rankings[key // 2]
            genes = self.places.take(own).renumbered(ranking.genes)
            hits = np.unique(self.edges.take(own).members)
            parts.append(Findings(self.scores.log_p[own], genes, hits, len(ranking)))
        return in_themes(sets, self.labels[rows], parts, above).among(rows)

    @property
    def without_nes(self) -> int:
        return int(np.isnan(self.scores.nes).sum())
