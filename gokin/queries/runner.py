"""Runs named statements."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

lazy import pyarrow as pa

from gokin.queries.statements import statement

Answer = tuple[list[str], list[list[Any]]]  # column names, and rows


class Runner(ABC):
    """Runs statements on one engine."""

    engine: str

    @abstractmethod
    def execute(self, text: str, parameters: Mapping[str, Any]) -> Answer: ...

    def rows(self, name: str, /, **values: Any) -> list[dict[str, Any]]:
        columns, rows = self.execute(*statement(self.engine, name, values))
        return [dict(zip(columns, row, strict=True)) for row in rows]

    def table(self, name: str, /, **values: Any) -> pa.Table:
        """Like `rows`, by column. On Neo4j, a column with no values has Arrow's null type."""
        columns, rows = self.execute(*statement(self.engine, name, values))
        return pa.table({column: [row[place] for row in rows] for place, column in enumerate(columns)})

    def typed_table(self, name: str, schema: pa.Schema, /, **values: Any) -> pa.Table:
        return self.table(name, **values).select(schema.names).cast(schema)
