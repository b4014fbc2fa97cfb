"""The real command, used through Chromium."""

import csv
import re
import shutil
import signal
import subprocess
import sys

import pandas as pd
import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect, sync_playwright

import gokin
from gokin.api.example import GENES, PROCESSES
from gokin.output.cells import delimited_cell
from gokin.web.app import create_app
from tests.databases import EXAMPLE
from tests.pages.reading import MARKUP, labels
from tests.support import require

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    require(shutil.which("chromium"), "Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@pytest.fixture(scope="module")
def url(browser, example_db):
    command = [sys.executable, "-m", "gokin", "web", "--db", example_db, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            line = server.stderr.readline()
            assert line.startswith("gokin is at http://127.0.0.1:"), line
            yield line.split()[3]
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=60)[1] == ""  # nothing that was asked reached the log
            assert server.returncode == 0
        finally:
            server.kill()


@pytest.fixture
def page(browser, url):
    """Fails the test on a script error, a dialog, a blocked resource, or a request to anywhere else."""
    faults, context = [], browser.new_context()
    page = context.new_page()
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on(
        "request", lambda one: one.url.startswith((url, "data:", "blob:", "file:")) or faults.append(one.url)
    )
    page.goto(url)
    expect(page.locator("#dataset")).to_have_value("human")
    yield page
    context.close()
    assert faults == []


def submit(page, genes=None):
    if genes is not None:
        page.fill("#genes", "\n".join(genes))
    page.click("#run")
    expect(page.locator("#run")).to_be_enabled()


def download(page, button, folder):
    with page.expect_download() as started:
        button.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def table(page, name):
    return page.locator(f'[data-table="{name}"]')


def first_cells(table):
    return table.locator("tbody td:first-child").all_text_contents()


def test_paste_then_result_then_download(page, human, tmp_path):
    submit(page, GENES)
    expect(page.locator("#report-findings")).to_contain_text("DNA repair")
    saved = download(page, page.locator("#download"), tmp_path)

    page.context.set_offline(True)
    page.goto(saved.as_uri())
    assert page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)") == [True] * 5
    genes = table(page, "genes")
    assert first_cells(genes) == GENES[:10]
    genes.get_by_role("button", name="Next").click()
    assert first_cells(genes) == GENES[10:20]
    for _ in ("ascending", "descending"):
        genes.get_by_role("button", name="GO terms").click()
    assert first_cells(genes) == human.genes(GENES).nlargest(10, "terms")["gene"].tolist()

    members = table(page, "cluster-members")
    members.get_by_role("searchbox").fill("MUSCLE")
    with download(page, members.get_by_text("Download matches"), tmp_path).open(encoding="utf-8-sig") as file:
        assert [row["gene"] for row in csv.DictReader(file)] == PROCESSES["muscle contraction"].split()
    picture = download(page, page.get_by_text("Save as SVG").first, tmp_path)
    assert set(GENES) <= set(labels(picture.read_bytes()))


def test_errors_appear_beside_their_fields(page):
    submit(page, ["xyzzy"])
    expect(page.locator("#genes-error")).to_contain_text("nothing matches in dataset human")
    expect(page.locator("#genes")).to_be_focused()

    page.set_input_files(
        "#background-file", {"name": "all.pdf", "mimeType": "text/plain", "buffer": b"%PDF-1.4"}
    )
    submit(page, GENES[:4])
    expect(page.locator("#background-error")).to_contain_text("all.pdf: this is a PDF")
    expect(page.locator("#genes-error")).to_be_empty()
    expect(page.locator("#result")).to_be_hidden()

    page.click("#background-clear")
    page.set_input_files(
        "#genes-file", {"name": "g.csv", "mimeType": "text/csv", "buffer": b"p,gene\n.1,HK1\n.2,PKM"}
    )
    submit(page)
    assert first_cells(table(page, "genes")) == ["HK1", "PKM"]


def test_markup_and_formulas_stay_text(page, tmp_path):
    page.select_option("#categories", ":own")
    page.fill("#category-name", MARKUP)
    page.fill("#term-search", "dna repair")
    page.get_by_role("button", name="Add DNA repair", exact=True).click()
    expect(page.locator("#own-categories h3")).to_have_text(MARKUP)
    submit(page, [MARKUP])
    expect(page.locator("#genes-error")).to_contain_text(MARKUP)

    odd = [MARKUP, "=1+1", "@SUM(A1)", "-2+3"]
    submit(page, [*GENES[:6], *odd])
    saved = download(page, page.locator("#download"), tmp_path)
    for address in (None, saved.as_uri()):
        if address:
            page.goto(address)
        assert first_cells(table(page, "genes"))[6:] == odd
        assert first_cells(table(page, "categories")) == [MARKUP]
        expect(page.locator("#report-findings")).to_contain_text(MARKUP)
        assert page.locator('img[src="x"]').count() == 0
    lines = (
        download(page, table(page, "genes").get_by_text("Download CSV"), tmp_path)
        .read_text("utf-8")
        .splitlines()
    )
    assert [line.split(",")[0] for line in lines[7:]] == [delimited_cell(name, ",") for name in odd]
    assert lines[8].startswith("'=1+1,")


def test_saved_categories_can_be_uploaded(page, tmp_path):
    page.select_option("#categories", ":own")
    page.fill("#category-name", "#2 sugar, burnt")
    page.fill("#term-search", "GO:0006096")
    page.get_by_role("button", name="Add glycolytic process").click()
    saved = download(page, page.get_by_text("Save as a file"), tmp_path)
    page.select_option("#categories", ":file")
    page.set_input_files("#categories-file", saved)
    submit(page, GENES[:6])
    assert first_cells(table(page, "categories")) == ["#2 sugar, burnt"]


def test_look_up_a_gene_and_follow_it_to_a_term(page, human):
    page.click("#to-lookup")
    page.fill("#query", "hk1")
    page.press("#query", "Enter")
    expect(page.locator("#found h1")).to_have_text("HK1")
    assert (
        first_cells(table(page, "neighbours"))
        == human.neighbours(["HK1"], top=20)["neighbour_symbol"].tolist()
    )
    table(page, "annotations").get_by_role("link", name="GO:0061621").first.click()
    expect(page.locator("#found h1")).to_have_text("canonical glycolysis")
    expect(page.locator(".graph img")).not_to_have_js_property("naturalWidth", 0)
    expect(table(page, "parents")).to_contain_text("NADH regeneration")
    page.go_back()
    expect(page.locator("#found h1")).to_have_text("HK1")

    page.fill("#query", MARKUP)
    page.press("#query", "Enter")
    expect(page.locator("#query-error")).to_have_text(re.compile(f"No term.*{re.escape(MARKUP)}"))


def test_an_ambiguous_gene_is_shown_beside_the_terms_that_match(page, tmp_path):
    genes = pd.DataFrame({"gene": ["g1", "g2"], "synonyms": "glycolysis", "go": "GO:0006096"})
    with gokin.connect(tmp_path / "db") as db:
        db.load(genes, ontology=EXAMPLE / "go.obo.gz")
        refusal = TestClient(create_app(db), "http://localhost").get("/api/gene?name=glycolysis")
    page.route("**/api/gene?*", lambda route: route.fulfill(status=refusal.status_code, json=refusal.json()))
    page.click("#to-lookup")
    page.fill("#query", "glycolysis")
    page.press("#query", "Enter")
    expect(page.locator("#found .note")).to_contain_text("g1 or g2")
    expect(table(page, "terms")).to_contain_text("canonical glycolysis")


def test_nothing_spills_over_a_phones_edge(page):
    page.set_viewport_size({"width": 360, "height": 740})
    submit(page, [*GENES[:9], "x" * 300])
    expect(page.locator("#report-methods")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
