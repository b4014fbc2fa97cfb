"""A dataset, open for analysis."""

from gokin.api.categories.category_methods import CategoryMethods
from gokin.api.enrichment.list_methods import ListMethods
from gokin.api.enrichment.ranking_methods import RankingMethods
from gokin.api.lookup_methods import LookupMethods
from gokin.api.similarity.cluster_methods import ClusterMethods
from gokin.api.similarity.similarity_methods import SimilarityMethods


class Dataset(ListMethods, RankingMethods, SimilarityMethods, ClusterMethods, CategoryMethods, LookupMethods):
    """One dataset under one choice of aspect, evidence, relations and IC. Open it with `Database.dataset`.

    It keeps the release that it was opened on, and threads may share it. A list of genes or terms is any
    iterable of names, or the path of a file. Every result's `attrs` say what produced it.
    """

    def __repr__(self) -> str:
        return f"<gokin.Dataset {self.name}, {'+'.join(self._view.aspects)}>"
