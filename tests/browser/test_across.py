from contextlib import closing
from itertools import count

from playwright.sync_api import expect

from corefcore import read
from corefcore.core.across import annotations_of, cross_events
from corefcore.workspace import Workspace
from corefcore.workspace.samples import TWO_FIRES, two_fires
from tests.browser.accessibility import faults_in

numbers = count()


class Screen:
    def __init__(self, server, page, start):
        self.page, self.annotator = page, f"across-{next(numbers)}"
        page.goto(server.url("across", collection=TWO_FIRES, annotator=self.annotator))
        page.get_by_role("button", name=start).click()
        self.events, self.event, self.side = (
            page.locator(f"[data-part={name}]") for name in ("events", "event", "candidates")
        )
        self.hoppers, self.score = (
            self.event.locator(".hopper"),
            page.locator(".score .value").first,
        )
        expect(self.hoppers.first).to_be_visible()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def type(self, key, words):
        expect(self.page.locator(".root[data-state=saved]")).to_be_attached()
        self.press(key)
        self.page.keyboard.type(words)
        self.press("Enter")


def test_step_through_the_passes_and_ask_why_not(server, page):
    screen = Screen(server, page, "Find events across documents")
    expect(screen.event.locator("h3")).to_contain_text("4 documents")
    screen.event.locator("summary").first.click()
    expect(screen.event).to_contain_text("learned probability")
    page.get_by_role("button", name="Hoppers", exact=True).click()
    expect(screen.hoppers).to_have_count(1)
    expect(page.locator(".scores")).to_contain_text("0 events in several documents")
    screen.press("]", "]", "]", "]", "]")
    expect(screen.event.locator("h3")).to_contain_text("4 documents")
    assert not list(faults_in(page))
    screen.type("f", "varrow-gazette blaze")
    screen.press("w", "1")
    expect(screen.side.locator(".verdict")).to_have_count(4)
    expect(screen.side).to_contain_text("two stories")


def test_edit_by_keyboard_with_live_scores_and_keep_it_through_a_run(server, page, tmp_path):
    screen = Screen(server, page, "Start from the imported events")
    expect(screen.score).to_have_text("100.0")
    screen.type("/", "Brenmouth warehouse fire northern")
    screen.press("ArrowRight", "d")
    expect(screen.hoppers).to_have_count(1)
    expect(screen.score).not_to_have_text("100.0")
    screen.press("1")
    expect(screen.hoppers).to_have_count(4)
    expect(screen.score).to_have_text("100.0")
    screen.press("x", "ArrowRight", "x", "s")
    expect(screen.hoppers).to_have_count(2)
    screen.press("m", "1")
    expect(screen.hoppers).to_have_count(4)
    screen.press("u")
    expect(screen.hoppers).to_have_count(2)
    name = "<b>Half</b> **a** fire"
    screen.type("n", name)
    expect(screen.event.locator("h3")).to_contain_text(name)
    page.get_by_role("button", name="Run the sieves").click()
    expect(screen.event.locator(".status")).to_contain_text("Ran the sieves")
    page.reload()
    expect(screen.event.locator("h3")).to_contain_text(name)
    expect(screen.hoppers).to_have_count(2)

    page.get_by_role("button", name="Export").click()
    page.get_by_role("dialog").get_by_role("combobox").click()
    page.get_by_role("option", name="corefcore JSON").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="json.zip").click()
    download.value.save_as(tmp_path / "events.zip")
    exported = cross_events(annotations_of(read(tmp_path / "events.zip")))
    assert [len(event.hoppers) for event in exported if event.name == name] == [2]


def test_correct_says_where_else_a_hopper_is_told_and_leads_back(server, page):
    screen = Screen(server, page, "Start from the imported events")
    title = screen.events.locator(".current b").inner_text()
    screen.press("o")
    page.get_by_role("link", name=f"{title} is told in 3 other documents").click()
    expect(screen.event.locator("h3")).to_contain_text(title)


def test_errors_analyses_the_links_across_documents(server, page):
    with closing(Workspace(server.workspace)) as workspace:
        workspace.add_documents(two_fires(), TWO_FIRES)
    page.goto(server.url("errors", collection=TWO_FIRES, view="Across documents"))
    expect(page.locator("[data-part=causes] .row").first).to_contain_text("+")
    expect(page.locator("[data-part=cases] .pair").first.locator("mark")).to_have_count(2)
