"""Why two genes score as they do: which terms matched, through which ancestor, on what evidence."""

from typing import TYPE_CHECKING

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.similarity.combinations import REDUCTIONS
from gokin.analytics.similarity.tiles import Comparison
from gokin.api.selection import select_genes
from gokin.api.similarity.comparisons import across
from gokin.api.similarity.items import term_scorer
from gokin.api.view import DatasetView
from gokin.errors import InputError
from gokin.options.similarity import GeneScoring
from gokin.output.result import table

if TYPE_CHECKING:
    import pandas as pd


def explain(view: DatasetView, a: str, other: DatasetView, b: str, scoring: GeneScoring) -> "pd.DataFrame":
    if scoring.combination not in (explainable := [*REDUCTIONS, "optimal"]):
        raise InputError(
            f"{scoring.combine} matches no terms to explain; combine by {', '.join(explainable)}"
        )
    first, second = select_genes(view, [a], "First gene"), select_genes(other, [b], "Second gene")
    prepared = across(view, first.numbers, other, second.numbers, scoring)
    score = prepared.scorer.pairs(np.array([0]), np.array([1]), view.workers())[0]
    if np.isnan(score):
        raise InputError(f"{a} and {b} do not both have terms in {' or '.join(view.aspects)}")
    rows = []
    for aspect in view.aspects:
        left, right = (
            view.corpus(aspect).genes[first.numbers[0]],
            other.corpus(aspect).genes[second.numbers[0]],
        )
        if not (len(left) and len(right)):
            continue
        graph = view.graph(aspect)
        ic = view.information(aspect, view.ic_method(scoring.measure)).ic
        scores = Comparison(term_scorer(view, aspect, scoring), left, right).matrix(view.workers())
        for (row, column), why in _matches(scores, scoring.combination, a, b).items():
            common = np.intersect1d(graph.ancestors[left[row]], graph.ancestors[right[column]])[::-1]
            ancestor = graph.terms[common[ic[common].argmax()]] if len(common) else -1
            rows.append(
                (
                    graph.terms[left[row]],
                    graph.terms[right[column]],
                    scores[row, column],
                    ancestor,
                    why,
                    aspect,
                )
            )
    rows.sort(key=lambda row: -row[2])
    terms_a, terms_b, scores, ancestors, whys, aspects = map(np.array, zip(*rows, strict=True))
    columns = {
        **view.term_columns(terms_a, "term_a", "name_a"),
        **view.term_columns(terms_b, "term_b", "name_b"),
        "score": scores,
        **view.term_columns(ancestors, "ancestor", "ancestor_name"),
        "evidence_a": _evidence(view, first.numbers[0], terms_a),
        "evidence_b": _evidence(other, second.numbers[0], terms_b),
        "match": whys.tolist(),
        "aspect": aspects.tolist(),
    }
    return table(columns, view.provenance(**prepared.settings, genes=[a, b], score=round(float(score), 6)))


def _matches(scores: Array, combine: str, a: str, b: str) -> dict[tuple[int, int], str]:
    """The cells that the combination draws on."""
    if combine == "mean":
        return dict.fromkeys(np.ndindex(scores.shape), "every pair")
    if combine == "optimal":
        from scipy.optimize import linear_sum_assignment

        return dict.fromkeys(zip(*linear_sum_assignment(scores, maximize=True), strict=True), "assigned")
    matches = dict.fromkeys(enumerate(scores.argmax(axis=1).tolist()), f"best for {a}")
    for column, row in enumerate(scores.argmax(axis=0).tolist()):
        matches[row, column] = "best for both" if (row, column) in matches else f"best for {b}"
    return matches


def _evidence(view: DatasetView, gene: int, terms: Array) -> list[str]:
    dataset = view.dataset
    own = np.flatnonzero((dataset.gene == gene) & view.filter.passed(dataset))
    codes = (np.unique(dataset.evidence[own[dataset.term[own] == term]]) for term in terms)
    return ["|".join(dataset.evidence_codes[code] for code in some) for some in codes]
