"""What a collection hides stays hidden on the screens around the editor."""

import sys
from contextlib import closing

import pytest
from streamlit.testing.v1 import AppTest

from corefcore.ui.runtime import services
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.documents import bulk_edit, compare
from corefcore.ui.screens.exercises import screen as exercises
from corefcore.workspace import Workspace
from corefcore.workspace.exercises.records import Task
from corefcore.workspace.exercises.working import begin
from corefcore.workspace.samples import SAMPLE_COLLECTION
from corefcore.workspace.search import Hit
from corefcore.workspace.setup import Setup
from tests.workspace.exercises.lessons import STORM, set_in
from tests.workspace.stories import STORY, start


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    with closing(Workspace(tmp_path / "work.sqlite")) as workspace:
        workspace.add_documents([STORY], "news")
        monkeypatch.setattr(services, "workspace", lambda: workspace)
        yield workspace


def drawn(draw, *arguments):
    def script(draw, arguments):
        draw(*arguments)

    # Streamlit leaves its script as `__main__`, which later tests' child processes would run.
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "__main__", sys.modules["__main__"])
        app = AppTest.from_function(script, default_timeout=60, args=(draw, arguments)).run()
    assert not app.exception
    return app


@pytest.mark.parametrize(("who", "offered"), [("ann", False), ("lea", True)])
def test_only_those_who_see_others_work_can_settle_into_another_layer(
    workspace, monkeypatch, who, offered
):
    monkeypatch.setattr(compare, "draw_table", lambda *_: None)
    workspace.apply("story", "ann", start())
    workspace.save_setup("news", Setup(other_layers=False, lead="lea"))
    app = drawn(compare.comparison, Session(annotator=who), "news")
    assert app.dataframe
    assert ("Settle disagreements" in [button.label for button in app.button]) == offered
    assert ("Left to settle" in app.dataframe[0].value) == offered


@pytest.mark.parametrize(("layer", "offered"), [("ann", False), ("lea", True)])
def test_a_bulk_edit_starts_a_layer_only_from_what_its_annotator_may_see(workspace, layer, offered):
    workspace.save_setup("news", Setup(suggestions=False, lead="lea"))
    hits = [Hit("story", layer, ((0, 3),), None)]
    (ways,) = drawn(bulk_edit._origin_picker, Session(annotator="lea"), hits).selectbox
    assert ("Start from the resolver's output" in ways.options) == offered


def test_a_student_works_on_their_own_tree_and_never_on_the_resolvers(workspace):
    kept = set_in(workspace, Task.HIERARCHY, [STORM])
    (id_,) = begin(workspace, kept, "Ann")
    asked = {Screen.EXERCISES: {"exercise": kept.exercise.id, "view": "Work"}}
    session = Session(
        id_, annotator="Ann", keep_corrections=False, screen=Screen.EXERCISES, parameters=asked
    )
    own = []
    drawn(exercises.exercises, session, {Task.HIERARCHY: lambda s: own.append(s.keep_corrections)})
    assert own == [True]


def test_a_sample_that_nobody_has_begun_follows_its_collection(workspace):
    workspace.save_setup(SAMPLE_COLLECTION, Setup(suggestions=False, gold=False, lead="lea"))
    session = Session("river-flood", annotator="ann")
    assert not session.suggestions_shown and session.visible_gold is None
