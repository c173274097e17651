"""Who did what to whom, where and when, as far as the dependency tree says."""

import re

from corefcore.language import wordnet
from corefcore.language.parse import NOMINAL, Sentence, Word

WEEKDAYS = frozenset({"monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"})
MONTHS = frozenset(
    {"january", "february", "march", "april", "may", "june", "july", "august", "september"}
    | {"october", "november", "december"}
)
_YEAR = re.compile(r"(?:1[89]|20)\d\d")
_RELATIVE_PRONOUNS = ("who", "whom", "which", "that")
_PLACE_MARKERS = ("in", "at", "near", "outside", "inside", "off", "across")
_PLACE_CLASSES = ("noun.location", "noun.artifact", "noun.object")


def agents(sentence: Sentence, word: Word) -> list[Word]:
    if word.upos in NOMINAL:
        return _introduced_by(sentence, word, "by")
    found = _introduced_by(sentence, word, "by") if is_passive(sentence, word) else None
    return _subjects(sentence, word) if found is None else found


def patients(sentence: Sentence, word: Word) -> list[Word]:
    if word.upos in NOMINAL:
        owners = sentence.children(word, "compound", "nmod:poss")
        return _introduced_by(sentence, word, "of", "on", "against") or owners
    objects = sentence.children(word, "obj")
    return _subjects(sentence, word) + objects if is_passive(sentence, word) else objects


def places(sentence: Sentence, word: Word) -> list[Word]:
    return [
        place
        for place in _introduced_by(sentence, word, *_PLACE_MARKERS)
        if not is_time(place) and (place.upos == "PROPN" or noun_class(place) in _PLACE_CLASSES)
    ]


def times(sentence: Sentence, word: Word) -> list[Word]:
    return [c for c in sentence.children(word, "obl", "nmod", "compound") if is_time(c)]


def is_date(word: Word) -> bool:
    """A weekday, month or year."""
    named = word.lemma in WEEKDAYS or (word.lemma in MONTHS and word.upos == "PROPN")
    return named or bool(_YEAR.fullmatch(word.text))


def is_time(word: Word) -> bool:
    return is_date(word) or (word.upos == "NOUN" and noun_class(word) == "noun.time")


def noun_class(word: Word) -> str:
    return next(iter(wordnet.classes(word.lemma, "n")), "")


def is_passive(sentence: Sentence, word: Word) -> bool:
    if sentence.children(word, "aux:pass", "nsubj:pass"):
        return True
    # A past tense is often mistagged as a participle; an object or a subject gives it away.
    return word.xpos == "VBN" and not sentence.children(word, "obj", "aux", "nsubj")


def _subjects(sentence: Sentence, word: Word) -> list[Word]:
    """The stated subject, or the one understood from the clause above."""
    parent = sentence.parent(word)
    stated = sentence.children(word, "nsubj")
    if parent is None:
        return stated
    if stated:
        is_relative = word.relation == "acl:relcl" and stated[0].lemma in _RELATIVE_PRONOUNS
        return [parent] if is_relative else stated
    if word.relation in ("acl", "amod"):
        return [parent]
    if word.relation == "xcomp" and (controllers := sentence.children(parent, "obj")):
        return controllers
    return _subjects(sentence, parent) if word.relation in ("conj", "xcomp", "advcl") else []


def _introduced_by(sentence: Sentence, word: Word, *markers: str) -> list[Word]:
    return [c for c in sentence.children(word, "obl", "nmod") if sentence.marker(c) in markers]
