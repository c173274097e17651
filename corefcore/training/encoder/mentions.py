"""New heads for triggers, subtypes and realis."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from corefcore.core.document import UNTYPED, Mention, Range
from corefcore.core.ontology import rich_ere
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.mentions import EncoderRealis, EncoderTriggers, with_neighbours
from corefcore.providers.encoder.network import Network, Reading
from corefcore.providers.encoder.words import BEGINS, CONTINUES, OUTSIDE, Indices, Vectors, covering
from corefcore.providers.manifest import Component, Entry
from corefcore.training.classic.triggers import fit_untyped_crf
from corefcore.training.encoder.perceptron import Perceptron
from corefcore.training.encoder.softmax import fit_softmax, layer_of, weights_of
from corefcore.training.examples import Example
from corefcore.training.judging import trigger_f1
from corefcore.training.stage import LEAST_DEV_DOCUMENTS, Stage, TooLittleData

TAGGER, CRF = "events", "triggers.crfsuite.gz"
UNTUNED_THRESHOLD = 0.2  # a tagger that saw little finds too little
THRESHOLDS = (0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
MOST_WORDS = 80_000
PLAIN_WORDS_KEPT = 0.15  # of those that look like no event and stand beside none
TAGGER_HEAD = Perceptron(hidden=192, penalty=0.1, epochs=8, rate=3e-4)
STIFFNESS = 100
LEAST_FOR_REALIS = 30
_IGNORED = -1


def fit_triggers(stage: Stage) -> Entry:
    old: EncoderTriggers = stage.model().part(Component.TRIGGERS)
    if not any(example.gold.mentions for example in stage.train):
        raise TooLittleData("no mention lies in annotated text")
    marked = {m.subtype for e in stage.train for m in e.gold.mentions}
    labels, arrays = list(old.labels), _fit_tagger(stage, old)
    subtype = weights_of(old.heads, "subtype")
    if typed := [example for example in stage.train if example.is_typed]:
        # The corpus's own ontology replaces the old one; a few coined subtypes extend it.
        kept = [name for name in labels if name != UNTYPED or UNTYPED in marked]
        labels = kept if stage.in_ontology() else []
        labels += sorted(marked - set(labels))
        start = _rows_for(labels, old.labels, subtype)
        subtype = _fit_labels(old.network, typed, lambda m: m.subtype, labels, start)
    heads = Heads(arrays | layer_of("subtype", subtype))
    heads.save(stage.folder / "triggers.npz")
    twins = sorted({*_twins(typed), *(tuple(t) for t in old.twins if set(t) <= set(labels))})
    crf = fit_untyped_crf(stage.train, stage.folder / CRF, c1=0.1)
    new = replace(old, heads=heads, tagger=TAGGER, labels=labels, twins=twins, crf=crf)
    subtypes = sorted(set(labels) - {UNTYPED})
    return stage.encoder_entry(Component.TRIGGERS, "triggers.npz") | {
        "ontology": "Rich ERE" if set(subtypes) == set(rich_ere().subtypes) else subtypes,
        "tagger": TAGGER,
        "threshold": best_threshold(stage, new),
        "labels": labels,
        "twins": twins,
        "crf": CRF,
    }


def fit_realis(stage: Stage) -> Entry:
    old: EncoderRealis = stage.model().part(Component.REALIS)
    seen = Counter(m.realis for e in stage.train for m in e.gold.mentions if m.realis)
    if seen.total() < LEAST_FOR_REALIS or len(seen) < 2:
        raise TooLittleData(f"it needs {LEAST_FOR_REALIS} mentions, of two realis values or more")
    labels = sorted(seen)
    start = _rows_for(labels, old.labels, weights_of(old.heads, "realis"))
    weights = _fit_labels(old.network, stage.train, lambda m: m.realis, labels, start)
    Heads(layer_of("realis", weights)).save(stage.folder / "realis-head.npz")
    return stage.encoder_entry(Component.REALIS, "realis-head.npz") | {"labels": labels}


def _fit_tagger(stage: Stage, old: EncoderTriggers) -> dict[str, Vectors]:
    chance = np.random.default_rng(stage.seed)
    inputs, tags = list[Vectors](), list[int]()
    for number in chance.permutation(len(stage.train)):
        if len(tags) < MOST_WORDS:
            example = stage.train[number]
            reading = old.network.reading(example.parse)
            own = _tags(example, reading)
            near = np.convolve(own > OUTSIDE, np.ones(3))[1:-1] > 0
            telling = near | (old.tags(example.parse)[:, OUTSIDE] < 0.95)
            drawn = telling | (chance.random(len(own)) < PLAIN_WORDS_KEPT)
            rows = np.flatnonzero(drawn & (own != _IGNORED))
            inputs.extend(with_neighbours(reading, rows).astype(np.float16))
            tags += own[rows].tolist()
    hidden, output = TAGGER_HEAD.fit(inputs, tags, len((OUTSIDE, BEGINS, CONTINUES)), stage.seed)
    return layer_of(f"{TAGGER}.hidden", hidden.T) | layer_of(TAGGER, output.T)


def _tags(example: Example, reading: Reading) -> Indices:
    tags = np.full(len(reading.origins), _IGNORED)
    for sentence in example.sentences:
        tags[slice(*covering(reading.origins, (sentence.start, sentence.end)))] = OUTSIDE
    for mention in example.gold.mentions:
        start, end = reading.stretch(mention.span)
        tags[start], tags[start + 1 : end] = BEGINS, CONTINUES
    return tags


def best_threshold(stage: Stage, triggers: EncoderTriggers) -> float:
    if stage.dev is stage.train or len(stage.dev) < LEAST_DEV_DOCUMENTS:
        return UNTUNED_THRESHOLD
    tags = {e: triggers.tags(e.parse) for e in stage.dev}

    def f1(threshold: float) -> float:
        trial = replace(triggers, threshold=threshold)
        return trigger_f1((e, trial.mentions(e.parse, tags[e])) for e in stage.dev)

    return stage.best("threshold", THRESHOLDS, f1)


def _rows_for(labels: Sequence[str], known: Sequence[str], weights: Vectors) -> Vectors:
    """A known label starts from its old weights, and a new one from none."""
    rows = defaultdict(list)
    for name, row in zip(known, weights, strict=True):
        rows[name].append(row)
    return np.array([rows[name].pop() if rows[name] else 0 * weights[0] for name in labels])


def _fit_labels(
    network: Network,
    examples: Sequence[Example],
    label_of: Callable[[Mention], str],
    labels: Sequence[str],
    start: Vectors,
) -> Vectors:
    inputs, wanted = [], []
    for example in examples:
        reading, mentions = network.reading(example.parse), filter(label_of, example.gold.mentions)
        labelled = [(reading.stretch(mention.span), label_of(mention)) for mention in mentions]
        inputs.append(reading.pooled([stretch for stretch, _ in labelled]))
        wanted += [label for _, label in labelled]
    allowed = np.equal.outer(np.array(wanted), np.array(labels))
    return fit_softmax(np.concatenate(inputs), allowed, start, STIFFNESS)


def _twins(examples: Sequence[Example]) -> Iterator[tuple[str, ...]]:
    for example in examples:
        on_span: dict[tuple[Range, ...], set[str]] = defaultdict(set)
        for mention in example.gold.mentions:
            on_span[mention.span.pieces].add(mention.subtype)
        yield from (tuple(sorted(names)) for names in on_span.values() if len(names) == 2)
