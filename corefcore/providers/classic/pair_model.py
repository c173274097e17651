"""The paper's mention-pair model (4.3): 22 features and an SVM with an RBF kernel."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import starmap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corefcore.language.events import Event
from corefcore.providers.arrays import load_arrays, save_arrays
from corefcore.providers.classic.known_pairs import KnownPairs, pair_key
from corefcore.providers.classic.triggers import event_type

_KEPT = 2**16  # a corpus has far fewer kinds of pair than pairs


def pair_features(first: Event, second: Event, known: KnownPairs) -> dict[str, object]:
    """Each feature's value is a category; the SVM sees `name=value` as one binary input."""
    one, two = event_type(first.mention.subtype), event_type(second.mention.subtype)
    nouns = first.is_noun and second.is_noun
    same_role = [
        (a, b) for a in first.fillers for b in second.fillers if a.argument.role == b.argument.role
    ]
    roles = [{filler.argument.role for filler in event.fillers} for event in (first, second)]
    only_first, only_second = sorted(roles[0] - roles[1]), sorted(roles[1] - roles[0])
    distance = second.sentence_index - first.sentence_index
    return {
        "same type": one == two,
        "same subtype": first.subtype_key == second.subtype_key,
        "types": f"{one} {two}",
        "subtypes": f"{first.subtype_key} {second.subtype_key}",
        "same trigger": first.text.lower() == second.text.lower(),
        "same lemma": not first.lemmas.isdisjoint(second.lemmas),
        "same synset": bool(first.synsets & second.synsets or first.hypernyms & second.hypernyms),
        "triggers": f"{first.text} {second.text}".lower(),
        "tags": f"{first.head.xpos} {second.head.xpos}",
        "same number": first.head.is_plural == second.head.is_plural if nouns else None,
        "same modifiers": first.modifiers == second.modifiers if nouns else None,
        "same chain": first.chain is second.chain if nouns else None,
        "sentence distance": min(distance.bit_length(), 5),
        "known pair": known.linked[pair_key(first, second)] > 0,
        "same role": bool(same_role),
        "argument head": any(a.head.lemma == b.head.lemma for a, b in same_role),
        "argument chain": any(a.chain is b.chain for a, b in same_role),
        "argument modifiers": any(a.modifiers & b.modifiers for a, b in same_role),
        "roles only in first": " ".join(only_first),
        "count only in first": len(only_first),
        "roles only in second": " ".join(only_second),
        "count only in second": len(only_second),
    }


def binary_inputs(first: Event, second: Event, known: KnownPairs) -> list[str]:
    return list(starmap(_input, pair_features(first, second, known).items()))


@lru_cache(maxsize=_KEPT)
def _input(name: str, value: object) -> str:
    return f"{name}={value}"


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

    def margins(self, pairs: Sequence[Sequence[str]]) -> NDArray[np.float64]:
        """The SVM's decision values, less its bias, which `intercept` absorbs."""
        margins = (self._margin(tuple(map(self._rows.get, pair))) for pair in pairs)
        found: NDArray[np.float64] = np.fromiter(margins, np.float64)
        return found

    @cached_property
    def _margin(self) -> Callable[[tuple[int | None, ...]], float]:
        @cache
        def kernel(size: int) -> NDArray[np.float64]:
            return np.asarray(np.exp(self.gamma * (2 * np.arange(size + 1) - size)))

        @lru_cache(maxsize=_KEPT)
        def margin(rows: tuple[int | None, ...]) -> float:
            known = [row for row in rows if row is not None]
            shared = self.support.take(known, axis=0).sum(axis=0, dtype=np.uint8)
            return float(kernel(len(known)).take(shared) @ self._weights)

        return margin

    def probabilities(self, pairs: Sequence[Sequence[str]]) -> list[float]:
        odds = np.clip(self.slope * self.margins(pairs) + self.intercept, -50, 50)
        return list(map(float, 1 / (1 + np.exp(-odds))))

    def save(self, path: Path) -> None:
        header = {name: getattr(self, name) for name in ("inputs", "gamma", "slope", "intercept")}
        save_arrays(path, header, support=self.support, coefficients=self.coefficients)

    @classmethod
    def load(cls, path: Path) -> PairModel:
        header, arrays = load_arrays(path)
        return cls(**header, **arrays)
