"""Which of two genes' terms a combination matches, and through which ancestor."""

from typing import NamedTuple

import numpy as np
lazy from scipy.optimize import linear_sum_assignment

from gokin.analytics.arrays import Array
from gokin.analytics.similarity.between_genes import GeneSimilarity
from gokin.analytics.similarity.tiles import Comparison


class TermMatch(NamedTuple):
    term_a: int
    term_b: int
    score: float
    ancestor: int  # the most informative common one, or -1
    why: str
    aspect: str


def term_matches(
    similarity: GeneSimilarity, aspect: str, left: Array, right: Array, ic: Array, names: tuple[str, str]
) -> list[TermMatch]:
    """Between the nodes of two genes with these names."""
    ingredients, scoring = similarity.ingredients[aspect], similarity.scoring
    graph, matches = ingredients.graph, []
    scores = Comparison(ingredients.scorer(scoring.method), left, right).matrix(similarity.workers)
    for (row, column), why in _cells(scores, scoring.combination, *names).items():
        a, b = left[row], right[column]
        common = np.intersect1d(graph.ancestors[a], graph.ancestors[b])[::-1]
        ancestor = graph.terms[common[ic[common].argmax()]] if len(common) else -1
        matches.append(TermMatch(graph.terms[a], graph.terms[b], scores[row, column], ancestor, why, aspect))
    return matches


def _cells(scores: Array, combination: str, a: str, b: str) -> dict[tuple[int, int], str]:
    """The cells that the combination draws on, and why."""
    if combination == "mean":
        return dict.fromkeys(np.ndindex(scores.shape), "every pair")
    if combination == "optimal":
        return dict.fromkeys(zip(*linear_sum_assignment(scores, maximize=True), strict=True), "assigned")
    cells = dict.fromkeys(enumerate(scores.argmax(axis=1).tolist()), f"best for {a}")
    for column, row in enumerate(scores.argmax(axis=0).tolist()):
        cells[row, column] = "best for both" if (row, column) in cells else f"best for {b}"
    return cells
