"""Clusters of genes or terms, and the evaluation of groups that a user brings."""

from typing import Any

import numpy as np

from gokin import progress
from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.description import describe_genes, describe_terms
from gokin.analytics.enrichment.p_values import adjusted
from gokin.analytics.similarity import clustering
from gokin.analytics.similarity.chance import GroupTest
from gokin.analytics.similarity.composite import Normalised
from gokin.analytics.similarity.tiles import Comparison
from gokin.api.selection import Selection, select
from gokin.api.similarity.preparation import PreparedGenes, for_genes, for_terms, terms_of
from gokin.errors import InputError, a_few
from gokin.loader.lists.grouped import read_group_table, read_grouping
from gokin.loader.lists.items import is_file, name_rows, read_items, table_of
from gokin.loader.studies.hits import hits_of
from gokin.loader.tables.names import term_columns
from gokin.notices import collected_notices, log
from gokin.options.similarity import CutOptions, GeneScoring
from gokin.options.studies import StudyOptions
from gokin.options.tables import Column
from gokin.output.clusterings import Clustering, Described, Listed, labelled_matrix, tables_of
from gokin.store.views.view import DatasetView

CLUSTER_ITEMS = 25_000


class _Scored:
    """Some items of a selection in the order of their ids, so that the input's order cannot break a tie."""

    genes: PreparedGenes | None

    def __init__(self, view: DatasetView, selection: Selection, places: Array, scoring: GeneScoring) -> None:
        if not 2 <= len(places) <= CLUSTER_ITEMS:
            raise InputError(
                f"clusters and their pictures take from 2 to {CLUSTER_ITEMS:,} {selection.kind}s that can be "
                f"scored, and there are {len(places):,}"
            )
        self.view, self.selection = view, selection
        self.places = places[np.argsort(selection.numbers[places])]
        self.numbers, items = selection.numbers[self.places], np.arange(len(places))
        if selection.kind == "term":
            self.genes, (scorer, settings) = None, for_terms(view, self.numbers, scoring.between_terms())
        else:
            self.genes = for_genes(view, self.numbers, scoring)
            scorer, settings = self.genes.scorer, self.genes.settings
        self.settings = selection.settings | settings | ({} if scoring.bounded else {"normalize": True})
        if not scoring.bounded:
            scorer = Normalised.of(scorer, items >= 0, view.workers())
        self.similarity = Comparison(scorer, items, items).matrix(view.workers())
        if apart := int(np.isnan(self.similarity).sum()) // 2:
            log.warning("%s pairs share no aspect, and count as 1 apart.", f"{apart:,}")
        self.distance = clustering.distances(self.similarity)

    def result(
        self, groups: Array, names: list[str] | None, tree: Array | None, **tests: Array
    ) -> Clustering:
        view, selection, numbers = self.view, self.selection, self.selection.numbers
        grouping = clustering.Grouping.of(self.similarity, self.distance, groups)
        silhouette = round(float(grouping.silhouettes.mean()), 6) if groups.any() else None
        attrs = view.provenance(**self.settings, silhouette=silhouette)
        columns = view.gene_columns(numbers) if self.genes else view.term_columns(numbers, "id")
        columns["status"] = list(selection.status)
        for place in np.setdiff1d(selection.counted, self.places):
            columns["status"][place] = "no group"
        listed = Listed(selection.kind, selection.names, columns, self.places)
        described = [self._describe(self.numbers[grouping.members[n]]) for n in range(len(grouping.members))]
        components = self.genes.similarity.leading_components(self.genes.items) if self.genes else None
        tables = tables_of(listed, grouping, names, described, tests, attrs)
        return Clustering(*tables, labelled_matrix(listed, self.similarity, attrs), tree, components)

    def _describe(self, items: Array) -> Described:
        view = self.view
        if self.genes:
            pattern, found = describe_genes([*map(view.corpus, view.aspects)], items)
        else:
            sizes = {one: view.information(one, "descendants").counts for one in view.aspects_of(items)}
            pattern, found = describe_terms([(view.graph(one), sizes[one]) for one in sizes], items)
        texts = view.term_columns(np.array([one.term for one in found]))
        return Described(pattern.format(*texts["name"]), texts["term"], texts["name"], found[0].members)


def cluster(
    view: DatasetView, items: Any, study: StudyOptions, cut: CutOptions, scoring: GeneScoring
) -> Clustering:
    given = read_items(view.resolver, items, None, [study.group_column, study.p_column, study.effect_column])
    with collected_notices():
        holds_terms = bool(term_columns(given)) and name_rows(view.resolver, given, None).kind == "term"
    selection = select(
        view, given if holds_terms and not study.selecting else hits_of(view.resolver, given, study)
    )
    scored = _Scored(view, selection, selection.counted, scoring)
    with progress.task("Clustering"):
        tree = clustering.ward(scored.distance)
        count, cut_by = clustering.chosen_count(scored.distance, tree, cut.k, cut.height)
        if count > len(scored.places):
            raise InputError(
                f"{len(scored.places)} {selection.kind}s cannot make {count} clusters", option="k"
            )
        groups = clustering.numbered_by_first(clustering.cut(tree, count), scored.places)
        scored.settings.update(k=count, cut=cut_by)
        return scored.result(groups, None, tree)


def evaluate(
    view: DatasetView, given: Any, group_column: str | int | None, scoring: GeneScoring
) -> Clustering:
    if isinstance(given, Column) or is_file(given) or hasattr(table_of(given), "columns"):
        named, texts = read_group_table(view.resolver, given, group_column)
        pairs = [pair for pair in zip(named.names, texts, strict=True) if pair[0]]
        selection = select(view, named)
        from_gokin = {"cluster", "label", "silhouette"} <= set(named.table.header)
    else:
        pairs, settings = read_grouping(view.resolver, given)
        selection, from_gokin = select(view, [item for item, _ in pairs]), False
        selection.settings.update(settings)
    group_of: dict[int, str] = {}
    for item, group in pairs:
        place = selection.places[item]
        number = selection.numbers[place]
        if group and selection.scorable[place] and group_of.setdefault(number, group) != group:
            raise InputError(
                f"{item} is in two groups, {group_of[number]} and {group}; "
                "silhouettes need separate groups, and `gokin sim sets` compares ones that overlap"
            )
    places = np.array([place for place in selection.counted if selection.numbers[place] in group_of], int)
    if ungrouped := [selection.names[place] for place in np.setdiff1d(selection.counted, places)]:
        log.warning("%d have no group, and are left out: %s", len(ungrouped), a_few(ungrouped))
    scored = _Scored(view, selection, places, scoring)
    numbers = {label: number for number, label in enumerate(dict.fromkeys(group_of.values()))}
    if lost := [group for group in {group: None for _, group in pairs} if group and group not in numbers]:
        log.warning("%d groups have no member that can be scored: %s", len(lost), a_few(lost))
    groups = np.array([numbers[group_of[item]] for item in scored.numbers])
    p_values, corrected = np.full((2, len(numbers)), np.nan)
    if from_gokin and all(map(str.isdecimal, numbers)) and clustering.is_ward_cut(scored.distance, groups):
        log.warning("These clusters were made from the same scores, so they get no p-value.")
    elif scored.genes:
        test = GroupTest.of(scored.genes.similarity, terms_of(view), np.flatnonzero(view.population()))
        p_values = test.p_values(Sets.of_pairs(groups, scored.numbers, len(numbers)))
        corrected[p_values > 0] = adjusted(p_values[p_values > 0], "bh")
    return scored.result(groups, list(numbers), None, p_value=p_values, p_adjusted=corrected)
