"""A finished ranked analysis, and the tables that are taken from it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
lazy import pandas as pd

from gokin.analytics.arrays import Array, OntologyArrays, Sets, looked_up, renumber
from gokin.analytics.enrichment.ranked_sets import RankedSets
from gokin.analytics.enrichment.ranked_table import RankedTable
from gokin.analytics.enrichment.ranked_test import running_scores
from gokin.analytics.enrichment.theme_rows import ThemedRows
from gokin.errors import InputError
from gokin.options.ranking import RankedTestOptions
from gokin.options.themes import SIGNIFICANT
from gokin.output.enrichment_tables import joined, theme_columns
from gokin.output.result import Result, stacked
from gokin.spelling import spelled
from gokin.vocabulary import term_id

_RUNNING_TERMS = 4


@dataclass(frozen=True, eq=False)
class TestedRanking:
    name: str
    table: RankedTable
    found: RankedSets

    def _named(self, rows: Array) -> dict[str, list[str]]:
        sets, labels = self.table.sets, self.found.labels[rows]
        listed = {"list": [self.name] * len(rows)} if self.name else {}
        return {**sets.named(labels), **listed, "aspect": sets.aspects(labels)}

    def columns(self, rows: Array, themes: ThemedRows | None = None) -> dict[str, Any]:
        edges = self.found.edges.take(rows)
        genes, numbers = renumber(edges.members)
        typed, symbols = (looked_up(names, genes) for names in (self.table.typed, self.table.symbols))
        edges = Sets(edges.starts, numbers)
        texts = joined(typed, edges)
        return {
            **self._named(rows),
            "size": self.found.places.sizes[rows],
            "es": self.found.scores.es[rows],
            "nes": self.found.scores.nes[rows],
            "p_value": np.exp(self.found.scores.log_p[rows]),
            "p_adjusted": self.found.p_adjusted[rows],
            **theme_columns(self.table.sets, themes),
            "leading_edge": texts,
            "leading_edge_symbols": texts if symbols == typed else joined(symbols, edges),
        }

    def running(self, row: int) -> dict[str, Any]:
        ranking = self.found.rankings[self.found.family[row]]
        rows = np.full(len(ranking), row)
        return {
            **self._named(rows),
            "rank": np.arange(1, len(ranking) + 1),
            "gene": looked_up(self.table.typed, ranking.genes),
            "symbol": looked_up(self.table.symbols, ranking.genes),
            "score": ranking.scores,
            "running_score": running_scores(ranking.scores, self.found.places[row]),
            "member": np.bincount(self.found.places[row], minlength=len(ranking)) > 0,
            "nes": self.found.scores.nes[rows],
            "p_adjusted": self.found.p_adjusted[rows],
        }


class RankedTest:
    """A finished ranked analysis, from which its table, its themes and running scores are all taken.

    `Dataset.ranked_test` makes one.
    """

    def __init__(
        self,
        tested: list[TestedRanking],
        options: RankedTestOptions,
        ontology: OntologyArrays,
        provenance: dict[str, Any],
    ) -> None:
        self._tested, self._options, self._provenance = tested, options, provenance
        self._sets, self._ontology = tested[0].table.sets, ontology

    def __repr__(self) -> str:
        return f"<gokin.RankedTest: {sum(len(one.found.labels) for one in self._tested):,} tests>"

    def _attrs(self, cutoff: float | None, reduce: bool) -> dict[str, Any]:
        tables, first = [one.table for one in self._tested], self._tested[0].table.settings
        sizes = {one.name: len(one.table.rankings[one.name]) for one in self._tested}
        several = {"tables": {", ".join(one.rankings): one.settings for one in tables}}
        return {
            **self._provenance,
            "test": "gsea",
            **self._options.picked("correction", "min_genes", "max_genes", "reduce_above"),
            "max_p": cutoff,
            "reduce": reduce,
            **(first if all(one.settings == first for one in tables) else several),
            **self._sets.settings,
            "ranked_genes": max(sizes.values()),
            **({} if "" in sizes else {"list_sizes": sizes}),
            "terms_tested": max(len(one.found.labels) for one in self._tested),
        }

    @cached_property
    def _themes(self) -> list[tuple[TestedRanking, ThemedRows]]:
        how = self._sets, self._theme_cutoff, self._options.reduce_above
        return [(one, one.found.themes(*how)) for one in self._tested]

    @property
    def _theme_cutoff(self) -> float:
        return SIGNIFICANT if self._options.max_p is None else self._options.max_p

    def result(self) -> Result:
        """The table of `gsea`, as plain columns.

        Returns
        -------
        Result
            Its `to_frame()` is what `gsea` gives.

        Examples
        --------
        >>> from gokin.api.example import STUDY
        >>> gokin.save(data.ranked_test(STUDY).result(), "gsea.tsv")
        """
        if self._options.reducing:
            return self.themes()
        cutoff = self._options.max_p
        parts = [one.columns(one.found.rows(cutoff)) for one in self._tested]
        return Result(stacked(parts), self._attrs(cutoff, False))

    def themes(self) -> Result:
        """The significant terms under their themes, as `gsea` gives them with `reduce`.

        Returns
        -------
        Result
            Each ranking's best theme comes first.

        Examples
        --------
        >>> from gokin.api.example import STUDY
        >>> "representative" in data.ranked_test(STUDY).themes().columns
        True
        """
        parts = [one.columns(themes.order, themes) for one, themes in self._themes]
        return Result(stacked(parts), self._attrs(self._theme_cutoff, True))

    def running_score(self, terms: str | Iterable[str] | None = None, top: int | None = None) -> pd.DataFrame:
        """The running score of some terms after every ranked gene, which `gokin.plot` draws.

        Parameters
        ----------
        terms
            GO ids or names of terms, or names of sets. By default the best themes, or else the best terms.
        top
            How many are taken by default: 4.

        Returns
        -------
        DataFrame
            For each term, a row a gene: `rank`, `gene`, `symbol`, `score`, `running_score` and `member`.

        Examples
        --------
        >>> from gokin.api.example import STUDY
        >>> walk = data.ranked_test(STUDY).running_score("DNA replication")
        >>> bool(walk["running_score"].min() < -0.5)
        True
        """
        chosen = self._chosen([terms] if isinstance(terms, str) else terms) if terms else self._best(top)
        if not chosen:
            raise InputError(f"no {self._sets.noun} was tested, so there is no running score")
        columns = stacked([one.running(row) for one, row in chosen])
        return Result(columns, self._attrs(None, False)).to_frame()

    def _best(self, top: int | None) -> list[tuple[TestedRanking, int]]:
        """The rankings, and the two ends of each, take turns."""
        turns = []
        for number, (one, (rows, leaders, _)) in enumerate(self._themes):
            best = rows[one.found.labels[rows] == leaders] if len(rows) else one.found.rows(None)
            down = one.found.scores.es[best] < 0
            for end in (best[~down], best[down]):
                turns += [(turn, number, row) for turn, row in enumerate(end.tolist())]
        return [(self._tested[number], row) for _, number, row in sorted(turns)[: top or _RUNNING_TERMS]]

    def _chosen(self, terms: Iterable[str]) -> list[tuple[TestedRanking, int]]:
        """A name may hold a comma, so a text is divided only if it is no name."""
        rows: dict[str, list[tuple[TestedRanking, int]]] = {}
        for one in self._tested:
            for row, names in enumerate(zip(*self._sets.named(one.found.labels).values(), strict=True)):
                for name in set(map(str.lower, names)):
                    rows.setdefault(name, []).append((one, row))
        chosen, ontology = [], self._ontology
        for name in (
            part for text in terms for part in ([text] if text.lower() in rows else text.split(","))
        ):
            key = name.strip().lower()
            if key not in rows and (number := ontology.numbers.get(term_id(name) or "")) is not None:
                key = ontology.ids[number].lower()
            if key not in rows:
                raise InputError(
                    f"{name.strip()!r} is not among the tested {self._sets.noun}s, whose sizes "
                    f"{spelled('min_genes')} and {spelled('max_genes')} limit",
                    option="terms",
                )
            chosen += rows[key]
        return list(dict.fromkeys(chosen))
