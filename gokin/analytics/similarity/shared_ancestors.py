"""Scorers built on shared ancestors: every term measure, and simGIC and simUI between genes."""

from abc import abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from gokin.analytics.arrays import Array, Sets, renumber
from gokin.analytics.kernels import blocks, terms
from gokin.analytics.kernels.lanes import LANES
from gokin.analytics.similarity.scorer import Scorer, temporary
from gokin.analytics.workers import Workers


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
    amounts: Array  # (2, items), float32: each item's own, such as its IC, and HRSS's gap below it

    @abstractmethod
    def against(self, rows: Array, workers: Workers) -> Blocks: ...

    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        ready = self.against(rows, workers)

        def fill_block(first: int) -> None:
            blocks.copy_rows(ready.places, ready.score(columns[first : first + LANES]), first, out)

        workers.each(fill_block, range(0, len(columns), LANES))


@dataclass(frozen=True, eq=False)
class GreatestAncestor(AncestorScorer):
    """Finds the weight of the most informative common ancestor (MICA), in one sweep down the graph."""

    parents: Sets

    def against(self, rows: Array, workers: Workers) -> Blocks:
        row_of, nodes, starts, parent_rows = terms.plan_sweep(self.parents.starts, self.parents.members, rows)
        places = row_of[rows].astype(np.int64)
        # The formula rewrites a row in place, so it must visit a row that several items share only once.
        scored = renumber(places)[0]
        sweep = (
            row_of,
            self.weights[nodes],
            starts,
            parent_rows,
            scored,
            self.amounts.take(nodes[scored], axis=1),
        )
        measure = self.formula, self.ancestors.starts, self.ancestors.members, self.amounts

        def score(columns: Array) -> Array:
            block = temporary(workers, "terms", len(nodes), LANES)
            terms.score_by_mica(*measure, sweep, columns, block)
            return block

        return Blocks(places, score)


@dataclass(frozen=True, eq=False)
class AllAncestors(AncestorScorer):
    """Takes a total or a mean over the common ancestors."""

    rule: int
    path_values: Array  # for each entry of `ancestors`, float32; unread by the TOTAL rule

    def against(self, rows: Array, workers: Workers) -> Blocks:
        measure = self.ancestors.starts, self.ancestors.members, self.path_values, self.weights, self.amounts
        own = self.amounts.take(rows, axis=1)

        def score(columns: Array) -> Array:
            block = temporary(workers, "terms", len(rows), LANES)
            entries = 0 if self.rule == terms.TOTAL else self.ancestors.sizes[columns].sum()
            spread = temporary(workers, "path values", 1 + entries, LANES)
            terms.score_along_ancestors(self.formula, self.rule, measure, rows, own, columns, spread, block)
            return block

        return Blocks(np.arange(len(rows)), score)
