"""Whether two mentions corefer: the encoder's view, weighed with what the parse says."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from corefcore.language.events import Event
from corefcore.providers.encoder.grammar import signs
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.network import Network
from corefcore.providers.encoder.relations import Relation, relations_of
from corefcore.providers.encoder.words import Vectors
from corefcore.providers.manifest import Component
from corefcore.providers.protocols import Edge, LinkScorer, Source

LEAST = 0.03  # below this probability, the parse is not asked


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
        relations = relations_of(self.network, self.heads, events)
        models: dict[str, Callable[[Sequence[Edge]], ArrayLike]] = {
            "encoder": lambda edges: relations.of(edges)[:, Relation.SAME]
        }
        if self.trees:
            models["trees"] = self.trees.on(events)
        return lambda edges: {name: _log_odds(model(edges)) for name, model in models.items()}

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
