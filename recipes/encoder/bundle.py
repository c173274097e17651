"""Tune the bundled encoder's settings on dev, and write the `encoder` and `broad` manifests.

    python -m recipes.encoder.bundle CORPORA [--network FOLDER]

FOLDER, which `fine_tune` wrote, replaces the bundled network first. Whatever else was fitted on
the old network must then be refitted by its own recipe.
"""

import argparse
import json
import random
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from corefcore import __version__
from corefcore.core.document import UNTYPED, Annotation, Document
from corefcore.formats.loading import read
from corefcore.pipeline.resolver import Resolver
from corefcore.pipeline.sieves.config import DEFAULT_PRESET
from corefcore.pipeline.sieves.pairs import Pairs
from corefcore.providers.encoder.network import NETWORK, TOKENIZER, identity_of
from corefcore.providers.encoder.parents import EncoderParents, Row
from corefcore.providers.manifest import (
    BUNDLED,
    CLASSIC,
    ENCODER,
    Component,
    Entry,
    Manifest,
    Training,
    text_digest,
)
from corefcore.training.corpus import examples_of
from corefcore.training.encoder.mentions import best_threshold
from corefcore.training.encoder.relations import GRIDS, fit_weights, judged_rows
from corefcore.training.stage import Stage
from corefcore.training.thresholds import middles, tune
from recipes.encoder.corpora import ATTRIBUTION, CORPORA, REALIS

HEADS, LABELS = "heads.npz", "settings.json"
FOLDER, BROAD = BUNDLED[ENCODER], BUNDLED["broad"]
TUNED_ON = ("labelled", "hieve", "ecbplus")
DOCUMENTS_WEIGHED = 300  # of a train split, for the hierarchy


def install(network: Path) -> None:
    """With settings that tuning starts from."""
    for name in (NETWORK, TOKENIZER, HEADS):
        shutil.copyfile(network / name, FOLDER / name)
    learned = json.loads((network / LABELS).read_bytes())["subtypes"]
    common: Entry = {"provider": ENCODER, "network": identity_of(FOLDER), "heads": HEADS}
    triggers = {
        "ontology": "Rich ERE",
        "tagger": "events",
        "threshold": 0.5,
        "labels": [UNTYPED if label == ATTRIBUTION else label for label in learned],
        "twins": [["Conflict.Attack", "Life.Die"]],
        "reconcile_above": 0.7,
    }
    components = {
        Component.TRIGGERS: common | triggers,
        Component.OPEN_EVENTS: None,
        Component.REALIS: common | {"labels": REALIS},
        Component.LINKS: common | {"thresholds": {}},
        Component.SUBEVENTS: common | {"weights": {}, "threshold": 0.5},
    }
    Manifest(base=CLASSIC, components=components).write(FOLDER)


def dev_stage(corpora: Path, folder: Path, names: Sequence[str]) -> Stage:
    parse = Resolver(CLASSIC, cache=True).parse
    parsed = {n: [(d, parse(d)) for d in read(corpora / n / "dev.zip")] for n in names}
    dev = [example for name in names for example in examples_of(name, parsed[name])]
    return Stage([], dev, folder, seed=0, say=print)


def tune_triggers(stage: Stage) -> None:
    threshold = best_threshold(stage, stage.model().part(Component.TRIGGERS))
    stage.record(
        Component.TRIGGERS, stage.encoder_entry(Component.TRIGGERS) | {"threshold": threshold}
    )


def tune_links(stage: Stage) -> None:
    model = stage.model()
    links = replace(model.part(Component.LINKS), thresholds=(thresholds := middles(GRIDS)))
    dev = {e: Pairs(stage.events(model, e), model.pairs, links) for e in stage.dev}
    tune(stage, dev, DEFAULT_PRESET, GRIDS, thresholds)
    stage.record(Component.LINKS, stage.encoder_entry(Component.LINKS) | {"thresholds": thresholds})


def weigh_hierarchy(stage: Stage, corpora: Path) -> None:
    """The encoder is too sure of the train splits, so dev has the last word."""
    resolver = Resolver(FOLDER, cache=True)
    scorer = replace(resolver.model.part(Component.SUBEVENTS), weights={"encoder": 1})
    for split in ("train", "dev"):
        judged = []
        for name in (corpus.name for corpus in CORPORA if corpus.links):
            documents = read(corpora / name / f"{split}.zip")
            drawn = random.Random(0).sample(documents, min(DOCUMENTS_WEIGHED, len(documents)))
            judged += [row for document in drawn for row in _judged(resolver, scorer, document)]
        scorer = replace(scorer, weights=fit_weights(judged, scorer))
    entry = stage.encoder_entry(Component.SUBEVENTS)
    stage.record(Component.SUBEVENTS, entry | {"weights": scorer.weights})


def _judged(
    resolver: Resolver, scorer: EncoderParents, document: Document
) -> list[tuple[Row, bool]]:
    rows: list[tuple[Row, bool]] = []
    for prepared in (resolver.prepare(document), resolver.prepare(document, "hoppers")):
        system = resolver.run(prepared, replace(resolver.sieves, hierarchy=False)).result
        rows += judged_rows(scorer, prepared.pairs, system, document.annotation or Annotation())
    return rows


def record_documents(corpora: Path) -> None:
    def digests(names: Sequence[str], split: str) -> list[str]:
        documents = (d for name in names for d in read(corpora / name / f"{split}.zip"))
        return sorted({text_digest(document.text) for document in documents})

    manifest, names = Manifest.read(FOLDER), [corpus.name for corpus in CORPORA]
    manifest.training = Training(__version__, 0, digests(names, "train"), digests(TUNED_ON, "dev"))
    manifest.write(FOLDER)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("--network", type=Path, metavar="FOLDER")
    options = arguments.parse_args()
    if options.network:
        install(options.network)
    stage = dev_stage(options.corpora, FOLDER, TUNED_ON)
    tune_triggers(replace(stage, dev=[e for e in stage.dev if e.corpus == "labelled"]))
    tune_links(stage)
    weigh_hierarchy(stage, options.corpora)
    record_documents(options.corpora)
    broad = stage.encoder_entry(Component.TRIGGERS) | {"tagger": "broad"}
    Manifest(base=ENCODER, components={Component.TRIGGERS: broad}).write(BROAD)
    tune_triggers(replace(stage, folder=BROAD, dev=[e for e in stage.dev if e.corpus == "ecbplus"]))


if __name__ == "__main__":
    main()
