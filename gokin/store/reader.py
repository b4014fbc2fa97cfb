"""What both engines offer a reader: named statements, run against exactly one release.

docs/cypher.md describes the graph. In short: gokin's nodes have a `gokin_key` (a term's id, or
"dataset:id" for a gene), its relationships have `gokin: true`, and a node that is kept only for the
sake of a user's data has `retired: true` and none of gokin's relationships.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from gokin.errors import NothingLoadedError
from gokin.queries.runner import Answer, Runner
from gokin.store.releases.manifest import Release

if TYPE_CHECKING:
    pass

T = TypeVar("T")

WRITE_REFUSED = "this query would change something; add --write (in Python, write=True) to allow that"


class Reader(Runner):
    release: Release
    # Whether the graph also holds nodes that a writer has staged, under a label of their own.
    staging = False

    @abstractmethod
    def ask(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        """Run a user's own query, refusing one that writes. Nodes and relationships come as dicts."""


@dataclass(frozen=True)
class State:
    """The current release, if there is one, and the earlier ones, oldest first."""

    release: Release | None = None
    history: tuple[Release, ...] = ()


class Store(ABC):
    """A database on either engine. Threads may share one."""

    engine: str
    address: str

    @abstractmethod
    def read(self, fetch: Callable[[Reader], T]) -> T:
        """Call `fetch` on one whole release.

        If a writer switches releases meanwhile, the outcome is thrown away and `fetch` is called
        again. So keep nothing that it found, in a cache for instance, until this returns.
        """

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def archived(self, name: str) -> bytes:
        """Return one of the Parquet files that keep what the sources said."""

    def has_leftovers(self) -> bool:
        """Whether a writer that died left something in the graph for the next one to clear."""
        return False

    @abstractmethod
    def close(self) -> None: ...

    def loaded(self, release: Release | None) -> Release:
        if release is None:
            raise NothingLoadedError(
                f"nothing is loaded in {self.address}; run `gokin load --species human`, or "
                "`gokin load --ontology FILE --annotations FILE`, or name another database with --db"
            )
        return release
