"""Ward clustering, and the evaluation of any grouping."""

from typing import NamedTuple

import numpy as np
lazy from scipy.sparse.linalg import svds

from gokin import progress
from gokin.analytics.arrays import Array, Sets
from gokin.analytics.kernels.ward import merge_some
from gokin.analytics.similarity.composite import Normalised
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.similarity.tiles import Comparison
from gokin.analytics.workers import Workers

MAD_SCALE = 1.4826  # as in R: makes the MAD estimate a normal distribution's SD
_MERGES_A_STEP = 200
_ROUNDING = 1e-5  # of float32 scores


def similarities(scorer: Scorer, count: int, bounded: bool, workers: Workers) -> tuple[Array, int]:
    """The matrix of the first items, normalised if need be, and how many pairs have no score."""
    scorer = scorer if bounded else Normalised.of(scorer, np.ones(count, bool), workers)
    matrix = Comparison.of_sides(scorer, count).matrix(workers)
    return matrix, int(np.isnan(matrix).sum()) // 2


def distances(similarity: Array) -> Array:
    """max(0, 1 - similarity), with a zero diagonal. Items that cannot be compared are 1 apart."""
    out = 1 - similarity
    out[np.isnan(out)] = 1
    np.maximum(out, 0, out=out)
    np.fill_diagonal(out, 0)
    return out


def ward(distance: Array) -> Array:
    """The tree, as scipy's linkage matrix."""
    items = len(distance)
    state = distance.astype(np.float64, order="C"), np.ones(items), np.zeros(items)
    alive, chain, links = np.arange(items), np.zeros(items, np.int64), 0
    merges = np.empty((items - 1, 4))
    with progress.task("Clustering", len(merges)) as advance:
        for done in range(0, len(merges), _MERGES_A_STEP):
            step = merges[done : done + _MERGES_A_STEP]
            links = merge_some(*state, alive[: items - done], chain, links, step)
            advance(len(step))
    tree, nodes = merges[np.argsort(merges[:, 2], kind="stable")], list(range(items))
    for number, (gone, kept) in enumerate(tree[:, :2].astype(int).tolist()):
        tree[number, :2] = sorted((nodes[gone], nodes[kept]))
        nodes[kept] = items + number
    return tree


def readable_count(tree: Array) -> int:
    """More for a longer list, but never so many that items which are the same would part."""
    return min(max(round(((len(tree) + 1) / 2) ** 0.5), 2), 20, count_at_height(tree, _ROUNDING))


def chosen_count(distance: Array, tree: Array, k: int | str | None, height: float | None) -> tuple[int, str]:
    """How many clusters the user's choice gives, and what decided it."""
    if height is not None:
        return count_at_height(tree, height), f"height {height:g}"
    if str(k).lower() == "silhouette":
        return count_by_silhouette(distance, tree), "silhouette"
    return (int(k), "k") if k else (readable_count(tree), "default")


def cut(tree: Array, count: int) -> Array:
    """Undo the last merges, leaving exactly `count` groups, numbered from 0."""
    items = len(tree) + 1
    group = np.arange(2 * items - 1)
    for merge in reversed(range(items - count)):
        group[tree[merge, :2].astype(int)] = group[items + merge]
    return np.unique(group[:items], return_inverse=True)[1]


def numbered_by_first(groups: Array, places: Array) -> Array:
    """Renumber the groups in the order of their members' least places."""
    firsts = np.full(groups.max() + 1, places.max())
    np.minimum.at(firsts, groups, places)
    return np.argsort(np.argsort(firsts))[groups]


def is_ward_cut(distance: Array, groups: Array) -> bool:
    """Whether these are the clusters that Ward's method gives on these distances."""
    clusters, places = cut(ward(distance), int(groups.max()) + 1), np.arange(len(groups))
    return np.array_equal(numbered_by_first(clusters, places), numbered_by_first(groups, places))


def count_at_height(tree: Array, height: float) -> int:
    return 1 + int((tree[:, 2] > height).sum())


def _widths(within: Array, nearest: Array, sizes: Array) -> Array:
    """GOSim eq. 12, from each item's summed distance within its group. An item that is alone has 0."""
    own = within / np.maximum(sizes - 1, 1)
    with np.errstate(invalid="ignore"):
        return np.where(sizes > 1, np.nan_to_num((nearest - own) / np.maximum(own, nearest)), 0.0)


def silhouettes(distance: Array, groups: Array) -> Array:
    sizes, items = np.bincount(groups), np.arange(len(groups))
    if len(sizes) < 2:
        return np.full(len(groups), np.nan)
    sums = np.stack([distance[groups == group].sum(axis=0, dtype=np.float64) for group in range(len(sizes))])
    means = sums / sizes[:, None]
    means[groups, items] = np.inf
    return _widths(sums[groups, items], means.min(axis=0), sizes[groups])


def count_by_silhouette(distance: Array, tree: Array) -> int:
    """The count with the best mean silhouette, the least of equals. A merge updates what it touches."""
    items = np.arange(len(distance))
    sums, sizes = distance.astype(np.float64), np.ones(len(items))  # sums[item, group]
    groups, slots = items.copy(), items.tolist()
    neighbour, nearest = np.zeros_like(items), np.zeros(len(items))
    stale, best, best_count = items, -np.inf, min(2, len(items))
    for merge, (first, second) in enumerate(tree[:-1, :2].astype(int)):
        kept, gone = slots[first], slots[second]
        slots.append(kept)
        sums[:, kept] += sums[:, gone]
        sizes[kept], sizes[gone] = sizes[kept] + sizes[gone], 0
        groups[groups == gone] = kept
        if merge:
            stale = np.flatnonzero((neighbour == kept) | (neighbour == gone))
        alive = np.flatnonzero(sizes)
        means = sums[np.ix_(stale, alive)] / sizes[alive]
        means[groups[stale, None] == alive] = np.inf
        neighbour[stale], nearest[stale] = alive[means.argmin(axis=1)], means.min(axis=1)
        mean = _widths(sums[items, groups], nearest, sizes[groups]).mean()
        if mean >= best:
            best, best_count = mean, len(alive)
    return best_count


class Grouping(NamedTuple):
    """How well some groups hold together. The first two arrays are by item, and the others by group."""

    groups: Array
    silhouettes: Array
    members: Sets
    mean: Array  # in which a pair with no score counts as 0
    median: Array
    mad: Array
    medoids: Array

    @classmethod
    def of(cls, similarity: Array, distance: Array, groups: Array) -> Grouping:
        members = Sets.of_pairs(groups, np.arange(len(groups)), groups.max() + 1)
        cohesions = zip(*(_cohesion(similarity, members[n]) for n in range(len(members))), strict=True)
        return cls(groups, silhouettes(distance, groups), members, *map(np.array, cohesions))

    @property
    def group_silhouettes(self) -> Array:
        return np.bincount(self.groups, self.silhouettes) / self.members.sizes

    @property
    def silhouette(self) -> float | None:
        """The mean over all items. One group has none."""
        return round(float(self.silhouettes.mean()), 6) if self.groups.any() else None


def _cohesion(similarity: Array, members: Array) -> tuple[float, float, float, int]:
    """The mean, median and MAD of the similarities between distinct members, and the medoid."""
    inside = similarity[np.ix_(members, members)]
    medoid = int(members[distances(inside).sum(axis=1, dtype=np.float64).argmin()])
    values = inside[np.tri(len(members), k=-1, dtype=bool) & ~np.isnan(inside)].astype(np.float64)
    if not len(values):
        return np.nan, np.nan, np.nan, medoid
    mean, median = 2 * values.sum() / len(members) / (len(members) - 1), float(np.median(values))
    return mean, median, MAD_SCALE * float(np.median(np.abs(values - median))), medoid


def principal_coordinates(distance: Array) -> tuple[Array, Array]:
    """Two principal components of the items' similarity profiles, and the share of variance in each."""
    centred = distance.astype(np.float64) - distance.mean(axis=0)
    if len(centred) > 50 and centred.any():
        left, values, _ = svds(centred, k=2, v0=np.linspace(1, 2, len(centred)))
    else:
        left, values, _ = np.linalg.svd(centred)
    order = np.argsort(-values)[:2]
    return left[:, order] * values[order], values[order] ** 2 / max((centred**2).sum(), 1e-30)
