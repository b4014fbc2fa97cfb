"""The options of ranked enrichment."""

from gokin.options.enrichment import CorrectionOptions, SetOptions, ShownOptions, SizeOptions
from gokin.options.records import option
from gokin.options.studies import StatisticOptions
from gokin.options.tables import RankColumn


class RankingOptions(StatisticOptions, RankColumn):
    """How a table becomes a ranking."""

    unfiltered: bool = option(False, "Rank the table although its p-values look like a selection's.")


class RankedTestOptions(ShownOptions, SizeOptions, CorrectionOptions, SetOptions):
    min_genes: int = option(10, "Take terms with at least this many ranked genes.", least=1)
    max_genes: int | None = option(500, "Take terms with at most this many ranked genes.", least=1)
