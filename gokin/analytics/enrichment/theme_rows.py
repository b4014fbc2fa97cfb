"""The rows of a whole result under their themes, where each aspect and sign has themes of its own."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.enrichment import themes
from gokin.analytics.enrichment.themes import Findings, Grouping

OfRows = Callable[[slice], Array]


class ThemedRows(NamedTuple):
    order: Array  # of the rows: the best theme's first, led by its own
    leader: Array  # the row of each one's theme, in that order
    further_hits: Array


def by_explained_hits(parts: Sequence[Findings], signs: Array, depths: OfRows | None) -> ThemedRows:
    """The rows are the sets of all `parts`, one part after another."""
    groupings = [
        themes.by_explained_hits(replace(part, depths=depths(rows)) if depths else part, signs[rows])
        for part, rows in _with_rows(parts)
    ]
    return _arranged(parts, groupings)


def by_similarity(
    parts: Sequence[Findings], signs: Array, meaning: OfRows | None, above: float, *, small_first: bool
) -> ThemedRows:
    """Sets are as alike as their genes or their `meaning`. With `small_first`, large sets lead last."""
    groupings = []
    for part, rows in _with_rows(parts):
        similarity = themes.gene_overlap(part.genes)
        if meaning and len(part):
            np.fmax(similarity, meaning(rows), out=similarity)
        later = small_first & ~np.isin(np.arange(len(part)), part.candidates)
        order = np.lexsort((part.log_p, later))
        groupings.append(themes.by_similarity(order, part.log_p, similarity, above, signs[rows]))
    return _arranged(parts, groupings)


def _with_rows(parts: Sequence[Findings]) -> list[tuple[Findings, slice]]:
    ends = np.cumsum([len(part) for part in parts], dtype=np.int64).tolist()
    return [(part, slice(end - len(part), end)) for part, end in zip(parts, ends, strict=True)]


def _arranged(parts: Sequence[Findings], groupings: Sequence[Grouping]) -> ThemedRows:
    """Interleave the parts' themes by p-value, each part keeping its own order."""
    leader, leaders, explained = [], [], []
    for (part, rows), grouping in zip(_with_rows(parts), groupings, strict=True):
        counts = np.zeros(len(part), np.int64)
        counts[grouping.themes] = themes.further_hits(part, grouping.themes)
        explained.append(counts[grouping.leader])
        leader.append(grouping.leader + rows.start)
        leaders.append(grouping.themes + rows.start)
    theme_of, best_first = _joined(leader), _joined(leaders)
    strength = _joined([np.maximum.accumulate(one.log_p) for one in groupings])
    rank = np.zeros(len(theme_of), np.int64)
    rank[best_first[np.argsort(strength, kind="stable")]] = np.arange(len(best_first))
    log_p = _joined([part.log_p for part in parts])
    order = np.lexsort((log_p, theme_of != np.arange(len(theme_of)), rank[theme_of]))
    return ThemedRows(order, theme_of[order], _joined(explained)[order])


def _joined(arrays: Sequence[Array]) -> Array:
    return np.concatenate([np.empty(0, np.int64), *arrays])
