import shutil

import pytest

import gokin
from tests.support import require

FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
    # Each new window would load these hidden pages, which cost more than the test's own.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "WebUIReloadButton,PreloadTopChromeWebUI,SpareRendererForSitePerProcess,"
    # The flag replaces Playwright's own, so these repeat the ones that matter here.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,PaintHolding,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled",
]


@pytest.fixture(scope="session")
def human(example_db):
    with gokin.connect(example_db) as db:
        yield db.dataset("human")


@pytest.fixture(scope="package")
def browser():
    from playwright.sync_api import expect, sync_playwright

    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")  # the first is the lighter
    require(program, "Chromium is not installed")
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=FLAGS)


@pytest.fixture
def page(browser, url):
    """Fails the test on a script error, a dialog, a blocked resource, or a request to anywhere else."""
    faults, context = [], browser.new_context(base_url=url, reduced_motion="reduce")
    context.set_default_timeout(120_000)  # the first answer may wait for kernels to compile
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
