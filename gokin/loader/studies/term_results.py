"""Another tool's table of enriched terms: each row's p-values, genes and counts."""

import re
from dataclasses import replace

import numpy as np

from gokin.analytics.arrays import Array, OntologyArrays
from gokin.analytics.enrichment.reported_terms import TermResults
from gokin.errors import a_few
from gokin.loader.studies.statistics import read_p_values
from gokin.loader.tables.aliases import Role
from gokin.loader.tables.roles import find_column, folded, question
from gokin.loader.tables.table import Table
from gokin.notices import log
from gokin.options.themes import SummaryOptions
from gokin.spelling import spelled

_ENRICHR = ("Term", "Overlap", "P-value", "Adjusted P-value")
_RATIO = re.compile(r"(\d+) ?/ ?(\d+)")
_BETWEEN_GENES = re.compile(r"[\s,;/|]+")
_GENE_HEADERS = """coreenrichment leadingedge leadgenes genes geneid geneids intersection intersections
    studyitems overlapgenes genesintestset matchingproteinsinyournetworklabels symbols hits userid"""
_GENES = Role("each term's genes", "genes_column", _GENE_HEADERS)
_LISTS = Role("lists", "group_column", "list cluster group query contrast comparison celltype")
_NES = Role("normalised scores", None, "nes normalizedenrichmentscore")
# The headers that give each count and, for a cell such as 29/189, which of its two numbers.
_COUNTS = {
    "term_size": {"bgratio": 1, "ratioinpop": 1, "overlap": 2}
    | dict.fromkeys(["pophits", "termsize", "setsize", "size", "backgroundcount", "annotated"], 0),
    "list_size": {"generatio": 2, "ratioinstudy": 2}
    | dict.fromkeys(["listtotal", "querysize", "studysize"], 0),
    "background_size": {"bgratio": 2, "ratioinpop": 2}
    | dict.fromkeys(["poptotal", "effectivedomainsize", "backgroundsize"], 0),
}


def read_term_results(table: Table, term_column: int, options: SummaryOptions) -> TermResults:
    table = _with_header(table)
    tests = read_p_values(table, _p_column(table, term_column, options.p_column))
    genes, lists = (
        find_column(table, _GENES, options.genes_column),
        find_column(table, _LISTS, options.group_column),
    )
    if genes is not None and options.genes_column is None and _is_count(table, genes):
        genes = None
    nes = find_column(table, _NES)
    named = {"genes_column": genes, "group_column": lists}
    return TermResults(
        tests.p,
        tests.adjusted,
        None if nes is None else table.floats(nes),
        None if genes is None else list(map(_genes_in, table.texts(genes))),
        None if lists is None else table.texts(lists),
        {name: _count(table, headers) for name, headers in _COUNTS.items()},
        tests.settings | {name: table.label(index) for name, index in named.items() if index is not None},
    )


def wanted_rows(
    file: str,
    found: TermResults,
    ontology: OntologyArrays,
    terms: Array,
    aspects: tuple[str, ...],
    max_p: float,
) -> Array:
    """Which rows are significant terms of these aspects. The others are left out, with a warning."""
    kept = terms >= 0
    unwanted = {"are in another aspect": ~np.isin(ontology.aspect_names(terms), aspects)}
    key, p_values = ("p_column", found.p) if found.adjusted is None else ("p_adjusted_column", found.adjusted)
    if p_values is None:
        log.warning(f"{file}: there are no p-values, so earlier terms count as better ones.")
    else:
        unwanted["have no p-value"] = np.isnan(p_values)
        name = found.settings[key]
        above = f"have {'p' if name.isdecimal() else name} above {max_p:g} ({spelled('max_p')})"
        unwanted[above] = p_values > max_p
    for why, marked in unwanted.items():
        if len(rows := np.flatnonzero(kept & marked)):
            ids = a_few(ontology.ids[term] for term in terms[rows])
            log.warning(f"{file}: {len(rows):,} terms {why}, and are left out: {ids}")
        kept &= ~marked
    return kept


def _with_header(table: Table) -> Table:
    """Enrichr's export may have none."""
    if table.header or table.width < 7 or not all(map(_RATIO.fullmatch, table.sample(1))):
        return table
    return replace(table, header=(*_ENRICHR, *[""] * (table.width - 5), "Genes"))


def _p_column(table: Table, term_column: int, named: str | int | None) -> str | int | None:
    """Where no header tells, the p-values are the only column of numbers."""
    if named is not None or read_p_values(table, None).settings:
        return named
    numeric = [
        index
        for index in range(table.width)
        if index != term_column and table.is_numeric(index) and not table.is_counter(index)
    ]
    fractions = [index for index in numeric if not (np.abs(table.floats(index) - 0.5) > 0.5).any()]
    if len(fractions) != 1 and numeric:
        raise question(table, "terms' p-values, which lie between 0 and 1", fractions, "p_column")
    return fractions[0] + 1 if fractions else None


def _is_count(table: Table, index: int) -> bool:
    return all(map(str.isdecimal, table.sample(index)))


def _genes_in(cell: str) -> list[str]:
    """R and Python may have written the cell as c("A", "B") or ['A', 'B']."""
    names = (name.strip("\"'[]") for name in _BETWEEN_GENES.split(re.sub(r"^c\((.*)\)$", r"\1", cell)))
    return list(dict.fromkeys(filter(None, names)))


def _count(table: Table, headers: dict[str, int]) -> Array:
    for index, name in enumerate(table.header):
        part = headers.get(folded(name))
        if part == 0 and table.is_numeric(index):
            return table.floats(index)
        if part:
            found = map(_RATIO.fullmatch, table.texts(index))
            return np.array([np.nan if ratio is None else float(ratio[part]) for ratio in found])
    return np.full(len(table), np.nan)
