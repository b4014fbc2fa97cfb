"""What each column holds, judged by a sample of its cells. Every choice of a column starts from this."""

import re
from collections.abc import Callable, Collection, Container, Sequence
from typing import Literal

from gokin.loader.tables.grid import SAMPLE_COLUMNS
from gokin.loader.tables.table import Table, are_numbers, is_number

# Gives what a cell names, such as a gene's id, or a false value if it names nothing.
type Known = Callable[[str], object]

GO_ID = re.compile(r"(?<![A-Za-z\d])GO[:_] ?\d\w*", re.IGNORECASE | re.ASCII)
NO_TERM = re.compile(r"|-+|\.|NA|N/A|#N/A|nan|none|null|EC[: ].*|no[ _].*", re.IGNORECASE)
BARE_GO_IDS = re.compile(r"00\d{5}(?:[,;| ]+\d{7})*[,;|]?")
_LISTED_GO_ID = re.compile(r"(^|[\[(:])GO[:_] ?\d", re.IGNORECASE)
_WORDS = re.compile(r"[^,;|/ ] (?![|/])")  # a space after a comma only divides names
_INTEGER = re.compile(r"-?\d+")
_MOST_LABELS = 30


class ColumnKinds:
    """The filled columns, in sets by what they hold. A count of the rows is in none of them."""

    def __init__(self, table: Table, but: Container[int] = ()) -> None:
        places = (one for one in range(min(table.width, SAMPLE_COLUMNS)) if one not in but)
        self._cells = {
            one: cells for one in places if (cells := table.sample(one)) and not table.is_counter(one)
        }
        kinds = {one: kind_of_cells(cells) for one, cells in self._cells.items()}
        self.terms, self.integers, self.prose, self.words = (
            {one for one in kinds if kinds[one] == kind} for kind in ("terms", "integers", "prose", "words")
        )
        self.size = {one: len(set(self._cells[one])) for one in kinds}
        self.labels = {one for one in kinds if is_label(self._cells[one])}
        self.row_numbers = set(filter(table.holds_row_numbers, kinds))

    def share(self, place: int, known: Known) -> float:
        return share_known(self._cells[place], known)

    def mostly(self, places: set[int], known: Known, share: float) -> set[int]:
        return {one for one in places if self.share(one, known) >= share}

    def having(self, places: set[int], known: Known) -> set[int]:
        return {one for one in places if any(map(known, self._cells[one]))}

    def with_over(self, count: float) -> set[int]:
        """The columns with more different values than this."""
        return {one for one, size in self.size.items() if size > count}


def kind_of_cells(cells: Sequence[str]) -> Literal["terms", "integers", "fractions", "prose", "words"]:
    def share(fits: Known) -> float:
        return sum(map(bool, map(fits, cells))) / max(len(cells), 1)

    # A definition mentions a GO id only now and then, and never as an item.
    listed = share(_LISTED_GO_ID.search) + share(BARE_GO_IDS.fullmatch)
    if 0 < 2 * listed >= 1 - share(NO_TERM.fullmatch) or share(GO_ID.search) >= 0.9:
        return "terms"
    if share(_INTEGER.fullmatch) > 0.5 and not re.search("[.,]", "".join(cells)):
        return "integers"
    return "fractions" if are_numbers(cells) else "prose" if share(_WORDS.search) > 0.5 else "words"


def is_label(cells: Sequence[str]) -> bool:
    """Whether a column repeats a few values, as one of clusters or of `up` and `down` does."""
    return len(set(cells)) <= min(_MOST_LABELS, max(2 * len(cells) / 3, min(len(cells) - 1, 5)))


def share_known(cells: Collection[str], known: Known) -> float:
    """Of the different cells. A protein group is known if a member is."""
    members = ([cell, *(part for part in cell.split(";")[:5] if not is_number(part))] for cell in set(cells))
    return sum(any(map(known, filter(None, some))) for some in members) / max(len(set(cells)), 1)
