"""Clusters of genes or terms, and the evaluation of groups that a user brings."""

from typing import Any

from gokin import progress
from gokin.analytics.arrays import Array
from gokin.analytics.enrichment.description import Label, describe_genes, describe_terms
from gokin.analytics.matched_names import Selection
from gokin.analytics.similarity import clustering
from gokin.analytics.similarity.chance import GroupTest
from gokin.analytics.similarity.given_groups import GivenGroups
from gokin.api.selection import select
from gokin.api.similarity.named_prototypes import scorers
from gokin.errors import InputError, a_few
from gokin.loader.lists.grouped import read_grouping
from gokin.loader.studies.hits import terms_or_hits
from gokin.notices import log
from gokin.options.similarity import CutOptions, GeneScoring
from gokin.options.studies import StudyOptions
from gokin.output.clusterings import Clustering, Described, Listed, tables_of
from gokin.store.views.similarities import for_terms, terms_of
from gokin.store.views.view import DatasetView

CLUSTER_ITEMS = 25_000


class _Scored:
    """The items at some places of a selection, and their distances."""

    def __init__(self, view: DatasetView, selection: Selection, places: Array, scoring: GeneScoring) -> None:
        if not 2 <= len(places) <= CLUSTER_ITEMS:
            raise InputError(
                f"clusters and their pictures take from 2 to {CLUSTER_ITEMS:,} {selection.kind}s that can be "
                f"scored, and there are {len(places):,}"
            )
        self.view, self.selection, self.places = view, selection, places
        self.numbers = selection.numbers[places]
        self.genes = scorers(view, scoring).of_genes(self.numbers) if selection.kind == "gene" else None
        prepared = self.genes or for_terms(view, scoring.between_terms(), self.numbers)
        self.settings = (
            selection.settings | prepared.settings | ({} if scoring.bounded else {"normalize": True})
        )
        self.similarity, apart = clustering.similarities(
            prepared.scorer, len(places), scoring.bounded, view.workers()
        )
        if apart:
            log.warning(f"{apart:,} pairs share no aspect, and count as 1 apart.")
        self.distance = clustering.distances(self.similarity)

    def result(
        self, groups: Array, names: list[str] | None, tree: Array | None, **tests: Array
    ) -> Clustering:
        view, genes, numbers = self.view, self.genes, self.selection.numbers
        grouping = clustering.Grouping.of(self.similarity, self.distance, groups)
        attrs = view.provenance(**self.settings, silhouette=grouping.silhouette)
        ids = view.dataset.columns(numbers) if genes else view.ontology.columns(numbers, "id")
        labels = [self._label(self.numbers[grouping.members[n]]) for n in range(len(grouping.members))]
        listed = Listed.of(self.selection, ids, self.places)
        tables = tables_of(
            listed, grouping, names, [Described.of(one, view.ontology) for one in labels], tests, attrs
        )
        components = genes.similarity.leading_components(genes.items) if genes else None
        return Clustering(*tables, listed.matrix(self.similarity, attrs), tree, components)

    def _label(self, items: Array) -> Label:
        view = self.view
        if self.genes:
            return describe_genes([*map(view.corpus, view.aspects)], items)
        sizes = {one: view.information(one, "descendants").counts for one in view.aspects_of(items)}
        return describe_terms([(view.graph(one), sizes[one]) for one in sizes], items)


def cluster(
    view: DatasetView, items: Any, study: StudyOptions, cut: CutOptions, scoring: GeneScoring
) -> Clustering:
    selection = select(view, terms_or_hits(view.resolver, items, study))
    scored = _Scored(view, selection, selection.by_number(selection.counted), scoring)
    with progress.task("Clustering"):
        tree = clustering.ward(scored.distance)
        count, cut_by = clustering.chosen_count(scored.distance, tree, cut.k, cut.height)
        if count > len(scored.places):
            raise InputError(
                f"{len(scored.places)} {selection.kind}s cannot make {count} clusters", option="k"
            )
        scored.settings.update(k=count, cut=cut_by)
        return scored.result(
            clustering.numbered_by_first(clustering.cut(tree, count), scored.places), None, tree
        )


def evaluate(
    view: DatasetView, items: Any, group_column: str | int | None, scoring: GeneScoring
) -> Clustering:
    named, pairs = read_grouping(view.resolver, items, group_column)
    selection = select(view, named)
    given = GivenGroups.of(selection, pairs)
    if given.ungrouped:
        log.warning("%d have no group, and are left out: %s", len(given.ungrouped), a_few(given.ungrouped))
    scored, test = _Scored(view, selection, given.places, scoring), None
    if given.emptied:
        log.warning(
            "%d groups have no member that can be scored: %s", len(given.emptied), a_few(given.emptied)
        )
    from_gokin = {"cluster", "label", "silhouette"} <= set(named.table.header) and all(
        map(str.isdecimal, given.names)
    )
    if from_gokin and clustering.is_ward_cut(scored.distance, given.groups):
        log.warning("These clusters were made from the same scores, so they get no p-value.")
    elif scored.genes:
        test = GroupTest.of(scored.genes.similarity, terms_of(view), view.population())
    return scored.result(given.groups, given.names, None, **given.tested(test, selection))
