"""From rows of genes and scores to a ranking that does not depend on the order of the rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from zlib import crc32

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.family import Family


@dataclass(frozen=True, eq=False)
class Ranking:
    genes: Array  # distinct, greatest score first
    scores: Array

    @classmethod
    def of_rows(cls, genes: Array, scores: Array, tie_breaks: Array) -> Ranking:
        """A gene with several rows takes their mean. `tie_breaks` has a number for every gene."""
        rising = np.argsort(scores)  # a sum's last digit depends on its order
        counts = np.bincount(genes)
        distinct = np.flatnonzero(counts)
        means = np.bincount(genes[rising], scores[rising])[distinct] / counts[distinct]
        order = np.lexsort((tie_breaks[distinct], -means))
        return cls(distinct[order], means[order] + 0.0)  # which turns -0.0 into 0.0

    def __len__(self) -> int:
        return len(self.genes)

    def keeping(self, wanted: Array) -> Ranking:
        kept = wanted[self.genes]
        return Ranking(self.genes[kept], self.scores[kept])

    @property
    def tied(self) -> int:
        """How many genes have the score of the one before."""
        return int(np.count_nonzero(np.diff(self.scores) == 0))

    def places_in(self, family: Family) -> tuple[Array, Sets]:
        """The family's tested sets, and their members' places. A set of every ranked gene has no score."""
        tested = family.tested[family.sizes[family.tested] < len(self)]
        places = np.zeros(self.genes.max(initial=0) + 1, np.int64)
        places[self.genes] = np.arange(len(self))
        return tested, family.members(tested, places)


def tie_breaks(ids: Sequence[str]) -> Array:
    """A fixed hash of each id, since the alphabet would keep gene families together."""
    hashes = np.fromiter(map(crc32, map(str.encode, ids)), np.uint64, len(ids))
    return hashes * np.uint64(0x9E3779B97F4A7C15)
