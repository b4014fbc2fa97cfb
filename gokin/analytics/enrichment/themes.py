"""Group significant gene sets under a few of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.p_values import log_p_values

LARGEST_THEME = 500  # background genes


@dataclass(frozen=True, eq=False)
class Findings:
    """The significant sets of one list against one background. Genes may have any small numbers."""

    log_p: Array  # of the test that found them
    genes: Sets  # each set's background genes
    hits: Array  # the list's distinct background genes
    background_size: int
    unlisted: Array | int = 0  # each set's further genes, which are no hits and are known only by count
    slack: float = 0.0  # ln of how much greater than the greatest here a significant p could be
    depths: Array | None = None  # of terms with equal p, such as those with the same genes, the deepest leads

    def __len__(self) -> int:
        return len(self.log_p)

    @cached_property
    def is_hit(self) -> Array:
        marked = np.zeros(max(self.genes.members.max(initial=0), self.hits.max(initial=0)) + 1, bool)
        marked[self.hits] = True
        return marked

    @cached_property
    def set_hits(self) -> Sets:
        return self.genes.keeping(self.is_hit)

    @cached_property
    def sizes(self) -> Array:
        return self.genes.sizes + self.unlisted

    @cached_property
    def candidates(self) -> Array:
        """The sets that may lead, best first: those of a telling size, or else all."""
        best_first = np.lexsort((self.log_p,) if self.depths is None else (-self.depths, self.log_p))
        small = best_first[self.sizes[best_first] <= LARGEST_THEME]
        return small if len(small) else best_first


class Grouping(NamedTuple):
    themes: Array  # the sets that lead, best first
    log_p: Array  # by which each theme was chosen, or 0 for a set that merely stands alone
    leader: Array  # for each set, the theme that it goes under


def by_explained_hits(found: Findings, signs: Array) -> Grouping:
    """Choose sets that each explain hits which the earlier ones do not, and file the rest under them.

    `signs` is 1 for positive regulation, -1 for negative regulation and otherwise 0.
    """
    chosen = dict(_explaining(found))
    leader, most = np.arange(len(found)), np.zeros(len(found), np.int64)
    sets_of = found.set_hits.inverted(len(found.is_hit))

    def file_under(theme: int, free: Array) -> None:
        shared = np.bincount(sets_of.take(found.set_hits[theme]).members, minlength=len(found))
        better = free & (shared > most) & (signs * signs[theme] >= 0)
        leader[better], most[better] = theme, shared[better]

    free = ~np.isin(leader, list(chosen))
    for theme in chosen:
        file_under(theme, free)
    # Sets that share no hit with a theme stand alone, but need not repeat each other.
    free &= most == 0
    for item in dict.fromkeys(np.r_[found.candidates, np.argsort(found.log_p, kind="stable")].tolist()):
        if free[item] and not most[item]:
            chosen[item], free[item] = 0.0, False
            file_under(item, free)
    return Grouping(np.array(list(chosen), np.int64), np.array(list(chosen.values())), leader)


def _explaining(found: Findings) -> Iterator[tuple[int, float]]:
    """Take the best set, remove its genes from the list and the background, and test the others again."""
    candidates, cutoff = found.candidates, found.log_p.max(initial=-np.inf) + found.slack
    genes = found.genes.take(candidates)
    sets_of = genes.inverted(len(found.is_hit))
    sizes, hits = found.sizes[candidates], found.set_hits.sizes[candidates]
    total, drawn = found.background_size, len(found.hits)
    left = np.ones(len(found.is_hit), bool)
    # Leading edges make any large set look rich in hits. So no set starts out better than its own test says.
    plain, own = log_p_values(hits, sizes, drawn, total), found.log_p[candidates]
    scale = np.divide(own, plain, out=np.ones(len(own)), where=plain < own - 1e-9)
    while len(open_ := np.flatnonzero(hits)):
        log_p = scale[open_] * log_p_values(hits[open_], sizes[open_], drawn, total)
        if log_p.min() > cutoff + 1e-9 and total < found.background_size:
            return
        best = open_[log_p.argmin()]
        yield int(candidates[best]), float(log_p.min())
        removed = genes[best][left[genes[best]]]
        left[removed] = False
        total, drawn = total - len(removed), drawn - hits[best]
        sizes -= np.bincount(sets_of.take(removed).members, minlength=len(sizes))
        hits -= np.bincount(sets_of.take(removed[found.is_hit[removed]]).members, minlength=len(sizes))


def by_similarity(order: Array, log_p: Array, similarity: Array, cutoff: float, signs: Array) -> Grouping:
    """In the given order, each set joins the most similar earlier leader within the cutoff, or leads."""
    leader, best = np.arange(len(order)), np.full(len(order), -np.inf)
    waiting, themes = np.ones(len(order), bool), []
    for item in order:
        waiting[item] = False
        if best[item] < cutoff:
            leader[item] = item
            themes.append(item)
            scores = np.nan_to_num(similarity[item])
            better = waiting & (scores >= cutoff) & (scores > best) & (signs * signs[item] >= 0)
            leader[better], best[better] = item, scores[better]
    return Grouping(np.array(themes, np.int64), log_p[themes], leader)


def gene_overlap(genes: Sets) -> Array:
    """The intersection over union of every pair of sets."""
    sets_of = genes.inverted(genes.members.max(initial=0) + 1)
    overlap = np.zeros((len(genes), len(genes)), np.float32)
    for item, size in enumerate(genes.sizes):
        shared = np.bincount(sets_of.take(genes[item]).members, minlength=len(genes))
        overlap[item] = shared / np.maximum(genes.sizes + size - shared, 1)
    return overlap


def further_hits(found: Findings, themes: Array) -> Array:
    """How many hits each theme has that no earlier one has."""
    hits = found.set_hits.take(themes)
    first = np.unique(hits.members, return_index=True)[1]
    return np.bincount(hits.owners[first], minlength=len(themes))


def shared_themes(lists: Sequence[tuple[Sequence[str], dict[str, set[str]]]]) -> list[str]:
    """Themes for several lists at once, from each list's own themes and its significant sets' hits.

    The lists take turns. A theme is passed over if one already taken is significant in its list too,
    and has most of its hits there.
    """
    taken: list[str] = []
    waiting = [(iter(themes), hits) for themes, hits in lists]
    while waiting:
        themes, hits = waiting.pop(0)
        for theme in themes:
            own = hits[theme]
            if not any(
                other == theme or 2 * len(own & hits[other]) > len(own) for other in taken if other in hits
            ):
                taken.append(theme)
                waiting.append((themes, hits))
                break
    return taken
