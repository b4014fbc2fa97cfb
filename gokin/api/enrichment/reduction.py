"""Put a result's significant rows under their themes, for `enrich`, `gsea` and `summarize` alike."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.enrichment import themes
from gokin.analytics.enrichment.regulation import signs_of_names, signs_of_terms
from gokin.analytics.enrichment.themes import Findings, Grouping
from gokin.errors import InputError
from gokin.spelling import spelled
from gokin.store.views.view import DatasetView

MOST_COMPARED = 20_000  # terms, in one square matrix of similarities


def reduced(
    view: DatasetView,
    parts: Sequence[Findings],
    ids: Sequence[str],
    names: Sequence[str],
    terms: Array | None,
    above: float | None,
    *,
    small_first: bool = False,
) -> tuple[Array, dict[str, Any]]:
    """Return the order of the rows, best theme first, and the columns to add, which are in that order.

    The rows are the sets of all `parts`, one part after another, and no theme spans two parts. `terms` has
    their numbers in the ontology, or is None for other gene sets. `above` groups by similarity,
    and then `small_first` lets the sets that could be themes lead before any larger one.
    """
    signs = signs_of_names(names) if terms is None else signs_of_terms(view.ontology, terms)
    groupings, explained, start = [], [], 0
    for part in parts:
        rows = slice(start, start := start + len(part))
        if above is None:
            part = part if terms is None else replace(part, depths=_depths(view, terms[rows]))
            grouping = themes.by_explained_hits(part, signs[rows])
        else:
            _expect_comparable(len(part))
            similarity = themes.gene_overlap(part.genes)
            if terms is not None and len(part):
                np.fmax(similarity, _lin_similarity(view, terms[rows]), out=similarity)
            later = small_first & ~np.isin(np.arange(len(part)), part.candidates)
            order = np.lexsort((part.log_p, later))
            grouping = themes.by_similarity(order, part.log_p, similarity, above, signs[rows])
        counts = np.zeros(len(part), np.int64)
        counts[grouping.themes] = themes.further_hits(part, grouping.themes)
        groupings.append(grouping)
        explained.append(counts[grouping.leader])
    order, columns = _arranged(groupings, _joined([part.log_p for part in parts]), ids, names)
    return order, {**columns, "further_hits": _joined(explained)[order]}


def _arranged(
    groupings: Sequence[Grouping], log_p: Array, ids: Sequence[str], names: Sequence[str]
) -> tuple[Array, dict[str, Any]]:
    """Interleave the parts' themes by p-value, each part keeping its own order. A theme's row leads it."""
    starts = np.cumsum([0, *(len(one.leader) for one in groupings)])
    leader = _joined([one.leader + start for one, start in zip(groupings, starts, strict=False)])
    leaders = _joined([one.themes + start for one, start in zip(groupings, starts, strict=False)])
    strength = _joined([np.maximum.accumulate(one.log_p) for one in groupings])
    rank = np.zeros(len(leader), np.int64)
    rank[leaders[np.argsort(strength, kind="stable")]] = np.arange(len(leaders))
    order = np.lexsort((log_p, leader != np.arange(len(leader)), rank[leader]))
    shown = leader[order].tolist()
    return order, {
        "representative": [ids[row] for row in shown],
        "representative_name": [names[row] for row in shown],
    }


def _depths(view: DatasetView, terms: Array) -> Array:
    """Of terms in one aspect."""
    graphs = map(view.graph, view.aspects_of(terms))
    return _joined([graph.level[graph.nodes[terms]] for graph in graphs])


def _expect_comparable(count: int) -> None:
    if count > MOST_COMPARED:
        raise InputError(
            f"{count:,} terms are too many to group by similarity, which takes {MOST_COMPARED:,}; "
            f"lower {spelled('max_p')}",
            option="max_p",
        )


def _lin_similarity(view: DatasetView, terms: Array) -> Array:
    from gokin.analytics.similarity.tiles import Comparison
    from gokin.api.similarity.preparation import for_terms
    from gokin.options.similarity import TermScoring

    items = np.arange(len(terms))
    scorer = for_terms(view, terms, TermScoring()).scorer
    return Comparison(scorer, items, items).matrix(view.workers())


def _joined(arrays: Sequence[Array]) -> Array:
    return np.concatenate([np.empty(0, np.int64), *arrays])
