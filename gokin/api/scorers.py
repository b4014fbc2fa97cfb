"""Build the scorer for some genes, gene sets or terms, over the aspects in play."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from gokin.analytics import prototypes
from gokin.analytics.arrays import Array, Sets
from gokin.analytics.composite import Aspect, OverAspects
from gokin.analytics.measures import TERM_MEASURES
from gokin.analytics.scorer import Scorer
from gokin.analytics.scoring import gene_scorer
from gokin.analytics.tiles import Comparison
from gokin.api.analysis import Analysis
from gokin.api.scoring import Scoring
from gokin.api.selection import read_names, select_genes
from gokin.errors import InputError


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


def sets_of(analysis: Analysis, aspect: str, genes: Array) -> Sets:
    """Each gene's nodes. The number -1 gives an empty set."""
    found = analysis.corpus(aspect).genes.take(genes[genes >= 0])
    sizes = np.zeros(len(genes), np.int64)
    sizes[genes >= 0] = found.sizes
    return Sets.of_sizes(sizes, found.members)


def for_terms(analysis: Analysis, terms: Array, scoring: Scoring) -> Prepared:
    """Each term is scored in its own aspect."""
    aspects, used = [], {}
    for aspect in analysis.aspects_of(terms):
        nodes = analysis.nodes(aspect, terms)
        used[aspect] = nodes[nodes >= 0]
        scorer = TERM_MEASURES[str(scoring.measure)](analysis.ingredients(aspect, scoring))
        aspects.append(Aspect(scorer, nodes.clip(min=0), nodes >= 0))
    return Prepared(OverAspects(aspects), {"aspect": list(used), **_settings(analysis, scoring, used)})


def for_genes(analysis: Analysis, genes: Array, scoring: Scoring) -> Prepared:
    return for_sets(analysis, lambda aspect: sets_of(analysis, aspect, genes), genes, scoring)


def for_sets(
    analysis: Analysis, sets_in: Callable[[str], Sets], identities: Array, scoring: Scoring
) -> Prepared:
    """`sets_in` gives every item's nodes in an aspect. Items of one identity are the same, given again."""
    if stray := scoring.weights.keys() - set(analysis.aspects):
        raise InputError(f"--weights names {min(stray)}, which --aspect does not")
    named = None if scoring.prototypes is None else read_names(analysis, scoring.prototypes, "gene")
    aspects, embeddings, used = [], [], {}
    for aspect in analysis.aspects:
        sets = sets_in(aspect)
        if not len(sets.members):
            continue
        used[aspect] = sets.members
        scorer: Scorer
        if scoring.combine == "prototypes":
            embeddings.append(_embed(analysis, aspect, sets, identities, scoring, named))
            scorer = prototypes.Cosine.of(embeddings[-1].components)
        else:
            scorer = _between_sets(analysis, aspect, sets, scoring, str(scoring.combine))
        aspects.append(Aspect(scorer, np.arange(len(sets)), sets.sizes > 0, scoring.weights.get(aspect, 1.0)))
    settings = _settings(analysis, scoring, used)
    if embeddings:
        settings["prototypes"] = [len(one.prototypes) for one in embeddings]
        settings["prototypes_hash"] = hashlib.sha256(
            b"".join(one.prototypes.tobytes() for one in embeddings)
        ).hexdigest()
        settings["components"] = [one.components.shape[1] for one in embeddings]
    return Prepared(OverAspects(aspects, scoring.sum_aspects), settings, embeddings)


def _settings(analysis: Analysis, scoring: Scoring, used: dict[str, Array]) -> dict[str, Any]:
    ic = analysis.ic_settings(analysis.ic_method(scoring.measure), used) if scoring.uses_ic else {}
    return {**scoring.settings(), **ic}


def _between_sets(analysis: Analysis, aspect: str, sets: Sets, scoring: Scoring, combine: str) -> Scorer:
    ingredients = analysis.ingredients(aspect, scoring)
    return gene_scorer(ingredients, sets, scoring.measure, combine, scoring.normalize, analysis.workers())


def _embed(
    analysis: Analysis, aspect: str, sets: Sets, identities: Array, scoring: Scoring, named: list[str] | None
) -> Embedding:
    genes, present = analysis.corpus(aspect).genes, sets.sizes > 0
    if named is None:
        chosen = prototypes.best_annotated(genes)
    else:
        selection = select_genes(analysis, named, "Prototypes", (aspect,))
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
    pool = queried + genes.take(np.flatnonzero(genes.sizes)) if scoring.fit == "dataset" else queried
    scorer = _between_sets(analysis, aspect, pool + genes.take(chosen), scoring, scoring.prototype_combine)
    # The matrix is narrow, so tall tiles take no more memory, and score the prototypes' terms less often.
    height = max(scorer.tile_size, scorer.tile_size**2 // len(chosen))
    comparison = Comparison(scorer, np.arange(len(pool)), len(pool) + np.arange(len(chosen)), height)
    scores = comparison.matrix(analysis.workers())
    fitted = prototypes.Components.fit(
        scores[len(queried) :] if scoring.fit == "dataset" else scores[distinct]
    )
    features, components = (
        np.zeros((len(sets), len(chosen)), np.float32),
        np.zeros((len(sets), fitted.axes.shape[1])),
    )
    features[present], components[present] = scores[: len(queried)], fitted.project(scores[: len(queried)])
    return Embedding(aspect, chosen, present, features, components)
