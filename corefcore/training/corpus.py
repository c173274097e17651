"""From gold documents to training examples."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace

from corefcore.core.document import UNTYPED, Annotation, Document
from corefcore.core.ontology import Ontology, rich_ere
from corefcore.language.parse import Parse
from corefcore.support.errors import CorefcoreError
from corefcore.training.examples import Example

DEV_SHARE = 5  # one document in five, as in the paper


def examples_of(name: str, parsed: Iterable[tuple[Document, Parse]]) -> list[Example]:
    """Spellings of one subtype are made one; Rich ERE's get their standard spelling."""
    annotated = [(parse, d.annotation) for d, parse in parsed if d.annotation is not None]
    if not any(gold.mentions for _, gold in annotated):
        raise CorefcoreError(f"{name}: no annotated events to learn from")
    labels = sorted({mention.subtype for _, gold in annotated for mention in gold.mentions})
    spelling = Ontology((*labels, *rich_ere().subtypes, UNTYPED))
    golds = [_untyped_unless_typed(spelling.adapt(gold)) for _, gold in annotated]
    subtypes = frozenset(mention.subtype for gold in golds for mention in gold.mentions)
    return [Example(name, p, gold, subtypes) for (p, _), gold in zip(annotated, golds, strict=True)]


def split_off_dev(examples: Sequence[Example], seed: int) -> tuple[list[Example], list[Example]]:
    dev = set(random.Random(seed).sample(list(examples), len(examples) // DEV_SHARE))
    return [e for e in examples if e not in dev], [e for e in examples if e in dev]


def _untyped_unless_typed(gold: Annotation) -> Annotation:
    if "types" in gold.layers:
        return gold
    return replace(gold, mentions=tuple(replace(m, subtype=UNTYPED) for m in gold.mentions))
