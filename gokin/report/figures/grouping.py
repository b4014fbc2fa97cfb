"""A clustering as the pictures need it, and the labels that they share."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from gokin.report.figures.sheet import MUTED, Floats, Sheet, colour, shortened, spread, widest

NAMED_ITEMS, LABELLED_GROUPS = 100, 30
NAME_SIZE, NAME_ROW, LABEL_ROW = 7.0, 7.6, 22.0
_LABEL_ROOM, _LEADER = 275.0, 32.0


class Clustered(Protocol):
    """The tables of `gokin.Clustering`."""

    @property
    def members(self) -> pd.DataFrame: ...
    @property
    def summary(self) -> pd.DataFrame: ...
    @property
    def similarity(self) -> pd.DataFrame: ...
    @property
    def linkage(self) -> NDArray[Any] | None: ...
    @property
    def components(self) -> pd.DataFrame: ...


@dataclass(frozen=True)
class Grouping:
    """Items are the rows of the similarity matrix, and groups the rows of the summary."""

    result: Clustered

    @cached_property
    def _members(self) -> pd.DataFrame:
        return self.result.members.set_index(self.kind).loc[self.result.similarity.index]

    @property
    def kind(self) -> str:
        return str(self.result.similarity.index.name)

    @property
    def noun(self) -> str:
        return "group" if self.result.linkage is None else "cluster"

    @cached_property
    def groups(self) -> NDArray[np.intp]:
        return pd.Index(self.result.summary["cluster"]).get_indexer(pd.Index(self._members["cluster"]))

    @cached_property
    def silhouettes(self) -> Floats:
        return self._members["silhouette"].to_numpy(float)

    @cached_property
    def names(self) -> list[str]:
        """Genes' symbols or terms' names. Empty if there are too many to read."""
        if len(self.groups) > NAMED_ITEMS:
            return []
        return [shortened(name, 170, NAME_SIZE) for name in self._shown]

    @cached_property
    def _shown(self) -> pd.Series[str]:
        known = self._members["name" if self.kind == "term" else "symbol"]
        return known.where(known != "", known.index)

    @cached_property
    def labels(self) -> dict[int, tuple[str, str]]:
        """A heading and a line of details for each of the largest groups."""
        summary, labels = self.result.summary, {}
        for group in sorted(np.argsort(-summary["size"].to_numpy(), kind="stable")[:LABELLED_GROUPS]):
            row = summary.iloc[group]
            medoid = self._shown[row["medoid"]] if self.kind == "gene" else row["medoid"]
            details = f"{row['size']:,} {self.kind}s, around {medoid}" if row["size"] > 1 else medoid
            heading = f"{shortened(str(row['cluster']), 90)}: {row['label']}"
            labels[int(group)] = shortened(heading, _LABEL_ROOM), shortened(details, _LABEL_ROOM, 7.5)
        return labels

    @property
    def labels_width(self) -> float:
        headings, details = zip(*self.labels.values(), strict=True)
        return _LEADER + max(widest(headings), widest(details, 7.5))

    @property
    def labels_height(self) -> float:
        return 1.15 * LABEL_ROW * len(self.labels)  # the slack lets each lie near its group

    def title(self, start: str) -> str:
        count = len(self.result.summary)
        return f"{start} {len(self.groups):,} {self.kind}s in {count:,} {self.noun}{'s' * (count != 1)}"

    def notes(self) -> list[str]:
        notes = []
        if len(self.labels) < len(self.result.summary):
            notes.append(f"The {len(self.labels)} largest {self.noun}s are labelled.")
        if unscored := len(self.result.members) - len(self.groups):
            notes.append(f"Left out: {unscored:,} of the names given. The table of members says why.")
        return notes

    def order_by_group(self) -> NDArray[np.intp]:
        """Within each group, the items that fit best come first."""
        return np.lexsort((-self.silhouettes, self.groups))

    def draw_label(self, sheet: Sheet, group: int, x: float, y: float) -> None:
        heading, details = self.labels[group]
        sheet.text(x, y - 5, heading)
        sheet.text(x, y + 5, details, size=7.5, color=MUTED)

    def draw_labels(
        self, sheet: Sheet, x: float, rows: Floats, row: float, top: float, bottom: float
    ) -> None:
        """A bar beside each group's items, whose centres are `rows`, and a line from there to its label."""
        centres = {}
        for group in range(len(self.result.summary)):
            own = rows[self.groups == group]
            sheet.boxes([(x, own.min() - row / 2, 5, np.ptp(own) + row)], colour(group))
            centres[group] = own.mean()
        labelled = sorted(self.labels, key=centres.__getitem__)
        for group, y in zip(
            labelled, spread([centres[one] for one in labelled], LABEL_ROW, top, bottom), strict=True
        ):
            leader = [(x + 5, centres[group]), (x + 8, centres[group]), (x + 25, y), (x + 29, y)]
            sheet.lines([leader, [(x + 29, y - 8), (x + 29, y + 8)]], colour(group), 0.9)
            self.draw_label(sheet, group, x + _LEADER, y)
