"""Lay a directed acyclic graph out in layers, with few crossings: the Sugiyama method."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

import numpy as np

from gokin.report.figures.sheet import spread

Node = Hashable
Edge = tuple[str, str, str]  # child, parent and kind
_SWEEPS = 8


class Layers:
    """Roots are in layer 0. An edge that spans layers passes through a bend in each.

    Edges of one kind into one parent share their bends, which keeps large graphs narrow.
    """

    def __init__(self, nodes: Iterable[str], edges: Iterable[Edge]) -> None:
        parents: dict[str, list[str]] = {node: [] for node in nodes}
        edges = list(edges)
        for child, parent, _ in edges:
            parents[child].append(parent)
        self.layer_of: dict[Node, int] = dict(_layer_numbers(parents).items())
        self.links: dict[tuple[Node, Node, str], None] = {}  # lower, upper and kind, each once
        for child, parent, kind in edges:
            between = range(self.layer_of[child] - 1, self.layer_of[parent], -1)
            bends = {(parent, kind, layer): layer for layer in between}
            self.layer_of.update(bends.items())
            self.links.update({(*pair, kind): None for pair in pairwise([child, *bends, parent])})
        self._above: dict[Node, list[Node]] = defaultdict(list)
        self._below: dict[Node, list[Node]] = defaultdict(list)
        for lower, upper, _ in self.links:
            self._above[lower].append(upper)
            self._below[upper].append(lower)
        self.rows: list[list[Node]] = [[] for _ in range(max(self.layer_of.values()) + 1)]
        for node, layer in self.layer_of.items():
            self.rows[layer].append(node)
        self._untangle()

    def _ranks(self) -> dict[Node, int]:
        return {node: rank for row in self.rows for rank, node in enumerate(row)}

    def crossings(self) -> int:
        rank, total = self._ranks(), 0
        for row in self.rows:
            ends = np.array([end for node in row for end in sorted(rank[one] for one in self._above[node])])
            total += int(np.triu(ends[:, None] > ends).sum())
        return total

    def _untangle(self) -> None:
        """Sort each layer by where its neighbours are, down and up in turn, and keep the best order seen."""
        rank, best, fewest = self._ranks(), self.rows, np.inf
        for sweep in range(2 * _SWEEPS):
            rows, neighbours = (self.rows[::-1], self._below) if sweep % 2 else (self.rows, self._above)
            for row in rows:
                # A node with no neighbour on that side keeps its place.
                linked = [node for node in row if neighbours[node]]
                ordered = iter(sorted(linked, key=lambda node: fmean(rank[one] for one in neighbours[node])))
                row[:] = [next(ordered) if neighbours[node] else node for node in row]
                rank.update((node, place) for place, node in enumerate(row))
            for row in rows:
                self._swap_neighbours(row, rank)
            if (count := self.crossings()) < fewest:
                best, fewest = [row.copy() for row in self.rows], count
        self.rows = best

    def _swap_neighbours(self, row: list[Node], rank: dict[Node, int]) -> None:
        for place in [*range(len(row) - 1), *reversed(range(len(row) - 2))]:
            left, right = row[place : place + 2]
            saved = sum(
                (rank[a] > rank[b]) - (rank[a] < rank[b])
                for side in (self._above, self._below)
                for a in side[left]
                for b in side[right]
            )
            if saved > 0:
                row[place : place + 2], rank[left], rank[right] = (right, left), place + 1, place

    def positions(self, size: Callable[[Node], float]) -> dict[Node, float]:
        """Each node's centre along its layer, near those of its neighbours."""
        sizes = [[size(node) for node in row] for row in self.rows]
        length = 1.15 * max(map(sum, sizes))
        at = dict.fromkeys(self.layer_of, length / 2)
        for sweep in range(4 * _SWEEPS):
            for row, own in list(zip(self.rows, sizes, strict=True))[:: -1 if sweep % 2 else 1]:
                wanted = [
                    fmean(at[one] for one in self._above[node] + self._below[node] or [node]) for node in row
                ]
                at.update(zip(row, spread(wanted, own, 0, length).tolist(), strict=True))
        start = min(place - size(node) / 2 for node, place in at.items())
        return {node: place - start for node, place in at.items()}


def _layer_numbers(parents: Mapping[str, list[str]]) -> dict[str, int]:
    """The longest path from a root. Then a node sinks towards its children, if that shortens the edges."""
    order, layer = list(TopologicalSorter(parents).static_order()), dict[str, int]()
    children = defaultdict(list)
    for node in order:
        layer[node] = max((layer[parent] + 1 for parent in parents[node]), default=0)
        for parent in parents[node]:
            children[parent].append(node)
    for node in reversed(order):
        if len(children[node]) > len(parents[node]) > 0:
            layer[node] = min(layer[child] for child in children[node]) - 1
    return layer
