"""A dataset's methods that compare genes, terms or gene sets. They import the kernels only when called."""

from collections.abc import Iterable

lazy import pandas as pd

from gokin.api.dataset_base import DatasetBase, GeneSets
from gokin.loader.studies.hits import hits_of
from gokin.options.records import keywords
from gokin.options.similarity import (
    AgainstOptions,
    FeatureOptions,
    FeatureScoring,
    GeneScoring,
    NeighbourOptions,
    PairOptions,
    PrioritizeOptions,
    SetScoreOptions,
    TermScoring,
)
from gokin.options.studies import StudyOptions
from gokin.options.tables import Items, OtherTableOptions, TableOptions
from gokin.sources import Source
lazy from gokin.api.similarity.matrices import feature_table, gene_matrix, set_matrix, term_matrix
lazy from gokin.api.similarity.neighbours import neighbour_table
lazy from gokin.api.similarity.pairs import explain, pair_table
lazy from gokin.api.similarity.prioritizing import prioritize
lazy from gokin.output.matrices import Matrix


class SimilarityMethods(DatasetBase):
    @keywords
    def term_matrix(
        self,
        terms: Items,
        others: "Items | None" = None,
        *,
        scoring: TermScoring,
        reading: TableOptions,
        second: OtherTableOptions,
    ) -> "Matrix":
        """Like `term_similarity`, but not yet computed, so that it can stream to a file.

        Parameters
        ----------
        terms
            GO ids, or a file or a table that holds them.
        others
            Terms for the columns.

        Returns
        -------
        A `Matrix`.

        Examples
        --------
        >>> data.term_matrix(["GO:0006281", "GO:0006302"])
        <gokin.Matrix of 2 × 2 terms>
        """
        return term_matrix(self._view, reading.of(terms), second.of(others), scoring)

    @keywords
    def term_similarity(
        self,
        terms: Items,
        others: "Items | None" = None,
        *,
        scoring: TermScoring,
        reading: TableOptions,
        second: OtherTableOptions,
    ) -> "pd.DataFrame":
        """Score every term against every other, or against `others`.

        Parameters
        ----------
        terms
            GO ids, or a file or a table that holds them.
        others
            Terms for the columns.

        Returns
        -------
        A matrix of float32. Terms of different aspects give NaN.

        Examples
        --------
        >>> data.term_similarity(["GO:0006281"], ["GO:0006281", "GO:0006302"]).round(1).to_numpy()
        array([[1. , 0.9]], dtype=float32)
        """
        return self.term_matrix(reading.of(terms), second.of(others), **scoring.keywords).to_frame()

    @keywords
    def gene_matrix(
        self,
        genes: "Items | None" = None,
        others: "Items | None" = None,
        *,
        options: AgainstOptions,
        scoring: GeneScoring,
        reading: TableOptions,
        second: OtherTableOptions,
        study: StudyOptions,
    ) -> "Matrix":
        """Like `gene_similarity`, but not yet computed, so that it can stream to a file.

        Parameters
        ----------
        genes
            A list, or a whole study, whose hits are taken. Default: every gene that has terms.
        others
            Genes for the columns.

        Returns
        -------
        A `Matrix`.

        Examples
        --------
        >>> data.gene_matrix(genes, ["TP53"])
        <gokin.Matrix of 48 × 1 genes>
        """
        lists = reading.of(genes), second.of(others)
        return gene_matrix(*self._sides(options.against), *lists, study, scoring)

    @keywords
    def gene_similarity(
        self,
        genes: "Items | None" = None,
        others: "Items | None" = None,
        *,
        options: AgainstOptions,
        scoring: GeneScoring,
        reading: TableOptions,
        second: OtherTableOptions,
        study: StudyOptions,
    ) -> "pd.DataFrame":
        """Score every gene against every other, or against `others`.

        Parameters
        ----------
        genes
            A list, or a whole study, whose hits are taken. Default: every gene that has terms.
        others
            Genes for the columns.

        Returns
        -------
        A matrix of float32. A gene that cannot be scored gives NaN.

        Examples
        --------
        >>> data.gene_similarity(["XPA"], ["HK1", "XPC"]).idxmax(axis=1).tolist()
        ['XPC']
        """
        chosen = options.keywords | scoring.keywords | study.keywords
        return self.gene_matrix(reading.of(genes), second.of(others), **chosen).to_frame()

    @keywords
    def pair_similarity(
        self,
        pairs: "Source | pd.DataFrame | Iterable[tuple[str, str]]",
        *,
        options: PairOptions,
        scoring: GeneScoring,
        reading: TableOptions,
    ) -> "pd.DataFrame":
        """Score given pairs of genes.

        Parameters
        ----------
        pairs
            Tuples, or a file or a DataFrame with two columns of genes.

        Returns
        -------
        One row a pair, in the order given, with its `score`, its `percentile` among random pairs, and the
        table's other columns.

        Examples
        --------
        >>> (data.pair_similarity([("XPA", "XPC"), ("XPA", "HK1")])["percentile"] > 0.99).tolist()
        [True, False]
        """
        return pair_table(*self._sides(options.against), reading.of(pairs), options.other_column, scoring)

    @keywords
    def explain(self, a: str, b: str, *, options: AgainstOptions, scoring: GeneScoring) -> "pd.DataFrame":
        """Say why two genes score as they do.

        Parameters
        ----------
        a, b
            The genes' names.

        Returns
        -------
        The matched terms, with their ancestor and evidence. `attrs` has the `score` and its `percentile`.

        Examples
        --------
        >>> data.explain("XPA", "XPC").attrs["percentile"] > 0.99
        True
        """
        return explain(*self._sides(options.against), a, b, scoring)

    @keywords
    def set_matrix(
        self,
        sets: GeneSets,
        others: GeneSets | None = None,
        *,
        options: SetScoreOptions,
        scoring: GeneScoring,
    ) -> "Matrix":
        """Like `set_similarity`, but not yet computed, so that it can stream to a file.

        Parameters
        ----------
        sets
            A GMT file, or {name: genes}.
        others
            Sets for the columns.

        Returns
        -------
        A `Matrix`.

        Examples
        --------
        >>> data.set_matrix({"a": genes[:8], "b": genes[8:16]})
        <gokin.Matrix of 2 × 2 sets>
        """
        return set_matrix(self._view, sets, others, options.raw, scoring)

    @keywords
    def set_similarity(
        self,
        sets: GeneSets,
        others: GeneSets | None = None,
        *,
        options: SetScoreOptions,
        scoring: GeneScoring,
    ) -> "pd.DataFrame":
        """Score gene sets, each as one gene with all its members' terms, against what their sizes give.

        Parameters
        ----------
        sets
            A GMT file, or {name: genes}.
        others
            Sets for the columns.

        Returns
        -------
        A matrix of float32, in which 1 means the same terms, and 0 is what random sets score.

        Examples
        --------
        >>> halves = {"a": ["XPA", "ERCC1", "MSH2"], "b": ["XPC", "ERCC4", "MSH6"]}
        >>> float(data.set_similarity(halves).at["a", "b"]) > 0.3
        True
        """
        return self.set_matrix(sets, others, **options.keywords, **scoring.keywords).to_frame()

    @keywords
    def features(
        self,
        genes: "Items | None" = None,
        *,
        options: FeatureOptions,
        scoring: FeatureScoring,
        reading: TableOptions,
    ) -> "pd.DataFrame":
        """Each gene's similarities to the prototype genes.

        Parameters
        ----------
        genes
            Default: every gene that has terms.

        Returns
        -------
        A row for each gene, and a column for each prototype or principal component.

        Examples
        --------
        >>> data.features(genes).shape
        (48, 250)
        """
        return feature_table(self._view, reading.of(genes), options.components, scoring)

    @keywords
    def neighbours(
        self,
        genes: "Items | None" = None,
        *,
        options: NeighbourOptions,
        scoring: GeneScoring,
        reading: TableOptions,
    ) -> "pd.DataFrame":
        """The most similar other genes of each gene. Ties go to the lower id.

        Parameters
        ----------
        genes
            Default: every gene that has terms.

        Returns
        -------
        One row a gene and neighbour, with its `score`, `rank` and `percentile` among random pairs.

        Examples
        --------
        >>> data.neighbours(["XPA"], top=3)["rank"].tolist()
        [1, 2, 3]
        """
        return neighbour_table(*self._sides(options.against), reading.of(genes), options, scoring)

    @keywords
    def prioritize(
        self,
        seeds: Items,
        candidates: "Items | None" = None,
        *,
        options: PrioritizeOptions,
        reading: TableOptions,
        second: OtherTableOptions,
        study: StudyOptions,
    ) -> "pd.DataFrame":
        """Rank genes by their likeness to known ones, in all three aspects unless some were chosen.

        Parameters
        ----------
        seeds
            The known genes, or a whole study, whose hits are taken.
        candidates
            The genes to rank, such as those of a locus. Default: every gene that has terms.

        Returns
        -------
        The genes, best first and without the seeds, with their `score`, `rank` and the `terms` that count
        most. `attrs` has the cross-validated `auc`, the `auc_by_term_count`, and the `misfit_seeds`.

        Examples
        --------
        >>> data.prioritize(["XPA", "XPC", "ERCC1"], ["HK1", "ERCC4", "MYH7"])["symbol"][0]
        'ERCC4'
        """
        hits = hits_of(self._view.resolver, reading.of(seeds), study)
        return prioritize(*self._sides(options.against), hits, second.of(candidates), options)
