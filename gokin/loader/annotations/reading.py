"""Read an annotation source from start to end."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from os import PathLike
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc

from gokin import limits
from gokin.errors import InputError, a_few
from gokin.loader.annotations.account import Account
from gokin.loader.annotations.blocks import Blocks, file_blocks, frame_blocks, mapping_blocks
from gokin.loader.annotations.cells import Cells
from gokin.loader.annotations.detection import detect
from gokin.loader.annotations.gpi import read_gpi
from gokin.loader.annotations.head import read_head
from gokin.loader.annotations.id_map import add_ids
from gokin.loader.annotations.merging import (
    ids_in_several_namespaces,
    merge_annotations,
    merge_genes,
    with_prefixes,
)
from gokin.loader.annotations.rows import annotation_rows, check_rows, count_taxa, gene_ids, gene_rows
from gokin.loader.columns import as_mask, whole
from gokin.loader.opening import source_name
from gokin.loader.schema import AnnotationTables
from gokin.notices import log
from gokin.sources import Source, Upload

if TYPE_CHECKING:
    import pandas as pd


class _Reading:
    """A source whose format has been told, and the account of its rows so far."""

    def __init__(self, blocks: Blocks, file: str, *, is_file: bool = True) -> None:
        first = next(blocks)
        head = read_head(first[1], file)
        self.layout, self._last_heading_line, self.notes = detect(head)
        if not is_file:  # Python has None for a missing value, and its header is no news
            self.layout, self.notes = replace(self.layout, missing=("-", "#N/A")), self.notes[1:]
        self.date = head.date()
        self.account = Account(file)
        self._blocks = chain([first], blocks)

    def cells(self) -> Iterator[Cells]:
        for line, block in self._blocks:
            cells = Cells(block, line)
            yield cells.where(cells.line > self._last_heading_line)

    def finish(self, taxon: int | None) -> None:
        account = self.account
        account.refuse_if_mostly_bad(self.layout.name)
        if account.rows_used:
            return
        if taxon is not None and account.rows_by_taxon and taxon not in account.rows_by_taxon:
            cause = f"no row is of taxon {taxon}; the commonest are {account.commonest_taxa()}"
            raise InputError(cause, file=account.file)
        raise InputError("there are no GO ids", file=account.file)


def read_annotations(
    source: "Source | pd.DataFrame | Mapping[str, Iterable[str]]",
    *,
    taxon: int | None = None,
    gpi: Source | None = None,
    ids: Source | None = None,
) -> AnnotationTables:
    """Read any annotation format, told from the content.

    `taxon` keeps one species. `gpi` describes the genes of a GPAD file. `ids` is a table that adds
    symbols and further ids.
    """
    if taxon is not None and not 0 < taxon < 10**12:
        raise InputError(f"{taxon} is not an NCBI taxonomy number, such as 9606 for human")
    if isinstance(source, str | PathLike | Upload):
        reading = _Reading(file_blocks(source, limits.ANNOTATION_BYTES), source_name(source))
    elif isinstance(source, Mapping):
        reading = _Reading(mapping_blocks(source), "the dict", is_file=False)
    else:
        reading = _Reading(frame_blocks(source), "the DataFrame", is_file=False)
    account = reading.account

    described, gpi_notes = read_gpi(gpi) if gpi is not None else (None, [])
    genes, annotations = _collect(reading, taxon, described)
    notes = reading.notes + account.unread_notes()
    if gpi is not None:
        genes, note = _describe(genes, described, taxon, source_name(gpi))
        notes += [*gpi_notes, note]
    if len(clashes := ids_in_several_namespaces(genes)):
        genes, annotations = with_prefixes(genes, "id", clashes), with_prefixes(annotations, "gene", clashes)
        notes.append(f"ids that several databases use keep their prefix: {a_few(clashes[:6].to_pylist())}")
    genes, annotations = merge_genes(genes), merge_annotations(annotations)
    if ids is not None:
        genes, note = add_ids(genes, ids)
        notes.append(note)
    if taxon is None and len(account.rows_by_taxon) > 1:
        notes.append(f"there are several taxa, and --taxon would choose one: {account.commonest_taxa()}")
    if unmapped := [code for code in pc.unique(annotations["evidence"]).to_pylist() if ":" in code]:
        notes.append(f"evidence with no GO evidence code is kept as it is: {a_few(sorted(unmapped))}")
    return AnnotationTables(
        format=reading.layout.name,
        date=reading.date,
        genes=genes,
        annotations=annotations,
        rows_read=account.rows_read,
        rows_used=account.rows_used,
        skipped=account.skipped(),
        lists_ancestors=reading.layout.lists_ancestors,
        notes=tuple(notes),
    )


def stream_gaf(source: Source) -> Iterator[pa.Table]:
    """Yield a file of any size in constant memory, its rows neither merged nor sorted.

    The columns are gene (namespace:id), term, negated, evidence and qualifier. Skipped rows are logged
    at the end, which is also when a file with too many bad rows is refused.
    """
    reading = _Reading(file_blocks(source, None), source_name(source))
    for cells in reading.cells():
        rows = annotation_rows(check_rows(cells, reading.layout, None, reading.account), reading.layout)
        if len(rows):
            prefixed = pc.binary_join_element_wise(rows["namespace"], rows["gene"], ":")
            genes = pc.if_else(pc.equal(rows["namespace"], ""), rows["gene"], prefixed)
            yield rows.select(["term", "negated", "evidence", "qualifier"]).add_column(0, "gene", genes)
    reading.finish(None)
    for sentence in reading.account.sentences():
        log.warning(sentence)


def _collect(reading: _Reading, taxon: int | None, described: pa.Table | None) -> tuple[pa.Table, pa.Table]:
    """Return the gene rows and the annotation rows of the wanted taxon."""
    layout, account = reading.layout, reading.account
    foreign = None
    if described is not None and taxon is not None:
        foreign = whole(described["id"].filter(pc.invert(_is_of_taxon(described, taxon))))
    genes, annotations, kept = [], [], 0
    blocks = reading.cells()
    for cells in blocks:
        if foreign is not None:
            is_foreign = as_mask(pc.is_in(gene_ids(cells, layout)[1], foreign))
            account.rows_read += int(is_foreign.sum())
            account.skip(f"a taxon other than {taxon}", cells.line[is_foreign])
            cells = cells.where(~is_foreign)
        checked = check_rows(cells, layout, taxon, account)
        if layout.one_taxon and taxon is None and len(account.rows_by_taxon) > 1:
            for remaining in blocks:
                count_taxa(remaining, layout, account)
            cause = f"there are {len(account.rows_by_taxon):,} taxa; choose one with --taxon"
            raise InputError(f"{cause}. The commonest are {account.commonest_taxa()}", file=account.file)
        genes.append(gene_rows(checked, layout))
        annotations.append(annotation_rows(checked, layout))
        kept += max(len(genes[-1]), len(annotations[-1]))
        account.refuse_if_too_many(kept)
    if foreign is not None and len(foreign) and not account.rows_used:
        raise InputError(f"by the GPI file, no annotated gene is of taxon {taxon}", file=account.file)
    reading.finish(taxon)
    return pa.concat_tables(genes), pa.concat_tables(annotations)


def _is_of_taxon(genes: pa.Table, taxon: int) -> pa.ChunkedArray:
    return pc.is_in(genes["taxon"], pa.array([0, taxon]))


def _describe(genes: pa.Table, described: pa.Table, taxon: int | None, file: str) -> tuple[pa.Table, str]:
    """Add a GPI file's genes. Those that have no annotation can then be told from unknown names."""
    annotated = pc.unique(genes["id"])
    found = int(as_mask(pc.is_in(annotated, whole(described["id"]))).sum())
    if not found:
        theirs, ours = a_few(described["id"][:3].to_pylist()), a_few(annotated[:3].to_pylist())
        raise InputError(f"it describes {theirs}, but none of the annotated genes, such as {ours}", file=file)
    if taxon is not None:
        described = described.filter(_is_of_taxon(described, taxon))
    return pa.concat_tables(
        [genes, described]
    ), f"{file}: describes {found:,} of {len(annotated):,} annotated genes"
