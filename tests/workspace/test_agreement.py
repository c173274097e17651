from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corefcore.workspace.adjudication import Adjudication, begin
from corefcore.workspace.agreement import Alignment, agreement
from corefcore.workspace.corrections import hopper_edge, mention_key
from corefcore.workspace.edits import SetRealis, SetSpan, Start
from corefcore.workspace.layers import IMPORTED
from tests.workspace.stories import GOLD, TEXT, after, annotation, groups, span, start

ATTACKS = ("Raid", "raid", "attack", "strike", "blast", "bombing")


def shape(found):
    """An annotation without its ids."""
    hoppers = [frozenset(mention_key(found.by_id[id_]) for id_ in h) for h in found.hoppers]
    edges = (hopper_edge(found, link) for link in found.links)
    return set(hoppers), {(kind, hoppers[parent], hoppers[child]) for kind, parent, child in edges}


@st.composite
def annotations(draw, prefix):
    place = {word: draw(st.sampled_from([None, 0, 0, 1, 1, 2])) for word in ATTACKS}
    present = [word for word in ATTACKS if place[word] is not None]
    hoppers = "|".join(" ".join(w for w in present if place[w] == n) for n in range(3))
    parents = {child: draw(st.sampled_from([None, *present])) for child in ("killed", "wounded")}
    links = " ".join(f"{parent}>{child}" for child, parent in parents.items() if parent)
    absent = {word: None for word in ATTACKS if word not in present}
    killed = draw(st.sampled_from(["Life.Die", "Life.Injure"]))
    return annotation(hoppers, links, prefix, killed=killed, **absent)


@given(annotations("a-"), annotations("b-"), st.sampled_from([0, 1]))
def test_always_siding_with_one_layer_gives_that_layer(first, second, side):
    sources = (("ann", first), ("bob", second))
    adjudication = Adjudication(sources)
    state = after(Start("agreement", Alignment(first, second).agreed(), sources=sources))
    while disputes := adjudication.open_disputes(state):
        state, _ = disputes[0].choices[side].edit.apply(state, TEXT)
    assert shape(state.annotation) == shape(sources[side][1])


@given(annotations("a-"), annotations("b-"))
def test_agreement_is_symmetric_and_disagreement_means_difference(first, second):
    one_way, other_way = agreement(first, second), agreement(second, first)
    for metric in ("span", "muc", "bcub", "ceafe"):
        assert getattr(one_way, metric).f == pytest.approx(getattr(other_way, metric).f)
    assert one_way.subevent.mucp.f == pytest.approx(other_way.subevent.mucp.f)
    assert bool(Alignment(first, second).disagreements()) == (shape(first) != shape(second))


def test_each_kind_of_disagreement_is_one_question(workspace):
    begun = start("Raid raid attack strike blast bombing", "raid>killed", talks="Contact.Meet")
    for edit in (begun, SetSpan("killed", span("killed two")), SetRealis(("blast",), "Other")):
        workspace.apply("story", "ann", edit)
    history = workspace.apply("story", "both", begin(workspace, "story", "ann", IMPORTED))
    assert groups(history) == "Raid raid attack strike | blast bombing"
    disputes = Adjudication(history.corrections.sources).open_disputes(history.corrections)
    assert [(d.question, *(c.label for c in d.choices)) for d in disputes] == [
        ("What is the span of “killed two”?", "ann: “killed two”", "imported annotation: “killed”"),
        ("What is the realis of “blast”?", "ann: Other", "imported annotation: Actual"),
        ("Is “talks” a mention of Contact.Meet?", "ann: yes", "imported annotation: no"),
        (
            "Are “strike” and “bombing” the same event?",
            "ann: the same",
            "imported annotation: different",
        ),
        ("Is “wounded” a subevent of “attack”?", "ann: no", "imported annotation: yes"),
    ]


def test_only_what_both_annotate_counts():
    partial = replace(GOLD.keeping(["Raid", "raid"]), coverage=((0, 24),))
    assert agreement(GOLD, partial).muc.f == agreement(partial, GOLD).muc.f == 100
