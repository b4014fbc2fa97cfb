"""A table with a pair of genes in each row."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
lazy import pandas as pd

from gokin.analytics.arrays import Array
from gokin.errors import InputError, a_few
from gokin.loader.lists.items import as_text, is_file
from gokin.loader.tables.column_kinds import ColumnKinds, Known, share_known
from gokin.loader.tables.reading import read_table
from gokin.loader.tables.roles import folded, given_column, question
from gokin.loader.tables.table import Table
from gokin.notices import log
from gokin.options.tables import Column

_NO_TABLE = Table.of_names("the pairs", [])
_PARTNERS = [("source", "target"), ("from", "to"), ("bait", "prey"), ("tf", "target"), ("gene", "partner")]
_FIRST_OF_TWO = re.compile(r"(|.*(?:gene|protein|symbol|node|interactor|id|name))([1a])")


@dataclass(frozen=True, eq=False)
class Pairs:
    first: list[str]
    second: list[str]
    table: Table = _NO_TABLE
    columns: tuple[int, int] = (0, 1)

    def others(self, taken: Collection[str]) -> dict[str, Any]:
        """The table's other columns, for a result that already has the columns `taken`."""
        return self.table.carried(self.columns, taken)

    @property
    def settings(self) -> dict[str, Any]:
        chosen = {"column": ", ".join(map(self.table.label, self.columns))} if self.table.width > 2 else {}
        return self.table.noting(**chosen).settings

    def numbered(self, *, apart: bool) -> list[tuple[Array, Array]]:
        """For each side: the different names, its own or both sides', and each pair's place among them."""
        if apart:
            return [pd.factorize(np.array(side, object))[::-1] for side in (self.first, self.second)]
        places, names = pd.factorize(np.array(self.first + self.second, object))
        return [(names, side) for side in np.split(places, 2)]


def read_pairs(pairs: Any, known: Known, other_column: str | int | None) -> Pairs:
    """From a table, or from tuples."""
    if isinstance(pairs, Column) or is_file(pairs) or hasattr(pairs, "columns"):
        return read_pair_table(pairs, known=known, other_column=other_column)
    pairs = list(pairs)
    if odd := [repr(pair) for pair in pairs if isinstance(pair, str) or len(pair) != 2]:
        raise InputError(f"each pair must hold two genes, unlike {a_few(odd, 2)}")
    return Pairs([as_text(pair[0]) for pair in pairs], [as_text(pair[1]) for pair in pairs])


def read_pair_table(items: Any, *, known: Known, other_column: str | int | None = None) -> Pairs:
    """Read a file or a DataFrame. A `Column` chooses the first genes, and `other_column` the second."""
    known = cache(known)
    table = read_table(items, known=known, named=[other_column], two_columns=True)
    table.require_rows()
    first, second = columns = _pair_columns(table, known, other_column)
    if table.separator == " ":
        widths = list(map(len, table.rows))
        if max(widths) > (usual := Counter(widths).most_common(1)[0][0]):
            cause = "more words than in other rows; divide the columns with tabs if names hold spaces"
            raise table.error(cause, next(row for row, width in enumerate(widths) if width > usual))
    for index in columns:
        if table.is_numeric(index) and not any(map(str.isdecimal, table.sample(index))):
            raise table.error(
                f"a table of pairs needs two columns of genes, but {table.describe(index)} has scores"
            )
    if table.width > 2:
        log.info("%s: took the pairs from %s and %s", table.file, *map(table.describe, columns))
    return Pairs(_filled(table, first), _filled(table, second), table, columns)


def _pair_columns(table: Table, known: Known, other_column: str | int | None) -> tuple[int, int]:
    """The columns that the user names, or those headed as a pair, or else the only two that are plausible."""
    if table.width < 2:
        raise table.error("a table of pairs needs two columns", 0)
    options = {"column": table.column, "other_column": other_column}
    first, second = (None if one is None else given_column(table, one, name) for name, one in options.items())
    if first is not None and second is not None:
        return first, second
    found = [0, 1] if table.width == 2 else _headed_pair(table, known) or _plausible(table, known)
    rest = [index for index in found if index not in (first, second)]
    if len(rest) != (first, second).count(None):
        option = "column" if first is None else "other_column"
        raise question(table, f"{'first' if first is None else 'second'} gene of each pair", rest, option)
    return rest.pop(0) if first is None else first, rest.pop(0) if second is None else second


def _headed_pair(table: Table, known: Known) -> list[int]:
    """Such as gene1 and gene2, or bait and prey. Of several such pairs, one that holds known names."""
    keys = list(map(folded, table.header))
    numbered = filter(None, map(_FIRST_OF_TWO.fullmatch, sorted(keys)))
    partners = [(found[0], found[1] + {"1": "2", "a": "b"}[found[2]]) for found in numbered] + _PARTNERS
    pairs = [[keys.index(one), keys.index(other)] for one, other in partners if {one, other} <= set(keys)]
    return next((pair for pair in pairs if share_known(table.sample(pair[0]), known) >= 0.2), [])


def _plausible(table: Table, known: Known) -> list[int]:
    """Columns of known names, which repeat if one gene has many partners. Numbers come in twos."""
    held = ColumnKinds(table)
    text, numbers = held.words | held.prose, held.integers - held.row_numbers
    names = held.mostly(text - held.labels, known, 0.2) | held.mostly(text, known, 0.5)
    return sorted(names | numbers if len(names) < 2 <= len(numbers) else names or held.words - held.labels)


def _filled(table: Table, index: int) -> list[str]:
    cells = table.texts(index)
    if "" in cells:
        raise table.error(f"{table.describe(index)} is empty", cells.index(""))
    return cells
