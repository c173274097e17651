"""Mends the triggers that grammar, WordNet or the lexicon shows to be no event, or mislabelled."""

from collections.abc import Sequence

from corefcore.core.document import UNTYPED
from corefcore.language import wordnet
from corefcore.language.lexicon import lexicon_hits
from corefcore.language.parse import Parse, Sentence, Word
from corefcore.language.participants import agents
from corefcore.providers.triggers import Trigger

TRUST_IN_LEXICON = 30  # a factor of the odds, tuned on dev
_THINGS = frozenset(
    f"noun.{name}" for name in ("artifact", "person", "animal", "plant", "body", "food", "shape")
)
_LIGHT_VERBS = ("file", "make", "take", "give", "hold", "launch", "carry", "shoot", "pay")
_COLLISIONS = ("slam", "smash", "crash", "plough", "plow", "collide", "rear-end", "sideswipe")
_INTENT = ("deliberately", "intentionally", "purpose", "attack", "attacker", "suicide", "explosive")
_VEHICLES = ("motor_vehicle.n.01", "wagon.n.01", "public_transport.n.01")


def with_lexicon(parse: Parse, words: Sequence[Word], odds: dict[str, float]) -> dict[str, float]:
    """The encoder saw few of “cleared him of fraud”, whose sense the lexicon checks by syntax."""
    sure = {
        hit.subtype
        for word in words
        for sentence in [parse.sentences[word.sentence]]
        for hit in lexicon_hits(sentence, parse.layout.in_headline(sentence.start))[word.index]
        if hit.strength == "sure"
    }
    if not sure or max(odds, key=odds.__getitem__) in sure:
        return odds
    weighed = {name: own * (TRUST_IN_LEXICON if name in sure else 1) for name, own in odds.items()}
    total = sum(weighed.values())
    return {name: own / total for name, own in weighed.items()}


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
