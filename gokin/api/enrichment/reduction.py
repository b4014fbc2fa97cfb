"""Put a result's significant rows under their themes, for `enrich`, `gsea` and `summarize` alike."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.enrichment import theme_rows
from gokin.analytics.enrichment.regulation import signs_of_names, signs_of_terms
from gokin.analytics.enrichment.themes import Findings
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
    if above is None:
        depths = None if terms is None else lambda rows: _depths(view, terms[rows])
        found = theme_rows.by_explained_hits(parts, signs, depths)
    else:
        _expect_comparable(max(map(len, parts), default=0))
        meaning = None if terms is None else lambda rows: _lin_similarity(view, terms[rows])
        found = theme_rows.by_similarity(parts, signs, meaning, above, small_first=small_first)
    leaders = found.leader.tolist()
    return found.order, {
        "representative": [ids[row] for row in leaders],
        "representative_name": [names[row] for row in leaders],
        "further_hits": found.further_hits,
    }


def _depths(view: DatasetView, terms: Array) -> Array:
    """Of terms in one aspect."""
    graphs = map(view.graph, view.aspects_of(terms))
    return next((graph.level[graph.nodes[terms]] for graph in graphs), terms)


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
