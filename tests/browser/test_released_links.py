"""Every URL parameter that the first release's guide shows still does what it says."""

import shutil
from contextlib import closing
from pathlib import Path

from playwright.sync_api import expect

from corefcore.support.locations import data_folder
from corefcore.workspace import Workspace
from corefcore.workspace.edits import Join
from tests.workspace.stories import STORY, start


def test_a_link_names_the_resolver_the_place_and_the_annotator(server, page):
    with closing(Workspace(server.workspace)) as workspace:
        workspace.add_documents([STORY], "Stories")
        workspace.apply(STORY.id, "ada", start())
        workspace.apply(STORY.id, "ada", Join(("blast",), "raid"))
    text, evidence = page.locator("[data-part=text]"), page.locator("[data-part=evidence]")
    link = {"doc": STORY.id, "given": "mentions", "sieves": "paper", "annotator": "ada"}

    page.goto(server.url(**link, step=0, mention="raid killed", genre="forum", headline="0-4"))
    expect(text.locator(".selected")).to_have_text(["raid", "killed"])
    expect(text.locator(".grouped")).to_have_text(["raid", "blast"])
    expect(text.locator(".headline")).to_contain_text("Raid")
    expect(page.locator(".pass.coreference").first).to_contain_text("Quote")
    expect(page.get_by_role("button", name="Resolver: paper")).to_be_visible()
    expect(page.get_by_role("button", name="ada")).to_be_visible()
    assert "annotator" not in page.url

    page.goto(server.url(**link, corrections="off", headline="0-0", **{"pass": "headline"}))
    expect(evidence).to_contain_text("Sieve 1:")
    expect(text.locator(".grouped, .headline")).to_have_count(0)

    page.goto(server.url("documents", collection="Stories", view="Compare layers"))
    expect(page.get_by_text("Over the 1 document that")).to_be_visible()
    page.goto(server.url("errors", collection="Stories", given="mentions", view="Table 4"))
    expect(page.get_by_role("combobox", name="Collection")).to_have_value("Stories (1)")
    expect(page.get_by_role("columnheader", name="Without it")).to_be_visible()


def test_a_link_names_the_model_the_events_and_the_lesson(server, page):
    fixture = Path(__file__).parents[1] / "fixtures" / "model-v1-adjusted"
    shutil.copytree(fixture, data_folder() / "models" / "linked", dirs_exist_ok=True)
    page.goto(server.url(model="linked", events="typed"))
    expect(page.get_by_role("button", name="Rich ERE only · linked")).to_be_visible()
    expect(page.locator(".mention").first).to_be_visible()
    expect(page.locator(".mention[title*='Other.Event']")).to_have_count(0)

    page.goto(server.url("learn", lesson="Guided walk", scene=1))
    expect(page.locator("[data-part=lesson]")).to_contain_text("A trigger is the word")
    page.goto(server.url("learn", lesson="Metric playground"))
    expect(page.locator("[data-working=MUC]")).to_be_visible()
    page.goto(server.url("learn", lesson="Hierarchy metrics"))
    expect(page.get_by_text("Monotonicity")).to_be_visible()
