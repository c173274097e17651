"""A parsed text: words, dependency trees and layout."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from corefcore.core.document import Span
from corefcore.language.layout import Layout

NOMINAL = frozenset({"NOUN", "PROPN", "PRON"})


@dataclass(frozen=True, slots=True, eq=False)
class Word:
    """`head` is an index into the sentence, -1 at the root. `lemma` is lower case."""

    sentence: int
    index: int
    start: int
    end: int
    text: str
    lemma: str
    upos: str
    xpos: str
    head: int
    relation: str

    @property
    def is_plural(self) -> bool:
        return self.xpos in ("NNS", "NNPS")


@dataclass(frozen=True, eq=False)
class Sentence:
    words: tuple[Word, ...]

    @property
    def start(self) -> int:
        return self.words[0].start

    @property
    def end(self) -> int:
        return self.words[-1].end

    @cached_property
    def _dependents(self) -> list[list[Word]]:
        dependents: list[list[Word]] = [[] for _ in self.words]
        for word in self.words:
            if word.head >= 0:
                dependents[word.head].append(word)
        return dependents

    def children(self, word: Word, *relations: str) -> list[Word]:
        """A word's dependents, optionally by relation; `obl` also matches `obl:agent`."""
        found = self._dependents[word.index]
        return [c for c in found if c.relation.startswith(relations)] if relations else found

    def parent(self, word: Word) -> Word | None:
        return self.words[word.head] if word.head >= 0 else None

    def ancestors(self, word: Word) -> Iterator[Word]:
        while word.head >= 0:
            word = self.words[word.head]
            yield word

    def marker(self, word: Word) -> str:
        """The preposition or subordinator that introduces a word: "during", "as part of"."""
        markers = self.children(word, "case", "mark")
        return " ".join(w.lemma for m in markers for w in (m, *self.children(m, "fixed")))

    def head_of(self, words: Sequence[Word]) -> Word:
        """The word nearest the root; a content word where there is one."""
        if len(words) == 1:
            return words[0]
        content = [w for w in words if w.upos in ("VERB", "NOUN", "PROPN", "ADJ")] or words
        return min(content, key=lambda word: sum(1 for _ in self.ancestors(word)))

    def core_phrase(self, word: Word) -> list[Word]:
        """A nominal with the modifiers that stand right before it, and the rest of its name."""
        first = min(
            (c.index for c in self.children(word, "compound", "amod", "nummod", "flat")),
            default=word.index,
        )
        last = max((c.index for c in self.children(word, "flat")), default=word.index)
        return list(self.words[min(first, word.index) : max(last, word.index) + 1])

    def dependency_path(self, source: Word, target: Word) -> list[str]:
        """The arcs from `source` up (<) to the common ancestor and down (>) to `target`."""
        up, down = [source, *self.ancestors(source)], [target, *self.ancestors(target)]
        while up and down and up[-1] is down[-1]:
            del up[-1], down[-1]
        return [f"<{w.relation}" for w in up] + [f">{w.relation}" for w in reversed(down)]


@dataclass(frozen=True, eq=False)
class Parse:
    text: str
    layout: Layout
    sentences: tuple[Sentence, ...]

    @cached_property
    def words(self) -> tuple[Word, ...]:
        return tuple(word for sentence in self.sentences for word in sentence.words)

    @cached_property
    def lead(self) -> int | None:
        """The first real sentence under the headline, past any byline or date."""
        headline = self.layout.headline
        if headline is None:
            return None
        body = [s for s in self.sentences if s.start >= headline[1]]
        prose = (
            s
            for s in body
            if s.words[-1].upos == "PUNCT" and any(w.xpos in ("VBD", "VBZ", "VBP") for w in s.words)
        )
        return next(prose, body[0]).words[0].sentence if body else None

    def sentence_at(self, offset: int) -> int:
        return max(0, bisect_right(self.sentences, offset, key=lambda s: s.start) - 1)

    def words_in(self, span: Span) -> list[Word]:
        """The words that a span touches."""
        found: list[Word] = []
        for start, end in span.pieces:
            index = bisect_right(self.words, start, key=lambda word: word.end)
            while index < len(self.words) and self.words[index].start < end:
                if not found or found[-1] is not self.words[index]:
                    found.append(self.words[index])
                index += 1
        return found

    def head_in(self, span: Span) -> Word | None:
        words = self.words_in(span)
        if not words:
            return None
        sentence = words[0].sentence
        return self.sentences[sentence].head_of([w for w in words if w.sentence == sentence])


def span_of(words: Sequence[Word]) -> Span:
    """One piece for each run of neighbouring words."""
    pieces = [(words[0].start, words[0].end)]
    for before, word in pairwise(words):
        adjacent = word.index == before.index + 1
        pieces.append((pieces.pop()[0] if adjacent else word.start, word.end))
    return Span(tuple(pieces))
