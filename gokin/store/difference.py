"""What must be written to turn one graph into another."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

import pyarrow as pa
import pyarrow.compute as pc

from gokin.store.columns import outside, row_text
from gokin.store.graph_tables import ANNOTATIONS, GENES, KINDS, Graph, Kind, graph_of


@dataclass(frozen=True)
class Rows:
    added: pa.Table
    changed: pa.Table  # with their new values
    removed: pa.Table
    wanted: pa.Table  # all the new rows, the unchanged ones too

    def __len__(self) -> int:
        return len(self.added) + len(self.changed) + len(self.removed)


type Difference = dict[Kind, Rows]


def difference(old: Graph, new: Graph) -> Difference:
    """A table that a graph lacks counts as empty."""
    old, new = graph_of([old]), graph_of([new])
    return {kind: compare(kind, old[kind], new[kind]) for kind in KINDS}


def combined(differences: Sequence[Difference]) -> Difference:
    def joined(kind: Kind, part: str) -> pa.Table:
        return pa.concat_tables(
            [kind.schema.empty_table(), *(getattr(one[kind], part) for one in differences)]
        )

    return {kind: Rows(*(joined(kind, part.name) for part in fields(Rows))) for kind in KINDS}


def alters_scores(difference: Difference) -> bool:
    """Genes' names and annotations' references enter no score."""
    return any(
        len(rows) > (len(rows.changed) if kind in (GENES, ANNOTATIONS) else 0)
        for kind, rows in difference.items()
    )


def compare(kind: Kind, old: pa.Table, new: pa.Table) -> Rows:
    if not len(old) or not len(new):
        return Rows(new, kind.schema.empty_table(), old, new)
    old_keys, new_keys = row_text(old, kind.key), row_text(new, kind.key)
    places = pc.index_in(new_keys, value_set=old_keys)
    values = [name for name in kind.schema.names if name not in kind.key]
    differs = pc.not_equal(row_text(new, values), row_text(old, values).take(places))
    removed = old.filter(outside(old_keys, new_keys))
    return Rows(new.filter(places.is_null()), new.filter(differs), removed, new)
