"""The trigger lexicon: words that name a subtype, checked for sense in their sentence."""

import tomllib
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal

from corefcore.language import wordnet
from corefcore.language.parse import Sentence, Word
from corefcore.language.participants import agents, patients
from corefcore.support.locations import MODELS

Strength = Literal["sure", "hint", "other sense"]
_RANKED: tuple[Strength, ...] = ("sure", "hint", "other sense")
_PHRASE_REACH = 4  # "laid forty workers off"


@dataclass(frozen=True, slots=True)
class Hit:
    subtype: str
    words: tuple[Word, ...]
    strength: Strength


@dataclass(frozen=True, slots=True)
class _Entry:
    subtype: str
    pos: str
    second_word: str
    hint: bool
    checks: Mapping[str, frozenset[str]]


def lexicon_subtypes() -> frozenset[str]:
    """The subtypes that the lexicon can find with no tagger."""
    return frozenset(e.subtype for entries in _entries().values() for e in entries if not e.hint)


@lru_cache(maxsize=512)
def lexicon_hits(sentence: Sentence, in_headline: bool = False) -> list[list[Hit]]:
    """For each word, the strongest hit of each subtype."""
    return [_hits(sentence, word, in_headline) for word in sentence.words]


def _hits(sentence: Sentence, word: Word, in_headline: bool) -> list[Hit]:
    best: dict[str, Hit] = {}
    for form, pos in _readings(word, in_headline):
        for entry in _entries().get(form, ()):
            words = _phrase(sentence, word, entry.second_word)
            if entry.pos not in ("", pos) or not words:
                continue
            holds = all(_holds(sentence, word, *check) for check in entry.checks.items())
            strength: Strength = "hint" if entry.hint else "sure" if holds else "other sense"
            hit = Hit(entry.subtype, words, strength)
            best[entry.subtype] = min(best.get(entry.subtype, hit), hit, key=_weakness)
    return list(best.values())


def _weakness(hit: Hit) -> tuple[int, int]:
    return _RANKED.index(hit.strength), -len(hit.words)


def _readings(word: Word, in_headline: bool) -> list[tuple[str, str]]:
    pos = wordnet.POS.get(word.upos)
    if pos is None or (word.upos == "PROPN" and not in_headline and word.index > 0):
        return []
    text = word.text.lower()
    readings = [(word.lemma, pos), (text, pos)]
    if in_headline or text.endswith("ed"):  # where the tagger mistakes verbs for other words
        readings += [(form, "v") for form in wordnet.verb_forms(text)]
    return list(dict.fromkeys(readings))


def _phrase(sentence: Sentence, word: Word, second_word: str) -> tuple[Word, ...]:
    if not second_word:
        return (word,)
    for other in sentence.words[word.index + 1 : word.index + 1 + _PHRASE_REACH]:
        if other.lemma == second_word and word.index in (other.head, other.index - 1):
            return word, other
    return ()


def _holds(sentence: Sentence, word: Word, check: str, wanted: frozenset[str]) -> bool:
    place = check.removeprefix("not_")
    if place == "object":
        found = patients(sentence, word)
    elif place == "subject":
        found = agents(sentence, word) or (patients(sentence, word) if word.upos == "ADJ" else [])
    elif place == "near":
        found = [other for other in sentence.words if other is not word]
    else:
        attached = sentence.children(word)
        found = [*attached, *sentence.words[max(0, word.index - 1) : word.index + 2]]
        found += [marker for child in attached for marker in sentence.children(child, "case")]
        found += [sentence.words[word.head]] if word.relation in ("compound", "amod") else []
        if check == "not_by":  # a far-off preposition says nothing of the sense
            found = [w for w in found if w.upos != "ADP" or w.head == word.index]
    return any(_is_one_of(other, wanted) for other in found) != check.startswith("not_")


def _is_one_of(word: Word, wanted: frozenset[str]) -> bool:
    if "*" in wanted or word.lemma in wanted or word.text.lower() in wanted:
        return True
    if word.upos == "PROPN":
        return "NAME" in wanted
    return word.upos == "NOUN" and not wanted.isdisjoint(wordnet.lineage(word.lemma, "n"))


@cache
def _entries() -> dict[str, list[_Entry]]:
    table = tomllib.loads((MODELS / "events" / "lexicon.toml").read_text(encoding="utf-8"))
    classes = {f"@{name}": members.split() for name, members in table["classes"].items()}

    def expanded(row: dict[str, Any]) -> dict[str, frozenset[str]]:
        return {
            check: frozenset(word for item in items.split() for word in classes.get(item, [item]))
            for check, items in row.items()
            if check not in ("words", "hint")
        }

    entries = defaultdict(list)
    for subtype, rows in table["triggers"].items():
        for row in rows:
            checks = expanded(row)
            for item in row["words"].split():
                phrase, _, pos = item.partition("/")
                first, _, second = phrase.partition("_")
                entries[first].append(_Entry(subtype, pos, second, row.get("hint", False), checks))
    return dict(entries)
