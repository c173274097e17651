"""A trained CRF that marks labelled stretches of words."""

import gzip
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pycrfsuite

from corefcore.providers.classic.word_features import Features

OUTSIDE = "O"
OTHER_TYPE = "other type"  # marks the triggers that belong to another type's CRF


@dataclass(frozen=True, slots=True)
class Tagged:
    label: str
    first: int
    last: int
    probability: float


def as_items(features: Sequence[Features]) -> Any:
    """Features in CRFsuite's own form, converted once for all the taggers that read them."""
    return pycrfsuite.ItemSequence(features)


class Tagger:
    def __init__(self, path: Path) -> None:
        self._lock = threading.Lock()
        # Gzip's checksum also catches the damage that would crash CRFsuite.
        self._content = gzip.decompress(path.read_bytes())  # CRFsuite reads it in place
        self._crf = pycrfsuite.Tagger()
        self._crf.open_inmemory(self._content)
        self._tags = [t for t in self._crf.labels() if t != OUTSIDE and t[2:] != OTHER_TYPE]
        self._knows_outside = OUTSIDE in self._crf.labels()

    def tag(self, items: Any, threshold: float) -> list[Tagged]:
        """Stretches whose words are each inside one with a probability above the threshold.

        Marginals, unlike the best path, let a threshold trade precision for recall.
        """
        found: list[Tagged] = []
        with self._lock:
            self._crf.set(items)
            marginal = self._crf.marginal
            for index in range(len(items)):
                if self._knows_outside and marginal(OUTSIDE, index) >= 1 - threshold:
                    continue
                marginals = {tag: marginal(tag, index) for tag in self._tags}
                probability = sum(marginals.values())
                if probability > threshold:
                    _extend(found, index, marginals, probability)
        return found

    def marginals(self, items: Any, tags: Sequence[str]) -> list[list[float]]:
        """For each word, the probability of each of these tags."""
        with self._lock:
            self._crf.set(items)
            known, marginal = self._crf.labels(), self._crf.marginal
            return [[marginal(t, n) if t in known else 0 for t in tags] for n in range(len(items))]


def _extend(found: list[Tagged], index: int, marginals: dict[str, float], total: float) -> None:
    by_label: dict[str, float] = defaultdict(float)
    for tag, probability in marginals.items():
        by_label[tag[2:]] += probability
    label = max(by_label, key=by_label.__getitem__)
    continues = marginals.get(f"I-{label}", 0) > marginals.get(f"B-{label}", 0)
    if continues and found and found[-1].last == index - 1:
        before = found.pop()
        found.append(Tagged(before.label, before.first, index, max(before.probability, total)))
    else:
        found.append(Tagged(label, index, index, total))
