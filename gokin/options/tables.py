"""What counts as a list or a table, and the options that say how one is read."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from typing import Any

lazy import pandas as pd

from gokin.options.records import Options, option
from gokin.sources import Source


@dataclass(frozen=True)
class Column:
    """One column of a file or a DataFrame, by its header or its number from 1, to use as a list."""

    source: Any
    column: str | int | None = None
    sheet: str | int | None = None
    # What the options of this list start with, as in `background_column`.
    prefix: str = field(default="", kw_only=True, repr=False)


# Names, or a file that holds them. A lone string is a path.
type Items = Iterable[str] | str | PathLike[str] | Source | Column | pd.DataFrame


def _with_choices(items: Any, column: str | int | None, sheet: str | int | None, prefix: str) -> Any:
    if items is None or (column is None and sheet is None and not prefix):
        return items
    given = items if isinstance(items, Column) else Column(items)
    choices: dict[str, Any] = {"column": column, "sheet": sheet, "prefix": prefix}
    return replace(given, **{name: value for name, value in choices.items() if value is not None})


def _column(what: str, label: str) -> Any:
    return option(None, f"The column of {what}.", metavar="NAME|N", label=label)


def _sheet(whose: str, label: str) -> Any:
    return option(None, f"The sheet of {whose} workbook. Default: the first.", metavar="NAME|N", label=label)


class TableOptions(Options):
    column: str | int | None = _column("the list that holds the names", "Column of names")
    sheet: str | int | None = _sheet("the list's", "Sheet")

    def of(self, items: Any) -> Any:
        """The list with these choices attached, which every reader then follows. None stays None."""
        return _with_choices(items, self.column, self.sheet, "")

    def of_each(self, lists: Any) -> Any:
        """For one list, or for {name: list}."""
        return (
            {name: self.of(one) for name, one in lists.items()}
            if isinstance(lists, Mapping)
            else self.of(lists)
        )


class BackgroundTableOptions(Options):
    background_column: str | int | None = _column("the background that holds the names", "Background column")
    background_sheet: str | int | None = _sheet("the background's", "Background sheet")

    def of(self, items: Any) -> Any:
        return _with_choices(items, self.background_column, self.background_sheet, "background_")


class OtherTableOptions(Options):
    other_column: str | int | None = _column("the second list that holds the names", "Second list's column")
    other_sheet: str | int | None = _sheet("the second list's", "Second list's sheet")

    def of(self, items: Any) -> Any:
        return _with_choices(items, self.other_column, self.other_sheet, "other_")


class GroupColumn(Options):
    group_column: str | int | None = _column("groups, such as clusters", "Group column")


class RankColumn(Options):
    rank_column: str | int | None = _column("scores to rank by", "Rank column")


class PColumn(Options):
    p_column: str | int | None = _column("p-values", "P-value column")


class EffectColumn(Options):
    effect_column: str | int | None = _column("effects, such as log fold changes", "Effect column")


class TermColumn(Options):
    term_column: str | int | None = _column("GO ids", "Term column")


class CategoryTableOptions(Options):
    categories_column: str | int | None = _column(
        "the categories' file that holds their names", "Category column"
    )
    categories_sheet: str | int | None = _sheet("the categories'", "Categories' sheet")

    def of(self, items: Any) -> Any:
        if self.categories_column is None and self.categories_sheet is None:
            return items
        return _with_choices(items, self.categories_column, self.categories_sheet, "categories_")


class AnnotationListing(Options):
    negated: bool = option(False, "List the NOT annotations instead.")
