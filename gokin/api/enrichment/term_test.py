"""Over-representation of terms or gene sets in a study's lists."""

from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.family import Family
from gokin.analytics.enrichment.overrepresentation import Tests, overrepresented
from gokin.api.enrichment.columns import count_columns, gene_columns, list_column, stacked
from gokin.api.enrichment.gene_sets import GeneSets, GivenSets
from gokin.api.enrichment.study import Study
from gokin.notices import log
from gokin.options.enrichment import EnrichmentOptions
from gokin.output.result import Result


@dataclass(frozen=True, eq=False)
class Found:
    study: Study
    options: EnrichmentOptions
    families: list[Family]
    tests: Tests

    @property
    def sets(self) -> GeneSets:
        return self.study.sets

    @property
    def attrs(self) -> dict[str, Any]:
        how = {name: getattr(self.options, name) for name in _SETTINGS}
        return self.sets.view.provenance(
            **how,
            max_p=self.options.cutoff,
            reduce=self.options.reducing,
            reduce_above=self.options.reduce_above,
            **self.study.attrs,
            terms_tested=sum(len(family.tested) for family in self.families),
        )

    def result(self) -> Result:
        tests, themes = self._in_themes() if self.options.reducing else (self.tests, {})
        columns = {
            **self.sets.named(tests.labels),
            **list_column(self.study, tests),
            "aspect": self.sets.aspects(tests.labels),
            **count_columns(tests, self.options.direction),
            **themes,
            **gene_columns(self.study, tests.hits),
        }
        return Result(columns, self.attrs)

    def _in_themes(self) -> tuple[Tests, dict[str, Any]]:
        """The rows with each list's best theme first, and the columns that say so."""
        starts = np.searchsorted(self.tests.lists, np.arange(len(self.study.names) + 1))
        orders, columns = zip(
            *(
                self._themes(number, np.arange(*starts[number : number + 2]))
                for number in range(len(starts) - 1)
            ),
            strict=True,
        )
        return self.tests.take(np.concatenate(orders)), stacked(list(columns))

    @cached_property
    def _shown(self) -> list[tuple[Array, Sets]]:
        """Each family's sets that have a row, and their background genes."""
        tests, found = self.tests, []
        for place, family in enumerate(self.families):
            sets = np.flatnonzero(np.bincount(tests.sets[tests.families == place]))
            found.append((sets, family.members(sets) if len(sets) else Sets.of_sizes(sets, sets)))
        return found

    def _themes(self, number: int, rows: Array) -> tuple[Array, dict[str, Any]]:
        from gokin.analytics.enrichment.themes import Findings
        from gokin.api.enrichment.reduction import reduced

        tests, genes, parts = self.tests, self.study.genes[number], []
        rows = rows[np.argsort(tests.families[rows], kind="stable")]
        for place, (family, (shown, members)) in enumerate(zip(self.families, self._shown, strict=True)):
            own, hits = rows[tests.families[rows] == place], genes[family.holds[genes]]
            if len(own):
                # A set is depleted in a list just as far as it is enriched in the rest of the background.
                hits = np.setdiff1d(family.genes, hits) if self.options.depleted else hits
                parts.append(
                    Findings(
                        tests.log_p[own],
                        members.take(np.searchsorted(shown, tests.sets[own])),
                        hits,
                        len(family.genes),
                    )
                )
        labels = tests.labels[rows]
        terms = None if isinstance(self.sets, GivenSets) else labels
        ids, names = self.sets.named(labels).values()
        order, columns = reduced(self.sets.view, parts, ids, names, terms, self.options.reduce_above)
        return rows[order], columns


_SETTINGS = ("test", "correction", "direction", "min_genes", "max_genes")


def find_in(study: Study, options: EnrichmentOptions, *, every: bool = False) -> Found:
    """With `every`, each list has a row for each tested set, whatever its hits and its p-value."""
    study.require_lists()
    families = study.sets.families(study.universe, options.min_genes, options.max_genes)
    if not any(len(family.tested) for family in families):
        least, most = options.min_genes, options.max_genes
        size = f"{least} to {most}" if most else f"at least {least}"
        log.warning(f"No {study.sets.noun} has {size} of the {len(study.universe):,} background genes.")
    tests = overrepresented(
        families,
        study.genes,
        test=options.test,
        correction=options.correction,
        depleted=options.depleted,
        max_p=None if every else options.cutoff,
        every=every,
    )
    return Found(study, options, families, tests)


def enrichment_of(studies: list[Study], options: EnrichmentOptions) -> Result:
    """Several studies give one table, whose settings hold each one's own under `tables`."""
    results = [find_in(study, options).result() for study in studies]
    if len(results) == 1:
        return results[0]
    shared = {
        key: one for key, one in results[0].attrs.items() if all(r.attrs.get(key) == one for r in results)
    }
    tables = {
        study.source.title: {key: one for key, one in result.attrs.items() if key not in shared}
        for study, result in zip(studies, results, strict=True)
    }
    sizes = dict(chain.from_iterable(study.attrs["list_sizes"].items() for study in studies))
    return Result(
        stacked([dict(one.columns) for one in results]), {**shared, "list_sizes": sizes, "tables": tables}
    )
