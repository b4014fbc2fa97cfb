"""The embedded engine: a folder whose pointer file names one Ladybug file, which never changes."""

import re
import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing, contextmanager
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

lazy import ladybug
lazy import psutil
lazy import pyarrow as pa

from gokin.errors import GokinError, InputError, NothingLoadedError
from gokin.queries.runner import Answer, Runner
from gokin.queries.statements import statement
from gokin.store.embedded.folder import POINTER, Folder
from gokin.store.forking import PerProcess
from gokin.store.manifest import Release
from gokin.store.reader import LostSourceError, Reader, State, Store, UnreadableGraphError, write_refused
lazy from gokin.store.threads import interruptible

# Ladybug reserves this much address space for each open file. Its default allows only a few at once.
_LARGEST_FILE = 1 << 36
BUFFER_POOL = 0  # bytes, or Ladybug's default, which is most of the machine's memory
_COMMENT = r"//[^\r\n]*|/\*.*?\*/"
_QUOTED = re.compile(_COMMENT + r"""|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`""", re.DOTALL)
_PREAMBLE = re.compile(rf"(?:\s|{_COMMENT})*", re.DOTALL)
_NO_MEMORY = re.compile(
    r"mmap|buffer manager|bad_alloc|allocate memory|temporarily unavailable", re.IGNORECASE
)
# Read-only mode guards the graph, but not other files: COPY TO, EXPORT and INSTALL all pass it.
_READING = re.compile(
    r"\s*((EXPLAIN|PROFILE)\s+(LOGICAL\s+)?)?"
    r"((MATCH|OPTIONAL|WITH|UNWIND|RETURN|LOAD\s+(FROM|WITH))\b|CALL\s+\w+\s*\()",
    re.IGNORECASE,
)


@contextmanager
def damage_explained() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, IndexError, UnicodeDecodeError) as error:
        if _NO_MEMORY.search(str(error)):
            raise GokinError(
                f"there is too little memory for the graph ({error}); free some, or raise `ulimit -v`"
            ) from None
        raise UnreadableGraphError(
            f"cannot read the graph: {error}\nIf its file is damaged, or from a newer Ladybug, "
            "`gokin refresh --repair` rebuilds it from the stored sources"
        ) from None


def open_graph(path: Path, *, read_only: bool) -> Any:
    if read_only and path.exists():
        path.open("rb").close()  # a file that this user may not read is not damaged
    with damage_explained():
        # A writer saves once, at its end, and not after each COPY.
        return ladybug.Database(path, read_only=read_only, auto_checkpoint=False, **_reservations())


def _reservations() -> dict[str, int]:
    """Under a cap on address space, as set with `ulimit -v`, Ladybug takes a part of what is left."""
    if sys.platform != "win32":
        import resource

        cap = resource.getrlimit(resource.RLIMIT_AS)[0]
        if cap != resource.RLIM_INFINITY:
            part = max(cap - psutil.Process().memory_info().vms, 1 << 28) // 3
            return {"max_db_size": min(1 << part.bit_length() - 1, _LARGEST_FILE), "buffer_pool_size": part}
    return {"max_db_size": _LARGEST_FILE, "buffer_pool_size": BUFFER_POOL}


class LadybugRunner(Runner):
    engine = "embedded"

    def __init__(self, graph: Callable[[], Any]) -> None:
        self._graph = graph
        self._connection: Any = None

    def _connected(self) -> Any:
        if self._connection is None:
            self._connection = ladybug.Connection(self._graph())
            # Otherwise `*0..` silently stops at 30 steps.
            self._connection.execute(statement(self.engine, "allow_long_paths", {})[0])
        return self._connection

    def _result(self, text: str, parameters: Mapping[str, Any]) -> Any:
        result = self._connected().execute(text, dict(parameters))
        return result[-1] if isinstance(result, list) else result

    def execute(self, text: str, parameters: Mapping[str, Any]) -> Answer:
        result = self._result(text, parameters)
        return result.get_column_names(), result.get_all()

    def table(self, name: str, /, **values: Any) -> pa.Table:
        return self._result(*statement(self.engine, name, values)).get_as_arrow(chunk_size=1 << 16)

    def ask(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        # Given no parameter at all, Ladybug would take each as null.
        if lacking := set(re.findall(r"\$(\w+)", _QUOTED.sub(" ", query))) - parameters.keys():
            raise InputError(f"the query needs a value for ${min(lacking)}")
        connection = self._connected()
        try:
            columns, rows = interruptible(lambda: self.execute(query, parameters), connection.interrupt)
        except (RuntimeError, IndexError, ValueError) as error:
            raise (
                write_refused() if "read-only database" in str(error) else InputError(str(error))
            ) from None
        return columns, [[_plain(value) for value in row] for row in rows]

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()


def _plain(value: Any) -> Any:
    """Give nodes, relationships and paths the form that they have from Neo4j, and sums their type."""
    if isinstance(value, Decimal):
        return int(value) if value.as_tuple().exponent == 0 else float(value)
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "_NODES" in value:
        return {"nodes": _plain(value["_NODES"]), "relationships": _plain(value["_RELS"])}
    if "_LABEL" in value:
        own = {key: item for key, item in value.items() if not key.startswith("_") and item is not None}
        return {"_type": value["_LABEL"], **own} if "_SRC" in value else {"_labels": [value["_LABEL"]], **own}
    return {key: _plain(item) for key, item in value.items()}


class _EmbeddedReader(LadybugRunner, Reader):
    def __init__(self, release: Release, revision: str | None, graph: Callable[[], Any]) -> None:
        super().__init__(graph)
        self.release = release
        self.revision = revision

    def with_users_properties(
        self, label: str, type: str, sources: list[str], ours: Collection[str]
    ) -> list[dict[str, Any]]:
        if all(row["name"] in ours for row in self.rows("table_columns", type=type)):
            return []
        rows = self.rows("whole_relationships", label=label, type=type)
        for row in rows:
            row["properties"] = _plain(row["properties"])
            del row["properties"]["_type"]
        return rows

    def rows(self, name: str, /, **values: Any) -> list[dict[str, Any]]:
        with damage_explained():
            return super().rows(name, **values)

    def table(self, name: str, /, **values: Any) -> pa.Table:
        with damage_explained():
            return super().table(name, **values)

    def ask(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        # Ladybug ends some comments elsewhere than a pattern would. So it gets a text that starts with
        # the very words that were checked, and says itself whether that is a single query.
        query = query[_PREAMBLE.match(query).end() :]  # type: ignore[union-attr]
        parts = list(filter(str.strip, _QUOTED.sub(" ", query).split(";")))
        for part in (query, *parts[1:]):
            if not _READING.match(part):
                first = "".join(part.split()[:1])
                raise write_refused(
                    f"a query that only reads starts with MATCH, WITH, UNWIND, RETURN or CALL, not {first!r}"
                )
        if len(parts) > 1 or self._is_several(query):
            raise InputError("there are several queries, and one table can hold the answer to only one")
        return super().ask(query, parameters)

    def _is_several(self, query: str) -> bool:
        prepared = ladybug.PreparedStatement(self._connected(), query)
        return not prepared.is_success() and "multiple statements" in prepared.get_error_message()


class EmbeddedStore(Store):
    engine = "embedded"

    def __init__(self, folder: Path) -> None:
        if folder.is_file():
            raise InputError("an embedded database is a folder, and this is a file", file=str(folder))
        self.folder = Folder(folder)
        self.address = str(folder)
        self._open = PerProcess[Any]()

    def __reduce__(self) -> tuple[Any, ...]:
        return EmbeddedStore, (self.folder.path,)

    def state(self) -> State:
        return self.folder.pointer().state

    def loaded(self, release: Release | None) -> Release:
        if release is None and self.folder.unknown_graphs(self.folder.pointer()):
            raise NothingLoadedError(
                f"{self.address} has a graph, but its {POINTER} is missing. Restore that from a backup, or "
                "run `gokin load` again, which keeps your own nodes, but no hand edits or pins"
            )
        return super().loaded(release)

    def read[T](self, fetch: Callable[[Reader], T]) -> T:
        while True:
            pointer = self.folder.pointer()
            release = self.loaded(pointer.state.release)
            # A file that another displaces closes when its last reader lets go of it.
            opened = partial(open_graph, self.folder.path / str(pointer.graph), read_only=True)
            graph = partial(self._open.get, pointer.graph, opened)
            try:
                with closing(
                    _EmbeddedReader(release, None if pointer.checked else pointer.graph, graph)
                ) as reader:
                    return fetch(reader)
            except UnreadableGraphError:
                # A writer may have switched, and removed this file, before it was opened.
                if self.folder.pointer().graph == pointer.graph:
                    raise

    def archived(self, name: str) -> bytes:
        try:
            return self.folder.source(name).read_bytes()
        except FileNotFoundError:
            raise LostSourceError(f"{self.folder.source(name)} is missing") from None

    def archive_sizes(self) -> dict[str, int]:
        return self.folder.source_sizes()

    def has_leftovers(self) -> bool:
        return bool(self.folder.leftovers())

    def close(self) -> None:
        self._open.release()
