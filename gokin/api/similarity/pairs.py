"""The scores of given pairs of genes, and why one pair scores as it does."""

from typing import TYPE_CHECKING, Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.similarity.matching import term_matches
from gokin.api.selection import select_genes
from gokin.api.similarity.preparation import for_genes, gene_texts
from gokin.errors import InputError, a_few
from gokin.loader.lists.items import as_text, is_file
from gokin.loader.lists.pairs import read_pair_table
from gokin.notices import log
from gokin.options.similarity import TERM_MATCHINGS, GeneScoring
from gokin.options.tables import Column
from gokin.output.gene_tables import PAIR_COLUMNS, pair_columns
from gokin.output.result import table
from gokin.store.views.view import DatasetView

if TYPE_CHECKING:
    import pandas as pd


def pair_table(
    view: DatasetView,
    against: DatasetView | None,
    pairs: Any,
    other_column: str | int | None,
    scoring: GeneScoring,
) -> "pd.DataFrame":
    import pandas as pd

    other = against or view
    if isinstance(pairs, Column) or is_file(pairs) or hasattr(pairs, "columns"):
        read = read_pair_table(
            pairs,
            known=lambda name: view.resolver.knows(name) or other.resolver.knows(name),
            other_column=other_column,
        )
        typed, carried, settings = read.first + read.second, read.others(PAIR_COLUMNS), read.settings
    else:
        pairs, carried, settings = list(pairs), {}, {}
        if odd := [repr(pair) for pair in pairs if isinstance(pair, str) or len(pair) != 2]:
            raise InputError(f"each pair must hold two genes, unlike {a_few(odd, 2)}")
        typed = [as_text(pair[side]) for side in (0, 1) for pair in pairs]
    codes, names = pd.factorize(np.array(typed, object))
    left, right = np.split(codes, 2)
    if against is None:
        first = second = select_genes(view, names)
    else:
        (left, own), (right, theirs) = pd.factorize(left), pd.factorize(right)
        first = select_genes(view, names[own], "First genes")
        second = select_genes(other, names[theirs], "Second genes")
    prepared = for_genes(view, first.numbers, scoring, second.numbers if against else None, against)
    scores = prepared.scorer.pairs(left, right + len(first.names) if against else right, view.workers())
    if unscored := int(np.isnan(scores).sum()):
        log.warning("%s of %s pairs have no score.", f"{unscored:,}", f"{len(scores):,}")
    sides = gene_texts(view, first), left, gene_texts(other, second), right
    columns = pair_columns(*sides, score=scores, percentile=prepared.percentiles(scores))
    settings = first.settings | second.settings | settings | prepared.settings
    return table(columns | carried, view.provenance(**settings))


def explain(
    view: DatasetView, against: DatasetView | None, a: str, b: str, scoring: GeneScoring
) -> "pd.DataFrame":
    if scoring.combination not in TERM_MATCHINGS:
        raise InputError(
            f"{scoring.combine} matches no terms to explain; combine by {', '.join(TERM_MATCHINGS)}",
            option="combine",
        )
    other = against or view
    first = select_genes(view, [a], "First gene").numbers
    second = select_genes(other, [b], "Second gene").numbers
    prepared = for_genes(view, first, scoring, second, against)
    scores = prepared.scorer.pairs(np.array([0]), np.array([1]), view.workers())
    if np.isnan(scores[0]):
        raise InputError(f"{a} and {b} do not both have terms in {' or '.join(view.aspects)}")
    score, percentile = round(float(scores[0]), 6), round(float(prepared.percentiles(scores)[0]), 6)
    log.info("%s and %s score %.3g, above %g%% of random pairs.", a, b, score, 1000 * percentile // 1 / 10)
    matches = []
    for aspect, sets in prepared.items.direct.items():
        if sets.sizes.all():
            ic = view.information(aspect, view.ic_method(scoring.method)).ic
            matches += term_matches(prepared.similarity, aspect, sets[0], sets[1], ic, (a, b))
    matches.sort(key=lambda match: -match.score)
    terms_a, terms_b, scores, ancestors, whys, aspects = map(np.array, zip(*matches, strict=True))
    columns = {
        **view.term_columns(terms_a, "term_a", "name_a"),
        **view.term_columns(terms_b, "term_b", "name_b"),
        "score": scores,
        **view.term_columns(ancestors, "ancestor", "ancestor_name"),
        "evidence_a": _evidence(view, first[0], terms_a),
        "evidence_b": _evidence(other, second[0], terms_b),
        "match": whys.tolist(),
        "aspect": aspects.tolist(),
    }
    symbols = [view.dataset.symbols[first[0]], other.dataset.symbols[second[0]]]
    return table(
        columns,
        view.provenance(
            **prepared.settings, genes=[a, b], symbols=symbols, score=score, percentile=percentile
        ),
    )


def _evidence(view: DatasetView, gene: int, terms: Array) -> list[str]:
    dataset = view.dataset
    own = np.flatnonzero((dataset.gene == gene) & view.filter.passed(dataset))
    codes = (np.unique(dataset.evidence[own[dataset.term[own] == term]]) for term in terms)
    return ["|".join(dataset.evidence_codes[code] for code in some) for some in codes]
