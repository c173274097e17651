"""What a small encoder is bad at noticing: distance, and strings that two mentions share."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from corefcore.core.document import Range
from corefcore.providers.encoder.words import Indices, Vectors, Words

DISTANCES = (2, 4, 8, 16, 32, 64, 128, 256)  # in words
FEATURES = len(DISTANCES) + 14
CONTEXT, NEAR = 10, 3  # words on either side


class PairFeatures:
    """Of stretches of words, in text order."""

    def __init__(self, words: Words, stretches: Sequence[Range]) -> None:
        strings = [words.text[start:end] for start, end in words.ranges.tolist()]
        self._starts = np.array([start for start, _ in stretches], np.int64)

        def bags(reach: int, keep: Callable[[str], str]) -> list[set[str]]:
            kept = list(map(keep, strings))
            sides = (kept[max(0, s - reach) : s] + kept[e : e + reach] for s, e in stretches)
            return [set(side) - {""} for side in sides]

        def count_before(pattern: str) -> Indices:
            places = [found.start() for found in re.finditer(pattern, words.text)]
            return np.asarray(np.searchsorted(places, words.ranges[self._starts, 0]))

        triggers = [" ".join(strings[start:end]).lower() for start, end in stretches]
        self._prefixes = [
            np.unique([trigger[:size] for trigger in triggers], return_inverse=True)[1]
            for size in (None, 4, 6)
        ]
        self._sentence, self._line = count_before(r"[.!?]\W*\s|\n+"), count_before(r"\n+")
        self._stems, self._near_stems = bags(CONTEXT, _stem), bags(NEAR, _stem)
        self._names = bags(CONTEXT, lambda w: w if w.istitle() and len(w) > 3 else "")
        self._numbers = bags(CONTEXT, lambda w: w if w.isdigit() else "")
        self._numbered = np.array(list(map(bool, self._numbers)))

    def of(self, a: Indices, b: Indices) -> Vectors:
        """A row for each pair of an earlier stretch `a[k]` and a later one `b[k]`."""
        pairs = list(zip(a.tolist(), b.tolist(), strict=True))

        def shared(bags: list[set[str]]) -> Indices:
            return np.array([len(bags[i] & bags[j]) for i, j in pairs], np.int64)

        sentence, line, numbers = self._sentence, self._line, shared(self._numbers)
        gap = np.abs(self._starts[b] - self._starts[a])
        apart = gap > 2 * CONTEXT  # closer contexts overlap, and share words trivially
        columns = [
            *(gap >= distance for distance in DISTANCES),
            *(codes[a] == codes[b] for codes in self._prefixes),
            sentence[a] == sentence[b],
            sentence[b] - sentence[a] == 1,
            line[a] == line[b],
            line[a] == 0,
            line[b] == 1,
            np.log1p(shared(self._stems)) * apart,
            np.log1p(shared(self._near_stems)) * (gap > 2 * NEAR),
            np.log1p(shared(self._names)) * apart,
            (numbers > 0) & apart,
            (numbers == 0) & self._numbered[a] & self._numbered[b],
            np.log1p(np.abs(b - a)) / 3,
        ]
        return np.stack(columns, axis=1).astype(np.float32)


def _stem(word: str) -> str:
    return word.lower()[:5] if len(word) > 3 else ""
