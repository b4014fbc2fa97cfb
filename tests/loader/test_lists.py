import datetime
import io
import json
import logging
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from gokin.errors import InputError
from gokin.loader.lists import read_gene_sets, read_ic_table
from tests.loader.reading import read_groups, read_list, read_pairs
from tests.loader.samples import known, upload, workbook

GENES = ["NOT_A_GENE", "TP53", "MDM2", "TP53"]


@pytest.mark.parametrize(
    "text",
    [
        "NOT_A_GENE\nTP53\nMDM2\nTP53",
        "\ufeff NOT_A_GENE\xa0\r\n\r\nTP53\r\nMDM2\t\r\nTP53\r\n",
        "NOT_A_GENE, TP53, MDM2, TP53\n",
        "NOT_A_GENE;TP53;MDM2;TP53",
        "NOT_A_GENE TP53  MDM2 TP53",
        "NOT_A_GENE\tTP53\tMDM2\tTP53",
        "NOT_A_GENE, TP53,\nMDM2, TP53",
        "NOT_A_GENE\nTP53, MDM2\nTP53\n",
        '"NOT_A_GENE", "TP53", "MDM2", "TP53"',
        "Gene Symbol\nNOT_A_GENE\nTP53\nMDM2\nTP53\n",
        "Hits of the second screen\n\ngene\nNOT_A_GENE\nTP53\nMDM2\nTP53\n",
        "Screen2\ngene\nNOT_A_GENE\nTP53\nMDM2\nTP53\n",
        "My genes:\nNOT_A_GENE, TP53, MDM2, TP53\n",
        "# a note\nNOT_A_GENE\nTP53\n# another, too\nMDM2\nTP53\n",
        "NOT_A_GENE,0.5\nTP53,1\nMDM2,2\nTP53,1\n",
        "NOT_A_GENE 0.5\nTP53 1\nMDM2 2\nTP53 1\n",
        "NOT_A_GENE\tgene\nTP53\tgene\nMDM2\tgene\nTP53\tgene\n",
        "NOT_A_GENE\tNA\nTP53\t0.1\nMDM2\t0.2\nTP53\t0.3\n",
        "hit,P\nNOT_A_GENE,0.1\nTP53,0.2\nMDM2,0.3\nTP53,0.4\n",
        "sep=;\nTable S1;;\n;;\nrank;fold;sym\n1;0,5;NOT_A_GENE\n2;1,5;TP53\n3;2,5;MDM2\n4;1,0;TP53\n;;\n",
        "Details,Values\ngene,fold\nNOT_A_GENE,1\nTP53,2\nMDM2,2\nTP53,1\n",
        ",0\n0,NOT_A_GENE\n1,TP53\n2,MDM2\n3,TP53\n",
        '"x"\n"1" "NOT_A_GENE"\n"2" "TP53"\n"3" "MDM2"\n"4" "TP53"\n',
        "fold\tpadj\nNOT_A_GENE\t1\t0.1\nTP53\t2\t0.1\nMDM2\t1\t0.2\nTP53\t1\t0.3\n",
        'note,gene\n"two\nlines",NOT_A_GENE\n"a, b",TP53\nc,MDM2\nd,TP53\n',
    ],
)
def test_a_list_is_the_same_however_it_is_laid_out(text):
    assert read_list(upload(text), known=known) == GENES
    assert read_list(upload(text, packed=True), known=known) == GENES


@pytest.mark.parametrize("joiner", ["\n", ", ", " ", "\t"])
def test_names_stay_as_typed(joiner):
    names = ["nan", "na", "068724", "18S RRNA", "PIP1;2", "2-Sep", "1.01E+08", "#N/A", "TP53"]
    assert read_list(upload(joiner.join(names)), known=known) == names


@pytest.mark.parametrize(
    "text",
    [
        "x\nTP53\nMDM2\nATM\n",
        "rank,gene,chr\n1,TP53,x\n2,MDM2,2\n3,ATM,2\n",
        "name,set\nTP53,a\nMDM2,b\nATM,c\n",
        "TP53,up\nMDM2,down\nATM,up\n",
        "Gene list\nTP53 MDM2 ATM\n",
        "gene\nTP53, MDM2, ATM\n",
    ],
)
def test_headers_and_labels_that_are_also_synonyms(text):
    """Human, mouse or fly has a gene with each of these synonyms."""
    synonyms = {"x", "rank", "set", "up", "list"}
    assert read_list(upload(text), known=lambda name: known(name) or name in synonyms) == [
        "TP53",
        "MDM2",
        "ATM",
    ]


def test_an_unknown_name_with_a_space_stays_whole():
    assert read_list(upload("28S RRNA\nTP53\n"), known=known) == ["28S RRNA", "TP53"]


def test_a_label_does_not_stand_in_for_an_empty_column_of_genes():
    with pytest.raises(InputError, match="no column seems to hold the genes"):
        read_list(upload("change,gene\nup,\nup,\nup,\n"), known=lambda name: name == "up")


def test_term_lists():
    terms = ["go:0006915", "GO_0000001", "GO:0000002 apoptotic process"]
    for joiner in ("\n", " ", ", "):
        assert read_list(upload(joiner.join(terms)), known=known) == terms
    named = ["GO:0000001 one thing", "GO:0000002 another"]
    assert read_list(upload("\n".join(named)), known=known) == named
    with pytest.raises(InputError, match="seven digits"):
        read_list(upload("GO:00069150\n"), known=known)


def test_what_is_passed_over_is_announced(caplog):
    caplog.set_level(logging.INFO, "gokin")
    assert read_list(upload("My hits\nfold,gene\n1.5,TP53\n2.5,\n"), known=known) == ["TP53"]
    for notice in (
        "line 1 as a title",
        "column 2 (gene);",
        "1 with no name, on line 4",
    ):
        assert notice in caplog.text
    assert read_list(upload("hit,fold\nTP53,1.5\n"), known=known) == ["TP53"]
    assert "line 1 as the header" in caplog.text


def test_a_column_is_chosen_by_name_or_number():
    source = upload("Title\nleft\tOdd Name\nTP53\tFOO\nATM\tMDM2\n")
    assert read_list(source, known=known, column="odd name") == ["FOO", "MDM2"]
    source = upload("gene\tother\nTP53\tFOO\nATM\tMDM2\n")
    assert read_list(source, known=known, column="2") == ["FOO", "MDM2"]
    for column in ("3", "0", "absent"):
        with pytest.raises(InputError, match="choose gene, other or a number from 1 to 2"):
            read_list(source, known=known, column=column)


def test_a_workbook_shows_dates_and_numbers(caplog):
    caplog.set_level(logging.INFO, "gokin")
    rows = [["gene", "fold"], ["TP53", 1.5], [datetime.date(2021, 9, 2), 2], [7157, 3], ["068724", 4]]
    names = read_list(workbook([], rows, [["ATM"]]), known=known)
    assert names == ["TP53", "2021-09-02", "7157", "068724"]
    assert "read sheet 'Sheet2'" in caplog.text


def test_the_guard_against_formulas_is_undone():
    text = 'gene\tn\n\'=A1\t1\n"\'-a""b"\t2\n\'tis\t3\nTP53\t4\n'
    assert read_list(upload(text), known=known) == ["=A1", '-a"b', "'tis", "TP53"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b" \n,,\n", "no names"),
        (b"gene\n", "nothing below"),
        (b"TP53\n\x00\x81\n", "not text in UTF-8"),
    ],
)
def test_a_list_with_no_names_is_refused(content, message):
    with pytest.raises(InputError, match=message):
        read_list(upload(content), known=known)


def test_a_piped_list_imports_nothing_heavy():
    script = (
        "import sys; from tests.loader.reading import read_list;"
        "print(read_list('-', known=str.isupper),"
        "{'pyarrow', 'pandas', 'python_calamine'} & set(sys.modules))"
    )
    piped = upload("TP53\nATM\n", packed=True).content
    done = subprocess.run([sys.executable, "-c", script], input=piped, capture_output=True, check=True)
    assert done.stdout.strip() == b"['TP53', 'ATM'] set()"


@pytest.mark.parametrize(
    "text",
    [
        "FOO\tBAR\nTP53\tMDM2\nATM\tTP53\n",
        "FOO BAR\nTP53 MDM2\nATM TP53\n",
        "Odd words,\n,\ngene1,gene2\nFOO,BAR\nTP53,MDM2\nATM,TP53\n",
        "score;a;b\n0,5;FOO;BAR\n0,7;TP53;MDM2\n0,1;ATM;TP53\n",
    ],
)
def test_pairs(text):
    assert read_pairs(upload(text), known=known) == (["FOO", "TP53", "ATM"], ["BAR", "MDM2", "TP53"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("TP53\nATM\n", "two columns"),
        ("TP53\tATM\nMDM2\nATM\tTP53\n", "line 2: column 2 is empty"),
        ("TP53 ATM\nATM TP53\nMDM2 18S RRNA\n", "line 3: more words"),
        ("gene1\tgene2\n", "nothing below"),
        ("TP53\t0.5\nATM\t1.5\n", "column 2 has scores"),
    ],
)
def test_bad_pairs(text, message):
    with pytest.raises(InputError, match=message):
        read_pairs(upload(text), known=known)


@pytest.mark.parametrize(
    "text",
    [
        "gene\tcluster\tid\nFOO\t\t\nTP53\t1\tP04637\nATM\t2\tQ1\n",
        "FOO,\nTP53,1\nATM,2\n",
        "Group;Symbol\n;FOO\n1;TP53\n2;ATM\n",
    ],
)
def test_groups(text):
    assert read_groups(upload(text), known=known) == [("FOO", ""), ("TP53", "1"), ("ATM", "2")]


def test_groups_may_come_first_or_hold_spaces():
    assert read_groups(upload("1\tTP53\n2\tATM\n"), known=known) == [("TP53", "1"), ("ATM", "2")]
    assert read_groups(upload("TP53 cell death\nATM repair\n"), known=known)[0] == ("TP53", "cell death")
    with pytest.raises(InputError, match="two columns"):
        read_groups(upload("TP53\nATM\n"), known=known)


def test_gene_sets():
    text = "set one\tsome, words\tTP53\tATM\t\n\ntwo\t\t18S RRNA\n"
    assert read_gene_sets(upload(text)) == {"set one": ["TP53", "ATM"], "two": ["18S RRNA"]}
    with pytest.raises(InputError, match="line 4: there is already a set named 'two'"):
        read_gene_sets(upload(text + "two\tna\tATM\n"))
    with pytest.raises(InputError, match="line 1: a GMT line needs"):
        read_gene_sets(upload("TP53\nATM\n"))


def test_ic_tables_of_every_format():
    rows = [{"term": "GO:0000001", "name": "a, b", "ic": 2.5}, {"term": "GO:0008150", "name": "c", "ic": 0.0}]
    parquet = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), parquet)
    for source in (
        upload("term\tname\tic\tcount\nGO:0000001\ta, b\t2.5\t7\nGO:0008150\tc\t0\t9\nGO:0000002\td\t\t0\n"),
        upload('term,name,ic\nGO:0000001,"a, b",2.5\nGO:0008150,c,0.0\n', packed=True),
        upload("Term;Name;IC\ngo:0000001;a, b;2,5\nGO:0008150;c;0\n"),
        upload(json.dumps({"metadata": {}, "rows": rows})),
        upload(parquet.getvalue()),
        workbook([list(rows[0]), *(list(row.values()) for row in rows)]),
    ):
        assert read_ic_table(source) == {"GO:0000001": 2.5, "GO:0008150": 0.0}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("term\tic\nGO:0000001\t-1\n", "line 2: IC must be"),
        ("term\tic\nGO:0000001\t1\nGO:0000001\t2\n", "line 3: .*two different values"),
        ("term\tic\nTP53\t1\n", "line 2: 'TP53' is not a GO id"),
        ("term\tname\nGO:0000001\tx\n", "needs the columns"),
        ('{"rows": [1]}', "needs the columns"),
    ],
)
def test_bad_ic_tables(text, message):
    with pytest.raises(InputError, match=message):
        read_ic_table(upload(text))


def test_a_url_without_its_scheme_keeps_its_query_out_of_the_message():
    with pytest.raises(InputError, match=r"example.org/genes.txt\?…: no such file") as error:
        read_list("example.org/genes.txt?rlkey=hidden", known=known)
    assert "hidden" not in str(error.value)
