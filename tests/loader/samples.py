"""Small inputs written for these tests."""

import gzip
import io

import xlsxwriter

from gokin.sources import Upload
from gokin.vocabulary import term_id

OBO = """format-version: 1.2
data-version: releases/2020-02-03

[Term]
id: GO:0008150
name: biological_process
namespace: biological_process

[Term]
id: GO:0003674
name: molecular_function
namespace: molecular_function

[Term]
id: GO:0000002
name: lower\\, second ! a comment
namespace: biological_process
alt_id: GO:0000009
def: "Has a \\"quoted\\" word." [PMID:1]
synonym: "zeta" EXACT []
synonym: "alpha" BROAD [GOC:x]
subset: goslim_generic
xref: EC 2.7.1.190
is_a: GO:0008150 ! biological_process
relationship: part_of GO:0000001 ! upper
relationship: has_part GO:0000001 ! upper

[Term]
id: GO:0000001
name: upper
namespace: biological_process
is_a: GO:0008150 {source="x"} ! biological_process
relationship: regulates GO:0003674 ! molecular_function

[Term]
id: GO:0000003
name: obsolete third
namespace: biological_process
is_obsolete: true
replaced_by: GO:0000001

[Typedef]
id: part_of
name: part of
is_a: overlaps
"""

NAMES = {"TP53", "MDM2", "ATM", "P04637", "18S RRNA", "PIP1;2", "nan", "na", "068724", "7157", "1", "2", "P"}


def known(name):
    return name in NAMES or term_id(name) is not None


def upload(content, *, packed=False):
    content = content.encode() if isinstance(content, str) else content
    return Upload("sample", gzip.compress(content, mtime=0) if packed else content)


def gaf_row(gene="P1", term="GO:0000001", *, qualifier="", evidence="IDA", reference="PMID:1", **more):
    cells = [more.get("db", "UniProtKB"), gene, f"SYM{gene}", qualifier, term, reference, evidence, "", "P"]
    cells += [f"name, of {gene}", "b|a", "protein", more.get("taxon", "taxon:9606"), "20200101", "X", "", ""]
    return "\t".join(cells[: more.get("width", 17)]) + "\n"


def workbook(*sheets):
    content = io.BytesIO()
    options = {"default_date_format": "d-mmm", "strings_to_formulas": False}
    with xlsxwriter.Workbook(content, options) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return upload(content.getvalue())


def pairs_of(tables):
    return [(row["gene"], row["term"]) for row in tables.annotations.to_pylist()]


def assert_accounted(tables):
    assert tables.rows_read == tables.rows_used + sum(rows.count for rows in tables.skipped)
    tables.genes.validate(full=True)
    tables.annotations.validate(full=True)
    genes = tables.genes["id"].to_pylist()
    assert genes == sorted(set(genes))
    assert set(tables.annotations["gene"].to_pylist()) <= set(genes) - {""}
    assert all(term_id(term) == term for term in set(tables.annotations["term"].to_pylist()))
