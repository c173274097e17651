"""The learned probability that two hoppers of two documents are one event."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import cast

import numpy as np

from corefcore.pipeline.across.features import pair_features
from corefcore.pipeline.across.profiles import Profile
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.network import Network
from corefcore.providers.manifest import BUNDLED, ENCODER, Component, Manifest
from corefcore.providers.protocols import Source
from corefcore.support.locations import MODELS
from corefcore.support.memo import Memo

MODEL_FILE = MODELS / "across" / "pairs.npz"
LAYER = "same"
NEGLIGIBLE = 0.03  # a lower probability is not kept, and counts as 0
_PAIRS_KEPT = 4_000_000

Scored = np.ndarray[tuple[int], np.dtype[np.void]]
_ROW = np.dtype([("first", np.uint8), ("second", np.uint8), ("chance", np.float32)])


@dataclass(frozen=True)
class Encoder:
    """The bundled one, whichever model finds the mentions: the pair model was fitted on it."""

    network: Network
    heads: Heads


@cache
def bundled_encoder(cache: bool) -> Encoder:
    entry = Manifest.read(BUNDLED[ENCODER]).components[Component.LINKS] or {}
    source = Source(BUNDLED[ENCODER], entry, lambda _: None, cache)
    return Encoder(Network.of(source), Heads.load(source))


class Scorer:
    """Two documents' scores depend on no third, so they are kept for the next run."""

    def __init__(self, arrays: Mapping[str, np.ndarray] | None = None) -> None:
        if arrays is None:
            with np.load(MODEL_FILE, allow_pickle=False) as stored:
                arrays = dict(stored)
        self._heads = Heads(arrays)
        self._kept: Memo[Scored] = Memo(_PAIRS_KEPT, lambda scored: len(scored) + 50)
        self.comparisons = 0  # of two documents, that had to be made

    def scores(
        self, first: Profile, second: Profile, closeness: int
    ) -> Sequence[tuple[int, int, float]]:
        """A hopper's index in each, and their probability."""
        work = partial(self._score, first, second, closeness)
        scored = self._kept.get((first.key, second.key, closeness), work)
        return cast(list[tuple[int, int, float]], scored.tolist())

    def _score(self, first: Profile, second: Profile, closeness: int) -> Scored:
        self.comparisons += 1
        ours, theirs, table = pair_features(first, second, closeness)
        scored = np.zeros(len(table), _ROW)
        scored["first"], scored["second"] = ours, theirs
        scored["chance"] = self._heads.probabilities(LAYER, table)[:, 1]
        return scored[scored["chance"] >= NEGLIGIBLE]
