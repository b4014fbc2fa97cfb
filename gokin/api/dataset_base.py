"""What every method of a dataset builds on."""

from collections.abc import Iterable, Mapping
from typing import Any

lazy import pandas as pd

from gokin.sources import Source
from gokin.store.views.view import DatasetView

# A file or a table of items and their groups, {group: items} or {item: group}.
type Groups = Source | pd.DataFrame | Mapping[str, Any]
type GeneSets = Source | Mapping[str, Iterable[str]]


class DatasetBase:
    def __init__(self, view: DatasetView) -> None:
        self._view = view

    @property
    def name(self) -> str:
        return self._view.snapshot.name

    @property
    def attrs(self) -> dict[str, Any]:
        """The release and the settings."""
        return self._view.provenance()

    def _sides(self, against: str | None) -> tuple[DatasetView, DatasetView | None]:
        if against is None or against == self.name:
            return self._view, None
        own, other = self._view.once(("against", against), lambda: self._view.beside(against))
        return own, other
