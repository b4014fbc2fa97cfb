"""Themes of the terms that another tool reported, from what its table says of them."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets, are_first
from gokin.analytics.enrichment.family import Family
from gokin.analytics.enrichment.gene_sets import GoTerms
from gokin.analytics.enrichment.theme_rows import ThemedRows, in_themes
from gokin.analytics.enrichment.themes import Findings
from gokin.options.themes import SummaryOptions

_ALIKE = 0.7  # the similarity that groups terms whose genes are not given


@dataclass(frozen=True, eq=False)
class TermResults:
    """What the table lacks is None. A count is NaN where it is not given."""

    p: Array | None
    adjusted: Array | None
    nes: Array | None
    genes: list[list[str]] | None
    lists: list[str] | None
    counts: dict[str, Array]  # term_size, list_size and background_size
    settings: dict[str, Any]


@dataclass(frozen=True, eq=False)
class ReportedTerms:
    found: TermResults
    terms: Array  # of each row, or -1
    kept: Array  # whether each row is to be grouped
    go: GoTerms
    options: SummaryOptions

    @property
    def above(self) -> float | None:
        given = self.options.reduce_above
        return _ALIKE if self.found.genes is None and given is None else given

    @cached_property
    def _log_p(self) -> Array:
        given = self.found.adjusted if self.found.p is None else self.found.p
        return np.zeros(len(self.terms)) if given is None else np.log(np.fmax(given, 5e-324))

    def themes(self) -> ThemedRows:
        """List after list, each with its best theme first."""
        lists = np.array(self.found.lists or [""] * len(self.terms), object)
        each = (self._themes(lists == name) for name in dict.fromkeys(lists.tolist()))
        return ThemedRows.joined(each)

    def _themes(self, in_list: Array) -> ThemedRows:
        """A term that is given twice keeps its better row."""
        found, rows = self.found, np.flatnonzero(in_list & self.kept)
        rows = rows[np.argsort(self._log_p[rows], kind="stable")]
        rows = rows[are_first(self.terms[rows])]
        keys = 2 * self.go.ontology.aspect[self.terms] + (0 if found.nes is None else found.nes < 0)
        rows = rows[np.argsort(keys[rows], kind="stable")]
        parts = [
            self._findings(rows[keys[rows] == key], np.flatnonzero(in_list & (keys == key)))
            for key in np.unique(keys[rows])
        ]
        return in_themes(self.go, self.terms[rows], parts, self.above, small_first=True).among(rows)

    def _findings(self, rows: Array, all_rows: Array) -> Findings:
        """The significant rows of one aspect. Counts that the table lacks are the dataset's."""
        found, terms = self.found, self.terms[rows]
        corpus = self.go.corpus_of(terms)
        nodes, population = corpus.graph.nodes[terms], np.flatnonzero(corpus.counted_genes.sizes)
        if found.genes is None:
            genes = Family.of_terms(corpus, population, 0, None).members(nodes)
            return Findings(self._log_p[rows], genes, population[:0], len(population))
        listed = sorted(set(chain.from_iterable(found.genes[row] for row in all_rows)))
        hits = Sets.of_names([found.genes[row] for row in rows], {name: n for n, name in enumerate(listed)})
        given = found.counts["term_size"][rows]
        sizes = np.maximum(np.where(np.isnan(given), corpus.gene_counts[nodes], given), hits.sizes)
        drawn, total = (
            np.nan_to_num(found.counts[name][rows]).max() for name in ("list_size", "background_size")
        )
        drawn = max(drawn, len(listed))
        total = max(total or len(population), drawn + sizes.max())
        unlisted = (sizes - hits.sizes).astype(np.int64)
        return Findings(
            self._log_p[rows], hits, np.arange(int(drawn)), int(total), unlisted, self._slack(rows)
        )

    def _slack(self, rows: Array) -> float:
        """A table may end well before its terms stop being significant. This is ln of how far."""
        if self.found.p is None or self.found.adjusted is None:
            return 0.0
        worst = self.found.adjusted[rows].max()
        return float(np.log(self.options.max_p / worst)) if worst else 0.0
