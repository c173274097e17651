import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from benchmarks.app_server import settle
from corefcore.ui.runtime.screens import Screen
from corefcore.workspace import Workspace
from tests.workspace.stories import STORY, start

LITERAL = "<b>x</b> **x** $x$ :red[x] :smile: `x` [x](y) www.x.org a -> b"


@pytest.mark.parametrize("screen", Screen)
def test_a_deep_link_opens_its_screen(server, page, screen):
    page.goto(server.url(screen.path, doc="camper-van"))
    expect(page).to_have_title(f"{screen.title} · corefcore")
    expect(page.get_by_test_id("stTopNavLink")).to_have_count(len(Screen))
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSidebar")).to_have_count(0)
    expect(page.get_by_text("Page not found")).to_have_count(0)
    assert "doc=camper-van" in page.url


def test_a_link_that_makes_no_sense_still_opens_a_sample(server, page):
    page.goto(server.url(doc=LITERAL, step="-3", mention="no such", sieves="gone", headline="9-x"))
    expect(page.get_by_test_id("stToast").filter(has_text="sieves=gone")).to_be_visible()
    toast = page.get_by_test_id("stToast").filter(has_text="no document")
    assert LITERAL in toast.text_content().replace("\u2060", "")
    expect(toast.get_by_role("link")).to_have_count(0)
    expect(page.locator("[data-part=text]")).to_contain_text("Harbour blast")


def choose(page, label, option):
    settle(page)
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()


def test_a_closed_menu_applies_nothing_and_back_undoes_each_choice(server, page):
    page.goto(server.url(given="mentions"))
    menu, first_sieve = (
        page.get_by_role("button", name="Resolver:"),
        page.locator(".pass.coreference").first,
    )
    menu.click()
    choose(page, "Sieve set", "paper")
    expect(menu).to_contain_text("paper")
    page.get_by_text("forum", exact=True).click()
    expect(first_sieve).to_contain_text("Quote")
    page.keyboard.press("Escape")
    choose(page, "Document", "river-flood")
    expect(first_sieve).to_contain_text("Headline")
    page.locator("[data-part=text] .mention").nth(1).click()
    page.locator("[data-part=text] .mention").nth(3).click(modifiers=["Shift"])
    expect(page.locator(".sieve-verdict")).to_have_count(6)
    page.get_by_role("link", name="Learn").click()
    page.get_by_role("button", name="Triggers").click()
    lesson = page.locator("[data-part=lesson]")
    expect(lesson).to_contain_text("A trigger is the word")
    assert "genre" not in page.url and "headline" not in page.url

    for shown, words in (
        (lesson, "How many events"),
        (page.locator("[data-part=evidence]"), "Why"),
        (first_sieve, "Quote"),
        (first_sieve, "Headline"),
        (menu, "tuned"),
    ):
        settle(page)
        page.go_back()
        expect(shown).to_contain_text(words)


def test_escape_closes_a_menu_before_the_screen_takes_the_key(server, page):
    page.goto(server.url("correct", annotator="escapes"))
    page.get_by_role("button", name="The resolver's output").click()
    page.locator(".mention").first.click()
    settle(page)
    page.get_by_role("button", name="Resolver:").click()
    expect(page.get_by_test_id("stPopoverBody")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stPopoverBody")).to_have_count(0)
    expect(page.locator(".mention.selected")).to_have_count(1)


def test_each_tab_keeps_its_own_annotator_through_a_reload_and_a_restart(server, page):
    names = [f"Annotator of the second year, {n}" for n in "AB"]
    with closing(Workspace(server.workspace)) as workspace:
        workspace.add_documents([STORY])
        for name in names:
            workspace.apply(STORY.id, name, start())

    def expect_annotator(tab, name):
        settle(tab)
        tab.locator(".st-key-shell-annotator-menu button:visible").first.click()
        expect(tab.get_by_role("textbox", name="Annotator")).to_have_value(name)
        tab.keyboard.press("Escape")
        expect(tab).not_to_have_url(re.compile("annotator|token"))

    page.goto(server.url("documents", annotator="ada"))
    expect_annotator(page, "ada")
    other = page.context.new_page()
    other.goto(server.url("documents"))
    other.get_by_role("button", name="ada").click()
    choose(other, "Or continue as", names[0])
    expect(other.get_by_role("textbox", name="Annotator")).to_have_value(names[0])
    other.close()
    with page.expect_websocket():
        server.restart()
    expect_annotator(page, "ada")
    page.reload()
    expect(page.get_by_role("button", name="ada")).to_be_visible()


def test_paths_are_imported_and_nothing_is_written_beside_the_app(start_server, page, tmp_path):
    (tmp_path / "ferry.txt").write_text("A ferry sank near Ostby on Monday.", encoding="utf-8")
    server = start_server(tmp_path / "ferry.txt", "--sieves", "paper")
    page.goto(server.url("learn", annotator="Zoë"))  # a deep link, on a fresh server
    expect(page.get_by_test_id("stTopNavLink")).to_have_count(len(Screen))
    expect(page.locator("[data-part=text]")).to_have_text("A ferry sank near Ostby on Monday.")
    expect(page.get_by_role("button", name="Resolver: paper")).to_be_visible()
    page.goto(server.url())
    expect(page.get_by_role("button", name="Zoë")).to_be_visible()
    assert {path.name.split(".")[0] for path in server.folder.iterdir()} == {"server", "workspace"}
