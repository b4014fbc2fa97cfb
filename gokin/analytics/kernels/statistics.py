"""Sizes of unions, and Categorizer's random model."""

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import kernel


@kernel
def count_unions(
    starts: Array, keys: Array, list_starts: Array, lists: Array, seen: Array, out: Array
) -> None:
    """For each set of keys, how many distinct members their lists have. `seen` starts as -1."""
    for item in range(len(starts) - 1):
        count = 0
        for at in range(starts[item], starts[item + 1]):
            for place in range(list_starts[keys[at]], list_starts[keys[at] + 1]):
                count += seen[lists[place]] != item
                seen[lists[place]] = item
        out[item] = count


@kernel
def deal_categories(
    random: np.random.Generator, size: int, genes: Array, shares: Array, left: Array, out: Array
) -> None:
    """In repeat r, give genes[r] genes `size` distinct categories each, drawn in proportion to `shares`."""
    for repeat in range(len(genes)):
        for _ in range(genes[repeat]):
            for category in range(len(shares)):
                left[category] = shares[category]
            remaining = shares.sum()
            for _ in range(size):
                target, category = int(random.random() * remaining), 0
                while target >= left[category]:
                    target -= left[category]
                    category += 1
                out[repeat, category] += 1
                remaining -= left[category]
                left[category] = 0
