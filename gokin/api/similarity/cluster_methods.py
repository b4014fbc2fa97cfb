"""A dataset's methods that cluster genes or terms, and evaluate groups."""

lazy import pandas as pd

from gokin.api.dataset_base import DatasetBase, Groups
from gokin.options.records import keywords
from gokin.options.similarity import CutOptions, GeneScoring
from gokin.options.studies import StudyOptions
from gokin.options.tables import GroupColumn, Items, TableOptions
lazy from gokin.api.similarity.clusters import cluster, evaluate
lazy from gokin.output.clusterings import Clustering


class ClusterMethods(DatasetBase):
    @keywords
    def clustering(
        self,
        items: Items,
        *,
        cut: CutOptions,
        scoring: GeneScoring,
        reading: TableOptions,
        study: StudyOptions,
    ) -> "Clustering":
        """Cluster genes or terms by Ward's method, and label the clusters.

        Parameters
        ----------
        items
            A list of genes or terms, or a whole study, whose hits are taken.

        Returns
        -------
        A `Clustering`.

        Examples
        --------
        >>> data.clustering(genes, k=3).summary["size"].tolist()
        [16, 16, 16]
        """
        return cluster(self._view, reading.of(items), study, cut, scoring)

    @keywords
    def cluster(
        self,
        items: Items,
        *,
        cut: CutOptions,
        scoring: GeneScoring,
        reading: TableOptions,
        study: StudyOptions,
    ) -> "pd.DataFrame":
        """The members of `clustering`.

        Parameters
        ----------
        items
            A list of genes or terms, or a whole study, whose hits are taken.

        Returns
        -------
        Each name with its `cluster`, `label` and `silhouette`.

        Examples
        --------
        >>> data.cluster(["XPA", "XPC", "HK1", "HK2"], k=2)["cluster"].tolist()
        [1, 1, 2, 2]
        """
        return self.clustering(
            reading.of(items), **cut.keywords, **scoring.keywords, **study.keywords
        ).members

    @keywords
    def evaluation(
        self, groups: Groups, *, scoring: GeneScoring, reading: TableOptions, grouping: GroupColumn
    ) -> "Clustering":
        """Measure how well given groups of genes or terms hold together in GO.

        Parameters
        ----------
        groups
            A file or a DataFrame in long or wide form, {group: names} or {name: group}.

        Returns
        -------
        A `Clustering`, with no tree.

        Examples
        --------
        >>> data.evaluation({"a": ["XPA", "XPC"], "b": ["HK1", "HK2"]}).members["cluster"].tolist()
        ['a', 'a', 'b', 'b']
        """
        return evaluate(self._view, reading.of(groups), grouping.group_column, scoring)

    @keywords
    def evaluate(
        self, groups: Groups, *, scoring: GeneScoring, reading: TableOptions, grouping: GroupColumn
    ) -> "pd.DataFrame":
        """The summary of `evaluation`.

        Parameters
        ----------
        groups
            A file or a DataFrame in long or wide form, {group: names} or {name: group}.

        Returns
        -------
        Each group's size, similarities, silhouette, `p_value` against random groups, medoid and terms.

        Examples
        --------
        >>> data.evaluate({"repair": ["XPA", "XPC", "ERCC1", "ERCC4", "OGG1"]})["p_value"].tolist()
        [0.001]
        """
        return self.evaluation(reading.of(groups), **scoring.keywords, **grouping.keywords).summary
