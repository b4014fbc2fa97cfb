"""Hand edits to gokin's own data, kept as rows to lay over whatever the sources say.

An edit is a row of a graph table, with its fate (added, changed or removed) and, for a change, one bit
for each column that was set. Edits pass from one release to the next as they are. One that fits nothing
in a release has no effect there, and applies again after a rollback.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.analytics.arrays import Array
from gokin.store.aliases import current_ids
from gokin.store.columns import outside, row_text, with_constant
from gokin.store.difference import compare
from gokin.store.graph_tables import ANNOTATIONS, Kind, source_terms


def edit_schema(kind: Kind) -> pa.Schema:
    return pa.schema([*kind.schema, ("fate", pa.string()), ("columns", pa.int64())])


def edited(kind: Kind, source: pa.Table, edits: pa.Table) -> pa.Table:
    if not len(edits):
        return source
    added, changed, removed = (_with_fate(edits, fate) for fate in ("added", "changed", "removed"))
    rows = source.filter(~_is_among(kind, source, removed))
    keys = row_text(rows, kind.key)
    changes = changed.take(pc.index_in(keys, value_set=row_text(changed, kind.key)))
    bits = changes["columns"].fill_null(0).to_numpy()
    for place, name in enumerate(kind.schema.names):
        if (was_set := bits >> place & 1 == 1).any():
            rows = rows.set_column(place, name, pc.if_else(was_set, changes[name], rows[name]))
    added = added.filter(outside(row_text(added, kind.key), keys))
    return pa.concat_tables([rows, added.select(kind.schema.names)])


def edits_between(kind: Kind, source: pa.Table, stored: pa.Table) -> pa.Table:
    rows = compare(kind, source, stored)
    before = source.take(pc.index_in(row_text(rows.changed, kind.key), value_set=row_text(source, kind.key)))
    bits = np.zeros(len(before), np.int64)
    for place, name in enumerate(kind.schema.names):
        differs = pc.not_equal(row_text(before, [name]), row_text(rows.changed, [name]))
        bits |= differs.to_numpy(zero_copy_only=False).astype(np.int64) << place
    tables = [
        with_constant(with_constant(rows.added, "fate", "added"), "columns", 0),
        with_constant(rows.changed, "fate", "changed").append_column("columns", pa.array(bits)),
        with_constant(with_constant(rows.removed, "fate", "removed"), "columns", 0),
    ]
    return pa.concat_tables(tables)


def without_effect(kind: Kind, edits: pa.Table, *graph_tables: pa.Table) -> pa.Table:
    """The edits that concern no row of any of the tables."""
    if not len(edits):
        return edits
    rows, removals = pa.concat_tables(graph_tables), _with_fate(edits, "removed")
    others = edits.filter(pc.not_equal(edits["fate"], "removed"))
    removed = rows.filter(_is_among(kind, rows, removals))
    return pa.concat_tables(
        [
            removals.filter(~_is_among(kind, removals, removed)),
            others.filter(outside(row_text(others, kind.key), row_text(rows, kind.key))),
        ]
    )


def on_current_terms(edits: pa.Table, terms: pa.Table) -> pa.Table:
    """An annotation that was added by hand follows its term through a merge, as any other does."""
    added = _with_fate(edits, "added")
    if not len(added):
        return edits
    meanings = current_ids(terms)
    targets = pa.array([meanings.get(term, term) for term in added["target"].to_pylist()], pa.string())
    others = edits.filter(pc.not_equal(edits["fate"], "added"))
    return pa.concat_tables([others, added.set_column(1, "target", targets)])


def _with_fate(edits: pa.Table, fate: str) -> pa.Table:
    return edits.filter(pc.equal(edits["fate"], fate))


def _is_among(kind: Kind, rows: pa.Table, others: pa.Table) -> Array:
    """An annotation is among others if each of its source's GO ids is.

    So a merge of terms neither brings a deleted annotation back, nor deletes the one that it is merged with.
    """
    keys, owners = _source_keys(kind, rows)
    known = pa.concat_arrays([row_text(others, kind.key), _source_keys(kind, others)[0]])
    unknown = outside(keys, known).to_numpy(zero_copy_only=False)
    return np.bincount(owners[unknown], minlength=len(rows)) == 0


def _source_keys(kind: Kind, rows: pa.Table) -> tuple[pa.Array, Array]:
    """The rows' keys as their source has them, and the row of each."""
    if kind is not ANNOTATIONS:
        return row_text(rows, kind.key), np.arange(len(rows))
    ids, owners = source_terms(rows)
    return row_text(
        rows.select(kind.key).take(owners).set_column(1, "target", ids), kind.key
    ), owners.to_numpy()
