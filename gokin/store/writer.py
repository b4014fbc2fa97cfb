"""What both engines offer the one process that holds a database's lock."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import pyarrow as pa

from gokin.errors import GokinError
from gokin.notices import log
from gokin.queries.runner import Answer, Runner
from gokin.store.columns import among, count, outside
from gokin.store.difference import Difference
from gokin.store.graph_tables import NODES, RELATIONSHIPS, TERMS, Graph, Kind, by_type
from gokin.store.reader import State, Store

LOCK_PATIENCE = 1800  # seconds


class AlteredGraphError(GokinError):
    """The graph is not the one that a difference builds on."""


@dataclass(frozen=True)
class Switch:
    """Everything that changes at once."""

    state: State
    difference: Difference
    whole: bool  # whether that is from `Writer.stored_graph`, and not from the last release
    # The stored neighbours that no longer hold, by their dataset and settings.
    stale: list[tuple[str, str]]
    # The archived files to write, and what gives their content.
    unsaved: set[str]
    content: Callable[[str], bytes]

    @property
    def alters_graph(self) -> bool:
        return bool(self.stale) or any(self.difference.values())


class Writer(ABC):
    state: State

    @abstractmethod
    def switch(self, switch: Switch) -> None: ...

    @abstractmethod
    def stored_graph(self) -> Graph: ...

    @abstractmethod
    def replace_similar(self, sources: pa.Table, pairs: pa.Table) -> None:
        """Swap gokin's SIMILAR_TO relationships from `sources` for `pairs`."""

    @abstractmethod
    def run(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        """Run a user's own query, after which the graph has a new `Reader.revision`."""


def announce_wait(store: Store) -> None:
    log.info("Another gokin is writing to %s. Waiting for it to finish.", store.address)


def still_locked(store: Store) -> GokinError:
    return GokinError(
        f"another gokin is still writing to {store.address} after {LOCK_PATIENCE // 60} minutes"
    )


def fit(
    difference: Difference, existing: Mapping[Kind, pa.Array], in_use: Mapping[Kind, pa.Array]
) -> Difference:
    """Adjust a difference to the nodes that exist: a retired one that returns is updated, not added."""
    fitted = dict(difference)
    present = {}
    for kind in NODES:
        rows = difference[kind]
        returning = among(rows.added["gokin_key"], existing[kind])
        changed = pa.concat_tables([rows.changed, rows.added.filter(returning)])
        added = rows.added.filter(outside(rows.added["gokin_key"], existing[kind]))
        fitted[kind] = replace(rows, added=added, changed=changed)
        present[kind] = pa.chunked_array([existing[kind], *added["gokin_key"].chunks], pa.string())
    needed = [(kind, fitted[kind].changed["gokin_key"]) for kind in NODES]
    for kind, start in RELATIONSHIPS.items():
        needed += [(start, difference[kind].added["source"]), (TERMS, difference[kind].added["target"])]
    lacking = any(count(outside(keys, present[kind])) for kind, keys in needed)
    if lacking or any(count(among(difference[kind].added["gokin_key"], in_use[kind])) for kind in NODES):
        raise AlteredGraphError("the graph is not as gokin left it; run `gokin refresh --repair`")
    return fitted


class Editor(Runner):
    """Changes the graph, in the same steps on both engines."""

    @abstractmethod
    def for_each(self, name: str, rows: pa.Table, /, **values: Any) -> None:
        """Run a statement once a row, with the row's columns as its variables."""

    @abstractmethod
    def add(self, kind: Kind, rows: pa.Table) -> None: ...

    @abstractmethod
    def discard_retired(self, kind: Kind) -> None:
        """Remove the retired nodes on which no user's data hangs."""

    def remove_neighbours(self, stale: list[tuple[str, str]]) -> None:
        for dataset, settings in stale:
            self.rows("delete_neighbours", dataset=dataset, settings=settings)

    def apply(self, difference: Difference) -> None:
        for kind, start in RELATIONSHIPS.items():
            # The relationships from a removed node go with it.
            removed = difference[kind].removed.select(kind.key)
            removed = removed.filter(outside(removed["source"], difference[start].removed["gokin_key"]))
            self._for_each_type(f"delete_{kind.name}", kind, removed)
        for kind in (*NODES, *RELATIONSHIPS):
            self._for_each_type(f"update_{kind.name}", kind, difference[kind].changed)
        for kind, start in RELATIONSHIPS.items():
            self.for_each("retire_nodes", difference[start].removed.select(start.key), label=start.label)
            self.discard_retired(start)
            if len(difference[start].removed):
                self.rows("unlink_retired_nodes", label=start.label, type="|".join(kind.types))
        for kind in (*NODES, *RELATIONSHIPS):
            self.add(kind, difference[kind].added)

    def _for_each_type(self, name: str, kind: Kind, table: pa.Table) -> None:
        for rows, values in by_type(kind, table):
            if len(rows):
                self.for_each(name, rows, **values)
