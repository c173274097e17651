"""Checks quoted spans against the text, and finds them again when their offsets are off."""

import html
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from itertools import accumulate

from corefcore.core.document import Mention, Range, Span

Quote = tuple[Span, str]
"""A span and the words that its file says it covers; no words means that nothing was said."""

_EXPLAINED = 0.9  # a way of counting that fits fewer of the quotes may fit them by chance
_REACH = 40
_NEARBY = sorted(range(-_REACH, _REACH + 1), key=abs)
_UNSEEN = re.compile(r"[\s\x00-\x1f\xad\u200b\ufeff\ufffe\uffff]+")
_TYPOGRAPHY = str.maketrans("‘’“”–—", "''\"\"--")

# Ways in which other tools count: the characters concerned, and what each one counts for.
_Counting = tuple[str, str, Callable[[str], int]]
_LINE_ENDS: tuple[_Counting, ...] = (
    ("line ends as one character", r"\r(?=\n)", lambda _: 0),
    ("line ends as two characters", r"(?<!\r)\n", lambda _: 2),
)
_CHARACTERS: tuple[_Counting, ...] = (
    ("UTF-16 units", "[\U00010000-\U0010ffff]", lambda _: 2),
    ("UTF-8 bytes", r"[^\x00-\x7f]", lambda found: len(found.encode("utf-8"))),
    ("no tags", r"<[^<>]*>", lambda _: 0),
    ("entities as one character", r"&#?\w+;", lambda _: 1),
)


def same_words(first: str, second: str) -> bool:
    """Equal but for white space, letter case, character entities and typography."""
    return first == second or _comparable(first) == _comparable(second)


def _comparable(words: str) -> str:
    # Bounded, because `unescape` raises on an entity with thousands of digits.
    plain = re.sub(r"&#?\w{1,10};", lambda found: html.unescape(found[0]), words)
    plain = unicodedata.normalize("NFKC", plain).translate(_TYPOGRAPHY)
    return _UNSEEN.sub("", plain).casefold()


def quotes_of(mention: Mention) -> list[Quote]:
    return [(mention.span, mention.text), *((part.span, part.text) for part in mention.arguments)]


def fits(text: str, span: Span, words: str) -> bool:
    return span.end <= len(text) and (not words or same_words(span.text(text), words))


def realign(text: str, quotes: Collection[Quote]) -> tuple[dict[Quote, Span | None], str]:
    """The true span of each quote that moves (None if it is not found), and the likely cause."""
    found: dict[Quote, Span | None] = {q: q[0] for q in quotes if fits(text, *q)}
    if len(found) == len(quotes):
        return {}, ""
    cause = ""
    for name, convert in _other_countings(text):
        converted = {
            (span, words): moved
            for span, words in quotes
            if (moved := _moved(span, convert)) and fits(text, moved, words)
        }
        if len(converted) > len(found) and len(converted) >= _EXPLAINED * len(quotes):
            found, cause = dict(converted), f"the offsets count {name}"
    for quote in quotes:
        if quote not in found:
            found[quote] = _nearby(text, *quote)
    return {quote: span for quote, span in found.items() if span != quote[0]}, cause


def trimmed(text: str, span: Span | None) -> Span | None:
    """The span without white space at the edges of its pieces; None if that is all it holds."""
    pieces = []
    for start, end in span.pieces if span else ():
        words = text[start:end]
        if words.strip():
            pieces.append((end - len(words.lstrip()), start + len(words.rstrip())))
    return Span(tuple(pieces)) if pieces else None


def _other_countings(text: str) -> Iterator[tuple[str, Callable[[Range], Range]]]:
    line_ends = [counting for counting in _LINE_ENDS if re.search(counting[1], text)]
    characters = [counting for counting in _CHARACTERS if re.search(counting[1], text)]
    singles = [[counting] for counting in line_ends + characters]
    for countings in singles + [[a, b] for a in line_ends for b in characters]:
        yield " and ".join(name for name, _, _ in countings), _converter(text, countings)


def _converter(text: str, countings: list[_Counting]) -> Callable[[Range], Range]:
    widths = [1] * len(text)
    for _, pattern, width in countings:
        for found in re.finditer(pattern, text):
            widths[found.start() : found.end()] = [width(found[0])] + [0] * (len(found[0]) - 1)
    ends = list(accumulate(widths))
    return lambda piece: (bisect_right(ends, piece[0]), bisect_right(ends, piece[1] - 1) + 1)


def _moved(span: Span, convert: Callable[[Range], Range]) -> Span | None:
    pieces = tuple(map(convert, span.pieces))
    return Span(pieces) if all(0 <= start < end for start, end in pieces) else None


def _nearby(text: str, span: Span, words: str) -> Span | None:
    if not words:
        return None
    lengths = [end - start for start, end in span.pieces]
    if len(lengths) == 1:
        lengths = [len(words)]  # the end may be wrong as well
    around = text[max(0, span.start - _REACH) : span.end + len(words) + _REACH]
    hopeless = len(lengths) == 1 and _comparable(words) not in _comparable(around)
    for shift in () if hopeless else _NEARBY:
        if span.start + shift >= 0:
            starts = [start + shift for start, _ in span.pieces]
            moved = Span(tuple((s, s + n) for s, n in zip(starts, lengths, strict=True)))
            if fits(text, moved, words):
                return moved
    bare = words.rstrip(".,;:!?")  # a text can lose its last full stop after annotation
    return _nearby(text, span, bare) if bare != words else None
