"""The top of a table, for a person who has to choose its columns."""

from dataclasses import dataclass

from gokin.loader.tables.grid import Row
from gokin.loader.tables.table import Table

_MOST_COLUMNS = 1000


@dataclass(frozen=True)
class Preview:
    sheets: tuple[str, ...]  # of a workbook
    sheet: str | None
    header: Row
    columns: Row  # what chooses each: its header, or else its number
    rows: list[Row]
    row_count: int

    @classmethod
    def of(cls, table: Table, rows: int) -> Preview:
        shown = range(min(table.width, _MOST_COLUMNS))
        top = list(zip(*(table.cells(index, slice(rows)) for index in shown), strict=True))
        columns = tuple(map(table.label, shown))
        return cls(
            table.sheets, table.facts.get("sheet"), table.header[: len(shown)], columns, top, len(table)
        )
