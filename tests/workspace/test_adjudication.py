from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corefcore.workspace import edits
from corefcore.workspace.adjudication import Adjudication, Finish, begin, changed_sources
from corefcore.workspace.corrections import hopper_edge, mention_key
from corefcore.workspace.layers import IMPORTED
from tests.workspace.stories import TEXT, after, annotation, annotations, groups, links, span, start


def shape(found):
    """An annotation without its ids."""
    hoppers = [frozenset(mention_key(found.by_id[id_]) for id_ in h) for h in found.hoppers]
    edges = (hopper_edge(found, link) for link in found.links)
    chains = {e.span: e.chain or e.span for e in found.entities}
    return (
        set(hoppers),
        {(kind, hoppers[parent], hoppers[child]) for kind, parent, child in edges},
        {(mention_key(m), m.realis, frozenset(m.arguments)) for m in found.mentions},
        {
            (e.span, e.type, frozenset(s for s in chains if chains[s] == chains[e.span]))
            for e in found.entities
        },
    )


def begun(*sides):
    sources = tuple(zip(("ann", "bob", "cat"), sides, strict=False))
    adjudication = Adjudication(sources, TEXT)
    return adjudication, after(edits.Start("agreement", adjudication.agreed(), sources=sources))


@settings(max_examples=150)
@given(
    st.tuples(annotations("a-"), annotations("b-"), annotations("")), st.integers(2, 3), st.data()
)
def test_always_siding_with_one_layer_gives_exactly_that_layer(sides, count, data):
    side = data.draw(st.integers(0, count - 1))
    adjudication, state = begun(*sides[:count])
    assert bool(adjudication.count()) == any(
        shape(other) != shape(sides[0]) for other in sides[:count]
    )
    while disputes := adjudication.open_disputes(state):
        (choice,) = [choice for choice in disputes[0].choices if side in choice.sides]
        state, _ = choice.edit.apply(state, TEXT)
    assert shape(state.annotation) == shape(sides[side])


def test_every_pair_that_they_disagree_on_is_asked_about_or_follows_from_an_answer():
    adjudication, state = begun(annotation("raid attack strike"), annotation())
    asked = []
    while disputes := adjudication.open_disputes(state):
        asked.append(disputes[0].mentions)
        state, _ = disputes[0].choices[1].edit.apply(state, TEXT)
    assert asked == [("raid", "attack"), ("attack", "strike"), ("raid", "strike")]
    adjudication, state = begun(annotation("raid attack strike"), annotation())
    state, _ = adjudication.open_disputes(state)[1].choices[2].edit.apply(state, TEXT)
    assert [dispute.mentions for dispute in adjudication.open_disputes(state)] == [
        ("raid", "attack")
    ]


def test_everyones_notes_and_names_are_kept():
    ann = after(start(), edits.SetNote("raid", "sure"), edits.NameHopper("raid", "A")).annotation
    bob = after(
        start(),
        edits.SetNote("raid", "unsure"),
        edits.SetNote("blast", "why?"),
        edits.NameHopper("raid", "B"),
    )
    agreed = begun(ann, bob.annotation)[1].annotation
    assert (agreed.by_id["raid"].note, agreed.by_id["blast"].note) == ("sure / unsure", "why?")
    assert agreed.hopper_names == (("raid", "A / B"),)


def test_each_kind_of_disagreement_is_one_question(workspace):
    first = start("Raid raid attack strike blast bombing", "raid>killed", talks="Contact.Meet")
    for edit in (
        first,
        edits.SetSpan("killed", span("killed two")),
        edits.SetRealis(("blast",), "Other"),
    ):
        workspace.apply("story", "ann", edit)
    history = workspace.apply("story", "both", begin(workspace, "story", "ann", IMPORTED))
    assert groups(history) == "Raid raid attack strike | blast bombing"
    disputes = Adjudication(history.corrections.sources).open_disputes(history.corrections)
    assert [(d.question, *(c.label for c in d.choices)) for d in disputes] == [
        ("What is the span of “killed two”?", "ann: “killed two”", "imported annotation: “killed”"),
        ("What is the realis of “blast”?", "ann: Other", "imported annotation: Actual"),
        ("Is “talks” a mention of Contact.Meet?", "ann: yes", "imported annotation: no"),
        (
            "Are “Raid” and “blast” the same event?",
            "ann: the same",
            "imported annotation: different",
        ),
        ("Is “wounded” a subevent of “attack”?", "ann: no", "imported annotation: yes"),
    ]
    assert changed_sources(workspace, "story", history.corrections.sources) == []
    workspace.apply("story", "ann", edits.DeleteMentions(("talks",)))
    assert changed_sources(workspace, "story", history.corrections.sources) == ["ann"]


def test_a_vote_decides_what_a_majority_holds_and_leaves_ties_open(workspace):
    workspace.apply(
        "story", "ann", start("raid attack strike", "raid>killed", talks="Contact.Meet")
    )
    workspace.apply(
        "story", "bob", start("raid attack | blast bombing", "raid>killed", wounded="Life.Die")
    )
    workspace.apply("story", "cat", start("blast bombing", wounded="Other.Event"))
    state = workspace.apply(
        "story", "all", begin(workspace, "story", "ann", "bob", "cat", vote=True)
    ).corrections
    assert (groups(state), links(state)) == ("raid attack | blast bombing", "raid>killed")
    assert "talks" not in state.annotation.by_id
    assert "Decided by vote. bob, cat: no." in state.conflicts[0].message
    (tie,) = Adjudication(state.sources).open_disputes(state)
    assert [choice.label for choice in tie.choices] == [
        "ann: Life.Injure",
        "bob: Life.Die",
        "cat: Other.Event",
    ]
    assert replace(state, settled=()).wholly_checked


def test_finishing_asks_first_while_a_disagreement_is_open():
    adjudication, state = begun(annotation("raid attack"), annotation())
    with pytest.raises(edits.Refusal, match="1 disagreement") as refused:
        Finish().apply(state, TEXT)
    assert refused.value.remedies[0].edit.apply(state, TEXT)[0].done
    (dispute,) = adjudication.open_disputes(state)
    settled, _ = dispute.choices[0].edit.apply(state, TEXT)
    assert Finish().apply(settled, TEXT)[0].done
