"""Reads whole releases from Neo4j, whose readers can otherwise see a commit half-way.

One node, (:GokinState), holds the manifest. A writer puts its token there and sets `switching` just
before the transaction that changes the graph. A reader waits while that writer lives, and trusts
what it has fetched only if the node is the same afterwards.
"""

import json
import os
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import neo4j

from gokin.errors import GokinError, InputError
from gokin.queries.runner import Answer, Runner
from gokin.store.neo4j.connection import explained, new_driver
from gokin.store.neo4j.values import plain
from gokin.store.reader import WRITE_REFUSED, Reader, State, Store, T
from gokin.store.releases.manifest import Release, decode

POLL_SECONDS = 0.1
_MOST_ATTEMPTS = 50
_BUSY_SECONDS = 60.0
_QUERY_FAULTS = ("Neo.ClientError.Statement", "Neo.ClientError.Schema", "Neo.ClientError.Procedure")


class Neo4jRunner(Runner):
    engine = "neo4j"

    def __init__(self, channel: neo4j.Session | neo4j.Transaction | neo4j.ManagedTransaction) -> None:
        self.channel = channel

    def execute(self, text: str, parameters: Mapping[str, Any]) -> Answer:
        # Later servers default to another version of the language.
        result = self.channel.run(f"CYPHER 5\n{text}", dict(parameters))
        return list(result.keys()), [list(record) for record in result]

    def ask(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        with users_faults():
            result = self.channel.run(query, dict(parameters))
            return list(result.keys()), [plain(list(record)) for record in result]


@contextmanager
def users_faults() -> Iterator[None]:
    try:
        yield
    except neo4j.exceptions.Neo4jError as error:
        code = error.code or ""
        if code.endswith("AccessMode"):
            raise InputError(WRITE_REFUSED) from None
        if code.startswith(_QUERY_FAULTS) or code.endswith("TransactionStartFailed"):
            raise InputError(error.message or code) from None
        raise


@dataclass(frozen=True)
class Marks:
    """The properties of the state node."""

    release: str | None = None
    writer: str | None = None
    switching: bool | None = None
    staging: bool | None = None
    commit: str | None = None  # differs for each switch


def _marks(runner: Runner) -> Marks:
    rows = runner.rows("marks")
    return Marks(**rows[0]) if rows else Marks()


def settled_marks(runner: Runner) -> Marks:
    """Wait out a switch. One whose writer has died has either committed whole or left no trace."""
    while True:
        marks = _marks(runner)
        if not marks.switching:
            return marks
        if all(row["writer"] != marks.writer for row in runner.rows("writers")):
            if _marks(runner) == marks:
                return marks
        else:
            time.sleep(POLL_SECONDS)


class _Neo4jReader(Neo4jRunner, Reader):
    def __init__(self, store: "Neo4jStore", session: neo4j.Session, marks: Marks) -> None:
        super().__init__(session)
        self._store = store
        self.release = store.loaded(_release(marks.release))
        self.staging = bool(marks.staging)
        self.has_fetched = False

    def execute(self, text: str, parameters: Mapping[str, Any]) -> Answer:
        self.has_fetched = True
        return super().execute(text, parameters)

    def ask(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        self.has_fetched = True
        with self._store.session(neo4j.READ_ACCESS) as session:
            return Neo4jRunner(session).ask(query, parameters)


def _release(text: str | None) -> Release | None:
    return decode(json.loads(text)) if text else None


class Neo4jStore(Store):
    engine = "neo4j"

    def __init__(self, address: str) -> None:
        self._driver = new_driver(address)
        self._database = os.environ.get("NEO4J_DATABASE") or None
        self._has_answered = False
        self.address = address

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        """Write access is also what routes a reader to the server that writers use."""
        options: dict[str, Any] = {"fetch_size": -1, "notifications_min_severity": "OFF"}
        if self._has_answered:  # only the first contact must fail fast; a busy server gets more time
            options["connection_acquisition_timeout"] = _BUSY_SECONDS
        with (
            explained(self.address),
            self._driver.session(database=self._database, default_access_mode=access, **options) as session,
        ):
            yield session
        self._has_answered = True

    def read(self, fetch: Callable[[Reader], T]) -> T:
        with self.session() as session:
            runner = Neo4jRunner(session)
            for _ in range(_MOST_ATTEMPTS):
                before = settled_marks(runner)
                reader = _Neo4jReader(self, session, before)
                try:
                    outcome = fetch(reader)
                except neo4j.exceptions.DriverError:
                    raise
                except Exception:
                    # Half a release can make anything fail.
                    if not reader.has_fetched or _marks(runner) == before:
                        raise
                else:
                    if not reader.has_fetched or _marks(runner) == before:
                        return outcome
        raise GokinError(f"{self.address} kept changing while it was read; try again")

    def state(self) -> State:
        with self.session() as session:
            runner = Neo4jRunner(session)
            while True:
                before = settled_marks(runner)
                state = State(_release(before.release))
                history = [decode(json.loads(row["release"])) for row in runner.rows("history")]
                if _marks(runner) == before:
                    return replace(state, history=tuple(history))

    def has_leftovers(self) -> bool:
        with self.session() as session:
            marks = _marks(Neo4jRunner(session))
        return bool(marks.staging or marks.switching)

    def archived(self, name: str) -> bytes:
        with self.session() as session:
            parts = Neo4jRunner(session).rows("source_parts", name=name)
        if not parts:
            raise GokinError(f"the stored source {name} has been deleted from {self.address}")
        return b"".join(part["content"] for part in parts)

    def close(self) -> None:
        self._driver.close()
