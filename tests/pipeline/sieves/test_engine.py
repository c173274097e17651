from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corefcore import Annotation, Document
from corefcore.pipeline.sieves.config import PRESETS, Sieve, SieveSet, load_sieves
from corefcore.pipeline.trace import Constraints, hopper_arguments
from tests.inline import marked, prepared, resolver

RETOLD = "A {fire} destroyed the old mill in Holm on Monday. The {fire} at the mill began at dawn."
UNRELATED = "A {fire} destroyed the old mill in Holm. Next year the mayor will {sing} in Paris."
LEMMA = load_sieves("same-lemma")
THRICE = "Ana {sang}. Bo {sang}. Cy {sang}."

SIEVES = [
    (
        "headline",
        "Firm {buys} rival\n\nA Holm firm {purchased} its rival on Monday.",
        "Firm {buys} rival\n\nA Holm firm grew on Monday. It {purchased} its rival.",
    ),
    (
        "headline",
        "ana wrote:\nThey {sold} it.\n\nbo wrote:\n> They {sold} it.",
        "ana wrote:\nThey {sold} it.\n\nbo wrote:\nWe {sold} ours.",
    ),
    (
        "strict",
        "A storm {wrecked} the pier. The storm {wrecked} the pier in an hour.",
        "A storm {wrecked} the pier. Vandals {wrecked} a bus.",
    ),
    ("trigger", RETOLD, "The big {fire} ended. The small {fire} ended."),
    (
        "similar",
        "Holt {bought} the mill on Monday. Holt {purchased} the mill on Monday.",
        "Holt {bought} the mill. Varde {purchased} a ship.",
    ),
    ("known", "A {blast} shook Holm on Monday. The {explosion} was loud.", UNRELATED),
    ("learned", RETOLD, UNRELATED),
]


def links(source, sieves, **options):
    trace = resolver().run(prepared(source), replace(sieves, hierarchy=False), **options)
    return [(decision.antecedent, decision.mention) for decision in trace.decisions]


@pytest.mark.parametrize("preset", ["paper", "tuned"])
@pytest.mark.parametrize(("name", "fires", "must_not"), SIEVES)
def test_each_sieve(preset, name, fires, must_not):
    sieves = load_sieves(preset)
    alone = replace(sieves, sieves=tuple(s for s in sieves.sieves if s.name == name))
    assert links(fires, alone) == [("m1", "m2")]
    assert links(must_not, alone) == []


def test_the_closest_antecedent_is_taken():
    assert links(THRICE, LEMMA) == [("m1", "m2"), ("m2", "m3")]


def test_every_sieve_requires_the_same_subtype():
    sieves = SieveSet("lax", (Sieve("lax", ("same_lemma",)),))
    assert links("He was {shot|Life.Die}. She was {shot|Life.Injure}.", sieves) == []


def test_two_mentions_on_one_span_never_corefer_even_through_a_third():
    document = marked("Ana {sang}. Bo {sang}.")
    first, second = document.annotation.mentions
    twins = Annotation((first, second, replace(second, id="m3")))
    ready = resolver().prepare(replace(document, annotation=twins), "mentions")
    assert resolver().run(ready, LEMMA).result.hoppers == (("m1", "m2"), ("m3",))


def test_a_link_can_rest_on_an_inherited_argument():
    source = "Holt {bought} the mill. The mill was {bought} in May. Holt {purchased} well."
    paper = load_sieves("paper")
    trace = resolver().run(prepared(source), replace(paper, sieves=paper.sieves[:4]))
    link = trace.decisions[1]
    assert (link.antecedent, link.mention) == ("m2", "m3")
    assert "inherited from “bought”, sentence 1" in link.checks[-1].evidence
    sources = {found.source for found in hopper_arguments(trace.annotation_at(1), "m2")}
    assert sources == {"m1", "m2"}


def test_a_window_limits_candidates_but_not_repeats_of_a_lemma():
    source = "Ana {sang}. Bo {ran}. Cy {swam}. Di {sang}."
    anything = SieveSet("any", (Sieve("any", ("same_family",)),), window=1)
    assert links(source, anything) == [("m1", "m4")]
    trace = resolver().run(prepared(source), anything)
    (verdict,) = resolver().why_not(prepared(source), trace, "m1", "m3", anything)
    assert (verdict.outcome, "lie between" in verdict.reason) == ("not tried", True)


def test_corrections_bind_every_pass():
    facts = Constraints(cannot_link=(("m1", "m3"),))
    trace = resolver().run(prepared(THRICE), LEMMA, facts)
    assert trace.result.hoppers == (("m1", "m2"), ("m3",))
    assert {decision.mention for decision in trace.overruled} == {"m3"}
    joined = resolver().run(prepared(UNRELATED), LEMMA, Constraints(must_link=(("m1", "m2"),)))
    assert joined.result.hoppers == (("m1", "m2"),)


def test_why_not_names_the_failed_condition_and_the_probability():
    paper = load_sieves("paper")
    trace = resolver().run(prepared(UNRELATED), paper)
    verdicts = resolver().why_not(prepared(UNRELATED), trace, "m2", "m1", paper)
    assert [verdict.outcome for verdict in verdicts] == ["failed"] * 6
    assert verdicts[1].reason == "same lemma: “fire” against “sing”"
    assert "not above the threshold" in verdicts[5].reason


def test_why_not_says_when_a_closer_mention_won():
    trace = resolver().run(prepared(THRICE), LEMMA)
    (verdict,) = resolver().why_not(prepared(THRICE), trace, "m1", "m3", LEMMA)
    assert verdict.outcome == "not tried"
    assert verdict.reason == "the closer “sang” (sentence 2) passed first"


SENTENCES = [
    "Rebels attacked the depot on Monday, killing two guards.",
    "The attack destroyed a warehouse.",
    "Two guards were killed in the blast.",
    "Police arrested a driver after the attack.",
    "The arrest followed three raids, and the first raid failed.",
    "He was charged with murder.",
    "Another attack wounded nine people on Friday.",
]
stories = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=7).map("\n\n".join)


@settings(max_examples=25)
@given(stories, st.sampled_from(PRESETS))
def test_invariants(text, preset):
    engine, sieves = resolver(), load_sieves(preset)
    ready = engine.prepare(Document("d", text))
    trace = engine.run(ready, sieves)
    assert engine.run(engine.prepare(Document("d", text)), sieves) == trace
    assert engine.run(ready, sieves) == trace

    made = [d for d in trace.decisions if d.kind == "coreference"]
    assert len({decision.mention for decision in made}) == len(made)
    assert all(check.passed and check.evidence for d in trace.decisions for check in d.checks)
    for before, after in pairwise(map(trace.annotation_at, range(len(made) + 1))):
        assert len(after.hoppers) == len(before.hoppers) - 1
        assert all(after.corefer(h[0], id_) for h in before.hoppers for id_ in h)

    explained = {
        (first.id, second.id, index)
        for first, second in combinations(ready.annotation.in_text_order, 2)
        for index, verdict in enumerate(engine.why_not(ready, trace, first.id, second.id, sieves))
        if verdict.outcome == "linked" or "correction" in verdict.reason
    }
    assert explained == {(d.antecedent, d.mention, d.pass_index) for d in made}
