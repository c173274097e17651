"""Gradient-boosted trees, stored and evaluated as plain arrays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corefcore.providers.arrays import load_arrays, save_arrays

_ROWS_AT_ONCE = 512


@dataclass(frozen=True)
class Forest:
    """Nodes of all trees in one table. `children[node]` is (left, right); a leaf's are itself."""

    features: Sequence[str]
    bias: float
    depth: int
    roots: NDArray[np.int32]
    feature: NDArray[np.int32]
    cut: NDArray[np.float64]
    children: NDArray[np.int32]
    value: NDArray[np.float64]

    def probabilities(self, rows: Sequence[dict[str, float]]) -> list[float]:
        """Features are looked up by name, so a model outlives the addition of new ones."""
        found: list[float] = []
        children = self.children.ravel()
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            table = as_table(rows[start : start + _ROWS_AT_ONCE], self.features)
            offsets = np.arange(0, table.size, table.shape[1])[:, None]
            nodes = np.tile(self.roots.astype(np.intp), (len(table), 1))
            for _ in range(self.depth):
                goes_right = table.take(offsets + self.feature.take(nodes)) > self.cut.take(nodes)
                nodes = children.take(2 * nodes + goes_right).astype(np.intp)
            found += (1 / (1 + np.exp(-self.bias - self.value.take(nodes).sum(axis=1)))).tolist()
        return found

    def save(self, path: Path) -> None:
        parts: dict[str, Any] = dict(vars(self))
        header = {name: parts.pop(name) for name in ("features", "bias", "depth")}
        save_arrays(path, header, **parts)

    @classmethod
    def load(cls, path: Path) -> Forest:
        header, arrays = load_arrays(path)
        return cls(**header, **arrays)


def as_table(rows: Sequence[dict[str, float]], features: Sequence[str]) -> NDArray[np.float32]:
    return np.array([list(map(row.__getitem__, features)) for row in rows], dtype=np.float32)
