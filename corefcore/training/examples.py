"""Parsed gold documents, as the training stages take them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

from corefcore.core.document import UNTYPED, Annotation, Layer, Span
from corefcore.language.parse import Parse, Sentence

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Example:
    """`subtypes` are those its corpus marks: events of others are no negatives there."""

    corpus: str
    parse: Parse
    gold: Annotation
    subtypes: frozenset[str]

    def has(self, *layers: Layer) -> bool:
        return self.gold.layers.issuperset(layers)

    @property
    def marks_all_events(self) -> bool:
        return self.has("mentions") and UNTYPED in self.subtypes

    @property
    def is_typed(self) -> bool:
        return self.has("types") and bool(self.subtypes - {UNTYPED})

    @cached_property
    def sentences(self) -> list[Sentence]:
        """Those that were annotated."""
        return [s for s in self.parse.sentences if self.gold.covers(Span.of(s.start, s.end))]

    def in_headline(self, sentence: Sentence) -> bool:
        return self.parse.layout.in_headline(sentence.start)


def folds(items: Sequence[T], count: int) -> Iterator[tuple[list[T], list[T]]]:
    """The rest and the fold. Neighbours stay together, since they often share a topic."""
    cuts = [len(items) * number // count for number in range(count + 1)]
    for start, end in pairwise(cuts):
        if start < end:
            yield [*items[:start], *items[end:]], list(items[start:end])
