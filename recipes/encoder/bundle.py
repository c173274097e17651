"""Tune the bundled encoder's settings on dev, and write the `encoder` and `broad` manifests.

    python -m recipes.encoder.bundle CORPORA [--network FOLDER]

FOLDER, which `fine_tune` wrote, replaces the bundled network first. Whatever else was fitted on
the old network must then be refitted by its own recipe.
"""

import argparse
import json
import random
import shutil
from dataclasses import replace
from pathlib import Path

from corefcore import score
from corefcore.core.document import UNTYPED
from corefcore.formats.loading import read
from corefcore.language.parser import Parser
from corefcore.pipeline.resolver import Given, Resolver
from corefcore.providers.encoder.network import NETWORK, TOKENIZER, identity_of
from corefcore.providers.manifest import (
    BUNDLED,
    CLASSIC,
    ENCODER,
    Component,
    Entry,
    Manifest,
)
from corefcore.training.corpus import examples_of
from corefcore.training.encoder.mentions import best_threshold
from corefcore.training.encoder.relations import fit_weights, judged_rows, tuned_links, weigh_signs
from corefcore.training.examples import Example
from corefcore.training.stage import Stage
from recipes.encoder.corpora import ATTRIBUTION, CORPORA, REALIS
from recipes.encoder.senses import mended
from recipes.train_bundled import record_documents

HEADS, MENDED, LABELS = "heads.npz", "triggers.npz", "settings.json"
FOLDER = BUNDLED[ENCODER]
TUNED_ON = ("labelled", "hieve", "ecbplus")
DOCUMENTS_DRAWN = 300  # from a train split
ENCODER_ALONE = {"encoder": 1, "bias": 0}
# What is too rare in the data to be learned starts from a weight of its own.
SIGNS_TRUSTED = ENCODER_ALONE | {"one more": -3}
RULES_TRUSTED = ENCODER_ALONE | {"member rule": 3, "subevent rule": 1}
LEAST_PRECISION = 50
RECONCILE_ABOVE = 0.55  # dev scores nearly alike from 0.45 to 0.7
SHIFTS = [step / 5 for step in range(-6, 7)]


def install(network: Path) -> None:
    """With settings that tuning starts from."""
    for name in (NETWORK, TOKENIZER, HEADS):
        shutil.copyfile(network / name, FOLDER / name)
    learned = json.loads((network / LABELS).read_bytes())["subtypes"]
    common: Entry = {"provider": ENCODER, "network": identity_of(FOLDER), "heads": HEADS}
    triggers = {
        "ontology": "Rich ERE",
        "tagger": "events",
        "threshold": 0.6,  # the middle of a range in which dev scores alike
        "labels": [UNTYPED if label == ATTRIBUTION else label for label in learned],
        "twins": [["Conflict.Attack", "Life.Die"]],
    }
    components: dict[Component, Entry | None] = {
        Component.TRIGGERS: common | triggers,
        Component.OPEN_EVENTS: None,
        Component.REALIS: common | {"labels": REALIS},
        Component.LINKS: common | {"weights": ENCODER_ALONE, "thresholds": {}},
        Component.SUBEVENTS: common | {"weights": {}, "doubt": 0, "threshold": 0.5},
    }
    Manifest(base=CLASSIC, components=components).write(FOLDER)


def _examples(corpora: Path, name: str, split: str, most: int | None = None) -> list[Example]:
    documents, parser = read(corpora / name / f"{split}.zip"), Parser(cache=True)
    drawn = random.Random(0).sample(documents, min(most or len(documents), len(documents)))
    return examples_of(name, ((document, parser.parse(document)) for document in drawn))


def mend_senses(stage: Stage) -> None:
    stage.record(Component.TRIGGERS, stage.encoder_entry(Component.TRIGGERS, HEADS))
    rehearsed = [example for example in stage.train if example.corpus == "labelled"]
    mended(stage.model().part(Component.TRIGGERS), rehearsed).save(FOLDER / MENDED)
    stage.record(Component.TRIGGERS, stage.encoder_entry(Component.TRIGGERS, MENDED))


def make_broad(stage: Stage) -> None:
    entry = stage.encoder_entry(Component.TRIGGERS) | {"tagger": "broad"}
    triggers = replace(stage.model().part(Component.TRIGGERS), tagger="broad")
    ecb = replace(stage, dev=[e for e in stage.dev if e.corpus == "ecbplus"])
    entry["threshold"] = best_threshold(ecb, triggers)
    Manifest(base=ENCODER, components={Component.TRIGGERS: entry}).write(BUNDLED["broad"])


def tune_links(stage: Stage) -> None:
    """The encoder is too sure of the train splits, so dev has the last word."""
    links = replace(stage.model().part(Component.LINKS), weights=SIGNS_TRUSTED)
    for examples in (stage.train, stage.dev):
        links = weigh_signs(stage, examples, links)
    # Pooled, as HiEve's dev split has too few links to count as a third.
    pooled = replace(stage, dev=[replace(example, corpus="dev") for example in stage.dev])
    tuned = tuned_links(pooled, links)
    tuned["thresholds"]["reconcile"] = RECONCILE_ABOVE
    stage.record(Component.LINKS, stage.encoder_entry(Component.LINKS) | tuned)


def weigh_hierarchy(stage: Stage, corpora: Path) -> None:
    """Weights come from the train splits. The encoder is too sure of those, so dev sets the scale:
    it gives the best F1 at which half of the subevent links above 0.5 are exactly gold's.
    """
    resolver = Resolver(FOLDER, cache=True)
    scorer = replace(resolver.model.part(Component.SUBEVENTS), weights=RULES_TRUSTED, doubt=0)
    weights = fit_weights(judged_rows(scorer, stage.pairs(stage.train)), scorer.weights)
    dev = read(corpora / "labelled" / "dev.zip")

    def best_shift(given: Given) -> float:
        prepared = [resolver.prepare(document, given) for document in dev]

        def f1(shift: float) -> float:
            shifted = weights | {"bias": weights["bias"] + shift}
            resolver.model.parents = replace(scorer, weights=shifted)
            system = [resolver.resolved(each, resolver.run(each)) for each in prepared]
            mucp = score(dev, system).subevent.mucp
            return mucp.f if mucp.p >= LEAST_PRECISION else 0

        return stage.best(f"shift, given {given}", SHIFTS, f1)

    on_given, on_found = best_shift("hoppers"), best_shift(None)
    weights["bias"] = round(weights["bias"] + on_given, 3)
    tuned = {"weights": weights, "doubt": round(on_given - on_found, 3)}
    stage.record(Component.SUBEVENTS, stage.encoder_entry(Component.SUBEVENTS) | tuned)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--network", type=Path, metavar="FOLDER")
    options = arguments.parse_args()
    if options.network:
        install(options.network)
    dev = [e for name in TUNED_ON for e in _examples(options.corpora, name, "dev")]
    linked = (corpus.name for corpus in CORPORA if corpus.links)
    train = [e for n in linked for e in _examples(options.corpora, n, "train", DOCUMENTS_DRAWN)]
    stage = Stage(train, dev, FOLDER, seed=0, say=print)
    mend_senses(stage)
    tune_links(stage)
    weigh_hierarchy(stage, options.corpora)
    trained_on = (f"{corpus.name}/train" for corpus in CORPORA)
    record_documents(options.corpora, FOLDER, trained_on, (f"{name}/dev" for name in TUNED_ON))
    make_broad(stage)


if __name__ == "__main__":
    main()
