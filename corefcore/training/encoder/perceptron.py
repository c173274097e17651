"""A classifier with one hidden layer, fitted by scikit-learn and kept as plain arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.neural_network import MLPClassifier

from corefcore.providers.encoder.words import Vectors

BATCH = 128
LEAST_STEPS = 400  # a small corpus gets more epochs


@dataclass(frozen=True)
class Perceptron:
    hidden: int
    penalty: float
    epochs: int
    rate: float

    def fit(
        self, inputs: Any, wanted: Sequence[int], outputs: int, seed: int
    ) -> tuple[Vectors, Vectors]:
        """The hidden layer and the output layer, each with its bias as its last row."""
        batch = min(BATCH, len(wanted))
        network = MLPClassifier(
            [self.hidden],
            alpha=self.penalty,
            batch_size=batch,
            learning_rate_init=self.rate,
            random_state=np.random.RandomState(seed),
        )
        classes = np.arange(max(3, outputs))  # with two, scikit-learn would fit one output
        for _ in range(max(self.epochs, LEAST_STEPS * batch // len(wanted))):
            network.partial_fit(inputs, wanted, classes=classes)
        layers = zip(network.coefs_, network.intercepts_, strict=True)
        first, last = (np.vstack(layer, dtype=np.float32) for layer in layers)
        return first, last[:, :outputs]
