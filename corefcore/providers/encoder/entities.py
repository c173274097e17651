"""Entity mentions from the encoder's vectors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from corefcore.core.document import Annotation, Entity, Span
from corefcore.language.noun_phrases import top_of, whole_phrase, with_amount
from corefcore.language.parse import Parse, Sentence, Word, span_of
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.mentions import with_neighbours
from corefcore.providers.encoder.network import Network, Reading
from corefcore.providers.encoder.words import Indices, Vectors
from corefcore.providers.protocols import Source

LAYER = "entities"
_TAGS = ("NOUN", "PROPN", "PRON", "ADJ", "NUM", "VERB")
_WORDS_AT_ONCE = 4096


@dataclass(frozen=True)
class EncoderEntities:
    """The head's outputs are “no entity”, then “begins” and “continues” for each of `types`.

    With `phrases`, an entity is widened from the words that were tagged to its whole phrase.
    """

    network: Network
    heads: Heads
    types: Sequence[str]
    threshold: float
    phrases: bool

    @classmethod
    def load(cls, source: Source) -> EncoderEntities:
        settings = (source.entry[name] for name in ("types", "threshold", "phrases"))
        return cls(Network.of(source), Heads.load(source), *settings)

    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        return replace(annotation, entities=self.entities(parse, self.tags(parse)))

    def tags(self, parse: Parse) -> Vectors:
        reading, words = self.network.reading(parse), parse.words
        batches = (words[n : n + _WORDS_AT_ONCE] for n in range(0, len(words) + 1, _WORDS_AT_ONCE))
        return np.concatenate(
            [self.heads.probabilities(LAYER, inputs(reading, b)) for b in batches]
        )

    def entities(self, parse: Parse, tags: Vectors) -> tuple[Entity, ...]:
        found: dict[Span, str] = {}
        start = 0
        for sentence in parse.sentences:
            own = tags[start : (start := start + len(sentence.words))]
            for first, end in _stretches(own, self.threshold):
                type_ = self.types[own[first:end, 1:].sum(0).reshape(-1, 2).sum(1).argmax()]
                words = sentence.words[first:end]
                words = _widened(sentence, words) if self.phrases else words
                found[span_of(words)] = type_
        return tuple(Entity(span, type_) for span, type_ in sorted(found.items()))


def inputs(reading: Reading, words: Sequence[Word]) -> Vectors:
    """The encoder ignores case, so the parser's tags and the capitals go in beside it."""
    shapes = [[w.text.istitle(), w.text.isupper(), *(w.upos == t for t in _TAGS)] for w in words]
    table = 3 * np.array(shapes, np.float32).reshape(len(words), 2 + len(_TAGS))
    return np.hstack([with_neighbours(reading, rows_of(reading, words)), table])


def rows_of(reading: Reading, words: Sequence[Word]) -> Indices:
    """Where the encoder has these words of the parser's."""
    found = np.searchsorted(reading.origins[:, 1], [word.start for word in words], "right")
    return found.clip(0, len(reading.origins) - 1)


def _stretches(tags: Vectors, threshold: float) -> Iterator[tuple[int, int]]:
    inside = (1 - tags[:, 0] > threshold).tolist()
    begins = (tags[:, 1::2].sum(1) > tags[:, 2::2].sum(1)).tolist()
    first = None
    for index, (is_inside, is_new) in enumerate(
        zip([*inside, False], [*begins, True], strict=True)
    ):
        if first is not None and (is_new or not is_inside):
            yield first, index
            first = None
        if is_inside and first is None:
            first = index


def _widened(sentence: Sentence, words: Sequence[Word]) -> tuple[Word, ...]:
    """“Dozens of young people”, from “people”."""
    whole = whole_phrase(sentence, with_amount(sentence, top_of(sentence, words)))
    last = max(words[-1].index - (words[-1].xpos == "POS"), whole[-1].index)
    return sentence.words[min(words[0].index, whole[0].index) : last + 1]
