"""The annotation files of new genomes. Each input is made up, and its result is read off it."""

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gokin.errors import InputError
from gokin.loader.annotations import read_annotations, stream_gaf
from gokin.sources import Upload
from tests.loader.samples import assert_accounted, gaf_row, pairs_of, upload, workbook
from tests.loader.test_formats import GENE2GO, PAIRS, A, B, C


def feature(kind, attributes, sequence="chr1"):
    return f"{sequence}\tsource\t{kind}\t1\t90\t.\t+\t.\t{attributes}\n"


GFF3 = (
    "##gff-version 3\n"
    + feature("region", "ID=chr1:1..900")
    + feature("CDS", f"ID=c1;Parent=t1b;protein_id=XP_1.1;Ontology_term={B}")
    + feature("gene", "ID=g1;Name=abcA;locus_tag=L1;Dbxref=GeneID:55")
    + feature("mRNA", f"ID=t1a;Parent=g1;Ontology_term={A};Note=unlike {C}")
    + feature("mRNA", f"ID=t1b;Parent=g1;Ontology_term={A}")
    + feature("exon", "ID=e1;Parent=t1a,t1b")
    + feature("CDS", f"ID=g2;Dbxref=RFAM:RF1,{C.replace(':', '%3A')}")
    + feature("gene", "ID=g3")
    + "##FASTA\n>chr1\nACGT\n"
)
TRINOTATE = "#gene_id\ttranscript_id\tsprot_Top_BLASTX_hit\tgene_ontology_BLASTX\tgene_ontology_Pfam\n"
FORMATS = {
    "GFF3": GFF3,
    "InterProScan's GFF3": (
        feature("polypeptide", "ID=g1", "g1")
        + feature("protein_match", f'ID=match$1;Ontology_term="{A}","{B}"', "g1")
        + feature("protein_match", f'ID=match$2;Ontology_term="{C}"', "g2")
    ),
    "PANNZER2": (
        "qpid\tontology\tgoid\tdesc\tARGOT_score\tARGOT_PPV\n"
        "g1\tBP\t0000001\tone\t7\t0.7\ng1\tCC\t0000002\ttwo\t7\t0.7\ng2\tBP\t0000003\tthree\t2\t0.2\n"
    ),
    "PANNZER2 after a spreadsheet": "qpid,goid\ng1,1\ng1,2\ng2,3\n",
    "PANNZER2's anno.out": (
        "qpid\ttype\tscore\tPPV\tid\tdesc\ng1\tDE\t1.2\t0.6\t1\ta kinase\ng1\tBP_ARGOT\t7\t0.7\t1\tone\n"
        f"g1\tCC_ARGOT\t7\t0.7\t2\ttwo\ng1\tEC_ARGOT\t7\t0.7\tEC:1.1.1.1\t{C}\ng2\tMF_ARGOT\t2\t0.2\t3\tthree\n"
    ),
    "BiNGO": "(species=Yeti)(type=Biological Process)(curator=GO)\ng1 = 0000001\ng1 = 0000002\ng2=3\n",
    "bare numbers": '"id"\t"GO"\n"g1"\t"0000001,0000002"\n"g2"\t"0000003"\n',
    "bare numbers without a header": "g1\t0000001\ng1\t0000002\ng2\t0000003\n",
    "funannotate": (
        "g1\tgo_process\tone|0000001||IEA\ng1\tdb_xref\tPFAM:PF00001\n"
        "g1\tgo_component\ttwo, or 2|0000002|1234567|IEA\ng2\tgo_function\tthree|0000003||IEA\n"
    ),
    "funannotate's table": (
        "GeneID\tTranscriptID\tFeature\tContig\tName\tGO Terms\n"
        f"g1\tg1-T1\tmRNA\ts1\t\tGO_process: {A} - one [Evidence IEA];GO_function: {B} - two [Evidence IEA]\n"
        f"g2\tg2-T1\tmRNA\ts1\tABC1\tGO_process: {C} - three [Evidence IEA]\n"
    ),
    "CAFA": f"AUTHOR Us\nMODEL 1\nKEYWORDS x.\ng1\t{A}\t0.9\ng1\t{B}\t0.9\ng2\t{C}\t0.20\nEND\n",
    "CAFA with spaces": f"AUTHOR Us\nMODEL 1\ng1 {A} 0.9\ng1 {B} 0.9\ng2 {C} 0.20\nEND",
    "DeepGOPlus": f"g1\t{A}|0.9\t{B}|0.8\ng2\t{C}|0.2\n",
    "Trinotate": (
        f"-loading tables\n-done\n{TRINOTATE}g0\tg0_i1\t.\t.\t.\n"
        f"g1\tg1_i1\tP1^P1^90%ID\t{A}^process^one`{B}^process^two\t.\ng2\tg2_i1\t.\t.\t{C}^function^three\n"
    ),
    "Phytozome": (
        "#pacId\tlocusName\ttranscriptName\tpeptideName\tPfam\tGO\tBest-hit-arabi-name\n"
        f"501\tg1\tg1.1\tg1.1.p\tPF1\t{A}\tAT1\n502\tg1\tg1.2\tg1.2.p\tPF1\t{A},{B}\tAT1\n503\tg2\tg2.1\tg2.1.p\t\t{C}\t\n"
    ),
    "SGD's slim": "".join(
        f"{gene}\tABC{gene[1]}\tS00000000{gene[1]}\tP\ta process\t{term}\tORF|Verified\n"
        for gene, term in PAIRS
    ),
    "the species first": f"species_name,thing,annotations\nA yeti,g1,{A}\nA yeti,g1,{B}\nA yeti,g2,{C}\n",
    "a label first": f"up\tg1\t{A}\nup\tg1\t{B}\nup\tg2\t{C}\n",
    "a row counter named id": f"id\tsymbol\tgo_id\n1\tg1\t{A}\n2\tg1\t{B}\n3\tg2\t{C}\n",
    "ids of annotations": f"id\tsymbol\tgo_id\n71\tg1\t{A}\n72\tg1\t{B}\n75\tg2\t{C}\n",
    "UTF-16": f"gene\tgo\r\ng1\t{A};{B}\r\ng2\t{C}\r\n".encode("utf-16"),
    "Windows-1252": f"gene;note;go\ng1;café crème;{A},{B}\ng2;naïve protéine;{C}\n".encode("cp1252"),
}
SETS = {
    "Enrichr": f"one ({A})\t\tg1\tg2\tg3\t\ntwo ({B})\t\tg4\t\n",
    "Enrichr's weights": f"one ({A})\t\tg1,1.0\tg2,1.0\tg3,0.5\ntwo ({B})\t\tg4,1.0\n",
    "g:Profiler": f"{A}\tDNA repair\tg1\tg2\tg3\nREAC:R-1\ta pathway\tg9\n{B}\ttranslation\tg4\n",
    "no descriptions": f"{A}\tg1\tg2\tg3\n{B}\tg4\n",
    "commas": f"go_id\tgenes\n{A}\tg1,g2, g3\n{B}\tg4\n",
    "lists from pandas": f"go_id,genes\n{A},\"['g1', 'g2', 'g3']\"\n{B},['g4']\n",
    "slashes": f"ID,Description,geneID\n{A},DNA repair,g1/g2/g3\n{B},translation,g4\n",
    "spaces": f"term\tgenes\n{A}\tg1 g2 g3\n{B}\tg4\n",
}


def genes_of(tables):
    return {gene["id"]: gene for gene in tables.genes.to_pylist()}


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_pairs(name):
    tables = read_annotations(upload(FORMATS[name]))
    assert pairs_of(tables) == PAIRS
    assert set(genes_of(tables)) <= {"g0", "g1", "g2", "g3"}
    assert not tables.lists_ancestors
    assert_accounted(tables)
    assert sum(map(len, stream_gaf(upload(FORMATS[name])))) >= len(PAIRS)


@pytest.mark.parametrize("name", SETS)
def test_a_row_for_each_term(name):
    tables = read_annotations(upload(SETS[name]))
    assert pairs_of(tables) == [("g1", A), ("g2", A), ("g3", A), ("g4", B)]
    assert (len(tables.genes), tables.rows_used) == (4, 2)
    assert_accounted(tables)


def test_a_gmt_file_is_known_by_its_name_too():
    tables = read_annotations(Upload("sets.gmt", f"repair\t{A}\tg1\tADE5,7\nother\t{B}\tg1\tg3\n".encode()))
    assert pairs_of(tables) == [("ADE5,7", A), ("g1", A), ("g1", B), ("g3", B)]


def test_a_comma_inside_a_name_divides_nothing():
    assert pairs_of(read_annotations(upload(f"go\tgenes\n{A}\tADE5,7,ADE1\n"))) == [
        ("ADE1", A),
        ("ADE5,7", A),
    ]


@pytest.mark.parametrize(
    ("name", "symbol", "xrefs"),
    [
        ("GFF3", "abcA", ["55", "L1", "XP_1.1", "c1", "t1a", "t1b"]),
        ("Trinotate", "", ["g1_i1"]),
        ("Phytozome", "", ["g1.1", "g1.1.p", "g1.2", "g1.2.p"]),
        ("SGD's slim", "ABC1", ["S000000001"]),
    ],
)
def test_a_gene_is_found_by_its_other_names(name, symbol, xrefs):
    gene = genes_of(read_annotations(upload(FORMATS[name])))["g1"]
    assert (gene["symbol"], gene["xrefs"]) == (symbol, xrefs)


def test_gff3_keeps_genes_without_terms_and_refuses_what_it_cannot_read():
    assert list(genes_of(read_annotations(upload(GFF3)))) == ["g1", "g2", "g3"]
    with pytest.raises(InputError, match="GTF"):
        read_annotations(upload(feature("CDS", f'gene_id "g1"; Ontology_term "{A}";')))
    with pytest.raises(InputError, match="cycle"):
        read_annotations(
            upload(feature("mRNA", f"ID=a;Parent=b;Ontology_term={A}") + feature("gene", "ID=b;Parent=a"))
        )


def test_rows_of_other_ontologies_are_reported():
    tables = read_annotations(
        upload(gaf_row() + gaf_row(term="PO:0009005") + gaf_row("P2", term="TO:0000207"))
    )
    assert pairs_of(tables) == [("P1", A)]
    assert [(rows.reason, rows.first_lines) for rows in tables.skipped] == [
        ("a term of another ontology", (2, 3))
    ]


@pytest.mark.parametrize("name", ["CAFA", "CAFA with spaces", "PANNZER2", "DeepGOPlus"])
def test_scores_are_unused_unless_an_option_cuts_at_one(name):
    assert "scores were not used" in read_annotations(upload(FORMATS[name])).notes[-1]
    tables = read_annotations(upload(FORMATS[name]), min_score=0.5)
    assert pairs_of(tables) == PAIRS[:2]
    assert [(rows.reason, rows.count) for rows in tables.skipped] == [("a score below 0.5", 1)]
    with pytest.raises(InputError, match=r"every row has a score below 0\.95"):
        read_annotations(upload(FORMATS[name]), min_score=0.95)


def test_a_cut_needs_scores():
    with pytest.raises(InputError, match="no column of scores"):
        read_annotations(upload(gaf_row()), min_score=0.5)


def test_a_file_that_lists_ancestors_is_told_by_its_roots():
    root = "GO:0008150"
    assert read_annotations(upload(f"g1\t{A},{B},{root}\ng2\t{A},{C},{root}\n")).lists_ancestors
    # Here a root means that nothing is known in its aspect.
    assert not read_annotations(upload(f"g1\t{A},{B}\ng2\t{A},{C},{root}\ng3\t{root}\n")).lists_ancestors


def test_evidence_with_its_source_is_its_code():
    text = f"Gene\tGene Ontology Term ID\tEvidence\ng1\t{A}\tIDA\ng2\t{B}\tIEA with IPR1\n"
    assert read_annotations(upload(text)).annotations["evidence"].to_pylist() == ["IDA", "IEA"]


@pytest.mark.parametrize("header", ["gene\tgo_id\tchange\n", ""])
def test_not_among_other_words_negates_nothing(header):
    tables = read_annotations(upload(f"{header}g1\t{A}\tUP\ng2\t{A}\tNOT\ng3\t{B}\tDOWN\n"))
    assert tables.annotations["negated"].to_pylist() == [False] * 3
    assert "did not take as a negation" in tables.notes[-1]


def test_an_isoform_belongs_to_its_gene():
    rows = [("UniProtKB:Q00001-2", A), ("PR:7", B), ("UniProtKB:Q00001", C)]
    gpad = upload(
        "".join(f"{one}\t\tRO:0002331\t{term}\tPMID:1\tECO:0000314\t\t\t2026\tX\t\t\n" for one, term in rows)
    )
    gpi = upload(
        "!gpi-version: 2.0\n"
        "UniProtKB:Q00001\tZED\t\t\tPR:1\tNCBITaxon:9606\tHGNC:5\tUniProtKB:Q00001\t\tHGNC:HGNC:5\t\n"
        "UniProtKB:Q00001-2\tZED\t\t\tPR:1\tNCBITaxon:9606\t\tUniProtKB:Q00001\t\tEnsembl:ENSG00000000001.8\t\n"
        "PR:7\tA form\t\t\tPR:1\tNCBITaxon:9606\t\tUniProtKB:Q00001-2\t\tMIM:7157\t\n"
    )
    tables = read_annotations(gpad, gpi=gpi)
    assert pairs_of(tables) == [("Q00001", A), ("Q00001", B), ("Q00001", C)]
    (gene,) = tables.genes.to_pylist()
    assert gene["symbol"] == "ZED"
    assert {"ENSG00000000001", "HGNC:5", "Q00001-2"} <= set(gene["xrefs"])
    assert not {"5", "7", "7157"} & set(gene["xrefs"])  # these would pass for Entrez ids
    assert ("Q00001", A) in pairs_of(read_annotations(gpad))


def test_gene_info_gives_ids_without_their_prefixes():
    info = upload(
        "#tax_id\tGeneID\tSymbol\tLocusTag\tSynonyms\tdbXrefs\tchromosome\tmap_location\tdescription\n"
        "9606\t7157\tTP53\t-\tP53|LFS1\tMIM:4193|HGNC:HGNC:5|Ensembl:ENSG00000000001\t17\t17p\tp53\n"
    )
    gene = genes_of(read_annotations(upload(GENE2GO), taxon=9606, ids=info))["7157"]
    assert (gene["symbol"], gene["name"], gene["synonyms"]) == ("TP53", "p53", ["LFS1", "P53"])
    assert gene["xrefs"] == [
        "ENSG00000000001",
        "Ensembl:ENSG00000000001",
        "HGNC:5",
        "HGNC:HGNC:5",
        "MIM:4193",
    ]


def test_an_id_table_gives_no_other_numbers_beside_entrez_ids():
    ids = pd.DataFrame({"symbol": ["SYMP1"], "omim_id": [472], "entrez_id": [7157], "reads": [4193]})
    tables = read_annotations(upload(gaf_row()), ids=ids)
    assert genes_of(tables)["P1"]["xrefs"] == ["7157"]
    assert "took no ids from column 2 (omim_id), column 4 (reads)" in tables.notes[-1]


def test_a_stray_id_does_not_outweigh_the_symbols():
    ids = upload("symbol\tother\n" + "".join(f"SYMP{number}\tx{number}\n" for number in range(4)) + "Z\tP1\n")
    tables = read_annotations(upload("".join(gaf_row(f"P{number}") for number in range(4))), ids=ids)
    assert [gene["xrefs"] for gene in genes_of(tables).values()] == [["x0"], ["x1"], ["x2"], ["x3"]]


def test_options_choose_the_sheet_and_the_columns():
    rows = [["gene", "mine", "go", "better"], ["x", "g1", A, B]]
    book = workbook([["gene", "go"], ["g9", C]], rows)
    assert pairs_of(read_annotations(book)) == [("g9", C)]
    assert pairs_of(read_annotations(book, sheet=2, column="mine", term_column=4)) == [("g1", B)]
    for options, message in [
        ({"sheet": "Nine"}, "no sheet 'Nine'"),
        ({"column": "nine"}, "no column 'nine'; choose gene, go"),
        ({"column": "go"}, "holds the GO ids"),
    ]:
        with pytest.raises(InputError, match=message):
            read_annotations(book, **options)
    for options in ({"column": 3}, {"sheet": 1}):
        with pytest.raises(InputError, match="has no meaning"):
            read_annotations(upload(gaf_row()), **options)


def test_a_doubt_about_the_genes_is_a_question():
    text = "".join(f"scaffold{number // 5}\tg{number}\t{A}\n" for number in range(200))
    with pytest.raises(InputError, match=r"(?s)`column`.*column 1: scaffold0.*column 2: g0"):
        read_annotations(upload(text))
    assert len(read_annotations(upload(text), column=2).genes) == 200


@given(data=st.data(), header=st.sampled_from(["gene", "locus", "SeqName", "mine"]))
@pytest.mark.slow
def test_the_order_of_columns_and_further_ones_change_no_pair(data, header):
    pairs = [(f"g{number // 2}", [A, B, C][number % 3]) for number in range(12)]
    extras = {
        "count": [7 + 3 * number for number in range(12)],
        "row": list(range(1, 13)),
        "change": ["up", "down"] * 6,
        "species": "Homo sapiens",
        "aspect": "BP",
        "fold": [number / 7 for number in range(12)],
        "note": [f"a remark on row {number}" for number in range(12)],
    }
    frame = pd.DataFrame(pairs, columns=[header, "go"]).assign(**extras)
    chosen = [header, "go", *data.draw(st.sets(st.sampled_from(sorted(extras))).map(sorted))]
    frame = frame[data.draw(st.permutations(chosen))]
    try:
        found = [pairs_of(read_annotations(one)) for one in (frame, upload(frame.to_csv(index=False)))]
    except InputError as error:
        assert header == "mine" and error.option == "column"  # noqa: PT017, PT018
    else:
        assert found == [sorted(pairs)] * 2
