from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest
from playwright.sync_api import expect

from corefcore.core.document import Link
from corefcore.workspace import Workspace
from corefcore.workspace.corrections import Origin
from corefcore.workspace.edits import Start
from tests.workspace.stories import STORY

numbers = count()
GOLD = (Link("subevent", "raid", "killed"), Link("member", "raid", "blast"))
PROPOSED = (
    Link("subevent", "raid", "killed", 0.9),
    Link("subevent", "raid", "strike", 0.7),
    Link("subevent", "strike", "bombing", 0.55),
)


class Tree:
    """A story of single mentions, with three links proposed and two in gold."""

    def __init__(self, server, page):
        self.server, self.page, self.id = server, page, f"tree-{next(numbers)}"
        bare = replace(STORY.annotation, hoppers=(), links=())
        with closing(Workspace(server.workspace)) as workspace:
            workspace.add_documents(
                [replace(STORY, id=self.id, annotation=replace(bare, links=GOLD))]
            )
            workspace.apply(self.id, "me", Start(Origin.IMPORTED, replace(bare, links=PROPOSED)))
        page.goto(server.url("hierarchy", doc=self.id))
        self.card = page.locator("[data-part=evidence]")
        expect(self.card).to_contain_text("3 links")

    def row(self, word):
        return self.page.locator(".node", has=self.page.get_by_text(word, exact=True)).first

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            expect(self.page.locator(".root[data-state]")).to_have_attribute("data-state", "saved")

    def links(self):
        self.press("Shift")
        with closing(Workspace(self.server.workspace)) as workspace:
            links = workspace.corrected(self.id, "me").links
        return {f"{link.child} {link.kind} {link.parent}" for link in links}


@pytest.fixture
def tree(server, page):
    return Tree(server, page)


def test_links_are_reviewed_and_moved_by_keyboard_alone(tree, page):
    tree.press("q")
    expect(page.locator("[data-part=text] .selected")).to_have_text("killed")
    expect(tree.row("killed")).to_contain_text("90%")
    tree.press("y", "n")
    expect(tree.row("killed")).to_contain_text("accepted")
    assert tree.links() == {"killed subevent raid", "bombing subevent strike"}
    tree.press("i", "ArrowUp", "ArrowUp", "Enter")
    assert tree.links() == {"killed subevent raid", "bombing member killed"}
    tree.press("u", "Escape")
    page.get_by_role("button", name="Start with none").press("Enter")
    assert tree.links() == {"killed subevent raid"}
    expect(page.locator("[data-metric=Subevents] .value")).to_have_text("100.0")


def test_the_mouse_adds_drags_and_reverses_and_a_cycle_is_refused(tree, page):
    tree.row("blast").click()
    expect(tree.card).to_contain_text("Missing")
    expect(page.get_by_label("Kind of link")).to_have_value("member")
    page.get_by_role("button", name="Add link").dblclick()
    expect(tree.card).to_contain_text("Right")
    tree.row("bombing").drag_to(tree.row("killed"))
    assert tree.links() >= {"blast member raid", "bombing subevent killed"}
    assert "bombing subevent strike" not in tree.links()
    tree.row("raid").drag_to(tree.row("bombing"))
    expect(tree.card).to_contain_text("cycle")
    page.locator("[data-part=text] [data-mention=killed]").click()
    expect(page.locator(".node.selected")).to_contain_text("killed")
    page.get_by_role("button", name="Reverse").click()
    expect(tree.card).to_contain_text("Reversed")
    expect(page.get_by_label("Parent")).to_have_value("killed")

    page.get_by_role("link", name="Sieves").click()
    page.get_by_role("button", name="Subevent model").click()
    expect(page.locator(".stepper .tree ul .chip")).to_have_count(4)


def test_the_slider_hides_doubtful_links_and_the_address_keeps_it(tree, page):
    score = page.locator("[data-metric=Subevents] .value")
    expect(score).to_have_text("50.0")
    page.get_by_role("slider").fill("75")
    expect(score).to_have_text("100.0")
    page.reload()
    expect(page.locator("[data-part=scores]")).to_contain_text("without the 2 hidden")
    assert len(tree.links()) == 3
    page.get_by_role("button", name="Reject the 2 hidden").click()
    assert tree.links() == {"killed subevent raid"}


def test_the_first_edit_starts_a_layer_from_the_resolvers_output(server, page):
    page.goto(server.url("hierarchy", doc="river-flood", given="mentions", annotator="ada"))
    page.get_by_role("button", name="Review the links").click()
    expect(page.locator("[data-part=evidence]")).to_contain_text("Found by")
    page.get_by_role("button", name="Accept").click()
    expect(page.locator("[data-part=scores]")).to_contain_text("Your version against gold")
    expect(page.locator(".node", has_text="accepted")).to_have_count(1)
    page.get_by_text("With my corrections").click()
    expect(page.locator("[data-part=scores]")).to_contain_text("The resolver against gold")
    expect(page.locator(".node", has_text="accepted")).to_have_count(0)
