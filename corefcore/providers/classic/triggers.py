"""Trigger identification and subtyping (Lu & Ng, 4.1), with the lexicon and open-domain events."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

from corefcore.core.document import UNTYPED, Annotation
from corefcore.language.lexicon import Hit, lexicon_hits
from corefcore.language.parse import Parse, Sentence, Word
from corefcore.providers.classic.tagger import Tagged, Tagger, as_items
from corefcore.providers.classic.word_features import trigger_features
from corefcore.providers.protocols import Source
from corefcore.providers.triggers import Trigger, mentions_of, triggers_of

_CAN_NAME_AN_EVENT = ("VERB", "NOUN", "PROPN", "ADJ")
SECOND_TYPE_THRESHOLD = 0.5  # a word that has a subtype takes another only on firm evidence


@dataclass(frozen=True)
class TypedTriggers:
    """One CRF per event type, the rare-trigger list, and the subtypes the lexicon may give."""

    taggers: Sequence[Tagger]
    threshold: float
    rare: Mapping[str, str] = field(default_factory=dict)
    from_lexicon: frozenset[str] = frozenset()

    @classmethod
    def load(cls, source: Source) -> TypedTriggers:
        entry = source.entry
        taggers = [Tagger(source.folder / Path(name).name) for name in entry["files"]]
        return cls(taggers, entry["threshold"], entry["rare"], frozenset(entry["lexicon"]))

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        sentences = ((s, parse.layout.in_headline(s.start)) for s in parse.sentences)
        return mentions_of(parse, (t for s in sentences for t in self.find(s[0], _items(*s), s[1])))

    def find(self, sentence: Sentence, items: Any, in_headline: bool) -> list[Trigger]:
        hits = lexicon_hits(sentence, in_headline)
        found: list[Trigger] = []
        for hit in (hit for word_hits in hits for hit in word_hits):
            if hit.strength == "sure" and hit.subtype in self.from_lexicon:
                _add(found, Trigger(hit.words, hit.subtype), may_share=True)
        tagged = [t for tagger in self.taggers for t in tagger.tag(items, self.threshold)]
        for stretch in sorted(tagged, key=lambda t: -t.probability):
            if not self._in_other_sense(hits[stretch.first], stretch.label):
                firm = stretch.probability > SECOND_TYPE_THRESHOLD
                _add(found, _trigger(sentence, stretch), may_share=firm)
        for word in sentence.words:
            subtype = self.rare.get(rare_key(word))
            if subtype and not self._in_other_sense(hits[word.index], subtype):
                _add(found, Trigger((word,), subtype), may_share=False)
        return found

    def _in_other_sense(self, hits: Iterable[Hit], subtype: str) -> bool:
        return subtype in self.from_lexicon and any(
            hit.subtype == subtype and hit.strength == "other sense" for hit in hits
        )


@dataclass(frozen=True)
class OpenTriggers:
    """The CRF for events of any kind."""

    tagger: Tagger
    threshold: float
    subtypes = (UNTYPED,)

    @classmethod
    def load(cls, source: Source) -> OpenTriggers:
        return cls(Tagger(source.folder / "open-events.crfsuite.gz"), source.entry["threshold"])

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        found: list[list[Trigger]] = [[] for _ in parse.sentences]
        for trigger in triggers_of(parse, annotation):
            found[trigger.words[0].sentence].append(trigger)
        for sentence, own in zip(parse.sentences, found, strict=True):
            self.add(own, sentence, _items(sentence, parse.layout.in_headline(sentence.start)))
        return mentions_of(parse, (trigger for own in found for trigger in own))

    def add(self, found: list[Trigger], sentence: Sentence, items: Any) -> None:
        for stretch in self.tagger.tag(items, self.threshold):
            trigger = _trigger(sentence, stretch)
            if any(w.upos in _CAN_NAME_AN_EVENT and w.lemma != "be" for w in trigger.words):
                _add(found, trigger, may_share=False)


@lru_cache(maxsize=128)  # both kinds of tagger read them
def _items(sentence: Sentence, in_headline: bool) -> Any:
    return as_items(trigger_features(sentence, in_headline))


def rare_key(word: Word) -> str:
    return f"{word.lemma}/{word.upos}"


def event_type(subtype: str) -> str:
    return subtype.split(".")[0]


def _trigger(sentence: Sentence, stretch: Tagged) -> Trigger:
    return Trigger(sentence.words[stretch.first : stretch.last + 1], stretch.label)


def _add(found: list[Trigger], new: Trigger, may_share: bool) -> None:
    """Triggers may share words only when they are of different event types."""
    overlapping = [old for old in found if not set(old.words).isdisjoint(new.words)]
    if all(may_share and event_type(t.subtype) != event_type(new.subtype) for t in overlapping):
        found.append(new)
