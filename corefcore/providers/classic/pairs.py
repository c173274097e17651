"""What the classic provider has learned about mention pairs."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from corefcore.providers.classic.known_pairs import KnownPairs
from corefcore.providers.classic.pair_model import PairModel
from corefcore.providers.forest import Forest


@dataclass(frozen=True)
class PairModels:
    """All that is learned about pairs. `thresholds` holds each learned condition's tuned value."""

    known: KnownPairs
    load_svm: Callable[[], PairModel]
    ranker: Forest
    thresholds: Mapping[str, float]
