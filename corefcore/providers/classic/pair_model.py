"""The paper's mention-pair model (4.3): an SVM with an RBF kernel."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corefcore.providers.arrays import load_arrays, save_arrays
from corefcore.providers.classic.pair_features import Features, binary_inputs

_KEPT = 2**16  # a corpus has far fewer kinds of pair than pairs


@dataclass(frozen=True)
class PairModel:
    """`support[input, vector]` is 1 where a support vector has that input.

    `slope` and `intercept` are Platt's sigmoid, from the SVM's margin to a probability.
    """

    inputs: Sequence[str]
    gamma: float
    slope: float
    intercept: float
    support: NDArray[np.uint8]
    coefficients: NDArray[np.float64]

    @cached_property
    def _rows(self) -> dict[str, int]:
        return {name: row for row, name in enumerate(self.inputs)}

    @cached_property
    def _weights(self) -> NDArray[np.float64]:
        """For binary vectors, exp(-γ|x - s|²) = exp(-γ|s|) exp(-γ|x|) exp(2γ x·s)."""
        sizes = self.support.sum(axis=0, dtype=np.float64)
        return np.asarray(self.coefficients * np.exp(-self.gamma * sizes))

    def margins(self, pairs: Iterable[Features]) -> NDArray[np.float64]:
        """The SVM's decision values, less its bias, which `intercept` absorbs."""
        margin, row_of = self._margin, self._rows.get
        margins = [margin(pair[:-1], row_of(f"triggers={pair.triggers}")) for pair in pairs]
        return np.array(margins, np.float64)

    @cached_property
    def _margin(self) -> Callable[[tuple[object, ...], int | None], float]:
        """Most pairs of triggers are unknown, and so alike to the SVM."""

        @cache
        def kernel(size: int) -> NDArray[np.float64]:
            return np.asarray(np.exp(self.gamma * (2 * np.arange(size + 1) - size)))

        @lru_cache(maxsize=_KEPT)
        def margin(others: tuple[object, ...], triggers: int | None) -> float:
            rows = (*map(self._rows.get, binary_inputs(others)), triggers)
            known = [row for row in rows if row is not None]
            shared = self.support.take(known, axis=0).sum(axis=0, dtype=np.uint8)
            return float(kernel(len(known)).take(shared) @ self._weights)

        return margin

    def probabilities(self, pairs: Iterable[Features]) -> list[float]:
        odds = np.clip(self.slope * self.margins(pairs) + self.intercept, -50, 50)
        return list(map(float, 1 / (1 + np.exp(-odds))))

    def save(self, path: Path) -> None:
        header = {name: getattr(self, name) for name in ("inputs", "gamma", "slope", "intercept")}
        save_arrays(path, header, support=self.support, coefficients=self.coefficients)

    @classmethod
    def load(cls, path: Path) -> PairModel:
        header, arrays = load_arrays(path)
        return cls(**header, **arrays)
