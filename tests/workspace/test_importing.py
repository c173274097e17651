from dataclasses import replace

import pytest

from corefcore import formats
from corefcore.core.document import Membership
from corefcore.workspace.edits import MarkDone, Start
from corefcore.workspace.importing import collection_after, import_documents
from corefcore.workspace.layers import documents_in
from corefcore.workspace.samples import sample
from tests.inline import marked

GOLD = replace(marked("A {raid||a} began. The {raid||a} ended."), id="story")
APART = replace(GOLD, annotation=replace(GOLD.annotation, hoppers=()))


@pytest.fixture
def workspace(workspace):
    workspace.delete_documents(workspace.document_ids())
    return workspace


def file_of(document, format_name):
    return formats.to_download([document], format_name)[1]


def test_two_corpora_from_zips_of_one_name_are_not_pooled(workspace):
    for file_name in ("a.txt", "b.txt", "b.txt", "a.txt"):
        report = formats.load_files({file_name: file_name.encode()})
        import_documents(workspace, report, collection_after(workspace, "dev", report))
    assert {x.id: x.collection for x in workspace.listings()} == {"a": "dev", "b": "dev 2"}
    assert collection_after(workspace, "dev", report) == "dev"


def upload(workspace, files, annotator=""):
    return import_documents(workspace, formats.load_files(files, False), "news", annotator)


def test_numbered_files_come_in_natural_order(workspace):
    names = ["Story 1", "story 10", "story 2", "story"]
    outcome = upload(workspace, {f"{name}.txt": name.encode() for name in names})
    assert outcome.ids == ["story", "Story 1", "story 2", "story 10"]
    assert workspace.document_ids("news") == outcome.ids


@pytest.mark.parametrize("together", [True, False])
def test_a_tbf_about_documents_with_gold_is_kept_as_a_run(workspace, together):
    gold, run = {"gold.json": file_of(GOLD, "json")}, {"a-system.tbf": file_of(APART, "tbf")}
    for files in [run | gold] if together else [gold, run]:
        outcome = upload(workspace, files)
    assert (outcome.runs, outcome.warnings) == (["a-system"], [])
    assert "Compare runs" in outcome.summary
    assert workspace.document("story").annotation == GOLD.annotation
    assert workspace.run("a-system")[0].annotation.hoppers == APART.annotation.hoppers
    assert upload(workspace, run).runs == ["a-system"]
    assert upload(workspace, {"a-system.tbf": file_of(GOLD, "tbf")}).runs == ["a-system 2"]
    assert workspace.document_ids("news") == ["story"]


def test_two_systems_in_one_upload_are_two_runs(workspace):
    files = {"one.tbf": file_of(APART, "tbf"), "two.tbf": file_of(GOLD, "tbf")}
    assert upload(workspace, files | {"gold.json": file_of(GOLD, "json")}).runs == ["one", "two"]


@pytest.mark.parametrize("annotator", ["", "ann"])
def test_a_tbf_joins_a_text_that_came_earlier(workspace, annotator):
    upload(workspace, {"story.txt": GOLD.text.encode()})
    assert upload(workspace, {"events.tbf": file_of(GOLD, "tbf")}, annotator).added == 0
    gold, layer = workspace.document("story").annotation, workspace.corrected("story", "ann")
    assert (layer if annotator else gold).hoppers == GOLD.annotation.hoppers
    assert (gold if annotator else layer) is None


def test_a_tbf_about_another_text_stays_apart(workspace):
    upload(workspace, {"story.txt": b"Nothing at all happened in this other story."})
    assert upload(workspace, {"events.tbf": file_of(GOLD, "tbf")}).ids == ["story-2"]
    assert workspace.document("story").annotation is None


def test_work_on_a_sample_leaves_it_its_gold(workspace):
    original = sample("harbour-blast")
    work = replace(original, annotation=replace(original.annotation, hoppers=(), links=()))
    upload(workspace, {"work.json": file_of(work, "json")}, "ann")
    assert workspace.document("harbour-blast") == original
    assert workspace.corrected("harbour-blast", "ann") == work.annotation


def test_a_file_with_a_samples_id_does_not_hide_it(workspace):
    assert upload(workspace, {"harbour-blast.txt": b"Another story."}).ids == ["harbour-blast-2"]
    assert workspace.document("harbour-blast") == sample("harbour-blast")


def test_done_marks_and_metadata_survive_export_and_import(workspace):
    workspace.add_documents(
        [replace(GOLD, annotation=None, metadata={"date": "2021", "by": "Kim"})]
    )
    workspace.add_documents([replace(GOLD, metadata={"date": "2022", "title": "Raid"})])
    for edit in (Start("imported", GOLD.annotation), MarkDone()):
        workspace.apply("story", "ann", edit)
    (exported,) = documents_in(workspace, "ann", ["story"])
    workspace.delete_documents(["story"])
    upload(workspace, {"story.json": file_of(exported, "json")}, "bob")
    assert workspace.status("story", "bob") == "done"
    assert workspace.document("story").metadata == {"date": "2022", "by": "Kim", "title": "Raid"}


def test_a_mended_date_is_taken_and_an_annotators_older_copy_does_not_undo_that(workspace):
    upload(workspace, {"news.csv": b"id,date,text\nstory,03/04/2021,A raid began."})
    older = file_of(workspace.document("story"), "json")
    outcome = upload(workspace, {"news.csv": b"id,date,text\nstory,2021-04-03,A raid began."})
    assert "Updated the metadata of 1 document." in outcome.summary
    assert "Updated" not in upload(workspace, {"work.json": older}, "ann").summary
    assert workspace.document("story").metadata == {"date": "2021-04-03"}


def test_gold_from_another_tool_leaves_a_text_its_headline_and_genre(workspace):
    workspace.add_documents([replace(GOLD, annotation=None, genre="forum", headline=(0, 13))])
    upload(workspace, {"brat.zip": file_of(GOLD, "brat")})
    stored = workspace.document("story")
    assert (len(stored.annotation.mentions), stored.genre, stored.headline) == (2, "forum", (0, 13))


def test_an_annotators_cross_document_events_come_with_their_work(workspace):
    across = (Membership(GOLD.annotation.mentions[0].id, "raid", "The raid"),)
    linked = replace(GOLD, annotation=replace(GOLD.annotation, across=across))
    for id_ in ("story", "sequel", "story"):
        file = file_of(replace(linked, id=id_), "json")
        assert upload(workspace, {"work.json": file}, "ann").warnings == []
    exported = documents_in(workspace, "ann", ["story", "sequel"])
    assert [document.annotation.across for document in exported] == [across, across]
