"""The options that shorten a table of significant terms."""

from dataclasses import dataclass

from gokin.options.records import Options, option

SIGNIFICANT = 0.05  # the adjusted p up to which terms are grouped, unless another is given


@dataclass(frozen=True, kw_only=True)
class GroupingOptions(Options):
    reduce_above: float | None = option(
        None,
        "Group the significant terms by this Lin similarity or gene overlap, and not into themes.",
        least=0,
        most=1,
        label="Group by similarity above",
    )


@dataclass(frozen=True, kw_only=True)
class ThemeOptions(GroupingOptions):
    reduce: bool = option(False, "Keep the significant terms, grouped into a few themes.", label="Themes")

    @property
    def reducing(self) -> bool:
        return self.reduce or self.reduce_above is not None
