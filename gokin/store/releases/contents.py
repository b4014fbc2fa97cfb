"""The graph of any release, worked out from its stored sources and hand edits, one part at a time."""

from dataclasses import dataclass

import pyarrow as pa

from gokin.store.graph_tables import (
    ANNOTATIONS,
    TERMS,
    Graph,
    dataset_graph,
    graph_of,
    kinds_of,
    ontology_graph,
    without_loose_ends,
)
from gokin.store.manifest import ONTOLOGY, Release
from gokin.store.releases.archive import Archive
from gokin.store.releases.edits import edit_schema, edited, on_current_terms
from gokin.store.releases.matching import Matching, match


@dataclass(frozen=True)
class Part:
    """The ontology or a dataset."""

    source: Graph
    edits: Graph
    graph: Graph  # the source, as edited
    matching: Matching | None


def part_of(release: Release, part: str, archive: Archive) -> Part:
    key = release.part_content(part), part
    if key not in archive.parts:
        archive.parts[key] = _built(release, part, archive)
    return archive.parts[key]


def whole_graph(release: Release, archive: Archive) -> Graph:
    return graph_of([part_of(release, part, archive).graph for part in release.parts])


def _built(release: Release, part: str, archive: Archive) -> Part:
    ontology, matching = archive.ontology(release.ontology), None
    if part == ONTOLOGY:
        source = ontology_graph(ontology)
    else:
        record = release.datasets[part]
        annotations = archive.table(record, "annotations")
        matched, matching = match(annotations, ontology, lists_ancestors=record.lists_ancestors)
        source = dataset_graph(part, archive.table(record, "genes"), matched)
    edits = {kind: edit_schema(kind).empty_table() for kind in kinds_of(part)}
    if not release.edits.keys() & {ONTOLOGY, part}:
        return Part(source, edits, source, matching)
    if part in release.edits:
        edits = archive.edits(release.edits[part], kinds_of(part))
    if part != ONTOLOGY:
        edits[ANNOTATIONS] = on_current_terms(edits[ANNOTATIONS], ontology.terms)
    graph = {kind: edited(kind, source[kind], edits[kind]) for kind in source}
    return Part(source, edits, without_loose_ends(graph, terms_for(graph, release, archive)), matching)


def terms_for(graph: Graph, release: Release, archive: Archive) -> pa.Table:
    """The terms at which a part's relationships can end."""
    return graph[TERMS] if TERMS in graph else part_of(release, ONTOLOGY, archive).graph[TERMS]
