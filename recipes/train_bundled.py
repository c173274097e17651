"""Train the bundled event model.

    python -m recipes.train_bundled CORPORA [COMPONENT...] [-o FOLDER]

CORPORA has a folder of zips for each corpus, such as ecbplus/train.zip and ecbplus/dev.zip.
Naming components refits those alone.
"""

import argparse
import gc
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from corefcore import __version__
from corefcore.core.document import UNTYPED, Annotation, Document
from corefcore.core.ontology import rich_ere
from corefcore.formats.loading import read
from corefcore.language.parser import Parser
from corefcore.providers.manifest import (
    BUNDLED,
    CLASSIC,
    MANIFEST,
    Component,
    Manifest,
    Training,
    text_digest,
)
from corefcore.training.components import fit_component
from corefcore.training.corpus import examples_of
from corefcore.training.examples import Example
from corefcore.training.stage import Stage
from recipes.m2e2 import read_m2e2

_TYPED = ["wikievents/train", "wikievents/train-recovered", "m2e2/train"]
_UNTYPED = ["ecbplus/train", "meantime/train", "hieve/train"]
# Training and tuning data. Realis is left to rules: only CASIE, a narrow domain, labels it.
DATA = {
    "triggers": (_TYPED, ["wikievents/dev"]),
    "open_events": (_UNTYPED, ["ecbplus/dev", "hieve/dev"]),
    "entities": (["wikievents/train", "m2e2/train"], ["wikievents/dev"]),
    "arguments": (_TYPED, ["wikievents/dev"]),
    "pairs": (_UNTYPED, ["ecbplus/dev", "hieve/dev"]),
    "subevents": (["hieve/train", "ecb-ceo/train"], ["hieve/dev"]),
}
ENTITY_TYPES = ("PER", "ORG", "GPE", "LOC", "FAC", "WEA", "VEH")


def documents_of(corpora: Path, name: str) -> list[Document]:
    path = corpora / f"{name}.zip"
    return read_m2e2(path) if name.startswith("m2e2") else read(path)


@cache
def corpus(corpora: Path, name: str) -> list[Example]:
    parser, documents = Parser(cache=True), documents_of(corpora, name)
    return examples_of(name, ((_in_rich_ere(d, name), parser.parse(d)) for d in documents))


def record_documents(corpora: Path, folder: Path, train: Iterable[str], dev: Iterable[str]) -> None:
    """So that a score on any of them gets a warning."""

    def digests(names: Iterable[str]) -> list[str]:
        return sorted({text_digest(d.text) for n in set(names) for d in documents_of(corpora, n)})

    manifest = Manifest.read(folder)
    manifest.training = Training(__version__, 0, digests(train), digests(dev))
    manifest.write(folder)


def _in_rich_ere(document: Document, name: str) -> Document:
    gold = document.annotation or Annotation()
    if "types" not in gold.layers:
        return document
    gold = rich_ere().adapt(gold)
    # The recovered documents lack the third level of each type, which tells Contact's subtypes.
    unusable = (UNTYPED, "Contact") if name.endswith("recovered") else (UNTYPED,)
    gold = gold.keeping(m.id for m in gold.mentions if not m.subtype.startswith(unusable))
    entities = tuple(entity for entity in gold.entities if entity.type in ENTITY_TYPES)
    return replace(document, annotation=replace(gold, entities=entities))


def stage_for(component: str, corpora: Path, folder: Path) -> Stage:
    train, dev = (
        [example for name in names for example in corpus(corpora, name)]
        for names in DATA[component]
    )
    gc.freeze()  # millions of parsed words would slow every collection
    return Stage(train, dev, folder, seed=0, say=lambda line: print(line, flush=True))


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("corpora", type=Path)
    arguments.add_argument("components", nargs="*", help=", ".join(DATA))
    arguments.add_argument("-o", "--output", type=Path, default=BUNDLED[CLASSIC])
    options = arguments.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    if not (options.output / MANIFEST).exists():
        Manifest(base=CLASSIC).write(options.output)
    for component in Component:
        if component in (options.components or DATA):
            stage = stage_for(component, options.corpora, options.output)
            print(f"{component}: {fit_component(component, stage)}", flush=True)
    sides = (chain(*side) for side in zip(*DATA.values(), strict=True))
    record_documents(options.corpora, options.output, *sides)


if __name__ == "__main__":
    main()
