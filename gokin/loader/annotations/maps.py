"""The layout of a table of genes and GO ids, by the table reader's rule for columns."""

import re
from dataclasses import replace
from typing import NamedTuple

from gokin.errors import InputError, a_few
from gokin.loader.annotations.codes import NEGATION, RELATION, evidence_code
from gokin.loader.annotations.head import GO_ID, Head
from gokin.loader.annotations.layout import Found, Layout
from gokin.loader.annotations.samples import sample_of
from gokin.loader.tables import aliases
from gokin.loader.tables.aliases import Role
from gokin.loader.tables.column_kinds import NO_TERM, ColumnKinds
from gokin.loader.tables.header import is_default_header, shown
from gokin.loader.tables.names import name_columns
from gokin.loader.tables.roles import agree, folded, headed
from gokin.loader.tables.table import NO_VALUE, Table
from gokin.loader.tables.terms import term_column, term_columns
from gokin.vocabulary import EVIDENCE_GROUPS

_NOT_TERMS = re.compile(r"definition|slim|original|^with|extension")
_REMARKS = re.compile(r"desc|name|note|comment|remark")
_ONE_ID = re.compile(r"(?![-+]?\d*\.\d+$)[^\s,;]+")
_EVIDENCE_CODES = {code for codes in EVIDENCE_GROUPS.values() for code in codes}
_ASPECT_OR_REFERENCE = re.compile(
    r"(PMID|GO_REF):.*|[BM][PF]|CC|[PFC]|(\w+[_ ])?(process|function|component)|true|false", re.IGNORECASE
)
# What divides the genes of one term. Yeast has ADE5,7 and Arabidopsis has PIP1;2.
_BETWEEN_GENES = (r", ?[A-Za-z]|^\d+, ?\d|^\['", ","), (r"; ?[A-Za-z]|^\d+; ?\d", ";"), (r"\w/\w", "/")


class Choices(NamedTuple):
    column: str | int | None = None
    term_column: str | int | None = None


def map_layout(head: Head, choices: Choices) -> Found:
    table, headings = sample_of(head, [str(name) for name in choices if name is not None])
    cells = [table.texts(index) for index in range(table.width)]
    keys = [folded(table.name(index)) for index in range(table.width)]
    terms = _term_columns(table, keys, choices.term_column)
    free = [index for index in range(table.width) if index not in terms]

    def named(role: Role) -> int | None:
        return next((index for index in headed(table.header, role) if index in free), None)

    def holding(fits: re.Pattern[str] | set[str]) -> list[int]:
        test = fits.fullmatch if isinstance(fits, re.Pattern) else lambda cell: evidence_code(cell) in fits
        return [index for index in free if any(cells[index]) and all(map(test, filter(None, cells[index])))]

    is_headerless = not table.header or is_default_header(table.header)
    evidence, qualifiers = holding(_EVIDENCE_CODES), holding(re.compile(f"{RELATION}|{NEGATION}"))
    no_genes = {*evidence, *qualifiers, *holding(_ASPECT_OR_REFERENCE)}
    gene, *further = _gene_columns(replace(table, column=choices.column), no_genes, terms, not is_headerless)
    if gene in terms:
        raise table.error(f"{table.describe(gene)} holds the GO ids, and not the genes", option="column")
    if not is_headerless:
        qualifiers = [index for index in qualifiers if any(cell not in ("", "NOT") for cell in cells[index])]
    negated = named(aliases.NEGATED)
    qualifiers = [one for one in headed(table.header, aliases.QUALIFIER) if one != negated] or qualifiers
    symbol, synonyms = named(aliases.SYMBOL), named(aliases.SYNONYMS)
    fractions = holding(re.compile(r"0?\.\d+|1\.0+|[01]")) if is_headerless else []
    layout = Layout(
        "table",
        gene=gene,
        terms=tuple(terms),
        symbol=symbol,
        gene_name=named(aliases.DESCRIPTION),
        synonyms=synonyms,
        spaced_synonyms="genenames" in keys,
        xrefs=tuple(index for index in further if index not in (symbol, synonyms)),
        taxon=named(aliases.TAXON),
        evidence=_first(named(aliases.EVIDENCE), *(index for index in evidence if index != gene)),
        qualifiers=tuple(index for index in qualifiers if index != gene),
        negated=negated,
        references=named(aliases.REFERENCES),
        score=_first(named(aliases.CONFIDENCE), *(one for one in fractions if "." in "".join(cells[one]))),
        bare_pubmed_ids="pubmed" in keys,
        bare_terms=not any(GO_ID.search(cell) for index in terms for cell in cells[index]),
        between_genes=_between_genes(cells[gene], table, terms),
        missing=(*NO_VALUE, "."),
        free_form=True,
        not_qualifiers=tuple(index for index in free if any(cells[index])),
        has_header=not is_headerless,
    )
    layout = _as_export(layout, keys)
    if not layout.lists_ancestors and not layout.bare_terms and choices.term_column is None:
        read = tuple(sorted({*terms, *_blank_columns(cells, keys)} - {gene}))
        layout = replace(layout, terms=read, terms_run_on=read[-1] == table.width - 1 > gene)
    notes = [
        f"took line {line} as a heading: {shown(row)}"
        for line, row in zip(headings.lines, headings.rows, strict=True)
    ]
    if len(free) > 1 and layout.name == "table":
        places = a_few(map(table.describe, terms))
        notes.append(f"took genes from {table.describe(gene)} and GO ids from {places}")
    return Found(layout, max(headings.lines, default=0), notes)


def _first(*columns: int | None) -> int | None:
    return next((index for index in columns if index is not None), None)


def _term_columns(table: Table, keys: list[str], named: str | int | None) -> list[int]:
    """A map may spread its GO ids over several columns, such as one for each aspect."""
    held = ColumnKinds(table, [place for place, key in enumerate(keys) if _NOT_TERMS.search(key)])
    listed = sorted(held.having(held.terms, GO_ID.search))  # and not as bare numbers
    if named is not None or (not listed and term_columns(table)):
        return [term_column(table, named, "term_column")]
    if not listed and not headed(table.header, aliases.TERM):
        raise InputError("there are no GO ids", file=table.file)
    return listed or headed(table.header, aliases.TERM)[:1]


def _gene_columns(table: Table, but: set[int], terms: list[int], is_headed: bool) -> list[int]:
    """The column of the genes' ids, and then those of their further ids."""
    strays = {place for place in range(table.width) if not _follows_row_names(table, place)}
    is_plain = table.width == 2 and table.column is None
    gene = 1 - terms[0] if is_plain else name_columns(table, None, {*but, *terms, *strays})[0]
    # An `id` may number the annotations, and a `name` may be the term's.
    beside = range(table.width if table.is_numeric(gene) else terms[0])
    placed = headed(table.header, aliases.NAME) if is_headed else beside
    unsure = list(filter(ColumnKinds(table, but).words.__contains__, placed))
    names = headed(table.header, aliases.GENE) + [one for one in unsure if agree(table, gene, one, None)]
    # An id that every row has is a better key than a symbol, which many genes lack.
    symbols = headed(table.header, aliases.SYMBOL) + headed(table.header, aliases.SYNONYMS)
    if table.column is None and gene in symbols:
        keys = [*(one for one in names if one not in symbols), gene, *unsure]
        gene = next((one for one in keys if _is_key(table, one)), gene)
    further = set(filter(table.sample, names + headed(table.header, aliases.PRODUCT)))
    return [gene, *sorted(further - {gene, *terms})]


def _follows_row_names(table: Table, index: int) -> bool:
    """A row name that repeats has one gene, unless pandas has joined tables that each count from 0."""
    names = [table.texts(one) for one in range(min(table.width, 3)) if table.holds_row_numbers(one)][-1:]
    return all(
        "0" in one or len(set(zip(one, table.texts(index), strict=True))) == len(set(one)) for one in names
    )


def _is_key(table: Table, index: int) -> bool:
    return not table.is_counter(index) and all(map(_ONE_ID.fullmatch, table.texts(index)))


def _blank_columns(columns: list[list[str]], keys: list[str]) -> list[int]:
    """Columns that are empty in the sample may hold GO ids further down."""
    excluded = {index for index, key in enumerate(keys) if _NOT_TERMS.search(key) or _REMARKS.search(key)}
    blank = (index for index, cells in enumerate(columns) if all(map(NO_TERM.fullmatch, cells)))
    return [index for index in blank if index not in excluded]


def _between_genes(cells: list[str], table: Table, terms: list[int]) -> str:
    """What divides the genes in a table that has a row for each term, or "" in any other."""
    own = [cell for index in terms for cell in table.texts(index) if cell]
    is_by_term = len(set(own)) == len(own) and all(len(GO_ID.findall(cell)) < 2 for cell in own)
    for pattern, mark in (*_BETWEEN_GENES, (r"\w\|\w", "|"), (r"\w \w", " ")):
        if 4 * sum(re.search(pattern, cell) is not None for cell in cells) > len(cells):
            # Other marks are also parts of names, of which each has as many.
            is_list = is_by_term and len({cell.count(mark) for cell in cells if cell}) > 1
            if mark == "," or (is_list and (mark != " " or terms[0] == 0)):
                return mark
    return ""


def _as_export(layout: Layout, keys: list[str]) -> Layout:
    """Name the tools that are known by their headers, and add what each implies."""
    if any(key.startswith("seed") and key.endswith("ortholog") for key in keys):
        # The preferred name is that of an ortholog, and many genes of one genome may share it.
        return replace(
            layout,
            name="eggNOG-mapper",
            lists_ancestors=True,
            fixed_evidence="IEA",
            symbol=None,
            synonyms=layout.symbol,
            score=None,
            gene_name=keys.index("description") if "description" in keys else None,
            least_width=max(layout.terms) + 1,
        )
    if keys[layout.gene] == "entry":
        return replace(layout, name="UniProt", fixed_namespace="UniProtKB")
    if keys[layout.gene] == "qpid":
        return replace(layout, name="PANNZER2", fixed_evidence="IEA")
    if {"taxid", "geneid"} <= set(keys):
        return replace(layout, name="gene2go", fixed_namespace="NCBIGene", one_taxon=True)
    if {"gotermaccession", "genestableid", "ensemblgeneid"} & set(keys):
        return replace(layout, name="BioMart")
    return layout
