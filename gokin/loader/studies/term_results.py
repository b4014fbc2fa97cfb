"""Another tool's table of enriched terms: each row's p-values, genes and counts."""

import re
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gokin.analytics.arrays import Array
from gokin.loader.studies.statistics import read_p_values
from gokin.loader.tables.roles import Role, find_column, folded, question
from gokin.loader.tables.table import Table
from gokin.options.themes import SummaryOptions

_ENRICHR = ("Term", "Overlap", "P-value", "Adjusted P-value")
_RATIO = re.compile(r"(\d+) ?/ ?(\d+)")
_BETWEEN_GENES = re.compile(r"[\s,;/|]+")
_GENE_HEADERS = """coreenrichment leadingedge leadgenes genes geneid geneids intersection intersections
    studyitems overlapgenes genesintestset matchingproteinsinyournetworklabels symbols hits userid"""
_GENES = Role(
    "each term's genes",
    "genes_column",
    tuple(_GENE_HEADERS.split()),
)
_LISTS = Role(
    "lists", "group_column", ("list", "cluster", "group", "query", "contrast", "comparison", "celltype")
)
_NES = Role("normalised scores", None, ("nes", "normalizedenrichmentscore"))
# The headers that give each count and, for a cell such as 29/189, which of its two numbers.
_COUNTS = {
    "term_size": {"bgratio": 1, "ratioinpop": 1, "overlap": 2}
    | dict.fromkeys(["pophits", "termsize", "setsize", "size", "backgroundcount", "annotated"], 0),
    "list_size": {"generatio": 2, "ratioinstudy": 2}
    | dict.fromkeys(["listtotal", "querysize", "studysize"], 0),
    "background_size": {"bgratio": 2, "ratioinpop": 2}
    | dict.fromkeys(["poptotal", "effectivedomainsize", "backgroundsize"], 0),
}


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
