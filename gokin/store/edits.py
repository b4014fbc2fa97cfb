"""Runs a user's own writing query in the way that gokin's writes go."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from gokin.queries.runner import Answer
from gokin.store.reader import Store
from gokin.store.releases.manifest import Release, new_token
from gokin.store.writer import writing


def run_edit(store: Store, query: str, parameters: Mapping[str, Any]) -> tuple[Answer, Release]:
    store.loaded(store.state().release)
    with writing(store) as writer:
        # The query may touch anything, so arrays cached under the old stamp no longer count.
        release = replace(store.loaded(writer.state.release), stamp=new_token())
        return writer.run(query, parameters, release), release


def clear_leftovers(store: Store) -> None:
    """Wait for a writer's staged nodes to go, or remove them if it has died."""
    if store.has_leftovers():
        with writing(store):
            pass
