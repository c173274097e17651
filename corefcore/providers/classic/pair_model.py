"""The paper's mention-pair model (4.3): an SVM with an RBF kernel."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corefcore.providers.arrays import load_arrays, save_arrays
from corefcore.providers.classic.pair_features import Features, Inputs

_PAIRS_KEPT, _PARTS_KEPT = 2**16, 2**13  # a corpus has far fewer kinds of pair than pairs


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
        margin, known = self._margin, self._rows
        # Most pairs of triggers are unknown, and so alike to the SVM.
        margins = [margin(a, b, triggers if triggers in known else "") for a, b, triggers in pairs]
        return np.array(margins, np.float64)

    @cached_property
    def _margin(self) -> Callable[[Inputs, Inputs, str], float]:
        @cache
        def kernel(size: int) -> NDArray[np.float64]:
            return np.asarray(np.exp(self.gamma * (2 * np.arange(size + 1) - size)))

        @lru_cache(maxsize=_PARTS_KEPT)
        def overlap(part: Iterable[str]) -> tuple[int, NDArray[np.uint8]]:
            """How many of its inputs are known, and how many each support vector has."""
            rows = [self._rows[name] for name in part if name in self._rows]
            return len(rows), self.support[rows].sum(axis=0, dtype=np.uint8)

        @lru_cache(maxsize=_PAIRS_KEPT)
        def margin(kinds: Inputs, matches: Inputs, triggers: str) -> float:
            (a, one), (b, two), (c, three) = overlap(kinds), overlap(matches), overlap((triggers,))
            return float(kernel(a + b + c).take(one + two + three).dot(self._weights))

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
