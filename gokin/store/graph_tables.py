"""The graph as four tables, which follow from an ontology and the datasets' sources alone."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from gokin.loader.schema import GENES as SOURCE_GENES
from gokin.loader.schema import TERMS as SOURCE_TERMS
from gokin.loader.schema import OntologyTables
from gokin.queries.runner import Runner
from gokin.store.columns import among, where, with_constant
from gokin.store.manifest import ONTOLOGY
from gokin.vocabulary import RELATIONS

_TEXT = pa.string()
_TEXTS = pa.list_(_TEXT)


@dataclass(frozen=True, eq=False)
class Kind:
    """One table of the graph. Its statements are named add_NAME, update_NAME, stored_NAME and so on."""

    name: str
    schema: pa.Schema
    key: tuple[str, ...]
    label: str = ""  # of nodes
    types: tuple[str, ...] = ()  # of relationships, which all end at a term


def _node_schema(*fields: Any) -> pa.Schema:
    return pa.schema([("gokin_key", _TEXT), *fields, ("retired", pa.bool_())])


def _relationship_schema(*fields: Any) -> pa.Schema:
    return pa.schema([("source", _TEXT), ("target", _TEXT), *fields, ("gokin", pa.bool_()), ("type", _TEXT)])


# GO's remarks on obsolete terms are kept with the source alone, and are no part of a release's hash.
REMARKS = ("comment", "consider")
TERMS = Kind(
    "terms",
    _node_schema(*(field for field in SOURCE_TERMS if field.name not in REMARKS)),
    ("gokin_key",),
    label="Term",
)
GENES = Kind("genes", _node_schema(("dataset", _TEXT), *SOURCE_GENES), ("gokin_key",), label="Gene")
EDGES = Kind(
    "edges",
    _relationship_schema(),
    ("source", "target", "type"),
    types=tuple(relation.upper() for relation in RELATIONS),
)
ANNOTATIONS = Kind(
    "annotations",
    _relationship_schema(
        ("evidence", _TEXT), ("qualifier", _TEXT), ("references", _TEXTS), ("original_ids", _TEXT)
    ),
    ("source", "target", "evidence", "qualifier", "type"),
    types=("ANNOTATED_WITH", "NOT_ANNOTATED_WITH"),
)
NODES = (TERMS, GENES)
# Each kind of relationship, with the kind of node that it starts from.
RELATIONSHIPS = {EDGES: TERMS, ANNOTATIONS: GENES}
KINDS = (*NODES, *RELATIONSHIPS)

type Graph = dict[Kind, pa.Table]


def kinds_of(part: str) -> tuple[Kind, Kind]:
    """The nodes and the relationships of the ontology, or of a dataset."""
    return (TERMS, EDGES) if part == ONTOLOGY else (GENES, ANNOTATIONS)


def without_loose_ends(part: Graph, terms: pa.Table) -> Graph:
    """Leave out the relationships of which an end is missing."""
    (nodes, starts), (links, rows) = part.items()
    whole = pc.and_(among(rows["source"], starts["gokin_key"]), among(rows["target"], terms["gokin_key"]))
    return {nodes: starts, links: where(rows, whole)}


def graph_of(parts: Sequence[Graph]) -> Graph:
    """Join parts of a graph into one that has all four tables."""
    return {
        kind: pa.concat_tables([kind.schema.empty_table(), *(part[kind] for part in parts if kind in part)])
        for kind in KINDS
    }


def _shaped(kind: Kind, table: pa.Table) -> pa.Table:
    return table.select(kind.schema.names).cast(kind.schema)


def ontology_graph(ontology: OntologyTables) -> Graph:
    terms = ontology.terms.append_column("gokin_key", ontology.terms["id"])
    edges = ontology.edges.rename_columns({"child": "source", "parent": "target"})
    edges = edges.append_column("type", pc.utf8_upper(edges["relation"]))
    return {
        TERMS: _shaped(TERMS, with_constant(terms, "retired", False)),
        EDGES: _shaped(EDGES, with_constant(edges, "gokin", True)),
    }


def gene_keys(dataset: str, ids: Any) -> Any:
    return pc.binary_join_element_wise(dataset, ids.cast(_TEXT), ":")


def dataset_graph(dataset: str, genes: pa.Table, matched: pa.Table) -> Graph:
    """`matched` holds annotations whose terms are the ontology's own."""
    genes = with_constant(
        genes.append_column("gokin_key", gene_keys(dataset, genes["id"])), "dataset", dataset
    )
    annotations = (
        matched.rename_columns({"term": "target"})
        .append_column("source", gene_keys(dataset, matched["gene"]))
        .append_column("type", pc.if_else(matched["negated"], *reversed(ANNOTATIONS.types)))
    )
    return {
        GENES: _shaped(GENES, with_constant(genes, "retired", False)),
        ANNOTATIONS: _shaped(ANNOTATIONS, with_constant(annotations, "gokin", True)),
    }


def source_terms(annotations: pa.Table) -> tuple[pa.Array, pa.Array]:
    """The GO ids that the source gave for annotations, and the row of each."""
    ids = pc.split_pattern(
        pc.coalesce(annotations["original_ids"], annotations["target"], ""), "|"
    ).combine_chunks()
    return ids.flatten(), pc.list_parent_indices(ids)


def stored_graph(runner: Runner) -> Graph:
    """Read back what the database holds of gokin's own, leaving out retired nodes."""
    return graph_of([stored_part(runner, ONTOLOGY), _stored(runner, (GENES, ANNOTATIONS), dataset="")])


def stored_part(runner: Runner, part: str) -> Graph:
    return _stored(runner, kinds_of(part), **({} if part == ONTOLOGY else {"dataset": part}))


def _stored(runner: Runner, kinds: tuple[Kind, Kind], /, **values: Any) -> Graph:
    nodes, links = kinds
    untyped = links.schema.remove(links.schema.get_field_index("type"))
    tables = [
        with_constant(runner.typed_table(f"stored_{links.name}", untyped, type=name, **values), "type", name)
        for name in links.types
    ]
    return {
        nodes: runner.typed_table(f"stored_{nodes.name}", nodes.schema, **values),
        links: pa.concat_tables(tables),
    }


def by_type(kind: Kind, table: pa.Table) -> Iterator[tuple[pa.Table, dict[str, str]]]:
    """Split rows into runs that one statement can write, each with the values for its `<<type>>`."""
    if not kind.types:
        yield table, {}
    for name in kind.types:
        yield where(table, pc.equal(table["type"], name)).drop_columns("type"), {"type": name}
