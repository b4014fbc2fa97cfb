"""The rows of a whole result under their themes, where each aspect and sign has themes of its own."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.enrichment import themes
from gokin.analytics.enrichment.gene_sets import GeneSets, GoTerms
from gokin.analytics.enrichment.regulation import signs_of_names, signs_of_terms
from gokin.analytics.enrichment.themes import Findings, Grouping
from gokin.errors import InputError
from gokin.spelling import spelled

MOST_COMPARED = 20_000  # terms, in one square matrix of similarities


class ThemedRows(NamedTuple):
    order: Array  # of the rows: the best theme's first, led by its own
    leader: Array  # the label of each one's theme, in that order
    further_hits: Array

    @classmethod
    def joined(cls, lists: Iterable[ThemedRows]) -> ThemedRows:
        return cls(*map(np.concatenate, zip(*lists, strict=True)))

    def among(self, rows: Array) -> ThemedRows:
        """For rows that are these ones of a longer table."""
        return self._replace(order=rows[self.order])


def in_themes(
    sets: GeneSets,
    labels: Array,
    parts: Sequence[Findings],
    above: float | None,
    *,
    small_first: bool = False,
) -> ThemedRows:
    """The rows are the sets of all `parts`, one part after another, and have these labels.

    `above` groups by similarity, of genes or of meaning. With `small_first`, large sets then lead last.
    """
    go = sets if isinstance(sets, GoTerms) else None
    signs = signs_of_terms(go.ontology, labels) if go else signs_of_names(sets.named(labels)["name"])
    if above is not None and (count := max(map(len, parts), default=0)) > MOST_COMPARED:
        raise InputError(
            f"{count:,} terms are too many to group by similarity, which takes {MOST_COMPARED:,}; "
            f"lower {spelled('max_p')}",
            option="max_p",
        )
    groupings = []
    for part, rows in _with_rows(parts):
        if above is None:
            deep = replace(part, depths=go.depths(labels[rows])) if go else part
            groupings.append(themes.by_explained_hits(deep, signs[rows]))
            continue
        similarity = themes.gene_overlap(part.genes)
        if go:
            np.fmax(similarity, go.similarity(labels[rows]), out=similarity)
        later = small_first & ~np.isin(np.arange(len(part)), part.candidates)
        order = np.lexsort((part.log_p, later))
        groupings.append(themes.by_similarity(order, part.log_p, similarity, above, signs[rows]))
    return _arranged(labels, parts, groupings)


def _with_rows(parts: Sequence[Findings]) -> list[tuple[Findings, slice]]:
    ends = np.cumsum([len(part) for part in parts], dtype=np.int64).tolist()
    return [(part, slice(end - len(part), end)) for part, end in zip(parts, ends, strict=True)]


def _arranged(labels: Array, parts: Sequence[Findings], groupings: Sequence[Grouping]) -> ThemedRows:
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
    return ThemedRows(order, labels[theme_of[order]], _joined(explained)[order])


def _joined(arrays: Sequence[Array]) -> Array:
    return np.concatenate([np.empty(0, np.int64), *arrays])
