"""Teaches the subtype head the senses in senses.txt, which its training data seldom showed."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from corefcore.core.document import UNTYPED, Document, Span
from corefcore.language.layout import detect_layout
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.mentions import EncoderTriggers
from corefcore.providers.encoder.words import Vectors
from corefcore.training.encoder.softmax import fit_softmax, layer_of, weights_of
from corefcore.training.examples import Example

SENTENCES = Path(__file__).with_suffix(".txt")
STIFFNESS = 300
_MARK = re.compile(r"\{(.*?)\}")


def _marked_words(triggers: EncoderTriggers) -> Iterator[tuple[Vectors, str]]:
    full_names = {label.partition(".")[2]: label for label in triggers.labels}
    for line in SENTENCES.read_text(encoding="utf-8").splitlines():
        text, marks = "", []
        for number, piece in enumerate(_MARK.split(line.partition("#")[0])):
            word, _, names = piece.partition("|")
            if number % 2:
                span = Span.of(len(text), len(text) + len(word))
                subtypes = [full_names[name] for name in names.split()] or [UNTYPED]
                marks += [(span, subtype) for subtype in subtypes]
            text += word
        for span, subtype in marks:
            reading = triggers.network.read(text, detect_layout(Document("", text)))
            yield reading.pooled([reading.stretch(span)]), subtype


def mended(triggers: EncoderTriggers, examples: Sequence[Example]) -> Heads:
    """`examples` are rehearsed, so that the head keeps what it knew."""
    taught = list(_marked_words(triggers))
    for example in examples:
        reading = triggers.network.reading(example.parse)
        for mention in example.gold.mentions:
            taught.append((reading.pooled([reading.stretch(mention.span)]), mention.subtype))
    inputs, wanted = zip(*taught, strict=True)
    allowed = np.equal.outer(np.array(wanted), np.array(triggers.labels))
    start = weights_of(triggers.heads, "subtype")
    arrays = layer_of("subtype", fit_softmax(np.concatenate(inputs), allowed, start, STIFFNESS))
    for tagger in ("events", "broad"):
        arrays |= layer_of(tagger, weights_of(triggers.heads, tagger))
    return Heads(arrays)
