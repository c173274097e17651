"""Mentions as words of the parse, and back."""

from collections.abc import Iterable
from typing import NamedTuple

from corefcore.core.document import Annotation, Mention
from corefcore.language.parse import Parse, Word, span_of


class Trigger(NamedTuple):
    words: tuple[Word, ...]
    subtype: str


def triggers_of(parse: Parse, annotation: Annotation) -> list[Trigger]:
    return [Trigger(tuple(parse.words_in(m.span)), m.subtype) for m in annotation.mentions]


def mentions_of(parse: Parse, triggers: Iterable[Trigger]) -> Annotation:
    """Numbered in text order."""
    ordered = sorted(triggers, key=lambda trigger: (trigger.words[0].start, trigger.subtype))
    spans = enumerate(((span_of(words), subtype) for words, subtype in ordered), 1)
    return Annotation(
        tuple(Mention(f"E{n}", s, s.text(parse.text), name) for n, (s, name) in spans)
    )
