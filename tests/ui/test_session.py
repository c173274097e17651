import shutil
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import to_builtins

from corefcore.pipeline.resolver import Resolver
from corefcore.pipeline.sieves.config import load_sieves
from corefcore.ui.runtime import services
from corefcore.ui.runtime.address import SHARED_NAMES, follow, to_query
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.across.collection import Sources
from corefcore.ui.screens.hierarchy.desk import Change, Desk, Envelope
from corefcore.ui.widgets.analysis.sources import Source
from corefcore.workspace import Workspace, shelf
from corefcore.workspace.samples import TWO_FIRES
from corefcore.workspace.setup import Setup
from tests.workspace.stories import STORY

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_a_link_restores_the_place_the_settings_and_the_screens_own_choices():
    teacher = Session("flood", 4, scene=2, selection=("m1", "m7"), screen=Screen.ERRORS)
    teacher.chosen = services.Settings("paper", FIXTURES / "model-v1", True, True, insisted=True)
    teacher.gold_hoppers, teacher.ignore_types, teacher.keep_corrections = True, True, False
    teacher.genres["flood"], teacher.headlines["flood"] = "forum", (0, 0)
    teacher.set_parameter("rival", "baseline")
    student = Session(screen=Screen.ERRORS)
    assert follow(student, to_query(teacher)) == []
    assert replace(student, moves=0) == teacher
    follow(student, {"doc": "flood"})  # Back
    assert to_query(student) == {"doc": "flood"}


@given(st.dictionaries(st.sampled_from(SHARED_NAMES), st.text("-0²٣9 ax\0", max_size=12)))
def test_any_link_can_be_followed(query):
    session = Session()
    follow(session, query)
    assert session.step is None or session.step >= 0


@pytest.mark.parametrize("name", ["sieves", "model", "given", "events", "genre"])
def test_an_unknown_value_is_named_and_leaves_the_address(name):
    session = Session()
    (problem,) = follow(session, {name: "nonesuch"})
    assert f"{name}=nonesuch" in problem
    assert name not in to_query(session)


def test_a_report_from_before_the_servers_move_is_ignored():
    session = Session()
    late = to_builtins(session.place()) | {"step": 3}
    session.move_to("another")
    session.accept(late)
    assert session.step is None
    session.accept(to_builtins(session.place()) | {"step": 3})
    assert session.step == 3


def test_an_edited_sieve_file_does_not_hide_the_preset_of_its_name(monkeypatch):
    monkeypatch.setattr(services, "_launch", None)
    preset = load_sieves("tuned")
    services.configure(services.Launch(sieves=replace(preset, sieves=preset.sieves[:1])))
    assert services.sieve_sets()["tuned"] == preset
    assert (Session().sieves.name, len(Session().sieves.sieves)) == ("tuned (edited)", 1)


def test_a_model_trained_again_in_its_folder_is_loaded_again(tmp_path):
    settings = replace(services.default_settings(), model=tmp_path)
    shutil.copytree(FIXTURES / "model-v1-adjusted", tmp_path, dirs_exist_ok=True)
    before = services.resolver(settings)
    assert services.resolver(settings) is before
    shutil.copytree(FIXTURES / "model-v1", tmp_path, dirs_exist_ok=True)
    assert services.resolver(settings).model.subtypes != before.model.subtypes


@pytest.fixture
def learned(tmp_path, monkeypatch):
    """A workspace whose collection “strikes” has a model of its own."""
    with closing(Workspace(tmp_path / "work.sqlite")) as workspace:
        monkeypatch.setattr(services, "workspace", lambda: workspace)
        workspace.add_documents([STORY], "strikes")
        workspace.add_documents([replace(STORY, id="other")], "others")
        workspace.save_setup("strikes", Setup(model="classic"))
        yield workspace


@pytest.mark.parametrize("screen", Screen)
def test_every_screen_uses_the_model_of_the_collection_that_it_shows(learned, screen):
    session = Session("story", shown_collection="others", screen=screen)
    expected = "encoder" if screen.of_collection else "classic"
    assert session.settings.model_name == expected
    session.document_id, session.shown_collection = "other", "strikes"
    assert session.settings.model_name == ("classic" if screen.of_collection else "encoder")
    assert "model" not in to_query(session)


@pytest.mark.parametrize("name", ["strikes", Source("strikes", "ann", ()).name, TWO_FIRES])
def test_a_link_to_a_collection_that_is_not_here_says_so(learned, name):
    session = Session(screen=Screen.ERRORS)
    assert (follow(session, {"collection": name}), session.collection) == ([], name)
    (problem,) = follow(session, {"collection": f"old {name}"})
    assert f"“old {name}”" in problem and "collection" not in to_query(session)


@pytest.mark.parametrize("name", ["encoder", "broad"])
def test_a_chosen_model_holds_everywhere_until_the_collections_own_is_chosen(learned, name):
    session, linked, models = Session("story"), Session(), shelf.models()
    session.change_settings(sieves="paper")
    assert Sources.of(session, "strikes").settings.model_name == "classic"
    assert session.settings_for("other").model_name == "encoder"
    session.choose_model(models[name])
    follow(linked, to_query(session))
    assert linked.settings.model_name == name
    assert Sources.of(session, "strikes").settings.model_name == name
    session.choose_model(models["classic"])
    assert session.settings.model_name == "classic"
    assert session.settings_for("other").model_name == "encoder"


def test_a_model_that_this_machine_lacks_gives_way_to_the_default(learned):
    learned.save_setup("strikes", Setup(model="elsewhere"))
    assert Session("story").settings.model is None


def test_hierarchy_starts_a_layer_from_the_collections_model(learned):
    session = Session("story", screen=Screen.HIERARCHY)
    services.prepared(STORY, session.settings)
    desk = Desk(session)
    desk.handle(Envelope("first", 0, desk.layer, Change([], [])))
    classic = Resolver(model=shelf.models()["classic"], cache=True)
    assert desk.history().corrections.model == classic.model.name
