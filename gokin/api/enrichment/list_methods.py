"""A dataset's methods that test gene lists."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from gokin.options.tables import Items

if TYPE_CHECKING:
    import pandas as pd


from gokin.api.dataset_base import DatasetBase


class ListMethods(DatasetBase):
    def enrich(
        self,
        genes: "Items | Mapping[str, Items]",
        background: "Items | None" = None,
        *,
        test: str = "hypergeometric",
        correction: str = "bh",
        direction: str = "enriched",
        min_genes: int = 5,
        max_genes: int | None = None,
        max_p: float | None = None,
        reduce: bool = False,
        reduce_above: float | None = None,
    ) -> "pd.DataFrame":
        """Test terms in one list, in each of {name: list}, or in each cluster that `cluster` gave.

        Terms with `min_genes` to `max_genes` background genes are tested. Those that the list hits, or for
        depletion all, are returned, best first. `max_p` keeps those with no greater adjusted p. `reduce`
        keeps the significant ones, each under the best term whose Lin similarity or gene overlap reaches
        0.7. `reduce_above` reduces at another level.
        """
        from gokin.api.enrichment.term_test import ALIKE, TermTest, enrich

        level = ALIKE if reduce and reduce_above is None else reduce_above
        how = TermTest(test, correction, direction, min_genes, max_genes, max_p, level)
        return enrich(self._view, genes, background, how)
