"""Fit the pair model of the learned sieve across documents.

    python -m recipes.train_across CORPORA [-o FILE]

It learns from the resolver's own hoppers over ECB+'s training mentions, and prints CoNLL F1 on
dev for each threshold that pipeline/across/sieves.toml could give the learned sieve.
"""

import argparse
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sklearn.neural_network import MLPClassifier

from corefcore import Document, read
from corefcore.core.across import CrossEvent, annotations_of, mentions_of
from corefcore.pipeline.across.engine import Linking, across_sieves
from corefcore.pipeline.across.features import Table, pair_features
from corefcore.pipeline.across.field import Field
from corefcore.pipeline.across.linker import Linker
from corefcore.pipeline.across.profiles import Profile
from corefcore.pipeline.across.scorer import LAYER, MODEL_FILE, Scorer
from corefcore.pipeline.across.stories import stories_of
from corefcore.pipeline.resolver import Resolver
from corefcore.providers.encoder.heads import Heads
from corefcore.scoring.across import Pool
from corefcore.scoring.collection import paired

NETWORKS, UNITS, EPOCHS, PENALTY = 3, 48, 6, 1.0


def examples(
    gold: Sequence[Document], resolved: Sequence[Document], profiles: Sequence[Profile]
) -> tuple[Table, NDArray[np.bool_]]:
    """The pairs that a run would score. A hopper's event is that of most of its mentions."""
    pool, annotations = Pool(paired(gold, resolved)), annotations_of(resolved)

    def event(hopper: CrossEvent) -> int:
        twins = filter(None, map(pool.twin.get, mentions_of(hopper, annotations)))
        events = [pool.gold_event[twin] for twin in twins]
        return max(events, key=events.count, default=-1)

    events = [np.array([event(CrossEvent((t.place,))) for t in p.tellings]) for p in profiles]
    stories, rows, labels = stories_of(profiles), [], []
    for a, b in stories.compared:
        i, j, table = pair_features(profiles[a], profiles[b], stories.closeness(a, b))
        known = (events[a][i] >= 0) & (events[b][j] >= 0)
        rows.append(table[known])
        labels.append((events[a][i] == events[b][j])[known])
    return np.concatenate(rows), np.concatenate(labels)


def fitted(table: Table, labels: NDArray[np.bool_]) -> Heads:
    """Several small networks side by side, as one that averages them and scales its inputs."""
    mean, spread = table.mean(0), table.std(0) + 0.05
    settings = {
        "alpha": PENALTY,
        "max_iter": EPOCHS,
        "batch_size": 512,
        "learning_rate_init": 1.5e-3,
    }
    networks = [
        MLPClassifier((UNITS,), random_state=seed, **settings).fit((table - mean) / spread, labels)
        for seed in range(NETWORKS)
    ]
    hidden = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
    last = np.vstack([network.coefs_[1] for network in networks])[:, 0] / NETWORKS
    arrays = {
        "hidden.weight": hidden.T,
        "hidden.bias": np.hstack([n.intercepts_[0] for n in networks]) - mean @ hidden,
        "weight": [np.zeros_like(last), last],
        "bias": [0, np.mean([network.intercepts_[1] for network in networks])],
    }
    return Heads({f"{LAYER}.{name}": np.asarray(a, np.float32) for name, a in arrays.items()})


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("-o", "--output", type=Path, default=MODEL_FILE)
    options = arguments.parse_args()
    warnings.simplefilter("ignore")  # the corpus's oddities, and stopping early on purpose
    resolver = Resolver(cache=True)
    linker = Linker(Resolver(sieves=replace(resolver.sieves, hierarchy=False), cache=True))
    train, dev = (read(options.corpora / "ecbplus" / f"{split}.zip") for split in ("train", "dev"))
    heads = fitted(*examples(train, *linker.described(train, "mentions")))
    heads.save(options.output)
    resolved, profiles = linker.described(dev, "mentions")
    pool, field = Pool(paired(dev, resolved)), Field(profiles, Scorer(heads.arrays))
    *rules, learned = across_sieves()
    for threshold in (0.35, 0.4, 0.45, 0.5, 0.55, 0.6):
        events = Linking(field, (), [*rules, replace(learned, threshold=threshold)]).events()
        scores = pool.scores(pool.scored(events, annotations_of(resolved)))
        print(f"{threshold:.2f} {scores.conll:.1f}")


if __name__ == "__main__":
    main()
