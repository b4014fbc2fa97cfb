"""Reads any kept release, with no lock. Nothing heavy is imported until a table is needed."""

from collections.abc import Callable, Sequence
from functools import cached_property

from gokin.errors import InputError
from gokin.store.kept import release_at
from gokin.store.manifest import ONTOLOGY, Release
from gokin.store.reader import LostSourceError, Reader, Store
from gokin.store.releases import findings
lazy from gokin.store.graph_tables import Graph, stored_part
lazy from gokin.store.releases.archive import Archive
lazy from gokin.store.releases.contents import part_of
lazy from gokin.store.releases.survey import surveyed

# A number, a pinned name, a release that was found earlier, or None for the current one.
type At = int | str | Release | None


class ReleaseReader:
    def __init__(self, store: Store) -> None:
        self._store = store

    @cached_property
    def archive(self) -> Archive:
        return Archive(self._store)

    def using[T](self, at: At, datasets: Sequence[str | None] | None, use: Callable[[Release], T]) -> T:
        """Call `use` on a kept release, or by default on what the graph holds now of these datasets, or all.

        That may be the next release, made by hand edits that no writer has recorded yet. Such edits, and
        any stored source that is lost, are taken from the graph.
        """
        release = self.release(at, datasets)
        try:
            return use(release)
        except LostSourceError:
            if at is None:
                return use(self._current(datasets, afresh=True))
        self._current(None, afresh=True)
        try:
            return use(release)
        except LostSourceError:
            release_at(self._store, release.number)  # says so, if a writer has let it go
            raise

    def whole(self, at: At) -> Release:
        """A release, with all of its tables in `archive`."""

        def checked(release: Release) -> Release:
            self.archive.check(release)
            return release

        return self.using(at, None, checked)

    def graph(self, release: Release, part: str) -> Graph:
        return part_of(release, part, self.archive).graph

    def release(self, at: At, datasets: Sequence[str | None] | None = None) -> Release:
        """The release that `using` starts with."""
        if isinstance(at, Release):
            return at
        if at is None:
            return self._current(datasets)
        try:
            return release_at(self._store, at)
        except InputError:
            following = release_at(self._store, None).number + 1
            if str(at) == str(following) and (current := self._current(None)).number == following:
                return current
            raise

    def _current(self, datasets: Sequence[str | None] | None, afresh: bool = False) -> Release:
        return self._store.read(lambda reader: self.held_by(reader, datasets, afresh))

    def held_by(
        self, reader: Reader, datasets: Sequence[str | None] | None = None, afresh: bool = False
    ) -> Release:
        """The release that the graph holds, judged by the ontology and these datasets, or all."""
        recorded = found = reader.release
        names = recorded.datasets if datasets is None else map(recorded.dataset_name, datasets)
        unknown = []
        for part in dict.fromkeys([ONTOLOGY, *names]):
            if afresh or (edits := findings.remembered(reader, part)) is None:
                unknown.append(part)
            else:
                found = found.with_edits(part, edits)
        if unknown:
            # A dataset is compared under the ontology's edits, which may be in the graph alone.
            found = found.with_edits(ONTOLOGY, recorded.edits.get(ONTOLOGY, ""))
            unknown = list(dict.fromkeys([ONTOLOGY, *unknown]))
            found = surveyed(found, unknown, lambda part: stored_part(reader, part), self.archive)
            # If a writer has interfered, no later reader has this revision.
            findings.remember(reader, found, unknown)
        return recorded.amended(found, "edit")
