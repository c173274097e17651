"""A linear classifier over named features, stored as plain arrays."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corefcore.providers.arrays import load_arrays, save_arrays


@dataclass(frozen=True)
class LinearModel:
    """`weights` has a row for each feature and a column for each label."""

    labels: Sequence[str]
    rows: dict[str, int]
    weights: NDArray[np.float32]
    bias: NDArray[np.float32]

    def scores(self, features: Iterable[str]) -> dict[str, float]:
        known = sorted({self.rows[name] for name in features if name in self.rows})
        totals = self.weights[known].sum(axis=0) + self.bias
        return dict(zip(self.labels, totals.tolist(), strict=True))

    def save(self, path: Path) -> None:
        names = {"labels": list(self.labels), "features": list(self.rows)}
        save_arrays(path, names, weights=self.weights.astype(np.float16), bias=self.bias)

    @classmethod
    def load(cls, path: Path) -> LinearModel:
        names, arrays = load_arrays(path)
        rows = {name: row for row, name in enumerate(names["features"])}
        return cls(names["labels"], rows, arrays["weights"].astype(np.float32), arrays["bias"])
