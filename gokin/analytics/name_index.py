"""Look up one kind of name. Most lists need only a few of a large kind, so little is built ahead."""

from collections.abc import Collection, Sequence, Set
from functools import cached_property
from itertools import compress, count
from operator import ne

import numpy as np

from gokin.analytics.arrays import Array

_MOST_SCANS = 4  # after which a dictionary of every name is cheaper
_LARGE = 50_000


class NameIndex:
    def __init__(self, names: Sequence[str], genes: Array) -> None:
        self._names, self._genes, self._scans = names, genes, 0

    @cached_property
    def names(self) -> Set[str]:
        names = set(self._names)
        names.discard("")
        return names

    @cached_property
    def upper(self) -> NameIndex:
        text = "".join(self._names)
        return self if text == text.upper() else NameIndex(list(map(str.upper, self._names)), self._genes)

    @cached_property
    def one(self) -> dict[str, int]:
        """A gene for every name."""
        return dict(zip(self._names, self._genes.tolist(), strict=True))

    @cached_property
    def shared(self) -> dict[str, list[int]]:
        """All genes of each name that has several."""
        shared: dict[str, list[int]] = {}
        if len(self.one) < len(self._names):
            genes = self._genes.tolist()
            for place in compress(
                count(), map(ne, map(self.one.__getitem__, self._names), genes, strict=True)
            ):
                shared.setdefault(self._names[place], [self.one[self._names[place]]]).append(genes[place])
        return shared

    def holding(self, names: Collection[str]) -> NameIndex:
        """An index that has at least these of the names."""
        self._scans += 1
        if self._scans > (_MOST_SCANS if len(self._names) > _LARGE else 1):
            return self
        places = list(compress(count(), map(set(names).__contains__, self._names)))
        return NameIndex([self._names[place] for place in places], self._genes[np.array(places, int)])

    def genes_of(self, names: Collection[str]) -> dict[str, list[int]]:
        """The genes of those of the names that are here."""
        if not (hits := list(filter(self.names.__contains__, names))):
            return {}
        index = self.holding(hits)
        return {name: index.shared.get(name) or [index.one[name]] for name in hits}

    def genes(self, name: str) -> list[int]:
        return self.genes_of([name]).get(name, [])
