"""Mends the triggers that grammar or WordNet shows to be no event, or not of their subtype."""

from collections.abc import Sequence

from corefcore.core.document import UNTYPED
from corefcore.language import wordnet
from corefcore.language.parse import Parse, Sentence, Word
from corefcore.language.participants import agents
from corefcore.providers.triggers import Trigger

_THINGS = frozenset(
    f"noun.{name}" for name in ("artifact", "person", "animal", "plant", "body", "food", "shape")
)
_LIGHT_VERBS = ("file", "make", "take", "give", "hold", "launch", "carry", "shoot", "pay")
_COLLISIONS = ("slam", "smash", "crash", "plough", "plow", "collide", "rear-end", "sideswipe")
_INTENT = ("deliberately", "intentionally", "purpose", "attack", "attacker", "suicide", "explosive")
_VEHICLES = ("motor_vehicle.n.01", "wagon.n.01", "public_transport.n.01")


def plausible(parse: Parse, triggers: Sequence[Trigger]) -> list[Trigger]:
    found = {(word, t.subtype) for t in triggers for word in t.words if t.subtype != UNTYPED}

    def echoes(word: Word, subtype: str) -> bool:
        """“Filed for bankruptcy” and “found him guilty” each name one event."""
        sentence = parse.sentences[word.sentence]
        if word.upos == "ADJ" and word.relation == "xcomp":
            return (sentence.parent(word), subtype) in found
        nouns = sentence.children(word, "obj", "obl") if word.lemma in _LIGHT_VERBS else ()
        return any((n, subtype) in found and sentence.marker(n) in ("", "for") for n in nouns)

    kept = (
        trigger
        for trigger in triggers
        if trigger.words[1:]
        or not (_is_thing(trigger.words[0]) or echoes(trigger.words[0], trigger.subtype))
    )
    return list(dict.fromkeys(_in_its_sense(parse, trigger) for trigger in kept))


def _is_thing(word: Word) -> bool:
    """A noun such as “knife”, none of whose senses can happen."""
    classes = wordnet.classes(word.lemma, "n")
    return word.upos == "NOUN" and bool(classes) and _THINGS.issuperset(classes)


def _in_its_sense(parse: Parse, trigger: Trigger) -> Trigger:
    word = trigger.words[0]
    sentence = parse.sentences[word.sentence]
    harmless = trigger.subtype in ("Conflict.Attack", "Life.Die") and _is_hyperbole(sentence, word)
    if harmless or (trigger.subtype == "Conflict.Attack" and _is_road_accident(sentence, word)):
        return trigger._replace(subtype=UNTYPED)
    return trigger


def _is_hyperbole(sentence: Sentence, verb: Word) -> bool:
    """“My wife will kill me”, as opposed to “he threatened to kill me”."""
    if verb.lemma not in ("kill", "murder") or verb.xpos != "VB":
        return False
    before = {word.text.lower() for word in sentence.words[max(0, verb.index - 3) : verb.index]}
    is_future = not before.isdisjoint({"will", "'ll", "would", "going", "gonna", "gon"})
    owners = (o for agent in agents(sentence, verb) for o in sentence.children(agent, "nmod:poss"))
    words = {word.text.lower() for word in (*owners, *sentence.children(verb, "obj"))}
    return is_future and (words >= {"my", "me"} or words >= {"your", "you"})


def _is_road_accident(sentence: Sentence, verb: Word) -> bool:
    """A vehicle runs into something, and nothing says that it was meant."""
    lemmas = [word.lemma for word in sentence.words]
    if verb.lemma not in _COLLISIONS or not set(lemmas).isdisjoint(_INTENT):
        return False
    before = (word.lemma for word in sentence.words[: verb.index] if word.upos == "NOUN")
    return any(n == "van" or set(wordnet.lineage(n, "n")) & set(_VEHICLES) for n in before)
