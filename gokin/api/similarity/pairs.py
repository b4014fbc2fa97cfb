"""The scores of given pairs of genes, and why one pair scores as it does."""

from typing import Any

import pandas as pd

from gokin.analytics.similarity.tiles import Comparison
from gokin.api.selection import select_genes
from gokin.api.similarity.named_prototypes import scorers
from gokin.errors import InputError
from gokin.loader.lists.pairs import read_pairs
from gokin.notices import log
from gokin.options.similarity import TERM_MATCHINGS, GeneScoring
from gokin.output.gene_tables import match_columns, pair_columns
from gokin.output.name_accounts import gene_texts
from gokin.store.views.view import DatasetView


def pair_table(
    view: DatasetView,
    against: DatasetView | None,
    given: Any,
    other_column: str | int | None,
    scoring: GeneScoring,
) -> pd.DataFrame:
    other = against or view
    pairs = read_pairs(
        given, lambda name: view.resolver.knows(name) or other.resolver.knows(name), other_column
    )
    (names, left), (other_names, right) = pairs.numbered(apart=against is not None)
    first = select_genes(view, names, "First genes" if against else "Genes")
    second = select_genes(against, other_names, "Second genes") if against else first
    prepared = scorers(view, scoring, against).of_genes(first.numbers, second.numbers if against else None)
    scores = prepared.scorer.pairs(left, right + len(names) if against else right, view.workers())
    sides = gene_texts(first, view.dataset), left, gene_texts(second, other.dataset), right
    columns = pair_columns(*sides, score=scores, percentile=prepared.percentiles(scores))
    found = view.frame(
        columns | pairs.others(columns),
        **first.settings | second.settings | pairs.settings | prepared.settings,
    )
    if unscored := len(found) - found["score"].count():
        log.warning(f"{unscored:,} of {len(found):,} pairs have no score.")
    return found


def explain(
    view: DatasetView, against: DatasetView | None, a: str, b: str, scoring: GeneScoring
) -> pd.DataFrame:
    if scoring.combination not in TERM_MATCHINGS:
        cause = f"{scoring.combine} matches no terms to explain; combine by {', '.join(TERM_MATCHINGS)}"
        raise InputError(cause, option="combine")
    other = against or view
    first = select_genes(view, [a], "First gene").numbers
    second = select_genes(other, [b], "Second gene").numbers
    prepared = scorers(view, scoring, against).of_genes(first, second)
    if not (matches := prepared.matches((a, b))):
        raise InputError(f"{a} and {b} do not both have terms in {' or '.join(view.aspects)}")
    scores = Comparison.of_sides(prepared.scorer, 1, 1).matrix(view.workers())[0]
    score, percentile = round(float(scores[0]), 6), round(float(prepared.percentiles(scores)[0]), 6)
    log.info("%s and %s score %.3g, above %g%% of random pairs.", a, b, score, 1000 * percentile // 1 / 10)
    columns = match_columns(
        matches, view.ontology, view.filter, (view.dataset, first[0]), (other.dataset, second[0])
    )
    symbols = [view.dataset.symbols[first[0]], other.dataset.symbols[second[0]]]
    return view.frame(
        columns, **prepared.settings, genes=[a, b], symbols=symbols, score=score, percentile=percentile
    )
