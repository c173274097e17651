"""The data behind the stepper, the tree and the guided walk, from real runs of the samples."""

from dataclasses import replace

import pytest

from corefcore.core.document import Annotation, Argument, Document, Entity, Mention, Span
from corefcore.pipeline.trace import Relabelling
from corefcore.scoring import score_document
from corefcore.ui.runtime import services
from corefcore.views.page import stepper_html
from corefcore.views.replay import Replay
from corefcore.views.run import mention_views
from corefcore.views.scenes import plan_walk


def run_of(document):
    settings, sieves = services.default_settings(), services.launch().sieves
    trace = services.trace(document, settings, sieves)
    prepared = services.prepared(document, settings)
    return Replay(services.resolver(), prepared, sieves, trace, document.annotation)


@pytest.fixture(params=["harbour-blast", "orchard-trial", "shed-burglaries"])
def run(request):
    return run_of(services.samples()[request.param])


def test_each_step_shows_the_scorers_average(run):
    for step in range(len(run.trace.decisions) + 1):
        shown = run.view.gold.scores[step]["coreference"][0].f
        average = score_document(run.gold, run.trace.annotation_at(step)).average
        assert shown == pytest.approx(average, abs=0.005)


def test_every_coreference_link_is_an_edge_of_the_graph(run):
    steps = [str(made.step) for made in run.view.decisions if made.kind == "coreference"]
    assert [edge["id"] for edge in run.view.hopper_graph.edges] == steps


def test_the_walk_asks_for_every_link_and_offers_one_right_answer(run):
    questions = [scene for scene in plan_walk(run.trace) if scene.choices]
    assert [scene.step for scene in questions] == list(range(len(run.trace.decisions)))
    for scene, decision in zip(questions, run.trace.decisions, strict=True):
        state = run.trace.annotation_at(scene.step)
        assert sum(state.corefer(id_, decision.antecedent) for id_ in scene.choices) == 1


def test_a_text_without_events_has_a_walk_and_an_export():
    run = run_of(Document("</title>", ""))
    assert [scene for scene in plan_walk(run.trace) if scene.choices] == []
    assert stepper_html(run).count("</title>") == 1


def test_a_pronoun_is_shown_with_the_name_of_its_chain():
    parse = services.resolver().parse(Document("", "A man fled. He was arrested."))
    man, he = Span.of(0, 5), Span.of(12, 14)
    arrest = Mention("e", Span.of(19, 27), arguments=(Argument("Person", he),))
    annotation = Annotation((arrest,), entities=(Entity(man, "PER", "1"), Entity(he, "PER", "1")))
    assert mention_views(parse, annotation)["e"].arguments[0].text == "He (A man)"


def test_the_walk_explains_a_retyping_before_any_sieve(run):
    witness, retyped = (mention.id for mention in run.trace.start.in_text_order[:2])
    change = Relabelling(retyped, "Life.Injure", "Life.Die", witness, 0.914)
    scenes = plan_walk(replace(run.trace, relabellings=(change,)))
    (scene,) = (scene for scene in scenes if "probability 0.91" in "".join(scene.words))
    assert (scene.step, scene.spotlight) == (0, (witness, retyped))
