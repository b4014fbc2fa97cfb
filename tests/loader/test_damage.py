"""Damaged input gives an InputError or a sound result, and never another exception.

Refusing everything would pass that, so each input must also be read whole, and survive some of the damage.
"""

import io
import math
import random
import zipfile
from contextlib import suppress

import pytest

from gokin.errors import InputError
from gokin.loader.annotations import read_annotations, stream_gaf
from gokin.loader.categories.files import read_categories
from gokin.loader.lists import read_gene_sets, read_ic_table
from gokin.loader.lists.pairs import read_pair_table
from gokin.loader.obo import read_ontology
from gokin.vocabulary import term_id
from tests.loader.reading import read_groups, read_list
from tests.loader.samples import OBO, assert_accounted, gaf_row, known, pairs_of, upload, workbook
from tests.loader.test_formats import GENE2GO, MAPS, PAIRS, A, B
from tests.loader.test_genome_formats import FORMATS, SETS

SPLINTERS = [*'\t\n\r ,;|"#!-:\\[]{}\0é\xa0\x1f²', "", "GO:", "NOT", "[Term]", "gene", "\n\n", "9" * 30, "'="]
GAF = "!gaf-version: 2.2\n" + "".join(gaf_row(f"P{number}") for number in range(25))
GPAD = "!gpad-version: 2.0\n" + "A:g1\t\tRO:0002327\tGO:0000001\tPMID:1\tECO:0000314\t\t\t2020\tX\t\t\n" * 12
GPI = "!gpi-version: 2.0\n" + "A:g1\tAbc\tname\ta|b\tSO:1\tNCBITaxon:10090\t\t\t\tB:Q1\t\n" * 12
TABLE = 'Title\ngene,cluster,other\nTP53,1,MDM2\n"18S RRNA",2,ATM\nFOO,3,TP53\n'
ROUNDS = 40


def damaged(content, chance):
    content = content.encode() if isinstance(content, str) else content
    for _ in range(chance.choice([1, 1, 2, 4])):
        start, length = chance.randint(0, len(content)), chance.choice([0, 0, 1, 3, 12, 60, 10_000])
        splinter = chance.choice(SPLINTERS).encode() if chance.random() < 0.8 else chance.randbytes(2)
        content = content[:start] + splinter + content[start + length :]
    return content


def outcomes(read, content, *, rounds=ROUNDS, damage=damaged, least=0.1):
    """The result of the sound content, and then each damaged content that was accepted with its result."""
    sound, accepted, chance = read(upload(content)), [], random.Random(len(content))
    for _ in range(rounds):
        with suppress(InputError):
            source = upload(damage(content, chance))
            accepted.append((source.content, read(source)))
    assert len(accepted) >= least * rounds
    return sound, accepted


@pytest.mark.parametrize("packed", [False, True])
def test_ontology(packed):
    # A gzip file has a checksum, and so survives no damage.
    sound, accepted = outcomes(read_ontology, upload(OBO, packed=packed).content, least=0 if packed else 0.1)
    assert len(sound.terms) == OBO.count("[Term]")
    for _, tables in accepted:
        tables.terms.validate(full=True)
        ids = tables.terms["id"].to_pylist()
        assert ids == sorted({term_id(one) for one in ids})
        assert {*tables.edges["child"].to_pylist(), *tables.edges["parent"].to_pylist()} <= set(ids)


@pytest.mark.parametrize(
    ("text", "pairs"), [(GAF, 25), (GPAD, 1), (GENE2GO, 2)], ids=["GAF", "GPAD", "gene2go"]
)
def test_annotations_in_fixed_columns(text, pairs):
    sound, accepted = outcomes(lambda source: read_annotations(source, taxon=9606), text)
    assert len(pairs_of(sound)) == pairs
    for _, tables in accepted:
        assert_accounted(tables)
    sound, accepted = outcomes(
        lambda source: [row for rows in stream_gaf(source) for row in rows.to_pylist()], text
    )
    assert len(sound) == text.count("\n") - 1
    assert all(term_id(row["term"]) for _, rows in accepted for row in rows)


def test_damage_to_one_row_costs_no_other():
    for content, tables in outcomes(read_annotations, GAF, least=0.3)[1]:
        whole = [f"P{number}" for number in range(25) if f"\n{gaf_row(f'P{number}')}".encode() in content]
        assert {(gene, A) for gene in whole} <= set(pairs_of(tables))


@pytest.mark.slow
def test_maps():
    count = 0
    for text in [*MAPS.values(), *FORMATS.values(), *SETS.values()]:
        sound, accepted = outcomes(read_annotations, text, rounds=8, least=0)
        assert set(pairs_of(sound)) & set(PAIRS)
        count += len(accepted)
        for _, tables in accepted:
            assert_accounted(tables)
    assert count > len(MAPS) + len(FORMATS) + len(SETS)


@pytest.mark.parametrize(
    ("option", "text"), [("gpi", GPI), ("ids", GPI), ("ids", "id,symbol,x\ng1,Abc,1|2\ng2,B,3\n")]
)
def test_gpi_and_id_tables(option, text):
    sound, accepted = outcomes(lambda source: read_annotations(upload(GPAD), **{option: source}), text)
    assert sound.genes["symbol"].to_pylist() == ["Abc"]
    for _, tables in accepted:
        assert_accounted(tables)
        assert pairs_of(tables) == [("g1", A)]


@pytest.mark.parametrize("separator", [",", "\t"])
def test_lists_pairs_and_groups(separator):
    text, genes = TABLE.replace(",", separator), ["TP53", "18S RRNA", "FOO"]

    def read_pairs(source):
        pairs = read_pair_table(source, known=known)
        return list(zip(pairs.first, pairs.second, strict=True))

    readers = [
        (lambda source: read_list(source, known=known), genes),
        (lambda source: read_list(source, known=known, column="3"), ["MDM2", "ATM", "TP53"]),
        (lambda source: [item for item, _ in read_groups(source, known=known)], genes),
        (lambda source: [first and second for first, second in read_pairs(source)], ["MDM2", "ATM", "TP53"]),
    ]
    for read, expected in readers:
        sound, accepted = outcomes(read, text)
        assert sound == expected
        assert all(all(names) for _, names in accepted)


@pytest.mark.parametrize("text", ["TP53\nATM\n", "TP53, ATM", "gene fold\nTP53 1.5\nATM 2.5\n"])
def test_plain_lists(text):
    sound, accepted = outcomes(lambda source: read_list(source, known=known), text)
    assert sound == ["TP53", "ATM"]
    assert all(all(names) for _, names in accepted)


def test_gene_sets():
    sound, accepted = outcomes(read_gene_sets, "one\t\tTP53\tATM\ntwo\tsome words\tMDM2\n")
    assert sound == {"one": ["TP53", "ATM"], "two": ["MDM2"]}
    assert all(all(sets.values()) for _, sets in accepted)


def test_categories_and_ic_tables():
    for text in (OBO, f"-One\n{A}\n-Two\n{B}\n", f"category,go\nOne,{A}\nTwo,{B}\n"):
        sound, accepted = outcomes(read_categories, text)
        assert [A] in sound.values()
        for terms in (terms for _, categories in accepted for terms in categories.values()):
            assert terms == [term_id(term) for term in terms] != []
    for text in (f"term\tname\tic\n{A}\tx\t1.5\n", '{"rows": [{"term": "GO:0000001", "ic": 1.5}]}'):
        sound, accepted = outcomes(read_ic_table, text, least=0.02)
        assert sound == {A: 1.5}
        assert all(0 <= value < math.inf for _, table in accepted for value in table.values())


@pytest.mark.parametrize("part", [None, "sheet1.xml", "sharedStrings.xml", "workbook.xml"])
def test_workbooks(part):
    def damaged_part(content, chance):
        repacked = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(content)) as sound, zipfile.ZipFile(repacked, "w") as archive:
            for name in sound.namelist():
                data = sound.read(name)
                archive.writestr(name, damaged(data, chance) if name.endswith(part) else data)
        return repacked.getvalue()

    content = workbook([["gene", "fold"], ["TP53", 1.5], ["ATM", 2]]).content
    options = {"damage": damaged_part} if part else {"least": 0}
    sound, accepted = outcomes(lambda source: read_list(source, known=known), content, rounds=20, **options)
    assert sound == ["TP53", "ATM"]
    assert all(all(names) for _, names in accepted)
