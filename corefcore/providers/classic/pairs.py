"""The classic provider's two link scorers: the paper's SVM, and the ranker."""

from __future__ import annotations

import gzip
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from corefcore.language.events import Event
from corefcore.providers.classic.known_pairs import KnownPairs
from corefcore.providers.classic.pair_features import Side, pair_features
from corefcore.providers.classic.pair_model import PairModel
from corefcore.providers.classic.ranker_features import RankerFeatures
from corefcore.providers.forest import Forest
from corefcore.providers.manifest import Component
from corefcore.providers.protocols import Edge, Source


@dataclass(frozen=True)
class Ranker:
    known: KnownPairs
    forest: Forest
    thresholds: Mapping[str, float]

    def on(self, events: Sequence[Event]) -> Callable[[Sequence[Edge]], Sequence[float]]:
        row = RankerFeatures(events, self.known).of
        return lambda edges: self.forest.probabilities(
            [row(events[a], events[b]) for a, b in edges]
        )

    def evidence(self, first: Event, second: Event) -> str:
        return ""


@dataclass(frozen=True)
class PaperPairs:
    """The known pairs and the SVM. The ranker is fitted and stored with them."""

    known: KnownPairs
    svm: PairModel
    ranker: Ranker
    thresholds: Mapping[str, float]

    def on(self, events: Sequence[Event]) -> Callable[[Sequence[Edge]], Sequence[float]]:
        sides = list(map(Side, events))
        return lambda edges: self.svm.probabilities(
            pair_features(sides[a], sides[b], self.known) for a, b in edges
        )

    def evidence(self, first: Event, second: Event) -> str:
        return ""

    @classmethod
    def load(cls, source: Source) -> PaperPairs:
        folder, thresholds = source.folder, source.entry["thresholds"]
        table = json.loads(gzip.decompress((folder / "known-pairs.json.gz").read_bytes()))
        known = KnownPairs.from_json(table) + (source.part(Component.MORE_PAIRS) or KnownPairs())
        ranker = Ranker(known, Forest.load(folder / "ranker.npz"), thresholds)
        return cls(known, PairModel.load(folder / "pair-svm.npz"), ranker, thresholds)
