"""Lemmas in lower case: from the treebanks' list, or else spelt out by a network."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from corefcore.language.syntax.batching import UNKNOWN, Array, Vocabulary

_START, _END, _ANY_TAG = "<SOS>", "<EOS>", "*"
_LONGEST_LEMMA = 50


class Lemmatiser:
    """`listed` gives, for each tag, the lemmas of its words."""

    def __init__(
        self,
        reader: Any,
        writer: Any,
        characters: Vocabulary,
        tags: Vocabulary,
        listed: Mapping[str, Mapping[str, str]],
    ) -> None:
        self._reader, self._writer = reader, writer
        self._characters, self._tags, self._listed = characters, tags, listed
        self._guessed = lru_cache(maxsize=4096)(self._guess)

    def lemma(self, word: str, tag: str) -> str:
        listed = self._listed.get(tag, {}).get(word) or self._listed[_ANY_TAG].get(word)
        return (listed or self._guessed(word, tag) or word).lower()

    def _guess(self, word: str, tag: str) -> str | None:
        source = [_START, *word, _END]
        characters = self._characters.numbers(source)[:, None]
        inputs = {"characters": characters, "tag": self._tags.numbers([tag])[:, None]}
        unchanged, *state = self._reader.run(None, inputs)
        return None if unchanged.item() else self._spell(source, *state)

    def _spell(self, source: list[str], context: Array, hidden: Array, cell: Array) -> str | None:
        """Each character is either written or copied; one that is new can only be copied."""
        new = sorted({unit for unit in source if unit not in self._characters})
        choices = Vocabulary([*self._characters.units, *new])
        places = choices.numbers(source)
        spelt = [_START]
        while len(spelt) <= _LONGEST_LEMMA:
            last = self._characters.numbers(spelt[-1:])[:, None]
            state = {"last": last, "context": context, "hidden": hidden, "cell": cell}
            written, copied, hidden, cell = self._writer.run(None, state)
            chances = np.append(written, [written[0, UNKNOWN]] * len(new))
            np.add.at(chances, places, copied[0])
            unit = choices.units[int(chances.argmax())]
            if unit == _END:
                return "".join(spelt[1:])
            if len(unit) > 1:  # no character, but a sign of the vocabulary's
                break
            spelt.append(unit)
        return None
