"""What both ways of running Stanza's networks have in common."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

MAX_SENTENCE_WORDS = 120  # the parser's cost grows at least with the square of the length

Analysis = tuple[str, str, str, int, str]  # lemma, upos, xpos, head (-1 for the root), relation
Row = tuple[int, int, str, str, str, int, str]  # start and end in the paragraph, and the analysis
ParsedParagraph = list[list[Row]]


class Token(NamedTuple):
    text: str
    start: int
    end: int


class Backend(Protocol):
    def split(self, paragraphs: Sequence[str]) -> list[list[list[Token]]]:
        """Each paragraph's sentences. Its only spacing is single blanks."""

    def analyse(self, sentences: Sequence[Sequence[str]]) -> list[list[Analysis]]: ...


def parse_paragraphs(backend: Backend, paragraphs: Sequence[str]) -> list[ParsedParagraph]:
    sentences = [
        (number, piece)
        for number, paragraph in enumerate(backend.split(paragraphs))
        for sentence in paragraph
        for piece in _shorten(sentence)
    ]
    analysed = backend.analyse([[token.text for token in piece] for _, piece in sentences])
    parsed: list[ParsedParagraph] = [[] for _ in paragraphs]
    for (number, piece), words in zip(sentences, analysed, strict=True):
        parsed[number].append([(t.start, t.end, *w) for t, w in zip(piece, words, strict=True)])
    return parsed


def _shorten(words: list[Token]) -> list[list[Token]]:
    """Cut run-on text, at punctuation where there is some."""
    pieces = []
    start = 0
    while len(words) - start > MAX_SENTENCE_WORDS:
        window = range(start + MAX_SENTENCE_WORDS // 3, start + MAX_SENTENCE_WORDS)
        cut = max(window, key=lambda i: (words[i].text in ".!?;", words[i].text == ",", i)) + 1
        pieces.append(words[start:cut])
        start = cut
    return [*pieces, words[start:]]
