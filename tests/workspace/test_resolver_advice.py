"""Corrections under a re-run, and the review queue."""

from dataclasses import replace

import pytest

from corefcore.core.document import Annotation, Link, Mention, Span
from corefcore.core.scheme import Scheme
from corefcore.pipeline.resolver import Resolver
from corefcore.pipeline.sieves.config import PRESETS, load_sieves
from corefcore.pipeline.trace import Decision
from corefcore.workspace import edits
from corefcore.workspace.corrections import Corrections, Origin, mention_key
from corefcore.workspace.rerun import carry_mentions, prepare_layer, rerun
from corefcore.workspace.review import Advice, Review, advise
from tests.workspace.stories import ATTACK, STORY, TEXT, after, annotation, groups, span, start

CORRECTED = (
    start("Raid raid | blast bombing", "raid>killed"),
    edits.Split(("Raid",)),
    edits.Join(("strike",), "blast"),
    edits.DeleteMentions(("wounded",)),
    edits.AddMention(span("sank"), "Other.Event"),
    edits.SetSubtype(("attack",), "Conflict.Demonstrate"),
    edits.SetNote("blast", "second event"),
    edits.RemoveLink(Link("subevent", "raid", "killed")),
    edits.AddLink(Link("member", "bombing", "killed")),
)


@pytest.fixture(scope="module")
def resolver():
    return Resolver(cache=True)


def test_mention_edits_carry_over_to_a_model_with_other_ids():
    found = annotation(prefix="new-", talks="Contact.Meet", blast=None)
    mentions, conflicts = carry_mentions(after(*CORRECTED), found)
    subtypes = {mention.text: mention.subtype for mention in mentions.mentions}
    assert "wounded" not in subtypes and {"sank", "talks", "blast"} <= subtypes.keys()
    assert subtypes["attack"] == "Conflict.Demonstrate"
    assert [conflict.message for conflict in conflicts] == [
        f"The resolver finds “attack” as {ATTACK}; you have “attack” as Conflict.Demonstrate.",
        "The resolver finds “wounded” as Life.Injure; you removed it.",
    ]


def test_only_untouched_mentions_of_the_resolver_go_when_it_drops_them():
    fewer = annotation(killed=None)
    assert "killed" not in carry_mentions(after(start()), fewer)[0].by_id
    assert "killed" in carry_mentions(after(edits.Start("imported", annotation())), fewer)[0].by_id


def test_a_found_mention_is_compared_only_with_its_neighbours(monkeypatch):
    def every_tenth_character(offset):
        starts = range(offset, 2000, 10)
        return tuple(Mention(f"e{start}", Span.of(start, start + 2)) for start in starts)

    own, removed, new = map(every_tenth_character, (0, 3, 6))
    layer = Corrections(
        Annotation(own),
        origin=Origin.RESOLVER,
        pinned=tuple(mention.id for mention in own),
        removed=tuple(map(mention_key, removed)),
    )
    compared, shared = [], Span.shared
    monkeypatch.setattr(Span, "shared", lambda a, b: compared.append(a) or shared(a, b))
    carried, conflicts = carry_mentions(layer, Annotation((*removed, *new)))
    assert set(carried.mentions) == {*own, *new}
    assert len(conflicts) == len(removed) and len(compared) <= len(own)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_keeps_every_correction(resolver, preset):
    before = after(*CORRECTED)
    edit = rerun(before, STORY, annotation(prefix="new-"), resolver, load_sieves(preset), Scheme())
    again, _ = edit.apply(before, TEXT)
    assert again.constraints == before.constraints
    assert again.annotation.by_id["blast"].note == "second event"
    if preset == "same-lemma":
        assert any("would link “raid” to “Raid”" in c.message for c in again.conflicts)


def test_a_rerun_does_not_merge_a_parent_with_the_child_it_was_given(resolver):
    before = after(start(), edits.AddLink(Link("subevent", "Raid", "raid")))
    edit = rerun(before, STORY, annotation(), resolver, load_sieves("same-lemma"), Scheme())
    assert edit.apply(before, TEXT)[0].required_links == before.required_links


AGREED = annotation("raid bombing | Raid attack", "raid>killed")


@pytest.mark.parametrize(
    "steps",
    [
        [start("raid bombing | Raid attack", "raid>killed"), edits.MarkDone()],
        [
            start("raid bombing | Raid attack", "raid>killed"),
            edits.MarkDone(),
            edits.MarkDone(False),
        ],
        [edits.Start("agreement", AGREED, sources=(("ann", AGREED), ("bob", AGREED)))],
    ],
)
def test_what_is_finished_or_agreed_stays_and_the_differences_are_listed(resolver, steps):
    before = after(*steps)
    found = annotation(prefix="new-", killed=None, wounded="Life.Die", talks="Contact.Meet")
    edit = rerun(before, STORY, found, resolver, load_sieves("same-lemma"), Scheme())
    again, _ = edit.apply(before, TEXT)
    assert (again.annotation, again.done) == (before.annotation, before.done)
    said = " ".join(conflict.message for conflict in again.conflicts)
    assert "would link “raid” to “Raid”" in said and "would not link “bombing” to “raid”" in said
    if before.origin == "resolver":
        assert all(
            words in said for words in ("“talks”", "not find “killed”", "“wounded” as Life.Die")
        )


def test_a_rerun_neither_splits_nor_merges_named_hoppers(resolver):
    before = after(
        start("raid bombing"), edits.NameHopper("raid", "A"), edits.NameHopper("Raid", "B")
    )
    edit = rerun(
        before, STORY, annotation(bombing=None), resolver, load_sieves("same-lemma"), Scheme()
    )
    again, _ = edit.apply(before, TEXT)
    assert (groups(again), again.annotation.hopper_names) == (
        "raid bombing",
        before.annotation.hopper_names,
    )


def test_another_model_is_matched_by_overlap_and_recorded(resolver):
    before = after(replace(start(), model="old"), edits.Join(("strike",), "raid"))
    found = annotation(
        prefix="new-", strike=None, killed=None, **{"the strike": ATTACK, "killed two": "Life.Die"}
    )
    again, line = rerun(before, STORY, found, resolver, load_sieves("same-lemma"), Scheme()).apply(
        before, TEXT
    )
    mentions = again.annotation.by_id
    assert (mentions["strike"].text, mentions["killed"].text) == ("strike", "killed two")
    assert again.annotation.corefer("strike", "raid") and "mentions changed: 1" in line
    assert (before.model, again.conflicts) == ("old", ()) and again.model not in ("old", "")
    links_only = rerun(
        before, STORY, found, resolver, resolver.sieves, Scheme(), find_mentions=False
    )
    assert links_only.annotation.mentions == before.annotation.mentions


def test_a_corrected_argument_reaches_the_sieves(resolver):
    def verdicts(*corrections):
        prepared = prepare_layer(
            STORY,
            after(start(), edits.AdoptParticipants({}, ()), *corrections).annotation,
            resolver,
        )
        paper = load_sieves("paper")
        return repr(
            resolver.why_not(prepared, resolver.run(prepared, paper), "strike", "bombing", paper)
        )

    shared = [edits.AddArgument(id_, span("ship"), "Target") for id_ in ("strike", "bombing")]
    assert "ship" not in verdicts() and "ship" in verdicts(*shared)


def test_advice_is_about_the_layers_own_mentions(resolver):
    mentions = after(*CORRECTED).annotation
    advice = advise(STORY, mentions, resolver, resolver.sieves)
    assert advice.likeliest["raid"].keys() == {"Raid", "strike", "blast", "bombing"}
    assert advice.covers(replace(mentions, hoppers=())) and not advice.covers(annotation())


ADVICE = Advice(
    likeliest={
        "attack": {"raid": 0.95},
        "strike": {"attack": 0.45, "raid": 0.3},
        "blast": {"attack": 0.4},
        "bombing": {"blast": 0.7, "Raid": 0.05},
    },
    decisions=tuple(
        (Decision(0, "coreference", mention, antecedent, ()), "Same words.")
        for mention, antecedent in [("attack", "raid"), ("blast", "attack"), ("bombing", "blast")]
    ),
)


def queue(corrections):
    return [(q.mention, q.linked) for q in Review(corrections, ADVICE).queue()]


def test_the_queue_puts_the_likeliest_mistakes_first_and_shrinks_with_each_answer():
    state = after(start("raid attack blast bombing"))
    assert queue(state) == [("blast", True), ("strike", False), ("bombing", True), ("attack", True)]
    for yes in (False, True, True, True):
        review = Review(state, ADVICE)
        first = review.queue()[0]
        state, _ = review.answer(first.kind, first.mention, first.antecedent, yes).apply(
            state, TEXT
        )
    assert queue(state) == []
    assert groups(state) == "raid attack strike | blast bombing"
