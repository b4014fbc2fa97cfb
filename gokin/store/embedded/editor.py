"""Writes rows to a Ladybug file.

Ladybug takes quadratic time to delete many annotations, or to merge their lists into a table that has
rows, and linear time to fill an empty one. So for a large change their tables are emptied and filled again.
"""

from dataclasses import replace
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from gokin.queries.statements import statement
from gokin.store.columns import among, outside, row_text, with_constant
from gokin.store.difference import Difference, Rows
from gokin.store.embedded.reader import LadybugRunner
from gokin.store.graph_tables import ANNOTATIONS, GENES, Kind, by_type
from gokin.store.writer import Editor

MOST_CHANGES_IN_PLACE = 2_000
_NO_ANNOTATIONS = ANNOTATIONS.schema.empty_table()


class LadybugEditor(LadybugRunner, Editor):
    _to_put_back = _NO_ANNOTATIONS

    def apply(self, difference: Difference) -> None:
        if len(difference[ANNOTATIONS]) > MOST_CHANGES_IN_PLACE and all(
            map(self._is_plain, ANNOTATIONS.types)
        ):
            difference = {**difference, ANNOTATIONS: self._as_refill(difference)}
        super().apply(difference)

    def _is_plain(self, table: str) -> bool:
        """Whether no user has given the table a further column or kind of end."""
        columns = [row["name"] for row in self.rows("table_columns", type=table)]
        return columns == ANNOTATIONS.schema.names[2:-1] and len(self.rows("table_ends", type=table)) == 1

    def _as_refill(self, difference: Difference) -> Rows:
        """Empty the annotation tables, and return what to add to them. That includes users' own rows."""
        rows = difference[ANNOTATIONS]
        stored = pa.concat_tables(map(self._emptied, ANNOTATIONS.types))
        superseded = row_text(pa.concat_tables([rows.changed, rows.removed]), ANNOTATIONS.key)
        gone = pc.or_(
            among(row_text(stored, ANNOTATIONS.key), superseded),
            among(stored["source"], difference[GENES].removed["gokin_key"]),
        )
        self._to_put_back = stored.filter(pc.invert(pc.and_(gone, stored["gokin"].fill_null(False))))
        added = pa.concat_tables([self._to_put_back, rows.changed, rows.added])
        return replace(rows, added=added, changed=_NO_ANNOTATIONS, removed=_NO_ANNOTATIONS)

    def _emptied(self, table: str) -> pa.Table:
        stored = self.table("all_annotations", type=table)
        self.rows("drop_table", type=table)
        self.rows("create_annotation_table", type=table)
        return with_constant(stored, "type", table).cast(ANNOTATIONS.schema)

    def for_each(self, name: str, rows: pa.Table, /, **values: Any) -> None:
        if len(rows):
            text, parameters = statement(self.engine, name, values)
            # Ladybug stops reading a table at an empty chunk, so it always gets a single one.
            self.execute(f"LOAD FROM $rows\n{text}", {**parameters, "rows": rows.combine_chunks()})

    def add(self, kind: Kind, rows: pa.Table) -> None:
        for run, values in by_type(kind, rows):
            if len(run):
                self.rows(f"add_{kind.name}", rows=run.combine_chunks(), **values)

    def discard_retired(self, kind: Kind) -> None:
        ours = {"_ID", "_LABEL", *kind.schema.names}
        bare = [
            row["node"]["gokin_key"]
            for row in self.rows("unlinked_retired_nodes", label=kind.label)
            if all(name in ours or value is None for name, value in row["node"].items())
        ]
        if bare:
            keys = pa.array(bare)
            unused = outside(keys, self._to_put_back["source" if kind is GENES else "target"])
            self.for_each("delete_nodes", pa.table({"gokin_key": keys.filter(unused)}), label=kind.label)
