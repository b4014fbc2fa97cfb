"""Ways to combine the similarities between two genes' terms into one score."""

from dataclasses import dataclass

import numpy as np

from gokin.analytics.arrays import Array, Sets, renumber
from gokin.analytics.kernels import blocks
from gokin.analytics.kernels.blocks import GREATEST, LEAST, SUM
from gokin.analytics.kernels.lanes import LANES
from gokin.analytics.similarity.scorer import Scorer, padded, padded_row, temporary
from gokin.analytics.similarity.shared_ancestors import AncestorScorer
from gokin.analytics.workers import SPARE, Workers
lazy from gokin.analytics.kernels.assignment import assign

# The rule over the other gene's terms, the rule over one's own, and how the two directions are joined.
REDUCTIONS = {
    "bma": (GREATEST, SUM, blocks.POOLED_MEAN),
    "funsim-avg": (GREATEST, SUM, blocks.MEAN_OF_MEANS),
    "funsim-max": (GREATEST, SUM, blocks.GREATER_MEAN),
    "max": (GREATEST, GREATEST, blocks.EITHER),  # GOSim eq. 6; the two directions are equal
    "mean": (SUM, SUM, blocks.OVERALL_MEAN),
    "hausdorff": (GREATEST, LEAST, blocks.LESSER),
}
_PAIRS_AT_ONCE = 8192


@dataclass(frozen=True, eq=False)
class _Side:
    """The genes along one side of a tile, padded with empty ones, and their distinct terms."""

    terms: Array
    genes: Sets  # of places in `terms`

    @classmethod
    def of(cls, genes: Sets, chosen: Array) -> _Side:
        sets = genes.take(chosen)
        terms, places = renumber(sets.members)
        padding = np.full(padded(len(chosen)) - len(chosen), len(places))
        return cls(terms, Sets(np.concatenate([sets.starts, padding]), places))


@dataclass(frozen=True, eq=False)
class Reduction(Scorer):
    """Reduces the term scores over one gene's terms, then over the other's, with no loop over term pairs."""

    terms: AncestorScorer
    genes: Sets
    name: str

    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        down = _Side.of(self.genes, rows)
        across = down if rows is columns else _Side.of(self.genes, columns)
        forward = self._one_way(down, across, workers, "forward")
        rule = REDUCTIONS[self.name][2]
        one_is_enough = rows is columns or rule == blocks.EITHER
        backward = forward if one_is_enough else self._one_way(across, down, workers, "backward")
        sizes = padded_row(down.genes.sizes), padded_row(across.genes.sizes)
        workers.each(
            lambda first: blocks.join_halves(rule, forward, backward, *sizes, first, out),
            range(0, len(out), LANES),
        )

    def _one_way(self, own: _Side, other: _Side, workers: Workers, buffer: str) -> Array:
        """For every LANES genes of `other`, a block with a row for each gene of `own`."""
        over_theirs, over_ours, _ = REDUCTIONS[self.name]
        count, height = len(other.genes) // LANES, padded(len(own.terms))
        ready = self.terms.against(other.terms, workers)
        their_rows = ready.places[other.genes.members]
        matches = temporary(workers, SPARE, count * height, LANES)  # of each own term in each other gene
        out = temporary(workers, buffer, count, len(own.genes), LANES)

        def match_terms(first: int) -> None:
            scores = ready.score(own.terms[first : first + LANES])
            blocks.reduce_rows(over_theirs, other.genes.starts, their_rows, scores, first, matches)

        def match_genes(block: int) -> None:
            best = matches[block * height : (block + 1) * height]
            blocks.reduce_rows(over_ours, own.genes.starts, own.genes.members, best, -1, out[block])

        workers.each(match_terms, range(0, height, LANES))
        workers.each(match_genes, range(count))
        return out.reshape(-1, LANES)


@dataclass(frozen=True, eq=False)
class Assignment(Scorer):
    """The sum of the best one-to-one assignment (GOSim eq. 8)."""

    terms: AncestorScorer
    genes: Sets

    @property
    def tile_size(self) -> int:
        return 25 * LANES  # a tile holds all its term scores at once

    def fill(self, rows: Array, columns: Array, workers: Workers, out: Array) -> None:
        wanted = np.ones((len(rows), len(columns)), bool)
        left, right = np.nonzero(np.triu(wanted) if rows is columns else wanted)
        out[left, right] = scores = self.pick(rows, left.copy(), columns, right.copy(), workers)
        if rows is columns:
            out[right, left] = scores

    def pick(self, rows: Array, at_rows: Array, columns: Array, at_columns: Array, workers: Workers) -> Array:
        down, across = _Side.of(self.genes, rows), _Side.of(self.genes, columns)
        scores = self.terms.tile(down.terms, across.terms, workers, "term scores")
        sets = down.genes.starts, down.genes.members, across.genes.starts, across.genes.members
        most_terms = max(down.genes.sizes.max(), across.genes.sizes.max())
        out = np.empty(len(at_rows), np.float32)

        def solve(first: int) -> None:
            part = slice(first, first + _PAIRS_AT_ONCE)
            assign(scores, *sets, at_rows[part], at_columns[part], most_terms, out[part])

        workers.each(solve, range(0, len(out), _PAIRS_AT_ONCE))
        return out
