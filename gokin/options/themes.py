"""The options that shorten a table of significant terms."""

from gokin.options.records import Options, option
from gokin.options.tables import GroupColumn, PColumn, TableOptions

SIGNIFICANT = 0.05  # the adjusted p up to which terms are grouped, unless another is given


class GroupingOptions(Options):
    reduce_above: float | None = option(
        None,
        "Group the significant terms by this Lin similarity or gene overlap, and not into themes.",
        least=0,
        most=1,
        label="Group by similarity above",
    )


class ThemeOptions(GroupingOptions):
    reduce: bool = option(False, "Keep the significant terms, grouped into a few themes.", label="Themes")

    @property
    def reducing(self) -> bool:
        return self.reduce or self.reduce_above is not None


class SummaryOptions(GroupingOptions, GroupColumn, PColumn, TableOptions):
    genes_column: str | int | None = option(
        None, "The column that lists each term's genes.", metavar="NAME|N", label="Genes column"
    )
    max_p: float = option(
        SIGNIFICANT,
        "Keep terms with a p-value up to this: the adjusted one, if there is one.",
        metavar="P",
        label="Terms: p up to",
        least=0,
        most=1,
    )
