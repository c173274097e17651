"""How two mentions relate: as one event, as whole and part, or as collection and member."""

from collections import deque
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import Any
from weakref import WeakValueDictionary

import numpy as np

from corefcore.core.document import LinkKind, Range
from corefcore.language.events import Event
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.network import Network, Reading
from corefcore.providers.encoder.pair_features import PairFeatures
from corefcore.providers.encoder.words import Indices, Vectors
from corefcore.providers.protocols import Edge

NEARBY = 96  # mentions; the probabilities of pairs this close are kept
_PAIRS_AT_ONCE = 1024


class Relation(IntEnum):
    """Of an earlier mention to a later one."""

    NONE, SAME, HAS_SUBEVENT, IS_SUBEVENT, HAS_MEMBER, IS_MEMBER = range(6)


RELATIONS_OF: Mapping[LinkKind, tuple[Relation, Relation]] = {
    "subevent": (Relation.HAS_SUBEVENT, Relation.IS_SUBEVENT),
    "member": (Relation.HAS_MEMBER, Relation.IS_MEMBER),
}


class Relations:
    """One document's. It keeps what it needs of the vectors, so nothing is encoded again."""

    def __init__(self, heads: Heads, reading: Reading, mentions: Sequence[Range]) -> None:
        stretches = sorted(set(mentions))  # two mentions on one word look alike
        rank = {stretch: number for number, stretch in enumerate(stretches)}
        self._heads, self._rank = heads, np.array([rank[own] for own in mentions], np.int64)
        self._features = PairFeatures(reading.words, stretches)
        # In single precision, a pair's last digits would depend on the batch that first had it.
        pooled: Any = reading.pooled(stretches).astype(np.float64)
        alone = np.maximum(heads.layer("mention", pooled), 0)
        self._earlier, self._later = heads.layer("earlier", alone), heads.layer("later", alone)
        self._alike = heads.layer("alike", pooled)
        halves = pooled.reshape(len(pooled), 2, pooled.shape[1] // 2).transpose(1, 0, 2)
        self._units = halves / np.linalg.norm(halves, axis=-1, keepdims=True).clip(1e-6)
        shape = len(stretches), min(len(stretches), NEARBY)  # by the later one, and their gap
        self._kept = np.zeros((*shape, len(Relation)), np.float32)
        self._is_kept = np.zeros(shape, np.bool_)

    def of(self, edges: Sequence[Edge] | Indices) -> Vectors:
        """A row of probabilities, by `Relation`, for each pair of an earlier and a later event."""
        pairs = np.asarray(edges, np.int64).reshape(-1, 2)
        a, b = self._rank[pairs].T
        near = (a <= b) & (b - a < NEARBY)
        gap = (b - a) * near
        missing = np.flatnonzero(~(near & self._is_kept[b, gap]))
        rows: Vectors = self._kept[b, gap]
        for start in range(0, len(missing), _PAIRS_AT_ONCE):
            batch = missing[start : start + _PAIRS_AT_ONCE]
            rows[batch] = self._heads.probabilities("relation", self.hidden(pairs[batch]))
        new = missing[near[missing]]
        self._kept[b[new], gap[new]] = rows[new]
        self._is_kept[b[new], gap[new]] = True  # last, as another thread may be reading
        return rows

    def hidden(self, edges: Sequence[Edge] | Indices) -> Vectors:
        """What the last layer sees."""
        (a, b), layer = self._rank[np.asarray(edges)].T, self._heads.layer
        total = self._earlier[a] + self._later[b]
        total += layer("product", self._alike[a] * self._alike[b])
        total += layer("features", self._features.of(a, b).astype(total.dtype))
        total += layer("cosines", 4 * self._cosines(a, b))
        return np.asarray(np.maximum(total, 0))

    def _cosines(self, a: Indices, b: Indices) -> Vectors:
        """Many pairs are of few mentions, so one product of matrices is the quickest way."""
        (firsts, i), (seconds, j) = (np.unique(side, return_inverse=True) for side in (a, b))
        table = self._units[:, firsts] @ self._units[:, seconds].transpose(0, 2, 1)
        return np.asarray(table[:, i, j].T)


_in_use: WeakValueDictionary[tuple[object, ...], Relations] = WeakValueDictionary()
_latest: deque[Relations] = deque(maxlen=1)  # keeps it in use from one step to the next


def relations_of(network: Network, heads: Heads, events: Sequence[Event]) -> Relations:
    """Reconciling, the sieves and the hierarchy passes meet the same mentions, and share one."""
    reading = network.reading(events[0].parse)
    mentions = tuple(reading.stretch(event.mention.span) for event in events)
    key = network, heads, reading.words.text, mentions
    found = _in_use.get(key) or _in_use.setdefault(key, Relations(heads, reading, mentions))
    _latest.append(found)
    return found
