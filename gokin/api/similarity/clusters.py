"""Clusters of genes or terms, and the evaluation of groups that a user brings."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from gokin import progress
from gokin.analytics.arrays import Array, Sets
from gokin.analytics.similarity import clustering
from gokin.analytics.similarity.composite import normalised
from gokin.analytics.similarity.description import Description, describe
from gokin.analytics.similarity.tiles import Comparison
from gokin.api.selection import OK, Selection, read_groups, select
from gokin.api.similarity import items as scorers
from gokin.api.view import DatasetView
from gokin.errors import InputError, a_few
from gokin.notices import log
from gokin.options.similarity import GeneScoring
from gokin.options.tables import Items
from gokin.output.result import stamped, table

if TYPE_CHECKING:
    import pandas as pd

CLUSTER_ITEMS = 25_000
_DESCRIBING_TERMS = 3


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
    _embedding: scorers.Embedding | None = field(repr=False)

    @cached_property
    def components(self) -> "pd.DataFrame":
        """Each scored item's PC1 and PC2: of its prototype features, or else of its row of the matrix."""
        import pandas as pd

        if self._embedding is None:
            points, shares = clustering.principal_coordinates(
                clustering.distances(self.similarity.to_numpy())
            )
        else:
            points, features = self._embedding.components[:, :2], self._embedding.features
            shares = points.var(axis=0) / max(features.var(axis=0, dtype=np.float64).sum(), 1e-30)
        frame = pd.DataFrame(points, self.similarity.index, ["PC1", "PC2"])
        return stamped(frame, {**self.similarity.attrs, "variance_shares": shares.tolist()})


@dataclass(frozen=True, eq=False)
class _Scored:
    """The counted items in the order of their ids, so that the input's order cannot break a tie."""

    selection: Selection
    places: Array
    similarity: Array
    distance: Array
    prepared: scorers.Prepared


def _score(view: DatasetView, selection: Selection, places: Array, scoring: GeneScoring) -> _Scored:
    if not 2 <= len(places) <= CLUSTER_ITEMS:
        raise InputError(
            f"clusters and their pictures take from 2 to {CLUSTER_ITEMS:,} {selection.kind}s that can be "
            f"scored, and there are {len(places):,}"
        )
    places = places[np.argsort(selection.numbers[places])]
    numbers, items = selection.numbers[places], np.arange(len(places))
    if selection.kind == "term":
        prepared = scorers.for_terms(view, numbers, scoring.between_terms())
    else:
        prepared = scorers.for_genes(view, numbers, scoring)
    similarity = Comparison(prepared.scorer, items, items).matrix(view.workers())
    if not scoring.bounded:
        similarity = normalised(similarity, similarity.diagonal()[:, None], similarity.diagonal())
        prepared.settings["normalize"] = True
    if apart := int(np.isnan(similarity).sum()) // 2:
        log.warning("%s pairs share no aspect, and count as 1 apart.", f"{apart:,}")
    return _Scored(selection, places, similarity, clustering.distances(similarity), prepared)


def cluster(
    view: DatasetView, items: Items, k: int | str | None, height: float | None, scoring: GeneScoring
) -> Clustering:
    if k is not None and height is not None:
        raise InputError("cut the tree by --k or by --height, not both")
    if height is not None and not height >= 0:
        raise InputError("--height must be 0 or more")
    if k is not None and not (str(k).lower() == "silhouette" or (str(k).isdecimal() and int(k) > 0)):
        raise InputError(f"the number of clusters must be 1 or more, or silhouette, not {k!r}")
    selection = select(view, items)
    scored = _score(view, selection, selection.counted, scoring)
    with progress.task("Clustering"):
        tree, cut_by = clustering.ward(scored.distance), "k" if k else "default"
        if height is not None:
            count, cut_by = clustering.count_at_height(tree, height), f"height {height:g}"
        elif str(k).lower() == "silhouette":
            count, cut_by = clustering.count_by_silhouette(scored.distance, tree), "silhouette"
        else:
            count = int(k or clustering.readable_count(tree))
        if count > len(scored.places):
            raise InputError(f"{len(scored.places)} {selection.kind}s cannot make {count} clusters")
        groups = clustering.cut(tree, count)
        first_places = np.full(count, len(selection.names))
        np.minimum.at(first_places, groups, scored.places)
        groups = np.argsort(np.argsort(first_places))[groups]
        return _evaluated(view, scored, groups, np.arange(1, count + 1), tree, {"k": count, "cut": cut_by})


def evaluate(view: DatasetView, given: Any, scoring: GeneScoring) -> Clustering:
    pairs = read_groups(view, given)
    selection = select(view, [item for item, _ in pairs])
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
    scored, labels = _score(view, selection, places, scoring), list(dict.fromkeys(group_of.values()))
    if lost := [
        group for group in dict.fromkeys(group for _, group in pairs) if group and group not in labels
    ]:
        log.warning("%d groups have no member that can be scored: %s", len(lost), a_few(lost))
    numbers = {label: number for number, label in enumerate(labels)}
    groups = np.array([numbers[group_of[item]] for item in selection.numbers[scored.places]])
    return _evaluated(view, scored, groups, np.array(labels, object), None, {})


def _evaluated(
    view: DatasetView,
    scored: _Scored,
    groups: Array,
    labels: Array,
    tree: Array | None,
    settings: dict[str, Any],
) -> Clustering:
    import pandas as pd

    selection, places = scored.selection, scored.places
    widths = clustering.silhouettes(scored.distance, groups)
    mean = None if len(labels) < 2 else round(float(widths.mean()), 6)
    attrs = view.provenance(**scored.prepared.settings, **settings, silhouette=mean)
    inside = Sets.of_pairs(groups, np.arange(len(groups)), len(labels))
    median, mad, medoids = zip(
        *(clustering.cohesion(scored.similarity, inside[n]) for n in range(len(labels))), strict=True
    )
    found = [
        _describe(view, selection.kind, selection.numbers[places[inside[n]]]) for n in range(len(labels))
    ]
    described = [view.term_columns(np.array([one.term for one in some])) for some in found]
    names, cluster_ids = (
        np.array(selection.names, object),
        pd.array(labels, "Int64" if tree is not None else "str"),
    )
    medoid_names = names[places[list(medoids)]].tolist()
    summary = {
        "cluster": cluster_ids,
        "size": inside.sizes,
        "label": _labels([one["name"][0] for one in described], medoid_names),
        "median": np.array(median),
        "mad": np.array(mad),
        "silhouette": np.bincount(groups, widths) / inside.sizes,
        "medoid": medoid_names,
        "label_members": np.array([some[0].members for some in found]),
        "terms": ["|".join(one["term"]) for one in described],
        "term_names": ["|".join(one["name"]) for one in described],
    }
    group_at, width_at = np.full(len(names), -1), np.full(len(names), np.nan)
    group_at[places], width_at[places] = groups, widths
    is_term = selection.kind == "term"
    members = {
        selection.kind: selection.names,
        "cluster": cluster_ids.take(group_at, allow_fill=True),
        "label": np.array([*summary["label"], ""], object)[group_at].tolist(),
        "silhouette": width_at,
        **(view.term_columns(selection.numbers, "id") if is_term else view.gene_columns(selection.numbers)),
        "status": [
            "no group" if one == OK and at < 0 else one
            for one, at in zip(selection.status, group_at, strict=True)
        ],
    }
    index = pd.Index(names[places].tolist(), name=selection.kind)
    similarity = stamped(pd.DataFrame(scored.similarity, index, index.rename(None), copy=False), attrs)
    embeddings = scored.prepared.embeddings
    embedding = embeddings[0] if len(embeddings) == 1 else None
    return Clustering(table(members, attrs), table(summary, attrs), similarity, tree, embedding)


def _labels(names: list[str], medoids: list[str]) -> list[str]:
    """Groups with the same best term are told apart by their medoids."""
    uses = Counter(names)
    return [
        f"{name} (like {medoid})" if uses[name] > 1 else name
        for name, medoid in zip(names, medoids, strict=True)
    ]


def _describe(view: DatasetView, kind: str, items: Array) -> list[Description]:
    """Genes are set against the dataset's genes, and terms against the ontology's terms."""
    found = []
    if kind == "gene":
        for corpus in map(view.corpus, view.aspects):
            total = int(np.count_nonzero(corpus.genes.sizes))
            found += describe(
                corpus.graph, corpus.closed.take(items), corpus.gene_counts, total, _DESCRIBING_TERMS
            )
    else:
        for aspect in view.aspects_of(items):
            graph, counts = view.graph(aspect), view.information(aspect, "descendants").counts
            nodes = graph.nodes[items]
            found += describe(
                graph, graph.ancestors.take(nodes[nodes >= 0]), counts, len(graph), _DESCRIBING_TERMS
            )
    return sorted(found, key=lambda one: (one.members * 3 < len(items), one.log_p))[:_DESCRIBING_TERMS]
