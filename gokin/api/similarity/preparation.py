"""Prepare the scorer of some genes, gene sets or terms, and the settings that describe it."""

import hashlib
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.similarity import prototypes
from gokin.analytics.similarity.between_genes import GeneSimilarity
from gokin.analytics.similarity.chance import percentiles, random_pair_scores
from gokin.analytics.similarity.composite import Aspect, OverAspects
from gokin.analytics.similarity.gene_terms import GeneTerms
from gokin.analytics.similarity.measures import Ingredients
from gokin.analytics.similarity.scorer import Scorer
from gokin.api.selection import Selection, select_genes
from gokin.errors import InputError
from gokin.loader.lists.items import read_names
from gokin.options.similarity import GeneScoring, TermScoring
from gokin.spelling import spelled
from gokin.store.views.view import DatasetView


def _ingredients(view: DatasetView, aspect: str, scoring: TermScoring) -> Ingredients:
    if not scoring.uses_ic:
        view.expect_no_ic(scoring.method)
    # Where no IC is read, `descendants` stands in, as it needs no annotation.
    method = view.ic_method(scoring.method) if scoring.uses_ic else "descendants"
    build = partial(
        Ingredients, view.graph(aspect), view.information(aspect, method), *scoring.fussimeg_weights
    )
    return (
        view.once(("ingredients", aspect, method), build)
        if scoring.alpha is scoring.beta is None
        else build()
    )


def _settings(view: DatasetView, scoring: TermScoring, used: dict[str, Array]) -> dict[str, Any]:
    ic = view.ic_settings(view.ic_method(scoring.method), used) if scoring.uses_ic else {}
    return {**scoring.settings(), **ic}


def term_scorer(view: DatasetView, aspect: str, scoring: TermScoring) -> Scorer:
    """A scorer of the nodes of the aspect's graph."""
    return _ingredients(view, aspect, scoring).scorer(scoring.method)


class PreparedTerms(NamedTuple):
    scorer: Scorer  # of items 0, 1, 2 and so on
    settings: dict[str, Any]


def for_terms(view: DatasetView, terms: Array, scoring: TermScoring) -> PreparedTerms:
    """Each term is scored in its own aspect."""
    nodes = {aspect: view.nodes(aspect, terms) for aspect in view.aspects_of(terms)}
    aspects = [
        Aspect(term_scorer(view, name, scoring), one.clip(min=0), one >= 0) for name, one in nodes.items()
    ]
    used = {aspect: one[one >= 0] for aspect, one in nodes.items()}
    return PreparedTerms(OverAspects(aspects), {"aspect": list(used), **_settings(view, scoring, used)})


def terms_of(view: DatasetView) -> GeneTerms:
    return GeneTerms({aspect: view.corpus(aspect).genes for aspect in view.aspects})


def population_of(view: DatasetView) -> GeneTerms:
    return terms_of(view).take(np.flatnonzero(view.population()))


def against_settings(other: DatasetView | None) -> dict[str, Any]:
    if other is None:
        return {}
    name = other.snapshot.name
    return {"against": name, "against_hash": other.snapshot.release.datasets[name].hash}


@dataclass(frozen=True, eq=False)
class PreparedGenes:
    view: DatasetView
    against: DatasetView | None
    similarity: GeneSimilarity
    items: GeneTerms
    settings: dict[str, Any]

    @cached_property
    def scorer(self) -> Scorer:
        return self.similarity.scorer(self.items)

    def percentiles(self, scores: Array) -> Array:
        def sample() -> Array:
            others = population_of(self.against) if self.against else None
            return random_pair_scores(self.similarity, population_of(self.view), others)

        key = "random pairs", repr({**self.settings, "unannotated_terms": ""})
        return percentiles(
            scores, sample() if self.settings.get("fit") == "query" else self.view.once(key, sample)
        )


def for_genes(
    view: DatasetView,
    genes: Array,
    scoring: GeneScoring,
    others: Array | None = None,
    against: DatasetView | None = None,
) -> PreparedGenes:
    """The items are the genes, followed by any `others`, which are those of `against` if it is given."""
    items = terms_of(view).take(genes)
    if others is not None:
        items += terms_of(against or view).take(others)
        genes = np.r_[genes, others + (len(view.dataset.ids) if against else 0)]
    return for_items(view, items, genes, scoring, against)


def for_items(
    view: DatasetView,
    items: GeneTerms,
    identities: Array,
    scoring: GeneScoring,
    against: DatasetView | None = None,
) -> PreparedGenes:
    """Items of one identity are the same, given again."""
    if stray := scoring.aspect_weights.keys() - set(view.aspects):
        raise InputError(
            f"{spelled('weights')} names {min(stray)}, which {spelled('aspect')} does not", option="weights"
        )
    used = {
        aspect: sets.members
        for aspect, sets in items.direct.items()
        if any(len(side.corpus(aspect).genes.members) for side in (view, against or view))
    }
    similarity = GeneSimilarity(
        scoring, {one: _ingredients(view, one, scoring) for one in used}, view.workers()
    )
    settings = {**against_settings(against), **_settings(view, scoring, used)}
    if scoring.combination == "prototypes":
        named = None if scoring.prototypes is None else read_names(view.resolver, scoring.prototypes, "gene")
        fitted = {aspect: _fit(view, aspect, similarity, named, items, identities) for aspect in used}
        similarity, numbers = replace(similarity, prototypes=fitted), [one.numbers for one in fitted.values()]
        settings["prototypes"] = list(map(len, numbers))
        settings["prototypes_hash"] = hashlib.sha256(b"".join(map(bytes, numbers))).hexdigest()
        settings["components"] = [one.components.axes.shape[1] for one in fitted.values()]
    return PreparedGenes(view, against, similarity, items, settings)


def _fit(
    view: DatasetView,
    aspect: str,
    similarity: GeneSimilarity,
    named: list[str] | None,
    items: GeneTerms,
    identities: Array,
) -> prototypes.Prototypes:
    corpus, scoring = view.corpus(aspect), similarity.scoring
    if named is None:
        chosen = prototypes.best_annotated(corpus.counted_genes)
    else:
        selection = select_genes(view, named, "Prototypes", (aspect,))
        chosen = selection.numbers[selection.counted]
    if len(chosen) < 2:
        raise InputError(f"at least two prototypes need terms in {aspect}", option="prototypes")
    fit = partial(similarity.fit_prototypes, aspect, chosen, corpus.genes.take(chosen))
    if scoring.fit != "query":
        key = "prototypes", aspect, repr(scoring.settings()), chosen.tobytes()
        return view.once(key, partial(fit, corpus.counted_genes))
    distinct = items.direct[aspect].take(np.unique(identities, return_index=True)[1])
    if (count := np.count_nonzero(distinct.sizes)) < prototypes.FEWEST_TO_FIT:
        raise InputError(
            f"{spelled('fit', 'query')} needs {prototypes.FEWEST_TO_FIT} genes with {aspect} terms, and "
            f"there are {count}: on fewer, even close relatives score near -1. "
            f"Use {spelled('fit', 'dataset')}",
            option="fit",
        )
    return fit(distinct)


def gene_texts(
    view: DatasetView, selection: Selection, *, repeats_count: bool = True
) -> dict[str, list[str]]:
    status = selection.status_by_name if repeats_count else selection.status
    return {"gene": selection.names, **view.gene_columns(selection.numbers), "status": status}
