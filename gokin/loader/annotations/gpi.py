"""GPI files, which describe the genes that a GPAD file annotates."""

from dataclasses import replace
from itertools import chain

import pyarrow as pa
import pyarrow.compute as pc

from gokin import limits
from gokin.errors import InputError
from gokin.loader.annotations.account import Account
from gokin.loader.annotations.blocks import file_blocks
from gokin.loader.annotations.cells import Cells
from gokin.loader.annotations.detection import below_headings
from gokin.loader.annotations.head import Head, read_head
from gokin.loader.annotations.layout import GPI_1_1, GPI_1_2, GPI_2, Layout
from gokin.loader.annotations.rows import check_rows, gene_rows
from gokin.loader.opening import source_name
from gokin.sources import Source


def read_gpi(source: Source) -> tuple[pa.Table, list[str]]:
    """Return rows as `gene_rows` gives them, and a note on each kind of row that was skipped."""
    account = Account(source_name(source))
    blocks = file_blocks(source, limits.ANNOTATION_BYTES)
    first = next(blocks)
    head = read_head(first[1], account.file)
    layout, last_heading_line, notes = below_headings(head, _layout(head))
    parts = []
    for line, block in chain([first], blocks):
        cells = Cells(block, line)
        cells = cells.where(cells.line > last_heading_line)
        parts.append(gene_rows(check_rows(cells, layout, None, account), layout))
        account.refuse_if_too_many(account.rows_used)
    account.refuse_if_mostly_bad(layout.name)
    genes = pa.concat_tables(parts)
    # Users type UniProtKB:P04637 with its prefix or without it.
    bare = pc.replace_substring_regex(genes["xrefs"], r"(^|\|)[^:|]*:", r"\1")
    xrefs = pc.binary_join_element_wise(genes["xrefs"], bare, "|")
    notes = [f"{account.file}: {note}" for note in notes] + account.sentences()
    return genes.set_column(genes.schema.get_field_index("xrefs"), "xrefs", xrefs), notes


def _layout(head: Head) -> Layout:
    # A GPI 1.1 file, which must state its version, may have numbers for ids.
    offset = 0 if head.stated("gpi-version") else head.offsets()[-1]
    return head.as_saved(_version(head, offset), offset)


def _version(head: Head, offset: int) -> Layout:
    def has_taxon(layout: Layout) -> bool:
        return any("taxon:" in "".join(row[offset:][layout.taxon :][:1]).lower() for row in head.rows)

    if has_taxon(GPI_1_2):
        return GPI_1_2
    if not has_taxon(GPI_2):
        raise InputError("this is not a GPI file, whose sixth or seventh column is a taxon", file=head.file)
    if (head.stated("gpi-version") or "").startswith("1"):
        return replace(GPI_1_1, fixed_namespace=head.stated("namespace") or "")
    return GPI_2
