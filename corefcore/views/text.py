"""A text cut into the pieces that text.js draws, so that the browser never counts offsets."""

import html
import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from corefcore.core.document import Annotation, Mention, Range, Span
from corefcore.language.layout import Layout

Json = dict[str, Any]

_SPACES = re.compile(r"\s+")


class Piece(Struct, omit_defaults=True):
    """`mentions` and `marks` cover it; `ends` end with it; `word` is its index among the words."""

    text: str
    mentions: list[str] = []
    marks: list[str] = []
    ends: list[str] = []
    word: int | None = None


class Block(Struct):
    pieces: list[Piece]
    headline: bool = False
    quoted: bool = False
    author: str = ""


def text_blocks(
    text: str,
    layout: Layout,
    mentions: Iterable[Mention],
    marks: Mapping[str, Span] | None = None,
    words: Sequence[Range] = (),
) -> list[Block]:
    """Paragraphs without markup."""
    spans = {mention.id: mention.span for mention in mentions}
    marked = marks or {}
    blocks = _blocks(layout, spans.values())
    covered = [piece for span in (*spans.values(), *marked.values()) for piece in span.pieces]
    cuts = sorted({edge for r in (*blocks, *layout.hidden, *words, *covered) for edge in r})

    def within(stretch: Range) -> list[int]:
        return cuts[bisect_left(cuts, stretch[0]) : bisect_left(cuts, stretch[1])]

    hidden = {start for stretch in layout.hidden for start in within(stretch)}
    facts: defaultdict[int, Piece] = defaultdict(lambda: Piece(""))
    for id_, span in spans.items():
        for start in (start for piece in span.pieces for start in within(piece)):
            facts[start].mentions.append(id_)
        facts[start].ends.append(id_)
    for id_, span in marked.items():
        for start in (start for piece in span.pieces for start in within(piece)):
            facts[start].marks.append(id_)
    for index, word in enumerate(words):
        for start in within(word):
            facts[start].word = index

    post_starts = sorted((post.range[0], post.author) for post in layout.posts)
    drawn, last_post = [], 0
    for start, end in blocks:
        pieces = [
            replace(facts[left], text=_readable(text[left:right], layout))
            for left, right in pairwise([*within((start, end)), end])
            if left not in hidden or facts[left].mentions
        ]
        post = bisect_right(post_starts, start, key=lambda entry: entry[0])
        author = (post_starts[post - 1][1] or "anonymous") if post > last_post else ""
        drawn.append(Block(pieces, layout.in_headline(start), layout.in_quote(start), author))
        last_post = post
    return drawn


def excerpt(text: str, layout: Layout, stretch: Range, mentions: Iterable[Mention]) -> list[Piece]:
    """The pieces of one sentence, with these mentions marked."""
    inside = [m for m in mentions if m.span.start < stretch[1] and stretch[0] < m.span.end]
    hidden = tuple(r for r in layout.hidden if r[0] < stretch[1] and stretch[0] < r[1])
    alone = Layout(layout.genre, None, (stretch,), hidden=hidden, is_markup=layout.is_markup)
    return [piece for block in text_blocks(text, alone, inside) for piece in block.pieces]


def uncovered(gold: Annotation | None, length: int) -> dict[str, Span]:
    """The text that gold did not annotate, as the mark that the scripts shade."""
    if gold is None or gold.coverage is None:
        return {}
    edges = [0, *(edge for stretch in sorted(gold.coverage) for edge in stretch), length]
    gaps = [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if start < end]
    return {"uncovered": Span(tuple(gaps))} if gaps else {}


def _blocks(layout: Layout, spans: Iterable[Span]) -> list[Range]:
    """The layout's paragraphs, widened to hold mentions that a corpus put outside them."""
    blocks: list[Range] = []
    for start, end in sorted([*layout.blocks, *(p for span in spans for p in span.pieces)]):
        if blocks and start < blocks[-1][1]:
            blocks[-1] = (blocks[-1][0], max(end, blocks[-1][1]))
        else:
            blocks.append((start, end))
    return blocks


def _readable(piece: str, layout: Layout) -> str:
    return _SPACES.sub(" ", html.unescape(piece) if layout.is_markup else piece)
