"""Scorers built on shared ancestors: every term measure, and simGIC and simUI between genes."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.kernels import blocks, terms
from gokin.analytics.kernels.lanes import LANES
from gokin.analytics.similarity.scorer import Scorer
from gokin.analytics.workers import Workers

# Fills a block from up to LANES column items and the bit masks of their ancestors.
Share = Callable[[Array, Array, Array], None]


@dataclass(frozen=True, eq=False)
class Blocks:
    """Fixed row items, ready to be scored against any block of columns."""

    places: Array  # each row item's row in a block
    score: Callable[[Array], Array]  # from up to LANES items to this thread's block


@dataclass(frozen=True, eq=False)
class AncestorScorer(Scorer):
    """Finds what two items' ancestors share, then relates it to the items' own amounts by a formula."""

    ancestors: Sets
    weights: Array  # of each node as a common ancestor, float32
    formula: int
    amounts: Array  # (2, items), float32: see `apply_formula`

    @abstractmethod
    def _sharing(self, rows: Array, workers: Workers) -> tuple[Array, int, Share]:
        """Each row item's place in a block, the block's height, and the function that fills it."""

    def against(self, rows: Array, workers: Workers) -> Blocks:
        places, height, share = self._sharing(rows, workers)
        # The formula rewrites a row in place, so it must visit a row that several items share only once.
        distinct, firsts = np.unique(places, return_index=True)
        row_amounts = self.amounts.take(rows[firsts], axis=1)

        def score(columns: Array) -> Array:
            marks = np.empty(len(self.weights), np.uint64)
            block = workers.scratch("terms", height, LANES)
            terms.mark(self.ancestors.starts, self.ancestors.members, columns, marks)
            share(columns, marks, block)
            if self.formula != terms.PLAIN:
                column_amounts = np.zeros((2, LANES), np.float32)
                column_amounts[:, : len(columns)] = self.amounts[:, columns]
                terms.apply_formula(self.formula, distinct, row_amounts, column_amounts, block)
            return block

        return Blocks(places, score)

    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        ready = self.against(rows, workers)

        def fill_block(first: int) -> None:
            blocks.copy_rows(ready.places, ready.score(columns[first : first + LANES]), first, out)

        workers.each(fill_block, range(0, len(columns), LANES))


@dataclass(frozen=True, eq=False)
class GreatestAncestor(AncestorScorer):
    """Finds the weight of the most informative common ancestor (MICA), in one sweep down the graph."""

    parents: Sets

    def _sharing(self, rows: Array, workers: Workers) -> tuple[Array, int, Share]:
        needed = np.zeros(len(self.weights), bool)
        needed[self.ancestors.take(rows).members] = True
        nodes, row_of = np.flatnonzero(needed), np.cumsum(needed) - 1
        parents = self.parents.take(nodes)
        parent_rows = row_of[parents.members]

        def share(columns: Array, marks: Array, block: Array) -> None:
            terms.share_greatest(nodes, parents.starts, parent_rows, self.weights, marks, block)

        return row_of[rows], len(nodes), share


@dataclass(frozen=True, eq=False)
class AllAncestors(AncestorScorer):
    """Takes a total or a mean over the common ancestors."""

    rule: int
    path_values: Array  # for each entry of `ancestors`, float32; unread by the TOTAL rule

    def _sharing(self, rows: Array, workers: Workers) -> tuple[Array, int, Share]:
        starts, members = self.ancestors.starts, self.ancestors.members

        def share(columns: Array, marks: Array, block: Array) -> None:
            slots = np.zeros(len(marks), np.int32)
            spread = workers.scratch("path_values", 1 + self.ancestors.sizes[columns].sum(), LANES)
            if self.rule != terms.TOTAL:
                terms.spread_path_values(starts, members, self.path_values, columns, slots, spread)
            terms.share_along_ancestors(
                self.rule, rows, starts, members, self.path_values, self.weights, marks, slots, spread, block
            )

        return np.arange(len(rows)), len(rows), share
