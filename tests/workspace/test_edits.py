from dataclasses import replace

import pytest

from corefcore.core.document import Entity, Link, Span
from corefcore.views.correct.parts import span_of, words_of
from corefcore.workspace.edits import (
    AcceptLink,
    AddLink,
    AddMention,
    DeleteMentions,
    Join,
    NameHopper,
    Refusal,
    RejectLink,
    RemoveLink,
    ReverseLink,
    SetNote,
    SetRealis,
    SetSpan,
    SetSubtype,
    Split,
    Start,
)
from tests.workspace.stories import ATTACK, TEXT, after, annotation, groups, links, span, start

FUSED = start("raid attack blast bombing")


def subevent(parent, child):
    return Link("subevent", parent, child)


def refusal(*edits):
    with pytest.raises(Refusal) as raised:
        after(*edits)
    return raised.value


def test_a_move_takes_one_mention_and_states_where_it_does_not_belong():
    moved = after(start("raid attack | blast bombing"), Join(("attack",), "blast"))
    assert groups(moved) == "attack blast bombing"
    assert moved.constraints.cannot_link == (("attack", "raid"),)
    assert moved.together == (("attack", "blast", "bombing"),)


def test_a_merge_takes_whole_hoppers():
    merged = after(start("raid attack | blast bombing"), Join(("attack",), "blast", whole=True))
    assert groups(merged) == "raid attack blast bombing"
    assert not merged.apart


def test_a_split_keeps_the_selection_together():
    assert groups(after(FUSED, Split(("raid", "blast")))) == "raid blast | attack bombing"
    assert "Nothing to split" in str(refusal(FUSED, Split(("killed",))))


def test_the_newest_fact_replaces_those_it_contradicts():
    rejoined = after(FUSED, Split(("blast",)), Join(("blast",), "raid"))
    assert not rejoined.apart
    assert after(FUSED, AcceptLink("blast", "raid"), Split(("blast",))).together == ()


def test_a_rejected_link_takes_its_followers_along():
    rejected = after(FUSED, RejectLink("blast", "attack", ("bombing",)))
    assert groups(rejected) == "raid attack | blast bombing"
    assert rejected.apart == (("attack", "blast"),)


def test_accepting_a_near_miss_merges_and_rejecting_one_changes_no_hopper():
    begun = start("raid attack")
    assert groups(after(begun, AcceptLink("strike", "attack"))) == "raid attack strike"
    assert groups(after(begun, RejectLink("strike", "attack"))) == "raid attack"


def test_joining_different_subtypes_is_explained_and_every_remedy_joins():
    refused = refusal(FUSED, Join(("killed",), "raid"))
    assert "“killed” is Life.Die and “raid” is Conflict.Attack" in str(refused)
    outcomes = [after(FUSED, remedy.edit).annotation for remedy in refused.remedies]
    assert all(outcome.corefer("killed", "raid") for outcome in outcomes)
    assert [(o.by_id["raid"].subtype, o.by_id["killed"].subtype) for o in outcomes] == [
        (ATTACK, ATTACK),
        ("Life.Die", "Life.Die"),
        (ATTACK, "Life.Die"),
    ]


def test_a_new_subtype_for_part_of_a_hopper_offers_three_ways():
    refused = refusal(FUSED, SetSubtype(("blast",), "Life.Die"))
    whole, apart, mixed = (after(FUSED, remedy.edit).annotation for remedy in refused.remedies)
    assert whole.by_id["raid"].subtype == "Life.Die"
    assert not apart.corefer("blast", "raid")
    assert mixed.corefer("blast", "raid") and mixed.by_id["raid"].subtype == ATTACK


def test_two_mentions_on_one_span_stay_apart_and_distinct():
    double = AddMention(span("killed"), ATTACK)
    twin = f"e{span('killed').start}"
    assert "different events" in str(refusal(FUSED, double, Join((twin,), "killed")))
    assert "already" in str(refusal(FUSED, double, double))
    assert "already" in str(refusal(FUSED, double, SetSubtype((twin,), "life_die")))


def test_a_cycle_is_explained_and_any_of_its_other_links_can_go():
    chain = start(links="raid>blast blast>killed")
    refused = refusal(chain, AddLink(Link("member", "killed", "raid")))
    assert "cycle" in str(refused)
    assert {links(after(chain, remedy.edit)) for remedy in refused.remedies} == {
        "killed>raid blast>killed",
        "killed>raid raid>blast",
    }


def test_merging_a_parent_with_its_child_is_explained_without_talk_of_cycles():
    refused = refusal(start(links="raid>blast"), Join(("blast",), "raid"))
    assert str(refused).startswith("You have “blast” as a subevent of “raid”, and an event cannot")


def test_merging_a_parent_with_its_child_offers_to_drop_the_link():
    begun = start(links="raid>blast")
    (remedy,) = refusal(begun, Join(("blast",), "raid")).remedies
    merged = after(begun, remedy.edit)
    assert (groups(merged), links(merged)) == ("raid blast", "")


def test_a_link_inside_a_hopper_offers_a_split():
    (remedy,) = refusal(FUSED, AddLink(subevent("raid", "blast"))).remedies
    assert links(after(FUSED, remedy.edit)) == "raid>blast"


def test_a_remedy_that_is_refused_in_turn_keeps_its_first_step():
    begun = start(links="raid>killed")
    retype = refusal(begun, Join(("killed",), "raid")).remedies[0]
    (unlink,) = refusal(begun, retype.edit).remedies
    joined = after(begun, unlink.edit)
    assert (groups(joined), joined.annotation.by_id["killed"].subtype) == ("raid killed", ATTACK)


def test_a_link_is_named_by_any_mention_of_its_hoppers():
    begun = start("raid attack", "raid>killed")
    assert links(after(begun, RemoveLink(subevent("attack", "killed")))) == ""
    turned = after(begun, ReverseLink(subevent("attack", "killed")))
    assert links(turned) == "killed>attack"
    assert turned.forbidden_links == (subevent("raid", "killed"),)


def test_a_hopper_keeps_its_name_and_links_when_a_mention_goes():
    named = (FUSED, NameHopper("raid", "The raid"), AddLink(subevent("raid", "killed")))
    deleted = after(*named, DeleteMentions(("raid",)))
    assert deleted.annotation.hopper_names == (("attack", "The raid"),)
    assert deleted.required_links == deleted.annotation.links == (subevent("attack", "killed"),)
    assert after(*named, Split(("raid",))).annotation.hopper_names == (("attack", "The raid"),)


def test_a_mention_can_change_in_every_respect():
    changed = after(
        FUSED,
        SetSpan("killed", span("killed two")),
        SetRealis(("killed",), "Other"),
        SetNote("killed", " <b>sure?</b> "),
    ).annotation.by_id["killed"]
    assert (changed.text, changed.realis, changed.note) == ("killed two", "Other", "<b>sure?</b>")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (AddMention(Span.of(3, 9000)), "past the end"),
        (SetSubtype(("killed",), " . "), "needs a name"),
        (Split(("nothing",)), "no longer exists"),
        (Join(("raid",), "attack"), "one hopper already"),
    ],
)
def test_nonsense_is_refused_with_its_cause(edit, cause):
    assert cause in str(refusal(FUSED, edit))


def test_a_start_leaves_out_cycles_and_unchecked_predictions():
    cyclic = annotation(links="raid>blast blast>raid")
    cyclic = replace(cyclic, entities=(Entity(span("ship"), "VEH"),))
    begun, line = Start("resolver", cyclic).apply(after(), TEXT)
    assert len(begun.annotation.links) == 1 and "a cycle" in line
    assert not begun.annotation.entities and "entities" not in begun.annotation.layers


def test_words_become_offsets_in_code_points_and_gaps_become_pieces():
    words = words_of(TEXT)
    index = [TEXT[start:end] for start, end in words].index("killed")
    assert span_of(words, [index, index + 1]).text(TEXT) == "killed two"
    assert span_of(words, [index + 3, index]).text(TEXT) == "killed attack"
