"""The one shape that every ontology and every annotation format is read into."""

from dataclasses import dataclass, field

import pyarrow as pa

_TEXT = pa.string()
_TEXTS = pa.list_(pa.string())

# No value is null: what a source does not say is "", [] or, for a taxon, 0.
TERMS = pa.schema(
    {
        "id": _TEXT,
        "name": _TEXT,
        "aspect": _TEXT,  # BP, MF or CC
        "definition": _TEXT,
        "synonyms": _TEXTS,
        "alt_ids": _TEXTS,
        "obsolete": pa.bool_(),
        "replaced_by": _TEXTS,
        "subsets": _TEXTS,
        "comment": _TEXT,  # of an obsolete term, where it gives GO's reason
        "consider": _TEXTS,
    }
)
EDGES = pa.schema({"child": _TEXT, "parent": _TEXT, "relation": _TEXT})
GENES = pa.schema(
    {
        "id": _TEXT,
        "namespace": _TEXT,  # the id's prefix, such as UniProtKB
        "symbol": _TEXT,
        "name": _TEXT,
        "synonyms": _TEXTS,
        "xrefs": _TEXTS,  # further ids
        "taxon": pa.int64(),
    }
)
ANNOTATIONS = pa.schema(
    {
        "gene": _TEXT,
        "term": _TEXT,  # the source's own GO id, whether or not an ontology knows it
        "negated": pa.bool_(),
        "evidence": _TEXT,
        "qualifier": _TEXT,  # without NOT; several are sorted and joined with |
        "references": _TEXTS,  # sorted and distinct
    }
)


@dataclass(frozen=True)
class OntologyTables:
    """Terms sorted by id, and the sorted edges between live terms of one aspect."""

    version: str
    terms: pa.Table
    edges: pa.Table
    # Edges that analysis never follows, such as has_part, counted by reason.
    edges_left_out: dict[str, int] = field(default_factory=dict)


@dataclass(frozen=True)
class SkippedRows:
    reason: str
    count: int
    first_lines: tuple[int, ...]


@dataclass(frozen=True)
class AnnotationTables:
    """Genes sorted by id, and one sorted row per gene, term, negation, evidence code and qualifier.

    `rows_read` equals `rows_used` plus the counts in `skipped`. A gene may have no annotation.
    """

    format: str
    date: str
    genes: pa.Table
    annotations: pa.Table
    rows_read: int
    rows_used: int
    skipped: tuple[SkippedRows, ...] = ()
    # The source lists ancestors too, so only each gene's most specific terms become edges.
    lists_ancestors: bool = False
    # Anything else that the user should hear, such as how much of an id map matched.
    notes: tuple[str, ...] = ()
