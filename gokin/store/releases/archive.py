"""Sources and hand edits, kept in the database as Parquet under a hash of their content."""

import hashlib
from collections.abc import Iterable
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from gokin.loader.schema import ANNOTATIONS, EDGES, GENES, TERMS, AnnotationTables, OntologyTables
from gokin.store.columns import filled, row_text
from gokin.store.graph_tables import KINDS, REMARKS, Graph, Kind
from gokin.store.manifest import DatasetRecord, OntologyRecord, Release
from gokin.store.origin import Origin
from gokin.store.reader import LostSourceError, Store
from gokin.store.releases.edits import edit_schema

_SCHEMAS = {
    "terms": TERMS,
    "edges": EDGES,
    "genes": GENES,
    "annotations": ANNOTATIONS,
    **{f"{kind.name}edits": edit_schema(kind) for kind in KINDS},
}


class Archive:
    """Tables by their record: those just read from a source, or else those that a database keeps."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._tables: dict[str, pa.Table] = {}
        self._added: set[str] = set()
        self._lost: set[str] = set()
        self.parts: dict[Any, Any] = {}  # graphs that were worked out from the tables

    def add_ontology(self, tables: OntologyTables, origin: Origin) -> OntologyRecord:
        content = self._add(tables.version, terms=tables.terms, edges=tables.edges)
        return OntologyRecord(tables.version, content, origin)

    def add_dataset(self, tables: AnnotationTables, origin: Origin) -> DatasetRecord:
        content = self._add(str(tables.lists_ancestors), genes=tables.genes, annotations=tables.annotations)
        return DatasetRecord(tables.date, content, origin, tables.format, tables.lists_ancestors)

    def _add(self, heading: str, **tables: pa.Table) -> str:
        digest = hashlib.sha256(heading.encode())
        for table in tables.values():
            for name in table.column_names:
                if name not in REMARKS:
                    _hash_values(table[name].combine_chunks(), digest)
        content = digest.hexdigest()
        self._keep({f"{content}-{name}": table for name, table in tables.items()})
        return content

    def add_edits(self, edits: Graph) -> str:
        digest = hashlib.sha256()
        for table in edits.values():
            _hash_values(pc.unique(row_text(table, table.column_names)).sort(), digest)
        content = digest.hexdigest()
        self._keep({f"{content}-{kind.name}edits": table for kind, table in edits.items()})
        return content

    def _keep(self, tables: dict[str, pa.Table]) -> None:
        self._tables.update(tables)
        self._added.update(tables)

    def unsaved(self) -> set[str]:
        """The tables here of which the database has no sound copy."""
        return self._added - (self._store.archive_sizes().keys() - self._lost)

    def edits(self, content: str, kinds: Iterable[Kind]) -> Graph:
        return {kind: self._named(f"{content}-{kind.name}edits") for kind in kinds}

    def check(self, release: Release) -> None:
        """Fail unless all of the release can be read."""
        for name in release.files():
            self._named(name)

    def take_from(self, other: Archive, release: Release) -> None:
        """Fetch another database's tables, in order to copy its release."""
        self._keep({name: other._named(name) for name in release.files()})

    def ontology(self, record: OntologyRecord) -> OntologyTables:
        return OntologyTables(record.version, self.table(record, "terms"), self.table(record, "edges"))

    def table(self, record: OntologyRecord | DatasetRecord, table: str) -> pa.Table:
        return self._named(f"{record.hash}-{table}")

    def _named(self, name: str) -> pa.Table:
        if name not in self._tables:
            try:
                self._tables[name] = _parse(name, self._store)
            except LostSourceError:
                self._lost.add(name)
                raise
        return self._tables[name]

    def parquet(self, name: str) -> bytes:
        sink = pa.BufferOutputStream()
        pq.write_table(self._named(name), sink, compression="zstd", write_page_checksum=True)
        return sink.getvalue().to_pybytes()


def _parse(name: str, store: Store) -> pa.Table:
    content = pa.BufferReader(store.archived(name))
    try:
        # With no threads to start, only damage gives these errors, and not a lack of resources.
        table = pq.ParquetFile(content, page_checksum_verification=True).read(use_threads=False)
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError, OSError) as error:
        raise LostSourceError(f"the stored source {name} in {store.address} is damaged ({error})") from None
    schema = _SCHEMAS[name.partition("-")[2]]
    # Format 1 kept no remarks on terms.
    return table.cast(schema) if table.column_names == schema.names else filled(table, schema)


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
