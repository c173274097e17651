"""Search, and bulk edits of its hits."""

from contextlib import closing
from dataclasses import replace

import pytest

from corefcore.core.document import Document, Link
from corefcore.workspace import Workspace, bulk, edits
from corefcore.workspace.batches import last_batch, undo_batch
from corefcore.workspace.layers import IMPORTED
from corefcore.workspace.log import StaleEdit
from corefcore.workspace.search import Query, in_context, search
from tests.workspace.stories import ATTACK, STORY, groups, links, span, start

IDS = ("story", "copy")


@pytest.fixture
def workspace(workspace):
    workspace.add_documents(
        [replace(STORY, id="copy"), Document("new", "İ: ships SINK. A craid (a+b).")], "news"
    )
    workspace.add_documents([replace(STORY, id="elsewhere")], "blogs")
    for id_ in IDS:
        workspace.apply(
            id_,
            "ann",
            start("Raid raid attack strike | blast bombing", "raid>killed attack>wounded"),
        )
    for edit in (
        edits.SetNote("blast", "Check THIS"),
        edits.SetRealis(("bombing",), "Other"),
        edits.AddArgument("killed", span("two"), "Victim"),
        edits.AddMention(span("talks"), "Chat"),
    ):
        workspace.apply("copy", "ann", edit)
    return workspace


def hits(workspace, layers=("ann",), **query):
    return search(workspace, "news", Query(layers, **query))


def found(workspace, **query):
    return [
        f"{h.document_id} {in_context(text, h)[1]}{'' if h.mention else '?'}"
        for h in hits(workspace, **query)
        for text in [workspace.document(h.document_id).text]
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"words": "RAID"}, ["story Raid", "story raid", "copy Raid", "copy raid"]),
        ({"words": "sink", "any_form": True}, ["story sank?", "copy sank?", "new SINK?"]),
        ({"words": "kill", "any_form": True, "role": "victim"}, ["copy killed"]),
        ({"words": "ship*"}, ["story ship?", "copy ship?", "new ships?"]),
        ({"words": "a  ship"}, ["story a ship?", "copy a ship?"]),
        ({"words": "(a+b)"}, ["new (a+b)?"]),
        ({"subtype": "life_injure"}, ["story wounded", "copy wounded"]),
        ({"realis": "Other"}, ["copy bombing"]),
        ({"note": "this"}, ["copy blast"]),
        ({"note": "*"}, ["copy blast"]),
        ({"outside_scheme": True}, ["copy talks"]),
        ({"layers": ("bob", "ann"), "words": "talks"}, ["story talks?", "copy talks"]),
        ({"layers": (IMPORTED,), "words": "talks"}, ["story talks?", "copy talks?"]),
    ],
)
def test_each_condition(workspace, query, expected):
    assert found(workspace, **query) == expected


def test_disagreements_are_found_and_told(workspace):
    assert found(workspace, differs_from=IMPORTED) == ["copy killed", "copy bombing", "copy talks"]
    for edit in (
        edits.Split(("blast",)),
        edits.DeleteMentions(("strike",)),
        edits.RemoveLink(Link("subevent", "raid", "killed")),
    ):
        workspace.apply("story", "ann", edit)
    assert [
        hit.why for hit in hits(workspace, differs_from=IMPORTED) if hit.document_id == "story"
    ] == [
        "another parent in imported annotation",
        f"only in imported annotation, as {ATTACK}",
        *["another hopper in imported annotation"] * 2,
    ]


@pytest.mark.parametrize(
    ("action", "words", "expected"),
    [
        (bulk.Retype("Raid"), "raid", "Raid raid attack strike | blast bombing"),
        (bulk.Retype("Raid", split=True), "raid", "Raid raid | attack strike | blast bombing"),
        (bulk.Delete(), "raid", "attack strike | blast bombing"),
        (bulk.Mark("Sinking"), "sank", "Raid raid attack strike | blast bombing"),
    ],
)
def test_a_bulk_edit_is_previewed_survives_a_restart_and_is_one_undo(
    workspace, action, words, expected
):
    before = [workspace.corrected(id_, "ann") for id_ in IDS]
    preview = bulk.preview(workspace, hits(workspace, words=words), action)
    assert [workspace.corrected(id_, "ann") for id_ in IDS] == before
    preview.apply(workspace, "ann")
    with closing(Workspace(workspace.path)) as again:
        assert [groups(again.history(id_, "ann")) for id_ in IDS] == [expected] * 2
        assert not any(map(action.applies_to, hits(again, words=words)))
        assert all(again.corrected(id_, "ann") not in before for id_ in IDS)
        again.apply("copy", "ann", edits.SetNote("wounded", "later"))
        undo_batch(again, last_batch(again, "ann"))
        assert last_batch(again, "ann") is None and again.corrected("story", "ann") == before[0]
        copy = again.apply("copy", "ann", edits.SetNote("wounded", ""))
        assert set(copy.annotation.mentions) == set(before[1].mentions)
        assert copy.annotation.hoppers == before[1].hoppers and len(links(copy).split()) == 2
        assert copy.entries[-1].description == "Removed the note on “wounded”"


def test_a_bulk_edit_does_nothing_if_a_document_changed_after_the_preview(workspace):
    preview = bulk.preview(workspace, hits(workspace, words="raid"), bulk.Delete())
    workspace.apply("copy", "ann", edits.SetNote("raid", "mine"))
    with pytest.raises(StaleEdit):
        preview.apply(workspace, "ann")
    assert (
        len(hits(workspace, words="raid", subtype=ATTACK)) == 4
        and last_batch(workspace, "ann") is None
    )


def test_documents_that_are_not_started_are_skipped_or_begun(workspace):
    chosen = hits(workspace, words="sink")
    assert bulk.preview(workspace, chosen, bulk.Mark("X")).skipped == [
        ("new", "ann", "ann has not started this document.")
    ]
    blank = edits.Start("scratch", STORY.annotation.keeping([]))
    batch = bulk.preview(workspace, chosen, bulk.Mark("X"), lambda _: blank).apply(workspace, "ann")
    assert found(workspace, subtype="X") == ["new SINK"]
    undo_batch(workspace, batch)
    assert workspace.status("new", "ann") == "new"


def test_either_apostrophe_finds_the_other(workspace):
    workspace.add_documents([Document("quotes", "A coup d’état, or coup d'état.")], "news")
    assert [len(hits(workspace, words=words)) for words in ("d'état", "d’état")] == [2, 2]


@pytest.mark.parametrize(
    ("text", "words", "expected"),
    [
        ("Breathe the air.", "the *", "the air"),
        ("An e\u0301meute.", "émeute", "e\u0301meute"),
    ],
)
def test_no_whole_word_is_missed(workspace, text, words, expected):
    workspace.add_documents([Document("odd", text)], "news")
    assert found(workspace, words=words)[-1] == f"odd {expected}?"


def test_a_document_counts_once_however_many_of_its_layers_change(workspace):
    workspace.apply("story", "bob", start())
    found = search(workspace, "news", Query(("ann", "bob"), "killed"))
    preview = bulk.preview(workspace, found, bulk.Delete())
    assert preview.description == "Deleted 3 mentions in 2 documents and 2 layers"
    assert ("story", "bob", "Deleted “killed”") in preview.lines


def test_words_in_a_document_that_nobody_has_started_are_found_once(workspace):
    workspace.apply("story", "bob", start())
    (hit,) = search(workspace, "news", Query(("ann", "bob"), "sink"))
    assert (hit.document_id, hit.mention) == ("new", None)
