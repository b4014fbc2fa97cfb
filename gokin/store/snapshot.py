"""One release's arrays, cached on disk under its content. A cache hit costs the database one small query."""

from collections.abc import Sequence
from dataclasses import dataclass

from gokin import progress
from gokin.analytics.arrays import DatasetArrays, OntologyArrays
from gokin.store.array_cache import cache_path, cached, keep
from gokin.store.manifest import ONTOLOGY, Release
from gokin.store.reader import Store
from gokin.store.releases.reading import At, ReleaseReader
lazy from gokin.store.graph_arrays import dataset_arrays, ontology_arrays
lazy from gokin.store.graph_tables import Graph


@dataclass(frozen=True, eq=False)
class Snapshot:
    release: Release
    ontology: OntologyArrays
    name: str
    dataset: DatasetArrays


def snapshots(store: Store, names: Sequence[str | None], at: At = None) -> list[Snapshot]:
    """The named datasets, all from one release."""
    reader = ReleaseReader(store)

    def fetch(release: Release) -> list[Snapshot]:
        chosen = list(map(release.dataset_name, names))
        ontology = _ontology(reader, release)
        return [
            Snapshot(release, ontology, name, _dataset(reader, release, name, ontology)) for name in chosen
        ]

    with progress.task("Reading the graph"):
        return reader.using(at, names, fetch)


def release_graph(store: Store, release: Release, part: str) -> Graph:
    """The tables of a release's ontology, or of one of its datasets."""
    reader = ReleaseReader(store)
    return reader.using(release, None, lambda found: reader.graph(found, part))


def _ontology(reader: ReleaseReader, release: Release) -> OntologyArrays:
    path = cache_path("ontology", release.part_content(ONTOLOGY))
    if (arrays := cached(OntologyArrays, path)) is None:
        keep(arrays := ontology_arrays(reader.graph(release, ONTOLOGY)), path)
    return arrays


def _dataset(reader: ReleaseReader, release: Release, name: str, ontology: OntologyArrays) -> DatasetArrays:
    path = cache_path("dataset", release.part_content(name), name)
    if (arrays := cached(DatasetArrays, path)) is None:
        keep(arrays := dataset_arrays(reader.graph(release, name), ontology), path)
    return arrays
