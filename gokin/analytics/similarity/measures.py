"""The term measures. Each weights the common ancestors, gathers those weights, and applies a formula."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.information import Information
from gokin.analytics.kernels import terms, walks
from gokin.analytics.kernels.terms import ONE_MINUS_GAP, OVER_GREATER, OVER_SUM, PLAIN
from gokin.analytics.similarity.shared_ancestors import AllAncestors, AncestorScorer, GreatestAncestor
from gokin.analytics.term_graph import TermGraph


def _amounts(own: Array, below: Array | float = 0) -> Array:
    """Each item's own amount, such as its IC, and for HRSS the gap to the greatest IC below it."""
    return np.stack(np.broadcast_arrays(own, below)).astype(np.float32)


def _totals(sets: Sets, values: Array) -> Array:
    """Sum in the kernels' order and precision, so that an item scores exactly 1 with itself."""
    totals = np.zeros(len(sets), np.float32)
    np.add.at(totals, sets.owners, values)
    return totals


@dataclass(frozen=True)
class Ingredients:
    """All that the term measures of one aspect are computed from."""

    graph: TermGraph
    information: Information
    depth_weight: float = 0.5  # FuSSiMeg's α
    density_weight: float = 0.5  # FuSSiMeg's β
    _scorers: dict[str, AncestorScorer] = field(default_factory=dict, init=False)

    def scorer(self, measure: str) -> AncestorScorer:
        """A scorer of the graph's nodes."""
        if measure not in self._scorers:
            self._scorers[measure] = TERM_MEASURES[measure](self)
        return self._scorers[measure]

    @property
    def ic(self) -> Array:
        return self.information.ic

    @property
    def scaled(self) -> Array:
        return self.ic / self.information.greatest

    def greatest(self, weights: Array, formula: int, own: Array, below: Array | float = 0) -> AncestorScorer:
        """A measure of the MICA. The weights must rise with IC, so that the greatest is the MICA's."""
        graph, weights = self.graph, weights.astype(np.float32)
        return GreatestAncestor(graph.ancestors, weights, formula, _amounts(own, below), graph.parents)

    def along(
        self, rule: int, path_values: Array, weights: Array, formula: int, own: Array
    ) -> AncestorScorer:
        return AllAncestors(
            self.graph.ancestors, weights.astype(np.float32), formula, _amounts(own), rule, path_values
        )

    def grasm(self, weights: Array, formula: int, own: Array) -> AncestorScorer:
        return self.along(terms.DISJUNCTIVE_MEAN, self.graph.gateways, weights, formula, own)

    def xgrasm(self, weights: Array, formula: int, own: Array) -> AncestorScorer:
        # The kernel skips an ancestor on which both terms have the same value. Each term's value is its own
        # number, and NaN on itself, so a term compared with itself keeps only its own IC.
        ancestors = self.graph.ancestors
        path_values = np.repeat(np.arange(len(ancestors), dtype=np.float32), ancestors.sizes)
        path_values[ancestors.starts[1:] - 1] = np.nan
        return self.along(terms.MEAN, path_values, weights, formula, own)


def _wang(x: Ingredients) -> AncestorScorer:
    contributions = x.graph.wang_contributions
    totals = _totals(x.graph.ancestors, contributions)
    return x.along(terms.PATH_TOTAL, contributions, totals, OVER_SUM, totals)


def _fussimeg(x: Ingredients) -> AncestorScorer:
    graph, ic = x.graph, x.scaled
    child, parent = graph.parents.owners, graph.parents.members
    depth, edges = graph.least_depth[parent], graph.parents.sizes + graph.child_counts
    density = (1 - x.density_weight) * edges.mean() / edges[parent] + x.density_weight
    lengths = ((depth + 1) / depth) ** x.depth_weight * density * (ic[child] - ic[parent])
    return x.along(terms.NEAREST_PATH, graph.best_paths(lengths, walks.SUM), ic, terms.WEIGHTED_NEARNESS, ic)


TERM_MEASURES: dict[str, Callable[[Ingredients], AncestorScorer]] = {
    "lin": lambda x: x.greatest(2 * x.ic, OVER_SUM, x.ic),
    "resnik": lambda x: x.greatest(x.ic, PLAIN, x.ic),  # GOSim eq. 1
    "resnik-scaled": lambda x: x.greatest(x.scaled, PLAIN, x.scaled),
    "jiang": lambda x: x.greatest(x.scaled, ONE_MINUS_GAP, x.scaled),  # GOSim eq. 3
    "relevance": lambda x: x.greatest(2 * x.ic * (1 - np.exp(-x.ic)), OVER_SUM, x.ic),
    "simic": lambda x: x.greatest(2 * x.ic * (1 - 1 / (1 + x.ic)), OVER_SUM, x.ic),
    "grasm-resnik": lambda x: x.grasm(x.ic, PLAIN, x.ic),  # GOSim eq. 5
    "grasm-lin": lambda x: x.grasm(2 * x.ic, OVER_SUM, x.ic),
    "grasm-jiang": lambda x: x.grasm(x.scaled, ONE_MINUS_GAP, x.scaled),
    "xgrasm-resnik": lambda x: x.xgrasm(x.ic, PLAIN, x.ic),
    "xgrasm-lin": lambda x: x.xgrasm(2 * x.ic, OVER_SUM, x.ic),
    "fussimeg": _fussimeg,
    "wang": _wang,
    "universal": lambda x: x.greatest(x.ic, OVER_GREATER, x.ic),
    "hrss": lambda x: x.greatest(
        x.ic, terms.SPECIFICITY, x.ic, x.graph.extreme_below(x.ic, np.maximum) - x.ic
    ),
}


def set_overlap(sets: Sets, weights: Array) -> AncestorScorer:
    """Intersection over union, by the members' weights. On ancestor-closed sets, this is simGIC or simUI."""
    sets, weights = Sets.of_pairs(sets.owners, sets.members, len(sets)), weights.astype(np.float32)
    amounts, unread = _amounts(_totals(sets, weights[sets.members])), np.empty(0, np.float32)
    return AllAncestors(sets, weights, terms.OVER_UNION, amounts, terms.TOTAL, unread)
