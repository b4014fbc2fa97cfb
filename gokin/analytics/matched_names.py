"""A list's different names, each with the gene or term that it means, or why it has none."""

from collections import Counter
from collections.abc import Sequence, Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from gokin.analytics.arrays import (
    Array,
    DatasetArrays,
    OntologyArrays,
    Sets,
    are_first,
    looked_up,
    numbers_of,
)
from gokin.analytics.resolver import AMBIGUOUS, DAMAGED, UNKNOWN, Resolved

OK, NO_TERMS, OBSOLETE, REPEAT = "ok", "no terms", "obsolete", "repeat"
IN_SETS = "name in the gene sets"


@dataclass(frozen=True, eq=False)
class Selection:
    """Each distinct name, in the order typed."""

    kind: str
    names: list[str]
    numbers: Array  # of the gene or term, or -1
    scorable: Array
    how: list[str]  # the kind of name that matched, or why nothing did
    candidates: dict[int, str]  # by place, for names that fit several genes
    settings: dict[str, Any] = field(default_factory=dict)  # how the list was read, for the result's own

    @classmethod
    def of_genes(
        cls,
        dataset: DatasetArrays,
        names: list[str],
        found: Resolved,
        annotated: Array | None,
        also_known: Set[str],
    ) -> Selection:
        """`also_known` are the names in a file of gene sets. Without `annotated`, a gene needs no term."""
        numbers, how, shared = found
        for place in np.flatnonzero(numbers < 0).tolist() if also_known else ():
            if names[place] in also_known:
                how[place] = IN_SETS
        scorable = numbers >= 0 if annotated is None else np.r_[annotated, False][numbers]
        candidates = {
            place: "|".join(f"{dataset.ids[gene]} {dataset.symbols[gene]}".strip() for gene in genes)
            for place, genes in shared.items()
        }
        return cls("gene", names, numbers, scorable, how, candidates)

    @classmethod
    def of_ids(cls, dataset: DatasetArrays, genes: Array) -> Selection:
        names = looked_up(dataset.ids, genes)
        return cls("gene", names, genes, np.ones(len(names), bool), ["id"] * len(names), {})

    @classmethod
    def of_terms(cls, ontology: OntologyArrays, names: list[str], ids: list[str]) -> Selection:
        """`ids` has the GO id in each name."""
        known, numbers = ontology.numbers, numbers_of(ids, ontology.numbers)
        how = [
            "secondary or replaced id" if one in ontology.aliases else "id" if one in known else UNKNOWN
            for one in ids
        ]
        return cls("term", names, numbers, np.r_[~ontology.obsolete, False][numbers], how, {})

    @cached_property
    def counted(self) -> Array:
        """The places of the scorable items, each under its first name only."""
        places = np.flatnonzero(self.scorable)
        return places[are_first(self.numbers[places])]

    @property
    def distinct(self) -> Array:
        """The numbers of those items."""
        return self.numbers[self.counted]

    @cached_property
    def status(self) -> list[str]:
        status = [OK] * len(self.names)
        is_problem = np.ones(len(status), bool)
        is_problem[self.counted] = False
        for place in np.flatnonzero(self.numbers < 0).tolist():
            status[place] = self.how[place]
        for place in np.flatnonzero(is_problem & (self.numbers >= 0)).tolist():
            status[place] = REPEAT if self.scorable[place] else NO_TERMS if self.kind == "gene" else OBSOLETE
        return status

    @property
    def status_by_name(self) -> list[str]:
        """For results that score every name, so that a repeat is as good as the first."""
        return [OK if one == REPEAT else one for one in self.status]

    @cached_property
    def places(self) -> dict[str, int]:
        return dict(zip(self.names, range(len(self.names)), strict=True))

    def places_of(self, names: Sequence[str]) -> Array:
        """A row with no name has -1."""
        return numbers_of(names, self.places)

    def scorable_of(self, names: Sequence[str]) -> Array:
        """Each name's number, or -1 if it cannot be scored."""
        return np.r_[np.where(self.scorable, self.numbers, -1), -1][self.places_of(names)]

    def members_of(self, lists: Sets) -> Sets:
        """From lists of places to their distinct scorable items."""
        kept = lists.keeping(self.scorable)
        return Sets.of_pairs(kept.owners, self.numbers[kept.members], len(lists))

    def by_number(self, places: Array) -> Array:
        """In the order of their ids, so that the input's order cannot break a tie."""
        return places[np.argsort(self.numbers[places])]

    def divided(self, excluded: Array) -> tuple[list[str], Array, Array]:
        """The names of the excluded items, and of the other places those that count and those that do not."""
        is_out = np.isin(self.numbers, excluded)
        kept = self.counted[~is_out[self.counted]]
        rest = np.setdiff1d(np.flatnonzero(~is_out), kept, assume_unique=True)
        return looked_up(self.names, np.flatnonzero(is_out)), kept, rest

    def take(self, places: Array) -> Selection:
        """Some of the names, among which a repeat is then judged."""
        chosen = places.tolist()
        return replace(
            self,
            names=[self.names[place] for place in chosen],
            numbers=self.numbers[places],
            scorable=self.scorable[places],
            how=[self.how[place] for place in chosen],
            candidates={
                new: self.candidates[old] for new, old in enumerate(chosen) if old in self.candidates
            },
        )

    @cached_property
    def ways(self) -> Counter[str]:
        """How many names matched in each way."""
        ways = Counter(self.how)
        for failure in (UNKNOWN, AMBIGUOUS, DAMAGED):
            del ways[failure]
        return ways
