"""A dataset's methods that test rankings, and summarise tables of terms."""

from collections.abc import Mapping
from typing import Any

lazy import pandas as pd

from gokin.api.dataset_base import DatasetBase
from gokin.options.ranking import RankedTestOptions, RankingOptions
from gokin.options.records import Words, keywords
from gokin.options.tables import Items, TableOptions
from gokin.options.themes import SummaryOptions
from gokin.vocabulary import parse_aspects
lazy from gokin.api.enrichment.gsea import ranked_test
lazy from gokin.api.enrichment.summarizing import summarize
lazy from gokin.output.gsea_tables import RankedTest

type Ranks = Items | pd.Series[Any] | Mapping[Any, Any]


class RankingMethods(DatasetBase):
    @keywords
    def gsea(
        self, ranking: Ranks, *, how: RankedTestOptions, table: TableOptions, reading: RankingOptions
    ) -> "pd.DataFrame":
        """Find the terms or gene sets whose genes gather at either end of a ranking.

        Parameters
        ----------
        ranking
            A study's whole table, a .rnk file, a Series of scores, {gene: score} or {name: ranking}. A table
            with a group column gives one ranking a group.

        Returns
        -------
        DataFrame
            For each ranking, best first: `term`, `name`, `aspect`, `size`, `es`, `nes`, `p_value`,
            `p_adjusted`, `leading_edge` and `leading_edge_symbols`.

        Examples
        --------
        >>> from gokin.api.example import STUDY
        >>> found = data.gsea(STUDY).set_index("name")
        >>> bool(found.at["DNA replication", "nes"] < -2)
        True
        """
        options = how.keywords | table.keywords | reading.keywords
        return self.ranked_test(ranking, **options).result().to_frame()

    @keywords
    def ranked_test(
        self, ranking: Ranks, *, how: RankedTestOptions, table: TableOptions, reading: RankingOptions
    ) -> "RankedTest":
        """Run `gsea` once, for its table, its themes and the running scores of its terms.

        Parameters
        ----------
        ranking
            As for `gsea`.

        Returns
        -------
        RankedTest
            With `result()`, `themes()` and `running_score(terms)`.

        Examples
        --------
        >>> from gokin.api.example import STUDY
        >>> walks = data.ranked_test(STUDY).running_score(top=2)
        >>> walks["term"].nunique()
        2
        """
        return ranked_test(self._view, ranking, table, reading, how)

    @keywords
    def summarize(self, terms: Items, aspect: Words = "all", *, how: SummaryOptions) -> "pd.DataFrame":
        """Group the significant terms of any tool's result into themes.

        Parameters
        ----------
        terms
            A table of GO ids and p-values, with each term's genes if the tool lists them.
        aspect
            Keep only these aspects. No theme spans two.

        Returns
        -------
        DataFrame
            The terms with their `representative` and `representative_name`, the best theme's first.

        Examples
        --------
        >>> terms = data.enrich(genes)[["term", "p_adjusted"]]
        >>> themes = data.summarize(terms)
        >>> themes["representative"].nunique() < len(themes)
        True
        """
        return summarize(self._view, terms, parse_aspects(aspect), how)
