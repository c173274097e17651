"""Drops the triggers that grammar or WordNet shows to be no event of their own."""

from collections.abc import Sequence

from corefcore.core.document import UNTYPED
from corefcore.language import wordnet
from corefcore.language.parse import Parse, Word
from corefcore.providers.triggers import Trigger

_THINGS = frozenset(
    f"noun.{name}" for name in ("artifact", "person", "animal", "plant", "body", "food", "shape")
)
_LIGHT_VERBS = frozenset(
    ("file", "make", "take", "give", "hold", "launch", "carry", "shoot", "pay")
)


def plausible(parse: Parse, triggers: Sequence[Trigger]) -> list[Trigger]:
    found = {(word, t.subtype) for t in triggers for word in t.words if t.subtype != UNTYPED}

    def echoes(word: Word, subtype: str) -> bool:
        """“Filed for bankruptcy” and “found him guilty” each name one event."""
        sentence = parse.sentences[word.sentence]
        if word.upos == "ADJ" and word.relation == "xcomp":
            return (sentence.parent(word), subtype) in found
        nouns = sentence.children(word, "obj", "obl") if word.lemma in _LIGHT_VERBS else ()
        return any((n, subtype) in found and sentence.marker(n) in ("", "for") for n in nouns)

    return [
        trigger
        for trigger in triggers
        if trigger.words[1:]
        or not (_is_thing(trigger.words[0]) or echoes(trigger.words[0], trigger.subtype))
    ]


def _is_thing(word: Word) -> bool:
    """A noun such as “knife”, none of whose senses can happen."""
    classes = wordnet.classes(word.lemma, "n")
    return word.upos == "NOUN" and bool(classes) and _THINGS.issuperset(classes)
