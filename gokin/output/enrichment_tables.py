"""The tables of over-representation, whether of terms, gene sets or categories."""

from itertools import pairwise
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets, renumber
from gokin.analytics.enrichment.gene_lists import GeneLists
from gokin.analytics.enrichment.gene_sets import GeneSets
from gokin.analytics.enrichment.list_test import ListTest
from gokin.analytics.enrichment.overrepresentation import Tests
from gokin.analytics.enrichment.theme_rows import ThemedRows

_ROWS_AT_ONCE = 50_000


def enrichment_columns(found: ListTest, themes: ThemedRows | None) -> dict[str, Any]:
    lists, tests = found.lists, found.tests.take(themes.order) if themes else found.tests
    return {
        **lists.sets.named(tests.labels),
        **list_column(lists, tests),
        "aspect": lists.sets.aspects(tests.labels),
        **count_columns(tests, found.options.direction),
        **theme_columns(lists.sets, themes),
        **hit_columns(lists, tests.hits),
    }


def theme_columns(sets: GeneSets, themes: ThemedRows | None) -> dict[str, Any]:
    if themes is None:
        return {}
    named = sets.named(themes.leader, "representative", "representative_name")
    return {**named, "further_hits": themes.further_hits}


def list_column(lists: GeneLists, tests: Tests) -> dict[str, list[str]]:
    return {"list": np.array(lists.names, object)[tests.lists].tolist()} if lists.named else {}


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


def hit_columns(lists: GeneLists, hits: Sets) -> dict[str, list[str]]:
    """Each row's hits as they were typed, and by symbol. `hits` are places in the lists."""
    shown = np.flatnonzero(np.bincount(hits.members))
    places, numbers = renumber(lists.usable.members[shown])
    genes, number_of = np.empty(len(places), np.int64), np.empty(len(lists.genes.members), np.int64)
    genes[numbers], number_of[shown] = lists.genes.members[shown], numbers
    typed, symbols = [lists.selection.names[place] for place in places.tolist()], lists.sets.symbols(genes)
    rows = hits.renumbered(number_of)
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
