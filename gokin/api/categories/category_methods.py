"""A dataset's methods that put genes in categories."""

lazy import pandas as pd

from gokin.api.dataset_base import DatasetBase
from gokin.loader.categories.builtin import category_names
from gokin.options.categories import PlacementOptions, ThresholdOptions
from gokin.options.records import keywords
from gokin.options.tables import Items, TableOptions
lazy from gokin.api.categories.categorizer import Categorizer
lazy from gokin.loader.categories.live_terms import CategorySource
lazy from gokin.store.views.placements import threshold_of


class CategoryMethods(DatasetBase):
    def category_names(self) -> list[str]:
        """The sets of categories, and the loaded ontology's slims, that can be asked for by name.

        Returns
        -------
        The names, with the built-in sets first.

        Examples
        --------
        >>> data.category_names()[:4]
        ['processes', 'locations', 'enzymes', 'huntington']
        """
        return category_names(self._view.ontology)

    @keywords
    def categorizer(self, categories: "CategorySource", *, rule: PlacementOptions) -> "Categorizer":
        """Fix a set of categories, and the rule for placing genes in them.

        Parameters
        ----------
        categories
            The name of a set or of a slim, a file, a table, or {category: GO ids}.

        Returns
        -------
        A `Categorizer`. It analyses the aspects of the categories' terms.

        Examples
        --------
        >>> data.categorizer("enzymes", single=True)
        <gokin.Categorizer of 6 categories from enzymes>
        """
        return Categorizer(self._view, categories, rule)

    @keywords
    def categorize(
        self,
        genes: "Items | None",
        categories: "CategorySource",
        *,
        rule: PlacementOptions,
        read: TableOptions,
    ) -> "pd.DataFrame":
        """Sort genes into categories. `categorizer` also gives their sizes, enrichment and accuracy.

        Parameters
        ----------
        genes
            A list, or None for every gene that has terms.
        categories
            As for `categorizer`.

        Returns
        -------
        As `Categorizer.categorize`.

        Examples
        --------
        >>> data.categorize(["HK1", "LIG4"], "enzymes")["category"].tolist()
        ['Transferase', 'Ligase']
        """
        return self.categorizer(categories, **rule.keywords).categorize(read.of(genes))

    def threshold(self, measure: str = ThresholdOptions.measure) -> pd.DataFrame:
        """Work out the category threshold: the mean score of ancestor–descendant pairs, plus 1.67 SD.

        Parameters
        ----------
        measure
            A term measure that ends at 1.

        Returns
        -------
        One row, with `measure`, `threshold`, `mean`, `sd` and the number of `pairs`.

        Examples
        --------
        >>> bool(0 < data.threshold("hrss")["threshold"].item() < 1)
        True
        """
        view, measure = self._view, ThresholdOptions(measure=measure).measure
        columns = {"measure": [measure], **threshold_of(view, view.aspects, measure)._asdict()}
        return view.frame(columns, **view.ic_settings(view.ic_method(measure), {}))
