"""Each condition on a pair where it holds, and on one where it must not."""

from dataclasses import replace

import pytest

from corefcore import (
    Annotation,
    Argument,
    CorefcoreError,
    Entity,
    Resolver,
    Span,
    register_condition,
)
from corefcore.pipeline.sieves.conditions import CONDITIONS
from corefcore.pipeline.sieves.config import Sieve, SieveSet
from corefcore.pipeline.sieves.pairs import Pair
from tests.inline import marked, prepared

RETOLD = "A {fire} destroyed the old mill in Holm on Monday. The {fire} at the mill began at dawn."
UNRELATED = "A {fire} destroyed the old mill in Holm. Next year the mayor will {sing} in Paris."
BUILT_IN = list(CONDITIONS)

CASES = {
    "same_subtype": (
        "He {died|Life.Die}. His {death|life_die} was sudden.",
        "He {died|Life.Die}. She was {hurt|Life.Injure}.",
    ),
    "headline_and_lead": (
        "Ferry {sinks}\n\nBy Ana Holt\n\nA ferry {sank} on Monday.",
        "Ferry {sinks}\n\nNine people are missing. The ferry {sank} on Monday.",
    ),
    "same_sentence_text": (
        "ana wrote:\nThey {sold} it.\n\nbo wrote:\n> They {sold} it.",
        "ana wrote:\nThey {sold} it.\n\nbo wrote:\nWe {sold} it.",
    ),
    "repeated_or_quoted": (
        "ana wrote:\nSo they {sold} the mill, sadly.\n\nbo wrote:\n> they {sold} the mill",
        "ana wrote:\nThey {sold} the mill.\n\ncy wrote:\n> They {sold} the inn",
    ),
    "shared_entity": (
        "Ana Holt {sang} a hymn. She {sang} loudly.",
        "Ana Holt {sang} on Monday. Bo Varde {sang} on Monday.",
    ),
    "same_trigger": ("{Sold} at last. They {sold} it.", "They {sell} it. They {sold} it."),
    "same_lemma": ("They {sell} it. They {sold} it.", "They {bought} it. They {sold} it."),
    "same_family": ("He {died}. His {death} was sudden.", "He {died}. His {funeral} was quiet."),
    "same_synset": ("They {bought} it. They {purchased} it.", "They {bought} it. They {sank} it."),
    "similar_triggers": ("The {hurricane} ended. The {typhoon} ended.", UNRELATED),
    "both_nouns": (RETOLD, UNRELATED),
    "same_modifiers": (
        "The deadly {raid} ended. He condemned the deadly {raid}.",
        "The deadly {raid} ended. He condemned the bloodless {raid}.",
    ),
    "same_chain_if_nouns": (RETOLD, "A {fire} began at the mill. Another {fire} began at the inn."),
    "shared_argument": (
        "Ana Holt {sang} a hymn. She {sang} loudly.",
        "Ana Holt {thanked} the mayor. The mayor {thanked} Ana Holt.",
    ),
    "known_pair": ("The {earthquake} struck. The {quake} was strong.", UNRELATED),
    "reliable_pair": (
        "The {blast} was loud. The {explosion} was heard in Holm.",
        "He {said} it was late. She {said} it was early.",
    ),
    "different_sentences": (RETOLD, "He {sang} and {danced}."),
    "same_realis": ("They {sold} it. They {bought} it.", "They {sold} it. They may {buy} it."),
    "no_clash": (
        "The storm {killed} three people on Monday. It {killed} 3 men.",
        "The storm {killed} three people. The flood {killed} nine people.",
    ),
    "not_new": (RETOLD, "A {fire} began at the mill. Another {fire} began at the inn."),
    "not_member": (RETOLD, "Three {bombings} shook the city. The first {bombing} came at noon."),
    **dict.fromkeys(["pair_model", "plausible", "likely", "hoppers_agree"], (RETOLD, UNRELATED)),
}


def finding(name, source):
    pairs = prepared(source).pairs
    return CONDITIONS[name].test(Pair(*pairs.events, pairs, [[0], [1]]))


@pytest.mark.parametrize("name", BUILT_IN)
def test_holds(name):
    passed, evidence = finding(name, CASES[name][0])
    assert passed, evidence
    assert evidence


@pytest.mark.parametrize("name", BUILT_IN)
def test_does_not_hold(name):
    passed, evidence = finding(name, CASES[name][1])
    assert not passed, evidence
    assert evidence


@pytest.mark.parametrize(
    "source",
    [
        "The ferry {sank} on Monday. The tug {sank} on Friday.",
        "The ferry {sank} near Holm. The tug {sank} near Varde.",
    ],
)
def test_dates_and_places_clash(source):
    assert not finding("no_clash", source)[0]


def test_a_headline_verb_tagged_as_a_noun_still_matches():
    source = "Jury {convicts} driver\n\nA jury {convicted} a bus driver on Monday."
    assert finding("same_lemma", source)[0]
    assert finding("same_synset", source)[0]


def test_a_users_condition_decides_and_explains(request):
    @register_condition
    def same_initial(pair):
        """Both begin alike."""
        return pair.first.text[0] == pair.second.text[0], f"starts with {pair.first.text[0]}"

    request.addfinalizer(lambda: CONDITIONS.pop("same_initial"))
    resolver = Resolver(sieves=SieveSet("own", (Sieve("initial", ("same_initial",)),)), cache=True)
    trace = resolver.run(resolver.prepare(marked("He {sang}, {ran} and {swam}."), "mentions"))
    assert trace.result.hoppers == (("m1", "m3"), ("m2",))
    assert trace.decisions[0].checks[-1].evidence == "starts with s"


def test_a_built_in_condition_cannot_be_replaced():
    def same_lemma(pair):
        return True, ""

    with pytest.raises(CorefcoreError, match="built-in"):
        register_condition(same_lemma)


def test_a_condition_may_return_a_bool_and_read_inherited_arguments(request):
    request.addfinalizer(lambda: [CONDITIONS.pop(name) for name in ("same_agent", "forgetful")])
    seen = {}

    @register_condition
    def same_agent(pair):
        first, second = (pair.arguments(event) for event in (pair.first, pair.second))
        seen[pair.first.mention.id, pair.second.mention.id] = first
        return bool({a.chain for a in first if a.inherited} & {a.chain for a in second})

    @register_condition
    def forgetful(pair):
        pair.chain(pair.first)

    document = marked("Rebels {raided} it. The {raid} ended. They {struck} hard.")
    agents = [
        (Argument("Agent", Span.of(s, e), document.text[s:e]),) for s, e in ((0, 6), (34, 38))
    ]
    first, second, third = document.annotation.mentions
    mentions = replace(first, arguments=agents[0]), second, replace(third, arguments=agents[1])
    entities = tuple(Entity(argument.span, "PER", "rebels") for (argument,) in agents)
    document = replace(document, annotation=Annotation(mentions, entities=entities))
    sieves = (Sieve("lemma", ("same_lemma",)), Sieve("agent", ("same_agent",)))
    own = Resolver(sieves=SieveSet("mine", sieves), cache=True, given_arguments=True)
    trace = own.trace(document, "mentions")
    assert trace.annotation.hoppers == (("m1", "m2", "m3"),)
    assert [(a.role, a.text, a.inherited) for a in seen["m2", "m3"]] == [("Agent", "Rebels", True)]
    assert trace.why_not("m2", "m3")[-1].checks[-1].evidence == "it holds"
    with pytest.raises(CorefcoreError, match="forgetful returned None"):
        own.run(own.prepare(document, "mentions"), SieveSet("s", (Sieve("s", ("forgetful",)),)))
