"""Every gene of a dataset in its categories."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.categories.accuracy import beside_chance
from gokin.analytics.categories.placement import Placements
from gokin.analytics.enrichment.family import Family
from gokin.analytics.matched_names import Selection


@dataclass(frozen=True, eq=False)
class Assignment:
    placed: Placements  # sorted by gene and category
    gene_count: int

    @classmethod
    def of(cls, aspects: list[Placements], gene_count: int, *, single: bool) -> Assignment:
        """`single` keeps only each gene's best categories."""
        placed = Placements.joined(aspects).best_of_each()
        return cls(placed.best_or_above(np.inf) if single else placed, gene_count)

    @cached_property
    def categories(self) -> Sets:
        """Each gene's. Its members lie as the rows of `placed` do."""
        return Sets.of_sizes(np.bincount(self.placed.item, minlength=self.gene_count), self.placed.category)

    def of_list(self, genes: Array, counted: Array) -> Placements:
        """The placements of a list's counted entries, best first, with each entry's place as the item.

        Any other entry, and one in no category, has a single row with -1 and no score.
        """
        taken = self.placed.take(self.categories.places(genes[counted]))
        taken = taken._replace(item=np.repeat(counted, self.categories.sizes[genes[counted]]))
        rest = np.setdiff1d(np.arange(len(genes)), taken.item)
        none, no_score = np.full(len(rest), -1), np.full(len(rest), np.nan, np.float32)
        rows = Placements.joined([taken, Placements(rest, none, no_score, none, none)])
        return rows.take(np.lexsort((-rows.score, rows.item)))

    def family(self, categories: Array, background: Array) -> Family:
        """Some of the categories, in rising order, as gene sets to test against a background."""
        held = self.categories.where(np.isin(self.categories.members, categories))
        return Family(Sets(held.starts, np.searchsorted(categories, held.members)), categories, background)

    def beside_labels(self, selection: Selection, labels: Sets, repeats: int, seed: int) -> dict[str, Array]:
        """The agreement on a selection's genes. `labels` has each category's known places in it."""
        genes, known = np.sort(selection.distinct), selection.members_of(labels).inverted(self.gene_count)
        return beside_chance(self.categories.take(genes), known.take(genes), len(labels), repeats, seed)
