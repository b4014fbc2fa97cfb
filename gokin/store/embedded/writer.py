"""Writes to the embedded engine: change a copy of the graph's file, then point to the copy."""

import json
import os
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import filelock
import pyarrow as pa

from gokin import progress
from gokin.atomic import replacing
from gokin.errors import GokinError
from gokin.notices import log
from gokin.queries.runner import Answer
from gokin.store.embedded.editor import LadybugEditor
from gokin.store.embedded.reader import (
    POINTER,
    EmbeddedStore,
    UnreadableGraphError,
    open_graph,
)
from gokin.store.graph_tables import ANNOTATIONS, NODES, Graph, graph_of, stored_graph
from gokin.store.reader import State
from gokin.store.releases.manifest import FORMAT, Release, encode, new_token
from gokin.store.threads import meanwhile
from gokin.store.writer import (
    LOCK_PATIENCE,
    Switch,
    Writer,
    announce_wait,
    fit,
    still_locked,
)

_GRAPH_OR_SCRAP = re.compile(r"graph-[0-9a-f]{16}\.lbdb(\..+)?|\.(gokin\.json|source-.+)\.[0-9a-f]{8}\.part")
_SOURCE = re.compile(r"source-([0-9a-f]{64}-[a-z]+)\.parquet")


@contextmanager
def embedded_writer(store: EmbeddedStore) -> Iterator[Writer]:
    store.folder.mkdir(parents=True, exist_ok=True)
    # The operating system releases this lock when its holder dies.
    lock = filelock.FileLock(store.folder / "gokin.lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        announce_wait(store)
        try:
            lock.acquire(timeout=LOCK_PATIENCE)
        except filelock.Timeout:
            raise still_locked(store) from None
    try:
        yield _EmbeddedWriter(store)
    finally:
        try:
            _remove_unused_graphs(store)
        finally:
            lock.release()


def _remove_unused_graphs(store: EmbeddedStore) -> None:
    current = store.pointer().graph
    for path in store.folder.iterdir():
        if _GRAPH_OR_SCRAP.fullmatch(path.name) and path != current:
            # An open file outlives its name, except on Windows, where a later write removes it.
            with suppress(OSError):
                path.unlink()


class _EmbeddedWriter(Writer):
    def __init__(self, store: EmbeddedStore) -> None:
        self._store = store
        pointer = store.pointer()
        self._graph = pointer.graph
        self.state = pointer.state

    def stored_graph(self) -> Graph:
        if self._graph is None:
            return graph_of([])
        try:
            return self._store.read(stored_graph)
        except UnreadableGraphError:
            if self._graph.exists():
                kept = shutil.copyfile(self._graph, self._graph.with_name(f"unreadable-{self._graph.name}"))
                log.warning(
                    "The graph's file cannot be read, and is rebuilt. Any nodes of your own are only in %s.",
                    kept,
                )
            self._graph = None
            return graph_of([])

    def switch(self, switch: Switch) -> None:
        with (
            progress.task("Writing the graph"),
            meanwhile(lambda: self._archive(switch)) as archived,
            self._editing(switch.state) as editor,
        ):
            nodes = {kind: editor.table("existing_nodes", label=kind.label) for kind in NODES}
            existing = {kind: nodes[kind]["gokin_key"].combine_chunks() for kind in NODES}
            in_use = {kind: existing[kind].filter(nodes[kind]["in_use"]) for kind in NODES}
            editor.apply(fit(switch.difference, existing, in_use), switch.outdated)
            archived()
        for path in self._store.folder.iterdir():
            if (source := _SOURCE.fullmatch(path.name)) and source[1] not in switch.kept:
                path.unlink()

    def _archive(self, switch: Switch) -> None:
        for name in switch.files:
            if not self._store.archive_path(name).exists():
                with replacing(self._store.archive_path(name)) as temporary:
                    temporary.write_bytes(switch.content(name))

    def replace_similar(self, sources: pa.Table, pairs: pa.Table) -> None:
        with self._editing(self.state) as editor:
            editor.for_each("delete_similar_from_genes", sources)
            if len(pairs):
                editor.rows("add_similar", rows=pairs.combine_chunks())

    def run(self, query: str, parameters: Mapping[str, Any], release: Release) -> Answer:
        with self._editing(replace(self.state, release=release)) as editor:
            return editor.ask(query, parameters)

    @contextmanager
    def _editing(self, state: State) -> Iterator[LadybugEditor]:
        """Give a private copy of the graph, which becomes current, with `state`, if the block succeeds."""
        path = self._store.folder / f"graph-{new_token()}.lbdb"
        if self._graph is not None:
            open_graph(self._graph, read_only=True).close()
            shutil.copyfile(self._graph, path)
        graph = open_graph(path, read_only=False)
        editor = LadybugEditor(lambda: graph)
        try:
            if self._graph is None:
                editor.rows("create_schema")
                for name in ANNOTATIONS.types:
                    editor.rows("create_annotation_table", type=name)
            yield editor
            editor.rows("checkpoint")
        except RuntimeError as error:
            raise GokinError(
                f"could not write to {self._store.address}, which is unchanged: {error}"
            ) from error
        finally:
            editor.close()
            graph.close()
        self._point_to(path, state)

    def _point_to(self, graph: Path, state: State) -> None:
        with graph.open("r+b") as written:
            os.fsync(written.fileno())
        pointer = {
            "format": FORMAT,
            "graph": graph.name,
            "release": encode(self._store.loaded(state.release)),
            "history": [encode(release) for release in state.history],
        }
        with replacing(self._store.folder / POINTER) as temporary:
            temporary.write_text(json.dumps(pointer, indent=1), encoding="utf-8")
        if os.name == "posix":
            # The switch must be on disk before the old graph is removed.
            folder = os.open(self._store.folder, os.O_RDONLY)
            with suppress(OSError):
                os.fsync(folder)
            os.close(folder)
        self._graph, self.state = graph, state
