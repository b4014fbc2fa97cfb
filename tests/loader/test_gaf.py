import csv
import io

import pyarrow as pa
import pytest

from gokin.errors import InputError
from gokin.loader import opening
from gokin.loader.annotations import read_annotations, stream_gaf
from tests.loader.samples import assert_accounted, gaf_row, pairs_of, upload, workbook

ROWS = [
    gaf_row("P2", reference="PMID:9|PMID:3"),
    gaf_row("P1", "GO:0000002", qualifier="NOT|enables"),
    gaf_row("P2", reference="PMID:3|GO_REF:1"),
    gaf_row("P2", evidence="IEA"),
]
GAF = "!gaf-version: 2.2\n!date-generated: 2020-03-04T10:00\n" + "".join(ROWS)
CELLS = [row.rstrip("\n").split("\t") for row in ROWS]
SOUND = "".join(gaf_row(f"G{number}") for number in range(40))


def saved_as(**dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(CELLS)
    return upload(text.getvalue())


def test_rows_merge_into_annotations_and_genes():
    tables = read_annotations(upload(GAF))
    assert (tables.format, tables.date, tables.rows_read, tables.rows_used) == ("GAF", "2020-03-04", 4, 4)
    assert [tuple(row.values()) for row in tables.annotations.to_pylist()] == [
        ("P1", "GO:0000002", True, "IDA", "enables", ["PMID:1"]),
        ("P2", "GO:0000001", False, "IDA", "", ["GO_REF:1", "PMID:3", "PMID:9"]),
        ("P2", "GO:0000001", False, "IEA", "", ["PMID:1"]),
    ]
    gene = tuple(tables.genes.to_pylist()[0].values())
    assert gene == ("P1", "UniProtKB", "SYMP1", "name, of P1", ["a", "b"], [], 9606)


@pytest.mark.parametrize(
    "source",
    [
        upload("".join(reversed(ROWS))),
        upload(GAF, packed=True),
        upload("\ufeff" + GAF.replace("\n", "\r\n")),
        upload(GAF.replace("\n", "\r")),
        upload(GAF.replace("\t\t\n", "\n").rstrip()),
        upload(GAF.replace("\n", "\n\n\t\t\n")),
        upload(GAF.replace("\t", " \t")),
        upload(GAF.replace("taxon:", "NCBITaxon:").replace("GO:", "go:").replace("IDA", "ida")),
        upload(GAF.replace("taxon:9606", "taxon:9606|taxon:562")),
        upload("Our annotations\nDB\tID\tSymbol\tQualifier\tGO ID\n" + "".join(ROWS)),
        saved_as(),
        saved_as(delimiter=";"),
        saved_as(delimiter="\t", quoting=csv.QUOTE_ALL),
        workbook(CELLS),
    ],
)
def test_the_way_a_file_was_saved_changes_nothing(source):
    clean, tables = read_annotations(upload(GAF)), read_annotations(source)
    assert (tables.genes, tables.annotations, tables.rows_read) == (clean.genes, clean.annotations, 4)


def test_the_size_of_blocks_changes_nothing(monkeypatch):
    text = (GAF + SOUND + "short\n" + SOUND).replace("\n", "\r\n")
    whole = read_annotations(upload(text))
    for size in range(300, 310):
        monkeypatch.setattr(opening, "CHUNK_BYTES", size)
        assert read_annotations(upload(text)) == whole


@pytest.mark.parametrize(
    ("qualifier", "negated", "kept"),
    [
        ("NOT", True, ""),
        ("NOT|enables", True, "enables"),
        ("enables|NOT", True, "enables"),
        ("NOT|", True, ""),
        ("NOT enables", True, "enables"),
        ("not|contributes to", True, "contributes_to"),
        ("notable|enables", False, "enables|notable"),
    ],
)
def test_spellings_of_not(qualifier, negated, kept):
    (row,) = read_annotations(upload(gaf_row(qualifier=qualifier))).annotations.to_pylist()
    assert (row["negated"], row["qualifier"]) == (negated, kept)


def test_a_few_bad_rows_are_reported_with_their_lines():
    bad = [gaf_row(term="GO:00000001"), gaf_row(width=9), gaf_row(""), gaf_row(taxon="human")]
    tables = read_annotations(upload(SOUND + "".join(bad)))
    assert_accounted(tables)
    assert {rows.first_lines: rows.reason for rows in tables.skipped} == {
        (41,): "not a GO id, which is GO: and seven digits",
        (42,): "fewer than 15 columns",
        (43,): "no gene id",
        (44,): "the taxon is not an NCBI taxonomy number",
    }
    assert len(tables.genes) == 40


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "is empty"),
        ("!gaf-version: 2.2\n", "no GO ids"),
        ("TP53\nMDM2\n", "no GO ids"),
        ("<html><body>Not found</body></html>", "HTML page"),
        (SOUND[:-40], "line 40: .*truncated"),
        (upload(SOUND, packed=True).content[:-9], "truncated"),
        (gaf_row() + gaf_row(width=12) * 3, "line 2: fewer than 15 columns.*3 of 4 rows"),
        (GAF.encode("utf-16"), "UTF-16"),
    ],
    ids=range(8),
)
@pytest.mark.parametrize("read", [read_annotations, lambda source: list(stream_gaf(source))])
def test_a_bad_file_is_refused_with_its_cause(read, content, message):
    with pytest.raises(InputError, match=f"^sample.*{message}"):
        read(upload(content))


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(InputError, match="absent: no such file"):
        read_annotations(tmp_path / "absent")
    with pytest.raises(InputError, match="cannot be read"):
        read_annotations(tmp_path)


def test_a_taxon_keeps_one_species():
    source = upload(gaf_row("P1") + gaf_row("P2", taxon="taxon:10090"))
    assert "several taxa" in read_annotations(source).notes[0]
    tables = read_annotations(source, taxon=10090)
    assert pairs_of(tables) == [("P2", "GO:0000001")]
    assert [(rows.reason, rows.count) for rows in tables.skipped] == [("a taxon other than 10090", 1)]


def test_one_id_in_two_databases_is_two_genes():
    tables = read_annotations(upload(gaf_row("7", db="RGD") + gaf_row("7", db="NCBIGene") + gaf_row("8")))
    assert tables.genes["id"].to_pylist() == ["8", "NCBIGene:7", "RGD:7"]
    assert_accounted(tables)


def test_a_stream_gives_every_sound_row_and_logs_the_rest(caplog):
    rows = pa.concat_tables(stream_gaf(upload(GAF + SOUND + "short\n")))
    assert len(rows) == len(ROWS) + 40
    assert rows.to_pylist()[1] == {
        "gene": "UniProtKB:P1",
        "term": "GO:0000002",
        "negated": True,
        "evidence": "IDA",
        "qualifier": "enables",
    }
    assert "fewer than 15 columns), from line 47" in caplog.text
