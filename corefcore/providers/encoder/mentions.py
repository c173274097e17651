"""Triggers, subtypes and realis from the encoder."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from corefcore.core.document import UNTYPED, Annotation, Mention, Range, Span
from corefcore.language.negation import is_denied
from corefcore.language.parse import Parse, Word
from corefcore.providers.classic.tagger import Tagger, as_items
from corefcore.providers.classic.word_features import trigger_features
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.network import WIDTH, Network, Reading
from corefcore.providers.encoder.plausibility import plausible, with_lexicon
from corefcore.providers.encoder.words import BEGINS, CONTINUES, OUTSIDE, Indices, Vectors, covering
from corefcore.providers.protocols import Source
from corefcore.providers.triggers import Trigger, mentions_of

TWIN_SHARE = 0.2  # the least probability of each, where a word has two subtypes at once
CRF_SHARE = 0.7
_CRF_TAGS = ("O", f"B-{UNTYPED}", f"I-{UNTYPED}")
_WORDS_AT_ONCE = 4096


@dataclass(frozen=True)
class EncoderTriggers:
    """`labels` names the subtype head's outputs; several may be one subtype.

    `twins` are the pairs of subtypes that one word can have, as "murder" does. A model fitted on a
    user's corpus has a `crf` too, which learns from syntax where that corpus's triggers end.
    """

    network: Network
    heads: Heads
    tagger: str
    threshold: float
    labels: Sequence[str]
    twins: Sequence[Sequence[str]]
    crf: Tagger | None = None

    @classmethod
    def load(cls, source: Source) -> EncoderTriggers:
        names = ("tagger", "threshold", "labels", "twins")
        own = cls(Network.of(source), Heads.load(source), *(source.entry[name] for name in names))
        crf = source.entry.get("crf")
        return replace(own, crf=Tagger(source.find(crf))) if crf else own

    @property
    def subtypes(self) -> list[str]:
        return sorted(set(self.labels))

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        return self.mentions(parse, self.tags(parse))

    def tags(self, parse: Parse) -> Vectors:
        """Each word's probabilities of lying outside a trigger, beginning one, continuing one."""
        reading = self.network.reading(parse)
        wide = f"{self.tagger}.hidden.weight" in self.heads.arrays
        batches = np.array_split(np.arange(n := len(reading.vectors)), 1 + n // _WORDS_AT_ONCE)
        inputs = (with_neighbours(reading, r) if wide else reading.vectors[r] for r in batches)
        found = [self.heads.probabilities(self.tagger, batch.astype("f")) for batch in inputs]
        tags = np.concatenate(found)
        if self.crf:
            tags += CRF_SHARE * (_crf_tags(self.crf, parse, reading) - tags)
        return tags

    def mentions(self, parse: Parse, tags: Vectors) -> Annotation:
        reading = self.network.reading(parse)
        found = _snapped(parse, reading, _stretches(tags, self.threshold))
        odds = self._odds(parse, found)
        labelled = zip(found, map(self._subtypes_of, odds), strict=True)
        triggers = [Trigger(words, name) for (words, _), names in labelled for name in names]
        return mentions_of(parse, plausible(parse, triggers))

    def subtype_odds(self, parse: Parse, mentions: Sequence[Mention]) -> list[dict[str, float]]:
        reading = self.network.reading(parse)
        return self._odds(
            parse, [(parse.words_in(m.span), reading.stretch(m.span)) for m in mentions]
        )

    def _odds(
        self, parse: Parse, triggers: Sequence[tuple[Sequence[Word], Range]]
    ) -> list[dict[str, float]]:
        subtypes, reading = self.subtypes, self.network.reading(parse)
        merged = np.equal.outer(np.array(self.labels), np.array(subtypes))
        pooled = reading.pooled([stretch for _, stretch in triggers])
        table = self.heads.probabilities("subtype", pooled) @ merged
        odds = [dict(zip(subtypes, row, strict=True)) for row in table.tolist()]
        if self.crf:  # a user's corpus has the last word on its subtypes
            return odds
        return [
            with_lexicon(parse, words, own) for (words, _), own in zip(triggers, odds, strict=True)
        ]

    def _subtypes_of(self, odds: dict[str, float]) -> Sequence[str]:
        best = max(odds, key=odds.__getitem__)
        likely = (t for t in self.twins if best in t and min(odds[n] for n in t) > TWIN_SHARE)
        return next(likely, [best])


def with_neighbours(reading: Reading, rows: Indices) -> Vectors:
    """Each word's vector, and the contextual half of those on either side."""
    sides = ((rows + step).clip(0, len(reading.vectors) - 1) for step in (-1, 1))
    parts = [reading.vectors[rows], *(reading.vectors[side, : WIDTH // 2] for side in sides)]
    return np.hstack(parts, dtype=np.float32)


def _crf_tags(crf: Tagger, parse: Parse, reading: Reading) -> Vectors:
    tags = np.tile(np.eye(3, dtype=np.float32)[OUTSIDE], (len(reading.origins), 1))
    for sentence in parse.sentences:
        items = as_items(trigger_features(sentence, parse.layout.in_headline(sentence.start)))
        for word, row in zip(sentence.words, crf.marginals(items, _CRF_TAGS), strict=True):
            start, end = covering(reading.origins, (word.start, word.end))
            tags[start], tags[start + 1 : end] = row, (row[OUTSIDE], 0, 1 - row[OUTSIDE])
    return tags


def _stretches(tags: Vectors, threshold: float) -> list[Range]:
    found: list[Range] = []
    for word in np.flatnonzero(1 - tags[:, OUTSIDE] > threshold).tolist():
        continues = found and found[-1][1] == word and tags[word, CONTINUES] > tags[word, BEGINS]
        found.append((found.pop()[0] if continues else word, word + 1))
    return found


def _snapped(
    parse: Parse, reading: Reading, stretches: Sequence[Range]
) -> list[tuple[tuple[Word, ...], Range]]:
    """Each stretch as whole words of one sentence. Those that then overlap become one."""
    found: list[tuple[tuple[Word, ...], Range]] = []
    for start, end in stretches:
        first, last = int(reading.origins[start, 0]), int(reading.origins[end - 1, 1])
        touched = parse.words_in(Span.of(first, last)) if first < last else []
        lettered = [word for word in touched if any(map(str.isalpha, word.text))]
        if not lettered:
            continue
        words = parse.sentences[lettered[0].sentence].words
        indices = [word.index for word in lettered if word.sentence == lettered[0].sentence]
        low, high = min(_hyphenated(words, indices[0])), max(_hyphenated(words, indices[-1]))
        if found and words[low].start < found[-1][0][-1].end:
            earlier, (start, _) = found.pop()
            low = earlier[0].index if earlier[0].sentence == words[0].sentence else low
        found.append((words[low : high + 1], (start, end)))
    return found


def _hyphenated(words: Sequence[Word], index: int) -> Iterator[int]:
    """The word's place, and those of the other parts of "rear-ended" or "take-over"."""
    yield index
    for step in (-1, 1):
        if 0 <= index + 2 * step < len(words):
            left, hyphen, right = sorted(
                (words[index + n * step] for n in range(3)), key=lambda word: word.index
            )
            if hyphen.text == "-" and (left.end, hyphen.end) == (hyphen.start, right.start):
                yield index + 2 * step


@dataclass(frozen=True)
class EncoderRealis:
    """Fills in what is missing. What a sentence plainly denies is never actual."""

    network: Network
    heads: Heads
    labels: Sequence[str]

    @classmethod
    def load(cls, source: Source) -> EncoderRealis:
        return cls(Network.of(source), Heads.load(source), source.entry["labels"])

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        if all(mention.realis for mention in annotation.mentions):
            return annotation
        reading = self.network.reading(parse)
        pooled = reading.pooled([reading.stretch(mention.span) for mention in annotation.mentions])
        best = self.heads.probabilities("realis", pooled).argmax(1).tolist()
        mentions = (
            replace(mention, realis=mention.realis or self._checked(parse, mention, self.labels[n]))
            for mention, n in zip(annotation.mentions, best, strict=True)
        )
        return replace(annotation, mentions=tuple(mentions))

    def _checked(self, parse: Parse, mention: Mention, realis: str) -> str:
        head = parse.head_in(mention.span)
        denied = head and realis == "Actual" and is_denied(parse.sentences[head.sentence], head)
        return "Other" if denied and "Other" in self.labels else realis
