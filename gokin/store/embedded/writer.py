"""Writes to the embedded engine: change a copy of the graph's file, then point to the copy."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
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
from gokin.store.embedded.folder import POINTER, SPARE_POINTER, Pointer
from gokin.store.embedded.reader import EmbeddedStore, LadybugRunner, damage_explained, open_graph
from gokin.store.graph_tables import ANNOTATIONS, NODES, Graph, stored_graph
from gokin.store.manifest import new_token
from gokin.store.reader import State, UnreadableGraphError
from gokin.store.threads import meanwhile
from gokin.store.writer import (
    LOCK_PATIENCE,
    AlteredGraphError,
    Switch,
    Writer,
    announce_wait,
    fit,
    still_locked,
)


@contextmanager
def embedded_writer(store: EmbeddedStore) -> Iterator[Writer]:
    folder = store.folder
    folder.path.mkdir(parents=True, exist_ok=True)
    # The operating system releases this lock when its holder dies.
    lock = filelock.FileLock(folder.path / "gokin.lock")
    try:
        lock.acquire(timeout=0)
    except filelock.Timeout:
        announce_wait(store)
        try:
            lock.acquire(timeout=LOCK_PATIENCE)
        except filelock.Timeout:
            raise still_locked(store) from None
    try:
        folder.share(Path(lock.lock_file), 0o666)
        _tidy(store)
        try:
            yield _EmbeddedWriter(store)
        finally:
            _tidy(store)
    finally:
        lock.release()


def _tidy(store: EmbeddedStore) -> None:
    for path in store.folder.leftovers():
        # An open file outlives its name, except on Windows, where a later write removes it.
        with suppress(OSError):
            path.unlink()


class _EmbeddedWriter(Writer):
    def __init__(self, store: EmbeddedStore) -> None:
        self._store = store
        self._folder = store.folder
        self._pointer = store.folder.pointer()
        self.state = self._pointer.state
        self._current = store.folder.path / self._pointer.graph if self._pointer.graph else None
        # The file that the next graph starts as a copy of.
        self._base = self._current

    def stored_graph(self) -> Graph:
        """If the current graph is missing, one that the pointer does not know takes its place."""
        if self._current is None or not self._current.exists():
            self._base = next(iter(self._folder.unknown_graphs(self._pointer)), None)
        if self._base is None:
            return {}
        self._store.close()
        try:
            with (
                closing(open_graph(self._base, read_only=True)) as graph,
                closing(LadybugRunner(lambda: graph)) as runner,
                damage_explained(),
            ):
                return stored_graph(runner)
        except UnreadableGraphError:
            self._base = None
            return {}

    def switch(self, switch: Switch) -> None:
        if self._current is None and not switch.whole and self._folder.unknown_graphs(self._pointer):
            raise AlteredGraphError("the folder holds a graph of an unknown release")
        if not (switch.alters_graph or switch.whole or self._current is None):
            self._archive(switch)
            pointer = replace(self._pointer, state=switch.state, checked=True)
            self._write(self._folder.path / POINTER, pointer.to_json().encode())
            self._settle(pointer)
            return
        with (
            progress.task("Writing the graph"),
            meanwhile(lambda: self._archive(switch)) as archived,
            self._editing(switch.state, checked=True) as editor,
        ):
            nodes = {kind: editor.table("existing_nodes", label=kind.label) for kind in NODES}
            existing = {kind: nodes[kind]["gokin_key"].combine_chunks() for kind in NODES}
            in_use = {kind: existing[kind].filter(nodes[kind]["in_use"]) for kind in NODES}
            editor.remove_neighbours(switch.stale)
            editor.apply(fit(switch.difference, existing, in_use))
            archived()

    def _archive(self, switch: Switch) -> None:
        for name in switch.unsaved:
            self._write(self._folder.source(name), switch.content(name))

    def _write(self, path: Path, content: bytes) -> None:
        with replacing(path) as temporary:
            temporary.write_bytes(content)
            self._folder.share(temporary)

    def replace_similar(self, sources: pa.Table, pairs: pa.Table) -> None:
        with self._editing(self.state, checked=self._pointer.checked) as editor:
            editor.for_each("delete_similar_from_genes", sources)
            if len(pairs):
                editor.rows("add_similar", rows=pairs.combine_chunks())

    def run(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        with self._editing(self.state, checked=False) as editor:
            return editor.ask(query, parameters)

    @contextmanager
    def _editing(self, state: State, *, checked: bool) -> Iterator[LadybugEditor]:
        """Give a private copy of the graph, which becomes current, with `state`, if the block succeeds."""
        path = self._folder.path / f"graph-{new_token()}.lbdb"
        self._folder.next_pointer(path.name).touch()
        self._store.close()  # each open graph takes address space
        if self._base is not None:
            open_graph(self._base, read_only=True).close()
            shutil.copyfile(self._base, path)
        graph = open_graph(path, read_only=False)
        editor = LadybugEditor(lambda: graph)
        try:
            if self._base is None:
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
        self._point_to(path, state, checked)

    def _point_to(self, graph: Path, state: State, checked: bool) -> None:
        replaced = [name for name in self._pointer.replaced if (self._folder.path / name).exists()]
        if self._base is not None and self._base == self._current:
            replaced.append(self._base.name)
        following = self._folder.next_pointer(graph.name)
        pointer = Pointer(graph.name, state, checked, tuple(replaced))
        following.write_text(pointer.to_json(), encoding="utf-8")
        for path in (graph, following):
            self._folder.share(path)
            with path.open("r+b") as written:
                os.fsync(written.fileno())
        following.replace(self._folder.path / POINTER)
        self._settle(pointer)
        if self._base != self._current:
            self._say_what_is_kept()

    def _settle(self, pointer: Pointer) -> None:
        with suppress(OSError, GokinError):  # the switch has happened all the same
            self._write(self._folder.path / SPARE_POINTER, pointer.to_json().encode())
        self._folder.sync()  # the switch must be on disk before the old graph is removed

    def _say_what_is_kept(self) -> None:
        if self._base is not None:
            log.warning(
                "%s did not name the folder's graph. Your own nodes were taken from %s. "
                "Keep that file if it has hand edits or datasets that you still need.",
                *(POINTER, self._base),
            )
        elif self._current is not None and self._current.exists():
            kept = self._current.rename(self._current.with_name(f"unreadable-{self._current.name}"))
            log.warning(
                "The graph's file could not be read, and was rebuilt. Any nodes of your own are only in %s.",
                kept,
            )
