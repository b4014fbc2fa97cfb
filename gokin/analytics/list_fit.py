"""Whether a list belongs to a dataset, or only matches a few of its genes by chance."""

from collections.abc import Set
from functools import cached_property
from itertools import compress

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.resolver import IGNORING_CASE, Resolved

_LEAST_RIVAL_MATCHES = 10
_LEAST_COVERAGE = 0.2


class ListFit:
    """Of different names. A synonym that needs another letter case is no match, and one `also_known` is."""

    def __init__(self, names: list[str], found: Resolved, also_known: Set[str], counted: Array) -> None:
        self._names, self._how, self._counted = names, found.how, counted
        self._is_matched = found.genes >= 0
        self.has_genes = bool(self._is_matched.any())
        if by_chance := {how for how in set(found.how) if how.startswith(f"synonym{IGNORING_CASE}")}:
            self._is_matched &= ~np.fromiter(map(by_chance.__contains__, found.how), bool)
        self._genes = found.genes[self._is_matched]
        if also_known:
            self._is_matched |= np.fromiter(map(also_known.__contains__, names), bool)
        self.matched = int(self._is_matched.sum())

    @property
    def unmatched(self) -> list[str]:
        return list(compress(self._names, ~self._is_matched))

    @property
    def _is_under_half(self) -> bool:
        return 2 * self.matched < len(self._names)

    @cached_property
    def _coverage(self) -> float:
        return len(np.unique(self._genes)) / max(int(self._counted.sum()), 1)

    @cached_property
    def by_case(self) -> int:
        """Another species' names match now and then by ignoring case, and a close one's mostly do."""
        ways = compress(self._how, self._is_matched) if self._is_under_half else ()
        return sum(IGNORING_CASE in how for how in ways)

    def is_beyond_doubt(self, min_matched: float) -> bool:
        is_forced = not min_matched and (self.matched > 0 or self.has_genes)
        return is_forced or self.matched >= max(0.5, min_matched) * len(self._names)

    @property
    def rival_needs(self) -> int | None:
        """How many names another dataset must match to be the better one. None if none can be."""
        is_open = self._is_under_half and self._coverage <= 0.5
        return max(_LEAST_RIVAL_MATCHES, 2 * self.matched) if is_open else None

    def is_enough(self, min_matched: float) -> bool:
        """Where no other dataset is better."""
        has_names = self.matched - self.by_case >= min_matched * len(self._names)
        return self.matched > 0 and (has_names or self._coverage >= _LEAST_COVERAGE)
