"""Files with a fixed layout that describe genes: GO's GPI and NCBI's gene_info. Both stream."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gokin.errors import InputError
from gokin.loader.annotations.account import Account
from gokin.loader.annotations.blocks import peek, text_blocks, workbook_blocks
from gokin.loader.annotations.cells import Cells
from gokin.loader.annotations.detection import below_headings
from gokin.loader.annotations.head import Head, read_head
from gokin.loader.annotations.isoforms import as_their_genes
from gokin.loader.annotations.layout import GENE_INFO, GPI_1_1, GPI_1_2, GPI_2, Layout
from gokin.loader.annotations.rows import Checked, check_rows, gene_rows, taxa_of
from gokin.loader.annotations.xrefs import with_bare_ids
from gokin.loader.columns import as_mask, is_empty, sorted_lists, split_items, whole


class Described(NamedTuple):
    genes: pa.Table  # rows as `gene_rows` gives them; an isoform's row has its gene's id
    parents: pa.Table  # each isoform's `id`, and its gene's `parent_namespace` and `parent`
    rows_read: int
    notes: list[str]


def gene_file_layout(head: Head) -> Layout | None:
    if head.comments.lower().startswith("#tax_id\tgeneid\tsymbol\tlocustag\tsynonyms\tdbxrefs"):
        return GENE_INFO
    version = head.stated("gpi-version")
    # A GPI 1.1 file, which must state its version, may have numbers for ids.
    offset = 0 if version else head.offsets()[-1]
    for layout in (GPI_1_2, GPI_2):
        if any("taxon:" in "".join(row[offset:][layout.taxon :][:1]).lower() for row in head.rows):
            if layout is GPI_2 and (version or "").startswith("1"):
                return replace(GPI_1_1, fixed_namespace=head.stated("namespace") or "")
            return head.as_saved(layout, offset)
    return None


def read_gene_file(chunks: Iterator[bytes], file: str, taxa: Collection[int] = ()) -> Described:
    """A file that has genes of the given `taxa` is read for those alone."""
    account = Account(file)
    text, chunks = peek(chunks, file)
    blocks = text_blocks(chunks, file, is_fixed=True) if text else workbook_blocks(chunks, file, None)[1]
    first = next(blocks)
    head = read_head(first[1], file)
    if (known := gene_file_layout(head)) is None:
        raise InputError("this is not a GPI file, whose sixth or seventh column is a taxon", file=file)
    layout, last_heading_line, notes = below_headings(head, known)
    parts: list[tuple[pa.Table, pa.Table]] = []
    rows, kept, has_taxa = 0, 0, False
    for line, block in chain([first], blocks):
        cells = Cells(block, line)
        cells = cells.where(cells.line > last_heading_line)
        rows += len(cells)
        wanted = np.isin(taxa_of(cells, layout), list(taxa))
        if wanted.any() and not has_taxa:
            parts, kept, has_taxa = [], 0, True
        checked = check_rows(cells.where(wanted) if has_taxa else cells, layout, None, account)
        parts.append((gene_rows(checked, layout), _parents(checked, layout)))
        kept += len(checked.genes)
        account.refuse_if_too_many(kept)
    account.refuse_if_mostly_bad(layout.name)
    genes, parents = (pa.concat_tables(tables) for tables in zip(*parts, strict=True))
    parents = _highest(parents, whole(genes["id"]))
    owners, xrefs = with_bare_ids(*split_items(genes["xrefs"]))
    xrefs = pc.binary_join(sorted_lists(owners, xrefs, len(genes)), "|")
    genes = genes.set_column(genes.schema.get_field_index("xrefs"), "xrefs", xrefs)
    notes = [f"{file}: {note}" for note in notes] + account.sentences()
    return Described(as_their_genes(genes, parents), parents, rows, notes)


def _parents(checked: Checked, layout: Layout) -> pa.Table:
    """What each row says that its object is an isoform of, or is encoded by, in that order."""
    tables = []
    for index in layout.parents or (None,):
        cells = checked.cells.column(index)
        # Histones and complexes are encoded by several genes, and so belong to none.
        single = ~is_empty(cells) & ~as_mask(pc.match_substring(cells, "|"))
        parts = pc.extract_regex(cells.filter(single), r"^(?:(?P<namespace>[^:]*):)?(?P<id>.*)")
        columns = [checked.genes.filter(single), parts.field("namespace"), parts.field("id")]
        tables.append(pa.table(columns, ["id", "parent_namespace", "parent"]))
    return pa.concat_tables(tables)


def _highest(parents: pa.Table, described: pa.Array) -> pa.Table:
    """Follow each isoform to the last of its ancestors that the file describes."""
    parents = parents.filter(
        pc.and_(pc.is_in(parents["parent"], described), pc.not_equal(parents["parent"], parents["id"]))
    )
    highest = np.arange(len(parents))
    above = pc.index_in(parents["parent"], whole(parents["id"])).fill_null(-1).to_numpy()
    for _ in range(3):  # a modified isoform, its isoform, their protein and its gene
        highest = np.where(above[highest] < 0, highest, above[highest])
    return parents.take(highest).set_column(0, "id", parents["id"])
