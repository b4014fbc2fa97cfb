import io
import zipfile

import pytest
import xlsxwriter

from gokin import limits
from gokin.errors import InputError
from gokin.loader.annotations import read_annotations, stream_gaf
from gokin.loader.categories.files import read_categories
from gokin.loader.lists import read_gene_sets, read_ic_table
from gokin.loader.obo import read_ontology
from tests.loader.reading import read_list
from tests.loader.samples import gaf_row, known, upload


def read_names(source):
    return read_list(source, known=known)


READERS = [read_ontology, read_annotations, read_names, read_gene_sets, read_ic_table, read_categories]


@pytest.mark.parametrize("read", READERS)
def test_an_endless_line_is_refused(read):
    with pytest.raises(InputError, match="line 2: the line is longer than the limit of 4 MB"):
        read(upload(b"first\n" + b"A" * (limits.LINE_BYTES + 1)))


@pytest.mark.parametrize("read", READERS)
def test_a_gzip_bomb_is_refused(read):
    member = upload((b" " * 4095 + b"\n") * 1024, packed=True).content
    text = upload("!gaf-version: 2.2\n" + gaf_row(), packed=True).content
    with pytest.raises(InputError, match="200 times its size"):
        read(upload(text + member * 2500))  # 10 GB


def test_too_many_names_are_refused(monkeypatch):
    monkeypatch.setattr(limits, "LIST_ITEMS", 3)
    assert len(read_names(upload("TP53 " * 3))) == 3
    for text in ("TP53\n" * 4, "TP53," * 4):
        with pytest.raises(InputError, match="limit of 3 names"):
            read_names(upload(text))


def test_short_rows_under_a_long_header_are_refused():
    with pytest.raises(InputError, match="spans more than the limit"):
        read_names(upload("gene" + "\ta" * 10_000 + "\n" + "TP53\t1\n" * 3000))


def test_only_a_stream_has_no_cap_on_its_size(monkeypatch):
    monkeypatch.setattr(limits, "ANNOTATION_BYTES", 1000)
    source = upload(gaf_row() * 100)
    with pytest.raises(InputError, match="limit of 1,000 bytes"):
        read_annotations(source)
    assert sum(map(len, stream_gaf(source))) == 100


def test_only_rows_of_the_wanted_taxon_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr(limits, "ANNOTATIONS_KEPT", 10)
    source = upload(gaf_row(taxon="taxon:1") * 50 + gaf_row())
    assert read_annotations(source, taxon=9606).rows_used == 1
    with pytest.raises(InputError, match="limit of 10 rows"):
        read_annotations(source)


def test_a_workbook_with_a_far_flung_cell_is_refused():
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "TP53")
        sheet.write("XFD1048576", "ATM")
    with pytest.raises(InputError, match="spans more than the limit"):
        read_names(upload(content.getvalue()))


def test_a_workbook_bomb_is_refused():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * (limits.PACKING_RATIO_FROM_BYTES + 1))
    with pytest.raises(InputError, match="200 times its size"):
        read_names(upload(content.getvalue()))
