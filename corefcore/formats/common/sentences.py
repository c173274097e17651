"""The sentence around a span, with no parser: sentencex cuts it out of its paragraph."""

import html
import re
from bisect import bisect_right
from collections.abc import Iterable

from corefcore.core.dates import MONTH, WEEKDAY
from corefcore.core.document import Document, Mention, Span
from corefcore.support.wording import one_line

REACH = 1500  # characters on either side
WRAPPED = range(50, 133)  # the lengths of a line that a program broke
_TAG = r"</?(?:[A-Za-z][\w:-]*)(?:\s[^<>]*)?/?>"
_INLINE_TAG = re.compile(r"</?(?:a|img|b|i|u|em|strong|span)\b[^<>]*>", re.I)
_BREAK = re.compile(rf"{_TAG}|[ \t]*(?:\r\n?|\n)\s*")
_RUNS_ON = re.compile(r"[a-z&,;$]")
_NOT_AN_END = re.compile(rf"(?<=[ap]\.m)\.(?= (?:(?i:{WEEKDAY}|{MONTH})|[A-Z]{{2,4}}\b))")
_CLOSED = re.compile(r"[.!?…]\W*$")


def best_sentence(document: Document, mentions: Iterable[Mention]) -> str:
    """That of the first mention with the most roles. A headline only if no other has any."""
    ranked = sorted(mentions, key=lambda m: -len({argument.role for argument in m.arguments}))
    stated = document.headline
    for mention in [m for m in ranked if m.arguments] or ranked:
        if mention.span.start not in range(*stated or (0, 0)):
            sentence = sentence_around(document, mention.span)
            if stated or _CLOSED.search(sentence):  # an unmarked headline has no full stop
                return sentence
    return sentence_around(document, ranked[0].span)


def sentence_around(document: Document, span: Span) -> str:
    from sentencex import get_sentence_boundaries

    if len(sentences := document.tokens) > 1:
        sentences = sentences if all(sentences) else tuple(filter(None, sentences))
        after = bisect_right(sentences, span.start, key=lambda tokens: tokens[0][0])
        if after and span.start < (tokens := sentences[after - 1])[-1][1]:
            return one_line(document.text[tokens[0][0] : tokens[-1][1]])
    start, end = _paragraph(document, span)
    words = document.text[start:end]
    # The splitter sees as many characters as the text has, so that its offsets hold.
    masked = _INLINE_TAG.sub(lambda tag: " " * len(tag[0]), _NOT_AN_END.sub(" ", words))
    masked = re.sub(r"[\s\ud800-\udfff]", " ", masked)
    cuts = [0, *(part["end_index"] for part in get_sentence_boundaries("en", masked)), len(words)]
    first = max(cut for cut in cuts if cut <= span.start - start)
    last = min((cut for cut in cuts if cut >= span.end - start), default=len(words))
    found = words[first:last]
    is_markup = document.text[:100].lstrip().startswith("<")
    return one_line(html.unescape(_INLINE_TAG.sub("", found)) if is_markup else found)


def _paragraph(document: Document, span: Span) -> tuple[int, int]:
    text = document.text
    start, end = max(0, span.start - REACH), min(len(text), span.end + REACH)
    cuts = [(edge, edge) for edge in document.headline or ()]
    line = start
    for found in _BREAK.finditer(text, start, end):
        if found[0].isspace():
            runs_on = _RUNS_ON.match(text, found.end())
            is_full = runs_on or found.start() - line in WRAPPED
            if len(re.findall(r"\r\n?|\n", found[0])) > 1 or not is_full:
                cuts.append(found.span())
            line = found.end()
        elif not _INLINE_TAG.match(found[0]):
            cuts.append(found.span())
    return (
        max([start, *(after for _, after in cuts if after <= span.start)]),
        min([end, *(before for before, _ in cuts if before >= span.end)]),
    )
