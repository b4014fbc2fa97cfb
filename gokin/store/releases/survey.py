"""Finds the release that a graph really holds, which after hand edits is not the recorded one."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import pyarrow as pa
import pyarrow.compute as pc

from gokin.loader import schema
from gokin.notices import log
from gokin.store.columns import filled
from gokin.store.difference import compare
from gokin.store.graph_tables import ANNOTATIONS, EDGES, GENES, TERMS, Graph, source_terms, without_loose_ends
from gokin.store.manifest import ONTOLOGY, Release
from gokin.store.reader import LostSourceError
from gokin.store.releases.archive import Archive
from gokin.store.releases.contents import part_of, terms_for
from gokin.store.releases.edits import edits_between, without_effect


def surveyed(
    release: Release, parts: Iterable[str], stored_part: Callable[[str], Graph | None], archive: Archive
) -> Release:
    """Compare parts of the graph, the ontology first, with the release, and add what differs to its edits.

    A part whose stored source is lost is taken from the graph. `stored_part` gives None if it cannot be read.
    """
    for part in parts:
        stored = stored_part(part)
        if stored is not None:
            stored = without_loose_ends(stored, terms_for(stored, release, archive))
        if fault := _lost(release.with_edits(part, ""), part, archive):
            log.warning("%s. What the graph holds takes its place.", fault)
            release = _recovered(release, part, stored, archive)
        if _lost(release, part, archive):  # the edits alone, which the graph still shows
            release = release.with_edits(part, "")
        if stored is not None:
            release = _with_edits(release, part, stored, archive)
    return release


def _with_edits(release: Release, part: str, stored: Graph, archive: Archive) -> Release:
    expected = part_of(release, part, archive)
    if not any(compare(kind, expected.graph[kind], stored[kind]) for kind in stored):
        return release
    # What went with a deleted node is no edit of its own.
    nodes, links = stored
    terms = terms_for(stored, release, archive)
    source = {
        nodes: expected.source[nodes],
        links: without_loose_ends({nodes: stored[nodes], links: expected.source[links]}, terms)[links],
    }
    edits = {
        kind: pa.concat_tables(
            [
                edits_between(kind, source[kind], stored[kind]),
                without_effect(kind, expected.edits[kind], source[kind], expected.graph[kind], stored[kind]),
            ]
        )
        for kind in stored
    }
    return release.with_edits(part, archive.add_edits(edits) if any(map(len, edits.values())) else "")


def _recovered(release: Release, part: str, stored: Graph | None, archive: Archive) -> Release:
    """With no fingerprint, the next refresh reads the real source again, if it can."""
    if part == ONTOLOGY:
        old = release.ontology
        tables = schema.OntologyTables(old.version, *_ontology_sources(stored))
        ontology = archive.add_ontology(tables, replace(old.origin, fingerprint=""))
        return release if ontology.hash == old.hash else replace(release, ontology=ontology)
    was = release.datasets[part]
    read = schema.AnnotationTables(
        was.format, was.date, *_dataset_sources(stored), 0, 0, lists_ancestors=was.lists_ancestors
    )
    record = archive.add_dataset(read, replace(was.origin, fingerprint=""))
    return (
        release if record.hash == was.hash else replace(release, datasets={**release.datasets, part: record})
    )


def _lost(release: Release, part: str, archive: Archive) -> str | None:
    try:
        part_of(release, part, archive)
    except LostSourceError as error:
        return error.fault
    return None


def _ontology_sources(stored: Graph | None) -> tuple[pa.Table, pa.Table]:
    if stored is None:
        return schema.TERMS.empty_table(), schema.EDGES.empty_table()
    terms = stored[TERMS].drop_columns("id").rename_columns({"gokin_key": "id"})
    edges = stored[EDGES].rename_columns({"source": "child", "target": "parent"})
    edges = filled(edges.append_column("relation", pc.utf8_lower(edges["type"])), schema.EDGES)
    return filled(terms, schema.TERMS).sort_by("id"), _sorted(edges, schema.EDGES.names)


def _dataset_sources(stored: Graph | None) -> tuple[pa.Table, pa.Table]:
    if stored is None:
        return schema.GENES.empty_table(), schema.ANNOTATIONS.empty_table()

    def ids(keys: pa.ChunkedArray) -> pa.ChunkedArray:
        return pc.replace_substring_regex(keys, "^[^:]*:", "", max_replacements=1)

    genes, rows = stored[GENES], stored[ANNOTATIONS]
    genes = genes.drop_columns("id").append_column("id", ids(genes["gokin_key"]))
    terms, owners = source_terms(rows)
    rows = rows.take(owners).append_column("term", terms)
    rows = rows.append_column("gene", ids(rows["source"]))
    rows = rows.append_column("negated", pc.not_equal(rows["type"], ANNOTATIONS.types[0]))
    annotations = _sorted(filled(rows, schema.ANNOTATIONS), schema.ANNOTATIONS.names[:-1])
    return filled(genes, schema.GENES).sort_by("id"), annotations


def _sorted(table: pa.Table, columns: list[str]) -> pa.Table:
    return table.sort_by([(name, "ascending") for name in columns])
