"""The rule that finds columns, on the example data. Its ids are those of UniProt, NCBI and Ensembl."""

import io
import logging
import random

import numpy as np
import pandas as pd
import pytest

from gokin import InputError
from gokin.loader.categories.files import read_categories
from gokin.loader.lists.pairs import read_pair_table
from gokin.loader.tables.aliases import EFFECT, P_ADJUSTED, P
from gokin.loader.tables.reading import read_table
from gokin.loader.tables.roles import ChoiceError, find_column
from tests.loader.old_workbook import old_workbook
from tests.loader.samples import upload, workbook
from tests.support import run_gokin

GENES = ["TP53", "MDM2", "ATM"]
ENSEMBL = ["ENSG00000141510", "ENSG00000135679", "ENSG00000149311"]
ENTREZ = ["7157", "4193", "472"]
REPAIR, GLYCOLYSIS = "GO:0006281", "GO:0006096"


def lines(header, pattern):
    return header + "".join(pattern.format(*row) + "\n" for row in zip(GENES, ENSEMBL, ENTREZ, strict=True))


def symbols(dataset, source, **options):
    given = upload(source) if isinstance(source, str | bytes) else source
    return dataset.genes(given, **options)["symbol"].tolist()


@pytest.mark.parametrize(
    "content",
    [
        "Protein IDs\tPeptide counts\nsp|P04637|P53_HUMAN\t2\nQ00987;A0A0A8KB75\t9;9\nX0X0X0;Q13315-2\t12\n",
        "hit\tseen\nsp|P04637|P53_HUMAN\t2\nsp|Q00987|MDM2_HUMAN\t9\nsp|Q13315|ATM_HUMAN\t12\n",
        "P04637;P04637-2\nQ00987;A0A0A8KB75\nQ13315\n",
        "sp|P04637|P53_HUMAN\nsp|Q00987|MDM2_HUMAN\nsp|Q13315|ATM_HUMAN\n",
        "Gene names\nTP53;HK1\nFOO;MDM2\nATM\n",
        "TP53;MDM2;ATM",
        "P04637;Q00987;Q13315",
        "TP53|MDM2|ATM",
        "'TP53',\n'MDM2',\n'ATM'\n",
        "label,value\nTP53,1\nMDM2,5\nATM,2\n",
        "Damage: TP53, MDM2\nKinases: ATM\n",
        "Direction,Gene\nup,TP53\nup,MDM2\nup,ATM\n",
        "nearest_tf\tgene\nMYC\tTP53\nE2F1\tMDM2\nSP1\tATM\n",
        "Locus,db\nTP53,UniProt\nMDM2,UniProt\nATM,UniProt\n",  # db is a synonym of LEPR
        "# our hits,,\nTP53,0.5,a\nMDM2,0.1,a\nATM,0.2,b\n",
        "X,TP53\nX,MDM2\nX,ATM\n",
        "id,symbol\n1,TP53\n2,MDM2\n3,ATM\n",
        lines("gene,a,b\n", "{1}|{0},25,26"),
        lines("gene|fold\n", "{0}|1.5"),
        lines("", "{1}.5_{0}"),
        lines("", "{1} {0}"),
        lines("", "{0} ({2})"),
        lines("", "{0}|{2}"),
        lines("", "{1}\t{0}"),
        lines("", "{1},{0}"),
        lines("", "ENSG00000000000|{0}"),
        lines("Gene\tlog2FC\r\n", "{0}\t1.5\r").encode("utf-16"),
        lines("Gene,Dose (µM),Note\n", "{0},5,naïve").encode("cp1252"),
        old_workbook([["gene"], *([gene] for gene in GENES)]),
    ],
    ids=lambda content: ascii(content[:30]),
)
def test_the_genes_are_found(human, content):
    assert symbols(human, content) == GENES


def test_a_headed_column_wins_even_if_less_of_it_is_known(human):
    assert human.read(upload("gene\tnear\nFOO\tTP53\nBAR\tMYC\nATM\tE2F1\n")) == ["FOO", "BAR", "ATM"]


@pytest.mark.parametrize(
    "text",
    ["left\tright\nTP53\tHK1\nMDM2\tPKM\nATM\tENO1\n", "Gene,Gene\nTP53,HK1\nMDM2,PKM\n"],
)
def test_a_doubt_is_a_question(human, text):
    with pytest.raises(
        ChoiceError, match=r"(?s)choose with `column`.*column 1.*TP53.*column 2.*HK1"
    ) as asked:
        human.read(upload(text))
    assert (asked.value.option, asked.value.choices) == ("column", ("1", "2"))
    assert human.read(upload(text), column=2)[-2:] != human.read(upload(text), column=1)[-2:]


def test_a_header_alone_is_an_empty_list(human):
    with pytest.raises(InputError, match="the list is empty"):
        human.read(upload('"","baseMean","log2FoldChange","stat","pvalue"\n'))


def test_a_later_column_fills_the_gaps_of_the_first(human):
    text = f",symbol,entrez\nrow_a,TP53,7157\nrow_b,NA,4193\n{ENSEMBL[2]},OLDNAME,NA\n"
    found = human.genes(upload(text))
    assert found["gene"].tolist() == ["TP53", "4193", ENSEMBL[2]]
    assert found.attrs["column"] == "symbol, entrez, 1"
    assert found["input_symbol"].tolist() == ["TP53", "", "OLDNAME"]
    assert symbols(human, pd.read_csv(io.StringIO(text), index_col=0)) == GENES


def test_a_column_that_disagrees_fills_nothing(human):
    assert symbols(human, "gene,symbol\nTP53,HK1\nFOO,PKM\n") == ["TP53", ""]


def test_the_copies_among_row_names_are_not_other_genes(human):
    assert symbols(human, ",cluster,gene\nTP53,a,TP53\nMDM2,a,MDM\n") == ["TP53", ""]
    assert human.read(upload(",cluster\nCAV1,a\nTP53,a\nCAV1.1,b\n")) == ["CAV1", "TP53", "CAV1"]


def test_sheets(human, caplog):
    legend, down, up = [["Column", "Meaning"], ["gene", "its symbol"]], [["gene"], ["HK1"]], [["ATM"]]
    book = workbook(legend, down, [], up)
    found = human.genes(book)
    assert (found["symbol"].tolist(), found.attrs["sheet"]) == (["HK1"], "Sheet2")
    assert "read sheet 'Sheet2', and not 'Sheet1', 'Sheet4'" in caplog.text
    assert symbols(human, book, sheet="sheet4") == ["ATM"]
    assert human.preview(book).sheets == ("Sheet1", "Sheet2", "Sheet4")
    with pytest.raises(InputError, match="no sheet 'Up'"):
        human.read(book, sheet="Up")
    with pytest.raises(InputError, match="no workbook"):
        human.read(upload("TP53\n"), sheet="Up")


def test_genes_keeps_every_row_and_the_other_columns(human, caplog):
    found = human.genes(upload("Hits of mine\ngene;fold;code\nTP53;-1,5;007\n;2;a\nTP53;NA;b\n"))
    assert found["status"].tolist() == ["ok", "no name", "repeat"]
    assert found["code"].tolist() == ["007", "a", "b"]
    np.testing.assert_equal(found["fold"].to_numpy(), [-1.5, 2, np.nan])
    assert (found.attrs["rows_left_out"], found.attrs["titles_and_comments"]) == (
        "1 with no name, on line 4",
        1,
    )
    assert any(one.levelno == logging.WARNING and "left out" in one.message for one in caplog.records)


def test_names_remember_how_they_were_read(human):
    assert human.genes(human.read(upload("fold,gene\n1.5,TP53\n"))).attrs["column"] == "gene"


@pytest.mark.parametrize(
    "text",
    [
        "blue\tbrown\nTP53\tHK1\nMDM2\tPKM\nATM\t\n",
        "gene,p_val,kind\nTP53,1e-9,blue\nMDM2,1e-8,blue\nATM,0.01,blue\nHK1,0.2,brown\nPKM,0.1,brown\n",
        "Details,,Values\npadj,cluster,gene\n0,blue,TP53\n0,blue,MDM2\n0,blue,ATM\n0,brown,HK1\n0,brown,PKM\n",
        "mine,kind\nTP53,blue\nMDM2,blue\nATM,blue\nHK1,brown\nPKM,brown\n",
        "gene,db,kind\nTP53,x,blue\nMDM2,x,blue\nATM,x,blue\nHK1,x,brown\nPKM,x,brown\n",
        ",gene,cluster\n0,TP53,blue\n1,MDM2,blue\n2,ATM,blue\n3,HK1,brown\n4,PKM,brown\n",
    ],
)
def test_groups_long_and_wide(human, text):
    frame = pd.read_csv(io.StringIO(text), sep="\t" if "\t" in text else ",", skiprows=text.count("Details"))
    assert human.groups(upload(text)) == human.groups(frame) == {"blue": GENES, "brown": ["HK1", "PKM"]}


def test_two_columns_of_labels_are_a_question(human):
    source = upload("gene,tissue,side\nTP53,liver,a\nMDM2,liver,b\nATM,lung,b\n")
    with pytest.raises(ChoiceError, match="choose with `group_column`"):
        human.groups(source)
    assert human.groups(source, group_column="side") == {"a": ["TP53"], "b": ["MDM2", "ATM"]}


@pytest.mark.parametrize(
    "text",
    [
        "SET\tIDS\nTP53\tMDM2\n",
        "a\tb\tscore\nSET\tIDS\t3\nTP53\tMDM2\t4\n",
        "prey,near,bait\nIDS,HK1,SET\nMDM2,PKM,TP53\n",
    ],
)
def test_the_pairs_are_found(human, text):
    pairs = read_pair_table(upload(text), known=human._view.resolver.knows)
    assert (pairs.first, pairs.second) == (["SET", "TP53"], ["IDS", "MDM2"])


@pytest.mark.parametrize(
    "text",
    [
        f"Term\tP-value\nDNA repair ({REPAIR})\t0.1\nglycolysis ({GLYCOLYSIS})\t0.2\n",
        f"Term\tP-value\tGenes\nDNA repair ({REPAIR})\t0.1\tTP53\nglycolysis ({GLYCOLYSIS})\t0.2\tHK1\n",
        f"Term,GO.ID\nDNA repair,{REPAIR}\nglycolysis,{GLYCOLYSIS}\n",
        "name,goid\nDNA repair,6281\nglycolysis,6096\n",
        "0006281\n0006096\n",
        f",ID,Description\n25,{REPAIR},DNA repair\n472,{GLYCOLYSIS},glycolysis\n",
        f",term_id\n13,{REPAIR}\n22,{GLYCOLYSIS}\n",
        f"ID;reads\n16;{REPAIR};2410\n25;{GLYCOLYSIS};2999\n",
        f"-0.76,{REPAIR}\n0.68,{GLYCOLYSIS}\n",
    ],
)
def test_the_terms_are_found(human, text):
    assert human.ic(human.read(upload(text)))["term"].tolist() == [REPAIR, GLYCOLYSIS]


def test_terms_pasted_on_several_lines(human):
    assert human.read(upload(f"{REPAIR} {GLYCOLYSIS}\n" * 2)) == [REPAIR, GLYCOLYSIS] * 2


def test_a_table_of_terms_is_no_list_of_genes(human):
    text = f"Term\tP-value\tGenes\n{REPAIR}\t0.1\tTP53;ATM\n{GLYCOLYSIS}\t0.2\tHK1;PKM\n"
    with pytest.raises(InputError, match="`gokin summarize` takes it"):
        human.enrich(upload(text))


def test_a_table_of_genes_with_their_terms_is_one_of_genes(human):
    assert human.read(upload(f"go,gene\n{REPAIR},TP53\n{GLYCOLYSIS},HK1\n")) == ["TP53", "HK1"]


def test_numbers_and_their_roles():
    table = read_table(upload("gene;-log10 p;FDR;avg_log2FC\nTP53;3;<0,001;1,5\nATM;2;NA;high\n"))
    assert [find_column(table, role) for role in (P, P_ADJUSTED, EFFECT)] == [None, 2, 3]
    np.testing.assert_equal(table.floats(2), [0.001, np.nan])
    with pytest.raises(InputError, match=r"line 3: 'high' in column 4 \(avg_log2FC\) is not a number"):
        table.floats(3)


def test_row_names_that_repeat_the_first_column():
    assert read_table(upload("ID\tpvalue\na\ta\t0.1\nb\tb\t0.2\n")).header == ("", "ID", "pvalue")


def test_commas_beside_decimal_points_are_not_guessed():
    with pytest.raises(InputError, match=r"line 2: .*the comma in '1,520' is unclear"):
        read_table(upload("gene\tscore\nTP53\t1,520\nATM\t12.5\n")).floats(1)


def test_utf_8_is_trusted_before_windows_1252():
    assert read_table(upload("gene,logFC\nTP53,\N{MINUS SIGN}2.5\nATM,1\n")).floats(1).tolist() == [-2.5, 1]


def test_groups_that_are_spelled_almost_alike_are_pointed_out(human, caplog):
    assert list(human.groups(upload("gene,group\nTP53,blue\nATM,BLUE\n"))) == ["blue", "BLUE"]
    assert "kept apart: 'blue' and 'BLUE'" in caplog.text


def test_categories_from_pandas():
    frame = pd.DataFrame({"category": ["a", "a", "b"], "term": [REPAIR, GLYCOLYSIS, REPAIR]})
    for given in (frame, frame.set_index("category"), frame.groupby("category")["term"].agg(list)):
        assert read_categories(given) == {"a": [REPAIR, GLYCOLYSIS], "b": [REPAIR]}


def test_a_comment_in_another_encoding():
    assert read_categories(upload(f"-Repair\n\t{REPAIR} # naïve\n".encode("cp1252"))) == {"Repair": [REPAIR]}


def test_a_data_frame_of_ic_is_checked_like_a_file(example, human):
    table = human.ic()
    same = example.dataset("human", ic_from=table.set_index("term")).ic([REPAIR])
    assert same["ic"].item() == human.ic([REPAIR])["ic"].item()
    with pytest.raises(InputError, match="IC must be a finite number of 0 or more"):
        example.dataset("human", ic_from=table.assign(ic=-1.0))


def test_the_command_names_its_own_flags(example_db):
    text = "left\tright\nTP53\tHK1\nMDM2\tPKM\n"
    assert "choose with --column" in run_gokin("genes", "-", "--db", example_db, stdin=text, status=2).stderr
    assert "PKM\tok" in run_gokin("genes", "-", "--column", "2", "--db", example_db, stdin=text).stdout


def test_columns_in_any_order_and_among_any_others_give_the_same_genes(human):
    """At worst there is a question, and never under a usual header."""
    dataset, rng, answers = human._view.dataset, random.Random(13), 0
    further = list(zip(dataset.xrefs, dataset.xref_gene.tolist(), strict=True))
    entrez = [(name, gene) for name, gene in further if name.isdecimal()]
    kinds = [
        entrez,
        [(name, gene) for name, gene in further if name.startswith("ENSG")],
        [(dataset.symbols[gene], gene) for _, gene in entrez],
    ]
    small_ids = sorted((name for name, _ in entrez), key=int)[:200]  # counts that are all genes, by chance
    for _ in range(150):
        size = rng.choice([3, 5, 12, 40])
        names = list(dict.fromkeys(name for name, _ in rng.sample(rng.choice(kinds), size)))
        size, header = len(names), rng.choice(["gene", "Symbol", "id", "hit", ""])
        noise = {
            "reads": [str(rng.randrange(3000)) for _ in names],
            "s1": rng.choices(small_ids[:15], k=size),
            "change": rng.choices(["up", "down"], k=size),
            "lineage": rng.choices(["T", "B", "NK"], k=size),
            "chr": rng.choices(["1", "2", "X"], k=size),
            "fold": [f"{rng.gauss(0, 2):.2f}" for _ in names],
            "nr": [str(number + 1) for number in range(size)],
            "Unnamed: 0": list(map(str, rng.sample(range(500), size))),
        }
        columns = [(header, names), *rng.sample(list(noise.items()), rng.randint(1, 5))]
        rng.shuffle(columns)
        rows = zip(*([name, *cells] for name, cells in columns), strict=True)
        text = "\n".join(map(rng.choice("\t,;").join, rows))
        try:
            assert human.read(upload(text), "gene") == names, text
            answers += 1
        except ChoiceError:
            assert header not in ("gene", "Symbol"), text
    assert answers > 100


@pytest.mark.parametrize("text", ["7157,8\n4193,7\n472,4\n", "hit,kind\n7157,NK\n4193,DC\n472,T\n672,B\n"])
def test_entrez_ids_beside_counts_or_labels_that_are_genes_too_are_a_question(human, text):
    with pytest.raises(ChoiceError, match=r"column 1.*7157"):
        human.read(upload(text))


def test_a_first_row_with_a_rare_label_is_no_header(human):
    assert human.read(upload("TP53,rare\n" + "MDM2,a\nATM,a\nHK1,a\n" * 4))[0] == "TP53"


def test_numbers_do_not_stand_in_for_repeated_names_of_another_species(human):
    with pytest.raises(ChoiceError, match="no column seems to hold the genes"):
        human.enrich(upload("AT1G01010\t7157\nAT1G01010\t90000001\nAT1G01020\t90000002\n"))


def test_a_table_with_one_column_of_genes_holds_no_pairs(human):
    with pytest.raises(ChoiceError, match="gene of each pair"):
        human.pair_similarity(upload("gene,reads,note\nTP53,25,a\nMDM2,207,b\nATM,595,c\n"))
