"""Ward's merges, by chains of nearest neighbours. Unlike scipy's, the work can stop between steps."""

import numpy as np

from gokin.analytics.kernels import Array
from gokin.analytics.kernels.jit import kernel


@kernel
def merge_some(
    distance: Array, sizes: Array, formed_at: Array, alive: Array, chain: Array, links: int, merges: Array
) -> int:
    """Fill `merges` with the next (gone, kept, height, size), and return the chain's new number of links.

    A cluster lives in the row of its last item. `alive` lists those rows in order, and shrinks from its end.
    """
    for merge in range(len(merges)):
        left = len(alive) - merge
        if links == 0:
            chain[0], links = alive[0], 1
        while True:
            # Of equally near clusters the previous link wins, so a chain cannot run in a circle.
            tip, previous = chain[links - 1], chain[links - 2] if links > 1 else -1
            nearest, least = previous, distance[tip, previous] if links > 1 else np.inf
            for other in alive[:left]:
                if distance[tip, other] < least and other != tip:
                    nearest, least = other, distance[tip, other]
            if nearest == previous:
                break
            chain[links], links = nearest, links + 1
        gone, kept, links = min(tip, nearest), max(tip, nearest), links - 2
        staying = 0
        for other in alive[:left]:
            if other == gone:
                continue
            alive[staying], staying = other, staying + 1
            if other != kept:
                share = 1.0 / (sizes[gone] + sizes[kept] + sizes[other])
                distance[kept, other] = distance[other, kept] = np.sqrt(
                    (sizes[other] + sizes[gone]) * share * distance[gone, other] * distance[gone, other]
                    + (sizes[other] + sizes[kept]) * share * distance[kept, other] * distance[kept, other]
                    - sizes[other] * share * least * least
                )
        sizes[kept] += sizes[gone]
        # Rounding must not put a cluster below one of its parts.
        formed_at[kept] = max(least, formed_at[gone], formed_at[kept])
        merges[merge, 0], merges[merge, 1] = gone, kept
        merges[merge, 2], merges[merge, 3] = formed_at[kept], sizes[kept]
    return links
