"""Feeds sequences of unlike lengths to a recurrent network."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

Array = np.ndarray[Any, Any]
PADDING, UNKNOWN = 0, 1  # in every one of Stanza's vocabularies
_LEAST_FILL = 0.6  # below this, padding costs more than a new batch


class Vocabulary:
    def __init__(self, units: Sequence[str]) -> None:
        self.units = units
        self._numbers = {unit: number for number, unit in enumerate(units)}

    def __contains__(self, unit: str) -> bool:
        return unit in self._numbers

    def numbers(self, units: Iterable[str]) -> Array:
        return np.array([self._numbers.get(unit, UNKNOWN) for unit in units], np.int64)


def run_batched(
    network: Any, sequences: Sequence[Mapping[str, Array]], most_steps: int
) -> Iterator[tuple[int, list[Array]]]:
    """Each sequence's number and its outputs, which may end in padding; the longest comes first.

    The network takes `lengths` and inputs of (step, sequence, ...), and gives (sequence, ...).
    """
    lengths = [len(next(iter(sequence.values()))) for sequence in sequences]
    for batch in _batches(lengths, most_steps):
        inputs = {name: _padded([sequences[n][name] for n in batch]) for name in sequences[0]}
        inputs["lengths"] = np.array([lengths[n] for n in batch], np.int32)
        outputs = network.run(None, inputs)
        for place, number in enumerate(batch):
            yield number, [output[place] for output in outputs]


def _batches(lengths: Sequence[int], most_steps: int) -> list[list[int]]:
    batches: list[list[int]] = []
    longest = 0
    for number in sorted(range(len(lengths)), key=lambda n: -lengths[n]):
        length = lengths[number]
        if not batches or length < _LEAST_FILL * longest or len(batches[-1]) * longest > most_steps:
            batches.append([])
            longest = length
        batches[-1].append(number)
    return batches


def _padded(rows: Sequence[Array]) -> Array:
    table = np.zeros((len(rows[0]), len(rows), *rows[0].shape[1:]), rows[0].dtype)
    for place, row in enumerate(rows):
        table[: len(row), place] = row
    return table
