"""A project lead's work: the scheme, search, housekeeping, the team, and learning as they go."""

import csv
import json
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from benchmarks.app_server import settle
from corefcore import formats
from corefcore.cli import main
from corefcore.core.scheme import EventType, Scheme
from corefcore.workspace import team
from corefcore.workspace.edits import MarkDone
from corefcore.workspace.layers import documents_in
from corefcore.workspace.scheme_files import read_scheme
from corefcore.workspace.setup import Setup
from tests.browser.documents import (
    MARKUP,
    choose,
    download,
    enter,
    opened,
    press,
    says,
    shown_text,
    upload,
)
from tests.browser.editor import Editor
from tests.workspace.stories import ATTACK, STORY, SUBTYPES, groups, start

SCHEME = f'''name = "{MARKUP}"
guidelines = "Mark *every* blow. <b>{MARKUP}</b>"
[[types]]
name = "Blow"
key = "b"
aliases = ["{ATTACK}"]
'''


@pytest.fixture
def workspace(server):
    with opened(server) as workspace:
        yield workspace


def add_stories(workspace, collection, count):
    stories = (replace(STORY, id=f"{collection}-{n}", annotation=None) for n in range(count))
    return workspace.add_documents(stories, collection).ids


def subtypes(workspace, id_, layer="me"):
    return {mention.id: mention.subtype for mention in workspace.corrected(id_, layer).mentions}


def test_a_scheme_is_imported_renamed_undone_and_used_on_correct(server, page, workspace):
    (id_,) = add_stories(workspace, "scheme", 1)
    workspace.apply(id_, "me", start("raid attack"))
    page.goto(server.url("documents", collection="scheme", view="Scheme"))
    press(page, "Replace…")
    upload(page, {"bad.toml": SCHEME.replace('"b"', '"bb"').encode()})
    press(page, "Use this file")
    says(page, "bad.toml, line 5: the key of Blow must be one letter")
    upload(page, {"good.toml": SCHEME.encode()})
    press(page, "Use this file")
    says(page, "not in the scheme: Life.Die (1), Life.Injure (1)")
    assert MARKUP in shown_text(page.get_by_role("tabpanel"))

    press(page, "Edit types…")
    choose(page, "Edit", "Blow")
    expect(page.get_by_role("textbox", name="Name")).to_have_value("Blow")
    enter(page, "Name", "Hit")
    press(page, "Save")
    says(page, "Renamed Blow to Hit")
    assert subtypes(workspace, id_)["raid"] == "Hit"
    saved = read_scheme("saved.toml", download(page, "TOML").read_bytes())
    assert saved == workspace.setup("scheme").scheme
    press(page, "Undo")
    press(page, "Take it back")
    says(page, "Undone: Renamed")

    editor = Editor(page, server, id_).open()
    expect(editor.root.locator(".mention.stray")).to_have_text(["killed", "wounded"])
    editor.select("killed").press("Alt+b", "h")
    assert subtypes(workspace, id_) == dict.fromkeys(SUBTYPES, "Blow") | {"wounded": "Life.Injure"}
    expect(editor.root.locator(".guidelines em")).to_have_text("every")
    expect(editor.root.locator(".guidelines")).to_contain_text("<b><script>")


def test_hits_are_retyped_marked_and_undone_in_bulk_and_open_at_their_mention(
    server, page, workspace
):
    ids = add_stories(workspace, "bulk", 3)
    for id_ in ids:
        workspace.apply(id_, "me", start("raid attack"))
    page.goto(server.url("documents", collection="bulk", view="Search", words="wound", forms="on"))
    says(page, "3 hits")
    press(page, "Retype 3…")
    choose(page, "New type", "Life.Die")
    says(page, "Apply to 3 hits in 3 documents")
    assert subtypes(workspace, ids[0]) == SUBTYPES
    press(page, "Apply to 3 hits")
    says(page, "Made 3 mentions Life.Die")
    assert {subtypes(workspace, id_)["wounded"] for id_ in ids} == {"Life.Die"}
    press(page, "Undo")
    press(page, "Take it back")
    says(page, "Undone: Made 3")
    assert [subtypes(workspace, id_) for id_ in ids] == [SUBTYPES] * 3

    enter(page, "Words", "talks")
    press(page, "Mark 3 as events…")
    choose(page, "New type", "Contact.Meet")
    press(page, "Apply to 3 hits")
    says(page, "Marked 3 places as Contact.Meet")
    settle(page)
    page.get_by_role("combobox", name="Open in Correct").press_sequentially(ids[1])
    page.get_by_role("option", name=ids[1]).wait_for()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    editor = Editor(page, server, ids[1]).settled()
    expect(editor.root).to_have_attribute("data-document", ids[1])
    expect(editor.root.locator(".mention.cursor")).to_have_text("talks")
    press(page, "Documents", "link")
    says(page, "3 hits")
    settle(page)
    expect(page.get_by_role("combobox", name="Open in Correct")).to_have_value("")


def test_a_mistyped_collection_and_its_documents_are_renamed_and_finished(server, page, workspace):
    for id_ in add_stories(workspace, "nwes", 2):
        workspace.apply(id_, "me", start())
    page.goto(server.url("documents", collection="nwes"))

    def manage(action):
        press(page, "Manage 2")
        page.get_by_role("menuitem", name=action).click()

    manage("Rename or merge the collection…")
    enter(page, "New name", "news")
    press(page, "Rename", exact=True)
    says(page, "nwes is now news")
    manage("Rename…")
    enter(page, "Replace", "nwes")
    enter(page, "with", "news")
    press(page, "Rename", exact=True)
    says(page, "Renamed 2 documents")
    manage("Mark as done")
    says(page, "Marked 2 documents as done")
    statuses = {id_: own.status for id_, own in workspace.progress("me", "news").items()}
    assert statuses == {"news-0": "done", "news-1": "done"}


def test_a_team_is_assigned_kept_apart_compared_and_outvoted(
    server, page, workspace, tmp_path, capsys
):
    (id_,) = add_stories(workspace, "team", 1)
    versions = {"ann": "raid attack", "bob": "raid attack strike", "cy": "raid attack strike"}
    for name, hoppers in versions.items():
        workspace.apply(id_, name, start(hoppers, bombing=None if name == "cy" else ATTACK))
    page.goto(server.url("documents", collection="team", view="Team", annotator="lead"))
    press(page, "Assign 1…")
    choose(page, "To", "ann", "bob")
    press(page, "Assign 1 document")
    says(page, "Assigned 1 document")
    assert team.assignments(workspace, "team") == {"ann": [id_], "bob": [id_]}
    page.get_by_text("Others' work").click()
    says(page, "hidden from everyone but lead")

    press(page, "Compare layers", "tab")
    with download(page, "CSV").open(encoding="utf-8-sig") as file:
        alphas = {row[0].lower(): row[1] for row in csv.reader(file)}
    for name in versions:
        exported = formats.to_download(documents_in(workspace, name, [id_]), "json")[1]
        (tmp_path / f"{name}.json").write_bytes(exported)
    assert main(["agree", *(str(tmp_path / f"{name}.json") for name in versions), "--json"]) == 0
    agreed = json.loads(capsys.readouterr().out)
    for aspect in ("mentions", "coreference"):
        assert float(alphas[aspect]) == round(agreed[aspect]["alpha"], 3)
    choose(page, "Show", "Confusions: coreference")
    case = page.get_by_role("gridcell", name="[strike]", include_hidden=True)
    expect(case.first).to_be_attached()
    choose(page, "Show", "Documents")
    page.get_by_text("Majority vote first").click()
    press(page, "Settle disagreements")
    expect(page.locator(".editor")).to_contain_text("Every disagreement is settled")
    assert groups(workspace.history(id_, "adjudicated")) == "raid attack strike"

    page.goto(server.url("documents", collection="team", view="Compare layers", annotator="ann"))
    says(page, "annotated independently")
    press(page, "Statistics", "tab")
    expect(page.get_by_role("gridcell", name="Hoppers", include_hidden=True)).to_be_attached()
    assert "Event mentions & 8" in download(page, "LaTeX").read_text(encoding="utf-8")


def test_one_click_learns_the_scheme_and_the_next_document_comes_labelled_in_it(
    server, page, workspace
):
    *finished, new = add_stories(workspace, "learning", 3)
    own = {word: "Blow" if subtype == ATTACK else "Harm" for word, subtype in SUBTYPES.items()}
    workspace.save_setup("learning", Setup(Scheme("Own", (EventType("Blow"), EventType("Harm")))))
    for id_ in finished:
        for edit in (start("raid attack", **own), MarkDone()):
            workspace.apply(id_, "me", edit)
    page.goto(server.url("documents", collection="learning", view="Scheme"))
    press(page, "Learn from 2 finished")
    says(page, "now come pre-labelled by “learning”")
    Editor(page, server, new).open().press("Enter")
    corrections = workspace.history(new, "me").corrections
    found = {mention.text: mention.subtype for mention in corrections.annotation.mentions}
    assert (corrections.model, found["raid"], found["killed"]) == ("learning", "Blow", "Harm")
    page.goto(server.url("errors", collection="learning"))
    says(page, "Resolver: tuned · learning")
    says(page, "The model learned from 2 of these 2 documents")
