"""The first block of a file, from which its format is told."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from gokin.loader.annotations.layout import Layout
from gokin.loader.tables.grid import COMMENT, SAMPLE_ROWS, Row

GO_ID = re.compile(r"\bGO[:_] ?\d", re.IGNORECASE)
_ROW_NAME = re.compile(r"(0|[1-9]\d*)(\.[1-9]\d*)?")  # R names the copies of row 3 as 3.1, 3.2 and so on


@dataclass(frozen=True)
class Head:
    file: str
    # The ! and # lines at the top.
    comments: str
    # The rows above the first that has a GO id, by line number. A # line is here too: it may be a header.
    leading: dict[int, Row]
    # The first rows that have a GO id, and the first rows of any kind.
    annotated: list[Row]
    rows: list[Row]
    block: bytes
    header: Row | None = None  # of a DataFrame, where it is not among the rows

    def spread(self) -> dict[int, Row]:
        """By line number: the first rows, the first that have a GO id, and some from all over the block."""
        lines = self.block.decode().split("\n")
        annotated = (index for index, line in enumerate(lines) if GO_ID.search(line))
        everywhere = range(0, len(lines), 1 + len(lines) // SAMPLE_ROWS)
        chosen = {*range(min(len(lines), 2 * SAMPLE_ROWS)), *islice(annotated, SAMPLE_ROWS), *everywhere}
        filled = (index for index in sorted(chosen) if lines[index].strip(' \t"'))
        return {
            index + 1: _cells(lines[index]) for index in filled if not lines[index].startswith(("!", "##"))
        }

    def stated(self, tag: str) -> str | None:
        """The value of a header line such as `!gaf-version: 2.2`."""
        match = re.search(rf"(?im)^[!#]+ *(?:{tag}): *([\w.-]*)", self.comments)
        return match[1] if match else None

    def offsets(self) -> range:
        """Where a fixed layout may start: R and pandas put row names before it, each time they save it."""
        rows = self.annotated or self.rows[1:]
        leading = islice(zip(*rows, strict=False), 2)
        return range(1 + len(list(takewhile(lambda cells: all(map(_ROW_NAME.fullmatch, cells)), leading))))

    def as_saved(self, layout: Layout, offset: int) -> Layout:
        """A fixed layout with this file's row names, and with R's NA if the file has it."""
        has_na = any("NA" in row for row in self.rows)
        return replace(layout.shifted(offset), missing=layout.missing + ("NA",) * has_na)

    def date(self) -> str:
        match = re.search(r"(?im)^[!#].{0,20}generated[a-z ]{0,20}: *(\d{4}-\d\d-\d\d)", self.comments)
        return match[1] if match else ""


def read_head(block: bytes, file: str) -> Head:
    def lines() -> Iterator[tuple[int, str]]:
        texts = enumerate((line.decode().rstrip("\n") for line in io.BytesIO(block)), 1)
        return ((number, line) for number, line in texts if line.strip(' \t"'))

    def data() -> Iterator[tuple[int, str]]:
        return ((number, line) for number, line in lines() if not is_comment(line))

    annotated = list(islice((row for row in data() if GO_ID.search(row[1])), SAMPLE_ROWS))
    top = [row for row in islice(lines(), SAMPLE_ROWS) if not annotated or row < annotated[0]]
    return Head(
        file,
        comments="\n".join(line.lstrip('"') for _, line in top if is_comment(line)),
        leading={
            number: _cells(line) for number, line in top if not line.lstrip('"').startswith(("!", "##"))
        },
        annotated=[_cells(line) for _, line in annotated],
        rows=[_cells(line) for _, line in islice(data(), SAMPLE_ROWS)],
        block=block,
    )


def is_comment(line: str) -> bool:
    line = line.removeprefix('"')
    return line.startswith(("!", "`")) or (line.startswith("#") and COMMENT.match(line) is not None)


def _cells(line: str) -> Row:
    return tuple(cell.strip().strip('"') for cell in line.split("\t", 500))
