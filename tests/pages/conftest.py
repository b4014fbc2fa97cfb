import shutil

import pytest

import gokin
from tests.support import require

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
]


@pytest.fixture(scope="session")
def human(example_db):
    with gokin.connect(example_db) as db:
        yield db.dataset("human")


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import expect, sync_playwright

    require(shutil.which("chromium"), "Chromium is not installed")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)


@pytest.fixture
def page(browser, url):
    """Fails the test on a script error, a dialog, a blocked resource, or a request to anywhere else."""
    faults, context = [], browser.new_context(base_url=url, reduced_motion="reduce")
    page = context.new_page()
    page.on("pageerror", faults.append)
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
    page.on(
        "request", lambda one: one.url.startswith((url, "data:", "blob:", "file:")) or faults.append(one.url)
    )
    yield page
    context.close()
    assert faults == []
