"""A dataset's methods that test gene lists, and that give its terms as gene sets."""

from collections.abc import Mapping

lazy import pandas as pd

from gokin.api.dataset_base import DatasetBase
from gokin.api.enrichment.study import Study, only, read_studies
from gokin.api.enrichment.term_test import enrichment_of
from gokin.api.selection import genes_or_all
from gokin.options.enrichment import EnrichmentOptions, ExportOptions, SetOptions
from gokin.options.records import keywords
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, Items, TableOptions
from gokin.output.result import Result
from gokin.store.views.tested_sets import go_terms
lazy from gokin.output.gmt import TermSets

type Lists = Items | Mapping[str, Items] | Study


class ListMethods(DatasetBase):
    @keywords
    def study(
        self,
        genes: Lists,
        background: "Items | None" = None,
        *,
        names: TableOptions,
        background_table: BackgroundTableOptions,
        reading: StudyOptions,
        source: SetOptions,
    ) -> Study:
        """Say what a table is taken for, and which hits and background follow, without testing anything.

        Parameters
        ----------
        genes
            A list, a study's whole table, a table of markers or of clusters, or {name: list}.
        background
            The genes that could have been chosen. By default a whole study's own, and otherwise all genes.

        Returns
        -------
        Study
            Its `kind`, `lists`, `hits`, `background`, `summary` and `attrs`. `enrich` takes it as it is.

        Examples
        --------
        >>> from gokin.api.example import STUDY
        >>> study = data.study(STUDY, min_effect=1)
        >>> study.kind, list(study.lists)
        ('study', ['up', 'down'])
        """
        given = names.of_each(genes), background_table.of(background)
        return only(read_studies(self._view, *given, reading, source.sets))

    @keywords
    def enrichment(
        self,
        genes: Lists,
        background: "Items | None" = None,
        *,
        how: EnrichmentOptions,
        names: TableOptions,
        background_table: BackgroundTableOptions,
        reading: StudyOptions,
    ) -> Result:
        """The table of `enrich` as plain columns, which `gokin.save` writes without pandas.

        Parameters
        ----------
        genes, background
            As for `enrich`.

        Returns
        -------
        Result
            Its `to_frame()` is what `enrich` gives.

        Examples
        --------
        >>> gokin.save(data.enrichment(genes, max_p=0.05), "terms.tsv")
        """
        given = names.of_each(genes), background_table.of(background)
        return enrichment_of(read_studies(self._view, *given, reading, how.sets), how)

    @keywords
    def enrich(
        self,
        genes: Lists,
        background: "Items | None" = None,
        *,
        how: EnrichmentOptions,
        names: TableOptions,
        background_table: BackgroundTableOptions,
        reading: StudyOptions,
    ) -> "pd.DataFrame":
        """Find the terms or gene sets that a list, several lists or a study's hits are rich in.

        Parameters
        ----------
        genes
            A list, a study's whole table, a table of markers or of clusters, or {name: list}.
        background
            The genes that could have been chosen. By default a whole study's own, and otherwise all genes.

        Returns
        -------
        DataFrame
            For each list, the terms that it hits, or under depletion all, best first.

        Examples
        --------
        >>> from gokin.api.example import STUDY
        >>> found = data.enrich(STUDY, reduce=True)
        >>> found["list"].unique().tolist()
        ['up', 'down']
        """
        options = how.keywords | names.keywords | background_table.keywords | reading.keywords
        return self.enrichment(genes, background, **options).to_frame()

    @keywords
    def sets(self, genes: "Items | None" = None, *, how: ExportOptions) -> "TermSets":
        """The dataset's terms as gene sets. A term has the genes of its descendants too.

        Parameters
        ----------
        genes
            Keep only these genes. By default all.

        Returns
        -------
        TermSets
            A dict of each term's genes, with `descriptions`, `attrs`, `save` for GMT, and `to_frame`.

        Examples
        --------
        >>> "BRCA1" in data.sets()["GO:0006281"]
        True
        """
        view, selection = self._view, genes_or_all(self._view, genes)
        names = view.resolver.plain_names() if how.names == "symbols" else view.dataset.ids
        members = dict(go_terms(view).members(selection.distinct, how.min_genes, how.max_genes))
        attrs = view.provenance(**how.keywords, **selection.settings, terms=len(members))
        return TermSets.of(view.ontology, members, names, attrs)
