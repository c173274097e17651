"""Source text as the parser and the encoder should see it, with the way back to source offsets."""

import html
import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from corefcore.core.document import Range
from corefcore.language import vectors, wordnet
from corefcore.language.layout import Layout

# Most text needs no change, and is taken a run at a time: ASCII with single blanks, less & and -.
_RUN = r"(?P<run>[!-%'-,.-~]+(?: [!-%'-,.-~]+)*)(?![\u0300-\u036f])"
_PLAIN_UNIT = re.compile(rf"{_RUN}|.[\u0300-\u036f]*", re.S)
_MARKUP_UNIT = re.compile(rf"{_RUN}|&#?\w{{1,10}};|.[\u0300-\u036f]*", re.S)
_LIGATURES = frozenset("ﬀﬁﬂﬃﬄﬅﬆ")
_BROKEN_WORD = re.compile(
    r"\b(?P<head>[^\W\d_]+)[-\u00ad\u2010][ \t]*[\r\n]\s*(?=(?P<tail>[a-zﬀ-ﬆ]+))"
)
_WORD = re.compile(r"[^\W\d_]+")
_CAPITALISED_INSIDE_SENTENCE = re.compile(r"(?<=[a-z,] )[A-Z][^\W\d_]*")


@dataclass(frozen=True, slots=True)
class Prose:
    """`origins` gives the source range of each character of `text`."""

    text: str
    origins: list[Range]


def paragraphs_of(source: str, layout: Layout) -> list[Prose]:
    return [prose for block in layout.blocks if (prose := prose_of(source, layout, block)).text]


def prose_of(source: str, layout: Layout, block: Range) -> Prose:
    """Drop markup and invisible characters, decode entities and make all spacing one blank."""
    start, end = block
    first = bisect_left(layout.hidden, start, key=lambda hidden: hidden[0])
    last = bisect_left(layout.hidden, end, key=lambda hidden: hidden[0])
    edges = [start, *(edge for hidden in layout.hidden[first:last] for edge in hidden), end]
    units = _MARKUP_UNIT if layout.is_markup else _PLAIN_UNIT
    broken = set(_line_end_breaks(source, block))
    characters: list[str] = []
    origins: list[Range] = []
    for visible in zip(edges[::2], edges[1::2], strict=True):
        for unit in units.finditer(source, *visible):
            raw = unit[0]
            if unit["run"]:
                characters += raw
                origins += pairwise(range(unit.start(), unit.end() + 1))
                continue
            for character in "" if unit.start() in broken else _decoded(raw):
                if character.isspace():
                    if not characters or characters[-1] == " ":
                        continue
                    character = " "
                elif not character.isprintable():
                    continue
                characters.append(character)
                origins.append(unit.span())
    text = "".join(characters)
    if layout.in_headline(start) or text.isupper():
        text = _sentence_case(text, source, end if layout.in_headline(start) else 0)
    return Prose(text, origins)


def _decoded(unit: str) -> str:
    return unicodedata.normalize("NFKC" if unit in _LIGATURES else "NFC", html.unescape(unit))


def _line_end_breaks(source: str, block: Range) -> Iterator[int]:
    """What to skip in a word cut by a line end: “ar-rested” loses its hyphen, “by-law” not."""
    for cut in _BROKEN_WORD.finditer(source, *block):
        whole = unicodedata.normalize("NFKC", cut["head"] + cut["tail"]).lower()
        known = wordnet.is_word(whole) or bool(vectors.clusters(whole))
        is_compound = not known and all(wordnet.is_word(cut[p].lower()) for p in ("head", "tail"))
        yield from range(cut.end("head") + is_compound, cut.end())


def _sentence_case(text: str, source: str, body_start: int) -> str:
    """The tagger takes Title Case And CAPITALS for names; keep only those the body has."""
    words = [word for word in _WORD.findall(text) if len(word) > 3]
    if len(words) < 3 or sum(word[0].isupper() for word in words) < 0.9 * len(words):
        return text
    nearby = source[body_start : body_start + 5000]
    names = {name.lower(): name for name in _CAPITALISED_INSIDE_SENTENCE.findall(nearby)}

    def recase(word: re.Match[str]) -> str:
        if word[0].isupper() and not text.isupper():
            return word[0]
        plain = word[0].capitalize() if word.start() == 0 else word[0].lower()
        recased = names.get(word[0].lower(), plain)
        return recased if len(recased) == len(word[0]) else word[0]

    return _WORD.sub(recase, text)
