"""What both engines offer a reader: named statements, run against exactly one release.

docs/cypher.md describes the graph. In short: gokin's nodes have a `gokin_key` (a term's id, or
"dataset:id" for a gene), its relationships have `gokin: true`, and a node that is kept only for the
sake of a user's data has `retired: true` and none of gokin's relationships.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from gokin.errors import GokinError, InputError, NothingLoadedError
from gokin.queries.runner import Answer, Runner
from gokin.spelling import spelled
from gokin.store.manifest import Release


class UnreadableGraphError(GokinError):
    """The embedded graph's file is missing, damaged, or from a newer Ladybug."""


class LostSourceError(GokinError):
    """One of the stored tables that a release is worked out from is missing or damaged."""

    def __init__(self, fault: str) -> None:
        super().__init__(f"{fault}; restore it from a backup")
        self.fault = fault


def write_refused(reason: str = "this query would change something") -> InputError:
    return InputError(f"{reason}; to allow a change, add {spelled('write', True)}", option="write")


class Reader(Runner):
    release: Release
    # Whether the graph also holds nodes that a writer has staged, under a label of their own.
    staging = False
    # None if the graph is known to be as `release` says. Otherwise a token that every write changes.
    revision: str | None = None

    @abstractmethod
    def with_users_properties(
        self, label: str, type: str, sources: list[str], ours: Collection[str]
    ) -> list[dict[str, Any]]:
        """At least those of gokin's relationships from the `sources` that have a property besides `ours`.

        Each has `source`, `target` and `properties`.
        """

    @abstractmethod
    def ask(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        """Run a user's own query, refusing one that writes. Nodes and relationships come as dicts."""


@dataclass(frozen=True)
class State:
    """The current release, if there is one, and the earlier ones, oldest first."""

    release: Release | None = None
    history: tuple[Release, ...] = ()
    pins: dict[str, int] = field(default_factory=dict)  # names, with their releases' numbers

    @property
    def releases(self) -> list[Release]:
        """Newest first."""
        return [self.release, *reversed(self.history)] if self.release else []

    def followed_by(self, release: Release) -> State:
        if release == self.release:
            return self
        return State(release, tuple(reversed(self.releases)), self.pins)


class Store(ABC):
    """A database on either engine. Threads and forked processes may share one, and it pickles by address."""

    engine: str
    address: str

    @abstractmethod
    def read[T](self, fetch: Callable[[Reader], T]) -> T:
        """Call `fetch` on one whole release.

        If a writer switches releases meanwhile, the outcome is thrown away and `fetch` is called
        again. So keep nothing that it found, in a cache for instance, until this returns.
        """

    @abstractmethod
    def state(self) -> State: ...

    @abstractmethod
    def archived(self, name: str) -> bytes:
        """Return one of the Parquet files that keep what the sources said."""

    @abstractmethod
    def archive_sizes(self) -> dict[str, int]:
        """The names of those files, with their sizes in bytes."""

    def has_leftovers(self) -> bool:
        """Whether a writer that died left something in the graph for the next one to clear."""
        return False

    @abstractmethod
    def close(self) -> None: ...

    def loaded(self, release: Release | None) -> Release:
        if release is None:
            raise NothingLoadedError(
                f"nothing is loaded in {self.address}; run `gokin load --species human`, or "
                f"`gokin load --ontology FILE --annotations FILE`, or name another with {spelled('db')}"
            )
        return release
