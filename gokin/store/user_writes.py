"""Runs a user's own writing query in the way that gokin's writes go."""

from collections.abc import Mapping
from typing import Any

from gokin.queries.runner import Answer
from gokin.store.engines import writing
from gokin.store.manifest import Release
from gokin.store.reader import Store
from gokin.store.releases.operations import record_edits


def run_edit(store: Store, query: str, parameters: Mapping[str, Any]) -> tuple[Answer, Release]:
    """If the query alters gokin's own data, the outcome is a new release."""
    record_edits(store)
    with writing(store) as writer:
        answer = writer.run(query, parameters)
    release = store.state().release
    # The query may have deleted the manifest itself.
    return answer, record_edits(store, certain=True) if release else store.loaded(writer.state.release)


def clear_leftovers(store: Store) -> None:
    """Wait for a writer's staged nodes to go, or remove them if it has died."""
    if store.has_leftovers():
        with writing(store):
            pass
