"""Matrices of terms, genes and gene sets, and of genes' prototype features."""

from dataclasses import replace
from typing import Any

lazy import pandas as pd

from gokin.analytics.similarity.chance import AgainstChance
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.similarity.tiles import Comparison
from gokin.api.selection import genes_or_all, select_lists, select_terms
from gokin.api.similarity.named_prototypes import scorers
from gokin.errors import a_few
from gokin.loader.lists.gene_sets import sets_to_compare
from gokin.loader.studies.hits import hits_of
from gokin.notices import log
from gokin.options.similarity import GeneScoring, TermScoring
from gokin.options.studies import StudyOptions
from gokin.output.matrices import Matrix
from gokin.output.result import labelled
from gokin.spelling import spelled
from gokin.store.views.similarities import for_terms, population_of, terms_of
from gokin.store.views.view import DatasetView


def _matrix(
    view: DatasetView, kind: str, labels: list[list[str]], scorer: Scorer, settings: dict[str, Any]
) -> Matrix:
    comparison, attrs = Comparison.of_sides(scorer, *map(len, labels)), view.provenance(**settings)
    return Matrix(kind, labels[0], labels[-1], attrs, comparison, view.threads, view.snapshot.release.stamp)


def term_matrix(view: DatasetView, terms: Any, others: Any, scoring: TermScoring) -> Matrix:
    sides = [select_terms(view, terms)]
    sides += [] if others is None else [select_terms(view, others, "Second list")]
    scorer, settings = for_terms(view, scoring, *(side.numbers for side in sides))
    if len(settings["aspect"]) > 1:
        log.info("Terms of different aspects have no similarity, so those cells are empty.")
    settings = sides[0].settings | sides[-1].settings | settings
    return _matrix(view, "term", [side.names for side in sides], scorer, settings)


def gene_matrix(
    view: DatasetView,
    against: DatasetView | None,
    genes: Any,
    others: Any,
    study: StudyOptions,
    scoring: GeneScoring,
) -> Matrix:
    sides, other = [genes_or_all(view, hits_of(view.resolver, genes, study))], against or view
    if others is not None or against:
        sides.append(genes_or_all(other, hits_of(other.resolver, others, StudyOptions()), "Second list"))
    prepared = scorers(view, scoring, against).of_genes(*(side.numbers for side in sides))
    symbols = (view.dataset.symbols, sides[0].numbers), (other.dataset.symbols, sides[-1].numbers)
    settings = sides[0].settings | sides[-1].settings | prepared.settings
    return replace(
        _matrix(view, "gene", [side.names for side in sides], prepared.scorer, settings), symbols=symbols
    )


def set_matrix(view: DatasetView, sets: Any, others: Any, raw: bool, scoring: GeneScoring) -> Matrix:
    """A set is scored like one gene that has all its members' terms."""
    sides = [sets_to_compare(one) for one in ([sets] if others is None else [sets, others])]
    named = [(name, *genes) for side in sides for name, genes in side.items()]
    selection, places = select_lists(view, [genes for _, *genes in named])
    members = selection.members_of(places)
    identities = {one: place for place, one in enumerate(dict.fromkeys(named))}
    if empty := [one[0] for one, size in zip(named, members.sizes, strict=True) if not size]:
        log.warning("%d sets have no gene with terms: %s", len(empty), a_few(empty))
    prepared = scorers(view, scoring).of_items(
        terms_of(view).pooled(members), [identities[one] for one in named]
    )
    settings = {**selection.settings, **prepared.settings, "against_chance": not raw}
    if raw or not len(members.members):
        return _matrix(view, "set", [list(side) for side in sides], prepared.scorer, settings)
    scorer = AgainstChance.of(prepared.similarity, prepared.items, members.sizes, population_of(view))
    if scorer.has_gaps:
        log.warning(
            "At some of these sizes random sets already score 1, so those cells are empty. Use another "
            f"{spelled('combine')}, or {spelled('raw', True)} for the plain scores."
        )
    settings["normalize"] |= not scoring.bounded
    return _matrix(view, "set", [list(side) for side in sides], scorer, settings)


def feature_table(view: DatasetView, genes: Any, components: bool, scoring: GeneScoring) -> pd.DataFrame:
    selection = genes_or_all(view, genes)
    prepared = scorers(view, scoring).of_genes(selection.numbers)
    attrs = view.provenance(**selection.settings | prepared.settings)
    return labelled(*prepared.feature_table(components), "gene", selection.names, attrs)
