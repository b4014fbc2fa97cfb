"""Writes rows to Neo4j, column by column and in batches."""

from collections.abc import Iterator
from typing import Any

import neo4j
import pyarrow as pa
import pyarrow.compute as pc

from gokin.progress import Advance
from gokin.queries.statements import statement
from gokin.store.graph_tables import NODES, RELATIONSHIPS, TERMS, Kind, by_type
from gokin.store.neo4j.reader import Neo4jRunner
from gokin.store.writer import Editor

BATCH_ROWS = 20_000


def batches(rows: pa.Table) -> Iterator[pa.Table]:
    return (rows.slice(start, BATCH_ROWS) for start in range(0, len(rows), BATCH_ROWS))


class Elements:
    """Neo4j's own ids for nodes, which find the ends of a relationship without an index."""

    def __init__(self) -> None:
        self._ids: dict[Kind, dict[str, str]] = {kind: {} for kind in NODES}

    def learn(self, kind: Kind, keys: list[str], elements: list[str]) -> None:
        self._ids[kind].update(dict(zip(keys, elements, strict=True)))

    def keys(self, kind: Kind) -> pa.Array:
        return pa.array(list(self._ids[kind]), pa.string())

    def _places(self, kind: Kind, keys: Any) -> Any:
        return pc.index_in(keys, value_set=self.keys(kind))

    def of(self, kind: Kind, keys: Any) -> Any:
        return pa.array(list(self._ids[kind].values()), pa.string()).take(self._places(kind, keys))

    def ends(self, kind: Kind, rows: pa.Table) -> pa.Table:
        """Put element ids in place of the keys of relationships' ends."""
        rows = rows.set_column(0, "source", self.of(RELATIONSHIPS[kind], rows["source"]))
        return rows.set_column(1, "target", self.of(TERMS, rows["target"]))

    def rounds(self, kind: Kind, rows: pa.Table) -> list[list[pa.Table]]:
        """Split relationships into rounds of two parts that share no node, and so seldom deadlock."""
        source = self._places(RELATIONSHIPS[kind], rows["source"]).to_numpy() % 2
        target = self._places(TERMS, rows["target"]).to_numpy() % 2
        rows = self.ends(kind, rows)
        alike = [rows.filter((source == side) & (target == side)) for side in (0, 1)]
        crossing = [rows.filter((source == side) & (target != side)) for side in (0, 1)]
        # Between terms, both crossing parts touch both halves.
        if RELATIONSHIPS[kind] is TERMS:
            crossing = [pa.concat_tables(crossing), rows[:0]]
        return [alike, crossing]


class Neo4jEditor(Neo4jRunner, Editor):
    """Works inside one transaction. New nodes have been staged beforehand."""

    def __init__(self, transaction: neo4j.Transaction, elements: Elements, advance: Advance) -> None:
        super().__init__(transaction)
        self._elements = elements
        self._advance = advance

    def for_each(self, name: str, rows: pa.Table, /, **values: Any) -> None:
        for batch in batches(rows):
            self._for_batch(name, batch, values)

    def _for_batch(self, name: str, batch: pa.Table, values: dict[str, Any]) -> list[list[Any]]:
        text, parameters = statement(self.engine, name, values)
        variables = ", ".join(f"${column}[row] AS {column}" for column in batch.column_names)
        heading = f"UNWIND range(0, $last_row) AS row WITH {variables}"
        parameters |= {**batch.to_pydict(), "last_row": len(batch) - 1}
        rows = self.execute(f"{heading}\n{text}", parameters)[1]
        self._advance(len(batch))
        return rows

    def stage(self, kind: Kind, batch: pa.Table) -> None:
        """Create nodes under a label that no reader matches."""
        self._elements.learn(kind, *self._for_batch(f"stage_{kind.name}", batch, {})[0])

    def add(self, kind: Kind, rows: pa.Table) -> None:
        if kind in NODES:
            staged = pa.table({"element": self._elements.of(kind, rows["gokin_key"])})
            self.for_each("publish_nodes", staged, label=kind.label)
        else:
            self.link(kind, self._elements.ends(kind, rows))

    def link(self, kind: Kind, rows: pa.Table) -> None:
        for run, values in by_type(kind, rows):
            self.for_each(f"add_{kind.name}", run, **values)

    def discard_retired(self, kind: Kind) -> None:
        self.rows("discard_retired_nodes", label=kind.label, properties=kind.schema.names)
