"""Word vectors and word clusters, for similarity that WordNet misses."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from corefcore.support.locations import MODELS

VECTORS_FILE = MODELS / "words" / "vectors.npz"
Vector = NDArray[np.float32]


@dataclass(frozen=True)
class _Table:
    rows: dict[str, int]
    vectors: Vector
    clusters: NDArray[np.int16]


@cache
def _table() -> _Table:
    with np.load(VECTORS_FILE) as arrays:
        vectors = arrays["vectors"].astype(np.float32)
        words = arrays["words"].item().decode().split("\n")
        rows = {word: row for row, word in enumerate(words)}
        unit = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
        return _Table(rows, unit, arrays["clusters"])


def mean_vector(words: Iterable[str]) -> Vector:
    """Of unit length; zero when no word is known."""
    table = _table()
    total: Vector = table.vectors[[table.rows[w] for w in words if w in table.rows]].sum(axis=0)
    return total / max(float(np.linalg.norm(total)), 1e-9)


def clusters(word: str) -> list[int]:
    """A word's clusters, from coarse to fine; none for an unknown word."""
    table = _table()
    return list(map(int, table.clusters[table.rows[word]])) if word in table.rows else []


def rank(word: str) -> int:
    """Its place in a list that runs roughly from common words to rare ones."""
    table = _table()
    return table.rows.get(word, len(table.rows))
