"""Tables and vectors as R and pandas write them."""

import io

import pandas as pd
import pytest

from gokin.errors import InputError
from gokin.loader.annotations import read_annotations
from gokin.loader.categories.files import read_categories
from gokin.loader.tables.reading import read_table
from tests.loader.reading import read_groups, read_list, read_pairs
from tests.loader.samples import assert_accounted, gaf_row, pairs_of, upload
from tests.loader.test_formats import GENE2GO, MATCH, A, B, C

SYMBOLS = ["TP53", "MDM2", "ATM"]
ENTREZ = ["7157", "4193", "472"]
# As in human, where most small numbers are Entrez ids.
known = {*SYMBOLS, *ENTREZ, *map(str, range(1, 20))}.__contains__


def write_table(frame, separator="\t"):
    """R quotes text and row names, writes NA, and has no header above the row names."""

    def cell(value):
        return "NA" if pd.isna(value) else f'"{value}"' if isinstance(value, str) else str(value)

    rows = [map(str, frame.columns), *([str(name), *row] for name, *row in frame.itertuples())]
    return "".join(separator.join(map(cell, row)) + "\n" for row in rows)


def to_excel(frame):
    content = io.BytesIO()
    frame.to_excel(content, engine="xlsxwriter")
    return content.getvalue()


WRITERS = {
    "write.table": write_table,
    "write.table with spaces": lambda frame: write_table(frame, " "),
    "write.csv": lambda frame: '"",' + write_table(frame, ","),
    "to_csv": pd.DataFrame.to_csv,
    "to_csv with tabs": lambda frame: frame.to_csv(sep="\t"),
    "to_csv twice": lambda frame: pd.read_csv(io.StringIO(frame.to_csv()), dtype=str).to_csv(),
    "to_excel": to_excel,
}


@pytest.fixture(params=WRITERS)
def save(request):
    def saved(columns, index=(12, 2, 9)):
        frame = pd.DataFrame(columns)
        return upload(WRITERS[request.param](frame.set_axis(index[: len(frame)])))

    return saved


@pytest.mark.parametrize("genes", [SYMBOLS, ENTREZ, [*ENTREZ[:2], "4193"]])
@pytest.mark.parametrize("header", ["gene", "entrez_id", "eg"])
def test_row_names_are_not_the_genes_of_a_list(save, genes, header):
    source = save({header: genes, "lfc": [1.5, 2.1, -3]})
    assert read_list(source, known=known) == genes
    assert read_list(source, known=known, column=header) == genes


@pytest.mark.parametrize("header", ["gene", "sym"])
def test_row_names_do_not_stand_in_for_unknown_genes(save, header):
    assert read_list(save({header: SYMBOLS}), known=str.isdecimal) == SYMBOLS


def test_counts_do_not_stand_in_for_unknown_genes():
    assert read_list(upload("n,gene\n5,TP53\n2,MDM2\n9,ATM\n"), known=str.isdecimal) == SYMBOLS


@pytest.mark.parametrize("genes", [SYMBOLS, ENTREZ])
def test_row_names_beside_statistics_are_the_genes(save, genes):
    statistics = {"baseMean": [1.5, 20.1, 3.2], "count": [5, 17, 3], "change": ["up", "down", "up"]}
    assert read_list(save(statistics, genes), known=known) == genes
    assert read_groups(save({"cluster": [1, 1, 2]}, genes), known=known) == list(
        zip(genes, "112", strict=True)
    )


@pytest.mark.parametrize("genes", [SYMBOLS, ENTREZ])
def test_row_names_in_groups_and_pairs(save, genes):
    groups = read_groups(save({"gene": genes, "cluster": [1, 1, 2]}), known=known)
    assert groups == list(zip(genes, "112", strict=True))
    assert read_pairs(save({"gene1": genes, "gene2": genes[::-1]}), known=known) == (genes, genes[::-1])


def test_row_names_in_categories(save):
    assert read_categories(save({"theme": ["a", "a", "b"], "term": [A, B, C]})) == {"a": [A, B], "b": [C]}


def test_row_names_in_an_id_table(save):
    ids = save({"ENTREZID": ENTREZ, "SYMBOL": SYMBOLS, "ENSEMBL": ["E1", "E2", "E3"]})
    genes = read_annotations({"2": A, "9": A, "7157": A}, ids=ids).genes.to_pylist()
    assert [(gene["symbol"], gene["xrefs"]) for gene in genes] == [("", []), ("TP53", ["E1"]), ("", [])]
    with pytest.raises(InputError, match="row names"):
        read_annotations({"2": A}, ids=ids)
    named = read_annotations(dict.fromkeys(ENTREZ, A), ids=save({"SYMBOL": SYMBOLS}, ENTREZ))
    assert named.genes["symbol"].to_pylist() == ["MDM2", "ATM", "TP53"]


@pytest.mark.parametrize("genes", [SYMBOLS, ENTREZ])
@pytest.mark.parametrize("header", [("gene", "go"), ("UNIPROT", "GO"), ("V1", "V2"), (0, 1)])
@pytest.mark.parametrize("index", [(12, 2, 9), (0, 0, 1), ("1", "1.1", "2")])
def test_row_names_in_a_map(save, genes, header, index):
    tables = read_annotations(save(dict(zip(header, (genes, [A, B, C]), strict=True)), index))
    assert pairs_of(tables) == sorted(zip(genes, [A, B, C], strict=True))
    assert len(tables.genes) == 3


def test_row_names_may_be_the_genes_of_a_map(save):
    source = save({"GO": [A, B, C], "EVIDENCE": ["IDA", "IEA", "ND"], "ONTOLOGY": "BP"}, ENTREZ)
    assert pairs_of(read_annotations(source)) == sorted(zip(ENTREZ, [A, B, C], strict=True))


GPAD_1 = "MGI\t{}\t{}enables\t" + A + "\tPMID:1\tECO:0000314\t\t\t20200101\tMGI\t\t\n"
GPAD_2 = "MGI:{}\t{}\tRO:0002327\t" + A + "\tPMID:1\tECO:0000314\t\t\t2020-01-01\tMGI\t\t\n"
FIXED = {
    "GAF": gaf_row("P1") + gaf_row("P2", qualifier="NOT"),
    "GPAD 1": GPAD_1.format("a", "") + GPAD_1.format("b", "NOT|"),
    "GPAD 2": GPAD_2.format("a", "") + GPAD_2.format("b", "NOT"),
    "gene2go": GENE2GO.split("\n", 2)[2],
    "InterProScan": f"g1\t{MATCH}\tIPR1\tx\t{A}\ng2\t{MATCH}\tIPR2\tx\t{C}\n",
}


def as_frame(text):
    return pd.read_csv(io.StringIO(text), sep="\t", header=None, dtype=str)


@pytest.mark.parametrize("name", FIXED)
def test_a_fixed_layout_behind_row_names(save, name):
    clean, saved = read_annotations(upload(FIXED[name])), read_annotations(save(as_frame(FIXED[name])))
    assert (saved.format, saved.genes, saved.annotations) == (clean.format, clean.genes, clean.annotations)
    assert not saved.skipped


def test_a_gpi_file_behind_row_names(save):
    gpi = save(as_frame("MGI\ta\tAbc\tits name\t\tgene\ttaxon:10090\t\t\t\n"))
    gene = read_annotations(upload(FIXED["GPAD 1"]), gpi=gpi).genes.to_pylist()[0]
    assert tuple(gene.values()) == ("a", "MGI", "Abc", "its name", [], [], 10090)


@pytest.mark.parametrize("header", ["", "gene\tgo\trelation\n", "gene\tgo\tother\n"])
@pytest.mark.parametrize("above", [1, 1000])
@pytest.mark.parametrize(
    ("usual", "cell"),
    [("\tinvolved_in", "NOT|involved_in"), ("\t", "NOT"), ("", "enables|NOT"), ("\tx", "NOT enables")],
)
def test_not_counts_in_a_column_of_qualifiers(header, above, usual, cell):
    text = header + f"g1\t{A}{usual}\n" * above + f"g2\t{A}\t{cell}\n"
    is_qualifier = "relation" in header or (usual != "\tx" and not (header and cell == "NOT"))
    assert read_annotations(upload(text)).annotations["negated"].to_pylist() == [False, is_qualifier]


def test_names_and_prose_do_not_negate():
    text = f"gene\tsymbol\tgo\tother\nNOT\tNOT\t{A}\tNOT found\ng2\tx\t{A}\tNURR1|NOT\n"
    assert read_annotations(upload(text)).annotations["negated"].to_pylist() == [False, False]


@pytest.mark.parametrize(
    ("header", "row"),
    [("gene\tMF\tBP\n", f"g1\t\t{A}\n"), ("gene\tBP\tMF\n", f"g1\t{A}\n"), ("", f"g1\tNA\t{A}\n")],
)
def test_a_column_of_terms_may_start_late(header, row):
    tables = read_annotations(upload(header + row * 1000 + f"g2\t{B}\t{C}\n"))
    assert pairs_of(tables) == [("g1", A), ("g2", B), ("g2", C)]


def test_go_ids_that_are_not_annotations_are_reported():
    text = "gene\tgo\twith/from\tnote\n" + f"g1\t{A}\t\t\n" * 1000 + f"g2\t{A}\t{B}\tsee {C}\n"
    tables = read_annotations(upload(text))
    assert pairs_of(tables) == [("g1", A), ("g2", A)]
    assert "column 3 (first on line 1002), 4" in tables.notes[-1]


def test_na_is_no_gene():
    tables = read_annotations(upload("gene,go\n" + f"na,{A}\nnan,{A}\n" * 10 + f"NA,{B}\n"))
    assert tables.genes["id"].to_pylist() == ["na", "nan"]
    assert [(rows.reason, rows.first_lines) for rows in tables.skipped] == [("no gene id", (22,))]
    assert_accounted(tables)


def test_ids_before_the_symbols_are_the_genes(save):
    source = save({"ENSEMBL": ["E1", "E2", "E3"], "SYMBOL": ["TP53", None, None], "GO": [A, B, C]})
    genes = read_annotations(source).genes.to_pylist()
    assert [(gene["id"], gene["symbol"]) for gene in genes] == [("E1", "TP53"), ("E2", ""), ("E3", "")]


@pytest.mark.parametrize(
    "text",
    [
        '[1] "TP53"     "18S RRNA"\n[3] "FOO"      "7157"\n',
        '> genes\r\n [1] "TP53" "18S RRNA" "FOO"\r\n [4] "7157"\r\n> ',
        'genes <- c("TP53", "18S RRNA",\n"FOO", 7157L)\n',
        "['TP53', '18S RRNA', 'FOO', 7157.0]",
        "['TP53',\n '18S RRNA',\n 'FOO',\n np.int64(7157)]\n",
        "['TP53' '18S RRNA'\n 'FOO' '7157']",
        "Index(['TP53', '18S RRNA', 'FOO',\n       '7157'],\n      dtype='object', name='gene')",
        '{"TP53", "18S RRNA", "FOO", "7157"}',
    ],
)
def test_a_printed_vector(text):
    assert read_list(upload(text), known=known) == ["TP53", "18S RRNA", "FOO", "7157"]


def test_a_printed_series():
    series = pd.Series(SYMBOLS, index=[12, 2, 9], name="gene")
    for printed in (series, series.array, series.to_frame()):
        assert read_list(upload(str(printed)), known=known) == SYMBOLS
    with pytest.raises(InputError, match="only in part"):
        read_list(upload(str(series.repeat(100))), known=known)


def test_small_ids_beside_large_row_names(save):
    assert read_list(save({"eg": ENTREZ}, (9000, 2, 8000)), known=known) == ENTREZ


def test_a_printed_factor():
    assert read_list(upload("[1] TP53 MDM2\n[3] ATM\nLevels: ATM MDM2 TP53\n"), known=known) == SYMBOLS


@pytest.mark.parametrize(
    "text", ["['TP53' ... 'ATM']", '[1] "TP53"\n [ reached getOption("max.print") -- omitted 5 entries ]\n']
)
def test_a_vector_printed_in_part_is_refused(text):
    with pytest.raises(InputError, match="only in part"):
        read_list(upload(text), known=known)


def test_whole_numbers_with_a_decimal_point():
    source = upload(",entrezgene_id,lfc\n2,7157.0,1.1\n9,,2.2\n12,472.0,3.3\n")
    assert read_list(source, known=known) == ["7157", "472"]
    assert read_list(upload("7157.0\n472.0\n"), known=known) == ["7157", "472"]
    assert pairs_of(read_annotations(upload(f"GeneID,GO\n472.0,{A}\n7.10,{B}\n"))) == [
        ("472", A),
        ("7.10", B),
    ]


@pytest.mark.parametrize(
    "first",
    [
        {"gene_source": "havana"},
        {"Protein name": ["tumor protein", "a ligase", "a kinase"]},
        {"entrezgene_id": ["7157", "", "472"]},
        {"UniProt": ["P1,P2", "P3", "P4"]},
    ],
)
def test_a_column_before_the_symbols_must_be_a_better_key(first):
    source = upload(pd.DataFrame({**first, "Symbol": SYMBOLS, "GO": [A, B, C]}).to_csv(index=False))
    assert pairs_of(read_annotations(source)) == sorted(zip(SYMBOLS, [A, B, C], strict=True))


@pytest.mark.parametrize(
    ("other", "genes"),
    [
        (["Function", "Process", "Component"], ENTREZ),
        (["PMID:1", "PMID:2", "PMID:3"], ENTREZ),
        (["apoptosis", "glycolysis", "mitosis"], ["472", "472", "7157"]),
    ],
)
def test_aspects_references_and_term_names_are_not_genes(save, other, genes):
    source = save({"other": other, "GO": [A, B, C]}, genes)
    assert pairs_of(read_annotations(source)) == sorted(zip(genes, [A, B, C], strict=True))


def test_known_row_names_beat_counts_and_unknown_text(save):
    genes = [str(number) for number in range(100, 300, 4)]
    columns = {"s1": range(1000, 1050), "band": [f"{number}p1" for number in range(50)]}
    assert (
        read_list(
            save(columns, genes),
            known=lambda name: (name.isdecimal() and int(name) % 5 != 2) or name in genes,
        )
        == genes
    )


@pytest.mark.parametrize("third", ["id\n1\n2\n3", "study_id\nS1\nS2\nS3"])
@pytest.mark.parametrize("header", [("source", "target"), ("gene", "partner")])
def test_an_edges_own_id_is_no_gene(header, third):
    pair = ["7157", "7157", "472"], ["472", "4193", "4193"]
    rows = zip([header[0], *pair[0]], [header[1], *pair[1]], third.split(), strict=True)
    assert read_pairs(upload("\n".join(map("\t".join, rows))), known=known) == pair


def test_bulleted_lines_of_several_names():
    assert read_list(upload("1. TP53, MDM2\n2. ATM, TP53\n"), known=known) == [*SYMBOLS, "TP53"]


@pytest.mark.parametrize("quote", ['"', ""])
def test_a_short_header_of_statistics_divided_by_spaces_is_no_title(quote):
    frame = pd.DataFrame(0.5, SYMBOLS, ["logFC", "logCPM", "LR", "PValue", "FDR"])
    table = read_table(upload(write_table(frame, " ").replace('"', quote)), known=known)
    assert (table.header, table.texts(0)) == (("", *frame.columns), SYMBOLS)
