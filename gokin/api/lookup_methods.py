"""A dataset's methods that describe given genes or terms."""

from typing import TYPE_CHECKING, Literal

from gokin.api import lookups
from gokin.api.selection import read_names, select
from gokin.options.tables import Items

if TYPE_CHECKING:
    import pandas as pd


from gokin.api.dataset_base import DatasetBase, Groups


class LookupMethods(DatasetBase):
    def read(self, items: Items, kind: Literal["gene", "term"] | None = None) -> list[str]:
        """The names in a list, as typed. The `kind` helps to find their column in a table."""
        return read_names(self._view, items, kind)

    def groups(self, groups: Groups) -> dict[str, list[str]]:
        """Read a grouping as {group: names}, which `enrich` and `set_similarity` accept."""
        from gokin.api.enrichment.term_test import grouped

        return grouped(self._view, groups)

    def genes(self, genes: "Items | None" = None, *, title: str = "Genes") -> "pd.DataFrame":
        """Account for every name: what it matched and how, or why it cannot be used.

        With no list, this gives every gene that has terms. Notices call the list by its `title`.
        """
        return lookups.gene_account(self._view, genes, title)

    def annotations(self, items: Items, *, negated: bool = False) -> "pd.DataFrame":
        """The current release's annotations of genes or, given GO ids, those at or below each term."""
        from gokin.api.annotations import ReleaseChangedError, annotation_table

        view, names = self._view, self.read(items)
        while True:
            try:
                return annotation_table(self._store, view, select(view, names), negated)
            except ReleaseChangedError:
                [view] = self._now()

    def ic(self, terms: "Items | None" = None) -> "pd.DataFrame":
        """The information content of the terms, or of every term of the aspects."""
        return lookups.ic_table(self._view, terms)

    def term_graph(self, terms: Items) -> "pd.DataFrame":
        """The graph above the terms: a row for each term and parent. A root has an empty parent."""
        return lookups.graph_above(self._view, terms)
