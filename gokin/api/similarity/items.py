"""Build the scorer for some genes, gene sets or terms, over the aspects in play."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.similarity import prototypes
from gokin.analytics.similarity.assembly import gene_scorer
from gokin.analytics.similarity.composite import Aspect, OverAspects
from gokin.analytics.similarity.measures import TERM_MEASURES, Ingredients
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.similarity.tiles import Comparison
from gokin.api.selection import read_names, select_genes
from gokin.api.view import DatasetView
from gokin.errors import InputError
from gokin.options.similarity import GeneScoring, TermScoring


@dataclass(frozen=True, eq=False)
class Prepared:
    """A scorer of items 0, 1, 2 and so on, and the settings behind it."""

    scorer: Scorer
    settings: dict[str, Any]
    embeddings: list["Embedding"] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Embedding:
    """Items as similarities to prototype genes, and those features after PCA. Rows are 0 where absent."""

    aspect: str
    prototypes: Array
    present: Array
    features: Array
    components: Array


def sets_of(view: DatasetView, aspect: str, genes: Array) -> Sets:
    """Each gene's nodes. The number -1 gives an empty set."""
    found = view.corpus(aspect).genes.take(genes[genes >= 0])
    sizes = np.zeros(len(genes), np.int64)
    sizes[genes >= 0] = found.sizes
    return Sets.of_sizes(sizes, found.members)


def _ingredients(view: DatasetView, aspect: str, scoring: TermScoring) -> Ingredients:
    if not scoring.uses_ic:
        view.expect_no_ic(scoring.method)
    # Where no IC is read, `universal` stands in, as it needs no annotation.
    method = view.ic_method(scoring.method) if scoring.uses_ic else "universal"
    return Ingredients(view.graph(aspect), view.information(aspect, method), *scoring.fussimeg_weights)


def term_scorer(view: DatasetView, aspect: str, scoring: TermScoring) -> Scorer:
    """A scorer of the nodes of the aspect's graph."""
    return TERM_MEASURES[scoring.method](_ingredients(view, aspect, scoring))


def for_terms(view: DatasetView, terms: Array, scoring: TermScoring) -> Prepared:
    """Each term is scored in its own aspect."""
    aspects, used = [], {}
    for aspect in view.aspects_of(terms):
        nodes = view.nodes(aspect, terms)
        used[aspect] = nodes[nodes >= 0]
        scorer = term_scorer(view, aspect, scoring)
        aspects.append(Aspect(scorer, nodes.clip(min=0), nodes >= 0))
    return Prepared(OverAspects(aspects), {"aspect": list(used), **_settings(view, scoring, used)})


def for_genes(view: DatasetView, genes: Array, scoring: GeneScoring) -> Prepared:
    return for_sets(view, lambda aspect: sets_of(view, aspect, genes), genes, scoring)


def for_sets(
    view: DatasetView, sets_in: Callable[[str], Sets], identities: Array, scoring: GeneScoring
) -> Prepared:
    """`sets_in` gives every item's nodes in an aspect. Items of one identity are the same, given again."""
    if stray := scoring.aspect_weights.keys() - set(view.aspects):
        raise InputError(f"--weights names {min(stray)}, which --aspect does not")
    named = None if scoring.prototypes is None else read_names(view, scoring.prototypes, "gene")
    aspects, embeddings, used = [], [], {}
    for aspect in view.aspects:
        sets = sets_in(aspect)
        if not len(sets.members):
            continue
        used[aspect] = sets.members
        scorer: Scorer
        if scoring.combination == "prototypes":
            embeddings.append(_embed(view, aspect, sets, identities, scoring, named))
            scorer = prototypes.Cosine.of(embeddings[-1].components)
        else:
            scorer = _between_sets(view, aspect, sets, scoring, scoring.combination)
        aspects.append(
            Aspect(scorer, np.arange(len(sets)), sets.sizes > 0, scoring.aspect_weights.get(aspect, 1.0))
        )
    settings = _settings(view, scoring, used)
    if embeddings:
        settings["prototypes"] = [len(one.prototypes) for one in embeddings]
        settings["prototypes_hash"] = hashlib.sha256(
            b"".join(one.prototypes.tobytes() for one in embeddings)
        ).hexdigest()
        settings["components"] = [one.components.shape[1] for one in embeddings]
    return Prepared(OverAspects(aspects, scoring.sum_aspects), settings, embeddings)


def _settings(view: DatasetView, scoring: TermScoring, used: dict[str, Array]) -> dict[str, Any]:
    ic = view.ic_settings(view.ic_method(scoring.measure), used) if scoring.uses_ic else {}
    return {**scoring.settings(), **ic}


def _between_sets(view: DatasetView, aspect: str, sets: Sets, scoring: GeneScoring, combine: str) -> Scorer:
    ingredients = _ingredients(view, aspect, scoring)
    return gene_scorer(
        ingredients, sets, scoring.settings()["measure"], combine, scoring.normalized, view.workers()
    )


def _embed(
    view: DatasetView,
    aspect: str,
    sets: Sets,
    identities: Array,
    scoring: GeneScoring,
    named: list[str] | None,
) -> Embedding:
    genes, present = view.corpus(aspect).genes, sets.sizes > 0
    if named is None:
        chosen = prototypes.best_annotated(genes)
    else:
        selection = select_genes(view, named, "Prototypes", (aspect,))
        chosen = selection.numbers[selection.counted]
    if len(chosen) < 2:
        raise InputError(f"at least two prototypes need terms in {aspect}")
    distinct = np.unique(identities[present], return_index=True)[1]
    if scoring.fit == "query" and len(distinct) < prototypes.FEWEST_TO_FIT:
        raise InputError(
            f"--fit query needs {prototypes.FEWEST_TO_FIT} genes with {aspect} terms, and there are "
            f"{len(distinct)}: on fewer, even close relatives score near -1. Use --fit dataset"
        )
    queried = sets.take(np.flatnonzero(present))
    pool = queried + genes.take(np.flatnonzero(genes.sizes)) if scoring.fit != "query" else queried
    scorer = _between_sets(view, aspect, pool + genes.take(chosen), scoring, scoring.direct_combination)
    # The matrix is narrow, so tall tiles take no more memory, and score the prototypes' terms less often.
    height = max(scorer.tile_size, scorer.tile_size**2 // len(chosen))
    comparison = Comparison(scorer, np.arange(len(pool)), len(pool) + np.arange(len(chosen)), height)
    scores = comparison.matrix(view.workers())
    fitted = prototypes.Components.fit(scores[len(queried) :] if scoring.fit != "query" else scores[distinct])
    features, components = (
        np.zeros((len(sets), len(chosen)), np.float32),
        np.zeros((len(sets), fitted.axes.shape[1])),
    )
    features[present], components[present] = scores[: len(queried)], fitted.project(scores[: len(queried)])
    return Embedding(aspect, chosen, present, features, components)
