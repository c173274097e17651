"""A score on a document that its model learned from says so, and no other does."""

from contextlib import closing
from dataclasses import replace

import pytest

from corefcore.providers.manifest import MANIFEST, Manifest, Training, text_digest
from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.across.collection import Sources, count_seen
from corefcore.workspace import Workspace, shelf
from corefcore.workspace.corrections import Origin
from corefcore.workspace.setup import Setup
from tests.ui.test_correct_exchange import Tab
from tests.workspace.stories import STORY, TEXT, start


@pytest.fixture
def workspace(tmp_path, monkeypatch):
    """The collection's model learned from “story” and “bare”, which lacks gold, but not “new”."""
    folder = tmp_path / "models" / "learned"
    folder.mkdir(parents=True)
    Manifest(base="encoder", training=Training("0", 0, [text_digest(TEXT)], [])).write(folder)
    monkeypatch.setattr(shelf, "data_folder", lambda: tmp_path)
    bare, new = (
        replace(STORY, id="bare", annotation=None),
        replace(STORY, id="new", text=TEXT + "!"),
    )
    with closing(Workspace(tmp_path / "work.sqlite")) as workspace:
        monkeypatch.setattr(services, "workspace", lambda: workspace)
        workspace.add_documents([STORY, bare, new], "news")
        workspace.save_setup("news", Setup(model="learned"))
        yield workspace


def note_in_correct(id_):
    seen = Tab(id_).view.work.scores.seen
    return seen and seen.text


def test_the_stepper_says_so(workspace):
    assert "learned from this document" in Session("story").replay().view.seen.help
    assert Session("new").replay().view.seen is None


@pytest.mark.parametrize(
    ("id_", "origin", "model", "note"),
    [
        ("story", Origin.RESOLVER, "learned", "Seen in training"),
        ("story", Origin.RESOLVER, "encoder", None),  # corrected first, and learned from after
        ("story", Origin.SCRATCH, "learned", None),  # the person's work against gold
        ("bare", Origin.SCRATCH, "learned", "Seen in training"),  # the model's against theirs
        ("new", Origin.RESOLVER, "learned", None),
    ],
)
def test_correct_asks_the_model_whose_output_is_scored(workspace, id_, origin, model, note):
    workspace.apply(id_, "ann", replace(start(), origin=origin, model=model))
    assert note_in_correct(id_) == note


def test_a_pooled_score_counts_them_even_after_a_change_of_model(workspace, tmp_path):
    for id_ in ("story", "new"):
        workspace.apply(id_, "ann", replace(start(), model="learned"))
    workspace.save_setup("news", Setup())
    assert note_in_correct("new") == "1 of 2 seen in training"
    (tmp_path / "models" / "learned" / MANIFEST).write_text("damaged")
    assert not shelf.has_seen("learned", STORY, None)


def test_across_counts_the_hoppers_that_came_from_the_model(workspace):
    session = Session(annotator="ann")
    assert count_seen(Sources.of(session, "news")) == 2
    workspace.apply("story", "ann", replace(start(), origin=Origin.IMPORTED, model="learned"))
    assert count_seen(Sources.of(session, "news")) == 1
