"""Read an annotation source from start to end."""

import re

import pyarrow as pa

from gokin import limits
from gokin.errors import InputError
from gokin.loader.annotations.account import Account
from gokin.loader.annotations.cells import Cells
from gokin.loader.annotations.layout import GAF
from gokin.loader.annotations.merging import merge_annotations, merge_genes
from gokin.loader.annotations.rows import annotation_rows, check_rows, gene_rows
from gokin.loader.opening import line_blocks, read_chunks, source_name
from gokin.loader.tables import AnnotationTables
from gokin.sources import Source


def read_annotations(
    source: Source, *, taxon: int | None = None, gpi: Source | None = None, ids: Source | None = None
) -> AnnotationTables:
    account = Account(source_name(source))
    genes, annotations, date = [], [], ""
    for line, block in line_blocks(read_chunks(source, limits.ANNOTATION_BYTES), account.file):
        if line == 1 and (match := re.search(rb"(?im)^!.*generated: *(\d{4}-\d\d-\d\d)", block[:9999])):
            date = match[1].decode()
        checked = check_rows(Cells(block, line), GAF, taxon, account)
        genes.append(gene_rows(checked, GAF))
        annotations.append(annotation_rows(checked, GAF))
    account.refuse_if_mostly_bad(GAF.name)
    if not account.rows_used:
        raise InputError("there are no GO ids", file=account.file)
    return AnnotationTables(
        GAF.name,
        date,
        merge_genes(pa.concat_tables(genes)),
        merge_annotations(pa.concat_tables(annotations)),
        account.rows_read,
        account.rows_used,
        account.skipped(),
    )
