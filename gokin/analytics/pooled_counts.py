"""The counts behind information content, over a corpus that comes in parts."""

from collections.abc import Iterable, Mapping

import numpy as np

from gokin.analytics.arrays import Array
from gokin.analytics.corpus import direct_nodes
from gokin.analytics.information import annotation_counts
from gokin.analytics.term_graph import TermGraph


def pooled_counts(
    graphs: Mapping[str, TermGraph], parts: Iterable[tuple[Array, Array]], method: str
) -> dict[str, tuple[Array, int]]:
    """n(t) and n(root) in each aspect. A part is pairs of a gene and a term, and shares no gene."""
    sums = {aspect: (np.zeros(len(graph)), 0) for aspect, graph in graphs.items()}
    for keys, terms in parts:
        distinct, genes = np.unique(keys, return_inverse=True)
        for aspect, graph in graphs.items():
            counts, total = annotation_counts(graph, direct_nodes(graph, genes, terms, len(distinct)), method)
            sums[aspect] = sums[aspect][0] + counts, sums[aspect][1] + total
    return sums
