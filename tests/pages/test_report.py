"""The report holds what the API computes, and says why where it cannot."""

import logging
import re
import subprocess
import sys

import pytest
from matplotlib.figure import Figure

import gokin
from gokin.api import reporting
from gokin.api.example import GENES
from tests.databases import EXAMPLE
from tests.pages.reading import MARKUP, pictures, prose, sections, tables
from tests.support import run_gokin

TYPED = [*GENES, "BRCA1", "P38398", "no such gene", MARKUP]  # P38398 is BRCA1's id


pytestmark = pytest.mark.slow


@pytest.fixture
def undrawn(monkeypatch):
    """Drawing takes most of a report's time, and some tests read only its text and tables."""
    monkeypatch.setattr("gokin.report.page.picture_of", lambda *arguments: Figure((1, 1)))


@pytest.fixture(scope="module")
def page(human):
    return gokin.report_html(human, TYPED, title=MARKUP)


def test_tables_are_the_apis(human, page):
    found = tables(page)
    assert found["genes"]["gene"].tolist() == list(dict.fromkeys(TYPED))
    assert found["cluster-members"]["cluster"].tolist() == human.cluster(GENES)["cluster"].tolist()
    assert (
        found["gene-categories"]["category"].tolist()
        == human.categorize(TYPED, "processes")["category"].tolist()
    )
    assert (
        found["categories"]["p_value"].tolist()
        == human.categorizer("processes").enrich(GENES)["p_value"].tolist()
    )
    enriched = human.enrich(GENES, max_p=0.05)
    assert dict(found["enrichment"][["term", "p_adjusted"]].values) == dict(
        enriched[["term", "p_adjusted"]].values
    )
    assert len(pictures(page)) == 5  # heat map, silhouettes, sizes, expected and dots


def test_findings_come_first_and_methods_give_credit(page):
    assert sections(page) == ["findings", "enrichment", "clusters", "categories", "methods", "genes"]
    for words in ("DNA repair", "glycolysis", "muscle", f"{len(GENES)} of the {len(set(TYPED))} names"):
        assert words in prose(page, "findings")
    assert "1 exact repeat" in prose(page, "genes")
    assert f"2 not known in this dataset: no such gene, {MARKUP}" in prose(page, "genes")
    for words in ("release 2019-01-27", "Lin 1998", "8:166", "15:1091", "CC BY 4.0", "model-labelled"):
        assert words in prose(page, "methods")


def test_the_page_stands_alone_and_text_stays_text(page):
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:src|href)="(.*?)"', page))
    assert "<img src=x" not in page


@pytest.mark.usefixtures("undrawn")
def test_background_is_used_and_accounted_for(human):
    background = [*GENES[2:], *human.genes()["gene"].head(300), "not a gene"]
    page = gokin.report_html(human, GENES, background)
    found = tables(page)
    assert found["genes"]["in_background"].tolist() == ["no"] * 2 + ["yes"] * (len(GENES) - 2)
    assert "not a gene" in found["background-unused"]["gene"].tolist()
    assert found["enrichment"]["p_value"].min() == human.enrich(GENES, background)["p_value"].min()
    assert "It lacks 2 genes of the list" in prose(page, "findings")


def test_sections_say_why_they_are_missing(human, monkeypatch):
    page = gokin.report_html(human, ["BRCA1"], ["HK1", "HK2"])
    assert "at least 2 genes that have terms, and the list has 1" in prose(page, "clusters")
    assert "in the background" in prose(page, "enrichment")
    assert "were not tested" in prose(page, "categories")
    assert "DNA repair" in tables(page)["gene-categories"]["category"].tolist()
    monkeypatch.setattr(reporting, "MOST_CLUSTERED", 10)
    page = gokin.report_html(human, GENES, GENES)
    assert "at most 10 genes" in prose(page, "clusters")
    assert "No term is enriched" in prose(page, "findings")
    assert "No category is enriched" in prose(page, "categories")


def test_genes_without_terms(example_db):
    with gokin.connect(example_db) as db:
        page = gokin.report_html(db.dataset(evidence="IGC"), ["HK1", "HK2"])
    assert "0 of the 2 names" in prose(page, "findings")
    assert tables(page)["genes"]["status"].tolist() == ["no terms"] * 2


@pytest.mark.parametrize(
    ("aspect", "category"), [("MF", "Transferase"), ("CC", "Nucleus"), ("all", "DNA repair")]
)
@pytest.mark.usefixtures("undrawn")
def test_default_categories_fit_the_aspect(example_db, aspect, category, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "locations").write_text("Mine\tGO:0005634\n")
    with gokin.connect(example_db) as db:
        page = gokin.report_html(db.dataset(aspect=aspect), GENES[:9], k=1, combine="simgic")
    assert category in tables(page)["categories"]["category"].tolist()
    assert "Pesquita" in prose(page, "methods")


@pytest.mark.usefixtures("undrawn")
def test_a_dropped_term_is_reported_once_and_in_the_page(human, caplog):
    with caplog.at_level(logging.INFO, "gokin"):
        page = gokin.report_html(human, GENES[:6], categories={"Repair": ["GO:0006281", "GO:9999999"]})
    assert "GO:9999999 in Repair" in prose(page, "categories")
    assert [message[:6] for message in caplog.messages] == ["Genes:", "catego"]


def test_command(example_db, tmp_path):
    (tmp_path / "genes.csv").write_text("score,gene\n" + "".join(f"1.5,{gene}\n" for gene in GENES))
    (tmp_path / "mine.tsv").write_text("Repair\tGO:0006281\nSugar\tGO:0006096\n")
    options = ["--db", example_db, "-o", tmp_path / "report.html", "--categories", tmp_path / "mine.tsv"]
    run_gokin(
        "report", tmp_path / "genes.csv", "--k", 3, "--background", "-", *options, stdin="\n".join(GENES)
    )
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert tables(page)["clusters"]["size"].tolist() == [16, 16, 16]  # the example's three processes
    assert set(tables(page)["categories"]["category"]) == {"Repair", "Sugar"}
    assert str(tmp_path) not in page
    assert example_db not in page

    failed = run_gokin(
        "report", tmp_path / "genes.csv", "--background", "-", *options, stdin="xyzzy", status=2
    )
    assert "Background genes: nothing matches" in failed.stderr
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == page


def test_web_without_its_extra_says_how_to_add_it():
    code = "import sys; sys.modules['fastapi'] = None; from gokin.cli.main import main; main()"
    done = subprocess.run([sys.executable, "-c", code, "web"], capture_output=True, text=True)
    assert done.returncode == 1
    assert "pip install fastapi uvicorn" in done.stderr


@pytest.mark.usefixtures("undrawn")
def test_a_quiet_log_takes_no_note_from_the_page(human, caplog):
    with caplog.at_level(logging.ERROR, "gokin"):
        caplog.handler.setLevel(logging.INFO)
        page = gokin.report_html(human, GENES[:6], categories={"Repair": ["GO:0006281", "GO:9999999"]})
    assert "GO:9999999 in Repair" in prose(page, "categories")
    assert not caplog.messages


@pytest.mark.usefixtures("undrawn")
def test_the_text_names_the_aspects_weights_and_scaling_in_use(example_db):
    with gokin.connect(example_db) as db:
        dataset = db.dataset(aspect="BP,MF")
    page = gokin.report_html(dataset, GENES[:6], categories="locations", weights="BP=9", measure="resnik")
    for words in (
        "for the categories, cellular component",
        "the weights BP=9 and otherwise 1",
        "geometric mean",
    ):
        assert words in prose(page, "methods")
    assert "The categories rest on the 6 with a term in cellular component" in prose(page, "findings")


def test_a_background_too_small_to_test_is_no_negative_result(human):
    page = gokin.report_html(human, GENES[:2], GENES[:4])
    assert "the background is too small" in prose(page, "findings")
    assert "No term is enriched" not in prose(page, "findings")


@pytest.mark.usefixtures("undrawn")
def test_annotations_without_evidence_codes_are_not_passed_off_as_filtered(tmp_path, caplog):
    with gokin.connect(tmp_path / "db") as db:
        db.load({"a": ["GO:0006281"], "b": ["GO:0006096"]}, ontology=EXAMPLE / "go.obo.gz")
        assert "no evidence code" not in prose(gokin.report_html(db.dataset(), ["a"]), "methods")
        page = gokin.report_html(db.dataset(exclude_evidence="IEA"), ["a"])
    assert "no evidence code for 2 annotations" in prose(page, "methods")
    assert "have no evidence code, and are kept" in caplog.text
