"""Text from tokens, and tokens from text, for the formats that count in them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from corefcore.core.document import Document, Range, Span
from corefcore.support.errors import CorefcoreError

Sentences = tuple[tuple[Range, ...], ...]

_WORD = r"&#?\w+;|\w+(?:[-'’.,]\w+)*|\S"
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


def is_markup(text: str) -> bool:
    return bool(re.match(r"\s*(<\?xml[^<>]*>\s*)?<(doc|post|headline)[\s>]", text, re.IGNORECASE))


def span_between(tokens: Sequence[Range], start: int, end: int) -> Span:
    """The span of the tokens from `start` up to, but not including, `end`."""
    if not 0 <= start < end <= len(tokens):
        raise CorefcoreError(f"tokens {start} to {end} are not among the {len(tokens)} there are")
    return Span.of(tokens[start][0], tokens[end - 1][1])


def span_of(tokens: Sequence[Range], indexes: Iterable[int]) -> Span:
    """The span of these tokens: one piece for each unbroken run of them."""
    runs = Span(tuple((index, index + 1) for index in indexes)).pieces
    return Span(tuple(span_between(tokens, *run).pieces[0] for run in runs))


def indexes_of(tokens: Sequence[Range], span: Span) -> list[int]:
    """The tokens that a span touches."""
    touched = (
        range(
            bisect_right(tokens, start, key=lambda token: token[1]),
            bisect_left(tokens, end, key=lambda token: token[0]),
        )
        for start, end in span.pieces
    )
    return sorted(set(chain.from_iterable(touched)))


def tokenised(document: Document) -> Sentences:
    """The document's tokens, or simple ones, cut so that each trigger is made of whole tokens."""
    mentions = document.annotation.mentions if document.annotation else ()
    spans = [mention.span for mention in mentions]
    sentences = document.tokens
    own = list(chain.from_iterable(sentences))
    if not own or not all(indexes_of(own, span) for span in spans):
        sentences = _simple_sentences(document.text, spans)
    cuts = sorted({edge for span in spans for piece in span.pieces for edge in piece})
    return tuple(
        tuple(
            part
            for start, end in sentence
            for part in pairwise(
                [start, *cuts[bisect_right(cuts, start) : bisect_left(cuts, end)], end]
            )
        )
        for sentence in sentences
    )


def _simple_sentences(text: str, spans: list[Span]) -> Sentences:
    inside = {offset for span in spans for offset in range(span.start + 1, span.end)}
    starts = {span.start for span in spans}
    words = [found.span() for found in re.finditer(_WORD, text)]
    if is_markup(text):
        tags = {i for found in re.finditer(r"<[^<>]*>", text) for i in range(*found.span())}
        wanted = inside | starts
        words = [w for w in words if w[0] not in tags or not wanted.isdisjoint(range(*w))]
    sentences: list[list[Range]] = []
    for previous, word in pairwise([(0, 0), *words]):
        ended = text[slice(*previous)] in (".", "!", "?") and text[word[0]].isupper()
        apart = _SENTENCE_GAP.search(text, previous[1], word[0])
        if not sentences or ((ended or apart) and word[0] not in inside):
            sentences.append([])
        sentences[-1].append(word)
    return tuple(map(tuple, sentences))
