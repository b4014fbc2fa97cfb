"""Find the columns of a table of genes and GO ids: eggNOG-mapper, BioMart, UniProt or a plain map."""

import re
from dataclasses import replace
from typing import NamedTuple

from gokin.errors import InputError
from gokin.loader.annotations.head import GO_ID, Head, is_comment
from gokin.loader.annotations.layout import Layout
from gokin.loader.tables.grid import Row, filled_width
from gokin.loader.tables.headings import (
    NO_VALUE,
    folded,
    is_default_header,
    is_gene_heading,
    is_row_numbers,
    is_title,
    is_varied_text,
    numbered_columns,
    shown,
)
from gokin.vocabulary import EVIDENCE_GROUPS

# Folded header names, best first.
_GENE = [
    "dbobjectid",
    "geneproductid",
    "gene",
    "genestableid",
    "ensemblgeneid",
    "geneid",
    "entry",
    "query",
    "queryname",
    "seqname",
    "sequencename",
    "locus",
    "id",
    "proteinid",
    "transcriptid",
    "transcriptstableid",
    "ensembltranscriptid",
    "proteinstableid",
    "entrezid",
    "accession",
]
SYMBOL_HEADERS = [
    "symbol",
    "genesymbol",
    "dbobjectsymbol",
    "genenamesprimary",
    "genename",
    "externalgenename",
    "hgncsymbol",
    "mgisymbol",
    "approvedsymbol",
    "preferredname",
    "predictedgenename",
]
NAME_HEADERS = ["genedescription", "proteinnames", "dbobjectname", "approvedname", "description"]
SYNONYM_HEADERS = ["genenames", "genesynonym", "synonyms", "synonym", "dbobjectsynonym", "alias", "aliases"]
TAXON_HEADERS = ["taxon", "taxid", "taxonid", "organismid"]
_EVIDENCE = [
    "evidence",
    "evidencecode",
    "gotermevidencecode",
    "golinkagetype",
    "goevidence",
    "goevidencecode",
]
_QUALIFIER = ["qualifier", "qualifiers", "relation", "relationship", "goqualifier"]
_TERMS = re.compile(r"gos?|go(term)?(s|ids?|accessions?)|goterm|terms?|geneontology(ids|go)?")
_NOT_TERMS = re.compile(r"definition|slim|original|^with|extension")
_REMARKS = re.compile(r"desc|name|note|comment|remark")

_EVIDENCE_CODES = {code for codes in EVIDENCE_GROUPS.values() for code in codes}
_NO_TERM = re.compile(r"|-+|\.|NA|N/A|#N/A|nan|none|null|EC[: ].*|no[ _].*", re.IGNORECASE)
_NO_NAME = re.compile(
    r" |^(PMID|GO_REF):|^([BM][PF]|CC|[PFC]|(\w+_)?(process|function|component))$", re.IGNORECASE
)
_SEVERAL_NAMES = re.compile(r", ?[A-Za-z]|^\d+, ?\d")  # yeast has ADE5,7
_PROSE = re.compile(r" [a-z]{4,}\b|^sep=")
_RELATION = (
    r"(?:enables|(?:involved|located|is.active).in|part.of|contributes.to|colocalizes.with|"
    r"acts.upstream.of(?:.or.within)?(?:.+effect)?|RO:\d+)"
)
# A whole cell, so that neither `NOT found` nor the synonyms `NURR1|NOT` negate anything.
NEGATION = (
    rf"^(?:(?:[a-z_]+\|)*NOT(?:\|[a-z_]*)*|(?:NOT|[Nn]ot)[|, ]+{_RELATION}|{_RELATION}[|, ]+(?:NOT|not))$"
)


class Found(NamedTuple):
    layout: Layout
    last_heading_line: int
    notes: list[str]


def map_layout(head: Head) -> Found:
    def column(index: int) -> list[str]:
        return [
            row[index] if index < len(row) and row[index] not in NO_VALUE else "" for row in head.annotated
        ]

    width = max(map(len, head.annotated), default=0)
    terms = [index for index in range(width) if _holds_terms(column(index))]
    line, header = _find_header(head, terms)
    rows = head.rows[sum(at <= line and not is_comment(row[0]) for at, row in head.leading.items()) :]
    if len(header) == width - 1 and _has_row_names(header, head.annotated, terms):
        header = ("", *header)
    columns = [column(index) for index in range(max(width, len(header)))]
    keys = [folded(cell) for cell in header]
    terms = _term_columns(terms, keys)
    if not terms:
        raise InputError("there are no GO ids", file=head.file)

    def named(names: list[str]) -> int | None:
        return next(
            (keys.index(name) for name in names if name in keys and keys.index(name) not in terms), None
        )

    others = [index for index, cells in enumerate(columns) if index not in terms and any(cells)]
    evidence = [index for index in others if set(filter(None, columns[index])) <= _EVIDENCE_CODES]
    relations = [index for index in others if all(map(_is_qualifier, filter(None, columns[index])))]
    numbered = numbered_columns(header, head.annotated)
    candidates = [index for index in others if index not in (*numbered, *evidence, *relations)]
    symbol = named(SYMBOL_HEADERS)
    headed = [index for index in candidates if index < len(header) and is_gene_heading(header[index])]
    key = next(
        (index for index in candidates[:1] if index in headed and _outranks(index, symbol, columns)), None
    )
    if len(numbered) < 2 and is_row_numbers([row[0] for row in rows]) and len(others) > 1:
        others = others[1:]
    elif numbered:  # row names, unless no other column may hold the genes
        likely = [
            index
            for index in candidates
            if (index < terms[0] or is_default_header(header) or is_varied_text(columns[index]))
            and _may_be_genes(columns[index], columns[numbered[-1]])
        ]
        others = [*(headed or likely or numbered[-1:]), *others]
    gene = next((index for index in (named(_GENE), key, symbol, *others) if index is not None), None)
    if gene is None:
        raise InputError("there are GO ids, but no column of genes beside them", file=head.file)
    if 4 * sum(bool(_SEVERAL_NAMES.search(cell)) for cell in columns[gene]) > len(columns[gene]):
        raise InputError(
            f"column {gene + 1} has several genes in a cell; give each its own row", file=head.file
        )
    others = [index for index in others if index != gene]
    evidence = [index for index in evidence if index != gene]
    qualifier = named(_QUALIFIER)
    layout = Layout(
        "table",
        gene=gene,
        terms=tuple(terms),
        symbol=symbol,
        gene_name=named(NAME_HEADERS[:-1]),
        synonyms=named(SYNONYM_HEADERS),
        spaced_synonyms="genenames" in keys,
        taxon=named(TAXON_HEADERS),
        evidence=next((index for index in (named(_EVIDENCE), *evidence) if index is not None), None),
        qualifiers=(qualifier,) if qualifier is not None else tuple(set(relations) - {gene, symbol}),
        negated=named(["negated", "negation", "not"]),
        references=named(["references", "reference", "dbreference", "pubmed"]),
        bare_pubmed_ids="pubmed" in keys,
        missing=NO_VALUE,
        free_form=True,
    )
    layout = _as_export(layout, keys)
    if not layout.lists_ancestors:
        read = tuple(sorted({*terms, *_blank_columns(columns, keys)} - {gene}))
        layout = replace(layout, terms=read, terms_run_on=read[-1] == len(columns) - 1 > gene)
    passed = {at: row for at, row in head.leading.items() if at <= line and not is_comment(row[0])}
    notes = [f"took line {at} as a heading: {shown(row)}" for at, row in passed.items()]
    if others and layout.name == "table":
        listed = ", ".join(str(index + 1) for index in terms[:5])
        notes.append(f"took genes from column {gene + 1} and GO ids from column {listed}")
    return Found(layout, line, notes)


def _may_be_genes(cells: list[str], row_names: list[str]) -> bool:
    """A row name that repeats has one gene, unless pandas has joined tables that each count from 0."""
    is_steady = len(set(zip(row_names, cells, strict=True))) == len(set(row_names))
    return (is_steady or "0" in row_names) and not all(_NO_NAME.search(cell) for cell in cells if cell)


def _outranks(index: int, symbol: int | None, columns: list[list[str]]) -> bool:
    """Ids that stand before the symbols are the table's key, as in AnnotationDbi's ENSEMBL, SYMBOL, GO.

    They must be single words, in every row, that tell the genes apart as well as the symbols do.
    """
    if symbol is None:
        return True
    ids = columns[index]
    are_words = all(re.fullmatch(r"[^\s,;]+", cell) for cell in ids)
    return index < symbol and are_words and len(set(ids)) >= len(set(columns[symbol]) - {""})


def _blank_columns(columns: list[list[str]], keys: list[str]) -> list[int]:
    """Columns that are empty in the first rows may hold GO ids further down."""
    excluded = {index for index, key in enumerate(keys) if _NOT_TERMS.search(key) or _REMARKS.search(key)}
    blank = (index for index, cells in enumerate(columns) if all(map(_NO_TERM.fullmatch, cells)))
    return [index for index in blank if index not in excluded]


def _has_row_names(header: Row, rows: list[Row], terms: list[int]) -> bool:
    """R writes no header above its row names, so each name stands one column too far left."""
    if not header or any(len(row) != len(header) + 1 for row in rows):
        return False
    named = {index for index, cell in enumerate(header) if _TERMS.fullmatch(folded(cell))}
    in_place, moved = (sum(index - shift in named for index in terms) for shift in (0, 1))
    if in_place != moved:
        return moved > in_place
    return bool(numbered_columns(("",), rows)) and any(row[-1] for row in rows)


def _is_qualifier(cell: str) -> bool:
    return re.fullmatch(f"{_RELATION}|{NEGATION}", cell) is not None


def _holds_terms(cells: list[str]) -> bool:
    """A definition or a description mentions a GO id only now and then."""
    filled = [cell for cell in cells if not _NO_TERM.fullmatch(cell)]
    mentions = [cell for cell in filled if GO_ID.search(cell)]
    listed = [cell for cell in mentions if re.search(r"(?i)(^|[\[(:])GO[:_]", cell)]
    return bool(mentions) and (2 * len(listed) >= len(filled) or len(mentions) == len(cells))


def _term_columns(by_content: list[int], keys: list[str]) -> list[int]:
    by_name = [index for index, key in enumerate(keys) if _TERMS.fullmatch(key)]
    plain = [index for index in by_content if index >= len(keys) or not _NOT_TERMS.search(keys[index])]
    # UniProt has a column for each aspect, and the first rows may leave one empty.
    by_aspect = [index for index, key in enumerate(keys) if key.startswith("geneontology")]
    return sorted({*plain, *by_aspect}) or by_name or by_content


def _find_header(head: Head, terms: list[int]) -> tuple[int, Row]:
    """Return the last line of the headings, and the column names if there are any."""
    for line, row in head.leading.items():
        if filled_width(row) > 1 and (
            is_default_header(row) or any(_TERMS.fullmatch(folded(cell)) for cell in row)
        ):
            return line, row
    last = 0
    for line, row in head.leading.items():
        if is_comment(row[0]):
            continue
        if filled_width(row) > 1 and any(
            index < len(row) and not _NO_TERM.fullmatch(row[index]) for index in terms
        ):
            return (last, ()) if re.search(r"\d{2}", row[0]) else (line, row)
        if filled_width(row) > 1 or not (is_title(row[0]) or _PROSE.search(row[0])):
            break
        last = line
    return last, ()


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
            gene_name=keys.index("description") if "description" in keys else None,
            least_width=max(layout.terms) + 1,
        )
    if keys[layout.gene : layout.gene + 1] == ["entry"]:
        entry_name = tuple(index for index, key in enumerate(keys) if key == "entryname")
        return replace(layout, name="UniProt", fixed_namespace="UniProtKB", xrefs=entry_name)
    if {"taxid", "geneid"} <= set(keys):
        return replace(layout, name="gene2go", fixed_namespace="NCBIGene", one_taxon=True)
    if {"gotermaccession", "genestableid", "ensemblgeneid"} & set(keys):
        return replace(layout, name="BioMart")
    return layout
