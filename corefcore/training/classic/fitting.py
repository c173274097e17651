"""scikit-learn and CRFsuite fits, turned into models that store as plain arrays."""

import gzip
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import sklearn_crfsuite
from scipy import sparse
from scipy.special import expit, logit
from sklearn.tree import DecisionTreeRegressor

from corefcore.language.parse import Sentence, Word
from corefcore.providers.classic.tagger import OUTSIDE, Tagger
from corefcore.providers.classic.word_features import Features
from corefcore.providers.forest import Forest
from corefcore.providers.linear import LinearModel

MOST_ROWS_FOR_A_TREE = 20_000
LEAST_CURVATURE = 0.02  # keeps a step small where the trees are already sure

Stretch = tuple[Sequence[Word], str]


def bio_tags(sentence: Sentence, stretches: Iterable[Stretch]) -> list[str]:
    """Earlier stretches win an overlap. A discontinuous one keeps its first run of words."""
    tags = [OUTSIDE] * len(sentence.words)
    for words, label in stretches:
        run = [w.index for n, w in enumerate(words) if w.index == words[0].index + n]
        if all(tags[index] == OUTSIDE for index in run):
            for index in run:
                tags[index] = f"{'B' if index == run[0] else 'I'}-{label}"
    return tags


def fit_crf(
    features: Sequence[list[Features]], tags: Sequence[list[str]], path: Path, **settings: float
) -> Tagger:
    crf = sklearn_crfsuite.CRF(max_iterations=60, all_possible_transitions=True, **settings)
    crf.fit(features, tags)
    path.write_bytes(gzip.compress(Path(crf.modelfile.name).read_bytes(), mtime=0))
    return Tagger(path)


def binary_matrix(rows: Sequence[Iterable[str]], columns: dict[str, int]) -> Any:
    indices = [sorted({columns[name] for name in row if name in columns}) for row in rows]
    starts = np.cumsum([0, *map(len, indices)], dtype=np.int32)
    flat = np.fromiter((index for row in indices for index in row), dtype=np.int32)
    return sparse.csr_matrix((np.ones(len(flat)), flat, starts), shape=(len(rows), len(columns)))


def vocabulary(rows: Iterable[Iterable[str]], least: int = 2) -> dict[str, int]:
    counts = Counter(name for row in rows for name in row)
    kept = sorted(name for name, count in counts.items() if count >= least) or sorted(counts)
    return {name: column for column, name in enumerate(kept)}


def fit_linear(estimator: Any, rows: Sequence[list[str]], labels: Sequence[str]) -> LinearModel:
    columns = vocabulary(rows)
    estimator.fit(binary_matrix(rows, columns), labels)
    weights, bias = estimator.coef_.T, estimator.intercept_
    if len(estimator.classes_) == 2:  # scikit-learn keeps only the second class's weights
        weights, bias = np.hstack([0 * weights, weights]), np.append(0, bias)
    stored = weights.astype(np.float16).astype(np.float32)  # as a saved model will have them
    return LinearModel(list(map(str, estimator.classes_)), columns, stored, bias.astype(np.float32))


def fit_forest(
    table: Any, features: Sequence[str], labels: Sequence[bool], seed: int,
    rounds: int, rate: float, **shape: Any,
) -> Forest:  # fmt: skip
    """Newton boosting. scikit-learn's own monotonic booster does not expose its trees."""
    chance, wanted = np.random.default_rng(seed), np.array(labels, float)
    bias = float(logit((wanted.sum() + 1) / (len(wanted) + 2)))
    odds, trees = np.full(len(wanted), bias), []
    for number in range(rounds):
        rows = chance.permutation(len(wanted))[:MOST_ROWS_FOR_A_TREE]
        p = expit(odds[rows])
        weight = p * (1 - p) + LEAST_CURVATURE
        leaf = max(1, min(30, len(rows) // 10))
        tree = DecisionTreeRegressor(min_samples_leaf=leaf, random_state=seed + number, **shape)
        odds += rate * tree.fit(table[rows], (wanted[rows] - p) / weight, weight).predict(table)
        trees.append(tree.tree_)
    sizes = [tree.node_count for tree in trees]
    roots = np.cumsum([0, *sizes[:-1]], dtype=np.int32)
    children = np.vstack([np.c_[t.children_left, t.children_right] for t in trees])
    own = np.arange(len(children))[:, None]
    children = np.where(children < 0, own, children + np.repeat(roots, sizes)[:, None])
    return Forest(
        list(features),
        bias,
        max(tree.max_depth for tree in trees),
        roots,
        np.concatenate([tree.feature for tree in trees]).clip(0).astype(np.int32),
        np.concatenate([tree.threshold for tree in trees]),
        children.astype(np.int32),
        rate * np.concatenate([tree.value.ravel() for tree in trees]),
    )
