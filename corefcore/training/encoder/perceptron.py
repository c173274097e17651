"""A classifier with one hidden layer, fitted by scikit-learn and kept as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier

from corefcore.providers.encoder.words import Vectors

BATCH = 128
LEAST_STEPS = 400  # a small corpus gets more epochs
_ROWS_AT_ONCE = 16_384


@dataclass(frozen=True)
class Perceptron:
    hidden: int
    penalty: float
    epochs: int
    rate: float

    def fit(
        self, inputs: Sequence[Any], wanted: Sequence[int], outputs: int, seed: int
    ) -> tuple[Vectors, Vectors]:
        """The hidden layer and the output layer, each with its bias as its last row.

        They are the mean over the later epochs, which is steadier than where the last one ends.
        """
        batch = min(BATCH, len(wanted))
        network = MLPClassifier(
            [self.hidden],
            alpha=self.penalty,
            batch_size=batch,
            learning_rate_init=self.rate,
            random_state=np.random.RandomState(seed),
        )
        classes = np.arange(max(3, outputs))  # with two, scikit-learn would fit one output
        labels, chance = np.asarray(wanted), np.random.default_rng(seed)
        epochs = max(self.epochs, LEAST_STEPS * batch // len(labels))
        first, last, summed = np.zeros(1, np.float32), np.zeros(1, np.float32), 0
        for epoch in range(epochs):
            order = chance.permutation(len(labels))
            for rows in np.array_split(order, len(order) // _ROWS_AT_ONCE + 1):
                table = np.array([inputs[row] for row in rows], np.float32)
                network.partial_fit(table, labels[rows], classes=classes)
                if epoch >= epochs // 2:
                    layers = zip(network.coefs_, network.intercepts_, strict=True)
                    hidden, output = (np.vstack(layer, dtype=np.float32) for layer in layers)
                    first, last, summed = first + hidden, last + output, summed + 1
        return first / np.float32(summed), last[:, :outputs] / np.float32(summed)
