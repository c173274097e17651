"""scikit-learn and CRFsuite fits, turned into models that store as plain arrays."""

import gzip
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import sklearn_crfsuite
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier

from corefcore.language.parse import Sentence, Word
from corefcore.providers.classic.tagger import OUTSIDE, Tagger
from corefcore.providers.classic.word_features import Features
from corefcore.providers.forest import Forest, as_table
from corefcore.providers.linear import LinearModel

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
    rows: Sequence[dict[str, float]], labels: Sequence[bool], seed: int, **settings: Any
) -> Forest:
    features = list(rows[0])
    return fit_forest_on(as_table(rows, features), features, labels, seed, **settings)


def fit_forest_on(
    table: Any, features: Sequence[str], labels: Sequence[bool], seed: int, **settings: Any
) -> Forest:
    booster = HistGradientBoostingClassifier(early_stopping=False, random_state=seed, **settings)
    return forest_of(booster.fit(table, labels), features)


def forest_of(booster: Any, features: Sequence[str]) -> Forest:
    """scikit-learn has no public view of these trees; a test holds this to its predictions."""
    trees = [predictors[0].nodes for predictors in booster._predictors]
    roots = np.cumsum([0, *map(len, trees[:-1])])
    nodes = np.concatenate(trees)
    offsets = np.repeat(roots, list(map(len, trees)))
    children = np.stack([nodes["left"] + offsets, nodes["right"] + offsets], axis=1)
    leaves = np.flatnonzero(nodes["is_leaf"])
    children[leaves] = leaves[:, None]
    return Forest(
        list(features),
        float(booster._baseline_prediction.item()),
        int(nodes["depth"].max()),
        roots.astype(np.int32),
        nodes["feature_idx"].astype(np.int32),
        nodes["num_threshold"].astype(np.float64),
        children.astype(np.int32),
        nodes["value"].astype(np.float64),
    )
