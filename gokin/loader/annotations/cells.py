"""A block of tab-separated lines, whose columns are cut out on demand. Rows may differ in width."""

from collections.abc import Collection
from copy import copy
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.loader.columns import Integers, Mask, as_mask, repeated, spans

_COMMENT_MARKS = [ord("!"), ord("#"), ord("`")]
# A row whose first cell a spreadsheet has spoiled is no comment.
_ERROR_VALUE = r"^#(N/A|NAME\?|REF!|VALUE!)"


class Cells:
    """The data rows of a block: neither blank nor comments. `line` and `width` have one entry a row."""

    def __init__(self, block: bytes, first_line: int) -> None:
        self._data = block if block.endswith(b"\n") else block + b"\n"
        self._has_quotes = b'"' in block
        data = np.frombuffer(self._data, np.uint8)
        marks = np.flatnonzero(data <= ord("\n")).astype(np.int32)
        kinds = data[marks]
        if kinds.min() < ord("\t"):
            marks, kinds = marks[kinds >= ord("\t")], kinds[kinds >= ord("\t")]
        # Cell i lies between the separators at _marks[i] and _marks[i + 1].
        self._marks = np.concatenate([np.array([-1], np.int32), marks])
        ends = np.flatnonzero(kinds == ord("\n")) + 1
        firsts = np.concatenate([[0], ends[:-1]])
        bounds = np.append(self._marks[firsts] + 1, len(data))
        initials = data[bounds[:-1]]
        initials = np.where(initials == ord('"'), data[np.minimum(bounds[:-1] + 1, len(data) - 1)], initials)
        is_data = ~np.isin(initials, _COMMENT_MARKS) & (np.diff(bounds) > 1)
        maybe_blank = np.flatnonzero(is_data & (initials <= ord('"')))
        lines = spans(self._data, bounds)
        trimmed = pc.ascii_trim(lines.take(maybe_blank), ' \t\n"')
        is_data[maybe_blank] = as_mask(pc.not_equal(trimmed, ""))
        hashed = np.flatnonzero(initials == ord("#"))
        is_data[hashed] = as_mask(pc.match_substring_regex(lines.take(hashed), _ERROR_VALUE))
        self._firsts = firsts[is_data]
        self.width = (ends - firsts)[is_data]
        self.line = np.flatnonzero(is_data) + first_line
        # The number of the last line, if the file ends in the middle of it.
        self.unfinished_line = None if block.endswith(b"\n") else first_line + len(ends) - 1

    def __len__(self) -> int:
        return len(self.line)

    def where(self, keep: Mask) -> Cells:
        if keep.all():
            return self
        kept = copy(self)
        kept._firsts, kept.width, kept.line = self._firsts[keep], self.width[keep], self.line[keep]
        return kept

    def column(self, index: int | None, *, to_the_end: bool = False) -> pa.Array:
        """A column's trimmed cells, counting from 0. A cell is "" where a row or a format lacks it."""
        if index is None or not len(self):
            return pa.repeat(pa.scalar("", pa.string()), len(self))
        cell = self._firsts + np.minimum(index, self.width - 1)
        bounds = np.empty(2 * len(self), np.int32)
        bounds[1::2] = self._marks[self._firsts + self.width if to_the_end else cell + 1]
        bounds[0::2] = np.where(index < self.width, self._marks[cell] + 1, bounds[1::2])
        cells = spans(self._data, bounds).take(np.arange(0, len(bounds), 2, dtype=np.int32))
        data = np.frombuffer(self._data, np.uint8)
        edges = np.concatenate([data[bounds[0::2]], data[bounds[1::2] - 1]])
        if ((edges == ord(" ")) | (edges >= 0x80)).any():
            cells = pc.utf8_trim_whitespace(cells)
        return _unquoted(cells) if self._has_quotes else cells

    def search(self, pattern: str, besides: Collection[int | None]) -> tuple[Integers, Integers, pa.Array]:
        """The row, the column and the text of each cell that matches, outside the columns `besides`."""
        # Each text ends with its separator.
        texts = spans(self._data, self._marks + 1)
        rows = np.repeat(np.arange(len(self)), self.width)
        columns = np.arange(len(rows)) - np.repeat(np.cumsum(self.width) - self.width, self.width)
        wanted = ~np.isin(columns, [index for index in besides if index is not None])
        rows, columns = rows[wanted], columns[wanted]
        texts = pc.ascii_trim(texts.take(self._firsts[rows] + columns), ' \t\n"')
        found = as_mask(pc.match_substring_regex(texts, pattern))
        return rows[found], columns[found], texts.filter(found)


def joined(columns: list[pa.Array], count: int) -> pa.Array:
    if not columns:
        return repeated("", count)
    return reduce(lambda left, right: pc.binary_join_element_wise(left, right, "|"), columns)


def _unquoted(cells: pa.Array) -> pa.Array:
    """Undo a spreadsheet's or R's quoting. A quote never joins cells, since exports leave some open."""
    quoted = pc.and_(pc.starts_with(cells, '"'), pc.ends_with(cells, '"'))
    inner = pc.replace_substring(pc.utf8_slice_codeunits(cells.filter(quoted), 1, -1), '""', '"')
    return pc.replace_with_mask(cells, quoted, pc.utf8_trim_whitespace(inner))
