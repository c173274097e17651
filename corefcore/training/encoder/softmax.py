"""Refits a last layer, staying near the one that it starts from unless the data insist."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from corefcore.providers.encoder.heads import Heads, softmax
from corefcore.providers.encoder.words import Vectors

MOST_STEPS = 150


def fit_softmax(
    inputs: Vectors, allowed: NDArray[np.bool_], start: Vectors, stiffness: float
) -> Vectors:
    """`start` has a row for each label, its bias last. An input may allow several labels.

    scikit-learn's regressions can neither pull towards given weights nor take such inputs.
    """
    table = np.hstack([inputs, np.ones((len(inputs), 1))], dtype=np.float32)

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        change = flat.reshape(start.shape).astype(np.float32)
        chances = softmax(table @ (start + change).T) + 1e-12
        right = (chances * allowed).sum(1, keepdims=True)
        slope = (chances - chances * allowed / right).T @ table + stiffness * change
        total = stiffness / 2 * flat @ flat - np.log(right, dtype=np.float64).sum()
        return float(total), slope.ravel().astype(np.float64)

    options = {"maxiter": MOST_STEPS}
    best = minimize(loss, np.zeros(start.size), jac=True, method="L-BFGS-B", options=options)  # type: ignore[call-overload]
    return np.asarray(start + best.x.reshape(start.shape), np.float32)


def weights_of(heads: Heads, name: str) -> Vectors:
    return np.column_stack([heads.arrays[f"{name}.weight"], heads.arrays[f"{name}.bias"]])


def layer_of(name: str, weights: Vectors) -> dict[str, Vectors]:
    return {f"{name}.weight": weights[:, :-1], f"{name}.bias": weights[:, -1]}
