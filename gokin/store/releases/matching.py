"""Fits a source's annotations to an ontology that may be older or newer than they are."""

from dataclasses import dataclass
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from gokin.loader.schema import OntologyTables
from gokin.store.aliases import current_ids
from gokin.store.columns import among, count, distinct, outside, row_text, where
from gokin.vocabulary import DEFAULT_RELATIONS

_KEY = ["gene", "term", "negated", "evidence", "qualifier"]
_EXAMPLES = 5


@dataclass(frozen=True)
class Tally:
    """Some of a source's annotations: how many, to how many GO ids, and the first of those ids."""

    annotations: int
    terms: int
    examples: tuple[str, ...]


@dataclass(frozen=True)
class Matching:
    """What became of a source's annotations: `read` is the sum of unknown, implied, merged and stored."""

    read: Tally
    mapped: Tally  # from a secondary or replaced id
    obsolete: Tally  # stored, but left out of analysis
    unknown: Tally  # kept with the source, but not in the graph
    implied: int  # ancestors of another of the gene's terms, where the source lists those
    merged: int  # the same as another, once mapped
    stored: int


def match(
    annotations: pa.Table, ontology: OntologyTables, *, lists_ancestors: bool
) -> tuple[pa.Table, Matching]:
    """Return the annotations to store, with the source's ids in `original_ids` where any was mapped."""
    meanings = current_ids(ontology.terms)
    original = annotations["term"]
    places = pc.index_in(original, value_set=pa.array(meanings, pa.string()))
    term = pc.coalesce(pa.array(meanings.values(), pa.string()).take(places), original)
    known = among(term, ontology.terms["id"])
    obsolete = among(term, ontology.terms["id"].filter(ontology.terms["obsolete"]))

    rows = annotations.drop_columns("term").append_column("term", term).append_column("original", original)
    rows = where(rows, known)
    specific = _without_ancestors(rows, ontology.edges) if lists_ancestors else rows
    stored = _merge(specific)
    return stored, Matching(
        read=_tally(original),
        mapped=_tally(original.filter(pc.and_(places.is_valid(), pc.invert(obsolete)))),
        obsolete=_tally(original.filter(obsolete)),
        unknown=_tally(original.filter(pc.invert(known))),
        implied=len(rows) - len(specific),
        merged=len(specific) - len(stored),
        stored=len(stored),
    )


def _tally(ids: Any) -> Tally:
    terms = pc.unique(ids).sort()
    return Tally(len(ids), len(terms), tuple(terms[:_EXAMPLES].to_pylist()))


def _without_ancestors(rows: pa.Table, edges: pa.Table) -> pa.Table:
    edges = edges.filter(among(edges["relation"], pa.array(DEFAULT_RELATIONS))).select(["child", "parent"])
    pair = ["gene", "term"]
    level = distinct(rows.filter(pc.invert(rows["negated"])), pair)
    above = level.slice(0, 0)
    while len(level):
        parents = level.join(edges, "term", "child", join_type="inner")
        parents = distinct(parents, ["gene", "parent"]).rename_columns(pair)
        level = parents.join(above, pair, join_type="left anti")
        above = pa.concat_tables([above, level])
    return rows.filter(pc.or_(rows["negated"], outside(row_text(rows, pair), row_text(above, pair))))


def _merge(rows: pa.Table) -> pa.Table:
    """Give mapped annotations their original ids, and join those that have become the same."""
    plain = rows.drop_columns("original").append_column("original_ids", pa.nulls(len(rows), pa.string()))
    mapped = pc.not_equal(rows["term"], rows["original"])
    if not count(mapped):
        return plain
    affected = pc.and_(*(among(rows[name], rows[name].filter(mapped)) for name in ("gene", "term")))
    groups: dict[tuple[Any, ...], list[dict[str, Any]]] = {}
    for row in rows.filter(affected).to_pylist():
        groups.setdefault(tuple(row[name] for name in _KEY), []).append(row)
    merged = pa.Table.from_pylist([_as_one(group) for group in groups.values()], schema=plain.schema)
    return pa.concat_tables([plain.filter(pc.invert(affected)), merged])


def _as_one(group: list[dict[str, Any]]) -> dict[str, Any]:
    originals = "|".join(sorted(row["original"] for row in group))
    return {
        **group[0],
        "references": sorted({reference for row in group for reference in row["references"]}),
        "original_ids": None if originals == group[0]["term"] else originals,
    }
