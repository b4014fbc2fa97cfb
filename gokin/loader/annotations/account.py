"""What became of every row of an annotation file."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from gokin import limits
from gokin.errors import InputError, a_few
from gokin.loader.annotations.cells import Cells
from gokin.loader.columns import Integers
from gokin.loader.schema import SkippedRows
from gokin.spelling import spelled

_EXAMPLES = 5
# A few bad rows are skipped and reported. Beyond this share, the file is not what it seems.
_MOST_BAD = 0.1


@dataclass
class Account:
    file: str
    rows_read: int = 0
    rows_used: int = 0
    rows_by_taxon: Counter[int] = field(default_factory=Counter)
    # The first line of each column whose GO ids are not read as annotations.
    unread_columns: dict[int, int] = field(default_factory=dict)
    # The same for NOT, outside a column of qualifiers.
    unread_negations: dict[int, int] = field(default_factory=dict)
    has_scores: bool = False
    _counts: Counter[str] = field(default_factory=Counter)
    _lines: dict[str, list[int]] = field(default_factory=dict)
    _faults: set[str] = field(default_factory=set)

    def skip(self, reason: str, lines: Integers, *, bad: bool = False) -> None:
        """Record rows that are not used. `bad` ones break their format; the others only do not apply."""
        if len(lines):
            self._counts[reason] += len(lines)
            examples = self._lines.setdefault(reason, [])
            examples.extend(np.asarray(lines[: _EXAMPLES - len(examples)]).tolist())
            if bad:
                self._faults.add(reason)

    def wide_enough(self, cells: Cells, width: int) -> Cells:
        """Count a block's rows as read, and keep those that have enough columns."""
        self.rows_read += len(cells)
        narrow = cells.width < width
        if narrow.any() and cells.line[narrow][-1] == cells.unfinished_line:
            cause = "the file ends in the middle of a row; it is truncated"
            raise InputError(cause, file=self.file, line=cells.unfinished_line)
        self.skip(f"fewer than {width} columns", cells.line[narrow], bad=True)
        return cells.where(~narrow)

    def skipped(self) -> tuple[SkippedRows, ...]:
        return tuple(
            SkippedRows(reason, count, tuple(self._lines[reason]))
            for reason, count in sorted(self._counts.items())
        )

    def unread_notes(self) -> list[str]:
        kinds = {
            "did not take as annotations the GO ids": self.unread_columns,
            "did not take as a negation the NOT, which needs the header `qualifier`,": self.unread_negations,
        }
        return [
            f"{what} in column "
            + a_few(f"{index + 1} (first on line {line})" for index, line in sorted(places.items()))
            for what, places in kinds.items()
            if places
        ]

    def sentences(self) -> list[str]:
        return [f"{self.file}: {note}" for note in self.unread_notes()] + [
            f"{self.file}: skipped {rows.count:,} rows ({rows.reason}), from line {rows.first_lines[0]}"
            for rows in self.skipped()
        ]

    def refuse_if_too_many(self, kept: int) -> None:
        if kept > limits.ANNOTATIONS_KEPT:
            cause = f"there are more than the limit of {limits.ANNOTATIONS_KEPT:,} rows"
            raise InputError(f"{cause}; {spelled('taxon')} keeps one species", file=self.file)

    def commonest_taxa(self) -> str:
        return a_few(f"{taxon} ({rows:,} rows)" for taxon, rows in self.rows_by_taxon.most_common(6))

    def refuse_if_mostly_bad(self, format_name: str) -> None:
        bad = sum(self._counts[reason] for reason in self._faults)
        if bad > _MOST_BAD * (bad + self.rows_used):
            reason = min(self._faults, key=lambda fault: self._lines[fault][0])
            cause = f"{reason}; read as {format_name}, {bad:,} of {self.rows_read:,} rows are bad"
            raise InputError(cause, file=self.file, line=self._lines[reason][0])
