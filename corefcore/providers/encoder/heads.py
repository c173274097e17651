"""Small layers on top of the encoder, stored as named arrays."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from corefcore.providers.arrays import read_arrays
from corefcore.providers.encoder.words import Vectors
from corefcore.providers.protocols import Source
from corefcore.support.disk_cache import fingerprint
from corefcore.support.memo import Memo


@dataclass(frozen=True, eq=False)
class Heads:
    """A layer is the arrays `NAME.weight` and `NAME.bias`."""

    arrays: Mapping[str, Vectors]

    @classmethod
    def load(cls, source: Source) -> Heads:
        """Components that name one file share one object, and so what is worked out with it."""
        path = source.find(source.entry["heads"])
        return _loaded.get(fingerprint(path), lambda: cls.read(path))

    @classmethod
    def read(cls, path: Path) -> Heads:
        stored = read_arrays(path)
        return cls({name: array.astype(np.float32, copy=False) for name, array in stored.items()})

    def save(self, path: Path) -> None:
        np.savez(path, allow_pickle=False, **self.arrays)

    def layer(self, name: str, inputs: Vectors) -> Vectors:
        return inputs @ self.arrays[f"{name}.weight"].T + self.arrays[f"{name}.bias"]

    def probabilities(self, name: str, inputs: Vectors) -> Vectors:
        """Through the layer `NAME.hidden` first, if there is one."""
        if f"{name}.hidden.weight" in self.arrays:
            inputs = np.maximum(self.layer(f"{name}.hidden", inputs), 0)
        return softmax(self.layer(name, inputs))


_loaded: Memo[Heads] = Memo(8)


def softmax(scores: Vectors) -> Vectors:
    powers = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(powers / powers.sum(-1, keepdims=True))
