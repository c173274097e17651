from functools import partial

import pytest

from corefcore import Document, Resolver
from corefcore.core.ontology import rich_ere
from corefcore.language.chains import Chains
from corefcore.language.lexicon import lexicon_subtypes
from corefcore.providers.classic.known_pairs import KnownPairs
from corefcore.providers.classic.pair_features import Side, binary_inputs, pair_features
from tests import inline

found, prepared, resolver = (
    partial(helper, model="classic") for helper in (inline.found, inline.prepared, inline.resolver)
)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The club fired the manager.", {("fired", "Personnel.End-Position")}),
        ("The militants fired a rocket.", {("fired", "Conflict.Attack")}),
        ("She was charged with fraud.", {("charged", "Justice.Charge-Indict")}),
        ("I charged the phone overnight.", set()),
        ("The mill laid off forty workers.", {("laid off", "Personnel.End-Position")}),
        ("The mill laid forty workers off.", {("laid off", "Personnel.End-Position")}),
        ("He murdered the miller.", {("murdered", "Life.Die"), ("murdered", "Conflict.Attack")}),
        ("It was a fine day.", set()),
    ],
)
def test_subtypes_follow_the_sense(text, expected):
    assert found(text) == expected


def test_open_domain_events_can_be_switched_off():
    text = "An earthquake struck the coast, and two people died."
    subtypes = {m.text: m.subtype for m in resolver().resolve(text).annotation.mentions}
    assert (subtypes["earthquake"], subtypes["died"]) == ("Other.Event", "Life.Die")
    typed = Resolver("classic", typed_only=True, cache=True).resolve(text).annotation.mentions
    assert [mention.text for mention in typed] == ["died"]


def test_the_ontology_is_rich_eres():
    subtypes = rich_ere().subtypes
    assert (len(subtypes), len({subtype.split(".")[0] for subtype in subtypes})) == (38, 9)
    assert lexicon_subtypes() | set(rich_ere().aliases.values()) <= set(subtypes)
    assert rich_ere().subtype_for("Conflict.Attack.DetonateExplode") == "Conflict.Attack"
    assert rich_ere().subtype_for("Contact.Contact.Meet") == "Contact.Meet"
    assert rich_ere().subtype_for("Disaster.Crash.Unspecified") is None


@pytest.mark.parametrize(
    ("source", "realis"),
    [
        ("They {attacked} the town.", "Actual"),
        ("They did not {attack} the town.", "Other"),
        ("They plan to {attack} the town.", "Other"),
        ("They will {attack} the town.", "Other"),
        ("Pirates often {attack} ships.", "Generic"),
    ],
)
def test_realis(source, realis):
    assert prepared(source).annotation.mentions[0].realis == realis


def roles(source):
    return {(a.role, a.text) for a in prepared(source).annotation.mentions[0].arguments}


def test_roles_come_from_the_classifier_for_a_trained_subtype():
    assert roles("Police {arrested|Justice.Arrest-Jail} a farmer on Monday.") == {
        ("Agent", "Police"),
        ("Person", "farmer"),
        ("Time", "Monday"),
    }


def test_roles_come_from_syntax_for_other_events():
    assert roles("The pier was {wrecked} by a storm on Monday.") == {
        ("Agent", "storm"),
        ("Patient", "pier"),
        ("Time", "Monday"),
    }


@pytest.mark.parametrize(
    ("text", "first", "second", "together"),
    [
        ("Ana Holt left early. The mayor thanked Holt.", "Ana", "Holt", True),
        ("The Harbour Pilots Union met. The HPU voted.", "Union", "HPU", True),
        ("Ana Holt, the mayor, resigned.", "Ana", "mayor", True),
        ("They found the driver who fled.", "driver", "who", True),
        ("The woman thanked the man. He smiled.", "man", "He", True),
        ("The guards left the ship. They were tired.", "guards", "They", True),
        ("The guard shot him.", "guard", "him", False),
        ("The red car stopped. The blue car sped on.", "car", "car", False),
        ("ana wrote:\nI ran.\n\nbo wrote:\nWell done.\n\nana wrote:\nI won.", "I", "I", True),
        ("ana wrote:\nI ran.\n\nbo wrote:\nI won.", "I", "I", False),
    ],
)
def test_entity_chains(text, first, second, together):
    parse = resolver().parse(Document("d", text))
    chains = Chains(parse, {})
    one = next(word for word in parse.words if word.text == first)
    other = next(word for word in reversed(parse.words) if word.text == second)
    assert (chains.chain(one) is chains.chain(other)) == together


def test_the_pair_model_has_the_papers_22_features():
    first, second = prepared("Holt {bought} a mill. Holt {purchased} it on Monday.").pairs.events
    inputs = set(binary_inputs(pair_features(Side(first), Side(second), KnownPairs())))
    assert len(inputs) == 22
    assert {"same synset=True", "argument chain=True", "same lemma=False"} <= inputs
    assert {"roles only in second=Time", "count only in second=1"} <= inputs
    assert {name.split("=")[0] for name in inputs} == {
        name.split("=")[0] for name in resolver().model.pairs.svm.inputs
    }
