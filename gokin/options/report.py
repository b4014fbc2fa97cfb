"""The options of the report."""

from gokin.options.enrichment import SetOptions
from gokin.options.pictures import PictureOptions
from gokin.options.records import option
from gokin.options.similarity import ClusterCount
from gokin.options.tables import RankColumn


class ReportOptions(ClusterCount, PictureOptions, RankColumn, SetOptions):
    title: str | None = option(
        None, "The heading. Default: Gene list report, or Study report.", metavar="TEXT", label="Title"
    )
