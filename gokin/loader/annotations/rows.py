"""The checks that every format shares: from a block's cells to genes and annotations in one shape."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.loader.annotations.account import Account
from gokin.loader.annotations.cells import Cells, joined
from gokin.loader.annotations.codes import NEGATION, evidence_code, relation_name
from gokin.loader.annotations.layout import Layout
from gokin.loader.annotations.terms import LOOSE_GO_ID, terms_of
from gokin.loader.columns import (
    Integers,
    Mask,
    as_mask,
    is_empty,
    per_value,
    repeated,
    sorted_lists,
    split_items,
)
from gokin.loader.tables.table import NO_VALUE

NO_GO_ID, NOT_A_GO_ID = "no GO id for the gene", "not a GO id, which is GO: and seven digits"

_TAXON = re.compile(r"(?:(?:ncbi)?taxon[:_] ?)?(\d{1,12})(?:\.0)?\s*(?:\|.*)?", re.IGNORECASE | re.ASCII)
_TOTAL = r"(?i)^((grand |sub)?totals?|sum):?$"
_BAD_TAXON = -1
_YES = pa.array(["true", "yes", "1", "not"])


@dataclass(frozen=True)
class Checked:
    """A block's sound rows. Each annotation comes from the row at its position in `rows`."""

    cells: Cells
    namespaces: pa.Array
    genes: pa.Array
    taxa: Integers
    rows: Integers
    terms: pa.Array


def check_rows(
    cells: Cells, layout: Layout, taxon: int | None, account: Account, min_score: float | None = None
) -> Checked:
    """Keep the rows that name a gene of the wanted taxon, and account for the others."""
    if layout.directives:
        cells = cells.where(~as_mask(pc.match_substring_regex(cells.column(0), layout.directives)))
    cells, taxa = _of_taxon(account.wide_enough(cells, layout.least_width), layout, taxon, account)

    namespaces, genes = gene_ids(cells, layout)
    rows, terms, malformed, scores = terms_of(cells, layout)
    nameless = is_empty(genes)
    if not layout.one_term:  # a map's row may have lost its gene, or be divided by something else
        nameless |= as_mask(pc.match_substring_regex(genes, r"(?i)^(-$|#(N/A|NAME\?|REF!|VALUE!))|\bGO:\d"))
    if layout.missing:
        nameless |= as_mask(pc.is_in(genes, pa.array(layout.missing)))
    is_total = np.zeros(len(cells), bool)
    if layout.free_form:
        _note_unread(cells, layout, account)
        is_total = as_mask(pc.match_substring_regex(cells.column(0), _TOTAL))
        is_total |= as_mask(pc.match_substring_regex(genes, _TOTAL))
        is_total &= np.bincount(rows, minlength=len(cells)) == 0
        account.skip("a row of totals", cells.line[is_total])
        nameless &= ~is_total
    foreign = np.zeros(len(cells), bool)
    if layout.one_term and malformed.any():
        foreign = as_mask(pc.match_substring_regex(terms, r"^(?:[A-FH-Z]|G[^O])\w*:\d+$")) & ~nameless
    if layout.between_genes:
        account.skip("no gene for the term", cells.line[nameless])
    else:
        account.skip("no gene id", cells.line[nameless], bad=True)
    account.skip("a term of another ontology", cells.line[foreign])
    account.skip(NOT_A_GO_ID, cells.line[malformed & ~nameless & ~foreign], bad=True)
    sound = ~nameless & ~malformed & ~is_total
    annotated = np.bincount(rows, minlength=len(cells)) > 0 if layout.terms else sound
    account.skip(NO_GO_ID, cells.line[sound & ~annotated])
    if scores is not None and not np.isnan(scores).all():
        account.has_scores = True
    if min_score is not None and scores is not None:
        good = ~(scores < min_score)
        rows, terms = rows[good], terms.filter(good)
        low = sound & annotated & (np.bincount(rows, minlength=len(cells)) == 0)
        account.skip(f"a score below {min_score:g}", cells.line[low])
        annotated = annotated & ~low
    account.rows_used += int((sound & annotated).sum())
    if layout.between_genes:  # the genes of another ontology's set are not this dataset's
        sound &= annotated
    if sound.all():
        return Checked(cells, namespaces, genes, taxa, rows, terms)
    return Checked(
        cells.where(sound),
        namespaces.filter(sound),
        genes.filter(sound),
        taxa[sound],
        (np.cumsum(sound) - 1)[rows[sound[rows]]],
        terms.filter(sound[rows]),
    )


def annotation_rows(checked: Checked, layout: Layout) -> pa.Table:
    """Columns namespace, gene, negated, evidence, qualifier, references (joined with |) and term."""
    cells = checked.cells
    qualifiers = joined([optional(cells, layout, index) for index in layout.qualifiers], len(cells))
    if layout.free_form:
        qualifiers = joined([qualifiers, _stray_negations(cells, layout)], len(cells))
    references = optional(cells, layout, layout.references)
    if layout.bare_pubmed_ids:
        references = pc.replace_substring_regex(references, r"(^|\|)(\d)", r"\1PMID:\2")
    coded = pc.dictionary_encode(qualifiers)
    words = [_qualifier_words(text) for text in coded.dictionary.to_pylist()]
    relations = ["|".join(sorted({relation_name(word) for word in some - {"not"}})) for some in words]
    evidence = optional(cells, layout, layout.evidence)
    negated = pa.array(["not" in some for some in words], pa.bool_()).take(coded.indices)
    if layout.negated is not None:
        negated = pc.or_(negated, pc.is_in(pc.ascii_lower(cells.column(layout.negated)), _YES))
    columns = {
        "namespace": checked.namespaces,
        "gene": checked.genes,
        "negated": negated,
        "evidence": per_value(
            evidence, lambda code: evidence_code(code) or layout.fixed_evidence, pa.string()
        ),
        "qualifier": pa.array(relations, pa.string()).take(coded.indices),
        "references": references,
    }
    table = pa.table(columns)
    if not layout.one_term or len(table) != len(checked.rows):
        table = table.take(checked.rows)
    return _a_row_a_gene(table.append_column("term", checked.terms), "gene", layout)


def gene_rows(checked: Checked, layout: Layout) -> pa.Table:
    """What the rows say about their genes. Synonyms and xrefs are joined with |."""
    cells = checked.cells
    synonyms = optional(cells, layout, layout.synonyms)
    columns = {
        "namespace": checked.namespaces,
        "id": checked.genes,
        "symbol": optional(cells, layout, layout.symbol),
        "name": optional(cells, layout, layout.gene_name),
        "synonyms": synonyms,
        "xrefs": joined([optional(cells, layout, index) for index in layout.xrefs], len(cells)),
        "taxon": pa.array(checked.taxa, pa.int64()),
    }
    # A gene's rows usually follow one another and say the same.
    same = np.ones(len(cells), bool)
    same[:1] = False
    for column in columns.values():
        same[1:] &= as_mask(pc.equal(column[1:], column[:-1]))
    if layout.spaced_synonyms:
        columns["synonyms"] = pc.replace_substring_regex(synonyms, r";? +", "|")
        if layout.symbol is None:  # the first name is the symbol
            columns["symbol"] = pc.list_element(pc.split_pattern(columns["synonyms"], "|"), 0)
    if layout.between_genes:  # the other columns describe the term
        return plain_rows({"id": _a_row_a_gene(pa.table(columns), "id", layout)["id"]}, [], [])[0]
    if layout.free_form and layout.xrefs:
        columns["xrefs"] = pc.replace_substring_regex(columns["xrefs"], "[;,]", "|")
    return pa.table(columns).filter(~same)


def plain_rows(genes: dict[str, Any], annotated: list[str], terms: list[str]) -> tuple[pa.Table, pa.Table]:
    """Gene rows and annotation rows, for a format that says nothing else about either."""

    def table(names: str, given: dict[str, Any], count: int) -> pa.Table:
        blank = {"taxon": np.zeros(count, np.int64), "negated": np.zeros(count, bool)}
        texts = {
            name: pa.array(cells, pa.string()) if isinstance(cells, list) else cells
            for name, cells in given.items()
        }
        return pa.table({name: {**blank, **texts}.get(name, repeated("", count)) for name in names.split()})

    pairs = {"gene": annotated, "term": terms}
    return (
        table("namespace id symbol name synonyms xrefs taxon", genes, len(genes["id"])),
        table("namespace gene negated evidence qualifier references term", pairs, len(terms)),
    )


def _a_row_a_gene(table: pa.Table, column: str, layout: Layout) -> pa.Table:
    if not layout.between_genes:
        return table
    texts = table[column]
    if layout.between_genes in ",;":  # as in ADE5,7 and PIP1;2, a lone digit after a name is a part of it
        texts = pc.replace_substring_regex(texts, rf"([A-Za-z]\w*){layout.between_genes}(\d)\b", "\\1\n\\2")
    rows, genes = split_items(texts, layout.between_genes)
    genes = pc.replace_substring(genes, "\n", layout.between_genes)
    genes = pc.replace_substring_regex(genes, r"^\[?'(.*)'\]?$|^\[\]$", "\\1")  # as pandas writes a list
    genes = pc.replace_substring_regex(genes, r'^"|"$|,[01]\.\d+$', "")  # Enrichr gives each gene a weight
    kept = ~is_empty(genes) & ~as_mask(pc.is_in(genes, pa.array(NO_VALUE)))
    return table.take(rows[kept]).set_column(table.schema.get_field_index(column), column, genes.filter(kept))


def gene_ids(cells: Cells, layout: Layout) -> tuple[pa.Array, pa.Array]:
    """Each row's namespace and id."""
    genes = cells.column(layout.gene, to_the_end=layout.genes_run_on)
    if layout.genes_run_on:
        genes = pc.utf8_trim_whitespace(genes)
    if not layout.one_term:  # undo the apostrophe that keeps a name from being a formula
        genes = pc.replace_substring_regex(genes, r"^'([=+@-])", r"\1")
        genes = pc.replace_substring_regex(genes, r"^(\d+)\.0$", r"\1")  # pandas, in a column with gaps
    if layout.prefixed_ids:
        namespaces = pc.replace_substring_regex(genes, r"^(?:([^:]*):)?.*$", r"\1", max_replacements=1)
        return namespaces, pc.replace_substring_regex(genes, r"^[^:]*:", "", max_replacements=1)
    if layout.namespace is None:
        return repeated(layout.fixed_namespace, len(cells)), genes
    return cells.column(layout.namespace), genes


def optional(cells: Cells, layout: Layout, index: int | None) -> pa.Array:
    column = cells.column(index)
    return pc.if_else(pc.is_in(column, pa.array(layout.missing)), "", column) if layout.missing else column


def taxon_number(text: str) -> int:
    """The gene's own taxon, which is the first of a pair. 0 stands for none."""
    match = _TAXON.fullmatch(text)
    return int(match[1]) if match else 0 if text in ("", *NO_VALUE) else _BAD_TAXON


def _qualifier_words(text: str) -> set[str]:
    """NOT may stand anywhere, set off by | or a space. Older files write `contributes to`."""
    parts = re.sub(r"(?<![^|,\s])not(?![^|,\s])", "|not|", text.lower()).replace(",", "|").split("|")
    return {"_".join(part.split()) for part in parts} - {""}


def _name_columns(layout: Layout) -> tuple[int | None, ...]:
    return layout.gene, layout.symbol, layout.gene_name, layout.synonyms, *layout.xrefs


def _stray_negations(cells: Cells, layout: Layout) -> pa.Array:
    """Each row's NOT, from the columns that were empty in the sample. Some genes are called NOT."""
    rows, _, texts = cells.search(NEGATION, (*_name_columns(layout), *layout.not_qualifiers))
    counts = _may_negate(texts, layout)
    return pc.binary_join(sorted_lists(rows[counts], texts.filter(counts), len(cells)), "|")


def _may_negate(texts: pa.Array, layout: Layout) -> Mask:
    return as_mask(pc.not_equal(texts, "NOT")) | (not layout.has_header)


def _note_unread(cells: Cells, layout: Layout, account: Account) -> None:
    rows, columns, texts = cells.search(f"{NEGATION}|{LOOSE_GO_ID}", (layout.gene, *layout.qualifiers))
    is_negation = as_mask(pc.match_substring_regex(texts, NEGATION))
    is_read = np.isin(columns, layout.terms) | (layout.terms_run_on & (columns > layout.terms[-1]))
    is_used = np.isin(columns, [one for one in (*_name_columns(layout), layout.negated) if one is not None])
    is_used |= ~np.isin(columns, layout.not_qualifiers) & _may_negate(texts, layout)
    for places, unread in (
        (account.unread_columns, ~is_negation & ~is_read),
        (account.unread_negations, is_negation & ~is_used),
    ):
        for column, first in zip(*np.unique(columns[unread], return_index=True), strict=True):
            places.setdefault(int(column), int(cells.line[rows[unread][first]]))


def taxa_of(cells: Cells, layout: Layout) -> Integers:
    return per_value(cells.column(layout.taxon), taxon_number, pa.int64()).to_numpy()


def count_taxa(cells: Cells, layout: Layout, account: Account) -> Integers:
    """Return each row's taxon."""
    taxa = taxa_of(cells, layout)
    values, counts = np.unique(taxa[taxa > 0], return_counts=True)
    account.rows_by_taxon.update(dict(zip(values.tolist(), counts.tolist(), strict=True)))
    return taxa


def _of_taxon(cells: Cells, layout: Layout, wanted: int | None, account: Account) -> tuple[Cells, Integers]:
    taxa = count_taxa(cells, layout, account)
    keep = taxa != _BAD_TAXON
    account.skip("the taxon is not an NCBI taxonomy number", cells.line[~keep], bad=True)
    if wanted is not None:
        taxa = np.where(taxa == 0, wanted, taxa)
        account.skip(f"a taxon other than {wanted}", cells.line[keep & (taxa != wanted)])
        keep &= taxa == wanted
    return cells.where(keep), taxa[keep]
