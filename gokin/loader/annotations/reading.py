"""Read an annotation source from start to end."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from os import PathLike
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc
lazy import pandas as pd

from gokin import limits
from gokin.errors import InputError, a_few
from gokin.loader.annotations.account import Account
from gokin.loader.annotations.blocks import (
    Blocks,
    mapping_blocks,
    peek,
    table_blocks,
    text_blocks,
    workbook_blocks,
)
from gokin.loader.annotations.cells import Cells
from gokin.loader.annotations.contents import lists_roots, object_notes, score_notes
from gokin.loader.annotations.detection import detect, fixed_layout
from gokin.loader.annotations.further_ids import add_ids
from gokin.loader.annotations.gene_files import Described, read_gene_file
from gokin.loader.annotations.gff import read_gff
from gokin.loader.annotations.head import read_head
from gokin.loader.annotations.isoforms import as_their_genes, uniprot_parents, with_parent_ids
from gokin.loader.annotations.layout import DICT, GFF3, GPAD_1, Found
from gokin.loader.annotations.maps import Choices, map_layout
from gokin.loader.annotations.merging import (
    ids_in_several_namespaces,
    merge_annotations,
    merge_genes,
    with_prefixes,
)
from gokin.loader.annotations.rows import annotation_rows, check_rows, count_taxa, gene_ids, gene_rows
from gokin.loader.columns import as_mask, whole
from gokin.loader.opening import read_chunks, source_name
from gokin.loader.schema import AnnotationTables
from gokin.loader.tables.reading import read_table
from gokin.notices import log
from gokin.sources import Source, Upload
from gokin.spelling import spelled


class _Reading:
    """A source whose format has been told, and the account of its rows so far."""

    def __init__(
        self, source: Any, most_bytes: int | None, choices: Choices, sheet: str | int | None
    ) -> None:
        file, blocks, header, sheet_name = _blocks_of(source, most_bytes, sheet)
        if sheet is not None and sheet_name is None:
            raise InputError(
                f"this is no workbook, so {spelled('sheet')} has no meaning", file=file, option="sheet"
            )
        first = next(blocks, (1, b""))
        head = replace(read_head(first[1], file), header=header)
        if isinstance(source, Mapping):
            found = Found(DICT, 0, [])
        elif header is not None and fixed_layout(head) is None:  # Python has None for a missing value
            found = map_layout(head, choices)
            found = found._replace(layout=replace(found.layout, missing=DICT.missing))
        else:
            found = detect(head, choices)
        self.layout, self._last_heading_line, self.notes = found
        if sheet_name is not None:
            self.notes.insert(0, f"read the sheet {sheet_name!r}")
        self.date = head.date()
        self.account = Account(file)
        self._blocks = chain([first], blocks)

    def cells(self) -> Iterator[Cells]:
        for line, block in self._blocks:
            divided = block if self.layout.separator == b"\t" else block.replace(self.layout.separator, b"\t")
            cells = Cells(divided, line)
            yield cells.where(cells.line > self._last_heading_line)

    def finish(self, taxon: int | None) -> None:
        account = self.account
        account.refuse_if_mostly_bad(self.layout.name)
        if account.rows_used:
            return
        if taxon is not None and account.rows_by_taxon and taxon not in account.rows_by_taxon:
            cause = f"no row is of taxon {taxon}; the commonest are {account.commonest_taxa()}"
            raise InputError(cause, file=account.file)
        reasons = [rows.reason for rows in account.skipped() if rows.reason.startswith("a score")]
        raise InputError(
            f"every row has {reasons[0]}" if reasons else "there are no GO ids", file=account.file
        )


def _blocks_of(
    source: Any, most_bytes: int | None, sheet: str | int | None
) -> tuple[str, Blocks, tuple[str, ...] | None, str | None]:
    """Return the source's name, its blocks, a DataFrame's header, and the sheet of a workbook."""
    if isinstance(source, Mapping):
        return "the dict", mapping_blocks(source), None, None
    if hasattr(source, "iloc"):
        table = read_table(source)
        return table.file, table_blocks(table), table.header, None
    if not isinstance(source, str | PathLike | Upload):
        raise InputError(
            f"annotations come from a file, a DataFrame or a dict, not a {type(source).__name__}"
        )
    file = source_name(source)
    head, chunks = peek(read_chunks(source, most_bytes), file)
    if head is None:
        name, blocks = workbook_blocks(chunks, file, sheet)
        return file, blocks, None, name
    return file, text_blocks(chunks, file, is_fixed=fixed_layout(head) is not None), None, None


def read_annotations(
    source: Source | pd.DataFrame | Mapping[str, Iterable[str]],
    *,
    taxon: int | None = None,
    gpi: Source | None = None,
    ids: Source | None = None,
    column: str | int | None = None,
    term_column: str | int | None = None,
    sheet: str | int | None = None,
    min_score: float | None = None,
) -> AnnotationTables:
    """Read any annotation format, told from the content. The options are those of a load."""
    if taxon is not None and not 0 < taxon < 10**12:
        raise InputError(f"{taxon} is not an NCBI taxonomy number, such as 9606 for human", option="taxon")
    reading = _Reading(source, limits.ANNOTATION_BYTES, Choices(column, term_column), sheet)
    account, layout = reading.account, reading.layout

    described = None
    if gpi is not None:
        described = read_gene_file(read_chunks(gpi, limits.ANNOTATION_BYTES), source_name(gpi))
    genes, annotations = _collect(reading, taxon, described, min_score)
    notes = reading.notes + account.unread_notes() + score_notes(account, min_score)
    if described is not None:
        genes, annotations = _without_isoforms(genes, annotations, described.parents)
    if layout.name == GPAD_1.name:
        genes, annotations = _without_isoforms(genes, annotations, uniprot_parents(genes))
    if gpi is not None and described is not None:
        genes, note = _describe(genes, described.genes, taxon, source_name(gpi))
        notes += [*described.notes, note]
    if len(clashes := ids_in_several_namespaces(genes)):
        genes, annotations = with_prefixes(genes, "id", clashes), with_prefixes(annotations, "gene", clashes)
        notes.append(f"ids that several databases use keep their prefix: {a_few(clashes[:6].to_pylist())}")
    genes, annotations = merge_genes(genes), merge_annotations(annotations)
    if ids is not None:
        genes, _, _, more = add_ids(genes, ids)
        notes += more
    if taxon is None and len(account.rows_by_taxon) > 1:
        notes.append(
            f"there are several taxa, and {spelled('taxon')} would choose one: {account.commonest_taxa()}"
        )
    if unmapped := [code for code in pc.unique(annotations["evidence"]).to_pylist() if ":" in code]:
        notes.append(f"evidence with no GO evidence code is kept as it is: {a_few(sorted(unmapped))}")
    lists_ancestors = layout.lists_ancestors
    if not lists_ancestors and not layout.one_term and lists_roots(annotations):
        lists_ancestors = True
        notes.append("nearly every gene lists a root beside other terms, so the file lists ancestors too")
    return AnnotationTables(
        format=layout.name,
        date=reading.date,
        genes=genes,
        annotations=annotations,
        rows_read=account.rows_read,
        rows_used=account.rows_used,
        skipped=account.skipped(),
        lists_ancestors=lists_ancestors,
        notes=(*notes, *object_notes(genes)),
    )


def stream_gaf(source: Source) -> Iterator[pa.Table]:
    """Yield a file of any size in constant memory, its rows neither merged nor sorted.

    The columns are gene (namespace:id), term, negated, evidence and qualifier. Skipped rows are logged
    at the end, which is also when a file with too many bad rows is refused.
    """
    reading = _Reading(source, None, Choices(), None)
    layout, account = reading.layout, reading.account
    streamed = (
        annotation_rows(check_rows(cells, layout, None, account), layout) for cells in reading.cells()
    )
    for rows in read_gff(reading.cells(), account)[1:] if layout is GFF3 else streamed:
        if len(rows):
            prefixed = pc.binary_join_element_wise(rows["namespace"], rows["gene"], ":")
            genes = pc.if_else(pc.equal(rows["namespace"], ""), rows["gene"], prefixed)
            yield rows.select(["term", "negated", "evidence", "qualifier"]).add_column(0, "gene", genes)
    reading.finish(None)
    for sentence in reading.account.sentences():
        log.warning(sentence)


def _collect(
    reading: _Reading, taxon: int | None, described: Described | None, min_score: float | None
) -> tuple[pa.Table, pa.Table]:
    """Return the gene rows and the annotation rows of the wanted taxon."""
    layout, account = reading.layout, reading.account
    if layout is GFF3:
        tables = read_gff(reading.cells(), account)
        reading.finish(taxon)
        return tables
    foreign = None
    if described is not None and taxon is not None:
        foreign = whole(described.genes["id"].filter(pc.invert(_is_of_taxon(described.genes, taxon))))
        isoforms = described.parents["id"].filter(pc.is_in(described.parents["parent"], foreign))
        foreign = pa.concat_arrays([foreign, whole(isoforms)])
    genes, annotations, kept = [], [], 0
    blocks = reading.cells()
    for cells in blocks:
        if foreign is not None:
            is_foreign = as_mask(pc.is_in(gene_ids(cells, layout)[1], foreign))
            account.rows_read += int(is_foreign.sum())
            account.skip(f"a taxon other than {taxon}", cells.line[is_foreign])
            cells = cells.where(~is_foreign)
        checked = check_rows(cells, layout, taxon, account, min_score)
        if layout.one_taxon and taxon is None and len(account.rows_by_taxon) > 1:
            for remaining in blocks:
                count_taxa(remaining, layout, account)
            cause = f"there are {len(account.rows_by_taxon):,} taxa; choose one with {spelled('taxon')}"
            raise InputError(f"{cause}. The commonest are {account.commonest_taxa()}", file=account.file)
        genes.append(gene_rows(checked, layout))
        annotations.append(annotation_rows(checked, layout))
        kept += max(len(genes[-1]), len(annotations[-1]))
        account.refuse_if_too_many(kept)
    if foreign is not None and len(foreign) and not account.rows_used:
        raise InputError(f"by the GPI file, no annotated gene is of taxon {taxon}", file=account.file)
    reading.finish(taxon)
    return pa.concat_tables(genes), pa.concat_tables(annotations)


def _without_isoforms(genes: pa.Table, annotations: pa.Table, parents: pa.Table) -> tuple[pa.Table, pa.Table]:
    return as_their_genes(genes, parents), with_parent_ids(annotations, "gene", parents)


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
