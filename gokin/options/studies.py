"""The options that say how a study's table becomes lists of hits."""

from gokin.errors import InputError
from gokin.options.records import Options, option
from gokin.options.tables import EffectColumn, GroupColumn, PColumn
from gokin.spelling import spelled

# What a table may be taken for.
MARKERS, STUDY, RANKING, GROUPS, LIST = "markers", "study", "ranking", "groups", "list"


class StatisticOptions(EffectColumn, PColumn, GroupColumn):
    """Which columns hold a study's statistics."""


class HitOptions(Options):
    hit_p: float | None = option(
        None,
        "A hit's greatest adjusted p in the table. Default: 0.05.",
        metavar="P",
        least=0,
        most=1,
        label="Hits: adjusted p up to",
    )
    adjust: bool = option(True, "Choose hits by adjusted p-values. Without, by raw ones.", label="Adjusted p")
    min_effect: float | None = option(
        None,
        "A hit's least effect of either sign, such as a log fold change of 1.",
        least=0,
        label="Hits: effect at least",
    )
    top_genes: int | None = option(
        None, "Keep only the best hits of each list, this many.", least=1, label="Best hits a list"
    )
    markers: str | None = option(
        None,
        "Take hits whose effect has this sign. Default for markers: positive.",
        choices=("positive", "negative", "both"),
        label="Markers",
    )
    table: str | None = option(
        None,
        "Take the table as a whole study, or its rows as a plain list.",
        choices=(STUDY, LIST),
        label="Take the table as",
    )

    def check(self) -> None:
        super().check()
        if self.table == LIST and (given := self.selecting):
            raise InputError(
                f"{spelled('table', 'list')} takes every row, so {spelled(given[0])} has no meaning",
                option=given[0],
            )

    @property
    def selecting(self) -> list[str]:
        """The options that were given to choose rows by."""
        names = "hit_p", "min_effect", "top_genes", "markers"
        return [name for name in names if getattr(self, name) is not None]


class StudyOptions(HitOptions, StatisticOptions):
    groups: bool = option(False, "The table has genes and groups: make a list of each group.", label="Groups")
