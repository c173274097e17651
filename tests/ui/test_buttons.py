"""What a screen does once a button is pressed. Mocks stand in for the widgets."""

from contextlib import closing
from inspect import unwrap
from unittest.mock import MagicMock

import pytest

from corefcore.ui.runtime import navigation, services, tab
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.across import screen as across
from corefcore.ui.screens.documents import compare, team
from corefcore.workspace import Workspace
from tests.workspace.stories import STORY, start


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    with closing(Workspace(tmp_path / "work.sqlite")) as workspace:
        monkeypatch.setattr(services, "workspace", lambda: workspace)
        workspace.add_documents([STORY], "news")
        yield workspace


def test_across_opens_a_hopper_in_ones_own_layer(workspace, monkeypatch):
    session, desk, switch = Session(screen=Screen.ACROSS), MagicMock(), MagicMock()
    session.parameters[Screen.CORRECT] = {"layer": "adjudicated", "settle": "ann bob", "fix": "1"}
    desk.session, desk.view().hopper = session, ("story", "raid")
    monkeypatch.setattr(tab, "current", lambda: session)
    monkeypatch.setattr(navigation, "switch", switch)
    monkeypatch.setattr(across, "_events", MagicMock(return_value={"open": True}))
    unwrap(across._draw)(desk)
    switch.assert_called_once_with(Screen.CORRECT, {"doc": "story", "mention": "raid"})


@pytest.mark.parametrize(("typed", "layer"), [("  ", "adjudicated"), (" final ", "final")])
def test_disagreements_are_settled_into_a_layer_with_a_name(workspace, monkeypatch, typed, layer):
    workspace.apply("story", "ann", start("raid attack"))
    workspace.apply("story", "bob", start("raid strike"))
    drawing = "st", "bound", "control_row", "draw_table", "table_downloads", "_table"
    for name in (*drawing, "open_in_correct"):
        monkeypatch.setattr(compare, name, MagicMock())
    monkeypatch.setattr(compare, "each_with_progress", lambda items, _: items)
    monkeypatch.setattr(Session, "bind", MagicMock())
    session = Session(annotator="ann", screen=Screen.DOCUMENTS)
    session.set_parameter("into", typed)
    compare.comparison(session, "news")
    assert set(workspace.annotators()) == {"ann", "bob", layer}


@pytest.mark.parametrize(
    ("each", "message"),
    [(1, "Assigned 1 document."), (0, "Took away the assignments of 1 document.")],
)
def test_assigning_says_what_it_did(workspace, monkeypatch, each, message):
    widgets, said = MagicMock(), []
    widgets.multiselect.return_value, widgets.number_input.return_value = ["ann"], each
    monkeypatch.setattr(team, "st", widgets)
    monkeypatch.setattr(team, "finish", said.append)
    unwrap(team.assign_dialog)(["story"])
    assert said == [message]
