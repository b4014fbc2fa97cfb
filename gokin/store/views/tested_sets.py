"""A view's gene sets: its GO terms, or a user's sets in its genes' numbers."""

from functools import partial
from typing import Any

from gokin.analytics.arrays import Array
from gokin.analytics.enrichment.gene_sets import GeneSets, GivenSets, GoTerms
from gokin.errors import a_few, blaming
from gokin.loader.lists.gene_sets import given_sets
from gokin.notices import log
from gokin.store.views.view import DatasetView
lazy from gokin.analytics.similarity.tiles import Comparison
lazy from gokin.options.similarity import TermScoring
lazy from gokin.store.views.similarities import for_terms


def go_terms(view: DatasetView, aspects: tuple[str, ...] | None = None) -> GoTerms:
    corpora = {aspect: view.corpus(aspect) for aspect in aspects or view.aspects}
    return GoTerms(view.ontology, view.dataset, corpora, partial(_similarity, view))


def _similarity(view: DatasetView, terms: Array) -> Array:
    return Comparison.of_sides(for_terms(view, TermScoring(), terms).scorer, len(terms)).matrix(
        view.workers()
    )


@blaming("sets")
def gene_sets(view: DatasetView, sets: Any) -> GeneSets:
    """The view's terms, or else the sets of a GMT file or of {name: genes}."""
    if sets is None:
        return go_terms(view)
    if isinstance(sets, GivenSets) and sets.dataset is view.dataset:
        return sets
    given, source = (sets.given, sets.settings["sets"]) if isinstance(sets, GivenSets) else given_sets(sets)
    found = GivenSets(view.dataset, view.aspects, view.resolver, given, source)
    names, unknown = len(found.also_known), found.unknown
    typed = f" The other {len(unknown):,} are compared as typed: {a_few(unknown)}" if unknown else ""
    log.info(
        f"{source}: {len(given):,} sets, whose {names:,} names include "
        f"{names - len(unknown):,} of dataset {view.snapshot.name}.{typed}"
    )
    return found
