import csv
from contextlib import closing
from dataclasses import replace

from playwright.sync_api import expect

from benchmarks.app_server import settle
from corefcore import formats
from corefcore.workspace import Workspace, shelf
from corefcore.workspace.edits import Join, MarkDone, NameHopper, SetNote, SetSubtype, Split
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
from tests.workspace.stories import STORY, start


def search(page, words):
    enter(page, "Search", words)
    expect(page.get_by_role("button", name="Export 1…")).to_be_visible()


def test_import_reports_failures_and_the_table_finds_and_deletes(server, page):
    page.goto(server.url("documents"))
    texts = {"flood.txt": b"The river rose.", f"{MARKUP}.txt": b"Voters went to the polls."}
    upload(page, texts | {"broken.json": b'{"format": "corefcore", "version": 99}'})
    says(page, "Found 2 documents")
    press(page, "Import", exact=True)
    says(page, "Added 2 documents. Could not be read: 1.")
    expect(page.get_by_test_id("stCode")).to_contain_text("written by a newer corefcore")
    search(page, "VOTERS")
    table = page.get_by_test_id("stDataFrame")
    expect(table.get_by_role("gridcell", name=MARKUP, include_hidden=True)).to_be_attached()
    table.click(position={"x": 16, "y": 52})
    press(page, "Manage 1")
    page.get_by_role("menuitem", name="Delete…").click()
    says(page, "go for good")
    assert MARKUP in shown_text(page.get_by_role("dialog"))
    press(page, "Delete 1 document")
    says(page, "No document matches")
    with closing(Workspace(download(page, "Back up"))) as backup:
        assert backup.document_ids() == ["flood"]


def test_a_person_says_which_spans_are_events_and_which_links_are_coreference(server, page):
    page.goto(server.url("documents"))
    spans = "T1\tProtest 2 7\tmarch\nT2\tPlace 11 15\tRome\nT3\tProtest 21 26\trally\n"
    files = {"rome.txt": "A march in Rome. The rally grew.", "rome.ann": spans}
    files["rome.ann"] += "R1\tAlike Arg1:T1 Arg2:T3\n"
    press(page, "Import…")
    upload(page, {name: text.encode() for name, text in files.items()})
    says(page, "with 0 event mentions")
    choose(page, "Events", "Protest")
    choose(page, "Coreference", "Alike")
    says(page, "with 2 event mentions")
    press(page, "Import", exact=True)
    says(page, "Added 1 document.")
    with opened(server) as workspace:
        gold = workspace.document("rome").annotation
    assert [[gold.by_id[id_].text for id_ in hopper] for hopper in gold.hoppers] == [
        ["march", "rally"]
    ]


def test_export_and_import_give_the_same_annotation(server, page):
    with opened(server) as workspace:
        workspace.add_documents([replace(STORY, id="round-trip"), replace(STORY, id="left-out")])
        naming = (NameHopper("raid", MARKUP), SetNote("blast", MARKUP), MarkDone())
        for edit in (start("blast bombing", "raid>killed"), Join(("attack",), "raid"), *naming):
            corrected = workspace.apply("round-trip", "me", edit).annotation
        page.goto(server.url("documents"))
        search(page, "round-trip")
        press(page, "Export 1…")
        exported = download(page, "Download 1 document").read_bytes()
        assert formats.load_files({"a.json": exported}).documents[0].annotation == corrected
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
        press(page, "Import…")
        upload(page, {"round-trip.json": exported})
        enter(page, "As the work of annotator", "courier")
        press(page, "Import", exact=True)
        says(page, "with all work on them kept: 1")
        assert workspace.corrected("round-trip", "courier") == corrected
        assert workspace.status("round-trip", "courier") == "done"


def test_the_table_of_events_has_corrections_where_there_are_any_and_metadata(server, page):
    text = "Rebels killed 12 soldiers in Goma on Saturday."
    article = replace(STORY, id="goma", text=text, annotation=None)
    with opened(server) as workspace:
        dated = replace(article, metadata={"date": "2021-03-08", "outlet": "Wire"})
        workspace.add_documents([dated, replace(STORY, id="port")], "Articles")
        workspace.apply("port", "me", start("raid blast"))
    page.goto(server.url("documents", collection="Articles"))
    press(page, "Table of events…")
    with download(page, "Download 2 documents").open(encoding="utf-8-sig") as file:
        rows = {(row["document"], row["triggers"]): row for row in csv.DictReader(file)}
    row = next(row for (id_, _), row in rows.items() if id_ == "goma" and row["Victim"])
    assert (row["outlet"], row["date_from"]) == ("Wire", "2021-03-06")
    assert "soldiers" in row["Victim"]
    assert rows["port", "raid; blast"]["mentions"] == "2"
    assert rows["port", "wounded"]["Victim"] == "five"


def test_two_layers_are_settled_and_the_table_says_when_that_is_out_of_date(server, page):
    with opened(server) as workspace:
        workspace.add_documents([replace(STORY, id="disputed", annotation=None)], "Disputes")
        workspace.apply("disputed", "ann", start("raid attack strike", "raid>killed"))
        workspace.apply("disputed", "bob", start("raid attack | blast bombing"))
    page.goto(server.url("documents", annotator="ann", collection="Disputes"))
    press(page, "Compare layers", "tab")
    says(page, "Over the 1 document")
    press(page, "Settle disagreements")
    editor = Editor(page, server, "disputed", "adjudicated").settled().press("q")
    expect(editor.inspector).to_contain_text("“strike”")
    editor.inspector.locator(".question .row").first.dblclick()
    assert editor.settled().history().revision == 2
    page.reload()
    editor.settled().press("q", "2", "2")
    expect(editor.root).to_contain_text("Every disagreement is settled")
    assert editor.groups() == "raid attack strike | blast bombing"
    assert not editor.history().annotation.links
    with opened(server) as workspace:
        workspace.apply("disputed", "bob", Split(("raid",)))
    press(page, "Stop adjudicating")
    expect(page.get_by_role("gridcell", name="out of date", include_hidden=True)).to_be_attached()
    press(page, "Settle disagreements")
    says(page, "This document has a version there already")
    assert editor.history().revision == 4
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_have_count(0)
    press(page, "Correct", "link")
    expect(editor.root).to_have_attribute("data-revision", "1")  # ann's own layer again


def test_a_double_click_on_train_makes_one_model_which_is_used_at_once(server, page):
    with opened(server) as workspace:
        workspace.add_documents([replace(STORY, id="lesson", annotation=None)], "Lessons")
        for edit in (start("raid attack"), SetSubtype(("blast",), "Own.Blast"), MarkDone()):
            workspace.apply("lesson", "tutor", edit)
    page.goto(server.url("documents", collection="Lessons", annotator="tutor"))
    press(page, "Train…")
    page.get_by_role("dialog").get_by_role("button", name="Train", exact=True).dblclick()
    says(page, "This tab now uses “my-model”")
    says(page, "non-commercial")
    assert [name for name in shelf.models() if name.startswith("my-model")] == ["my-model"]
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


def test_compare_layers_keeps_its_pair_and_follows_the_collection(server, page):
    with opened(server) as workspace:
        for collection, names in (("North", "abc"), ("South", "cd")):
            workspace.add_documents([replace(STORY, id=collection)], collection)
            for name in names:
                workspace.apply(collection, name, start())
    query = {"view": "Compare layers", "collection": "North", "layers": '["a"]'}
    page.goto(server.url("documents", **query))
    choose(page, "Compare", "c")
    pairs = page.locator("table.figures").last.locator("tbody td:first-child")
    expect(pairs).to_have_text(["a and c"])
    settle(page)
    page.reload()
    expect(pairs).to_have_text(["a and c"])
    choose(page, "Collection", "South")
    expect(pairs).to_have_text(["c and d"])
