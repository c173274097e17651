"""Training what the sieves learn: known pairs, the paper's SVM, the ranker and their thresholds."""

import gzip
import json
import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.svm import SVC

from corefcore.language.events import Event
from corefcore.pipeline.sieves.config import load_sieves
from corefcore.pipeline.sieves.pairs import Pairs, candidates
from corefcore.providers.classic.known_pairs import KnownPairs
from corefcore.providers.classic.pair_features import Side, binary_inputs, pair_features
from corefcore.providers.classic.pair_model import PairModel
from corefcore.providers.classic.pairs import PaperPairs, Ranker
from corefcore.providers.classic.ranker_features import RankerFeatures, only_helps
from corefcore.providers.forest import Forest, as_table
from corefcore.providers.manifest import Entry
from corefcore.training.classic.fitting import binary_matrix, fit_forest, vocabulary
from corefcore.training.examples import Example, folds
from corefcore.training.stage import Stage, TooLittleData
from corefcore.training.thresholds import middles, tune

C_GRID = (2**-1, 2, 2**3, 2**5, 2**7)  # the paper's grids
GAMMA_GRID = (2**-7, 2**-5, 2**-3, 2**-1, 2)
SVM_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9)
RANKER_THRESHOLDS = {
    "likely": (0.2, 0.25, 0.3, 0.35, 0.4, 0.5, 0.6),
    "plausible": (0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4),
    "hoppers_agree": (0.0, 0.1, 0.15, 0.2, 0.25, 0.3, 0.4),
}
MOST_SVM_PAIRS = 6000  # an RBF fit is quadratic in these, and prediction linear
MOST_SVM_DEV_PAIRS = 12_000
MOST_RANKER_PAIRS = 600_000
PAPER_REACH = 200  # earlier mentions that give an anaphor its negative instances
LEAST_LINKS = 10
FOLDS = 5

LabelledPair = tuple[Event, Event, bool]


@dataclass(frozen=True, eq=False)
class Described:
    """A gold document with the model's view of its mentions."""

    example: Example
    events: tuple[Event, ...]

    def pairs(self, window: int) -> Iterator[LabelledPair]:
        """Those the engine would try, where gold says whether they corefer."""
        gold = self.example.gold
        covered = [gold.covers(event.mention.span) for event in self.events]
        for second, earlier in zip(self.events, candidates(self.events, window), strict=True):
            for first in (self.events[i] for i in earlier if covered[i] and covered[second.index]):
                yield first, second, gold.corefer(first.mention.id, second.mention.id)

    def paper_pairs(self) -> Iterator[LabelledPair]:
        """Each anaphor with its closest antecedent, and with all that are no antecedent."""
        gold = self.example.gold
        events = [event for event in self.events if gold.covers(event.mention.span)]
        for place, second in enumerate(events):
            earlier = events[max(0, place - PAPER_REACH) : place]
            antecedents = [e for e in earlier if gold.corefer(e.mention.id, second.mention.id)]
            if antecedents:
                yield antecedents[-1], second, True
                yield from ((e, second, False) for e in earlier if e not in antecedents)


def fit_pairs(stage: Stage) -> Entry:
    model = stage.model()
    train = [Described(example, stage.events(model, example)) for example in stage.train]
    dev = [Described(example, stage.events(model, example)) for example in stage.dev]
    window = load_sieves("tuned").window
    known = KnownPairs.count(p for document in train for p in document.pairs(window)).pruned()
    if not LEAST_LINKS <= known.linked[""] <= known.seen[""] - LEAST_LINKS:
        raise TooLittleData(f"it needs {LEAST_LINKS} pairs that corefer and as many that do not")
    # A document's own pairs would make "known pair" a perfect feature, so each fold is held out.
    known_for = {
        document: counts
        for rest, fold in folds(train, FOLDS)
        for counts in [KnownPairs.count(p for other in rest for p in other.pairs(window)).pruned()]
        for document in fold
    }
    stage.say("mention-pair SVM")
    svm = _fit_svm(stage, known_for, dict.fromkeys(dev, known))
    stage.say("ranker")
    ranker = _fit_ranker(stage, known_for, window)
    svm.save(stage.folder / "pair-svm.npz")
    ranker.save(stage.folder / "ranker.npz")
    table = json.dumps(known.to_json()).encode()
    (stage.folder / "known-pairs.json.gz").write_bytes(gzip.compress(table, mtime=0))
    thresholds = middles(RANKER_THRESHOLDS)
    fitted = PaperPairs(known, svm, Ranker(known, ranker, thresholds), thresholds)
    pairs = {document.example: Pairs(document.events, fitted, fitted.ranker) for document in dev}
    tune(stage, pairs, "paper", {"pair_model": SVM_THRESHOLDS}, thresholds)
    tune(stage, pairs, "tuned", RANKER_THRESHOLDS, thresholds)
    return {"gamma": svm.gamma, "thresholds": thresholds}


def _fit_svm(
    stage: Stage, train: dict[Described, KnownPairs], dev: dict[Described, KnownPairs]
) -> PairModel:
    chance = random.Random(stage.seed)

    def sample(documents: dict[Described, KnownPairs], most: int) -> tuple[list[list[str]], Any]:
        """Evenly, so that the share of coreferent pairs stays the corpus's."""
        pairs = [(*pair, known) for d, known in documents.items() for pair in d.paper_pairs()]
        pairs = chance.sample(pairs, min(most, len(pairs)))
        rows = [binary_inputs(pair_features(Side(a), Side(b), k)) for a, b, _, k in pairs]
        return rows, np.array([p[2] for p in pairs])

    rows, labels = sample(train, MOST_SVM_PAIRS)
    dev_rows, dev_labels = sample(dev, MOST_SVM_DEV_PAIRS)
    if len(set(labels)) < 2:
        raise TooLittleData("it needs an anaphor with an earlier mention that is no antecedent")
    if len(set(dev_labels)) < 2:
        dev_rows, dev_labels = rows, labels
    columns = vocabulary(rows)
    inputs, dev_inputs = binary_matrix(rows, columns), binary_matrix(dev_rows, columns)
    distances, dev_distances = _distances(inputs, inputs), _distances(dev_inputs, inputs)

    def fitted(cost: float, gamma: float) -> tuple[Any, Any]:
        """The RBF kernel is looked up from distances, which all 25 settings share."""
        kernel = np.exp(-gamma * np.arange(256))
        svm = SVC(C=cost, kernel="precomputed").fit(kernel[distances], labels)
        return svm, kernel[dev_distances[:, svm.support_]] @ svm.dual_coef_[0]

    def dev_f1(setting: tuple[float, float]) -> float:
        svm, margins = fitted(*setting)
        return 100 * float(f1_score(dev_labels, margins + svm.intercept_ > 0, zero_division=0))

    cost, gamma = stage.best("C and gamma", list(product(C_GRID, GAMMA_GRID)), dev_f1)
    svm, margins = fitted(cost, gamma)
    sigmoid = LogisticRegression(C=100).fit(margins[:, None], dev_labels)
    return PairModel(
        list(columns),
        gamma,
        float(sigmoid.coef_.item()),
        float(sigmoid.intercept_.item()),
        np.ascontiguousarray(inputs[svm.support_].T.astype(np.uint8).toarray()),
        svm.dual_coef_[0],
    )


def _distances(rows: Any, columns: Any) -> Any:
    """Squared distances between binary vectors: small whole numbers."""
    dense = columns.T.astype(np.int16).toarray()
    ours, theirs = (np.diff(matrix.indptr).astype(np.int16) for matrix in (rows, columns))
    return (ours[:, None] + theirs - 2 * (rows.astype(np.int16) @ dense)).astype(np.uint8)


def _fit_ranker(stage: Stage, train: dict[Described, KnownPairs], window: int) -> Forest:
    tables = []
    labels: list[bool] = []
    features: list[str] = []
    for document in random.Random(stage.seed).sample(list(train), len(train)):
        pairs = list(document.pairs(window))
        if pairs and len(labels) < MOST_RANKER_PAIRS:
            view = RankerFeatures(document.events, train[document])
            rows = [view.of(first, second) for first, second, _ in pairs]
            features = list(rows[0])
            tables.append(as_table(rows, features))
            labels += [corefer for *_, corefer in pairs]
    rising = [int(only_helps(name)) for name in features]
    shape = {"max_depth": 6, "max_features": 0.2, "monotonic_cst": rising}
    return fit_forest(np.vstack(tables), features, labels, stage.seed, 250, 0.04, **shape)
