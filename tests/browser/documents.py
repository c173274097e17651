"""The Documents screen, as the tests drive it."""

from contextlib import closing

from playwright.sync_api import expect

from benchmarks.app_server import settle
from corefcore.workspace import Workspace

MARKUP = "<script> **x** $x$ :red[x]"


def opened(server):
    return closing(Workspace(server.workspace))


def press(page, name, role="button", **options):
    """In the dialog, if one is open."""
    settle(page)
    dialog = page.get_by_test_id("stDialog")
    (dialog if dialog.count() else page).get_by_role(role, name=name, **options).click()


def enter(page, label, text):
    settle(page)
    page.get_by_role("textbox", name=label, exact=True).last.fill(text)
    page.keyboard.press("Tab")


def choose(page, label, *options):
    """An option that is not on the list is added."""
    for option in options:
        settle(page)
        box = page.get_by_role("combobox", name=label).last
        box.click()
        box.fill(option)
        page.get_by_role("option", name=option).last.click()
    box.blur()


def upload(page, files):
    payloads = [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator("input[type=file]").set_input_files(payloads)


def download(page, button):
    with page.expect_download() as started:
        press(page, button)
    return started.value.path()


def says(page, words):
    expect(page.get_by_text(words).first).to_be_visible()


def shown_text(locator):
    """Without the invisible joiners that keep text from becoming Markdown."""
    return locator.inner_text().replace("\u2060", "")
