"""A view's scorers of genes, gene sets or terms, and the settings that describe them."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any, NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, looked_up
from gokin.analytics.similarity import prototypes
from gokin.analytics.similarity.between_genes import GeneSimilarity
from gokin.analytics.similarity.chance import percentiles, random_pair_scores
from gokin.analytics.similarity.composite import Aspect, OverAspects
from gokin.analytics.similarity.gene_terms import GeneTerms
from gokin.analytics.similarity.matching import TermMatch, term_matches
from gokin.analytics.similarity.measures import Ingredients
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.similarity.tiles import Comparison
from gokin.errors import InputError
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


def for_terms(view: DatasetView, scoring: TermScoring, *lists: Array) -> PreparedTerms:
    """Each term is scored in its own aspect."""
    terms = np.concatenate(lists)
    nodes = {aspect: view.nodes(aspect, terms) for aspect in view.aspects_of(terms)}
    aspects = [
        Aspect(term_scorer(view, name, scoring), one.clip(min=0), one >= 0) for name, one in nodes.items()
    ]
    used = {aspect: one[one >= 0] for aspect, one in nodes.items()}
    return PreparedTerms(OverAspects(aspects), {"aspect": list(used), **_settings(view, scoring, used)})


def terms_of(view: DatasetView) -> GeneTerms:
    return GeneTerms({aspect: view.corpus(aspect).genes for aspect in view.aspects})


def population_of(view: DatasetView) -> GeneTerms:
    return terms_of(view).take(view.population())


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

    def feature_table(self, components: bool) -> tuple[Array, list[str]]:
        """The items' similarities to the prototypes, or their principal components, with column names."""
        similarity, blocks, labels = self.similarity, [np.empty((len(self.items), 0), np.float32)], []
        for aspect, fitted in similarity.prototypes.items():
            blocks.append(
                (similarity.components if components else similarity.features)(
                    aspect, self.items.direct[aspect]
                )
            )
            names = looked_up(self.view.dataset.ids, fitted.numbers)
            names = [f"PC{n + 1}" for n in range(blocks[-1].shape[1])] if components else names
            labels += [f"{aspect}:{name}" for name in names] if len(self.view.aspects) > 1 else names
        return np.hstack(blocks, dtype=np.float32), labels

    def matches(self, names: tuple[str, str]) -> list[TermMatch]:
        """Between the terms of the two items, best first."""
        method, found = self.view.ic_method(self.similarity.scoring.method), []
        for aspect, sets in self.items.direct.items():
            if sets.sizes.all():
                ic = self.view.information(aspect, method).ic
                found += term_matches(self.similarity, aspect, sets[0], sets[1], ic, names)
        return sorted(found, key=lambda match: -match.score)


@dataclass(frozen=True, eq=False)
class GeneScorers:
    view: DatasetView
    against: DatasetView | None
    scoring: GeneScoring
    named_prototypes: Callable[[str], Array] | None  # the user's own, in an aspect

    def of_genes(self, genes: Array, others: Array | None = None) -> PreparedGenes:
        """The items are the genes, followed by any `others`, which are those of `against` if it is given."""
        items = terms_of(self.view).take(genes)
        if others is not None:
            items += terms_of(self.against or self.view).take(others)
            genes = np.r_[genes, others + (len(self.view.dataset.ids) if self.against else 0)]
        return self.of_items(items, genes)

    def among(self, genes: Array, targets: Array, tile_size: int | None) -> tuple[PreparedGenes, Comparison]:
        """For neighbours. A gene that is also a target is one item, and so is not its own neighbour."""
        if self.against:
            prepared = self.of_genes(genes, targets)
            return prepared, replace(
                Comparison.of_sides(prepared.scorer, len(genes), len(targets)), tile_size=tile_size
            )
        items = np.union1d(targets, genes)
        prepared, columns = self.of_genes(items), np.searchsorted(items, targets)
        rows = columns if np.array_equal(genes, targets) else np.searchsorted(items, genes)
        return prepared, Comparison(prepared.scorer, rows, columns, tile_size)

    def of_items(self, items: GeneTerms, identities: Sequence[int] | Array) -> PreparedGenes:
        """Items of one identity are the same, given again."""
        view, against, scoring = self.view, self.against, self.scoring
        if stray := scoring.aspect_weights.keys() - set(view.aspects):
            raise InputError(
                f"{spelled('weights')} names {min(stray)}, which {spelled('aspect')} does not",
                option="weights",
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
            fitted = {aspect: self._fit(aspect, similarity, items, identities) for aspect in used}
            similarity = replace(similarity, prototypes=fitted)
            numbers = [one.numbers for one in fitted.values()]
            settings["prototypes"] = list(map(len, numbers))
            settings["prototypes_hash"] = hashlib.sha256(b"".join(map(bytes, numbers))).hexdigest()
            settings["components"] = [one.components.axes.shape[1] for one in fitted.values()]
        return PreparedGenes(view, against, similarity, items, settings)

    def _fit(
        self, aspect: str, similarity: GeneSimilarity, items: GeneTerms, identities: Sequence[int] | Array
    ) -> prototypes.Prototypes:
        view, scoring, named = self.view, self.scoring, self.named_prototypes
        corpus = view.corpus(aspect)
        chosen = named(aspect) if named else prototypes.best_annotated(corpus.counted_genes)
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
