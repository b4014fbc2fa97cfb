"""Read what was given as rankings: a table, {gene: score}, or {name: ranking}."""

from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np
lazy import pandas as pd

from gokin.analytics.arrays import Array, Sets, numbers_of
from gokin.analytics.enrichment.gene_sets import GivenSets
from gokin.analytics.enrichment.ranked_table import RankedTable
from gokin.analytics.resolver import GeneResolver
from gokin.errors import InputError, a_few
from gokin.loader.lists.items import Named, name_rows, read_items
from gokin.loader.studies.scores import RowScores, read_scores
from gokin.loader.studies.statistics import without_flagged
from gokin.notices import log
from gokin.options.ranking import RankingOptions
from gokin.options.tables import TableOptions
from gokin.spelling import spelled

_MANY_TIES = 0.1


def ranking_tables(given: Any, choices: TableOptions, title: str = "") -> Iterator[tuple[str, Any]]:
    """Each table, with the words that its rankings' names start with."""
    if not isinstance(given, Mapping):
        yield title, choices.of(given)
    elif not given:
        raise InputError("the ranking is empty")
    elif all(isinstance(score, Real) for score in given.values()):
        yield title, pd.DataFrame({"gene": list(given), "score": list(given.values())})
    else:
        for name, one in given.items():
            yield from ranking_tables(one, choices, f"{title} {name}".strip())


@dataclass(frozen=True, eq=False)
class ScoredRows:
    named: Named
    found: RowScores

    @classmethod
    def read(
        cls, resolver: GeneResolver, items: Any, also_known: Set[str], options: RankingOptions
    ) -> ScoredRows:
        headers = options.rank_column, options.p_column, options.effect_column, options.group_column
        table = without_flagged(read_items(resolver, items, "gene", headers))
        table.require_rows()
        named = name_rows(resolver, table, "gene", also_known)
        return cls(named, read_scores(table, named.names, named.columns, options))

    def groups(self) -> dict[str, Array]:
        """Each group's rows that have a score. Groups have an order of their own, with 2 before 10."""
        table, labels = self.named.table, self.found.groups
        names, groups = [""], np.zeros(len(table), np.int64)
        if labels is not None:
            names = sorted(set(labels) - {""}, key=lambda name: (len(name) * name.isdecimal(), name))
            groups = numbers_of(labels, {name: number for number, name in enumerate(names)})
        if len(none := np.flatnonzero(groups < 0)):
            lines = table.lines_of(none)
            log.warning(f"{table.file}: {len(none):,} rows have no group, and are left out: line {lines}")
        if len(none := np.flatnonzero(np.isnan(self.found.scores))):
            self.found.settings["rows_without_score"] = len(none)
            shown = a_few(self.named.names[row] for row in none)
            log.warning(f"{table.file}: {len(none):,} rows have no score, and are left out: {shown}")
        used = np.flatnonzero((groups >= 0) & ~np.isnan(self.found.scores))
        rows = Sets.of_pairs(groups[used], used, len(names))
        return {name: rows[number] for number, name in enumerate(names)}

    def announce(self, ranked: RankedTable) -> None:
        table, settings, rankings, rows = self.named.table, self.found.settings, ranked.rankings, ranked.rows
        if not rows:
            raise table.error("no gene that has a score also has terms")
        aspects = " or ".join(ranked.sets.scope)
        which = "genes" if isinstance(ranked.sets, GivenSets) else f"genes with a term in {aspects}"
        sizes = a_few((f"{name} {len(one):,}".strip() for name, one in rankings.items()), 30)
        by = f"{settings['ranked_by']}, greatest first"
        if "group_column" in settings:
            by += f", in each {settings['group_column']}"
        total = sum(map(len, rankings.values()))
        merged = (
            f" {rows - total:,} rows name a gene again, which takes its mean score." if rows > total else ""
        )
        log.info(
            f"{table.file}: ranked by {by}; {spelled('rank_column')} chooses. "
            f"Ranked {which}: {sizes}.{merged}"
        )
        if (tied := sum(one.tied for one in rankings.values())) > _MANY_TIES * total:
            log.warning(
                f"{tied:,} of {total:,} ranked genes have the same score as another, so their order means "
                "nothing. It is fixed by a hash of their ids."
            )
