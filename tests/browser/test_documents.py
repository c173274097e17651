from contextlib import closing
from dataclasses import replace

from playwright.sync_api import expect

from corefcore import formats
from corefcore.workspace import Workspace
from corefcore.workspace.edits import Join, MarkDone, NameHopper, SetNote, SetSubtype
from tests.browser.editor import Editor
from tests.workspace.stories import STORY, start

MARKUP = "<script> **x** $x$ :red[x]"


def upload(page, files, annotator=""):
    payloads = [{"name": n, "mimeType": "text/plain", "buffer": b} for n, b in files.items()]
    with page.expect_response(lambda response: response.request.method == "PUT"):
        page.locator("input[type=file]").set_input_files(payloads)
    page.get_by_role("textbox", name="As the work of annotator").fill(annotator)
    page.get_by_role("button", name="Import", exact=True).click()


def download(page, button):
    with page.expect_download() as started:
        page.get_by_role("button", name=button).click()
    return started.value.path()


def search(page, server, words):
    page.goto(server.url("documents"))
    page.get_by_role("textbox", name="Search").fill(words)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Export 1…")).to_be_visible()


def test_import_reports_failures_and_the_table_finds_and_deletes(server, page):
    page.goto(server.url("documents"))
    texts = {"flood.txt": b"The river rose.", f"{MARKUP}.txt": b"Voters went to the polls."}
    upload(page, texts | {"broken.json": b'{"format": "corefcore", "version": 99}'})
    expect(page.get_by_text("Added 2 documents. Could not be read: 1.")).to_be_visible()
    expect(page.get_by_test_id("stCode")).to_contain_text("broken.json: this is version 99")
    search(page, server, "VOTERS")
    table = page.get_by_test_id("stDataFrame")
    expect(table.get_by_role("gridcell", name=MARKUP, include_hidden=True)).to_be_attached()
    table.click(position={"x": 16, "y": 52})
    page.get_by_role("button", name="Delete…").click()
    confirm = page.get_by_role("button", name="Delete 1 document")
    expect(confirm).to_be_visible()
    assert MARKUP in page.get_by_role("dialog").inner_text().replace("\u2060", "")
    confirm.click()
    expect(page.get_by_text("No document matches")).to_be_visible()
    with closing(Workspace(download(page, "Back up"))) as backup:
        assert backup.document_ids() == ["flood"]


def test_export_and_import_give_the_same_annotation(server, page):
    with closing(Workspace(server.workspace)) as workspace:
        workspace.add_documents([replace(STORY, id="round-trip"), replace(STORY, id="left-out")])
        naming = (NameHopper("raid", MARKUP), SetNote("blast", MARKUP), MarkDone())
        for edit in (start("blast bombing", "raid>killed"), Join(("attack",), "raid"), *naming):
            corrected = workspace.apply("round-trip", "me", edit).annotation
        search(page, server, "round-trip")
        page.get_by_role("button", name="Export 1…").click()
        exported = download(page, "Download 1 document").read_bytes()
        assert formats.load_files({"a.json": exported}).documents[0].annotation == corrected
        page.keyboard.press("Escape")
        page.get_by_role("button", name="Import…").click()
        upload(page, {"round-trip.json": exported}, annotator="courier")
        expect(page.get_by_text("with all work on them kept: 1")).to_be_visible()
        assert workspace.corrected("round-trip", "courier") == corrected
        assert workspace.status("round-trip", "me") == "done"


def test_two_layers_are_compared_and_settled(server, page):
    with closing(Workspace(server.workspace)) as workspace:
        workspace.add_documents([replace(STORY, id="disputed", annotation=None)])
        workspace.apply("disputed", "ann", start("raid attack strike", "raid>killed"))
        workspace.apply("disputed", "bob", start("raid attack | blast bombing"))
    page.goto(server.url("documents", annotator="ann"))
    page.get_by_role("tab", name="Compare layers").click()
    expect(page.get_by_text("over the 1 document that both")).to_be_visible()
    expect(page.locator("[data-metric=MUC] .value")).to_have_text("50.0")
    page.get_by_role("button", name="Settle disagreements").click()
    editor = Editor(page, server, "disputed", "adjudicated").settled().press("q")
    expect(editor.inspector).to_contain_text("Are “raid” and “strike” the same event?")
    editor.press("1", "2", "2")
    expect(editor.root).to_contain_text("Every disagreement is settled")
    assert editor.groups() == "raid attack strike | blast bombing"
    assert not editor.history().annotation.links
    page.get_by_role("button", name="Stop adjudicating").click()
    expect(page.get_by_text("over the 1 document that both")).to_be_visible()
    page.reload()
    expect(page.get_by_text("over the 1 document that both")).to_be_visible()


def test_a_model_trained_on_finished_documents_is_used_at_once(server, page):
    with closing(Workspace(server.workspace)) as workspace:
        workspace.add_documents([replace(STORY, id="lesson", annotation=None)], "Lessons")
        for edit in (start("raid attack"), SetSubtype(("blast",), "Own.Blast"), MarkDone()):
            workspace.apply("lesson", "tutor", edit)
    page.goto(server.url("documents", collection="Lessons", annotator="tutor"))
    page.get_by_role("button", name="Train…").click()
    page.get_by_role("dialog").get_by_role("button", name="Train", exact=True).click()
    expect(page.get_by_text("This tab now uses")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_role("button", name="Resolver: tuned · my-model")).to_be_visible()
    assert "model=my-model" in page.url
    page.goto(server.url(doc="lesson", model="my-model", corrections="off"))
    expect(page.locator(".stepper .mention[title*='Own.Blast']")).to_have_count(1)


def test_hidden_gold_stays_hidden_on_the_analysis_screens(server, page):
    with closing(Workspace(server.workspace)) as workspace:
        workspace.set_blind("blind", True)
    for screen in ("errors", "lab"):
        page.goto(server.url(screen, annotator="blind"))
        expect(page.get_by_role("button", name="Show gold again")).to_be_visible()
        expect(page.locator("[data-metric]")).to_have_count(0)
