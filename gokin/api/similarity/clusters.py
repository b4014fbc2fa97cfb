"""Clusters of genes or terms, and the evaluation of groups that a user brings."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from gokin import progress
from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.description import Description, describe_genes, describe_terms
from gokin.analytics.enrichment.p_values import adjusted
from gokin.analytics.similarity import clustering
from gokin.analytics.similarity.chance import GroupTest
from gokin.analytics.similarity.composite import Normalised
from gokin.analytics.similarity.tiles import Comparison
from gokin.api.list_reading import is_file, name_rows, read_group_table, read_grouping, read_items, table_of
from gokin.api.selection import OK, Selection, select
from gokin.api.similarity.items import for_genes, for_terms, terms_of
from gokin.api.studies.hits import hits_of
from gokin.api.view import DatasetView
from gokin.errors import InputError, a_few
from gokin.loader.tables.names import term_columns
from gokin.notices import collected_notices, log
from gokin.options.similarity import CutOptions, GeneScoring
from gokin.options.studies import StudyOptions
from gokin.options.tables import Column
from gokin.output.result import stamped, table

if TYPE_CHECKING:
    import pandas as pd

CLUSTER_ITEMS = 25_000


@dataclass(frozen=True, eq=False)
class Clustering:
    """Groups of genes or terms, and how well they hold together.

    `members` has a row for every name given, and `summary` one for every group. `similarity` is the
    matrix of the items that were scored. `linkage` is scipy's tree over its rows, or None for given groups.
    """

    members: "pd.DataFrame" = field(repr=False)
    summary: "pd.DataFrame"
    similarity: "pd.DataFrame" = field(repr=False)
    linkage: Array | None = field(repr=False)
    _of_prototypes: tuple[Array, Array] | None = field(repr=False)

    @cached_property
    def components(self) -> "pd.DataFrame":
        """Each scored item's PC1 and PC2: of its prototype features, or else of its row of the matrix."""
        import pandas as pd

        points, shares = self._of_prototypes or clustering.principal_coordinates(
            clustering.distances(self.similarity.to_numpy())
        )
        frame = pd.DataFrame(points, self.similarity.index, ["PC1", "PC2"])
        return stamped(frame, {**self.similarity.attrs, "variance_shares": shares.tolist()})


class _Scored:
    """Some items of a selection in the order of their ids, so that the input's order cannot break a tie."""

    def __init__(self, view: DatasetView, selection: Selection, places: Array, scoring: GeneScoring) -> None:
        if not 2 <= len(places) <= CLUSTER_ITEMS:
            raise InputError(
                f"clusters and their pictures take from 2 to {CLUSTER_ITEMS:,} {selection.kind}s that can be "
                f"scored, and there are {len(places):,}"
            )
        self.view, self.selection, self.places = (
            view,
            selection,
            places[np.argsort(selection.numbers[places])],
        )
        self.numbers, items = selection.numbers[self.places], np.arange(len(places))
        self.genes = None if selection.kind == "term" else for_genes(view, self.numbers, scoring)
        scorer, settings = (
            (self.genes.scorer, self.genes.settings)
            if self.genes
            else for_terms(view, self.numbers, scoring.between_terms())
        )
        self.settings = selection.settings | settings | ({} if scoring.bounded else {"normalize": True})
        if not scoring.bounded:
            scorer = Normalised.of(scorer, items >= 0, view.workers())
        self.similarity = Comparison(scorer, items, items).matrix(view.workers())
        if apart := int(np.isnan(self.similarity).sum()) // 2:
            log.warning("%s pairs share no aspect, and count as 1 apart.", f"{apart:,}")
        self.distance = clustering.distances(self.similarity)

    def describe(self, items: Array) -> list[Description]:
        view = self.view
        if self.genes:
            return describe_genes([*map(view.corpus, view.aspects)], items)
        graphs = [
            (view.graph(one), view.information(one, "descendants").counts) for one in view.aspects_of(items)
        ]
        return describe_terms(graphs, items)


def cluster(
    view: DatasetView, items: Any, study: StudyOptions, cut: CutOptions, scoring: GeneScoring
) -> Clustering:
    given = read_items(view, items, None, [study.group_column, study.p_column, study.effect_column])
    with collected_notices():
        holds_terms = bool(term_columns(given)) and name_rows(view, given, None).kind == "term"
    selection = select(view, given if holds_terms and not study.selecting else hits_of(view, given, study))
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
        return _summarised(scored, groups, np.arange(1, count + 1), tree, {})


def evaluate(
    view: DatasetView, given: Any, group_column: str | int | None, scoring: GeneScoring
) -> Clustering:
    if isinstance(given, Column) or is_file(given) or hasattr(table_of(given), "columns"):
        named, texts = read_group_table(view, given, group_column)
        pairs, selection = (
            [pair for pair in zip(named.names, texts, strict=True) if pair[0]],
            select(view, named),
        )
        from_gokin = {"cluster", "label", "silhouette"} <= set(named.table.header)
    else:
        pairs, settings = read_grouping(view, given)
        selection, from_gokin = select(view, [item for item, _ in pairs]), False
        selection.settings.update(settings)
    group_of: dict[int, str] = {}
    for item, group in pairs:
        place = selection.places[item]
        if (
            group
            and selection.scorable[place]
            and group_of.setdefault(selection.numbers[place], group) != group
        ):
            raise InputError(
                f"{item} is in two groups, {group_of[selection.numbers[place]]} and {group}; "
                "silhouettes need separate groups, and `gokin sim sets` compares ones that overlap"
            )
    places = np.array([place for place in selection.counted if selection.numbers[place] in group_of], int)
    if ungrouped := [selection.names[place] for place in np.setdiff1d(selection.counted, places)]:
        log.warning("%d have no group, and are left out: %s", len(ungrouped), a_few(ungrouped))
    scored = _Scored(view, selection, places, scoring)
    numbers = {label: number for number, label in enumerate(dict.fromkeys(group_of.values()))}
    if lost := [
        group for group in dict.fromkeys(group for _, group in pairs) if group and group not in numbers
    ]:
        log.warning("%d groups have no member that can be scored: %s", len(lost), a_few(lost))
    groups = np.array([numbers[group_of[item]] for item in scored.numbers])
    p_values, corrected = np.full((2, len(numbers)), np.nan)
    if from_gokin and all(map(str.isdecimal, numbers)) and clustering.is_ward_cut(scored.distance, groups):
        log.warning("These clusters were made from the same scores, so they get no p-value.")
    elif scored.genes:
        test = GroupTest.of(scored.genes.similarity, terms_of(view), np.flatnonzero(view.population()))
        p_values = test.p_values(Sets.of_pairs(groups, scored.numbers, len(numbers)))
        corrected[p_values > 0] = adjusted(p_values[p_values > 0], "bh")
    return _summarised(
        scored, groups, np.array([*numbers], object), None, {"p_value": p_values, "p_adjusted": corrected}
    )


def _summarised(
    scored: _Scored, groups: Array, names: Array, tree: Array | None, tests: dict[str, Array]
) -> Clustering:
    import pandas as pd

    view, selection, places, kind = scored.view, scored.selection, scored.places, scored.selection.kind
    widths, inside = (
        clustering.silhouettes(scored.distance, groups),
        Sets.of_pairs(groups, np.arange(len(groups)), len(names)),
    )
    attrs = view.provenance(
        **scored.settings, silhouette=round(float(widths.mean()), 6) if len(names) > 1 else None
    )
    cohesions = (clustering.cohesion(scored.similarity, inside[n]) for n in range(len(names)))
    mean, median, mad, medoids = map(np.array, zip(*cohesions, strict=True))
    found = [scored.describe(scored.numbers[inside[n]]) for n in range(len(names))]
    described = [view.term_columns(np.array([one.term for one in some])) for some in found]
    covered, ids = (
        np.array([some[0].members for some in found]),
        pd.array(names, "str" if tree is None else "Int64"),
    )
    about = (
        view.gene_columns(selection.numbers) if scored.genes else view.term_columns(selection.numbers, "id")
    )
    shown = "symbol" if scored.genes else "name"
    typed, symbols = (
        [texts[place] for place in places[medoids]] for texts in (selection.names, about[shown])
    )
    shares = np.ones(len(names)) if scored.genes else covered / inside.sizes
    labels = _labels(
        [one["name"][0] for one in described], shares, [a or b for a, b in zip(symbols, typed, strict=True)]
    )
    summary = {
        "cluster": ids,
        "size": inside.sizes,
        "label": labels,
        "median": median,
        "mad": mad,
        "silhouette": np.bincount(groups, widths) / inside.sizes,
        **({"mean": mean, **tests} if tests else {}),
        "medoid": typed,
        "label_members": covered,
        "terms": ["|".join(one["term"]) for one in described],
        "term_names": ["|".join(one["name"]) for one in described],
        f"medoid_{shown}": symbols,
    }
    group_at, width_at = np.full(len(selection.names), -1), np.full(len(selection.names), np.nan)
    group_at[places], width_at[places] = groups, widths
    members = {
        kind: selection.names,
        "cluster": ids.take(group_at, allow_fill=True),
        "label": np.array([*labels, ""], object)[group_at].tolist(),
        "silhouette": width_at,
        **about,
        "status": [
            "no group" if one == OK and at < 0 else one
            for one, at in zip(selection.status, group_at, strict=True)
        ],
    }
    index = pd.Index([selection.names[place] for place in places], name=kind)
    similarity = stamped(pd.DataFrame(scored.similarity, index, index.rename(None), copy=False), attrs)
    components = scored.genes.similarity.leading_components(scored.genes.items) if scored.genes else None
    return Clustering(table(members, attrs), table(summary, attrs), similarity, tree, components)


def _labels(terms: list[str], shares: Array, medoids: list[str]) -> list[str]:
    """A label that holds for only a share of the members says so. Equal labels also name their medoids."""
    labels = [
        term if share == 1 else f"{'mostly' if share > 0.5 else 'partly'} {term}"
        for term, share in zip(terms, shares, strict=True)
    ]
    uses = Counter(labels)
    return [
        f"{one} (like {medoid})" if uses[one] > 1 else one
        for one, medoid in zip(labels, medoids, strict=True)
    ]
