"""Long tables of genes, in which a few different texts fill many rows."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from gokin.analytics.arrays import Array, DatasetArrays, OntologyArrays, Sets, renumber
from gokin.analytics.corpus import AnnotationFilter
from gokin.analytics.similarity.matching import TermMatch
from gokin.analytics.similarity.neighbours import Ranking, ranked_rows

# Each different gene's name as typed, id, symbol and status.
Genes = Mapping[str, list[str]]
_PAIR_COLUMNS = (
    "gene_a",
    "gene_b",
    "score",
    "id_a",
    "id_b",
    "status_a",
    "status_b",
    "percentile",
    "symbol_a",
    "symbol_b",
)


def _texts_at(texts: list[str], places: Array) -> Any:
    """The place -1 gives an empty text."""
    return pd.array([*texts, ""], "str").take(places)


def pair_columns(first: Genes, left: Array, second: Genes, right: Array, **scores: Array) -> dict[str, Any]:
    columns: dict[str, Any] = dict.fromkeys(_PAIR_COLUMNS) | scores
    for letter, genes, places in (("a", first, left), ("b", second, right)):
        columns.update({f"{name}_{letter}": _texts_at(texts, places) for name, texts in genes.items()})
    return columns


def match_columns(
    matches: list[TermMatch],
    ontology: OntologyArrays,
    accepted: AnnotationFilter,
    first: tuple[DatasetArrays, int],
    second: tuple[DatasetArrays, int],
) -> dict[str, Any]:
    """The matched terms of two genes, each of which comes with its dataset."""
    terms_a, terms_b, scores, ancestors, whys, aspects = map(np.array, zip(*matches, strict=True))
    return {
        **ontology.columns(terms_a, "term_a", "name_a"),
        **ontology.columns(terms_b, "term_b", "name_b"),
        "score": scores,
        **ontology.columns(ancestors, "ancestor", "ancestor_name"),
        "evidence_a": accepted.evidence_of(*first, terms_a),
        "evidence_b": accepted.evidence_of(*second, terms_b),
        "match": whys.tolist(),
        "aspect": aspects.tolist(),
    }


def neighbour_columns(genes: Genes, asked: Array, targets: Genes, best: Ranking) -> dict[str, Any]:
    """The ranking has a row for each of the genes that `asked` marks, and the targets as its columns."""
    places, ranks, found, scores = ranked_rows(best, asked, len(genes["gene"]))
    return {
        "gene": _texts_at(genes["gene"], places),
        "neighbour": _texts_at(targets["id"], found),
        "neighbour_symbol": _texts_at(targets["symbol"], found),
        "score": scores,
        "rank": pd.arrays.IntegerArray(ranks + 1, found < 0),
        **{name: _texts_at(genes[name], places) for name in ("id", "symbol", "status")},
    }


def candidate_columns(
    genes: Genes, ranked: Array, others: Array, scores: Array, terms: Sets, ontology: OntologyArrays
) -> dict[str, Any]:
    """The `ranked` places have a score and terms, and the `others` follow them."""
    places = np.r_[ranked, others]
    distinct, numbers = renumber(terms.members)
    term_texts = ontology.columns(distinct)
    ranks, unranked = np.arange(1, len(places) + 1), len(others)
    starts = np.pad(terms.starts, (0, unranked), "edge")

    def joined(texts: list[str]) -> Any:
        # In Python, joining a whole genome's rows would take longer than the regression.
        lists = pa.ListArray.from_arrays(starts, pa.array(texts, pa.string()).take(numbers))
        return pd.array(pc.binary_join(lists, "|"), "str")

    return {
        **{name: _texts_at(genes[name], places) for name in ("gene", "symbol")},
        "score": np.pad(scores, (0, unranked), constant_values=np.nan),
        "rank": pd.arrays.IntegerArray(ranks, ranks > len(scores)),
        "term_names": joined(term_texts["name"]),
        "terms": joined(term_texts["term"]),
        **{name: _texts_at(genes[name], places) for name in ("id", "status")},
    }
