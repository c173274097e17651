"""Text from tokens, and tokens from text, for the formats that count in them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain, groupby, pairwise

from corefcore.core.document import Annotation, Document, Range, Span
from corefcore.support.errors import CorefcoreError

Sentences = tuple[tuple[Range, ...], ...]

FIRST_TOKEN = "first_token"
TAG = r"<[^<>]*>"
_WORD = (
    r"&#?\w+;|\d+(?:[.,:]\d+)+|(?:[^\W\d]\.){2,}|['’](?:s|re|ve|ll|d|m|t)\b|[\w\u0300-\u036f]+|\S"
)
_SENTENCE_GAP = re.compile(r"\n\s*\n|<")


class TokenText:
    """Tokens joined by spaces and sentences by line ends, with each token's place."""

    def __init__(self, sentences: Iterable[Iterable[str]]) -> None:
        lines, placed, offset = [], [], 0
        for sentence in sentences:
            words, ranges = [word.strip() or "_" for word in sentence], []
            for word in words:
                ranges.append((offset, offset + len(word)))
                offset += len(word) + 1
            if words:
                lines.append(" ".join(words))
            placed.append(tuple(ranges))
        self.text = "\n".join(lines)
        self.by_sentence: Sentences = tuple(placed)
        self.sentences: Sentences = tuple(filter(None, placed))
        self.tokens = list(chain.from_iterable(placed))

    def through(self, first: int, last: int) -> Span:
        """The span of these two tokens and all between them."""
        return span_between(self.tokens, first, last + 1)


class Tokens:
    """A document's own tokens, and simple ones for whatever text those leave out.

    They never depend on its annotation, so that two exports of one text line up.
    """

    def __init__(self, document: Document) -> None:
        self.document, self.annotation = document, document.annotation or Annotation()
        own = tuple(filter(None, document.tokens))
        # A token table's numbers are fixed, whatever text it passes over.
        is_fixed = own and FIRST_TOKEN in document.metadata
        self.sentences = own if is_fixed else _completed(own, document.text)
        self.ranges = list(chain.from_iterable(self.sentences))

    def word(self, token: Range) -> str:
        return "_".join(self.document.text[slice(*token)].split()) or "_"

    def mentions(self) -> dict[str, list[int]]:
        """The tokens of each mention that has any, in text order."""
        found = ((m.id, indexes_of(self.ranges, m.span)) for m in self.annotation.in_text_order)
        return {id_: indexes for id_, indexes in found if indexes}

    def extents(self, one_word: bool = False) -> dict[str, Range]:
        """The first and last token of each mention, less those that repeat an earlier one's."""
        first: dict[Range, str] = {}
        for id_, indexes in self.mentions().items():
            first.setdefault((indexes[0], indexes[0 if one_word else -1]), id_)
        return {id_: extent for extent, id_ in first.items()}

    def fits(self, span: Span) -> bool:
        """Whether the span is made of whole tokens."""
        indexes = indexes_of(self.ranges, span)
        return bool(indexes) and span_of(self.ranges, indexes) == span


class Utf16:
    """Offsets in a text as Java counts them, with two units for an emoji."""

    def __init__(self, text: str) -> None:
        self._wide = [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", text)]
        self._wide_units = [offset + count for count, offset in enumerate(self._wide)]

    def units(self, offset: int) -> int:
        return offset + bisect_left(self._wide, offset)

    def offset(self, units: int) -> int:
        return units - bisect_left(self._wide_units, units)


def is_markup(text: str) -> bool:
    return bool(re.match(r"\s*(<\?xml[^<>]*>\s*)?<(doc|post|headline)[\s>]", text, re.IGNORECASE))


def span_between(tokens: Sequence[Range], start: int, end: int) -> Span:
    """The span of the tokens from `start` up to, but not including, `end`."""
    if not 0 <= start < end <= len(tokens):
        raise CorefcoreError(f"tokens {start} to {end} are not among the {len(tokens)} there are")
    return Span.of(tokens[start][0], tokens[end - 1][1])


def runs_of(indexes: Iterable[int]) -> tuple[Range, ...]:
    """The start and end of each unbroken run of these numbers."""
    return Span(tuple((index, index + 1) for index in indexes)).pieces


def span_of(tokens: Sequence[Range], indexes: Iterable[int]) -> Span:
    """The span of these tokens: one piece for each unbroken run of them."""
    return Span(tuple(span_between(tokens, *run).pieces[0] for run in runs_of(indexes)))


def touched(tokens: Sequence[Range], piece: Range) -> range:
    return range(
        bisect_right(tokens, piece[0], key=lambda token: token[1]),
        bisect_left(tokens, piece[1], key=lambda token: token[0]),
    )


def indexes_of(tokens: Sequence[Range], span: Span) -> list[int]:
    """The tokens that a span touches."""
    return sorted({index for piece in span.pieces for index in touched(tokens, piece)})


def simple_sentences(text: str, skip_tags: bool) -> Sentences:
    pattern = f"{TAG}|({_WORD})" if skip_tags else f"({_WORD})"
    words = [found.span() for found in re.finditer(pattern, text) if found[1]]
    sentences: list[list[Range]] = []
    for previous, word in pairwise([(0, 0), *words]):
        ended = text[slice(*previous)] in (".", "!", "?") and text[word[0]].isupper()
        apart = _SENTENCE_GAP.search(text, previous[1], word[0])
        if not sentences or apart or (ended and previous[1] < word[0]):
            sentences.append([])
        sentences[-1].append(word)
    return tuple(map(tuple, sentences))


def _completed(own: Sentences, text: str) -> Sentences:
    rest = list(text)
    for start, end in chain.from_iterable(own):
        rest[start:end] = " " * len(text[start:end])
    starts = [sentence[0][0] for sentence in own]
    sentence_of = {token: number for number, sentence in enumerate(own) for token in sentence}
    for number, sentence in enumerate(simple_sentences("".join(rest), is_markup(text)), len(own)):
        for token in sentence:
            around = bisect_right(starts, token[0]) - 1
            is_inside = around >= 0 and token[0] < own[around][-1][1]
            sentence_of[token] = around if is_inside else number
    return tuple(tuple(group) for _, group in groupby(sorted(sentence_of), sentence_of.get))


def joined_around(sentences: Sentences, spans: Iterable[Span]) -> Sentences:
    """Without the sentence breaks that would cut through a span."""
    starts = [sentence[0][0] for sentence in sentences]
    inside = {
        index
        for span in spans
        for index in range(bisect_right(starts, span.start), bisect_left(starts, span.end))
    }
    joined: list[list[Range]] = []
    for index, sentence in enumerate(sentences):
        if not joined or index not in inside:
            joined.append([])
        joined[-1] += sentence
    return tuple(map(tuple, joined))
