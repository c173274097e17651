"""Genre, headline, posts, quotes and markup: what a text is made of, before any parsing."""

from __future__ import annotations

import html
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, pairwise

from corefcore.core.document import Document, Genre, Range

MAX_HEADLINE_WORDS = 24
MAX_WRAP_WIDTH = 132  # longer lines were not wrapped by a program

_TAG = re.compile(r"<(/?)([A-Za-z][\w:-]*)((?:\s[^<>]*)?)/?>|<[?!][^<>]*>")
_STRUCTURE = re.compile(r"<(?:doc|post|text|headline|html|body|p)(?:\s[^<>]*)?>", re.I)
_AUTHOR = re.compile(r"""\b(?:orig_)?author\s*=\s*(["'])(.*?)\1""", re.I)
_INLINE_TAGS = frozenset({"a", "img", "b", "i", "u", "em", "strong", "span"})
_NOT_PROSE_TAGS = frozenset(
    {"dateline", "docid", "docno", "doctype", "datetime", "date_time", "author", "keyword"}
    | {"script", "style", "poster", "postdate"}
)
_LINE = re.compile(r"[^\r\n\v\f\x85\u2028\u2029]*(?:\r\n|[\r\n\v\f\x85\u2028\u2029]|$)")
_QUOTE_MARKS = re.compile(r"\s*(?:>\s?)+")
# One word, a few capitalised ones, or any with an e-mail address: not "the minister wrote:".
_NAME = r"(?!(?i:he|she|they|we|i|you|it|one|the|an?) )(?:\S+|(?:[A-Z]\S* ){1,3}[A-Z]\S*|.{1,40}>)"
_POST_HEADER = re.compile(
    rf"(?:On .{{0,40}}\d.{{0,20}}, )?(?P<wrote>{_NAME}) (?i:wrote|writes|replied|posted):"
    rf"|(?=\S+ \S+$)(?P<said>{_NAME}) (?i:said|says):"
    r"|(?i:(?:Originally )?Posted by):? (?P<by>\S+)(?: .{0,40})?"
)
_QUOTATION = re.compile(r"\s*[\"“‘']")
_BBCODE = re.compile(
    r"\[img\b[^\[\]]*\][^\[\]]*\[/img\]"
    r"|\[(?P<closes>/)?(?:(?P<quote>quote)|[bius]|url|color|size|font|center|code|list|spoiler|\*)"
    r"(?:[= ][^\[\]]{0,200})?\]",
    re.I,
)
_ADDRESS = re.compile(r"(?:https? ?: ?/ ?/|www ?\.)", re.I)
_BULLET = re.compile(r"(?:[-*•–]|\d{1,2}[.)])\s")
_SENTENCE_END = re.compile(r"(?:(?<![A-Z]\.[A-Z])\.|[,;:])[\s\"'”’)]*$")
_FULL_STOP = re.compile(r"[.!?][\"'”’)]*$")
_DANGLING = re.compile(r"\b(?:the|an?|of|in|on|at|to|and|by|for|with|from|near|that|said)$")
_BLANK = " \t\r\n\v\f\x85\u2028\u2029\xa0\ufeff\u200b"


@dataclass(frozen=True, slots=True)
class Post:
    range: Range
    author: str


@dataclass(frozen=True)
class Layout:
    """`blocks` are the paragraphs to parse; `hidden` ranges are markup, not words.

    `quotes` are in the order of their starts and `posts` of their ends. Either may nest.
    """

    genre: Genre
    headline: Range | None
    blocks: tuple[Range, ...]
    posts: tuple[Post, ...] = ()
    quotes: tuple[Range, ...] = ()
    hidden: tuple[Range, ...] = ()
    is_markup: bool = False

    def in_headline(self, offset: int) -> bool:
        return self.headline is not None and self.headline[0] <= offset < self.headline[1]

    def in_quote(self, offset: int) -> bool:
        begun = bisect_right(self.quotes, offset, key=lambda quote: quote[0])
        return offset < self._quoted_up_to[begun]

    def author_at(self, offset: int) -> str:
        first = bisect_right(self.posts, offset, key=lambda post: post.range[1])
        later = map(self.posts.__getitem__, range(first, len(self.posts)))
        return next((post.author for post in later if post.range[0] <= offset), "")

    @cached_property
    def identity(self) -> str:
        """For keys: a long thread's layout is slow to hash and compare."""
        return repr(self)

    @cached_property
    def _quoted_up_to(self) -> list[int]:
        """The furthest end of the first so many quotes."""
        return list(accumulate((end for _, end in self.quotes), max, initial=0))


def detect_layout(document: Document) -> Layout:
    """The document's own genre and headline, where set, win over detection."""
    text = document.text
    body = text[document.headline[1] :] if document.headline else ""  # a table's title is put above
    is_tagged = text.lstrip(_BLANK).startswith("<") or _STRUCTURE.match(body.lstrip(_BLANK))
    if is_tagged and _STRUCTURE.search(text):
        layout = _markup_layout(text)
    elif document.tokens:
        layout = _sentence_layout(document)
    else:
        layout = _plain_layout(text)
    headline = layout.headline
    if document.headline is not None:
        headline = document.headline if document.headline[0] < document.headline[1] else None
    blocks = layout.blocks if headline is None else _cut_at(text, layout.blocks, headline)
    return replace(layout, genre=document.genre or layout.genre, headline=headline, blocks=blocks)


def _markup_layout(text: str) -> Layout:
    """Sources are often not well-formed, so tags are matched one by one and never validated."""
    opened: dict[str, list[re.Match[str]]] = {}
    hidden: list[Range] = []
    stretches: list[Range] = []
    posts: list[Post] = []
    quotes: list[Range] = []
    headline, start = None, 0
    for tag in _TAG.finditer(text):
        hidden.append(tag.span())
        name = (tag[2] or "").lower()
        if name in _INLINE_TAGS:
            continue
        if not (tag[1] and name in _NOT_PROSE_TAGS):
            stretches.append((start, tag.start()))
        start = tag.end()
        if not tag[1]:
            opened.setdefault(name, []).append(tag)
        elif opened.get(name):
            opening = opened[name].pop()
            inside = (opening.end(), tag.start())
            if name == "post":
                author = _AUTHOR.search(opening[3])
                posts.append(Post(inside, html.unescape(author[2]) if author else ""))
            elif name in ("quote", "blockquote"):
                quotes.append(inside)
            elif name in ("headline", "h1") and headline is None:
                headline = _trim(text, inside)
    stretches.append((start, len(text)))
    blocks = [b for stretch in stretches for b in _paragraphs(text, _lines(text, stretch))]
    genre: Genre = "forum" if "post" in opened else "newswire"
    return Layout(
        genre, headline, tuple(blocks), tuple(posts), tuple(sorted(quotes)), tuple(hidden), True
    )


def _sentence_layout(document: Document) -> Layout:
    text = document.text
    sentences = [(tokens[0][0], tokens[-1][1]) for tokens in document.tokens if tokens]
    if sentences and _ADDRESS.match(text, sentences[0][0]):
        del sentences[0]
    has_headline = len(sentences) > 1 and _reads_as_headline(text[slice(*sentences[0])])
    return Layout("newswire", sentences[0] if has_headline else None, tuple(sentences))


def _plain_layout(text: str, with_headers: bool = True) -> Layout:
    runs: list[list[Range | None]] = [[]]  # lines of one post at one depth of quoting
    headers: list[tuple[Range, str]] = []
    tags = list(_BBCODE.finditer(text))
    hidden: list[Range] = [tag.span() for tag in tags] if any(t["closes"] for t in tags) else []
    quotes: list[Range] = []
    depth = 0
    for line, nesting in _nested_lines(text, tags if hidden else []):
        marks = line and _QUOTE_MARKS.match(text, *line)
        line_depth = nesting + (marks[0].count(">") if marks else 0)
        if line and line_depth:
            quotes.append((quotes.pop()[0] if depth and quotes else line[0], line[1]))
        if line and marks:
            hidden.append(marks.span())
            line = _trim(text, (marks.end(), line[1]))
        header = with_headers and line and _POST_HEADER.fullmatch(text, *line)
        if header and _QUOTATION.match(text, header.end()):  # a story that quotes someone
            header = None
        if header or line_depth != depth:
            runs.append([])
        depth = line_depth
        if not header:
            runs[-1].append(line)
        elif not depth:
            headers.append((header.span(), header["wrote"] or header["said"] or header["by"]))
    starts = [start for (start, _), _ in headers] + [len(text)]
    posts = [Post((h[0], end), name) for (h, name), end in zip(headers, starts[1:], strict=True)]
    genre: Genre = (
        "forum" if quotes or len(posts) > 1 or starts[0] == 0 < len(posts) else "newswire"
    )
    if headers and genre == "newswire":
        return _plain_layout(text, with_headers=False)
    blocks = tuple(block for run in runs for block in _paragraphs(text, run))
    headline = _plain_headline(text, runs[0], blocks)
    return Layout(genre, headline, blocks, tuple(posts), tuple(quotes), tuple(sorted(hidden)))


def _nested_lines(text: str, tags: list[re.Match[str]]) -> Iterator[tuple[Range | None, int]]:
    """Each line, and how many BBCode quotes it lies in."""
    start = nesting = 0
    for tag in (tag for tag in tags if tag["quote"]):
        yield from ((line, nesting) for line in _lines(text, (start, tag.start())))
        start, nesting = tag.end(), max(0, nesting + (-1 if tag["closes"] else 1))
    yield from ((line, nesting) for line in _lines(text, (start, len(text))))


def _plain_headline(text: str, run: list[Range | None], blocks: tuple[Range, ...]) -> Range | None:
    lines = [line for line in run if line and not _ADDRESS.match(text, line[0])]
    if not lines:
        return None
    first = next(block for block in blocks if block[0] <= lines[0][0] < block[1])
    if first != blocks[-1] and _reads_as_headline(text[slice(*first)]):
        return first
    # A long headline with no blank line under it can pass for a wrapped line.
    top = text[slice(*lines[0])]
    width = max(end - start for start, end in lines)
    if len(lines) > 1 and _reads_as_headline(top) and not text[lines[1][0]].islower():
        next_word = text[slice(*lines[1])].split()[0]
        if top.isupper() or len(top) + len(next_word) < width:
            return lines[0]
    return None


def _reads_as_headline(line: str) -> bool:
    return (
        len(line.split()) <= MAX_HEADLINE_WORDS
        and not _SENTENCE_END.search(line)
        and not _DANGLING.search(line)
        and not re.search(r"[a-z]{4}\. [A-Z]", line)
    )


def _lines(text: str, stretch: Range) -> list[Range | None]:
    """Trimmed lines; None stands for a blank one."""
    return [_trim(text, line.span()) for line in _LINE.finditer(text, *stretch)]


def _paragraphs(text: str, lines: list[Range | None]) -> list[Range]:
    """Join the lines that a wrapping program broke."""
    width = max((end - start for start, end in filter(None, lines)), default=0)
    long = (text[a:b] for a, b in filter(None, lines) if b - a > width / 2)
    if all(map(_FULL_STOP.search, long)):  # no program breaks lines at sentence ends alone
        width = MAX_WRAP_WIDTH + 1
    paragraphs: list[Range] = []
    for above, line in pairwise([None, *lines]):
        if line is None:
            continue
        if above is not None and _continues(text[slice(*above)], text[slice(*line)], width):
            line = (paragraphs.pop()[0], line[1])
        paragraphs.append(line)
    return paragraphs


def _continues(above: str, line: str, width: int) -> bool:
    if _BULLET.match(line) or _ADDRESS.match(above):
        return False
    if line[0].islower() or _DANGLING.search(above):
        return True
    return width <= MAX_WRAP_WIDTH and len(above) + len(line.split()[0]) >= max(0.85 * width, 30)


def _cut_at(text: str, blocks: tuple[Range, ...], headline: Range) -> tuple[Range, ...]:
    pieces = (
        _trim(text, piece)
        for start, end in blocks
        for piece in pairwise([start, *(cut for cut in headline if start < cut < end), end])
    )
    return tuple(piece for piece in pieces if piece)


def _trim(text: str, stretch: Range) -> Range | None:
    start, end = stretch
    while start < end and (text[start].isspace() or text[start] in _BLANK):
        start += 1
    while start < end and (text[end - 1].isspace() or text[end - 1] in _BLANK):
        end -= 1
    return (start, end) if start < end else None
