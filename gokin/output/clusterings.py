"""Groups of genes or terms, laid out as tables."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gokin.analytics.arrays import Array, OntologyArrays, looked_up
from gokin.analytics.enrichment.description import Label
from gokin.analytics.matched_names import Selection
from gokin.analytics.similarity import clustering
from gokin.output.result import labelled, stamped, table


@dataclass(frozen=True, eq=False)
class Clustering:
    """Groups of genes or terms, and how well they hold together.

    `members` has a row for every name given, and `summary` one for every group. `similarity` is the
    matrix of the items that were scored. `linkage` is scipy's tree over its rows, or None for given groups.
    """

    members: pd.DataFrame = field(repr=False)
    summary: pd.DataFrame
    similarity: pd.DataFrame = field(repr=False)
    linkage: Array | None = field(repr=False)
    _of_prototypes: tuple[Array, Array] | None = field(repr=False)

    @cached_property
    def components(self) -> pd.DataFrame:
        """Each scored item's PC1 and PC2: of its prototype features, or else of its row of the matrix."""
        points, shares = self._of_prototypes or clustering.principal_coordinates(
            clustering.distances(self.similarity.to_numpy())
        )
        frame = pd.DataFrame(points, self.similarity.index, ["PC1", "PC2"])
        return stamped(frame, {**self.similarity.attrs, "variance_shares": shares.tolist()})


class Listed(NamedTuple):
    """Every name that was given."""

    kind: str
    names: list[str]
    columns: dict[str, list[str]]  # their `id`, their `symbol` or `name`, and their `status`
    scored: Array  # the places of those that were scored, in the order of the matrix

    @classmethod
    def of(cls, selection: Selection, ids: dict[str, list[str]], scored: Array) -> Listed:
        status = np.array(selection.status, object)
        status[np.setdiff1d(selection.counted, scored)] = "no group"
        return cls(selection.kind, selection.names, {**ids, "status": status.tolist()}, scored)

    def matrix(self, similarity: Array, attrs: dict[str, Any]) -> pd.DataFrame:
        names = looked_up(self.names, self.scored)
        return labelled(similarity, names, self.kind, names, attrs)


class Described(NamedTuple):
    """A group's label, its best terms, and how many of its members have the first."""

    label: str
    ids: list[str]
    names: list[str]
    members: int

    @classmethod
    def of(cls, label: Label, ontology: OntologyArrays) -> Described:
        ids, names = ontology.columns(np.array([one.term for one in label.terms])).values()
        return cls(label.pattern.format(*names), ids, names, label.terms[0].members)


def tables_of(
    listed: Listed,
    grouping: clustering.Grouping,
    group_names: list[str] | None,
    described: list[Described],
    tests: dict[str, Array],
    attrs: dict[str, Any],
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The members and the summary. Unnamed groups are numbered from 1, and equal labels name the medoid."""
    sizes, is_term = grouping.members.sizes, listed.kind == "term"
    ids = pd.array(group_names, "str") if group_names else pd.array(np.arange(1, len(sizes) + 1), "Int64")
    shown, medoids = "name" if is_term else "symbol", listed.scored[grouping.medoids]
    typed = [listed.names[place] for place in medoids]
    symbols = [listed.columns[shown][place] for place in medoids]
    uses = Counter(one.label for one in described)
    labels = [
        f"{one.label} (like {symbol or name})" if uses[one.label] > 1 else one.label
        for one, symbol, name in zip(described, symbols, typed, strict=True)
    ]
    summary = {
        "cluster": ids,
        "size": sizes,
        "label": labels,
        "median": grouping.median,
        "mad": grouping.mad,
        "silhouette": grouping.group_silhouettes,
        **({"mean": grouping.mean, **tests} if tests else {}),
        "medoid": typed,
        "label_members": np.array([one.members for one in described]),
        "terms": ["|".join(one.ids) for one in described],
        "term_names": ["|".join(one.names) for one in described],
        f"medoid_{shown}": symbols,
    }
    group_at, width_at = np.full(len(listed.names), -1), np.full(len(listed.names), np.nan)
    group_at[listed.scored], width_at[listed.scored] = grouping.groups, grouping.silhouettes
    members = {
        listed.kind: listed.names,
        "cluster": ids.take(group_at, allow_fill=True),
        "label": np.array([*labels, ""], object)[group_at].tolist(),
        "silhouette": width_at,
        **listed.columns,
    }
    return table(members, attrs), table(summary, attrs)
