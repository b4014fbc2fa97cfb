"""The files of an embedded database, and which of them a writer may remove.

`gokin.json` names the current graph file. While a writer builds the next one, `NAME.next` lies beside it,
and renaming that to `gokin.json` is the switch. So a graph is removed only if it has such a file, or if
`gokin.json` lists it as replaced by a full copy. Any other graph may be the only home of a user's data.
`gokin.spare.json` is a copy, which serves if `gokin.json` is lost, or is an old backup whose graph is gone.
"""

import json
import os
import re
import stat
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from gokin.errors import GokinError
from gokin.store.kept import files_to_keep
from gokin.store.manifest import FORMAT, check_format, decode, encode
from gokin.store.reader import State

POINTER, SPARE_POINTER = "gokin.json", "gokin.spare.json"
_GRAPH = re.compile(r"(graph-[0-9a-f]{16}\.lbdb)(\..+)?")
_SOURCE = re.compile(r"source-([0-9a-f]{64}-[a-z]+)\.parquet")
_PARTIAL = re.compile(r"\.(gokin(\.spare)?\.json|source-.+)\..*[0-9a-f]{8}\.part")


@dataclass(frozen=True)
class Pointer:
    """The content of `gokin.json`."""

    graph: str | None = None
    state: State = field(default_factory=State)
    checked: bool = True  # whether the graph is known to be as the release says
    replaced: tuple[str, ...] = ()

    def to_json(self) -> str:
        history, release = (
            list(map(encode, reversed(self.state.releases[1:]))),
            encode(self.state.releases[0]),
        )
        stored = {"format": FORMAT, "graph": self.graph, "checked": self.checked, "replaced": self.replaced}
        return json.dumps(
            {**stored, "pins": self.state.pins, "release": release, "history": history}, indent=1
        )


@dataclass(frozen=True)
class Folder:
    path: Path

    def pointer(self) -> Pointer:
        pointer = self._read(POINTER)
        if not self._has_graph(pointer):
            with suppress(GokinError):
                if self._has_graph(spare := self._read(SPARE_POINTER)):
                    return spare
        return pointer

    def _has_graph(self, pointer: Pointer) -> bool:
        return pointer.graph is not None and (self.path / pointer.graph).exists()

    def _read(self, name: str) -> Pointer:
        path = self.path / name
        try:
            stored = json.loads(path.read_bytes())
            check_format(stored["format"])
            history = tuple(map(decode, stored["history"]))
            state = State(decode(stored["release"]), history, dict(stored.get("pins", {})))
            return Pointer(
                stored["graph"], state, stored.get("checked", False), tuple(stored.get("replaced", ()))
            )
        except FileNotFoundError:
            return Pointer()
        except (ValueError, KeyError, TypeError) as error:
            raise GokinError(f"{path} is damaged ({error!r}); restore it from a backup") from None

    def _names(self) -> list[str]:
        return [path.name for path in self.path.iterdir()] if self.path.is_dir() else []

    def source(self, name: str) -> Path:
        return self.path / f"source-{name}.parquet"

    def source_sizes(self) -> dict[str, int]:
        sizes = {}
        for found in filter(None, map(_SOURCE.fullmatch, self._names())):
            with suppress(FileNotFoundError):
                sizes[found[1]] = (self.path / found[0]).stat().st_size
        return sizes

    def next_pointer(self, graph: str) -> Path:
        return self.path / f"{graph}.next"

    def _is_spare(self, graph: str, pointer: Pointer) -> bool:
        return graph != pointer.graph and (graph in pointer.replaced or self.next_pointer(graph).exists())

    def unknown_graphs(self, pointer: Pointer) -> list[Path]:
        """Those of which the pointer says nothing, as when it was lost or is an old backup. Newest first."""
        names = [found[1] for found in map(_GRAPH.fullmatch, self._names()) if found and not found[2]]
        paths = [
            self.path / one for one in names if one != pointer.graph and not self._is_spare(one, pointer)
        ]
        return sorted(paths, key=lambda path: -path.stat().st_mtime)

    def leftovers(self) -> list[Path]:
        """What is no longer needed, and what killed writers left, in the order in which to remove it."""
        pointer = self.pointer()
        # An unknown graph's releases may need sources that the pointer does not know.
        kept = None if self.unknown_graphs(pointer) else files_to_keep(pointer.state)

        def is_left_over(name: str) -> bool:
            if graph := _GRAPH.fullmatch(name):
                return self._is_spare(graph[1], pointer)
            if source := _SOURCE.fullmatch(name):
                return kept is not None and source[1] not in kept
            return bool(_PARTIAL.fullmatch(name))

        names = sorted(filter(is_left_over, self._names()), key=lambda name: name.endswith(".next"))
        return [self.path / name for name in names]

    def share(self, path: Path, access: int = 0o444) -> None:
        """Whoever may read the folder may read the file, whatever this user's umask and group."""
        folder = self.path.stat()
        with suppress(OSError):  # not every file system, or user, can
            if os.name == "posix" and folder.st_mode & stat.S_IRGRP and path.stat().st_gid != folder.st_gid:
                os.chown(path, -1, folder.st_gid)
        with suppress(OSError):
            path.chmod(stat.S_IMODE(path.stat().st_mode) | (folder.st_mode & access))

    def sync(self) -> None:
        if os.name == "posix":
            descriptor = os.open(self.path, os.O_RDONLY)
            with suppress(OSError):
                os.fsync(descriptor)
            os.close(descriptor)
