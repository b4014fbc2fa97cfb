"""The report of a whole study, of markers and of a ranking, and the command that makes it again."""

import html
import shutil

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import gokin
from gokin.api import reporting
from gokin.api.example import GENES, PROCESSES, STUDY, STUDY_DOWN, STUDY_UP
from gokin.report.command import Command
from tests.pages.reading import MARKUP, command, pictures, prose, sections, tables
from tests.support import run_gokin

pytestmark = pytest.mark.slow
SETS = {name: genes.split() for name, genes in PROCESSES.items()}


@pytest.fixture(scope="module")
def study():
    return pd.read_csv(STUDY)


@pytest.fixture(scope="module")
def page(human):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reporting, "MOST_HITS_CLUSTERED", 40)
        return gokin.report_html(human, STUDY)


def test_it_opens_with_the_planted_themes_and_shows_symbols(page):
    assert sections(page) == [
        "findings",
        "enrichment",
        "ranked",
        "clusters",
        "categories",
        "methods",
        "genes",
    ]
    up, down = prose(page, "findings").split("Down")
    assert "virus" in up
    assert "sterol" in up
    assert "DNA replication" in down
    assert {"Up", "Down"} <= set(pictures(page)[0])
    assert "ENSG" not in up + down + str(pictures(page))
    assert str(STUDY.parent) not in page


def test_its_tables_are_the_apis(human, page):
    found = tables(page)
    for name, table, planted in [
        ("enrichment", human.enrich(STUDY, reduce=True), {*STUDY_UP, *STUDY_DOWN}),
        ("ranked", human.gsea(STUDY, reduce=True), {*STUDY_UP, *STUDY_DOWN}),
    ]:
        assert found[name][["term", "p_value"]].values.tolist() == table[["term", "p_value"]].values.tolist()
        assert planted <= set(table["term"])
    assert found["themes"]["list"].tolist()[:4] == ["up", "down", "up", "down"]


def test_it_says_what_it_took_and_bounds_the_clusters(page, study):
    hits = study[study["padj"] <= 0.05]
    up, down = (hits[hits["log2FoldChange"] * sign > 0].sort_values("pvalue")["gene_id"] for sign in (1, -1))
    for words in (
        "“gene_id”",
        "padj ≤ 0.05",
        f"up: {len(up)}; down: {len(down)}",
        "ranked by stat",
        "Subramanian",
    ):
        assert words in prose(page, "methods")
    assert "the strongest 40 were clustered" in prose(page, "clusters")
    usable = tables(page)["genes"].query("status == 'ok'")["gene"]
    strongest = {gene for side in (up, down) for gene in side[side.isin(usable)][:20]}
    assert set(tables(page)["cluster-members"]["gene"]) == strongest
    assert set(tables(page)["genes"]["gene"]) == {*up, *down}
    assert "a language model chose" in prose(page, "categories")


def test_its_command_makes_the_same_page(example_db, study, tmp_path):
    name = "-it's $(a) study.xlsx"
    with pd.ExcelWriter(tmp_path / name) as workbook:
        pd.DataFrame({"note": ["none"]}).to_excel(workbook, sheet_name="About", index=False)
        study.head(1200).to_excel(workbook, sheet_name="Day 2", index=False)
    options = {"sheet": "Day 2", "top_genes": 5, "k": 1, "weights": {"BP": 2}, "top": 2, "title": "-a; b"}
    with gokin.connect(example_db) as db:
        dataset = db.dataset(exclude_evidence="IEA", relations="is_a")
        page = gokin.report_html(dataset, tmp_path / name, categories="huntington", **options)
    words = command(page)
    assert words[:2] == ["gokin", "report"]
    assert words[words.index("--at") + 1] == str(dataset.attrs["release"])
    assert "The sheet “Day 2” was read" in prose(page, "findings")
    run_gokin(*words[1:], "--db", example_db, cwd=tmp_path)
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == page


@given(st.lists(st.sampled_from([*"-a '\"$`;\\\n<&=é"]), min_size=1).map("".join))
def test_any_title_is_one_word_of_the_command(title):
    made = Command()
    made.add({"title": title})
    page = f'<pre id="report-command"><code>{html.escape(str(made))}</code>'
    assert command(page)[2:-2] in (["--title", title], [f"--title={title}"])


def test_a_study_without_hits_leads_with_its_ranking(human):
    page = gokin.report_html(human, STUDY, hit_p=0, top=2)
    assert sections(page) == ["findings", "ranked", "methods", "genes"]
    for words in ("No row is a hit", "come from the ranking", "NES"):
        assert words in prose(page, "findings")


def test_each_group_has_its_themes_in_the_given_sets(human):
    rows = [(gene, f"{name} {MARKUP}", 1e-9, 2.0) for name, genes in SETS.items() for gene in genes[:8]]
    markers = pd.DataFrame(rows, columns=["gene", "cluster", "p_val_adj", "avg_log2FC"])
    page = gokin.report_html(human, markers, sets=SETS, k=1)
    themes = tables(page)["themes"]
    assert dict(zip(themes["list"], themes["name"], strict=True)) == {f"{one} {MARKUP}": one for one in SETS}
    assert "ranked" not in sections(page)
    assert "<img src=x" not in page
    assert "save the input that came without a file as genes.tsv and sets.gmt" in prose(page, "methods")
    assert tables(page)["categories"]["background_size"].unique().tolist() == [len(human.genes())]


def test_doubts_come_first(example_db, tmp_path):
    with gokin.connect(shutil.copytree(example_db, tmp_path / "db")) as db:
        db.cypher("MATCH (:Gene {symbol: 'HK1'})-[r]->(:Term) DELETE r", write=True)
        page = gokin.report_html(db.dataset(min_matched=0), [GENES[0].capitalize(), "xyzzy", "plugh"])
    for words in (
        "Check the species",
        "another letter case",
        "edited by hand",
        "Most names could not be used",
    ):
        assert words in prose(page, "findings")
    assert sections(page)[:2] == ["findings", "genes"]


def test_no_doubt_is_raised_without_cause(page):
    assert 'class="warning"' not in page


def test_an_error_names_its_argument(human):
    with pytest.raises(gokin.InputError) as caught:
        gokin.report_html(human, GENES, categories="proceses")
    assert caught.value.option == "categories"
