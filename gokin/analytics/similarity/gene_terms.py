"""The annotations of some genes, or of gene sets, in each aspect."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gokin.analytics.arrays import Array, Sets


@dataclass(frozen=True, eq=False)
class GeneTerms:
    direct: dict[str, Sets]  # by aspect, each item's directly annotated nodes

    def __len__(self) -> int:
        return len(self.counts)

    def __add__(self, other: GeneTerms) -> GeneTerms:
        return GeneTerms({aspect: sets + other.direct[aspect] for aspect, sets in self.direct.items()})

    @cached_property
    def counts(self) -> Array:
        """Each item's number of terms, over all the aspects."""
        return np.sum([sets.sizes for sets in self.direct.values()], axis=0)

    def take(self, numbers: Array) -> GeneTerms:
        """The number -1 gives an item with no term."""
        known, taken = numbers >= 0, {}
        for aspect, sets in self.direct.items():
            members = sets.members[sets.places(numbers[known])]
            taken[aspect] = Sets.of_sizes(sets.sizes[numbers] * known, members)
        return GeneTerms(taken)

    def pooled(self, groups: Sets) -> GeneTerms:
        """One item for each group, with all its members' terms."""
        pooled = {}
        for aspect, sets in self.direct.items():
            united = groups.united(sets, int(sets.members.max(initial=0)) + 1)
            pooled[aspect] = Sets.of_pairs(united.owners, united.members, len(united))
        return GeneTerms(pooled)
