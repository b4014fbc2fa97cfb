"""Writes to Neo4j, where nothing can be swapped in whole.

New nodes, and the relationships from them, are first staged in batches under the label GokinStaged.
One transaction then gives them their real labels, changes existing data, hides removed nodes under
that same label, and stores the manifest. Whatever still has the label is deleted in batches, by this
writer or by the next. So the transaction stays small, however large a dataset is added or dropped.
"""

import json
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

import neo4j
import pyarrow as pa
import pyarrow.compute as pc

from gokin import progress
from gokin.errors import GokinError
from gokin.queries.runner import Answer
from gokin.queries.statements import statement
from gokin.store.difference import Difference
from gokin.store.graph_tables import ANNOTATIONS, NODES, RELATIONSHIPS, TERMS, Graph, Kind, stored_graph
from gokin.store.kept import files_to_keep
from gokin.store.manifest import new_token, to_json
from gokin.store.neo4j.connection import abandoning
from gokin.store.neo4j.editor import Elements, Neo4jEditor, batches
from gokin.store.neo4j.reader import POLL_SECONDS, Neo4jRunner, Neo4jStore, users_faults
from gokin.store.neo4j.staging import stage, with_genes_swapped
from gokin.store.writer import LOCK_PATIENCE, Switch, Writer, announce_wait, fit, still_locked

_PART_BYTES = 1 << 20
_KEYED_LABELS = ("Term", "Gene", "GokinState", "GokinLock")
# For users' own queries. gokin's go by gokin_key.
_INDEXES = (("Term", "id"), ("Gene", "id"), ("Gene", "symbol"))


@contextmanager
def neo4j_writer(store: Neo4jStore) -> Iterator[Writer]:
    with store.session() as session, store.session() as lock_session:
        yield from _Neo4jWriter(store, session).holding(lock_session)


class _Neo4jWriter(Writer):
    def __init__(self, store: Neo4jStore, session: neo4j.Session) -> None:
        self._store = store
        self._session = session
        self._direct = Neo4jRunner(session)
        self._token = new_token()
        self._elements = Elements()

    def holding(self, lock_session: neo4j.Session) -> Iterator[Writer]:
        self._create_schema()
        self._wait_for("lock", "work")
        # The transaction ends with its session, which rolls it back or drops the connection.
        self._lock = self._begin(lock_session, "lock")
        Neo4jRunner(self._lock).rows("lock")
        # A dead writer's last transaction can outlast its lock.
        self._wait_for("work")
        if self._store.has_leftovers():
            self._mark(switching=False)
            self._sweep()
        self.state = self._store.state()
        try:
            yield self
        except Exception:
            self._unlock()
            raise
        self._unlock()

    def _unlock(self) -> None:
        with suppress(neo4j.exceptions.DriverError, neo4j.exceptions.Neo4jError):
            self._lock.close()

    def _create_schema(self) -> None:
        existing = {row["name"] for row in self._direct.rows("constraints")}
        wanted = {f"gokin_{label.lower()}_key": label for label in _KEYED_LABELS}
        # Two first loads at once can collide here, and the driver then tries again.
        if not existing.issuperset(wanted):
            self._session.execute_write(lambda transaction: _declare(Neo4jRunner(transaction), wanted))
        self._session.execute_write(lambda transaction: Neo4jRunner(transaction).rows("create_state"))

    def _wait_for(self, *roles: str) -> None:
        deadline = None
        while any(row["role"] in roles for row in self._direct.rows("writers")):
            if deadline is None:
                announce_wait(self._store)
                deadline = time.monotonic() + LOCK_PATIENCE
            elif time.monotonic() > deadline:
                raise still_locked(self._store)
            time.sleep(2 * POLL_SECONDS)

    def _metadata(self, role: str) -> dict[str, str]:
        return {"gokin_writer": self._token, "gokin_role": role}

    def _begin(self, session: neo4j.Session, role: str) -> neo4j.Transaction:
        return session.begin_transaction(self._metadata(role), timeout=0)

    @contextmanager
    def _editing(self, advance: progress.Advance = lambda steps: None) -> Iterator[Neo4jEditor]:
        """One transaction, which commits if the block succeeds. Any thread may open one."""
        with self._store.session() as session, abandoning(self._begin(session, "work")) as transaction:
            yield Neo4jEditor(transaction, self._elements, advance)

    def _mark(self, **marks: Any) -> None:
        with self._editing() as editor:
            editor.rows("mark", marks={"writer": self._token, **marks})

    def _mark_if_mine(self, runner: Neo4jRunner, **marks: Any) -> None:
        """Fail if the lock was lost, to a broken connection for instance, and another writer has it."""
        if not runner.rows("mark_if_mine", writer=self._token, marks=marks):
            raise GokinError(f"another gokin took over the writing of {self._store.address}; run this again")

    @contextmanager
    def _switching(self, advance: progress.Advance) -> Iterator[Neo4jEditor]:
        """A transaction whose commit no gokin reader straddles. They wait only for the commit."""
        with self._editing(advance) as editor:
            yield editor
        self._mark_if_mine(self._direct, switching=False)

    def _announce_commit(self) -> None:
        self._mark_if_mine(self._direct, switching=True, commit=new_token())

    def _sweep(self) -> None:
        with progress.task("Clearing up"):
            for name in ("unlink_staged_nodes", "delete_staged_nodes"):
                text, _ = statement("neo4j", name, {})
                self._session.run(neo4j.Query(text, self._metadata("work"), timeout=0)).consume()
        self._mark_if_mine(self._direct, staging=False)

    def stored_graph(self) -> Graph:
        return stored_graph(self._direct)

    def switch(self, switch: Switch) -> None:
        stored = [to_json(release) for release in switch.state.releases]
        marks = {"release": stored[0], "history": stored[:0:-1], "pins": json.dumps(switch.state.pins)}
        if not (switch.alters_graph or switch.whole or switch.unsaved) and self._holds(marks):
            return
        difference = self._fitted(switch.difference)
        self._mark(staging=True)
        new_nodes = sum(len(difference[kind].added) for kind in NODES)
        with progress.task("Writing to Neo4j", new_nodes + sum(map(len, difference.values()))) as advance:
            self._archive(switch)
            rest = stage(difference, self._elements, lambda: self._editing(advance))
            with self._switching(advance) as editor:
                editor.remove_neighbours(switch.stale)
                if switch.alters_graph or switch.whole:
                    editor.apply(rest)
                editor.rows("delete_sources", kept=sorted(files_to_keep(switch.state)))
                self._announce_commit()
                self._mark_if_mine(editor, **marks)
        self.state = switch.state
        self._sweep()

    def _holds(self, marks: dict[str, Any]) -> bool:
        history = [row["release"] for row in self._direct.rows("history")]
        return marks.items() <= {**self._direct.rows("marks")[0], "history": history}.items()

    def _fitted(self, difference: Difference) -> Difference:
        self._elements = Elements()
        keys = {
            kind: [difference[kind].added["gokin_key"], difference[kind].changed["gokin_key"]]
            for kind in NODES
        }
        for kind, start in RELATIONSHIPS.items():
            keys[start].append(difference[kind].added["source"])
            keys[TERMS].append(difference[kind].added["target"])
        in_use = {kind: self._find(kind, keys[kind]) for kind in NODES}
        fitted = fit(difference, {kind: self._elements.keys(kind) for kind in NODES}, in_use)
        swapped = with_genes_swapped(fitted, self._direct)
        if swapped is not fitted:
            self._find(TERMS, [swapped[ANNOTATIONS].added["target"]])
        return swapped

    def _find(self, kind: Kind, columns: list[pa.ChunkedArray]) -> pa.Array:
        """Learn the element ids of those nodes that exist. Return the keys of those not retired."""
        keys = pc.unique(pa.chunked_array([chunk for one in columns for chunk in one.chunks], pa.string()))
        in_use: list[str] = []
        for batch in batches(keys):
            found = self._direct.rows("find_nodes", label=kind.label, keys=batch.to_pylist())[0]
            self._elements.learn(kind, found["keys"], found["elements"])
            in_use += found["in_use"]
        return pa.array(in_use, pa.string())

    def _archive(self, switch: Switch) -> None:
        for name in switch.unsaved:
            content = switch.content(name)
            with self._editing() as editor:
                editor.rows("delete_source", name=name)
                for part, start in enumerate(range(0, len(content), _PART_BYTES)):
                    editor.rows(
                        "add_source_part", name=name, part=part, content=content[start : start + _PART_BYTES]
                    )

    def replace_similar(self, sources: pa.Table, pairs: pa.Table) -> None:
        self._mark()
        with (
            progress.task("Writing to Neo4j", len(sources) + len(pairs)) as advance,
            self._switching(advance) as editor,
        ):
            editor.for_each("delete_similar_from_genes", sources)
            editor.for_each("add_similar", pairs)
            self._announce_commit()

    def run(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        with users_faults():
            kind = self._session.run(f"EXPLAIN {query}", dict(parameters)).consume().query_type
        if kind == "s":  # a change of schema cannot share a transaction with data
            return self._direct.ask(query, parameters)
        # The query may touch any node, the lock's and the state's too. So it runs in the lock's own
        # transaction. After Ctrl-C, readers see that this writer is gone, and the next one clears the mark.
        self._mark(switching=True, commit=new_token())
        try:
            answer = Neo4jRunner(self._lock).ask(query, parameters)
            with users_faults():
                self._lock.commit()
        except Exception:
            self._end_run()
            raise
        self._end_run()
        return answer

    def _end_run(self) -> None:
        self._lock.close()
        self._direct.rows("mark_if_mine", writer=self._token, marks={"switching": False})


def _declare(runner: Neo4jRunner, constraints: Mapping[str, str]) -> None:
    for name, label in constraints.items():
        runner.rows("create_constraint", name=name, label=label)
    for label, key in _INDEXES:
        runner.rows("create_index", name=f"gokin_{label.lower()}_{key}", label=label, property=key)
