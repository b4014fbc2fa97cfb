"""GFF3, in which the GO ids of transcripts and proteins belong to the gene above them."""

from collections.abc import Iterator
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.errors import InputError
from gokin.loader.annotations.account import Account
from gokin.loader.annotations.cells import Cells
from gokin.loader.annotations.rows import NO_GO_ID, NOT_A_GO_ID, plain_rows
from gokin.loader.annotations.terms import terms_in
from gokin.loader.columns import as_mask, is_empty

_TERM_TAGS = r"(?i)(?:^|;) *(?:Ontology_term|Dbxref|(?:\w+_)?GOs?(?:_terms?|_ids?)?)=([^;]*)|[^;]+"
_ID_TAGS = ("Name", "Alias", "locus_tag", "old_locus_tag", "gene_id", "transcript_id", "protein_id")
_PARTS = r"(?i)exon|intron|utr|codon|match|region|contig|chromosome|scaffold|repeat"
_ENTREZ = r"[=,]GeneID:(?P<value>\d+)"


def read_gff(blocks: Iterator[Cells], account: Account) -> tuple[pa.Table, pa.Table]:
    """Return gene rows and annotation rows. Only the features that may name a gene are held."""
    features: list[pa.Table] = []
    pairs: list[pa.Table] = []
    kept = 0
    for cells in blocks:
        sequences = np.flatnonzero(as_mask(pc.starts_with(cells.column(0), ">")))
        if len(sequences):
            cells = cells.where(cells.line < cells.line[sequences[0]])
        named, annotated = _read_block(cells, account)
        features.append(named)
        pairs.append(annotated)
        account.refuse_if_too_many(kept := kept + len(named) + len(annotated))
        if len(sequences):
            break
    return _by_gene(pa.concat_tables(features), pa.concat_tables(pairs), account.file)


def _tag(attributes: pa.Array, tag: str) -> pa.Array:
    return _found(attributes, rf"(?:^|;) *{tag}=(?P<value>[^;]*)")


def _found(texts: pa.Array, pattern: str) -> pa.Array:
    return pc.struct_field(pc.extract_regex(texts, pattern), "value").fill_null("")


def _read_block(cells: Cells, account: Account) -> tuple[pa.Table, pa.Table]:
    cells = account.wide_enough(cells, 9)
    kinds, attributes = cells.column(2), cells.column(8)
    has_terms = as_mask(pc.match_substring_regex(attributes, r"GO(:|%3A)\d"))
    is_part = as_mask(pc.match_substring_regex(kinds, _PARTS))
    account.skip(NO_GO_ID, cells.line[is_part & ~has_terms])
    wanted = has_terms | ~is_part
    cells, kinds, attributes = cells.where(wanted), kinds.filter(wanted), attributes.filter(wanted)

    ids, parents = _tag(attributes, "ID"), _tag(attributes, "(?:Parent|Derives_from)")
    # InterProScan's matches have no parent, and lie on the protein itself.
    is_match = pc.and_(pc.equal(kinds, "protein_match"), pc.equal(parents, ""))
    ids = pc.if_else(is_match, cells.column(0), pc.if_else(pc.equal(ids, ""), parents, ids))
    further = [_tag(attributes, tag) for tag in _ID_TAGS] + [_found(attributes, _ENTREZ)]
    symbols = _tag(attributes, "gene")
    features = {
        "id": ids,
        "parents": parents,
        "is_gene": pc.ends_with(kinds, "gene"),
        "symbol": pc.if_else(
            pc.and_(pc.equal(symbols, ""), pc.ends_with(kinds, "gene")), further[0], symbols
        ),
        "further": pc.if_else(is_match, "", pc.binary_join_element_wise(*further, ",")),
    }
    listed = pc.replace_substring_regex(attributes, _TERM_TAGS, r"\1,")
    rows, terms, malformed = terms_in(pc.replace_substring(listed, "%3A", ":"))
    nameless = is_empty(ids)
    annotated = np.bincount(rows, minlength=len(cells)) > 0
    account.skip("no ID or Parent", cells.line[annotated & nameless], bad=True)
    account.skip(NOT_A_GO_ID, cells.line[malformed & ~nameless], bad=True)
    account.skip(NO_GO_ID, cells.line[~annotated])
    used = annotated & ~malformed & ~nameless
    account.rows_used += int(used.sum())
    pairs = pa.table({"id": ids.take(rows), "term": terms}).filter(used[rows])
    return pa.table(features).filter(~nameless), pairs


def _by_gene(features: pa.Table, pairs: pa.Table, file: str) -> tuple[pa.Table, pa.Table]:
    columns = features.to_pydict()
    parents = {
        one: above.split(",")
        for one, above in zip(columns["id"], columns["parents"], strict=True)
        if above not in ("", one)
    }

    def genes_above(feature: str) -> set[str]:
        level = {feature}
        for _ in range(10):
            if not any(one in parents for one in level):
                return level
            level = {above for one in level for above in parents.get(one, [one])}
        raise InputError(f"the parents of {feature!r} form a cycle", file=file)

    above = {feature: genes_above(feature) for feature in set(columns["id"])}
    annotations = [
        (gene, term)
        for feature, term in zip(pairs["id"].to_pylist(), pairs["term"].to_pylist(), strict=True)
        for gene in above[feature]
    ]
    genes = {gene for gene, _ in annotations}
    genes.update(
        *(above[one] for one, is_gene in zip(columns["id"], columns["is_gene"], strict=True) if is_gene)
    )
    rows: dict[str, list[str]] = {"id": [], "symbol": [], "xrefs": []}
    for feature, symbol, further in zip(columns["id"], columns["symbol"], columns["further"], strict=True):
        for gene in above[feature] & genes:
            names = (unquote(name.strip('"')) for name in (feature, *further.split(",")) if name)
            rows["id"].append(unquote(gene))
            rows["symbol"].append(unquote(symbol) if " " not in symbol else "")
            rows["xrefs"].append("|".join(name for name in names if " " not in name and name != symbol))
    return plain_rows(rows, [unquote(gene) for gene, _ in annotations], [term for _, term in annotations])
