"""What the sources said, kept in the database as Parquet under a hash of its content."""

import hashlib
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from gokin.errors import GokinError
from gokin.loader.schema import ANNOTATIONS, EDGES, GENES, TERMS, AnnotationTables, OntologyTables
from gokin.store.reader import Store
from gokin.store.releases.manifest import DatasetRecord, OntologyRecord, Release
from gokin.store.releases.origin import Origin

_SCHEMAS = {"terms": TERMS, "edges": EDGES, "genes": GENES, "annotations": ANNOTATIONS}


def file_names(release: Release) -> set[str]:
    names = {f"{release.ontology.hash}-{table}" for table in ("terms", "edges")}
    for record in release.datasets.values():
        names |= {f"{record.hash}-{table}" for table in ("genes", "annotations")}
    return names


class Archive:
    """Tables by their record: those just read from a source, or else those that a database keeps."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._tables: dict[str, pa.Table] = {}

    def add_ontology(self, tables: OntologyTables, origin: Origin) -> OntologyRecord:
        content = self._add(tables.version, terms=tables.terms, edges=tables.edges)
        return OntologyRecord(tables.version, content, origin)

    def add_dataset(self, tables: AnnotationTables, origin: Origin) -> DatasetRecord:
        content = self._add(str(tables.lists_ancestors), genes=tables.genes, annotations=tables.annotations)
        return DatasetRecord(tables.date, content, origin, tables.format, tables.lists_ancestors)

    def _add(self, heading: str, **tables: pa.Table) -> str:
        digest = hashlib.sha256(heading.encode())
        for table in tables.values():
            for column in table.columns:
                _hash_values(column.combine_chunks(), digest)
        content = digest.hexdigest()
        self._tables.update({f"{content}-{name}": table for name, table in tables.items()})
        return content

    def take_from(self, store: Store, release: Release) -> None:
        """Fetch another database's tables, in order to copy its release."""
        self._tables.update({name: _parse(name, store) for name in file_names(release)})

    def ontology(self, record: OntologyRecord) -> OntologyTables:
        return OntologyTables(record.version, self.table(record, "terms"), self.table(record, "edges"))

    def table(self, record: OntologyRecord | DatasetRecord, table: str) -> pa.Table:
        return self._named(f"{record.hash}-{table}")

    def _named(self, name: str) -> pa.Table:
        if name not in self._tables:
            self._tables[name] = _parse(name, self._store)
        return self._tables[name]

    def parquet(self, name: str) -> bytes:
        sink = pa.BufferOutputStream()
        pq.write_table(self._named(name), sink, compression="zstd", write_page_checksum=True)
        return sink.getvalue().to_pybytes()


def _parse(name: str, store: Store) -> pa.Table:
    content = pa.BufferReader(store.archived(name))
    try:
        table = pq.ParquetFile(content, page_checksum_verification=True).read()
    except (pa.ArrowException, OSError) as error:
        raise GokinError(f"the stored source {name} in {store.address} is damaged: {error}") from None
    return table.cast(_SCHEMAS[name.partition("-")[2]])


def _hash_values(values: pa.Array, digest: Any) -> None:
    """Hash the values alone, so that neither their layout in memory nor Arrow's version matters."""
    digest.update(len(values).to_bytes(8, "little"))
    if pa.types.is_list(values.type):
        _hash_values(pc.list_value_length(values), digest)
        _hash_values(values.flatten(), digest)
    elif pa.types.is_string(values.type):
        _hash_values(pc.binary_length(values), digest)
        whole = pa.ListArray.from_arrays([0, len(values)], values)
        digest.update(pc.binary_join(whole, "")[0].as_buffer())
    else:
        digest.update(values.to_numpy(zero_copy_only=False).tobytes())
