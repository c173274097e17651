"""How two mentions relate: as one event, as whole and part, or as collection and member."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike

from corefcore.core.document import LinkKind
from corefcore.language.events import Event
from corefcore.providers.encoder.grammar import signs
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.network import Network, Reading
from corefcore.providers.encoder.pair_features import PairFeatures
from corefcore.providers.encoder.words import Indices, Vectors
from corefcore.providers.manifest import Component
from corefcore.providers.protocols import Edge, LinkScorer, Source

LEAST = 0.03
_PAIRS_AT_ONCE = 4096


class Relation(IntEnum):
    """Of an earlier mention to a later one."""

    NONE, SAME, HAS_SUBEVENT, IS_SUBEVENT, HAS_MEMBER, IS_MEMBER = range(6)


RELATIONS_OF: Mapping[LinkKind, tuple[Relation, Relation]] = {
    "subevent": (Relation.HAS_SUBEVENT, Relation.IS_SUBEVENT),
    "member": (Relation.HAS_MEMBER, Relation.IS_MEMBER),
}


class Relations:
    """One document's. It keeps what it needs of the vectors, so nothing is encoded again."""

    def __init__(self, heads: Heads, reading: Reading, events: Sequence[Event]) -> None:
        own = [reading.stretch(event.mention.span) for event in events]
        stretches = sorted(set(own))  # two mentions on one word look alike
        rank = {stretch: number for number, stretch in enumerate(stretches)}
        self._heads, self._rank = heads, np.array([rank[stretch] for stretch in own], np.int64)
        self._features = PairFeatures(reading.words, stretches)
        pooled = reading.pooled(stretches)
        alone = np.maximum(heads.layer("mention", pooled), 0)
        self._earlier, self._later = heads.layer("earlier", alone), heads.layer("later", alone)
        self._alike = heads.layer("alike", pooled)
        halves = pooled.reshape(len(pooled), 2, pooled.shape[1] // 2)
        self._units = halves / np.linalg.norm(halves, axis=-1, keepdims=True).clip(1e-6)

    def of(self, edges: Sequence[Edge] | Indices) -> Vectors:
        """A row of probabilities, by `Relation`, for each pair of an earlier and a later event."""
        batches = (edges[n : n + _PAIRS_AT_ONCE] for n in range(0, len(edges), _PAIRS_AT_ONCE))
        rows = [self._heads.probabilities("relation", self.hidden(batch)) for batch in batches]
        return np.concatenate(rows) if rows else np.zeros((0, len(Relation)), np.float32)

    def hidden(self, edges: Sequence[Edge] | Indices) -> Vectors:
        """What the last layer sees."""
        (a, b), layer = self._rank[np.asarray(edges)].T, self._heads.layer
        total = self._earlier[a] + self._later[b]
        total += layer("product", self._alike[a] * self._alike[b])
        total += layer("features", self._features.of(a, b))
        total += layer("cosines", 4 * np.einsum("khd,khd->kh", self._units[a], self._units[b]))
        return np.asarray(np.maximum(total, 0))


@dataclass(frozen=True)
class EncoderLinks:
    """`weights` are a logistic regression's, on log odds and the parse's signs.

    The odds are the encoder's and, where a user's corpus has trained them, the classic `trees`'.
    """

    network: Network
    heads: Heads
    weights: Mapping[str, float]
    thresholds: Mapping[str, float]
    trees: LinkScorer | None = None

    @classmethod
    def load(cls, source: Source) -> EncoderLinks:
        weights, thresholds = source.entry["weights"], source.entry["thresholds"]
        trees = source.part(Component.PAIRS).ranker if "trees" in weights else None
        return cls(Network.of(source), Heads.load(source), weights, thresholds, trees)

    def on(self, events: Sequence[Event]) -> Callable[[Sequence[Edge]], Sequence[float]]:
        views_of = self.views(events)

        def probabilities(edges: Sequence[Edge]) -> list[float]:
            views = views_of(edges)
            odds = np.sum([self.weights[name] * view for name, view in views.items()], axis=0)
            for number in worth_a_look(views):
                first, second = (events[index] for index in edges[number])
                odds[number] += sum(weight for weight, _ in self._weighed(first, second))
            return list((1 / (1 + np.exp(-odds - self.weights["bias"]))).tolist())

        return probabilities

    def views(self, events: Sequence[Event]) -> Callable[[Sequence[Edge]], dict[str, Vectors]]:
        """What gives each model's log odds that a batch of pairs corefer."""
        relations = self.relations(events)
        models: dict[str, Callable[[Sequence[Edge]], ArrayLike]] = {
            "encoder": lambda edges: relations.of(edges)[:, Relation.SAME]
        }
        if self.trees:
            models["trees"] = self.trees.on(events)
        return lambda edges: {name: _log_odds(model(edges)) for name, model in models.items()}

    def relations(self, events: Sequence[Event]) -> Relations:
        return Relations(self.heads, self.network.reading(events[0].parse), events)

    def evidence(self, first: Event, second: Event) -> str:
        """The weightiest sign on either side."""
        weighed = sorted(self._weighed(first, second))
        in_favour = [said for weight, said in weighed[-1:] if weight > 0]
        against = [f"against it, {said}" for weight, said in weighed[:1] if weight < 0]
        return "; ".join(in_favour + against)

    def _weighed(self, first: Event, second: Event) -> list[tuple[float, str]]:
        found = signs(first, second).items()
        return [(self.weights.get(name, 0), said) for name, said in found if said]


def worth_a_look(views: Mapping[str, Vectors]) -> list[int]:
    """The parse is slow to ask, and cannot save a pair that every model finds very unlikely."""
    return list(np.flatnonzero(np.max(list(views.values()), axis=0) > _log_odds(LEAST)).tolist())


def _log_odds(chances: ArrayLike) -> Vectors:
    clipped = np.asarray(chances, np.float32).clip(1e-6, 0.995)
    return np.asarray(np.log(clipped / (1 - clipped)))
