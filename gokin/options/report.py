"""The options of the report."""

from dataclasses import dataclass

from gokin.options.enrichment import SetOptions
from gokin.options.pictures import PictureOptions
from gokin.options.records import option
from gokin.options.tables import RankColumn


@dataclass(frozen=True, kw_only=True)
class ReportOptions(PictureOptions, RankColumn, SetOptions):
    k: int | str | None = option(None, "How many clusters.", metavar="N|silhouette")
    title: str | None = option(
        None, "The heading. Default: Gene list report, or Study report.", metavar="TEXT", label="Title"
    )
