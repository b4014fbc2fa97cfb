"""The checks that every format shares: from a block's cells to genes and annotations in one shape."""

import re
from dataclasses import dataclass
from functools import reduce

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.errors import InputError
from gokin.loader.annotations.account import Account
from gokin.loader.annotations.cells import Cells
from gokin.loader.annotations.codes import evidence_code, relation_name
from gokin.loader.annotations.layout import Layout
from gokin.loader.annotations.maps import NEGATION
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
from gokin.loader.tables.headings import NO_VALUE

_GO_ID = r"^GO:\d{7}$"
_LOOSE_GO_ID = r"(?i)\bGO[:_] ?(\d\w*)"
_TAXON = re.compile(r"(?:(?:ncbi)?taxon[:_] ?)?(\d{1,12})(?:\.0)?\s*(?:\|.*)?", re.IGNORECASE | re.ASCII)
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


def check_rows(cells: Cells, layout: Layout, taxon: int | None, account: Account) -> Checked:
    """Keep the rows that name a gene of the wanted taxon, and account for the others."""
    account.rows_read += len(cells)
    narrow = cells.width < layout.least_width
    if narrow.any() and cells.line[narrow][-1] == cells.unfinished_line:
        cause = "the file ends in the middle of a row; it is truncated"
        raise InputError(cause, file=account.file, line=cells.unfinished_line)
    account.skip(f"fewer than {layout.least_width} columns", cells.line[narrow], bad=True)
    cells, taxa = _of_taxon(cells.where(~narrow), layout, taxon, account)

    namespaces, genes = gene_ids(cells, layout)
    rows, terms, malformed = _terms(cells, layout)
    nameless = is_empty(genes)
    if not layout.one_term:  # a map's row may have lost its gene, or be divided by something else
        nameless |= as_mask(pc.match_substring_regex(genes, r"(?i)^(-$|#(N/A|NAME\?|REF!|VALUE!))|\bGO:\d"))
    if layout.missing:
        nameless |= as_mask(pc.is_in(genes, pa.array(layout.missing)))
    if layout.free_form:
        _note_unread_terms(cells, layout, account)
    account.skip("no gene id", cells.line[nameless], bad=True)
    account.skip("not a GO id, which is GO: and seven digits", cells.line[malformed & ~nameless], bad=True)
    sound = ~nameless & ~malformed
    annotated = np.bincount(rows, minlength=len(cells)) > 0 if layout.terms else sound
    account.skip("no GO id for the gene", cells.line[sound & ~annotated])
    account.rows_used += int((sound & annotated).sum())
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
    return (table if layout.one_term else table.take(checked.rows)).append_column("term", checked.terms)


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
    return pa.table(columns).filter(~same)


def gene_ids(cells: Cells, layout: Layout) -> tuple[pa.Array, pa.Array]:
    """Each row's namespace and id."""
    genes = cells.column(layout.gene)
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


def joined(columns: list[pa.Array], count: int) -> pa.Array:
    if not columns:
        return repeated("", count)
    return reduce(lambda left, right: pc.binary_join_element_wise(left, right, "|"), columns)


def taxon_number(text: str) -> int:
    """The gene's own taxon, which is the first of a pair. 0 stands for none."""
    match = _TAXON.fullmatch(text)
    return int(match[1]) if match else 0 if text in ("", *NO_VALUE) else _BAD_TAXON


def _qualifier_words(text: str) -> set[str]:
    """NOT may stand anywhere, set off by | or a space. Older files write `contributes to`."""
    parts = re.sub(r"(?<![^|,\s])not(?![^|,\s])", "|not|", text.lower()).replace(",", "|").split("|")
    return {"_".join(part.split()) for part in parts} - {""}


def _stray_negations(cells: Cells, layout: Layout) -> pa.Array:
    """Each row's NOT, from any column that does not name its gene. Some genes are called NOT."""
    besides = (layout.gene, layout.symbol, layout.gene_name, layout.synonyms, *layout.xrefs)
    rows, _, texts = cells.search(NEGATION, besides)
    return pc.binary_join(sorted_lists(rows, texts, len(cells)), "|")


def _note_unread_terms(cells: Cells, layout: Layout, account: Account) -> None:
    rows, columns, _ = cells.search(_LOOSE_GO_ID, (layout.gene, *layout.terms))
    for column, first in zip(*np.unique(columns, return_index=True), strict=True):
        if not (layout.terms_run_on and column > layout.terms[-1]):
            account.unread_columns.setdefault(int(column), int(cells.line[rows[first]]))


def count_taxa(cells: Cells, layout: Layout, account: Account) -> Integers:
    """Return each row's taxon."""
    taxa = per_value(cells.column(layout.taxon), taxon_number, pa.int64()).to_numpy()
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


def _terms(cells: Cells, layout: Layout) -> tuple[Integers, pa.Array, Mask]:
    """Return each GO id's row, the ids, and which rows hold a malformed one."""
    last = layout.terms[-1] if layout.terms_run_on else None
    texts = joined([cells.column(index, to_the_end=index == last) for index in layout.terms], len(cells))
    if layout.one_term:
        malformed = ~_is_go_id(texts)
        if malformed.any():
            texts = pc.replace_substring_regex(texts, _LOOSE_GO_ID, r"GO:\1")
            malformed = ~_is_go_id(texts)
        return np.arange(len(cells)), texts, malformed
    # Set each id on a line of its own. What stands between them is names, sources and EC codes.
    rows, items = split_items(pc.replace_substring_regex(texts, _LOOSE_GO_ID, "\nGO:\\1\n"), "\n")
    is_id = as_mask(pc.match_substring_regex(items, r"^GO:\d"))
    rows, terms = rows[is_id], items.filter(is_id)
    return rows, terms, np.bincount(rows[~_is_go_id(terms)], minlength=len(cells)) > 0


def _is_go_id(texts: pa.Array) -> Mask:
    coded = pc.dictionary_encode(texts)
    return as_mask(pc.match_substring_regex(coded.dictionary, _GO_ID))[coded.indices.to_numpy()]
