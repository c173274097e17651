"""Edits to events, and all that they must survive."""

from contextlib import closing
from dataclasses import replace

import pytest

from corefcore import Span
from corefcore.core.across import CrossEvent, Place, annotations_of
from corefcore.core.summaries import Summaries
from corefcore.workspace import Workspace, edits, housekeeping
from corefcore.workspace.across.edits import Events
from corefcore.workspace.across.log import EventLog
from corefcore.workspace.corrections import Origin
from corefcore.workspace.history import Action
from corefcore.workspace.layers import documents_in
from corefcore.workspace.log import StaleEdit
from tests.across.told import events, told

GOLD = [
    told("a", "a big raid:a and that raid:a or the swoop:a led to arrests:b"),
    told("b", "the bust:a led to a fine:c"),
    told("c", "they were held:b after a search:a"),
]
RAID, ARRESTS, BUST, FINE, HELD, SEARCH = (
    Place(name[0], name[1:]) for name in ("aE1", "aE4", "bE1", "bE2", "cE1", "cE2")
)


class Desk:
    def __init__(self, path):
        self.workspace, self.collection, self.who = Workspace(path), "news", "ann"

    @property
    def log(self):
        return EventLog(self.workspace, self.collection, self.who)

    def documents(self):
        return documents_in(self.workspace, self.who, self.workspace.document_ids(self.collection))

    def events(self):
        summaries = Summaries(self.documents())
        return Events(summaries, self.log.placement(summaries.annotations))

    def do(self, edit, *arguments):
        self.log.apply(getattr(self.events(), edit)(*arguments))

    def run(self, *groups):
        self.do("run", [CrossEvent(tuple(group)) for group in groups])

    def shared(self):
        """The events in several documents, as an export has them."""
        return [" ".join(e) for e in events(self.documents()) if len({m[0] for m in e}) > 1]


@pytest.fixture
def desk(tmp_path):
    desk = Desk(tmp_path / "work.sqlite")
    desk.workspace.add_documents(GOLD, "news")
    for document in GOLD:
        desk.workspace.apply(document.id, "ann", edits.Start(Origin.IMPORTED, document.annotation))
    desk.run([RAID, BUST], [FINE, HELD])
    with closing(desk.workspace):
        yield desk


RAIDS = "a:raid a:raid a:swoop"
START = [f"{RAIDS} b:bust", "b:fine c:held"]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (("attach", HELD, ARRESTS), ["a:arrests c:held", START[0]]),
        (("attach", SEARCH, BUST), [f"{RAIDS} b:bust c:search", START[1]]),
        (("split", [FINE]), START[:1]),
        (("merge", HELD, RAID), [f"{RAIDS} b:bust b:fine c:held"]),
        (("accept", HELD), START),
    ],
)
def test_an_edit_is_saved_undone_and_redone(desk, edit, expected):
    desk.do(*edit)
    again = Desk(desk.workspace.path)
    with closing(again.workspace):
        assert again.shared() == expected
        again.log.step(Action.UNDO)
        assert desk.shared() == START
        assert desk.events().corrected() == []
    desk.log.step(Action.REDO)
    assert desk.shared() == expected


def test_a_new_edit_ends_redo_and_the_start_is_never_undone(desk):
    desk.do("split", [FINE])
    for _ in range(3):
        desk.log.step(Action.UNDO)
    desk.do("name", RAID, "Dock raid")
    desk.log.step(Action.REDO)
    assert desk.shared() == START


def test_several_hoppers_split_off_together_and_the_name_stays(desk):
    desk.do("name", RAID, "  Dock\nraid ")
    desk.do("merge", RAID, HELD)
    desk.do("split", [FINE, HELD])
    assert desk.shared() == START
    assert [(e.name, e.hoppers) for e in desk.events().all if e.name] == [
        ("Dock raid", (RAID, BUST))
    ]


@pytest.mark.parametrize(
    "edit",
    [
        ("attach", RAID, BUST),
        ("split", [RAID, BUST]),
        ("split", [RAID, FINE]),
        ("split", []),
        ("name", RAID, "x" * 500),
        ("accept", Place("a", "E99")),
    ],
)
def test_a_senseless_edit_is_refused(desk, edit):
    with pytest.raises(edits.Refusal):
        desk.do(*edit)


def test_an_edit_from_a_stale_screen_is_refused(desk):
    seen = desk.log.position().version
    desk.do("split", [FINE])
    with pytest.raises(StaleEdit):
        desk.log.apply(desk.events().accept(RAID), seen)


def test_a_run_replaces_the_last_but_no_correction(desk):
    desk.do("name", HELD, "The fine")
    assert desk.events().corrected() == [[FINE, HELD]]
    desk.run([ARRESTS, FINE, HELD])
    assert desk.shared() == ["a:arrests b:fine c:held"]
    assert {m.name for a in annotations_of(desk.documents()).values() for m in a.across} == {
        "The fine"
    }
    desk.run([FINE, HELD])
    assert desk.shared() == START[1:]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (edits.Split(("E1",)), "a:raid a:swoop b:bust"),  # the larger part keeps the event
        (edits.Join(("E1",), "E4", whole=True), f"a:arrests {RAIDS} b:bust"),
        (edits.DeleteMentions(("E1", "E2")), "a:swoop b:bust"),
        (edits.SetSpan("E1", Span.of(2, 10)), "a:big raid a:raid a:swoop b:bust"),
    ],
)
def test_a_correction_survives_an_edit_inside_a_document(desk, edit, expected):
    desk.do("accept", RAID)
    desk.workspace.apply("a", "ann", edit)
    assert desk.shared() == [expected, START[1]]
    desk.workspace.step("a", "ann", Action.UNDO)
    assert desk.shared() == START


def test_a_correction_survives_the_deletion_of_the_document_that_it_named(desk):
    desk.do("attach", SEARCH, RAID)
    desk.do("name", RAID, "Dock raid")
    desk.workspace.delete_documents(["a"])
    assert desk.shared() == ["b:bust c:search", START[1]]
    assert desk.events().all[0].name == "Dock raid"
    desk.log.step(Action.UNDO)
    desk.log.step(Action.UNDO)
    assert desk.shared() == START[1:]


def test_events_follow_a_renamed_document_collection_and_annotator(desk):
    desk.do("split", [FINE])
    housekeeping.rename_documents(desk.workspace, {"b": "z"})
    housekeeping.rename_collection(desk.workspace, "news", "press")
    housekeeping.rename_annotator(desk.workspace, "ann", "anna")
    desk.collection, desk.who = "press", "anna"
    assert desk.shared() == [f"{RAIDS} z:bust"]
    assert desk.log.position().undo.startswith("Detached “fine”")
    housekeeping.delete_collection(desk.workspace, "press")
    assert not desk.log.position().started


def test_imported_events_can_be_taken_over(desk):
    named = replace(GOLD[1].annotation.across[0], name="Dock raid")
    desk.do("adopt", annotations_of(GOLD) | {"b": replace(GOLD[1].annotation, across=(named,))})
    assert events(desk.documents()) == events(GOLD)
    assert desk.events().all[0].name == "Dock raid"


def test_a_hopper_knows_where_else_it_is_told(desk):
    desk.do("attach", HELD, ARRESTS)
    shared = [own for own in desk.log.tellings().values() if len(own) > 1]
    assert shared == [{"a": "raid", "b": "bust"}, {"a": "arrests", "c": "held"}]
