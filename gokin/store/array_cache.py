"""Arrays kept on disk between commands. A missing, damaged or unwritable file only costs time."""

import hashlib
import json
import os
import zipfile
from contextlib import suppress
from dataclasses import fields, is_dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from gokin.atomic import replacing
from gokin.folders import cache_folder
from gokin.version import __version__

_LINES = "lines"  # a list of texts, which splits faster than JSON parses
_BYTES_KEPT = 1 << 30


def cache_path(*key: Any) -> Path:
    """The file for a key, which must differ whenever the arrays may."""
    digest = hashlib.sha256(json.dumps([__version__, *key]).encode()).hexdigest()
    return cache_folder() / "arrays" / f"{digest[:32]}.npz"


def cached[Record](kind: type[Record], path: Path) -> Record | None:
    """A record is a dataclass of arrays, of such dataclasses, and of what JSON holds."""
    try:
        return _load(kind, path)  # type: ignore[arg-type]
    except OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile:
        return None


def keep(record: Any, path: Path) -> None:
    arrays: dict[str, Any] = {}
    text = json.dumps(_taken_apart(record, arrays))
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with replacing(path, durable=False) as temporary, temporary.open("wb") as file:
            np.savez(file, text=np.frombuffer(text.encode(), np.uint8), **arrays)
        _trim(path.parent)


@lru_cache(maxsize=24)
def _load(kind: Any, path: Path) -> Any:
    with path.open("rb") as file, np.load(file) as stored:
        arrays = dict(stored)
    with suppress(OSError):
        os.utime(path)  # files in use are the last to go
    return _put_together(kind, json.loads(arrays.pop("text").tobytes()), arrays)


def _taken_apart(record: Any, arrays: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Move the record's arrays to `arrays`, each in the least space, and return the rest."""
    rest: dict[str, Any] = {}
    for field in fields(record):
        value, name = getattr(record, field.name), prefix + field.name
        if is_dataclass(value):
            rest[field.name] = _taken_apart(value, arrays, f"{name}.")
        elif isinstance(value, np.ndarray):
            small = value.dtype.kind == "i" and value.min(initial=0) >= 0
            arrays[name] = value.astype(np.min_scalar_type(value.max(initial=0))) if small else value
            rest[field.name] = value.dtype.str
        elif field.type == list[str] and (lines := "\n".join(value)).count("\n") == len(value) - 1:
            arrays[name], rest[field.name] = np.frombuffer(lines.encode(), np.uint8), _LINES
        else:
            rest[field.name] = value
    return rest


def _put_together(kind: Any, rest: dict[str, Any], arrays: dict[str, Any], prefix: str = "") -> Any:
    values = {}
    for field in fields(kind):
        value, name = rest[field.name], prefix + field.name
        if is_dataclass(field.type):
            value = _put_together(field.type, value, arrays, f"{name}.")
        elif name in arrays and value == _LINES:
            value = str(arrays[name].data, "utf-8").split("\n")
        elif name in arrays:
            value = arrays[name].astype(value, copy=False)
        values[field.name] = value
    return kind(**values)


def _trim(folder: Path) -> None:
    files = sorted(((one.stat(), one) for one in folder.glob("*.npz")), key=lambda one: -one[0].st_mtime)
    total = 0
    for status, path in files[2:]:
        if (total := total + status.st_size) > _BYTES_KEPT:
            path.unlink(missing_ok=True)
