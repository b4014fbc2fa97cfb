"""A table below its header, whatever it was read from."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.errors import InputError, a_few
from gokin.loader.tables.grid import SAMPLE_ROWS, Row
from gokin.notices import log

# How R, pandas and Excel write a missing value. Fly has the genes na and nan.
NO_VALUE = ("-", "NA", "<NA>", "NaN", "N/A", "#N/A")
_NO_NUMBER = {"", "-", ".", "na", "<na>", "nan", "n/a", "#n/a", "null", "none", "#num!", "#div/0!", "#value!"}
_NUMBER = re.compile(r"[-+−<]? ?((\d+([.,]\d*)?|[.,]\d+)(e[-+−]?\d+)?%?)|[-+]?(?-i:Inf|inf)", re.IGNORECASE)
_PLAIN_NUMBER = re.compile(r"-?((0|[1-9]\d{0,14})([.,]\d+)?([eE][-+]?\d+)?|[Ii]nf)", re.ASCII)
_USUAL_GAPS = {"": "nan", "NA": "nan"}
_NUMBER_MARKS = str.maketrans({",": ".", "−": "-", "<": "", " ": "", "%": ""})
# Headers of row names, also after a table has been read and saved again.
_UNNAMED = re.compile(r"|Unnamed: \d+(\.\d+)?|X(\.\d+)?|\.\.\.\d+|index|level_0|Row\.names")


def is_number(text: str) -> bool:
    return len(text) < 40 and _NUMBER.fullmatch(text) is not None


def is_no_number(text: str) -> bool:
    """Whether the text stands for a missing value in a column of numbers."""
    return text.lower() in _NO_NUMBER


def are_numbers(cells: Iterable[str]) -> bool:
    filled = [cell for cell in cells if not is_no_number(cell)]
    return bool(filled) and 10 * sum(map(is_number, filled)) >= 9 * len(filled)


def warn_of_lookalikes(file: str, labels: Iterable[str]) -> None:
    """Labels such as `blue` and `BLUE` may be a slip, or two groups, as fly's Dl and dl are two genes."""
    spellings: dict[str, list[str]] = {}
    for label in dict.fromkeys(labels):
        spellings.setdefault(unicodedata.normalize("NFKC", label).casefold().strip(". "), []).append(label)
    if alike := [" and ".join(map(repr, some[:3])) for some in spellings.values() if len(some) > 1]:
        log.warning("%s: these are spelled almost alike, and are kept apart: %s", file, a_few(alike))


def is_unnamed(header: str) -> bool:
    return _UNNAMED.fullmatch(header) is not None


def is_row_numbers(cells: Sequence[str]) -> bool:
    """Whether a column counts the rows, as pandas and R write it."""
    return len(cells) > 1 and any(
        all(cell == str(number) for number, cell in enumerate(cells, start)) for start in (0, 1)
    )


def without_decimal_point(text: str) -> str:
    """pandas writes 7157.0 in a column of ids that has gaps."""
    return text[:-2] if text.endswith(".0") and text[:-2].isdecimal() else text


@dataclass(frozen=True, eq=False)
class Table:
    """Columns are numbered from 0. The header is empty if there is none, and "" above row names."""

    file: str
    header: Row
    width: int
    lines: Sequence[int]  # where each row is in the file
    cells: Callable[[int, slice], list[str]]  # some rows of a column, as typed
    separator: str = "\t"
    rows: Sequence[Row] = ()  # of text or a workbook, in which they may differ in length
    numbers: Callable[[int], Array | None] = lambda _: None  # a column that is already held as numbers
    column: str | int | None = None  # of the names, if the user chose it
    prefix: str = ""  # what the options of this table start with, as in `background_column`
    sheets: tuple[str, ...] = ()  # of its workbook
    facts: Mapping[str, Any] = field(default_factory=dict)  # such as the sheet, for the result's settings

    @classmethod
    def of_names(cls, file: str, names: list[str], **more: Any) -> Table:
        return cls(file, (), 1, range(1, len(names) + 1), lambda _, rows: names[rows], **more)

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def settings(self) -> dict[str, Any]:
        return {self.prefix + name: value for name, value in self.facts.items()}

    def noting(self, **facts: Any) -> Table:
        return replace(self, facts={**self.facts, **facts})

    def take(self, rows: Array, **facts: Any) -> Table:
        """Some rows, by their numbers. The `facts` join the settings."""
        places = rows.tolist()

        def cells(index: int, part: slice) -> list[str]:
            return list(map(self.cells(index, slice(None)).__getitem__, places[part]))

        def numbers(index: int) -> Array | None:
            return None if (held := self.numbers(index)) is None else held[rows]

        lines = [self.lines[row] for row in places]
        return replace(self.noting(**facts), lines=lines, cells=cells, rows=(), numbers=numbers)

    def name(self, index: int) -> str:
        return self.header[index] if index < len(self.header) else ""

    def label(self, index: int) -> str:
        """What a user types to choose the column."""
        name = self.name(index)
        return name if name and self.header.count(name) == 1 else str(index + 1)

    def describe(self, index: int) -> str:
        name = self.name(index)
        return f"column {index + 1}" + (f" ({a_few([name])})" if name else "")

    def error(self, cause: str, row: int | None = None, option: str | None = None) -> InputError:
        return InputError(cause, file=self.file, line=None if row is None else self.lines[row], option=option)

    def require_rows(self) -> None:
        if not len(self):
            raise self.error(
                "the list is empty" + (": there is a header but nothing below it" * bool(self.header))
            )

    def lines_of(self, rows: Iterable[int]) -> str:
        return a_few(str(self.lines[row]) for row in rows)

    def texts(self, index: int, rows: slice = slice(None)) -> list[str]:
        """A column's cells, with "" for a missing value. A lone column is a list, which stays as typed."""
        cells = self.cells(index, rows)
        if self.width > 1 and not set(NO_VALUE).isdisjoint(cells):
            cells = ["" if cell in NO_VALUE else cell for cell in cells]
        first = next((cell for cell in cells if "." in cell), "") if self.separator else ""
        if without_decimal_point(first) != first:
            whole = list(map(without_decimal_point, cells))
            return cells if any("." in cell for cell in whole) else whole
        return cells

    @property
    def spread(self) -> slice:
        """Rows from all over the table, whose top may be full of unknown names."""
        return slice(None, None, 1 + len(self) // SAMPLE_ROWS)

    def sample(self, index: int) -> list[str]:
        """Some of the column's filled cells. It is empty only if the whole column is."""
        return (
            list(filter(None, self.texts(index, self.spread)))
            or (list(filter(None, self.texts(index)))[:SAMPLE_ROWS])
        )

    def is_counter(self, index: int) -> bool:
        return is_row_numbers(self.texts(index, slice(SAMPLE_ROWS)))

    def is_numeric(self, index: int) -> bool:
        return are_numbers(self.sample(index))

    def holds_row_numbers(self, index: int) -> bool:
        """Filtering and sorting leave them in any order. They may also be Entrez ids."""
        return index < len(self.header) and is_unnamed(self.header[index]) and self.is_numeric(index)

    def floats(self, index: int) -> Array:
        """A column's numbers, with NaN for a missing value. A comma is a decimal mark."""
        if (held := self.numbers(index)) is not None:
            return held
        cells = self.cells(index, slice(None))
        try:
            return np.fromiter(map(float, map(_USUAL_GAPS.get, cells, cells, strict=True)), float, len(cells))
        except ValueError:
            pass
        values = np.full(len(cells), np.nan)
        commas = [row for row, cell in enumerate(cells) if "," in cell and is_number(cell)]
        if commas and any("." in cell and is_number(cell) for cell in cells):
            cause = (
                f"{self.describe(index)} has decimal points, so the comma in {cells[commas[0]]!r} is unclear"
            )
            raise self.error(cause, commas[0])
        for row, cell in enumerate(cells):
            if is_number(cell):
                values[row] = float(cell.translate(_NUMBER_MARKS)) / (100 if cell[-1] == "%" else 1)
            elif not is_no_number(cell):
                raise self.error(f"{a_few([cell])!r} in {self.describe(index)} is not a number", row)
        return values

    def carried(self, used: Collection[int], taken: Collection[str]) -> dict[str, Any]:
        """The other columns of a table with a header, for a result that has the columns `taken`."""
        columns: dict[str, Any] = {}
        for index in range(self.width if self.header else 0):
            if index not in used and (
                self.name(index) or (self.sample(index) and not self.is_counter(index))
            ):
                name = self.name(index) or f"column_{index + 1}"
                name = f"input_{name}" if name in taken else name
                while name in taken or name in columns:
                    name = f"{name}_{index + 1}"
                columns[name] = self._typed(index)
        return columns

    def _typed(self, index: int) -> Array | list[str]:
        """Numbers if every cell is one, except ids such as 068724, which would change."""
        cells = self.texts(index)
        different = set(cells) - {""}
        if not different or not all(map(_PLAIN_NUMBER.fullmatch, different)):
            return cells
        if not all(cell.lstrip("-").isdecimal() for cell in different):
            return self.floats(index)
        if "" not in cells:
            return np.array(list(map(int, cells)), np.int64)
        return self.floats(index) if min(different)[0] == "-" else cells
