"""Lists of genes within their background."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gokin.analytics.arrays import Array, Sets, are_first, looked_up
from gokin.analytics.enrichment.gene_sets import GeneSets, GivenSets
from gokin.analytics.matched_names import Selection
from gokin.options.studies import LIST


@dataclass(frozen=True, eq=False, repr=False)
class GeneLists:
    sets: GeneSets
    selection: Selection  # of every name in the table
    names: list[str]  # of the lists
    places: Sets  # in the selection: each list's names
    tested: Array | None  # in the selection: the names that a whole study tested
    given_background: Selection | None

    @cached_property
    def lists(self) -> dict[str, list[str]]:
        """Each list's names, as typed. A lone plain list is called "list"."""
        typed = np.array(self.selection.names, object)
        return {name or LIST: typed[self.places[at]].tolist() for at, name in enumerate(self.names)}

    @property
    def hits(self) -> list[str]:
        """The names that are in any list."""
        return looked_up(self.selection.names, self.listed)

    @property
    def named(self) -> bool:
        """Whether results have a column `list`."""
        return self.names != [""]

    @property
    def listed(self) -> Array:
        return self.places.members[are_first(self.places.members)]

    @property
    def sizes(self) -> dict[str, int]:
        return dict(zip(self.names, self.places.sizes.tolist(), strict=True))

    @property
    def background_from(self) -> str:
        return "given" if self.given_background else "default" if self.tested is None else "table"

    @property
    def background(self) -> list[str] | None:
        if self.given_background:
            return self.given_background.names
        return None if self.tested is None else looked_up(self.selection.names, self.tested)

    @cached_property
    def _numbers(self) -> Array:
        return self.sets.genes_of(self.selection)

    @cached_property
    def universe(self) -> Array:
        if self.given_background:
            genes = self.sets.genes_of(self.given_background)
        elif self.tested is not None:
            genes = self._numbers[self.tested]
        else:
            return self.sets.population
        return np.flatnonzero(self._marked(genes) & self.sets.covered)

    def _marked(self, genes: Array) -> Array:
        return np.bincount(genes[genes >= 0], minlength=len(self.sets.covered)) > 0

    @cached_property
    def _is_inside(self) -> Array:
        return np.r_[self._marked(self.universe), False][self._numbers]

    @cached_property
    def usable(self) -> Sets:
        # The places that name a gene of the background, each gene once.
        return self.places.distinct(np.where(self._is_inside, self._numbers, -1)[self.places.members])

    @cached_property
    def genes(self) -> Sets:
        return self.usable.renumbered(self._numbers)

    @property
    def left_out(self) -> dict[str, list[str]]:
        is_listed = np.bincount(self.places.members, minlength=len(self._numbers)) > 0
        is_covered = np.r_[self.sets.covered, False][self._numbers]
        marked = {"are not in the background": is_covered & ~self._is_inside}
        if isinstance(self.sets, GivenSets):
            marked["are in no set"] = (self._numbers >= 0) & ~is_covered
        return {
            why: looked_up(self.selection.names, np.flatnonzero(some & is_listed))
            for why, some in marked.items()
        }
