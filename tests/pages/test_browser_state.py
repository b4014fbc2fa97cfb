"""The page shows what its address says, and names what it shows. On both engines, with the data of lab.py."""

import re

import pytest
from playwright.sync_api import expect

import gokin
from tests.pages import lab
from tests.pages.browsing import cells, download, look_up, submit, table, upload
from tests.pages.reading import labels

DEATHS = [f"DEATH{number}" for number in range(10, 14)]


@pytest.fixture
def db(empty_db, tmp_path):
    with gokin.connect(empty_db) as database:
        lab.load(database, tmp_path)
        yield database


@pytest.fixture
def url(db):
    with gokin.connect(db.store.address) as own, lab.served(own) as address:
        yield address


def saved_graph(page, folder):
    return download(page, page.locator("#found").get_by_text("Save as SVG"), folder)


def test_the_address_holds_the_view(page):
    page.goto("#lookup")
    page.select_option("#dataset", "fly")
    page.select_option("#aspect", "MF")
    look_up(page, "p53")
    expect(page).to_have_title("p53 · fly · MF · gokin")
    elsewhere = page.context.new_page()
    elsewhere.goto(page.url)
    expect(elsewhere.locator("#found")).to_contain_text("F1 · molecular function")
    expect(cells(table(elsewhere, "annotations"))).to_have_text(["DNA binding"])
    elsewhere.close()

    page.goto("#lookup=GO:0000001&dataset=human&aspect=BP")
    genes = table(page, "genes")
    genes.get_by_role("button", name="Next").click()
    second_page = cells(genes).all_text_contents()
    genes.get_by_role("link", name="H20").click()
    expect(page.locator("#found h1")).to_have_text("DEATH20")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(cells(genes)).to_have_text(second_page)
        expect(genes).to_contain_text("11–20 of 33")  # TP53, the two NAP1 genes and 30 others

    page.click("#to-analyse")
    page.click("#to-lookup")
    page.select_option("#dataset", "fly")
    expect(page).to_have_title("Look up · fly · BP · gokin")
    expect(page.locator("#found")).to_be_empty()
    look_up(page, "GO:0000001")
    expect(cells(genes)).to_have_text(["p53"])


def test_a_form_outlasts_a_reload_and_a_result_keeps_to_its_dataset(page, tmp_path):
    page.goto("")
    page.select_option("#dataset", "fly")
    upload(page, "#analyse-genes-file", "wings.txt", "wing10\nwing11\np53\n")
    page.select_option("#analyse-categories", ":own")
    expect(page.locator("#builder")).to_contain_text("a nested category takes genes from the one above it")
    page.fill("#term-search", "flihgt")
    page.get_by_role("button", name="Add flight").click()
    page.get_by_role("link", name="API").click()
    expect(page.locator("h1")).to_have_text("The JSON API")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator("#own-categories h3")).to_have_text("flight")
        expect(page.locator("#builder")).to_be_visible()
        expect(page.locator("#dataset")).to_have_value("fly")
        expect(page.locator('[data-upload="genes"] b')).to_have_text("wings.txt")

    submit(page)
    result = page.locator("#analyse-result")
    expect(result.locator(".basis-line")).to_have_text("From fly (2020-02-02) · release 2 · GO 2020-01-01")
    assert download(page, page.get_by_text("Download the report"), tmp_path).name == (
        "wings-fly-release-2-report.html"
    )
    result.locator('nav a[href="#report-categories"]').click()
    assert page.url.endswith("#analyse&dataset=fly&aspect=BP")
    page.select_option("#dataset", "human")
    expect(result).to_be_hidden()
    page.go_back()
    expect(cells(table(page, "categories"))).to_have_text(["flight"])


def test_a_refresh_with_the_page_open(page, db, tmp_path):
    db.pin("paper")
    page.goto("#rank&dataset=human")
    submit(page, DEATHS, "rank")
    page.click("#to-lookup")
    look_up(page, "GO:0000002")
    expect(page.locator("#found h1")).to_have_text("apoptosis")
    before = saved_graph(page, tmp_path)
    assert (before.name, "cell death" in labels(before.read_bytes())) == (
        "GO-0000002-human-release-2-graph.svg",
        True,
    )

    lab.refresh(db, tmp_path)
    db.drop("fly")
    page.press("#query", "Enter")
    expect(page.locator("#at option:checked")).to_have_text("Current: release 4 · GO 2021-01-01")
    expect(page.locator("#dataset option")).to_have_text(["human (2020-02-02)"])
    expect(page.locator("#found h1")).to_have_text("apoptotic process")
    expect(page.locator("#found .basis-line")).to_contain_text("release 4 · GO 2021-01-01")
    shown = labels(saved_graph(page, tmp_path).read_bytes())
    assert ("hibernation" in shown, "cell death" in shown) == (True, False)

    page.click("#to-rank")
    expect(page.locator("#rank-result .basis-line")).to_contain_text("release 2 · GO 2020-01-01")
    expect(page.locator("#rank-result .outdated")).to_contain_text("newer release")

    page.goto("#lookup=GO:0000002&dataset=fly")
    expect(page.locator("#choices-dataset-error")).to_contain_text("no dataset fly")
    expect(page.locator("#found")).to_be_empty()
    page.select_option("#at", "paper")
    expect(page).to_have_title("apoptosis · fly · BP · release paper · gokin")
    expect(cells(table(page, "parents"))).to_have_text(["cell death"])
    expect(cells(table(page, "genes"))).to_have_text(["p53"])

    # A page that is only looked at again learns of a change too.
    db.unpin("paper")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#choices-at-error")).to_contain_text("no release paper")
    expect(page.locator("#found")).to_be_empty()


def test_no_look_up_is_a_dead_end(page, tmp_path):
    page.goto("#lookup=NAP1&dataset=human")
    found, links = page.locator("#found"), page.locator(".candidates a")
    expect(links).to_have_text(["NAP1L1", "AZI2"])
    links.last.click()
    expect(found.locator("h1")).to_have_text("AZI2")
    look_up(page, "TP35")
    expect(links).to_have_text(["TP53"])
    look_up(page, "apoptsis")
    expect(cells(table(page, "terms"))).to_have_text(["apoptosis"])

    look_up(page, "OLD1")
    expect(found).to_contain_text("only terms in biological process are obsolete")
    table(page, "obsolete").get_by_role("link").click()
    expect(found).to_contain_text("GO says: It was a phenotype.")
    expect(found.locator(".note li")).to_have_text(["GO:0000001 cell death"])
    look_up(page, "GO:0000007")
    expect(found).to_contain_text("No gene of human is annotated to this term")

    look_up(page, "cargo")
    expect(found).to_contain_text("Terms that match: 120")
    expect(found).to_contain_text("only the best 100")
    look_up(page, "GO:0000005")
    genes = table(page, "genes")
    expect(cells(genes, 3)).to_have_text(["colocalizes_with", ""])
    assert download(page, genes.get_by_text("Download CSV"), tmp_path).name == (
        "GO-0000005-human-release-2-genes.csv"
    )
    look_up(page, "GO:0000001")
    expect(found.locator("h1")).to_have_text("cell death")
    genes.get_by_role("searchbox").fill("AZI2, TP53")
    expect(cells(genes)).to_have_text(["TP53", "AZI2"])
    page.goto("#lookup=TP53&dataset=human&aspect=all")
    expect(table(page, "annotations")).to_contain_text(re.compile(r"colocalizes_with\s*TFIID complex"))
    expect(table(page, "negated")).to_contain_text(re.compile(r"NOT\s*flight"))


def test_names_of_another_dataset_lead_there(page):
    page.goto("#rank&dataset=human")
    page.fill("#rank-seeds", "\n".join(f"wing{number}" for number in range(10, 22)))
    page.locator("#rank-seeds-error").get_by_role("button", name="Use the dataset fly").click()
    expect(page.locator("#dataset")).to_have_value("fly")
    expect(page.locator('[data-preview="seeds"]')).to_contain_text("12 of 12 matched")
    submit(page, view="rank")
    expect(cells(table(page, "ranking"), 2)).to_have_text(["wing22", "wing23", "wing24", "p53"])
