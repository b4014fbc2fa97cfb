"""A dataset's methods that put genes in categories."""

from typing import TYPE_CHECKING

from gokin.options.tables import Items
from gokin.output.result import table

if TYPE_CHECKING:
    import pandas as pd

    from gokin.api.categories.categorizer import Categorizer
    from gokin.api.categories.sources import CategorySource

from gokin.api.dataset_base import DatasetBase


class CategoryMethods(DatasetBase):
    def category_names(self) -> list[str]:
        """The sets of categories, and the loaded ontology's slims, that can be asked for by name."""
        from gokin.api.categories.sources import category_names

        return category_names(self._view)

    def categorizer(
        self,
        categories: "CategorySource",
        *,
        measure: str = "hrss",
        threshold: float | str | None = None,
        single: bool = False,
    ) -> "Categorizer":
        """Fix categories, from a name, a file, a table or {category: GO ids}, and the rule for placing genes.

        `measure` may also be "slim", for plain mapping. `threshold` is 0.3 for hrss, and otherwise, or
        with "auto", worked out from the dataset. `single` keeps only each gene's best, with ties.
        """
        from gokin.api.categories.categorizer import Categorizer

        return Categorizer.build(self._view, categories, measure, threshold, single)

    def categorize(
        self,
        genes: "Items | None",
        categories: "CategorySource",
        *,
        measure: str = "hrss",
        threshold: float | str | None = None,
        single: bool = False,
    ) -> "pd.DataFrame":
        """One row a gene and category. `categorizer` also gives sizes, enrichment and accuracy."""
        return self.categorizer(categories, measure=measure, threshold=threshold, single=single).categorize(
            genes
        )

    def threshold(self, measure: str = "hrss") -> "pd.DataFrame":
        """The category threshold for a measure: the mean score of ancestor–descendant pairs, plus 1.67 SD."""
        from gokin.api.categories.categorizer import bounded_measure, lineage_threshold

        view, measure = self._view, bounded_measure(measure)
        found = lineage_threshold(view, view.aspects, measure)
        attrs = view.provenance(**view.ic_settings(view.ic_method(measure), {}))
        return table({**found, "measure": [measure]}, attrs)
