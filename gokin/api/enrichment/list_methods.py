"""A dataset's methods that test gene lists, and that give its terms as gene sets."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from gokin.api.dataset_base import DatasetBase
from gokin.options.enrichment import EnrichmentOptions, ExportOptions, SetOptions
from gokin.options.records import keywords
from gokin.options.studies import StudyOptions
from gokin.options.tables import BackgroundTableOptions, Items, TableOptions
from gokin.output.result import Result

if TYPE_CHECKING:
    import pandas as pd

    from gokin.api.enrichment.export import TermSets
    from gokin.api.enrichment.study import Study

Lists: TypeAlias = "Items | Mapping[str, Items] | Study"


def _chosen(genes: Any, names: TableOptions) -> Any:
    if isinstance(genes, Mapping):
        return {name: names.of(items) for name, items in genes.items()}
    return names.of(genes)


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
    ) -> "Study":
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
        from gokin.api.enrichment.study import read_study

        given = _chosen(genes, names), background_table.of(background)
        return read_study(self._view, *given, reading, sets=source.sets)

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
        from gokin.api.enrichment.study import read_studies
        from gokin.api.enrichment.term_test import enrichment_of

        given = _chosen(genes, names), background_table.of(background)
        return enrichment_of(read_studies(self._view, *given, reading, sets=how.sets), how)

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
        from gokin.api.enrichment.export import term_sets

        return term_sets(self._view, genes, how)
