"""The layout of a table of genes and GO ids, by the table reader's rule for columns."""

import re
from dataclasses import replace
from typing import NamedTuple

from gokin.errors import InputError, a_few
from gokin.loader.annotations import headers
from gokin.loader.annotations.codes import NEGATION, RELATION, evidence_code
from gokin.loader.annotations.gene_columns import gene_columns
from gokin.loader.annotations.head import GO_ID, Head
from gokin.loader.annotations.layout import Found, Layout
from gokin.loader.annotations.samples import NO_TERM, Sample, holds_bare_ids, sample_of
from gokin.loader.tables.header import is_default_header
from gokin.loader.tables.roles import (
    EVIDENCE,
    QUALIFIER,
    TERM,
    Role,
    folded,
    given_column,
    headed,
    question,
)
from gokin.loader.tables.table import NO_VALUE
from gokin.vocabulary import EVIDENCE_GROUPS

_NOT_TERMS = re.compile(r"definition|slim|original|^with|extension")
_REMARKS = re.compile(r"desc|name|note|comment|remark")
_EVIDENCE_CODES = {code for codes in EVIDENCE_GROUPS.values() for code in codes}
_ASPECT_OR_REFERENCE = re.compile(
    r"(PMID|GO_REF):.*|[BM][PF]|CC|[PFC]|(\w+[_ ])?(process|function|component)|true|false", re.IGNORECASE
)
# What divides the genes of one term. Yeast has ADE5,7 and Arabidopsis has PIP1;2.
_BETWEEN_GENES = (r", ?[A-Za-z]|^\d+, ?\d", ","), (r"; ?[A-Za-z]|^\d+; ?\d", ";"), (r"\w/\w", "/")


class Choices(NamedTuple):
    column: str | int | None = None
    term_column: str | int | None = None


def map_layout(head: Head, choices: Choices) -> Found:
    sample = sample_of(head, [str(name) for name in choices if name is not None])
    table, cells = sample.table, sample.columns
    keys = [folded(table.name(index)) for index in range(table.width)]
    terms = _term_columns(sample, keys, choices.term_column)
    free = [index for index in range(table.width) if index not in terms]

    def named(role: Role) -> int | None:
        return next((index for index in headed(table.header, role) if index in free), None)

    def holding(fits: "re.Pattern[str] | set[str]") -> list[int]:
        test = fits.fullmatch if isinstance(fits, re.Pattern) else lambda cell: evidence_code(cell) in fits
        return [index for index in free if any(cells[index]) and all(map(test, filter(None, cells[index])))]

    is_headerless = not table.header or is_default_header(table.header)
    evidence, qualifiers = holding(_EVIDENCE_CODES), holding(re.compile(f"{RELATION}|{NEGATION}"))
    no_genes = {*evidence, *qualifiers, *holding(_ASPECT_OR_REFERENCE)}
    gene, further = gene_columns(
        sample, [index for index in free if index not in no_genes], terms, choices.column
    )
    if gene in terms:
        raise table.error(f"{table.describe(gene)} holds the GO ids, and not the genes", option="column")
    if not is_headerless:
        qualifiers = [index for index in qualifiers if any(cell not in ("", "NOT") for cell in cells[index])]
    negated = named(headers.NEGATED)
    qualifiers = [one for one in headed(table.header, QUALIFIER) if one != negated] or qualifiers
    symbol, synonyms = named(headers.SYMBOL), named(headers.SYNONYMS)
    fractions = holding(re.compile(r"0?\.\d+|1\.0+|[01]")) if is_headerless else []
    layout = Layout(
        "table",
        gene=gene,
        terms=tuple(terms),
        symbol=symbol,
        gene_name=named(headers.GENE_DESCRIPTION),
        synonyms=synonyms,
        spaced_synonyms="genenames" in keys,
        xrefs=tuple(index for index in further if index not in (symbol, synonyms)),
        taxon=named(headers.TAXON),
        evidence=_first(named(EVIDENCE), *(index for index in evidence if index != gene)),
        qualifiers=tuple(index for index in qualifiers if index != gene),
        negated=negated,
        references=named(headers.REFERENCES),
        score=_first(named(headers.CONFIDENCE), *(one for one in fractions if "." in "".join(cells[one]))),
        bare_pubmed_ids="pubmed" in keys,
        bare_terms=not any(GO_ID.search(cell) for index in terms for cell in cells[index]),
        between_genes=_between_genes(cells[gene], sample, terms),
        missing=(*NO_VALUE, "."),
        free_form=True,
        not_qualifiers=tuple(index for index in free if any(cells[index])),
        has_header=not is_headerless,
    )
    layout = _as_export(layout, keys)
    if not layout.lists_ancestors and not layout.bare_terms and choices.term_column is None:
        read = tuple(sorted({*terms, *_blank_columns(cells, keys)} - {gene}))
        layout = replace(layout, terms=read, terms_run_on=read[-1] == table.width - 1 > gene)
    notes = list(sample.notes)
    if len(free) > 1 and layout.name == "table":
        places = a_few(map(table.describe, terms))
        notes.append(f"took genes from {table.describe(gene)} and GO ids from {places}")
    return Found(layout, sample.last_heading_line, notes)


def _first(*columns: int | None) -> int | None:
    return next((index for index in columns if index is not None), None)


def _term_columns(sample: Sample, keys: list[str], named: str | int | None) -> list[int]:
    """A map may spread its GO ids over several columns, such as one for each aspect."""
    table, columns = sample.table, sample.columns
    if named is not None:
        return [given_column(table, named, "term_column")]
    by_header = headed(table.header, TERM)
    if sample.is_bare:
        numbers = [one for one in by_header if re.fullmatch(r"[\d,;| ]+", "".join(columns[one]))]
        found = numbers[:1] or [index for index, cells in enumerate(columns) if holds_bare_ids(cells)]
        if len(found) > 1:
            raise question(table, TERM.what, found, TERM.option)
    else:
        by_content = [index for index, cells in enumerate(columns) if _holds_terms(cells)]
        plain = [index for index in by_content if not _NOT_TERMS.search(keys[index])]
        by_aspect = [
            index
            for index, key in enumerate(keys)
            if key.startswith("geneontology") and all(map(NO_TERM.fullmatch, columns[index]))
        ]
        found = sorted({*plain, *by_aspect}) or by_header or by_content
    if not found:
        raise InputError("there are no GO ids", file=table.file)
    return found


def _holds_terms(cells: list[str]) -> bool:
    """A definition or a description mentions a GO id only now and then."""
    filled = [cell for cell in cells if not NO_TERM.fullmatch(cell)]
    mentions = [cell for cell in filled if GO_ID.search(cell)]
    listed = [cell for cell in mentions if re.search(r"(?i)(^|[\[(:])GO[:_]", cell)]
    return bool(mentions) and (2 * len(listed) >= len(filled) or 10 * len(mentions) >= 9 * len(cells))


def _blank_columns(columns: list[list[str]], keys: list[str]) -> list[int]:
    """Columns that are empty in the sample may hold GO ids further down."""
    excluded = {index for index, key in enumerate(keys) if _NOT_TERMS.search(key) or _REMARKS.search(key)}
    blank = (index for index, cells in enumerate(columns) if all(map(NO_TERM.fullmatch, cells)))
    return [index for index in blank if index not in excluded]


def _between_genes(cells: list[str], sample: Sample, terms: list[int]) -> str:
    """What divides the genes in a table that has a row for each term, or "" in any other."""
    own = [cell for index in terms for cell in sample.columns[index] if cell]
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
