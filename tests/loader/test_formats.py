import pandas as pd
import pytest

from gokin.errors import InputError
from gokin.loader.annotations import read_annotations
from tests.loader.samples import assert_accounted, gaf_row, pairs_of, upload, workbook

A, B, C = "GO:0000001", "GO:0000002", "GO:0000003"
PAIRS = [("g1", A), ("g1", B), ("g2", C)]
MATCH = "0123456789abcdef0123456789abcdef\t300\tPfam\tPF1\tA domain\t5\t90\t1.2E-9\tT\t01-01-2020"
GENE2GO = (
    "#tax_id\tGeneID\tGO_ID\tEvidence\tQualifier\tGO_term\tPubMed\tCategory\n"
    f"3702\t814629\t{A}\tISM\tlocated_in\tx\t-\tComponent\n"
    f"9606\t7157\t{A}\tIDA\tNOT enables\tx\t12|11\tFunction\n"
    f"9606\t4193\t{B}\tIEA\t-\tx\t-\tProcess\n"
)

MAPS = {
    "topGO": f"g1\t{A}, {B}\ng2\t{C}\n",
    "goatools": f"g1\t{A};{B};{A}\ng2\t{C}",
    "bars": f"gene\tgo\ng1\t{A}|{B}\ng2\t{C}\n",
    "spaces": f"g1 {A} {B}\ng2 {C}\n",
    "space then commas": f"g1 {A},{B}\ng2 {C}\n",
    "a column for each id": f"g2\t{C}\ng1\t{A}\t{B}\n",
    "csv": f'locus,annotation\ng1,"{A},{B}"\ng2,{C}\n',
    "csv with semicolons inside": f"g1,{A};{B}\ng2,{C}\n",
    "semicolons": f"Table of terms;\n;\nGene;GO\ng1;{A}\ng1;{B}\ng2;{C}\n",
    "terms first": f"{A}\tg1\n{B}\tg1\n{C}\tg2\n",
    "pandas": f",name,go\n0,g1,{A}\n1,g1,{B}\n2,g2,{C}\n",
    "R": f'"name" "go"\n"1" "g1" "{A}"\n"2" "g1" "{B}"\n"3" "g2" "{C}"\n',
    "line ends in cells": f'gene\tnote\tgo\r\ng1\t"two\nlines"\t"{A}\n{B}"\r\ng2\tx\t{C}\r\n',
    "Blast2GO": f"g1\t{A}\ta kinase\ng1\tEC:2.7.1.1\ng1\t{B}\ng2\t{C}\tunknown\n",
    "Blast2GO table": f"SeqName\tGO IDs\ng1\tF:{A}; P:{B}\ng2\tC:{C}\n",
    "BioMart": (
        "Gene stable ID\tGO term definition\tGO term accession\tGOSlim GOA Accession(s)\n"
        f'g1\t"Opens a quote, like {C}\t{A}\t{C}\ng1\t"Another\t{B}\t{C}\ng3\t\t\t\ng2\tPlain\t{C}\t{A}\n'
    ),
    "BioMart csv": f'Gene stable ID,GO term accession,Definition\ng1,{A},"Open\ng1,{B},"Too\ng2,{C},x\n',
    "UniProt": f"Entry\tGene Ontology (GO)\ng1\tone; thing [{A}]; two [{B}]\ng2\tthree [{C}]\n",
    "InterProScan": (
        f"g1\t{MATCH}\ng1\t{MATCH}\tIPR1\tx\t{A}(InterPro,PANTHER)|{B}(InterPro)\t-\n"
        f"g2\t{MATCH}\t-\t-\t-\ng2\t{MATCH}\tIPR2\tx\t{C}\n"
    ),
    "eggNOG-mapper 1": (
        "# emapper version: 1.0.3\n#query_name\tseed_eggNOG_ortholog\tpredicted_gene_name\tGO_terms\tKO\n"
        f"g0\tx\t\t\t\ng1\tx\tABC\t{A},{B}\t\ng2\tx\t\t{C}\t\n# 3 queries scanned\n"
    ),
}


@pytest.mark.parametrize("name", MAPS)
def test_every_kind_of_map_gives_the_same_pairs(name):
    tables = read_annotations(upload(MAPS[name]))
    assert pairs_of(tables) == PAIRS
    assert set(tables.genes["id"].to_pylist()) <= {"g0", "g1", "g2", "g3"}
    assert tables.lists_ancestors == name.startswith("eggNOG")
    assert_accounted(tables)


@pytest.mark.parametrize(
    "source",
    [
        workbook([["My genes"], [], ["gene", "GO"], *PAIRS]),
        {"g1": {B, A}, "g2": C},
        pd.DataFrame(PAIRS),
        pd.DataFrame({"term": [A, B, C, None], "gene": ["g1", "g1", "g2", "g3"]}),
        pd.DataFrame({"terms": [[A, B], [C]]}, index=["g1", "g2"]),
    ],
)
def test_workbooks_dicts_and_frames(source):
    assert pairs_of(read_annotations(source)) == PAIRS


def test_ids_stay_as_typed():
    names = ["#1", "068724", "18S RRNA", "NA", "nan"]
    assert read_annotations(dict.fromkeys(names, (A,))).genes["id"].to_pylist() == names


def test_a_gene_without_terms_is_kept_and_its_row_counted():
    tables = read_annotations(upload(f"g0\t-\ng1\t{A}\ng2\n"))
    assert tables.genes["id"].to_pylist() == ["g0", "g1", "g2"]
    assert [(rows.count, rows.first_lines) for rows in tables.skipped] == [(2, (1, 3))]


@pytest.mark.parametrize("row", ["g2,GO:00000012", f"#N/A,{A}", f",{A}", f"g2 {A}"])
def test_a_bad_row_of_a_map_names_its_line(row):
    with pytest.raises(InputError, match="line 5: "):
        read_annotations(upload(f"gene,go\ng1,{A}\n\ng3,{B}\n{row}\n"))


def test_a_table_keeps_evidence_and_negation():
    for source in (
        upload(f"g1\t{A}\tIDA\tNOT\ng2\t{A}\tIEA\t\n"),
        pd.DataFrame({"gene": ["g1", "g2"], "term": A, "evidence": ["IDA", "IEA"], "negated": [True, False]}),
    ):
        rows = read_annotations(source).annotations.to_pylist()
        assert [(row["evidence"], row["negated"]) for row in rows] == [("IDA", True), ("IEA", False)]


def test_a_uniprot_export_names_its_genes():
    text = "Entry\tEntry Name\tProtein names\tGene Names\tGene Ontology IDs\n"
    text += f"P1\tP_HUMAN\tp53\tTP53 P53\t{A}; {B}\n"
    (gene,) = read_annotations(upload(text)).genes.to_pylist()
    assert tuple(gene.values()) == ("P1", "UniProtKB", "TP53", "p53", ["P53"], ["P_HUMAN"], 0)


@pytest.mark.parametrize(
    ("gpad", "gpi"),
    [
        (
            f"!gpa-version: 1.1\nMGI\tMGI:1\tNOT|enables\t{A}\tPMID:1\tECO:0000314\t\t\t20200101\tMGI\t\t\n",
            "!gpi-version: 1.1\n!namespace: MGI\n"
            "MGI:1\tAbc\tits name\tb|a\tgene\ttaxon:10090\t\tUniProtKB:Q1\n",
        ),
        (
            f"MGI\tMGI:1\tNOT|enables\t{A}\tPMID:1\tECO:0000314\t\t\t20200101\tMGI\n",
            "MGI\tMGI:1\tAbc\tits name\tb|a\tgene\ttaxon:10090\t\tUniProtKB:Q1\t\n",
        ),
        (
            f"!gpad-version: 2.0\n"
            f"MGI:MGI:1\tNOT\tRO:0002327\t{A}\tPMID:1\tECO:0000314\t\t\t2020-01-01\tMGI\t\t\n",
            "!gpi-version: 2.0\nMGI:MGI:1\tAbc\tits name\tb|a\tSO:1\tNCBITaxon:10090\t\t\t\tUniProtKB:Q1\t\n",
        ),
    ],
    ids=["1.1", "1.2", "2.0"],
)
def test_gpad_with_gpi(gpad, gpi):
    tables = read_annotations(upload(gpad), gpi=upload(gpi))
    # ECO:0000314 is "direct assay evidence used in manual assertion", GO's IDA.
    assert [tuple(row.values()) for row in tables.annotations.to_pylist()] == [
        ("MGI:1", A, True, "IDA", "enables", ["PMID:1"])
    ]
    assert [tuple(gene.values()) for gene in tables.genes.to_pylist()] == [
        ("MGI:1", "MGI", "Abc", "its name", ["a", "b"], ["Q1", "UniProtKB:Q1"], 10090)
    ]
    with pytest.raises(InputError, match="no annotated gene is of taxon 9606"):
        read_annotations(upload(gpad), gpi=upload(gpi), taxon=9606)


def test_gene2go_needs_a_taxon_when_it_has_several():
    with pytest.raises(InputError, match=r"`taxon`.*9606 \(2 rows\), 3702"):
        read_annotations(upload(GENE2GO))
    with pytest.raises(InputError, match=r"no row is of taxon 10090.*9606"):
        read_annotations(upload(GENE2GO), taxon=10090)


@pytest.mark.parametrize("text", [GENE2GO, GENE2GO.partition("\n")[2]], ids=["whole", "without header"])
def test_gene2go(text):
    tables = read_annotations(upload(text), taxon=9606)
    assert [tuple(row.values()) for row in tables.annotations.to_pylist()] == [
        ("4193", B, False, "IEA", "", []),
        ("7157", A, True, "IDA", "enables", ["PMID:11", "PMID:12"]),
    ]
    assert (tables.format, tables.rows_read, tables.rows_used) == ("gene2go", 3, 2)


def test_an_id_table_adds_symbols_and_further_ids():
    ids = upload("Symbol,GeneID,UniProt,chromosome\nTP53,7157.0,P1|P9,17\nATM,472.0,,11\n")
    entrez = read_annotations(upload(GENE2GO), taxon=9606, ids=ids)
    assert entrez.genes.select(["symbol", "xrefs"]).to_pylist()[1] == {
        "symbol": "TP53",
        "xrefs": ["P1", "P9"],
    }
    assert "1 of 2 rows matched" in entrez.notes[0]
    (gene,) = read_annotations(upload(gaf_row("P1")), ids=ids).genes.to_pylist()
    assert (gene["symbol"], gene["synonyms"], gene["xrefs"]) == ("SYMP1", ["TP53", "a", "b"], ["7157"])
    with pytest.raises(InputError, match="no column holds the dataset's ids, such as P2"):
        read_annotations(upload(gaf_row("P2")), ids=ids)


def test_predicted_annotations_are_electronic():
    assert set(read_annotations(upload(MAPS["InterProScan"])).annotations["evidence"].to_pylist()) == {"IEA"}
    eggnog = upload(f"#query\tseed_ortholog\tGOs\ng1\t1.x\t{A}\n")
    assert read_annotations(eggnog).annotations["evidence"].to_pylist() == ["IEA"]


def test_several_genes_in_a_cell_are_not_one_gene():
    tables = read_annotations(upload(f"term\tgenes\n{A}\tg1,g2\n{B}\tg3\n"))
    assert pairs_of(tables) == [("g1", A), ("g2", A), ("g3", B)]


@pytest.mark.parametrize("row", ["Total\t3\t", "Grand total:\t\t", "TOTAL"])
@pytest.mark.parametrize("header", ["gene\tn\tgo\n", ""])
def test_a_row_of_totals_is_no_gene(header, row):
    tables = read_annotations(upload(f"{header}g1\t1\t{A}\nsum\t2\t{B}\n{row}\n"))
    assert tables.genes["id"].to_pylist() == ["g1", "sum"]
    assert [(rows.reason, rows.count) for rows in tables.skipped] == [("a row of totals", 1)]
    assert_accounted(tables)


@pytest.mark.parametrize(
    "header", ["#query\tseed_ortholog\tPreferred_name\tGOs", "Entry\tReviewed\tGene Names\tGene Ontology IDs"]
)
def test_entries_that_share_or_lack_a_name_stay_apart(header):
    text = f"{header}\ng1\tx\tABC\t{A}\ng2\tx\tABC\t{B}\ng3\tx\t-\t{C}\n"
    assert pairs_of(read_annotations(upload(text))) == [("g1", A), ("g2", B), ("g3", C)]


def test_a_label_is_not_taken_for_the_genes():
    rows = [f"{7000 + number}\t{A}\t{('up', 'down')[number % 2]}\n" for number in range(6)]
    assert len(read_annotations(upload("mine\tgo\tchange\n" + "".join(rows))).genes) == 6
    with pytest.raises(InputError, match="choose with `column`"):
        read_annotations(upload("".join("\t".join(row.split()[::-1]) + "\n" for row in rows)))


def test_names_that_go_with_the_numbers_of_a_map_are_further_ids():
    genes = read_annotations(upload(f"7157\t{A}\tTP53\n7157\t{B}\tTP53\n472\t{C}\tATM2\n")).genes
    assert genes.select(["id", "xrefs"]).to_pylist() == [
        {"id": "472", "xrefs": ["ATM2"]},
        {"id": "7157", "xrefs": ["TP53"]},
    ]
