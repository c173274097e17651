"""Words and sentences, from a network that marks the last character of each."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from corefcore.language.syntax.backend import Token
from corefcore.language.syntax.batching import PADDING, Array, Vocabulary, run_batched

_INSIDE, _WORD_END, _SENTENCE_END = range(3)
_WINDOW = 1000  # characters that the network reads at once
_BATCH_CHARACTERS = 4000
_LONGEST_WORD = 300  # a longer one goes on as Stanza's unknown word
_NAME = r"[a-z0-9!#$%&'*+/=?^_`{|}~-]{1,64}+"
_HOST = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_ADDRESS = re.compile(
    rf"{_NAME}(?:\.{_NAME}){{0,8}}@(?:{_HOST}\.)+{_HOST}"
    r'|(?:https?://|www\.)[A-Za-z0-9][A-Za-z0-9-]*\.[^ "]{2,}'
    r'|[A-Za-z0-9]{1,63}+\.(?:com?|edu|gov|net|org)\.[^ "]{2,}'
)


class Splitter:
    def __init__(self, network: Any, characters: Vocabulary) -> None:
        self._network, self._characters = network, characters

    def split(self, paragraphs: Sequence[str]) -> list[list[list[Token]]]:
        texts = [paragraph.rstrip() for paragraph in paragraphs]
        return [list(_sentences(*pair)) for pair in zip(texts, self._marks(texts), strict=True)]

    def _marks(self, texts: Sequence[str]) -> list[list[int]]:
        """A long paragraph takes several rounds, each from the last sentence end found."""
        marks: list[list[int]] = [[] for _ in texts]
        while unread := [(t, m) for t, m in zip(texts, marks, strict=True) if len(m) < len(t)]:
            windows = [self._window(text, len(known)) for text, known in unread]
            for number, (found,) in run_batched(self._network, windows, _BATCH_CHARACTERS):
                text, known = unread[number]
                left = len(text) - len(known)
                found = found[: min(left, _WINDOW)]
                ends = np.flatnonzero(found == _SENTENCE_END)
                known += (found[: ends[-1] + 1] if left > _WINDOW and len(ends) else found).tolist()
        return marks

    def _window(self, text: str, start: int) -> dict[str, Array]:
        part = text[start : start + _WINDOW]
        characters = self._characters.numbers(part)
        if len(text) < _WINDOW:  # Stanza gives a paragraph that it reads whole one step more
            characters = np.append(characters, PADDING)
        shapes = np.zeros((len(characters), 5), np.float32)
        shapes[: len(part), :3] = [(c == " ", c.isupper(), c.isdecimal()) for c in part]
        shapes[len(part) - 1, 3] = start + len(part) == len(text)
        shapes[0, 4] = start == 0
        return {"characters": characters, "shapes": shapes}


def _sentences(text: str, marks: list[int]) -> Iterator[list[Token]]:
    for address in _ADDRESS.finditer(text):  # each is one word, whatever the network says
        first, last = address.start(), address.end() - 1
        marks[first : last + 1] = [*[_INSIDE] * (last - first), max(marks[last], _WORD_END)]
    sentence: list[Token] = []
    start = 0
    for end, mark in enumerate(marks, 1):
        if mark == _INSIDE and end < len(text):
            continue
        word, start = text[start:end].lstrip(), end
        if word:
            seen = word if len(word) <= _LONGEST_WORD else "<UNK>"
            sentence.append(Token(seen, end - len(word), end))
            if mark == _SENTENCE_END or end == len(text):
                yield sentence
                sentence = []
