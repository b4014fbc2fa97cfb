"""Damaged input gives an InputError or a sound result, and never another exception."""

import io
import math
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gokin.errors import InputError
from gokin.loader.annotations import read_annotations, stream_gaf
from gokin.loader.categories import read_categories
from gokin.loader.lists import read_gene_sets, read_ic_table, read_pairs
from gokin.loader.obo import read_ontology
from gokin.vocabulary import term_id
from tests.loader.reading import read_groups, read_list
from tests.loader.samples import OBO, assert_accounted, gaf_row, known, upload, workbook
from tests.loader.test_formats import GENE2GO, MAPS

SPLINTERS = [*'\t\n\r ,;|"#!-:\\[]{}\0é\xa0\x1f²', "", "GO:", "NOT", "[Term]", "gene", "\n\n", "9" * 30, "'="]
EDITS = st.lists(
    st.tuples(
        st.integers(0, 1000),
        st.sampled_from([0, 0, 1, 3, 12, 60, 10_000]),
        st.sampled_from([text.encode() for text in SPLINTERS]) | st.binary(max_size=3),
    ),
    min_size=1,
    max_size=4,
)
GAF = "!gaf-version: 2.2\n" + "".join(gaf_row(f"P{number}") for number in range(25))
GPAD = "!gpad-version: 2.0\n" + "A:g1\t\tRO:0002327\tGO:0000001\tPMID:1\tECO:0000314\t\t\t2020\tX\t\t\n" * 12
GPI = "!gpi-version: 2.0\n" + "A:g1\tAbc\tname\ta|b\tSO:1\tNCBITaxon:10090\t\t\t\tB:Q1\t\n" * 12
TABLE = 'Title\ngene,cluster,other\nTP53,1,MDM2\n"18S RRNA",2,ATM\nFOO,,TP53\n'
TABLES = [TABLE, TABLE.replace(",", "\t"), TABLE.replace(",", " "), "TP53\nATM\n", "TP53, ATM"]


def damaged(content, edits):
    content = content.encode() if isinstance(content, str) else content
    for thousandths, length, splinter in edits:
        start = len(content) * thousandths // 1000
        content = content[:start] + splinter + content[start + length :]
    return upload(content)


@given(edits=EDITS, packed=st.booleans())
def test_ontology(edits, packed):
    with suppress(InputError):
        tables = read_ontology(damaged(upload(OBO, packed=packed).content, edits))
        tables.terms.validate(full=True)
        ids = tables.terms["id"].to_pylist()
        assert ids == sorted({term_id(one) for one in ids})
        assert {*tables.edges["child"].to_pylist(), *tables.edges["parent"].to_pylist()} <= set(ids)


@pytest.mark.parametrize("text", [GAF, GPAD, GENE2GO], ids=["GAF", "GPAD", "gene2go"])
@given(edits=EDITS)
def test_annotations_in_fixed_columns(text, edits):
    with suppress(InputError):
        assert_accounted(read_annotations(damaged(text, edits), taxon=9606))
    with suppress(InputError):
        assert all(
            term_id(row["term"]) for rows in stream_gaf(damaged(text, edits)) for row in rows.to_pylist()
        )


@given(edits=EDITS)
def test_maps(edits):
    for text in MAPS.values():
        with suppress(InputError):
            assert_accounted(read_annotations(damaged(text, edits)))


@given(edits=EDITS)
def test_gpi_and_id_tables(edits):
    with suppress(InputError):
        assert_accounted(read_annotations(upload(GPAD), gpi=damaged(GPI, edits)))
    with suppress(InputError):
        assert_accounted(
            read_annotations(upload(GPAD), ids=damaged("id,symbol,x\ng1,A,1|2\ng2,B,3\n", edits))
        )


@given(edits=EDITS, column=st.sampled_from([None, None, "2", "gene"]))
def test_lists_pairs_and_groups(edits, column):
    for source in (damaged(text, edits) for text in TABLES):
        with suppress(InputError):
            names = read_list(source, known=known, column=column)
            assert names
            assert all(names)
        with suppress(InputError):
            assert all(
                first and second for first, second in zip(*read_pairs(source, known=known), strict=True)
            )
        with suppress(InputError):
            assert all(item for item, _ in read_groups(source, known=known))
        with suppress(InputError):
            assert all(read_gene_sets(source).values())


@given(edits=EDITS)
def test_categories_and_ic_tables(edits):
    for text in (
        OBO,
        "-One\nGO:0000001\n-Two\nGO:0000002\n",
        "category,go\nOne,GO:0000001\nTwo,GO:0000002\n",
    ):
        with suppress(InputError):
            for terms in read_categories(damaged(text, edits)).values():
                assert terms == [term_id(term) for term in terms] != []
    for text in ("term\tname\tic\nGO:0000001\tx\t1.5\n", '{"rows": [{"term": "GO:0000001", "ic": 1.5}]}'):
        with suppress(InputError):
            assert all(0 <= value < math.inf for value in read_ic_table(damaged(text, edits)).values())


@given(edits=EDITS, part=st.sampled_from([None, "sheet1.xml", "sharedStrings.xml", "workbook.xml"]))
def test_workbooks(edits, part):
    content = workbook([["gene", "fold"], ["TP53", 1.5], ["ATM", 2]]).content
    repacked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as sound, zipfile.ZipFile(repacked, "w") as archive:
        for name in sound.namelist():
            data = sound.read(name)
            archive.writestr(name, damaged(data, edits).content if part and name.endswith(part) else data)
    with suppress(InputError):
        assert all(read_list(upload(repacked.getvalue()) if part else damaged(content, edits), known=known))
