"""One release's arrays, cached on disk under its stamp. A cache hit costs the database one small query."""

import hashlib
import json
import zipfile
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, fields
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from gokin import progress
from gokin.analytics.arrays import DatasetArrays, OntologyArrays
from gokin.atomic import replacing
from gokin.folders import cache_folder
from gokin.store.reader import Reader, Store
from gokin.store.releases.manifest import Release
from gokin.version import __version__

_Arrays = TypeVar("_Arrays", OntologyArrays, DatasetArrays)
_FILES_KEPT = 40


@dataclass(frozen=True, eq=False)
class Snapshot:
    release: Release
    ontology: OntologyArrays
    name: str
    dataset: DatasetArrays


def snapshots(store: Store, names: Sequence[str | None]) -> list[Snapshot]:
    """The named datasets, all from one release."""

    def fetch(reader: Reader) -> tuple[list[Snapshot], dict[Path, Any]]:
        release = reader.release
        fetched: dict[Path, Any] = {}
        ontology = _cached(OntologyArrays, path := _path(release, None))
        if ontology is None:
            from gokin.store.snapshot_fetch import fetch_ontology

            ontology = fetched[path] = fetch_ontology(reader)
        found = []
        for name in map(release.dataset_name, names):
            dataset = _cached(DatasetArrays, path := _path(release, name))
            if dataset is None:
                from gokin.store.snapshot_fetch import fetch_dataset

                dataset = fetched[path] = fetch_dataset(reader, name, ontology)
            found.append(Snapshot(release, ontology, name, dataset))
        return found, fetched

    with progress.task("Reading the graph"):
        found, fetched = store.read(fetch)
    # Only now is it certain that no writer interfered.
    for path, arrays in fetched.items():
        with suppress(OSError):  # a full or read-only cache only costs time
            _save(arrays, path)
    return found


def _path(release: Release, dataset: str | None) -> Path:
    key = json.dumps([__version__, release.stamp, release.content(), dataset])
    return cache_folder() / "arrays" / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.npz"


def _cached(kind: Callable[..., _Arrays], path: Path) -> _Arrays | None:
    try:
        return _load(kind, path)
    except (OSError, ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile):
        return None


@lru_cache(maxsize=8)
def _load(kind: Any, path: Path) -> Any:
    with path.open("rb") as file, np.load(file) as stored:
        arrays = dict(stored)
    return kind(**json.loads(arrays.pop("text").tobytes()), **arrays)


def _save(arrays: OntologyArrays | DatasetArrays, path: Path) -> None:
    values = {field.name: getattr(arrays, field.name) for field in fields(arrays)}
    numeric: dict[str, Any] = {name: value for name, value in values.items() if isinstance(value, np.ndarray)}
    text = json.dumps({name: value for name, value in values.items() if name not in numeric})
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with replacing(path) as temporary, temporary.open("wb") as file:
        np.savez(file, text=np.frombuffer(text.encode(), np.uint8), **numeric)
    for old in sorted(path.parent.glob("*.npz"), key=lambda one: one.stat().st_mtime)[:-_FILES_KEPT]:
        old.unlink(missing_ok=True)
