"""Runs a user's own reading query, on a graph that shows one release and nothing besides."""

from collections.abc import Mapping
from typing import Any

from gokin.errors import GokinError
from gokin.notices import log
from gokin.queries.runner import Answer
from gokin.store.manifest import Release
from gokin.store.reader import Reader, Store
from gokin.store.releases.reading import ReleaseReader
lazy from gokin.store.releases.operations import record_edits
lazy from gokin.store.user_writes import clear_leftovers


def run_query(store: Store, query: str, parameters: Mapping[str, Any]) -> tuple[Answer, Release]:
    """The answer, and the release that the graph holds, with any edit that another tool made."""
    _drop_stale_neighbours(store)

    def fetch(reader: Reader) -> tuple[Answer, Release] | None:
        # Unlike gokin's own statements, a user's query could match what a writer has staged.
        if reader.staging:
            return None
        return reader.ask(query, parameters), ReleaseReader(store).held_by(reader)

    while (found := store.read(fetch)) is None:
        clear_leftovers(store)
    return found


def _drop_stale_neighbours(store: Store) -> None:
    """They go when the edits that outdated them are recorded."""

    def may_have_any(reader: Reader) -> bool:
        is_edited = ReleaseReader(store).held_by(reader).stamp != reader.release.stamp
        return is_edited and bool(reader.rows("stored_neighbours"))

    if store.read(may_have_any):
        try:
            record_edits(store)
        except (GokinError, OSError) as error:  # this user may only read
            log.warning("Stored neighbours may predate a hand edit, and could not be removed: %s", error)
