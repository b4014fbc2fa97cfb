"""The real command on the example data, used through Chromium."""

import csv
import io
import re
import signal
import subprocess
import sys

import pandas as pd
import pytest
from playwright.sync_api import expect

from gokin.api import example
from gokin.api.example import GENES, PROCESSES
from gokin.output.cells import delimited_cell
from tests.pages.browsing import cells, download, look_up, submit, tab_to, table, upload
from tests.pages.reading import MARKUP, labels
from tests.support import heed_ctrl_c


@pytest.fixture(scope="module")
def url(browser, example_db):
    command = [sys.executable, "-m", "gokin", "web", "--db", example_db, "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed_ctrl_c) as server:
        try:
            line = server.stderr.readline()
            assert line.startswith("gokin is at http://127.0.0.1:"), line
            yield line.split()[3]
            server.send_signal(signal.SIGINT)
            assert server.communicate(timeout=60)[1] == ""  # nothing that was asked reached the log
            assert server.returncode == 0
        finally:
            server.kill()


@pytest.fixture(autouse=True)
def _opened(page):
    page.goto("")
    expect(page.locator("#dataset")).to_have_value("human")


def save_report(page, folder):
    return download(page, page.get_by_text("Download the report"), folder)


def fits(page, width):
    return page.evaluate("document.documentElement.scrollWidth") == width


def let_through(page, waiting):
    """Playwright may hand a request over after the page has shown that it is on its way."""
    for _ in range(3000):
        if waiting:
            return waiting[0].continue_()
        page.wait_for_timeout(20)
    raise AssertionError("the request was never made")


def test_paste_then_result_then_download(page, human, tmp_path):
    submit(page, GENES)
    expect(page.locator("#report-findings")).to_contain_text("DNA repair")
    saved = save_report(page, tmp_path)

    page.context.set_offline(True)
    page.goto(saved.as_uri())
    drawn = page.evaluate("[...document.images].map((image) => image.naturalWidth > 0)")
    assert (all(drawn), len(drawn) >= 5) == (True, True)
    genes = table(page, "genes")
    expect(cells(genes)).to_have_text(GENES[:10])
    genes.get_by_role("button", name="Next").click()
    expect(cells(genes)).to_have_text(GENES[10:20])
    for _ in ("ascending", "descending"):
        genes.get_by_role("button", name="GO terms").click()
    expect(cells(genes)).to_have_text(human.genes(GENES).nlargest(10, "terms")["gene"].tolist())

    for event, rows in (("beforeprint", len(GENES)), ("afterprint", 10)):
        page.evaluate(f"dispatchEvent(new Event('{event}'))")
        expect(cells(genes)).to_have_count(rows)

    members = table(page, "cluster-members")
    members.get_by_role("searchbox").fill("MUSCLE")
    with download(page, members.get_by_text("Download matches"), tmp_path).open(encoding="utf-8-sig") as file:
        assert [row["gene"] for row in csv.DictReader(file)] == PROCESSES["muscle contraction"].split()
    picture = download(page, page.locator("#report-clusters").get_by_text("Save as SVG").first, tmp_path)
    assert set(GENES) <= set(labels(picture.read_bytes()))


def test_a_study_shows_how_it_was_read_and_takes_other_choices(page):
    study, workbook = pd.read_csv(example.STUDY), io.BytesIO()
    with pd.ExcelWriter(workbook, engine="xlsxwriter") as sheets:
        pd.DataFrame({"gene": GENES, "note": "pilot"}).to_excel(sheets, sheet_name="Pilot", index=False)
        study.assign(reversed=-study["log2FoldChange"]).to_excel(sheets, sheet_name="Main", index=False)
    upload(page, "#analyse-genes-file", "study.xlsx", workbook.getvalue())
    preview = page.locator('[data-preview="genes"]')
    expect(cells(preview)).to_have_text(GENES[:5])

    def expect_lists(hits, sign):
        up, down = (int((side * sign * hits["log2FoldChange"] > 0).sum()) for side in (1, -1))
        expect(preview.locator(".summary")).to_contain_text(f"up ({up}), down ({down})")

    page.select_option("#analyse-sheet", "Main")
    expect_lists(study[study["padj"] <= 0.05], 1)
    expect(preview.locator("th:has(mark)")).to_have_text(
        ["namesgene_id", "effectlog2FoldChange", "p-valuepvalue", "p-valuepadj"]
    )
    page.select_option("#analyse-effect_column", "reversed")
    page.fill("#analyse-hit_p", "2")
    expect(page.locator("#analyse-hit_p-error")).to_contain_text("adjusted p up to” must lie between 0 and 1")
    page.fill("#analyse-hit_p", "0.01")
    expect_lists(study[study["padj"] <= 0.01], -1)

    pairs = zip(study["gene_id"][:1500], study["gene_id"][::-1], strict=False)
    upload(page, "#analyse-background-file", "all.csv", "a,b\n" + "".join(f"{a},{b}\n" for a, b in pairs))
    expect(page.locator("#analyse-background_column-error")).to_contain_text(
        "several columns", ignore_case=True
    )
    page.select_option("#analyse-background_column", "a")
    expect(page.locator("#analyse-background_column-error")).to_be_empty()
    page.locator('[data-upload="background"]').get_by_text("Remove the file").click()

    planted = study["gene_id"][(study["padj"] <= 0.01) & (study["log2FoldChange"] > 0)]
    gmt = (
        "\t".join(["Planted", "", *planted[:40]]) + "\n" + "\t".join(["Others", "", *study["gene_id"][:400]])
    )
    upload(page, "#analyse-sets-file", "mine.gmt", gmt)
    submit(page)
    expect(page.locator("#report-findings .card", has_text="Planted").locator("h3").first).to_contain_text(
        "down", ignore_case=True
    )
    expect(page.locator("#report-methods")).to_contain_text("Main")


def test_errors_appear_beside_their_fields(page):
    submit(page, ["xyzzy"])
    expect(page.locator("#analyse-genes-error")).to_contain_text("dataset human")
    expect(page.locator("#analyse-genes")).to_be_focused()

    upload(page, "#analyse-background-file", "all.pdf", "%PDF-1.4")
    submit(page, GENES[:4])
    expect(page.locator("#analyse-background-error")).to_contain_text("all.pdf: this is a PDF")
    expect(page.locator("#analyse-genes-error")).to_be_empty()
    expect(page.locator("#analyse-result")).to_be_hidden()

    page.locator('[data-upload="background"]').get_by_text("Remove the file").click()
    page.locator("#analyse-form").get_by_text("More options").click()
    page.fill("#analyse-min_matched", "most")
    submit(page)
    expect(page.locator("#analyse-min_matched-error")).to_have_text(re.compile("^“.*” must be a number$"))
    page.fill("#analyse-min_matched", "")
    upload(page, "#analyse-genes-file", "g.csv", "p,gene\n.001,HK1\n.002,PKM")
    submit(page)
    expect(cells(table(page, "genes"))).to_have_text(["HK1", "PKM"])


def test_a_file_too_large_for_the_browser_to_keep_is_asked_for_again(page):
    upload(page, "#analyse-background-file", "large.pdf", b"%PDF-1.4" + bytes(6_000_000))
    expect(page.locator("#analyse-background-error")).to_contain_text("this is a PDF")
    page.reload()
    submit(page, GENES[:4])
    expect(page.locator("#analyse-background-error")).to_contain_text("Choose it again")
    expect(page.locator("#analyse-result")).to_be_hidden()


def test_markup_and_formulas_stay_text(page, tmp_path):
    page.select_option("#analyse-categories", ":own")
    page.fill("#category-name", MARKUP)
    page.fill("#term-search", "dna repair")
    page.get_by_role("button", name="Add DNA repair", exact=True).click()
    expect(page.locator("#own-categories h3")).to_have_text(MARKUP)
    submit(page, [MARKUP, "xyzzy"])
    expect(page.locator("#analyse-genes-error")).to_contain_text(MARKUP)

    odd = [MARKUP, "=1+1", "@SUM(A1)", "-2+3"]
    submit(page, [*GENES[:6], *odd])
    saved = save_report(page, tmp_path)
    for address in (None, saved.as_uri()):
        if address:
            page.goto(address)
        expect(cells(table(page, "genes"))).to_have_text([*GENES[:6], *odd])
        expect(cells(table(page, "categories"))).to_have_text([MARKUP])
        assert page.locator('img[src="x"]').count() == 0
    lines = (
        download(page, table(page, "genes").get_by_text("Download CSV"), tmp_path)
        .read_text("utf-8")
        .splitlines()
    )
    assert [line.split(",")[0] for line in lines[7:]] == [delimited_cell(name, ",") for name in odd]
    assert lines[8].startswith("'=1+1,")


def test_saved_categories_open_in_the_builder(page, tmp_path):
    page.select_option("#analyse-categories", ":own")
    page.fill("#category-name", "#2 sugar, burnt")
    page.fill("#term-search", "GO:0006096")
    page.get_by_role("button", name="Add glycolytic process").click()
    saved = download(page, page.get_by_text("Save as a file"), tmp_path)
    page.get_by_text("Remove all").click()
    upload(page, "#categories-file", "bad.tsv", "A\tGO:0006281\nB\tGO:12\n")
    expect(page.locator("#analyse-categories-file-error")).to_contain_text("bad.tsv, line 2")
    page.set_input_files("#categories-file", saved)
    expect(page.locator("#own-categories li")).to_contain_text(["glycolytic process"])
    submit(page, GENES[:6])
    expect(cells(table(page, "categories"))).to_have_text(["#2 sugar, burnt"])


def test_look_up_a_gene_and_follow_it_to_a_term(page, human):
    page.click("#to-lookup")
    look_up(page, "hk1")
    expect(page.locator("#found h1")).to_have_text("HK1")
    like = human.neighbours(["HK1"], top=20)["neighbour_symbol"].tolist()
    expect(cells(table(page, "neighbours"))).to_have_text(like)

    waiting = []
    page.route("**/api/graph?of=GO*", lambda route: waiting.append(route))
    table(page, "annotations").get_by_role("link", name="GO:0061621").first.click()
    expect(page.locator("#found h1")).to_have_text("canonical glycolysis")
    expect(table(page, "parents")).to_contain_text("NADH regeneration")
    frame = page.locator(".graph")
    expect(frame).to_have_text("Drawing the graph…")
    let_through(page, waiting)
    overflows = "(one) => one.scrollWidth > one.clientWidth || one.scrollHeight > one.clientHeight"
    for name, spills in (("Fit", False), ("Zoom in", True), ("Zoom out", False)):
        page.get_by_role("button", name=name, exact=True).click()
        assert frame.evaluate(overflows) == spills
    page.go_back()
    expect(page.locator("#found h1")).to_have_text("HK1")

    look_up(page, MARKUP)
    expect(page.locator("#lookup-q-error")).to_contain_text(MARKUP)


def test_a_slow_answer_does_not_replace_a_later_one(page):
    waiting = []
    page.route("**/api/lookup?q=HK1*", lambda route: waiting.append(route))
    page.click("#to-lookup")
    with page.expect_request("**/api/lookup?q=HK1*"):
        look_up(page, "HK1")
    look_up(page, "GO:0006281")
    expect(page.locator("#found h1")).to_have_text("DNA repair")
    with page.expect_request_finished(lambda request: "q=HK1" in request.url):
        let_through(page, waiting)
    expect(page.locator(".graph img")).to_be_visible()
    expect(page).to_have_title("DNA repair · human · BP · gokin")
    expect(page.locator("#found h1")).to_have_text("DNA repair")


def test_every_view_works_by_keyboard_alone(page):
    def press(target, keys="Enter"):
        tab_to(page, target)
        page.keyboard.press(keys)

    tab_to(page, page.locator("#analyse-genes"))
    page.keyboard.type("HK1 PKM XPA")
    with page.expect_file_chooser():
        press(page.locator("#analyse-background-file"), "Space")
    press(page.locator("#analyse-run"))
    expect(page.locator("#analyse-result")).to_be_focused()

    page.locator("#to-analyse").focus()
    press(page.locator("#to-summarize"))
    press(page.get_by_text("Fill in example terms"))
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#summarize-result")).to_be_focused()
    # The example's best term.
    press(table(page, "themes").get_by_role("link", name="GO:0006281"))
    expect(page.locator("#found h1")).to_be_focused()
    image = page.locator(".graph img")
    expect(image).to_be_visible()
    fitted = image.bounding_box()["width"]
    press(page.locator(".graph"), "+")
    assert image.bounding_box()["width"] > 1.5 * fitted


def test_nothing_spills_over_a_phones_edge(page):
    page.set_viewport_size({"width": 360, "height": 740})
    page.select_option("#analyse-categories", ":own")
    upload(page, "#analyse-genes-file", f"{'long' * 20}.csv.gz", example.STUDY.read_bytes())
    expect(page.locator('[data-preview="genes"] mark').first).to_be_visible()
    assert fits(page, 360)
    page.select_option("#analyse-categories", "")
    page.locator('[data-upload="genes"]').get_by_text("Remove the file").click()
    submit(page, [*GENES[:9], "x" * 300])
    expect(page.locator("#report-methods")).to_be_visible()
    assert fits(page, 360)
    for view, example_text in (("rank", "human seeds"), ("summarize", "terms")):
        page.click(f"#to-{view}")
        page.get_by_text(f"Fill in example {example_text}").click()
        submit(page, view=view)
        expect(page.locator(f"#{view}-result table").first).to_be_visible()
        assert fits(page, 360)
    page.goto("#lookup=HK1")
    expect(page.locator(".graph img")).to_be_visible()
    assert fits(page, 360)
    page.goto("docs")
    assert fits(page, 360)
