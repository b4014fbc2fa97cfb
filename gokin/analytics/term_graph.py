"""One aspect of the ontology as a graph, under a choice of relations."""

from dataclasses import dataclass
from functools import cached_property
from types import ModuleType

import numpy as np

from gokin.analytics.arrays import Array, OntologyArrays, Sets
from gokin.errors import InputError, a_few
from gokin.vocabulary import ASPECTS, RELATIONS
lazy from gokin.analytics.kernels import walks

WANG_WEIGHTS = np.array([0.8 if relation == "is_a" else 0.6 for relation in RELATIONS])


@dataclass(frozen=True, eq=False)
class TermGraph:
    """The aspect's live terms, numbered afresh as nodes, parents before children."""

    terms: Array  # each node's number in the ontology
    nodes: Array  # each term's node, or -1
    level: Array  # the longest path from a root
    parents: Sets
    relation: Array  # of each entry in `parents`
    ancestors: Sets  # A(t): each node's ancestors in rising order, ending with itself

    @classmethod
    def build(cls, ontology: OntologyArrays, aspect: str, relations: tuple[str, ...]) -> TermGraph:
        inside = (ontology.aspect == list(ASPECTS).index(aspect)) & ~ontology.obsolete
        followed = np.array([relation in relations for relation in RELATIONS])[ontology.relation]
        edges = np.flatnonzero(followed & inside[ontology.child] & inside[ontology.parent])
        child, parent = ontology.child[edges], ontology.parent[edges]
        level = _levels(ontology, child, parent)
        terms = np.flatnonzero(inside)
        terms = terms[np.argsort(level[terms].astype(np.int16), kind="stable")]
        nodes = np.full(len(inside), -1)
        nodes[terms] = np.arange(len(terms))
        # Of two relations between the same terms, the first in RELATIONS stands for both.
        packed = np.sort(nodes[child] << 35 | nodes[parent] << 3 | ontology.relation[edges])
        packed = packed[np.diff(packed >> 3, prepend=-1) != 0]
        parents = Sets.of_sizes(np.bincount(packed >> 35, minlength=len(terms)), packed >> 3 & 0xFFFFFFFF)
        return cls(terms, nodes, level[terms], parents, packed & 7, _ancestors(parents))

    def __len__(self) -> int:
        return len(self.terms)

    @cached_property
    def proper_ancestors(self) -> Sets:
        return Sets.of_sizes(
            self.ancestors.sizes - 1, np.delete(self.ancestors.members, self.ancestors.starts[1:] - 1)
        )

    @cached_property
    def child_counts(self) -> Array:
        return np.bincount(self.parents.members, minlength=len(self))

    @cached_property
    def wang_contributions(self) -> Array:
        """S_t(u), for each entry of `ancestors`."""
        return self.best_paths(WANG_WEIGHTS[self.relation], _walks().PRODUCT)

    @cached_property
    def gateways(self) -> Array:
        """For each entry of `ancestors`, the last node that every path to it passes."""
        out = np.empty(len(self.ancestors.members), np.float32)
        above = self.ancestors
        _walks().gateways(self.parents.starts, self.parents.members, above.starts, above.members, out)
        return out

    @cached_property
    def least_depth(self) -> Array:
        """A root has depth 1."""
        steps = self.best_paths(np.ones(len(self.relation)), _walks().SUM)
        steps[self.level[self.ancestors.members] > 0] = np.inf
        return np.minimum.reduceat(steps, self.ancestors.starts[:-1]).astype(np.float64) + 1

    def best_paths(self, edge_weights: Array, rule: int) -> Array:
        out = np.empty(len(self.ancestors.members))
        parents, above = self.parents, self.ancestors
        _walks().best_paths(
            parents.starts, parents.members, edge_weights, above.starts, above.members, rule, out
        )
        return out.astype(np.float32)

    def over_paths(self, amounts: Array, *, upwards: bool) -> Array:
        """Sum the amounts at and below each node, or at and above it, once for every path."""
        totals = amounts.astype(np.float64)
        _walks().accumulate(self.parents.starts, self.parents.members, upwards, totals)
        return totals

    def at_or_below(self, amounts: Array) -> Array:
        """Sum the amounts of each node and its distinct descendants."""
        nodes = np.flatnonzero(amounts)
        above = self.ancestors.take(nodes)
        return np.bincount(above.members, np.repeat(amounts[nodes], above.sizes), len(self))

    def extreme_below(self, values: Array, extreme: np.ufunc) -> Array:
        """The np.maximum or np.minimum of the values at or below each node."""
        out = values.copy()
        extreme.at(out, self.ancestors.members, np.repeat(values, self.ancestors.sizes))
        return out

    def closed(self, sets: Sets) -> Sets:
        """Add all ancestors to each set of nodes."""
        return sets.united(self.ancestors, len(self))

    def edges_above(self, terms: Array) -> Array:
        """The rows child, parent and relation, for those of the terms that are here. A root has -1, -1."""
        given = self.nodes[terms]
        nodes = np.unique(self.ancestors.take(given[given >= 0]).members)
        roots, edges = self.terms[nodes[self.level[nodes] == 0]], self.parents.places(nodes)
        child, parent = self.terms[self.parents.owners[edges]], self.terms[self.parents.members[edges]]
        none = np.full(len(roots), -1)
        return np.hstack([(roots, none, none), (child, parent, self.relation[edges])])


def _levels(ontology: OntologyArrays, child: Array, parent: Array) -> Array:
    count = len(ontology.ids)
    children = Sets.of_pairs(parent, child, count)
    waiting = np.bincount(children.members, minlength=count)
    roots = np.flatnonzero(waiting == 0)
    level = np.zeros(count, np.int64)
    _walks().levels(children.starts, children.members, waiting, np.resize(roots, count), len(roots), level)
    if waiting.any():
        stuck = (ontology.ids[term] for term in np.flatnonzero(waiting))
        raise InputError(f"these relations form a cycle, at or above {a_few(stuck)}; leave regulates out")
    return level


def _ancestors(parents: Sets) -> Sets:
    starts = np.zeros(len(parents) + 1, np.int64)
    members = np.empty(32 * len(parents), np.int64)
    while not _walks().close_upwards(parents.starts, parents.members, starts, members):
        members = np.empty(2 * len(members), np.int64)
    return Sets(starts, members[: starts[-1]])


def _walks() -> ModuleType:
    """A graph that comes from the cache serves enrichment without numba, which is slow to import."""
    return walks
