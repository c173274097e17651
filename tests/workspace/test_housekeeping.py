"""Renaming and merging, assignments, statistics, and what a collection hides."""

from dataclasses import replace

import pytest

from corefcore.core.document import Annotation, Document
from corefcore.core.scheme import EventType, Scheme
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import housekeeping, team
from corefcore.workspace.across.log import Change, EventLog, Pin
from corefcore.workspace.adjudication import begin, changed_sources
from corefcore.workspace.batches import undo_batch
from corefcore.workspace.history import Action
from corefcore.workspace.importing import add_layer
from corefcore.workspace.layers import IMPORTED, documents_in, visible_layers
from corefcore.workspace.setup import Setup
from corefcore.workspace.statistics import corpus_statistics
from tests.workspace.stories import ATTACK, STORY, groups, start


@pytest.fixture
def workspace(workspace):
    workspace.add_documents([replace(STORY, id="two"), Document("bare", "Rain.")], "news")
    workspace.apply("story", "ann", start("raid attack"))
    return workspace


def test_renamed_documents_keep_their_work_their_runs_and_their_place_in_an_import(workspace):
    workspace.save_run("theirs", [STORY])
    assert workspace.document("story").id == "story"
    housekeeping.rename_documents(workspace, {"story": "two", "two": "three"})
    assert workspace.document_ids() == ["two", "three", "bare"]
    assert (workspace.document("two").id, workspace.run("theirs")[0].id) == ("two", "two")
    assert groups(workspace.history("two", "ann")) == "raid attack"
    assert workspace.add_documents([STORY]).ids == ["two"]


@pytest.mark.parametrize("name", ["bare", "x", " ", "harbour-blast"])
def test_a_name_that_is_taken_or_empty_renames_nothing(workspace, name):
    with pytest.raises(CorefcoreError):
        housekeeping.rename_documents(workspace, {"story": "x", "two": name})
    assert workspace.document_ids() == ["story", "two", "bare"]


def test_collections_are_renamed_merged_and_deleted_with_their_schemes(workspace):
    housekeeping.move_documents(workspace, ["two"], "nwes")
    for name in ("news", "nwes"):
        workspace.save_setup(name, Setup(Scheme(name, (EventType("Both"), EventType(name)))))
    housekeeping.rename_collection(workspace, "nwes", "news")
    housekeeping.rename_collection(workspace, "news", "press")
    assert workspace.collections() == ["press"] and workspace.setup("news") == Setup()
    assert [type_.name for type_ in workspace.setup("press").scheme.types] == [
        "Both",
        "news",
        "nwes",
    ]
    housekeeping.delete_collection(workspace, "press")
    assert (workspace.document_ids(), workspace.setup("press")) == ([], Setup())


def test_many_documents_are_marked_done_as_one_step(workspace):
    batch = housekeeping.mark_done(workspace, workspace.document_ids(), "ann", True)
    assert (batch.description, workspace.status("story", "ann")) == (
        "Marked 1 document as done",
        "done",
    )
    undo_batch(workspace, batch)
    assert workspace.status("story", "ann") == "in progress"


def test_an_open_disagreement_stops_marking_as_done_until_the_person_agrees(workspace):
    workspace.apply("two", "bob", start("Raid raid attack strike", "raid>killed attack>wounded"))
    workspace.apply("two", "ann", begin(workspace, "two", "bob", IMPORTED))
    ids = workspace.document_ids()
    assert housekeeping.unsettled(workspace, ids, "ann") == {"two": 1}
    with pytest.raises(CorefcoreError, match="1 disagreement"):
        housekeeping.mark_done(workspace, ids, "ann", True)
    assert {own.status for own in workspace.progress("ann").values()} == {"in progress"}
    housekeeping.mark_done(workspace, ids, "ann", True, even_unsettled=True)
    assert {own.status for own in workspace.progress("ann").values()} == {"done"}
    assert housekeeping.unsettled(workspace, ids, "ann") == {}


def test_merging_annotators_loses_neither_version_and_an_adjudication_follows(workspace):
    for id_ in ("story", "two"):
        workspace.apply(id_, "anna", start("blast bombing"))
    workspace.apply("two", "both", begin(workspace, "two", "anna", IMPORTED))
    team.assign(workspace, ["two"], ["anna"], 1)
    assert housekeeping.rename_annotator(workspace, "anna", "ann") == ["story"]
    assert [
        groups(workspace.history(*layer))
        for layer in (("story", "ann"), ("story", "anna"), ("two", "ann"))
    ] == ["raid attack", "blast bombing", "blast bombing"]
    assert (
        changed_sources(workspace, "two", workspace.history("two", "both").corrections.sources)
        == []
    )
    assert team.assignments(workspace) == {"ann": ["two"]}
    housekeeping.delete_annotator(workspace, "anna")
    assert workspace.annotators() == ["ann", "both"]


def test_documents_are_dealt_out_evenly(workspace):
    team.assign(workspace, workspace.document_ids(), ["a", "b", "c"], 2)
    assert team.assignments(workspace, "news") == {
        "a": ["story", "two"],
        "b": ["story", "bare"],
        "c": ["two", "bare"],
    }
    with pytest.raises(CorefcoreError, match="at least 2"):
        team.assign(workspace, ["story"], ["a", "a"], 2)


def test_an_independent_collection_hides_gold_and_others_from_all_but_the_lead(workspace):
    workspace.apply("story", "bob", start())
    workspace.save_setup("news", Setup(gold=False, other_layers=False, lead="kim"))
    assert (
        visible_layers(workspace, "bob", "news")
        == visible_layers(workspace, "bob", None)
        == ["bob"]
    )
    assert visible_layers(workspace, "kim", "news") == ["ann", "bob", IMPORTED]


def test_statistics_count_what_the_layer_holds(workspace):
    counts = {
        (section, item): n for section, item, n in corpus_statistics(workspace, "news", IMPORTED)
    }
    assert [counts["Corpus", item] for item in ("Documents", "Event mentions", "Hoppers")] == [
        2,
        16,
        8,
    ]
    assert [counts["Hoppers by size", size] for size in "124"] == [4, 2, 2]
    assert (counts["Mentions by type", ATTACK], counts["Links", "Subevent"]) == (12, 4)


def test_tags_are_not_counted_as_words(workspace):
    post = Document("post", '<post author="Kim Lee" id="p1">It rained.</post>', Annotation())
    workspace.add_documents([post], "forum")
    assert ("Corpus", "Words", 2) in corpus_statistics(workspace, "forum", IMPORTED)


def test_documents_that_move_to_a_new_collection_stay_as_hidden_as_they_were(workspace):
    housekeeping.move_documents(workspace, ["bare"], "open")
    hiding = Setup(Scheme("own"), gold=False, other_layers=False, lead="lea")
    workspace.save_setup("news", hiding)
    housekeeping.move_documents(workspace, ["bare", "story"], "week 1")
    assert workspace.setup("week 1") == hiding
    assert visible_layers(workspace, "bob", "week 1") == []
    workspace.save_setup("news", Setup(suggestions=False, lead="lea"))
    housekeeping.move_documents(workspace, ["story", "two"], "week 2")
    assert workspace.setup("week 2") == replace(hiding, suggestions=False)


def test_a_lead_cannot_take_the_name_that_everyone_starts_with(workspace):
    team.show(workspace, "news", "ann", "gold", False)
    with pytest.raises(CorefcoreError, match="Everyone starts as"):
        housekeeping.rename_annotator(workspace, "ann", "me")
    assert workspace.is_blind("me", "news") and workspace.annotators() == ["ann"]


def link(workspace, annotator, event, *ids):
    pins = {id_: [Pin.of([STORY.annotation.by_id["raid"]], event)] for id_ in ids}
    EventLog(workspace, "news", annotator).apply(Change(event, pins, {event: event.title()}))


def events(workspace, annotator):
    documents = documents_in(workspace, annotator, workspace.progress(annotator))
    return {d.id: m.name for d in documents for m in d.annotation.across or ()}


def test_merged_annotators_keep_the_cross_document_events_of_both(workspace):
    workspace.apply("two", "anna", start())
    link(workspace, "ann", "hers", "story")
    link(workspace, "anna", "other", "two")
    assert housekeeping.rename_annotator(workspace, "anna", "ann") == []
    assert events(workspace, "ann") == {"story": "Hers", "two": "Other"}
    assert workspace.annotators() == ["ann"]


@pytest.mark.parametrize("own", [{}, {"story": "Hers"}])
def test_a_version_that_keeps_its_old_name_keeps_its_cross_document_events(workspace, own):
    for id_ in ("story", "two"):
        workspace.apply(id_, "anna", start())
    if own:
        link(workspace, "ann", "hers", "story")
    link(workspace, "anna", "other", "story", "two")
    assert housekeeping.rename_annotator(workspace, "anna", "ann") == ["story"]
    assert events(workspace, "ann") == own | {"two": "Other"}
    assert events(workspace, "anna") == {"story": "Other"}


def test_a_renamed_annotator_can_redo_an_edit_to_cross_document_events(workspace):
    for event in ("first", "second"):
        link(workspace, "ann", event, "story")
    EventLog(workspace, "news", "ann").step(Action.UNDO)
    housekeeping.rename_annotator(workspace, "ann", "Anna")
    EventLog(workspace, "news", "Anna").step(Action.REDO)
    assert events(workspace, "Anna") == {"story": "Second"}


def test_an_annotators_old_copy_does_not_unmend_the_date_of_a_renamed_document(workspace):
    workspace.add_documents([replace(STORY, metadata={"date": "2021-02-02"})])
    housekeeping.rename_documents(workspace, {"story": "new"})
    add_layer(workspace, [replace(STORY, metadata={"date": "2020-01-01"})], "bob", "news")
    assert list(workspace.progress("bob")) == ["new"]
    assert workspace.document("new").metadata == {"date": "2021-02-02"}
