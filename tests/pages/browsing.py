"""What a user does on the web page."""

from playwright.sync_api import expect


def submit(page, genes=None, view="analyse"):
    if genes is not None:
        page.locator(f"#{view}-form textarea").first.fill("\n".join(genes))
    page.click(f"#{view}-run")
    expect(page.locator(f"#{view}-form .working")).to_be_empty()


def look_up(page, query):
    page.fill("#query", query)
    page.press("#query", "Enter")


def upload(page, selector, name, content):
    content = content.encode() if isinstance(content, str) else content
    page.set_input_files(selector, {"name": name, "mimeType": "text/plain", "buffer": content})


def download(page, button, folder):
    with page.expect_download() as started:
        button.click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def table(page, name):
    return page.locator(f'[data-table="{name}"]:visible')


def cells(table, column=1):
    return table.locator(f"tbody td:nth-child({column})")


def tab_to(page, target):
    """Press Tab until the target has the focus."""
    target.wait_for(state="attached")
    for _ in range(80):
        if target.evaluate("(one) => one === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"the keyboard does not reach {target}")
