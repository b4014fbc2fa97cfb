"""A dataset's methods that describe given genes or terms."""

from typing import Literal

lazy import pandas as pd

from gokin.analytics.matched_names import OK
from gokin.analytics.resolver import AMBIGUOUS
from gokin.api.dataset_base import DatasetBase, Groups
from gokin.api.selection import genes_or_all, select, select_genes, select_terms
from gokin.loader.lists.grouped import grouped
from gokin.loader.lists.items import name_rows, read_items, read_names
from gokin.loader.tables.preview import Preview
from gokin.notices import collected_notices
from gokin.options.records import keywords
from gokin.options.tables import AnnotationListing, Column, GroupColumn, Items, TableOptions
from gokin.output.name_accounts import account_columns, for_every_row
lazy from gokin.output.term_tables import graph_columns, ic_columns
lazy from gokin.sources import Source
lazy from gokin.store.answers.annotations import annotation_table

_MOST_NEAR = 8


class LookupMethods(DatasetBase):
    @keywords
    def read(
        self, items: Items, kind: Literal["gene", "term"] | None = None, *, table: TableOptions
    ) -> list[str]:
        """The names in a list, as typed, in order and with repeats.

        Parameters
        ----------
        items
            Names, a file, a DataFrame or a Series.
        kind
            "gene" or "term", for a table that holds both.

        Returns
        -------
        list of str

        Examples
        --------
        >>> data.read(gokin.Upload("pasted", b"TP53, MDM2; ATM"))
        ['TP53', 'MDM2', 'ATM']
        """
        return read_names(self._view.resolver, table.of(items), kind)

    @keywords
    def groups(self, groups: Groups, *, table: TableOptions, grouping: GroupColumn) -> dict[str, list[str]]:
        r"""Read a grouping, in the form that `enrich` and `set_similarity` accept.

        Parameters
        ----------
        groups
            A file or a DataFrame with a column of groups or a column for each group, or {name: group}.

        Returns
        -------
        dict
            Each group's names.

        Examples
        --------
        >>> data.groups(gokin.Upload("modules", b"gene,module\nTP53,blue\nHK1,brown\nATM,blue\n"))
        {'blue': ['TP53', 'ATM'], 'brown': ['HK1']}
        """
        return grouped(self._view.resolver, table.of(groups), grouping.group_column)

    def preview(self, source: Source, sheet: str | int | None = None, rows: int = 5) -> Preview:
        r"""Show how a file is divided into sheets, a header and cells, even if its columns are in doubt.

        Parameters
        ----------
        source
            A path or an `Upload`.
        sheet
            A workbook's sheet, by its name or its number from 1.
        rows
            How many of the first rows to give.

        Returns
        -------
        Preview
            With `sheets`, `sheet`, `header`, `columns` (what `column` takes), `rows` and `row_count`.

        Examples
        --------
        >>> data.preview(gokin.Upload("hits", b"My hits\ngene,fold\nTP53,2.5\n")).header
        ('gene', 'fold')
        """
        with collected_notices():
            return Preview.of(read_items(self._view.resolver, Column(source, sheet=sheet), None), rows)

    @keywords
    def genes(
        self, genes: "Items | None" = None, *, title: str = "Genes", table: TableOptions
    ) -> "pd.DataFrame":
        """Account for every name: what it matched and how, or why it cannot be used.

        This never stops for a list that does not fit the dataset.

        Parameters
        ----------
        genes
            A list or a table. Default: every gene that has terms.
        title
            What notices call the list.

        Returns
        -------
        DataFrame
            `gene`, `status`, `id`, `symbol`, `matched_by`, `terms` and `candidates`, for each different
            name. A table with a header and other columns keeps those, and all its rows.

        Examples
        --------
        >>> data.genes(["tp53", "2-Sep"])["status"].tolist()
        ['ok', 'spreadsheet damage']
        """
        view = self._view
        named = None if genes is None else name_rows(view.resolver, table.of(genes), "gene")
        selection = (
            select_genes(view, named, title, must_fit=False) if named else genes_or_all(view, None, title)
        )
        columns = account_columns(selection, view.dataset, view.term_counts())
        if named and (
            others := named.table.carried(named.columns if len(named.columns) == 1 else (), columns)
        ):
            columns = for_every_row(columns, selection.places_of(named.names)) | others
        return view.frame(columns, **selection.settings)

    def candidates(self, name: str) -> pd.DataFrame:
        """The genes that one name may mean.

        Parameters
        ----------
        name
            An id, a symbol or a synonym, perhaps mistyped.

        Returns
        -------
        DataFrame
            `id`, `symbol`, `matched_by` and `status`: one row that is "ok", several that are "ambiguous",
            a few symbols that are "near", or none.

        Examples
        --------
        >>> "TP53" in data.candidates("TP35")["symbol"].tolist()
        True
        """
        genes, match = self._view.resolver.meanings(name, _MOST_NEAR)
        how, status = (match.how, OK) if match.gene >= 0 else ("", AMBIGUOUS if match.candidates else "near")
        facts = {"matched_by": [how] * len(genes), "status": [status] * len(genes)}
        return self._view.frame(self._view.dataset.columns(genes) | facts)

    @keywords
    def annotations(self, items: Items, *, listing: AnnotationListing, table: TableOptions) -> "pd.DataFrame":
        """The annotations of genes or, given GO ids, those at or below each term.

        Parameters
        ----------
        items
            A list or a table of genes or of terms.

        Returns
        -------
        DataFrame
            A row for each annotation, with its `gene`, `term`, `evidence`, `qualifier` and `references`.

        Examples
        --------
        >>> "GO:0006096" in data.annotations(["HK1", "PKM"])["term"].tolist()
        True
        """
        return annotation_table(self._view, select(self._view, table.of(items)), listing.negated)

    @keywords
    def ic(self, terms: "Items | None" = None, *, table: TableOptions) -> "pd.DataFrame":
        """The information content of terms.

        Parameters
        ----------
        terms
            A list or a table of GO ids. Default: every term of the aspects.

        Returns
        -------
        DataFrame
            `term`, `name`, `ic`, `count` and `aspect`. It can be given back as `ic_from`.

        Examples
        --------
        >>> data.ic(["GO:0008150"])["ic"].tolist()
        [0.0]
        """
        view = self._view
        given = None if terms is None else select_terms(view, table.of(terms))
        numbers = given.numbers if given else view.all_terms()
        ic, counts, settings = view.information_of(numbers)
        columns = ic_columns(view.ontology, numbers, ic, counts, given)
        return view.frame(columns, **settings, **(given.settings if given else {}))

    @keywords
    def term_graph(self, terms: Items, *, table: TableOptions) -> "pd.DataFrame":
        """The part of GO above some terms.

        Parameters
        ----------
        terms
            A list or a table of GO ids.

        Returns
        -------
        DataFrame
            `term`, `name`, `parent`, `relation` and `given`, for each term and parent. A root has no parent.

        Examples
        --------
        >>> data.term_graph(["GO:0009987"])["parent"].tolist()
        ['', 'GO:0008150']
        """
        view, given = self._view, select_terms(self._view, table.of(terms))
        graphs = map(view.graph, view.aspects_of(given.distinct))
        return view.frame(graph_columns(view.ontology, graphs, given.distinct), **given.settings)
