"""Themes of another tool's table of terms."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array, Sets
from gokin.analytics.enrichment.family import Family
from gokin.analytics.enrichment.themes import Findings
from gokin.analytics.resolver import IGNORING_CASE
from gokin.api.enrichment.columns import stacked
from gokin.api.enrichment.gene_sets import GeneSets
from gokin.api.enrichment.reduction import reduced
from gokin.api.selection import select_terms
from gokin.errors import a_few
from gokin.loader.lists.items import name_rows, read_items
from gokin.loader.studies.term_results import TermResults, read_term_results
from gokin.loader.tables.table import Table
from gokin.notices import log
from gokin.options.themes import SummaryOptions
from gokin.output.result import Result
from gokin.spelling import spelled
from gokin.store.views.view import DatasetView
from gokin.vocabulary import ASPECTS

_ALIKE = 0.7  # for a table without genes


def summarize(view: DatasetView, items: Any, aspects: tuple[str, ...], options: SummaryOptions) -> Result:
    headers = [
        one for one in (options.p_column, options.genes_column, options.group_column) if one is not None
    ]
    named = name_rows(view.resolver, read_items(view.resolver, options.of(items), "term", headers), "term")
    selection = select_terms(view, named)
    found = read_term_results(named.table, named.columns[0], options)
    numbers = dict(zip(selection.names, np.where(selection.scorable, selection.numbers, -1), strict=True))
    terms = np.array([numbers.get(name, -1) for name in named.names], np.int64)
    summary = _Summary(view, found, terms, options.reduce_above, options.max_p)
    kept = _kept(view, named.table, summary, aspects)
    lists = np.array(found.lists or [""] * len(terms), object)
    parts = [summary.columns(name, lists == name, kept) for name in dict.fromkeys(lists.tolist())]
    columns = stacked(parts)
    count = sum(map(str.__eq__, columns["term"], columns["representative"]))
    how = "the genes that they explain" if summary.above is None else f"a similarity of {summary.above:g}"
    log.info(f"{named.table.file}: {len(columns['term']):,} terms are in {count:,} themes, by {how}.")
    attrs = view.provenance(
        **selection.settings, **found.settings, max_p=options.max_p, reduce=True, reduce_above=summary.above
    )
    return Result(columns, attrs | {"aspect": [one for one in ASPECTS if one in columns["aspect"]]})


def _kept(view: DatasetView, table: Table, summary: "_Summary", aspects: tuple[str, ...]) -> Array:
    found, terms, max_p = summary.found, summary.terms, summary.max_p
    kept = terms >= 0
    unwanted = {
        "are in another aspect": ~np.isin(view.ontology.aspect[terms], [*map(list(ASPECTS).index, aspects)])
    }
    key, p_values = ("p_column", found.p) if found.adjusted is None else ("p_adjusted_column", found.adjusted)
    if p_values is None:
        log.warning(f"{table.file}: there are no p-values, so earlier terms count as better ones.")
    else:
        unwanted["have no p-value"] = np.isnan(p_values)
        name = found.settings[key]
        above = f"have {'p' if name.isdecimal() else name} above {max_p:g} ({spelled('max_p')})"
        unwanted[above] = p_values > max_p
    for why, marked in unwanted.items():
        if len(rows := np.flatnonzero(kept & marked)):
            ids = a_few(view.ontology.ids[term] for term in terms[rows])
            log.warning(f"{table.file}: {len(rows):,} terms {why}, and are left out: {ids}")
        kept &= ~marked
    return kept


@dataclass(frozen=True, eq=False)
class _Summary:
    view: DatasetView
    found: TermResults
    terms: Array  # of each row, or -1
    reduce_above: float | None
    max_p: float

    @property
    def above(self) -> float | None:
        return _ALIKE if self.found.genes is None and self.reduce_above is None else self.reduce_above

    @property
    def log_p(self) -> Array:
        given = self.found.adjusted if self.found.p is None else self.found.p
        return np.zeros(len(self.terms)) if given is None else np.log(np.fmax(given, 5e-324))

    def columns(self, name: str, in_list: Array, kept: Array) -> dict[str, Any]:
        """One list's rows. A term that is given twice keeps its better row."""
        found, view, rows = self.found, self.view, np.flatnonzero(in_list & kept)
        rows = rows[np.argsort(self.log_p[rows], kind="stable")]
        rows = rows[np.sort(np.unique(self.terms[rows], return_index=True)[1])]
        keys = 2 * view.ontology.aspect[self.terms] + (0 if found.nes is None else found.nes < 0)
        rows = rows[np.argsort(keys[rows], kind="stable")]
        parts = [
            self._findings(rows[keys[rows] == key], np.flatnonzero(in_list & (keys == key)))
            for key in np.unique(keys[rows])
        ]
        ids, names = view.term_columns(self.terms[rows]).values()
        order, themes = reduced(view, parts, ids, names, self.terms[rows], self.above, small_first=True)
        rows = rows[order]
        numbers = {"nes": found.nes, "p_value": found.p, "p_adjusted": found.adjusted}
        if found.genes is None:
            del themes["further_hits"]
        return {
            **view.term_columns(self.terms[rows]),
            **({} if found.lists is None else {"list": [name] * len(rows)}),
            "aspect": GeneSets(view).aspects(self.terms[rows]),
            **{column: values[rows] for column, values in numbers.items() if values is not None},
            **themes,
            **({} if found.genes is None else self._gene_columns([found.genes[row] for row in rows])),
        }

    def _findings(self, rows: Array, all_rows: Array) -> Findings:
        """The significant rows of one aspect. Counts that the table lacks are the dataset's."""
        found, terms = self.found, self.terms[rows]
        (aspect,) = self.view.aspects_of(terms)
        corpus, population = self.view.corpus(aspect), np.flatnonzero(self.view.population((aspect,)))
        nodes = corpus.graph.nodes[terms]
        if found.genes is None:
            genes = Family.of_terms(corpus, population, 0, None).members(nodes)
            return Findings(self.log_p[rows], genes, population[:0], len(population))
        listed = sorted(set(chain.from_iterable(found.genes[row] for row in all_rows)))
        numbers, each = dict(zip(listed, range(len(listed)), strict=True)), [found.genes[row] for row in rows]
        members = np.array([numbers[name] for names in each for name in names], np.int64)
        hits = Sets.of_sizes(np.array(list(map(len, each))), members)
        given = found.counts["term_size"][rows]
        sizes = np.maximum(np.where(np.isnan(given), corpus.gene_counts[nodes], given), hits.sizes)
        drawn, total = (
            np.nan_to_num(found.counts[name][rows]).max() for name in ("list_size", "background_size")
        )
        drawn = max(drawn, len(listed))
        total = max(total or len(population), drawn + sizes.max())
        unlisted = (sizes - hits.sizes).astype(np.int64)
        return Findings(
            self.log_p[rows], hits, np.arange(int(drawn)), int(total), unlisted, self._slack(rows)
        )

    def _slack(self, rows: Array) -> float:
        """A table may end well before its terms stop being significant. This is ln of how far."""
        if self.found.p is None or self.found.adjusted is None:
            return 0.0
        worst = self.found.adjusted[rows].max()
        return float(np.log(self.max_p / worst)) if worst else 0.0

    def _gene_columns(self, each: list[list[str]]) -> dict[str, list[str]]:
        """A name that needs another letter case stays as it is: the table may be another species'."""
        matches = self.view.resolver.match_all(list(set(chain.from_iterable(each))))
        symbols = {
            name: self.view.dataset.symbols[gene] or name
            for name, gene in matches.genes.items()
            if IGNORING_CASE not in matches.how[name]
        }
        return {
            "genes": list(map("|".join, each)),
            "symbols": ["|".join(symbols.get(name, name) for name in names) for names in each],
        }
