"""One release's arrays, cached on disk under its stamp. A cache hit costs the database one small query."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gokin import progress
from gokin.analytics.arrays import DatasetArrays, OntologyArrays
from gokin.store.array_cache import cache_path, cached, keep
from gokin.store.reader import Reader, Store
from gokin.store.releases.manifest import Release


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
        ontology = cached(OntologyArrays, path := _path(release, None))
        if ontology is None:
            from gokin.store.snapshot_fetch import fetch_ontology

            ontology = fetched[path] = fetch_ontology(reader)
        found = []
        for name in map(release.dataset_name, names):
            dataset = cached(DatasetArrays, path := _path(release, name))
            if dataset is None:
                from gokin.store.snapshot_fetch import fetch_dataset

                dataset = fetched[path] = fetch_dataset(reader, name, ontology)
            found.append(Snapshot(release, ontology, name, dataset))
        return found, fetched

    with progress.task("Reading the graph"):
        found, fetched = store.read(fetch)
    # Only now is it certain that no writer interfered.
    for path, arrays in fetched.items():
        keep(arrays, path)
    return found


def _path(release: Release, dataset: str | None) -> Path:
    return cache_path(release.stamp, release.content(), dataset)
