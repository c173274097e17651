"""The Correct screen's server side, without a browser."""

from dataclasses import replace
from itertools import count

import pytest

from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.correct.desk import Desk
from corefcore.ui.screens.correct.view import editor_view
from corefcore.workspace.adjudication import begin
from corefcore.workspace.live_scores import Scoreboard
from tests.workspace.stories import GOLD, STORY, groups, start

numbers = count()


@pytest.fixture
def desk_for(workspace, monkeypatch):
    monkeypatch.setattr(services, "workspace", lambda: workspace)
    workspace.add_documents([replace(STORY, id="no-text", text="")], "news")
    return lambda id_, name="ann": Desk(Session(id_, annotator=name), id_, name)


def send(desk, op, **fields):
    desk.handle({"id": f"key-{next(numbers)}", "op": op, "seen": desk.history().revision} | fields)
    return desk.reply


def test_annotation_without_its_text_can_still_be_corrected(desk_for):
    desk = desk_for("no-text")
    assert [choice["origin"] for choice in editor_view(desk, {}, True)["starts"]] == [
        "imported"
    ] * 2
    send(desk, "start", origin="imported", bare=True)
    send(desk, "move", mentions=["attack"], target="raid")
    view = editor_view(desk, {}, True)
    assert groups(desk.history()) == "raid attack"
    assert len(view["parts"]["text"]) == len(GOLD.mentions)


def test_a_request_resent_to_a_restarted_server_is_not_applied_again(desk_for):
    send(desk_for("no-text"), "start", origin="imported")
    request = {"id": "lost", "op": "delete", "mentions": ["raid"], "seen": 1}
    for desk in (desk_for("no-text"), desk_for("no-text")):
        desk.handle(request)
        assert (desk.reply["message"], desk.history().revision) == ("Deleted “raid”", 2)


def test_only_changed_parts_are_sent_again(desk_for):
    desk = desk_for("no-text")
    send(desk, "start", origin="imported")
    have = editor_view(desk, {}, True)["versions"]
    send(desk, "split", mentions=["raid"])
    assert editor_view(desk, have, False)["parts"] == {}
    send(desk, "realis", mentions=["raid"], realis="Other")
    assert editor_view(desk, have, False)["parts"].keys() == {"mentions"}


def test_a_blind_annotator_is_sent_nothing_of_gold(desk_for, workspace):
    workspace.set_blind("ann", True)
    desk = desk_for("no-text")
    send(desk, "start", origin="imported", bare=True)
    view = editor_view(desk, {}, True)
    assert view["gold"] is None and view["scores"]["document"] is None
    assert all(choice["bare"] for choice in view["starts"])


def test_an_adjudicator_is_offered_the_same_two_layers_on_the_next_document(desk_for, workspace):
    for id_ in ("story", "no-text"):
        workspace.apply(id_, "ann", start("raid attack"))
        workspace.apply(id_, "bob", start())
    workspace.apply("story", "both", begin(workspace, "story", "ann", "bob"))
    desk = desk_for("no-text", "both")
    assert editor_view(desk, {}, True)["starts"][0]["label"] == "What ann and bob agree on"
    send(desk, "start", origin="agreement")
    (dispute,) = editor_view(desk, {}, True)["queue"]
    send(desk, "settle", key=dispute["key"], choice=0)
    assert groups(desk.history()) == "raid attack"


def test_a_large_collection_is_scored_a_little_at_a_time(workspace):
    for id_ in workspace.add_documents(replace(STORY, id=str(n)) for n in range(4)).ids:
        workspace.apply(id_, "ann", start("raid attack"))
    board, started = Scoreboard(workspace, "ann", lambda gold: gold), workspace.progress("ann")
    pooled = [board.collection("0", started, seconds=-1) for _ in range(3)]
    assert [(p.waiting, p.documents) for p in pooled] == [(2, 1), (1, 1), (0, 4)]
