import pytest
from playwright.sync_api import expect

from corefcore.ui.runtime.screens import Screen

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
    toast = page.get_by_test_id("stToast")
    assert LITERAL in toast.text_content().replace("\u2060", "")
    expect(toast.get_by_role("link")).to_have_count(0)
    expect(page.locator("[data-part=text]")).to_contain_text("Harbour blast")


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
