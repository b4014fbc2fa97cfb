"""Ranked enrichment of terms or gene sets, in one ranking or several."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from gokin import progress
from gokin.analytics.arrays import Array, Sets, renumber
from gokin.analytics.enrichment.ordering import Ranking
from gokin.analytics.enrichment.ranked_sets import RankedSets
from gokin.analytics.enrichment.ranked_test import running_scores
from gokin.api.enrichment.columns import joined, stacked
from gokin.api.enrichment.gene_sets import GeneSets, GivenSets
from gokin.api.enrichment.rankings import RankedTable
from gokin.api.enrichment.reduction import reduced
from gokin.errors import InputError, a_few
from gokin.notices import log
from gokin.options.ranking import RankedTestOptions
from gokin.options.themes import SIGNIFICANT
from gokin.output.result import Result
from gokin.spelling import spelled
from gokin.store.views.view import looked_up
from gokin.vocabulary import term_id

if TYPE_CHECKING:
    import pandas as pd

_RUNNING_TERMS = 4


@dataclass(frozen=True, eq=False)
class _Tested:
    name: str
    table: RankedTable
    found: RankedSets

    def in_themes(self, cutoff: float, above: float | None) -> tuple[Array, dict[str, Any]]:
        sets, (rows, parts) = self.table.sets, self.found.findings(cutoff)
        ids, names = sets.named(self.found.labels[rows]).values()
        terms = None if isinstance(sets, GivenSets) else self.found.labels[rows]
        order, columns = reduced(sets.view, parts, ids, names, terms, above)
        return rows[order], columns

    def _named(self, rows: Array) -> dict[str, list[str]]:
        sets, labels = self.table.sets, self.found.labels[rows]
        listed = {"list": [self.name] * len(rows)} if self.name else {}
        return {**sets.named(labels), **listed, "aspect": sets.aspects(labels)}

    def columns(self, rows: Array, themes: dict[str, Any]) -> dict[str, Any]:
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
            **themes,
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


def _tested(name: str, ranking: Ranking, table: RankedTable, options: RankedTestOptions) -> _Tested:
    """Each aspect ranks its own genes, and gene sets all."""
    sets, known = table.sets, np.sort(ranking.genes[ranking.genes < len(table.sets.ids)])
    families = sets.families(known, options.min_genes, options.max_genes)
    rankings = [ranking if isinstance(sets, GivenSets) else ranking.keeping(one.holds) for one in families]
    return _Tested(
        name, table, RankedSets.tested(rankings, families, options.correction, sets.view.workers())
    )


class RankedTest:
    """A finished ranked analysis, from which its table, its themes and running scores are all taken.

    `Dataset.ranked_test` makes one.
    """

    def __init__(self, sets: GeneSets, tables: Sequence[RankedTable], options: RankedTestOptions) -> None:
        self._sets, self._tables, self._options = sets, tables, options
        with progress.task("Testing the ranking"):
            self._tested = [
                _tested(name, ranking, table, options)
                for table in tables
                for name, ranking in table.rankings.items()
            ]
        if empty := [one.name for one in self._tested if not len(one.found.labels)]:
            sizes = f"{options.min_genes} to {options.max_genes or 'nearly all'}"
            where = f" in {a_few(empty)}" if any(empty) else ""
            log.warning(f"No {sets.noun} has {sizes} ranked genes{where}; see {spelled('min_genes')}.")
        if unknown := sum(np.isnan(one.found.scores.nes).sum() for one in self._tested):
            log.warning(
                f"{unknown:,} {sets.noun}s score in a direction that no random set does, as the ranking is "
                "one-sided. They have no NES, and a p-value of 1. Centre the scores to test them."
            )

    def __repr__(self) -> str:
        return f"<gokin.RankedTest: {sum(len(one.found.labels) for one in self._tested):,} tests>"

    def _attrs(self, cutoff: float | None, reduce: bool) -> dict[str, Any]:
        options, first = self._options, self._tables[0].settings
        sizes = {one.name: len(one.table.rankings[one.name]) for one in self._tested}
        several = {"tables": {", ".join(one.rankings): one.settings for one in self._tables}}
        return self._sets.view.provenance(
            test="gsea",
            **{
                name: getattr(options, name)
                for name in ("correction", "min_genes", "max_genes", "reduce_above")
            },
            max_p=cutoff,
            reduce=reduce,
            **(first if all(one.settings == first for one in self._tables) else several),
            **self._sets.settings,
            ranked_genes=max(sizes.values()),
            **({} if "" in sizes else {"list_sizes": sizes}),
            terms_tested=max(len(one.found.labels) for one in self._tested),
        )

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
        parts = [one.columns(one.found.rows(cutoff), {}) for one in self._tested]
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
        cutoff, above = self._theme_cutoff, self._options.reduce_above
        parts = [one.columns(*one.in_themes(cutoff, above)) for one in self._tested]
        return Result(stacked(parts), self._attrs(cutoff, True))

    def running_score(
        self, terms: str | Iterable[str] | None = None, top: int | None = None
    ) -> "pd.DataFrame":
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

    def _best(self, top: int | None) -> list[tuple[_Tested, int]]:
        """The rankings, and the two ends of each, take turns."""
        turns = []
        for number, one in enumerate(self._tested):
            rows, themes = one.in_themes(self._theme_cutoff, self._options.reduce_above)
            leads = np.array(self._sets.named(one.found.labels[rows])["term"]) == np.array(
                themes["representative"]
            )
            best = rows[leads] if len(rows) else one.found.rows(None)
            down = one.found.scores.es[best] < 0
            for end in (best[~down], best[down]):
                turns += [(turn, number, row) for turn, row in enumerate(end.tolist())]
        return [(self._tested[number], row) for _, number, row in sorted(turns)[: top or _RUNNING_TERMS]]

    def _chosen(self, terms: Iterable[str]) -> list[tuple[_Tested, int]]:
        """A name may hold a comma, so a text is divided only if it is no name."""
        rows: dict[str, list[tuple[_Tested, int]]] = {}
        for one in self._tested:
            for row, names in enumerate(zip(*self._sets.named(one.found.labels).values(), strict=True)):
                for name in set(map(str.lower, names)):
                    rows.setdefault(name, []).append((one, row))
        chosen, ontology = [], self._sets.view.ontology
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
