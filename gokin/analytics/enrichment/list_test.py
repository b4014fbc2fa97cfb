"""Over-representation of terms or gene sets in some lists, and the themes of what is found."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.family import Family
from gokin.analytics.enrichment.gene_lists import GeneLists
from gokin.analytics.enrichment.overrepresentation import Tests, overrepresented
from gokin.analytics.enrichment.theme_rows import ThemedRows, in_themes
from gokin.analytics.enrichment.themes import Findings
from gokin.options.enrichment import TermTestOptions


@dataclass(frozen=True, eq=False)
class ListTest:
    lists: GeneLists
    options: TermTestOptions
    families: list[Family]
    tests: Tests

    @classmethod
    def run(
        cls, lists: GeneLists, options: TermTestOptions, max_p: float | None, *, every: bool = False
    ) -> ListTest:
        """With `every`, each list has a row for each tested set, whatever its hits."""
        families = lists.sets.families(lists.universe, options.min_genes, options.max_genes)
        tests = overrepresented(
            families,
            lists.genes,
            test=options.test,
            correction=options.correction,
            depleted=options.depleted,
            max_p=max_p,
            every=every,
        )
        return cls(lists, options, families, tests)

    @property
    def tested(self) -> int:
        return sum(len(family.tested) for family in self.families)

    def themes(self, above: float | None) -> ThemedRows:
        """List after list, each with its best theme first."""
        starts = np.searchsorted(self.tests.lists, np.arange(len(self.lists.names) + 1))
        each = (self._themes(number, np.arange(*ends), above) for number, ends in enumerate(pairwise(starts)))
        return ThemedRows.joined(each)

    @cached_property
    def _shown(self) -> list[tuple[Array, Sets]]:
        """Each family's sets that have a row, and their background genes."""
        tests, found = self.tests, []
        for place, family in enumerate(self.families):
            sets = np.flatnonzero(np.bincount(tests.sets[tests.families == place]))
            found.append((sets, family.members(sets) if len(sets) else Sets.of_sizes(sets, sets)))
        return found

    def _themes(self, number: int, rows: Array, above: float | None) -> ThemedRows:
        tests, genes, parts = self.tests, self.lists.genes[number], []
        rows = rows[np.argsort(tests.families[rows], kind="stable")]
        for place, (family, (shown, members)) in enumerate(zip(self.families, self._shown, strict=True)):
            own, hits = rows[tests.families[rows] == place], genes[family.holds[genes]]
            if len(own):
                # A set is depleted in a list just as far as it is enriched in the rest of the background.
                hits = np.setdiff1d(family.genes, hits) if self.options.depleted else hits
                sets = members.take(np.searchsorted(shown, tests.sets[own]))
                parts.append(Findings(tests.log_p[own], sets, hits, len(family.genes)))
        return in_themes(self.lists.sets, tests.labels[rows], parts, above).among(rows)
