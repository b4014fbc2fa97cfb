"""A dataset's methods that compare genes, terms or gene sets."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from gokin.api.similarity import comparisons as similarity
from gokin.api.similarity.matrix import Matrix
from gokin.errors import InputError
from gokin.options.records import keywords
from gokin.options.similarity import FeatureScoring, GeneScoring, TermScoring
from gokin.options.tables import Items
from gokin.sources import Source

if TYPE_CHECKING:
    import pandas as pd

    from gokin.api.similarity.clusters import Clustering

from gokin.api.dataset_base import DatasetBase, GeneSets, Groups


class SimilarityMethods(DatasetBase):
    @keywords
    def term_matrix(self, terms: Items, others: "Items | None" = None, *, scoring: TermScoring) -> Matrix:
        """Like `term_similarity`, but not yet computed, so that it can stream to a file."""
        return similarity.term_matrix(self._view, terms, others, scoring)

    @keywords
    def term_similarity(
        self, terms: Items, others: "Items | None" = None, *, scoring: TermScoring
    ) -> "pd.DataFrame":
        """Every term against every other, or against `others`. Terms of different aspects give NaN."""
        return self.term_matrix(terms, others, **scoring.keywords).to_frame()

    @keywords
    def gene_matrix(
        self,
        genes: "Items | None" = None,
        others: "Items | None" = None,
        *,
        against: str | None = None,
        scoring: GeneScoring,
    ) -> Matrix:
        """Like `gene_similarity`, but not yet computed, so that it can stream to a file."""
        own, other = self._sides(against)
        return similarity.gene_matrix(own, genes, others, other, scoring)

    @keywords
    def gene_similarity(
        self,
        genes: "Items | None" = None,
        others: "Items | None" = None,
        *,
        against: str | None = None,
        scoring: GeneScoring,
    ) -> "pd.DataFrame":
        """Every gene against every other, or against `others`. A gene that cannot be scored gives NaN.

        With no `genes`, the rows are all that have terms. `against` names another dataset for the columns.
        """
        return self.gene_matrix(genes, others, against=against, **scoring.keywords).to_frame()

    @keywords
    def pair_similarity(
        self,
        pairs: "Source | pd.DataFrame | Iterable[tuple[str, str]]",
        *,
        against: str | None = None,
        scoring: GeneScoring,
    ) -> "pd.DataFrame":
        """One score for each pair of genes, in the order given."""
        own, other = self._sides(against)
        return similarity.pair_table(own, pairs, other, scoring)

    @keywords
    def set_matrix(self, sets: GeneSets, others: GeneSets | None = None, *, scoring: GeneScoring) -> Matrix:
        """Like `set_similarity`, but not yet computed, so that it can stream to a file."""
        return similarity.set_matrix(self._view, sets, others, scoring)

    @keywords
    def set_similarity(
        self, sets: GeneSets, others: GeneSets | None = None, *, scoring: GeneScoring
    ) -> "pd.DataFrame":
        """Between gene sets, from a GMT file or {name: genes}. A set has all its members' terms."""
        return self.set_matrix(sets, others, **scoring.keywords).to_frame()

    @keywords
    def explain(self, a: str, b: str, *, against: str | None = None, scoring: GeneScoring) -> "pd.DataFrame":
        """The matched terms of two genes, with ancestors and evidence. `attrs["score"]` is the genes' own."""
        from gokin.api.similarity.explanation import explain

        own, other = self._sides(against)
        return explain(own, a, other or own, b, scoring)

    @keywords
    def features(
        self, genes: "Items | None" = None, *, components: bool = False, scoring: FeatureScoring
    ) -> "pd.DataFrame":
        """Each gene's similarities to the prototypes or, with `components`, their principal components."""
        return similarity.feature_table(self._view, genes, components, scoring)

    @keywords
    def neighbours(
        self,
        genes: "Items | None" = None,
        *,
        top: int = 10,
        against: str | None = None,
        write: bool = False,
        scheduler: str | None = None,
        tile_size: int | None = None,
        scoring: GeneScoring,
    ) -> "pd.DataFrame":
        """The `top` most similar other genes of each gene, or of all. Ties go to the lower id.

        `write` stores them as SIMILAR_TO relationships. `scheduler` is the address of a Dask cluster.
        """
        from gokin.api.similarity.neighbours import neighbour_table, store_neighbours

        own, other = self._sides(against)
        if write and other:
            raise InputError("--write stores neighbours within one dataset; leave --against out")
        found = neighbour_table(own, genes, top, other, scheduler, tile_size, scoring)
        if write:
            store_neighbours(self._store, own, found)
        return found

    @keywords
    def clustering(
        self,
        items: Items,
        *,
        k: int | str | None = None,
        height: float | None = None,
        scoring: GeneScoring,
    ) -> "Clustering":
        """Cluster genes or terms by Ward's method. Cut into `k`, at a `height`, or with k="silhouette"."""
        from gokin.api.similarity.clusters import cluster

        return cluster(self._view, items, k, height, scoring)

    @keywords
    def cluster(
        self,
        items: Items,
        *,
        k: int | str | None = None,
        height: float | None = None,
        scoring: GeneScoring,
    ) -> "pd.DataFrame":
        """The members of `clustering`: each name with its cluster, label and silhouette."""
        return self.clustering(items, k=k, height=height, **scoring.keywords).members

    @keywords
    def evaluation(self, groups: Groups, *, scoring: GeneScoring) -> "Clustering":
        """Measure how well given groups of genes or terms hold together in GO."""
        from gokin.api.similarity.clusters import evaluate

        return evaluate(self._view, groups, scoring)

    @keywords
    def evaluate(self, groups: Groups, *, scoring: GeneScoring) -> "pd.DataFrame":
        """The summary of `evaluation`: each group's size, median, MAD, silhouette, medoid and terms."""
        return self.evaluation(groups, **scoring.keywords).summary
