import pytest

from corefcore import Link
from corefcore.language.parts import cannot_be_part
from corefcore.pipeline.trace import Constraints
from tests.inline import prepared, resolver


def made_by(pass_name, source, given="hoppers", **options):
    ready = prepared(source, given)
    trace, mentions = resolver().run(ready, **options), ready.annotation.by_id
    return [
        (mentions[d.antecedent].text, mentions[d.mention].text)
        for d in trace.decisions
        if trace.passes[d.pass_index].name == pass_name
    ]


@pytest.mark.parametrize(
    ("source", "links"),
    [
        ("Two men were {arrested} during the {raid}.", [("raid", "arrested")]),
        ("Two men were {arrested} after the {raid}.", []),
        ("Nine people were {killed} in the {attack}.", [("attack", "killed")]),
        ("Nine people were {interested} in the {attack}.", []),
        ("A bomb {exploded} at the market, {wounding} three.", [("exploded", "wounding")]),
        (
            "Rebels {shelled} a market {packed} with shoppers, {wounding} ten.",
            [("shelled", "wounding")],
        ),
        (
            "Police {examined} the bomb that {exploded} on Monday, {killing} two.",
            [("exploded", "killing")],
        ),
        ("He {fled} after {wounding} three guards.", []),
        ("The {blast} has {killed} two guards.", [("blast", "killed")]),
        ("The {blast} has {surprised} two guards.", []),
    ],
)
def test_subevent_rules(source, links):
    assert made_by("subevent-rules", source) == links


@pytest.mark.parametrize(
    ("source", "links"),
    [
        ("Three {bombings} shook Holm. The first {blast} came at noon.", [("bombings", "blast")]),
        ("The {raid} was the latest in a series of {attacks}.", [("attacks", "raid")]),
        ("The {ambush} was one of the {attacks} on Monday.", [("attacks", "ambush")]),
        ("He survived several {attacks}, including a {stabbing}.", [("attacks", "stabbing")]),
        ("Three {bombings} shook Holm. The first {meeting} was at noon.", []),
        ("A {bombing} shook Holm. The {bombing} came at noon.", []),
    ],
)
def test_member_rules(source, links):
    assert made_by("members", source) == links


def test_tuned_keeps_a_member_out_of_its_collection():
    source = "Three {bombings} shook Holm on Monday. The first {bombing} in Holm came at noon."
    assert resolver("same-lemma").run(prepared(source)).result.hoppers == (("m1", "m2"),)
    result = resolver().run(prepared(source)).result
    assert (len(result.hoppers), result.links) == (2, (Link("member", "m1", "m2"),))


@pytest.mark.parametrize(
    ("source", "ruled_out"),
    [
        ("Two men {fled} after the {attack}.", True),
        ("The mayor {condemned} the {attack}.", True),
        ("Police {arrested} two men. The {attack} was brief.", True),
        ("They will {flee}. The {attack} was brief.", True),
        ("Two men {fled} during the {attack}.", False),
        ("Two men {fled}. The {attack} was brief.", False),
    ],
)
def test_what_cannot_be_a_subevent(source, ruled_out):
    child, parent = prepared(source).pairs.events
    assert cannot_be_part(parent, child) == ruled_out


SIEGE = (
    "Gunmen carried out an {attack||a} on a hotel on Monday. The {attack||a} began when they "
    "{stormed} the lobby and {shot} two guards. They then {fired} at guests and {threw} grenades."
)


def test_the_chooser_finds_a_parent_across_sentences_and_explains_it():
    trace = resolver().run(prepared(SIEGE, "hoppers"))
    assert ("attack", "shot") in made_by("subevent-model", SIEGE)
    assert all("no parent" in d.checks[0].evidence for d in trace.decisions if d.probability)
    children = [trace.result.hopper_of[link.child] for link in trace.result.links]
    assert len(children) == len(set(children))


def test_corrections_bind_the_hierarchy():
    source = "Two men were {arrested} during the {raid}."
    ready, wrong = prepared(source, "hoppers"), Link("subevent", "m2", "m1")
    trace = resolver().run(ready, constraints=Constraints(forbidden_links=(wrong,)))
    assert wrong not in trace.result.links
    assert trace.overruled
    reverse = Link("subevent", "m1", "m2")
    trace = resolver().run(ready, constraints=Constraints(required_links=(reverse,)))
    assert trace.result.links == (reverse,)
