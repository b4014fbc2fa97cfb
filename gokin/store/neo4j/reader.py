"""Reads whole releases from Neo4j, whose readers can otherwise see a commit half-way.

One node, (:GokinState), holds the manifest. A writer puts its token there and sets `switching` just
before the transaction that changes the graph. A reader waits while that writer lives, and trusts
what it has fetched only if the node is the same afterwards.
"""

import json
import os
import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import neo4j
lazy import pyarrow as pa

from gokin.errors import GokinError, InputError
from gokin.queries.runner import Answer, Runner
from gokin.queries.statements import statement
from gokin.store.forking import PerProcess
from gokin.store.manifest import Release, decode, new_token
from gokin.store.neo4j.connection import abandoning, checked_address, explained, new_driver
from gokin.store.neo4j.values import plain, typed_column
from gokin.store.reader import LostSourceError, Reader, State, Store, write_refused

POLL_SECONDS = 0.1
# Statements whose every cell is a list, which holds that column of several rows.
_GROUPED = ("stored_annotations",)
_RECORDS_AT_ONCE = 4000
_MOST_ATTEMPTS = 50
_BUSY_SECONDS = 60.0
_QUERY_FAULTS = ("Neo.ClientError.Statement", "Neo.ClientError.Schema", "Neo.ClientError.Procedure")


class Neo4jRunner(Runner):
    engine = "neo4j"

    def __init__(self, channel: neo4j.Session | neo4j.Transaction | neo4j.ManagedTransaction) -> None:
        self.channel = channel

    def _result(self, text: str, parameters: Mapping[str, Any]) -> neo4j.Result:
        # Later servers default to another version of the language.
        return self.channel.run(f"CYPHER 5\n{text}", dict(parameters))

    def execute(self, text: str, parameters: Mapping[str, Any]) -> Answer:
        result = self._result(text, parameters)
        return list(result.keys()), [list(record) for record in result]

    def typed_table(self, name: str, schema: pa.Schema, /, **values: Any) -> pa.Table:
        result = self._result(*statement(self.engine, name, values))
        records, tables = iter(result), [schema.empty_table()]
        while batch := list(islice(records, _RECORDS_AT_ONCE)):
            cells = dict(zip(result.keys(), zip(*batch, strict=True), strict=True))
            columns = (chain(*cells[one.name]) if name in _GROUPED else cells[one.name] for one in schema)
            tables.append(
                pa.table(
                    list(map(typed_column, map(list, columns), schema.types, strict=True)), schema=schema
                )
            )
        return pa.concat_tables(tables).combine_chunks()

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
            raise write_refused() from None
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
    pins: str | None = None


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
    def __init__(self, store: Neo4jStore, session: neo4j.Session, marks: Marks) -> None:
        super().__init__(session)
        self._store = store
        self.release = store.loaded(_release(marks.release))
        self.staging = bool(marks.staging)
        # The server's bookmark names the last transaction that anyone has committed.
        self.revision = " ".join(sorted(session.last_bookmarks().raw_values)) or new_token()
        self.has_fetched = False

    def with_users_properties(
        self, label: str, type: str, sources: list[str], ours: Collection[str]
    ) -> list[dict[str, Any]]:
        return plain(
            self.rows("with_users_properties", label=label, type=type, sources=sources, ours=list(ours))
        )

    def _result(self, text: str, parameters: Mapping[str, Any]) -> neo4j.Result:
        self.has_fetched = True
        return super()._result(text, parameters)

    def ask(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        self.has_fetched = True
        with self._store.session(neo4j.READ_ACCESS) as session:
            return Neo4jRunner(session).ask(query, parameters)


def _release(text: str | None) -> Release | None:
    return decode(json.loads(text)) if text else None


class Neo4jStore(Store):
    engine = "neo4j"

    def __init__(self, address: str, database: str | None = None) -> None:
        self.address = checked_address(address)
        self._database = database or os.environ.get("NEO4J_DATABASE") or None
        self._has_answered = False
        self._open = PerProcess[neo4j.Driver]()
        self._driver()

    def __reduce__(self) -> tuple[Any, ...]:
        return Neo4jStore, (self.address, self._database)

    def _driver(self) -> neo4j.Driver:
        return self._open.get(None, lambda: new_driver(self.address))

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        """Write access is also what routes a reader to the server that writers use."""
        options: dict[str, Any] = {"fetch_size": -1, "notifications_min_severity": "OFF"}
        if self._has_answered:  # only the first contact must fail fast; a busy server gets more time
            options["connection_acquisition_timeout"] = _BUSY_SECONDS
        session = self._driver().session(database=self._database, default_access_mode=access, **options)
        with explained(self.address), abandoning(session):
            yield session
        self._has_answered = True

    def read[T](self, fetch: Callable[[Reader], T]) -> T:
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
                state = State(_release(before.release), pins=json.loads(before.pins or "{}"))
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
            raise LostSourceError(f"the stored source {name} has been deleted from {self.address}")
        return b"".join(part["content"] for part in parts)

    def archive_sizes(self) -> dict[str, int]:
        with self.session() as session:
            return {row["name"]: row["size"] for row in Neo4jRunner(session).rows("source_sizes")}

    def close(self) -> None:
        if driver := self._open.release():
            driver.close()
