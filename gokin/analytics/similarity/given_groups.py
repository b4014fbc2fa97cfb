"""The groups that a user brings, as groups of a selection's items."""

from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets, looked_up
from gokin.analytics.enrichment.p_values import adjusted
from gokin.analytics.matched_names import Selection
from gokin.analytics.similarity.chance import GroupTest
from gokin.errors import InputError


class GivenGroups(NamedTuple):
    names: list[str]  # of the groups that have a member that can be scored
    places: Array  # of those members in the selection, in the order of their ids
    groups: Array  # of each
    ungrouped: list[str]
    emptied: list[str]  # the other groups

    @classmethod
    def of(cls, selection: Selection, pairs: list[tuple[str, str]]) -> GivenGroups:
        """From pairs of a name and its group, which may be empty."""
        group_of: dict[int, str] = {}
        for (item, group), number in zip(
            pairs, selection.scorable_of([one for one, _ in pairs]).tolist(), strict=True
        ):
            if group and number >= 0 and group_of.setdefault(number, group) != group:
                raise InputError(
                    f"{item} is in two groups, {group_of[number]} and {group}; "
                    "silhouettes need separate groups, and `gokin sim sets` compares ones that overlap"
                )
        numbers = {label: number for number, label in enumerate(dict.fromkeys(group_of.values()))}
        has_group = np.isin(selection.distinct, list(group_of))
        places = selection.by_number(selection.counted[has_group])
        return cls(
            list(numbers),
            places,
            np.array([numbers[group_of[item]] for item in selection.numbers[places].tolist()], np.int64),
            looked_up(selection.names, selection.counted[~has_group]),
            [group for group in {group: None for _, group in pairs} if group and group not in numbers],
        )

    def tested(self, test: GroupTest | None, selection: Selection) -> dict[str, Array]:
        """Each group's p-values, which are NaN without a test."""
        p_values, corrected = np.full((2, len(self.names)), np.nan)
        if test is not None:
            p_values = test.p_values(
                Sets.of_pairs(self.groups, selection.numbers[self.places], len(self.names))
            )
            corrected[p_values > 0] = adjusted(p_values[p_values > 0], "bh")
        return {"p_value": p_values, "p_adjusted": corrected}
