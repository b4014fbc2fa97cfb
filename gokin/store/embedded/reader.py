"""The embedded engine: a folder whose pointer file names one Ladybug file, which never changes."""

import json
import re
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gokin.errors import GokinError, InputError
from gokin.queries.runner import Answer, Runner
from gokin.queries.statements import statement
from gokin.store.reader import WRITE_REFUSED, Reader, State, Store, T
from gokin.store.releases.manifest import Release, check_format, decode

if TYPE_CHECKING:
    import pyarrow as pa

POINTER = "gokin.json"
# Ladybug reserves this much address space for each open file. Its default allows only a few at once.
_LARGEST_FILE = 1 << 36
_QUOTED = re.compile(r"""//[^\n]*|/\*.*?\*/|'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|`[^`]*`""", re.DOTALL)
# Read-only mode guards the graph, but not other files: COPY TO, EXPORT and INSTALL all pass it.
_READING = re.compile(
    r"\s*((EXPLAIN|PROFILE)\s+(LOGICAL\s+)?)?"
    r"((MATCH|OPTIONAL|WITH|UNWIND|RETURN|LOAD\s+(FROM|WITH))\b|CALL\s+\w+\s*\()",
    re.IGNORECASE,
)


class UnreadableGraphError(GokinError):
    """The Ladybug file is missing, damaged, or from a newer Ladybug."""


@contextmanager
def _damage_explained() -> Iterator[None]:
    try:
        yield
    except (RuntimeError, IndexError, UnicodeDecodeError) as error:
        raise UnreadableGraphError(
            f"cannot read the graph: {error}\nIf its file is damaged, or from a newer Ladybug, "
            "`gokin refresh --repair` rebuilds it from the stored sources"
        ) from None


def open_graph(path: Path, *, read_only: bool) -> Any:
    import ladybug

    with _damage_explained():
        # A writer saves once, at its end, and not after each COPY.
        return ladybug.Database(path, read_only=read_only, auto_checkpoint=False, **_reservations())


def _reservations() -> dict[str, int]:
    """Under a cap on address space, as clusters set with `ulimit -v`, Ladybug must reserve only a part."""
    if sys.platform != "win32":
        import resource

        cap = resource.getrlimit(resource.RLIMIT_AS)[0]
        if cap != resource.RLIM_INFINITY:
            part = min(1 << (cap // 8).bit_length() - 1, _LARGEST_FILE)
            return {"max_db_size": part, "buffer_pool_size": cap // 6}
    return {"max_db_size": _LARGEST_FILE}


class LadybugRunner(Runner):
    engine = "embedded"

    def __init__(self, graph: Callable[[], Any]) -> None:
        self._graph = graph
        self._connection: Any = None

    def _result(self, text: str, parameters: Mapping[str, Any]) -> Any:
        if self._connection is None:
            import ladybug

            self._connection = ladybug.Connection(self._graph())
            # Otherwise `*0..` silently stops at 30 steps.
            self._connection.execute(statement(self.engine, "allow_long_paths", {})[0])
        result = self._connection.execute(text, dict(parameters))
        return result[-1] if isinstance(result, list) else result

    def execute(self, text: str, parameters: Mapping[str, Any]) -> Answer:
        result = self._result(text, parameters)
        return result.get_column_names(), result.get_all()

    def table(self, name: str, /, **values: Any) -> "pa.Table":
        return self._result(*statement(self.engine, name, values)).get_as_arrow(chunk_size=1 << 16)

    def ask(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        # Given no parameter at all, Ladybug would take each as null.
        if lacking := set(re.findall(r"\$(\w+)", _QUOTED.sub(" ", query))) - parameters.keys():
            raise InputError(f"the query needs a value for ${min(lacking)}; give it with --param")
        try:
            columns, rows = self.execute(query, parameters)
        except (RuntimeError, IndexError, ValueError) as error:
            raise InputError(WRITE_REFUSED if "read-only database" in str(error) else str(error)) from None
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
    def __init__(self, release: Release, graph: Callable[[], Any]) -> None:
        super().__init__(graph)
        self.release = release

    def rows(self, name: str, /, **values: Any) -> list[dict[str, Any]]:
        with _damage_explained():
            return super().rows(name, **values)

    def table(self, name: str, /, **values: Any) -> "pa.Table":
        with _damage_explained():
            return super().table(name, **values)

    def ask(self, query: str, parameters: Mapping[str, Any]) -> Answer:
        parts = list(filter(str.strip, _QUOTED.sub(" ", query).split(";")))
        for part in parts:
            if not _READING.match(part):
                raise InputError(
                    f"a query that only reads starts with MATCH, WITH, UNWIND, RETURN or CALL, not with "
                    f"{part.split()[0]!r}; to change something, add --write (in Python, write=True)"
                )
        if len(parts) > 1:
            raise InputError(f"there are {len(parts)} queries, and one table can hold the answer to only one")
        return super().ask(query, parameters)


@dataclass(frozen=True)
class Pointer:
    graph: Path | None
    state: State


class EmbeddedStore(Store):
    engine = "embedded"

    def __init__(self, folder: Path) -> None:
        if folder.is_file():
            raise InputError("an embedded database is a folder, and this is a file", file=str(folder))
        self.folder = folder
        self.address = str(folder)
        self._opening = threading.Lock()
        self._open: tuple[Path, Any] | None = None

    def pointer(self) -> Pointer:
        path = self.folder / POINTER
        try:
            stored = json.loads(path.read_bytes())
            check_format(stored["format"])
            state = State(decode(stored["release"]), tuple(map(decode, stored["history"])))
            return Pointer(self.folder / stored["graph"], state)
        except FileNotFoundError:
            return Pointer(None, State())
        except (ValueError, KeyError, TypeError) as error:
            raise GokinError(f"{path} is damaged ({error!r}); restore it from a backup") from None

    def state(self) -> State:
        return self.pointer().state

    def read(self, fetch: Callable[[Reader], T]) -> T:
        while True:
            pointer = self.pointer()
            release = self.loaded(pointer.state.release)
            reader = _EmbeddedReader(release, partial(self._graph, pointer.graph or self.folder))
            try:
                return fetch(reader)
            except UnreadableGraphError:
                # A writer may have switched, and removed this file, before it was opened.
                if self.pointer().graph == pointer.graph:
                    raise
            finally:
                reader.close()

    def _graph(self, path: Path) -> Any:
        # The file that this displaces closes when its last reader lets go of it.
        with self._opening:
            if self._open is None or self._open[0] != path:
                self._open = (path, open_graph(path, read_only=True))
            return self._open[1]

    def archive_path(self, name: str) -> Path:
        return self.folder / f"source-{name}.parquet"

    def archived(self, name: str) -> bytes:
        try:
            return self.archive_path(name).read_bytes()
        except FileNotFoundError:
            raise GokinError(f"{self.archive_path(name)} is missing; restore it from a backup") from None

    def close(self) -> None:
        with self._opening:
            self._open = None
