"""The columns that every over-representation result has, whether of terms, gene sets or categories."""

from itertools import chain, pairwise
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets, renumber
from gokin.analytics.enrichment.overrepresentation import Tests
from gokin.api.enrichment.study import Study

_ROWS_AT_ONCE = 50_000


def list_column(study: Study, tests: Tests) -> dict[str, list[str]]:
    return {"list": np.array(study.names, object)[tests.lists].tolist()} if study.named else {}


def count_columns(tests: Tests, direction: str) -> dict[str, Any]:
    counts, expected = tests.counts, tests.counts.expected
    return {
        "p_value": np.exp(tests.log_p),
        "p_adjusted": tests.p_adjusted,
        "fold_change": np.divide(
            counts.study, expected, out=np.full(len(expected), np.nan), where=expected > 0
        ),
        "study_count": counts.study,
        "study_size": counts.study_size,
        "background_count": counts.background,
        "background_size": counts.background_size,
        "expected": expected,
        "direction": [direction] * len(expected),
    }


def gene_columns(study: Study, hits: Sets) -> dict[str, list[str]]:
    """Each row's hits as they were typed, and by symbol. `hits` are places in the study's lists."""
    shown = np.flatnonzero(np.bincount(hits.members))
    places, numbers = renumber(study.usable.members[shown])
    genes, number_of = np.empty(len(places), np.int64), np.empty(len(study.genes.members), np.int64)
    genes[numbers], number_of[shown] = study.genes.members[shown], numbers
    typed, symbols = [study.selection.names[place] for place in places.tolist()], study.sets.symbols(genes)
    rows = Sets(hits.starts, number_of[hits.members])
    texts = joined(typed, rows)
    return {"genes": texts, "symbols": texts if symbols == typed else joined(symbols, rows)}


def joined(names: list[str], rows: Sets) -> list[str]:
    """Each set of places in `names`, with "|" between them. Many rows are cut from one long text."""
    pieces = np.array([f"{name}|" for name in names], object)
    lengths = np.fromiter(map(len, pieces), np.int64, len(pieces))
    texts: list[str] = []
    for first in range(0, len(rows), _ROWS_AT_ONCE):
        starts: Array = rows.starts[first : first + _ROWS_AT_ONCE + 1]
        members = rows.members[starts[0] : starts[-1]]
        text, cuts = (
            "".join(pieces[members].tolist()),
            np.r_[0, np.cumsum(lengths[members])][starts - starts[0]],
        )
        texts += [text[start : end - 1] if start < end else "" for start, end in pairwise(cuts.tolist())]
    return texts


def stacked(parts: list[dict[str, Any]]) -> dict[str, Any]:
    """The columns of several tables, one below another."""
    return {
        name: list(chain.from_iterable(part[name] for part in parts))
        if isinstance(first, list)
        else np.concatenate([part[name] for part in parts])
        for name, first in parts[0].items()
    }
