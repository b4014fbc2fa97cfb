"""What every method of a dataset builds on."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from gokin.api.view import DatasetView
from gokin.sources import Source
from gokin.store.reader import Store
from gokin.store.snapshot import snapshots

if TYPE_CHECKING:
    import pandas as pd


# A file or a table of items and their groups, {group: items} or {item: group}.
Groups: TypeAlias = "Source | pd.DataFrame | Mapping[str, Any]"
GeneSets: TypeAlias = Source | Mapping[str, Iterable[str]]


class DatasetBase:
    def __init__(self, view: DatasetView) -> None:
        self._view = view

    @property
    def _store(self) -> Store:
        return self._view.store

    @property
    def name(self) -> str:
        return self._view.snapshot.name

    @property
    def attrs(self) -> dict[str, Any]:
        """The release and the settings."""
        return self._view.provenance()

    def _now(self, *more: str) -> list[DatasetView]:
        """This dataset and others, all from the current release. By default they pool their IC."""
        old = self._view
        found = snapshots(self._store, [self.name, *more, *(one.name for one in old.ic_datasets)])
        wanted, given = found[: 1 + len(more)], found[1 + len(more) :]
        return [
            replace(old, snapshot=one, ic_datasets=tuple(given or (wanted if more else ()))) for one in wanted
        ]

    def _sides(self, against: str | None) -> tuple[DatasetView, DatasetView | None]:
        if against is None or against == self.name:
            return self._view, None
        own, other = self._view.once(("against", against), lambda: self._now(against))
        return own, other
