"""From a table's rows to rankings of numbered genes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, looked_up
from gokin.analytics.enrichment.gene_sets import GeneSets, GivenSets
from gokin.analytics.enrichment.ordering import Ranking, tie_breaks
from gokin.analytics.enrichment.ranked_sets import RankedSets
from gokin.analytics.matched_names import Selection
from gokin.analytics.workers import Workers
from gokin.options.ranking import RankedTestOptions


@dataclass(frozen=True, eq=False)
class RankedTable:
    """One table's rankings. Gene numbers are those of `sets`, followed by names that nothing knows."""

    sets: GeneSets
    rankings: dict[str, Ranking]  # by group; a lone one is called ""
    typed: list[str]  # each gene's name in the table
    rows: int  # how many were used
    settings: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def of(
        cls,
        sets: GeneSets,
        selection: Selection,
        names: list[str],
        scores: Array,
        groups: Mapping[str, Array],
    ) -> RankedTable:
        """Each row has a name and a score. `groups` has the rows of each ranking."""
        numbers, typed = _numbered(sets, selection)
        genes, ids = np.r_[numbers, -1][selection.places_of(names)], sets.ids + typed[len(sets.ids) :]
        present, breaks = np.unique(numbers[numbers >= 0]), np.zeros(len(typed), np.uint64)
        breaks[present] = tie_breaks(looked_up(ids, present))
        used = {name: rows[genes[rows] >= 0] for name, rows in groups.items()}
        rankings = {name: Ranking.of_rows(genes[rows], scores[rows], breaks) for name, rows in used.items()}
        return cls(sets, rankings, typed, sum(map(len, used.values())))

    @cached_property
    def symbols(self) -> list[str]:
        known = len(self.sets.ids)
        return self.sets.symbols(np.arange(known)) + self.typed[known:]

    def tested(self, name: str, options: RankedTestOptions, workers: Workers) -> RankedSets:
        """Each aspect ranks its own genes, and gene sets all."""
        sets, ranking = self.sets, self.rankings[name]
        known = np.sort(ranking.genes[ranking.genes < len(sets.ids)])
        families = sets.families(known, options.min_genes, options.max_genes)
        rankings = [
            ranking if isinstance(sets, GivenSets) else ranking.keeping(one.holds) for one in families
        ]
        return RankedSets.tested(rankings, families, options.correction, workers)


def _numbered(sets: GeneSets, selection: Selection) -> tuple[Array, list[str]]:
    """Each name's gene, or -1 if it is not ranked, and each gene's name: of several, the alphabet's first."""
    numbers, names = sets.genes_of(selection), selection.names
    if isinstance(sets, GivenSets):
        unknown = sorted(np.flatnonzero(numbers < 0).tolist(), key=names.__getitem__)
        numbers[unknown] = len(sets.ids) + np.arange(len(unknown))
    else:
        numbers[~np.r_[sets.covered, False][numbers]] = -1
    typed = [""] * max(len(sets.ids), numbers.max(initial=0) + 1)
    for gene, name in zip(numbers.tolist(), names, strict=True):
        if gene >= 0 and not "" < typed[gene] < name:
            typed[gene] = name
    return numbers, typed
