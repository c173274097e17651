import re
from contextlib import closing
from xml.etree.ElementTree import parse

import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.app_server import TOKEN, settle
from benchmarks.classroom import hold_class
from corefcore import Resolver
from corefcore.core.document import Annotation, Document, Mention, Span
from corefcore.workspace import Workspace
from tests.browser import graphs

STORY = """Rebels attack Varn garrison

Rebels attacked a garrison in Varn on Friday, killing four soldiers.

The attack began before dawn. Police arrested Ilo Prand on Saturday, and said that the attack \
had been planned for months. Prand was arrested at his farm.
"""
MARKUP = '<script>alert(1)</script> **x** $x$ :red[x] :smile: <img src="http://localhost:9/x">'


def paste(page, text):
    page.get_by_role("button", name="Your own text").click()
    page.get_by_role("textbox", name="Text").fill(text)
    page.get_by_role("button", name="Resolve", exact=True).click()


def open_sieves(page, url):
    page.goto(url)
    page.wait_for_selector(".stepper canvas")


def mention(page, word):
    return page.locator("[data-part=text] .mention", has_text=re.compile(f"^{word}$"))


def evidence(page):
    return page.locator("[data-part=evidence]")


def test_a_pasted_story_is_stepped_through_and_explained(server, page):
    open_sieves(page, server.url())
    paste(page, STORY)
    expect(page.locator("[data-part=text] .headline")).to_have_text("Rebels attack Varn garrison")
    expect(page.locator(".strip")).to_contain_text("nothing is scored")

    page.get_by_role("button", name="Mentions").click()
    assert graphs.shown(page, "edges") == []
    links = 0
    for number in range(1, 7):
        page.get_by_role("button", name="Next pass").click()
        expect(evidence(page)).to_contain_text(f"Sieve {number}:")
        links += evidence(page).locator(".links li").count()
        assert len(graphs.shown(page, "edges")) == links
    assert links >= 2

    edge = graphs.shown(page, "edges")[0]
    graphs.click(page, edge["from"])
    selected = page.locator("[data-part=text] .selected")
    expect(selected).to_have_attribute("data-mention", re.compile(re.escape(edge["from"])))
    expect(evidence(page)).to_contain_text("Antecedent")
    evidence(page).locator(".fact", has_text="Antecedent").locator("button.link").click()
    expect(evidence(page).locator(".checks")).to_contain_text("same subtype")

    mention(page, "killing").click()
    page.get_by_role("button", name="Why not…?").click()
    mention(page, "arrested").first.click()
    verdicts = evidence(page).locator(".sieve-verdict summary")
    expect(verdicts).to_have_count(6)
    expect(verdicts.first).to_contain_text("failed")
    expect(verdicts.last).to_contain_text("threshold")


def test_keys_step_and_the_address_names_the_step(server, page, new_page):
    open_sieves(page, server.url(given="mentions"))
    page.keyboard.press("0")
    average = page.locator("[data-metric=AVG] .value")
    before = float(average.inner_text())
    places = [(node["id"], node["x"], node["y"]) for node in graphs.shown(page, "nodes")]
    for key in ("ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"):
        page.keyboard.press(key)
    assert len(graphs.shown(page, "edges")) == 2
    assert [(node["id"], node["x"], node["y"]) for node in graphs.shown(page, "nodes")] == places
    assert float(average.inner_text()) > before
    expect(evidence(page)).to_contain_text("✓ Right")
    scroller = page.get_by_test_id("stMain")
    assert scroller.evaluate("main => main.scrollHeight <= main.clientHeight")

    student = new_page(color_scheme="dark")
    open_sieves(student, f"{page.url}&token={TOKEN}")
    assert "step=2" in student.url
    assert evidence(student).inner_text() == evidence(page).inner_text()


def test_the_selection_carries_across_screens(server, page):
    open_sieves(page, server.url("sieves", doc="river-flood", given="mentions"))
    mention(page, "sank").click()
    mention(page, "burst").click(modifiers=["Shift"])
    expect(evidence(page).locator(".sieve-verdict")).to_have_count(6)
    page.get_by_role("link", name="Hierarchy").click()
    page.wait_for_selector(".hierarchy .mention.selected")
    assert {"sank", "burst"} <= set(
        page.locator(".mention:is(.selected, .linking)").all_inner_texts()
    )


def test_in_a_long_story_both_ends_of_a_link_stay_in_view(server, page):
    story = "raid flood strike vote riot trial merger crash siege drought rally eruption"
    nouns = story.split() * 2
    text = "".join(f"The {noun} was long.\n\n" + "All was calm.\n\n" * 2 for noun in nouns)
    found = enumerate(re.finditer("|".join(nouns), text))
    mentions = tuple(Mention(f"m{n}", Span.of(*m.span()), m[0], f"Own.{m[0]}") for n, m in found)
    gold = Annotation(mentions, coverage=((0, len(text) - 15),))
    with closing(Workspace(server.workspace)) as workspace:
        workspace.add_documents([Document("long", text, gold)])
    open_sieves(page, server.url(doc="long", given="mentions", sieves="same-lemma", step=11))
    expect(page.get_by_label("First mention")).to_have_value("m22")
    expect(page.get_by_label("Second mention")).to_have_value("m10")
    expect(page.locator("[data-part=text] [data-mention=m22]")).to_be_in_viewport()
    expect(page.locator(".pins.above")).to_contain_text("The rally was long.")
    assert graphs.in_view(page, "m22", "m10")
    expect(page.locator("[data-part=text] [data-uncovered]")).to_have_text("All was calm.")

    page.get_by_label("Second mention").select_option("m0")
    expect(evidence(page).locator("h3 .chip b")).to_have_text(["rally", "raid"])
    expect(page.locator(".pins.below")).to_contain_text("rally")
    assert graphs.in_view(page, "m22", "m0")
    page.get_by_label("Subtypes").check()
    page.get_by_role("button", name="Gold", exact=True).click()
    page.reload()
    expect(page.locator("[data-part=gold]")).to_be_visible()
    expect(page.locator(".tagged").first).to_have_attribute("data-subtype", "raid")
    expect(page.locator(".subtypes")).to_contain_text("Own.raid ×2")


def test_overriding_the_genre_changes_the_first_sieve(server, page):
    open_sieves(page, server.url())
    page.get_by_role("button", name="Resolver").click()
    page.get_by_text("forum", exact=True).click()
    expect(page.locator(".pass.coreference").first).to_contain_text("Quote")
    assert "genre=forum" in page.url


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n ", "There is no text yet"),
        ("A tall green tree and a small red house.", "No events were found"),
        (
            "Gestern Abend wurden in der Altstadt zwei Männer festgenommen, nachdem sie einen "
            "Laden überfallen hatten. Die Polizei sucht noch nach weiteren Zeugen.",
            "does not look like English",
        ),
    ],
    ids=["empty", "eventless", "German"],
)
def test_text_that_cannot_be_resolved_gets_a_message(server, page, text, message):
    open_sieves(page, server.url())
    paste(page, text)
    expect(page.get_by_test_id("stAlert")).to_contain_text(message)


def test_an_export_steps_offline_and_shows_markup_literally(server, page, new_page, tmp_path):
    open_sieves(page, server.url())
    paste(page, f"{STORY}\nThey wrote {MARKUP} on the wall.")
    expect(page.locator("[data-part=text]")).to_contain_text(MARKUP)
    for key in ("0", "ArrowRight"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Save…").click()

    def saved(button):
        with page.expect_download() as download:
            page.get_by_role("button", name=button).click()
        return download.value

    assert "<script>alert(1)</script>" in "".join(
        parse(saved("Marked text as SVG").path()).getroot().itertext()
    )
    width = int(parse(saved("Hopper graph as SVG").path()).getroot().get("width"))
    picture = Image.open(saved("Hopper graph as PNG").path())
    assert picture.width == 3 * width and picture.convert("L").getextrema()[0] < 100
    saved("Export HTML").save_as(tmp_path / "lecture.html")

    offline, requests = new_page(offline=True), []
    offline.on("request", lambda request: requests.append(request.url))
    open_sieves(offline, (tmp_path / "lecture.html").as_uri())
    expect(offline.locator("[data-part=text]")).to_contain_text(MARKUP)
    expect(evidence(offline)).to_contain_text("link 1 of")
    assert len(graphs.shown(offline, "edges")) == 1
    mention(offline, "killing").click()
    mention(offline, "arrested").first.click(modifiers=["Shift"])
    expect(evidence(offline).locator(".sieve-verdict")).to_have_count(6)
    assert [url for url in requests if not url.startswith("blob:")] == [offline.url]


def test_a_trace_steps_in_a_notebooks_cell_with_no_server(new_page):
    notebook = new_page(offline=True)
    notebook.set_content(Resolver().trace(STORY)._repr_html_())
    cell = notebook.frame_locator("iframe")
    expect(cell.locator(".stepper canvas")).to_be_visible()
    cell.get_by_role("button", name="Mentions").click()
    notebook.keyboard.press("ArrowRight")
    expect(evidence(cell)).to_contain_text("link 1 of")
    cell.get_by_label("Second mention").select_option(label="killing s2")
    expect(evidence(cell).locator(".sieve-verdict")).to_have_count(6)


def test_a_click_that_meets_the_report_of_a_step_is_not_lost(server, page):
    open_sieves(page, server.url())
    settle(page)
    page.keyboard.press("0")
    page.get_by_role("button", name="Your own text").evaluate(
        """(button, root) => {
          root.dispatchEvent(new Event("pointerleave"));
          button.click();
        }""",
        page.locator(".root:has(.stepper)").element_handle(),
    )
    expect(page.get_by_role("textbox", name="Text")).to_be_visible()
    assert "step=0" in page.url


def test_a_small_class_keeps_its_selections_apart(browser, server):
    figures = hold_class(browser, server, students=3, thinking_ms=0)
    assert figures["Errors"] == figures["Browsers that saw another's selection"] == 0
