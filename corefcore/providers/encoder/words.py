"""A text as the encoder's tokenizer cuts it. The recipe trains on exactly this view."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefcore.core.document import Range

Indices = NDArray[np.int64]
Vectors = NDArray[np.float32]

WINDOW, STRIDE = 510, 384  # in pieces
FIRST, LAST = 101, 102  # [CLS] and [SEP]
OUTSIDE, BEGINS, CONTINUES = range(3)  # a word's place in a trigger


@dataclass(frozen=True, eq=False)
class Words:
    """A word is represented by its first piece. `ranges` has a row of offsets for each word."""

    text: str
    pieces: Indices
    first_piece: Indices
    ranges: Indices

    @classmethod
    def of(cls, text: str, tokenizer: Any) -> Words:
        cut = tokenizer.encode(text, add_special_tokens=False)
        owners = np.array(cut.word_ids, np.int64)
        _, first, sizes = np.unique(owners, return_index=True, return_counts=True)
        offsets = np.array(cut.offsets, np.int64).reshape(-1, 2)
        ranges = np.stack([offsets[first, 0], offsets[first + sizes - 1, 1]], axis=1)
        return cls(text, np.array(cut.ids, np.int64), first, ranges)

    def covering(self, characters: Range) -> Range:
        return covering(self.ranges, characters)


def covering(ranges: Indices, characters: Range) -> Range:
    """The first of these ranges that the characters touch and the one past the last; never none."""
    start = min(int(np.searchsorted(ranges[:, 1], characters[0], "right")), len(ranges) - 1)
    return start, max(start + 1, int(np.searchsorted(ranges[:, 0], characters[1])))


def windows(length: int) -> list[tuple[Range, Range]]:
    """Overlapping stretches of pieces to encode, each with the part of it that is kept."""
    count = 1 + max(0, -(-(length - WINDOW) // STRIDE))
    size = min(WINDOW, -(-(length + (count - 1) * (WINDOW - STRIDE)) // count))
    starts = np.linspace(0, length - size, count).astype(int).tolist()
    cuts = [0, *((a + size + b) // 2 for a, b in pairwise(starts)), length]
    kept = zip(starts, pairwise(cuts), strict=True)
    return [((start, start + size), (a - start, b - start)) for start, (a, b) in kept]
