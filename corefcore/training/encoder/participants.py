"""New heads for entities and roles."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from corefcore.core.document import UNTYPED, Annotation, label_key
from corefcore.core.ontology import rich_ere
from corefcore.language.noun_phrases import top_of
from corefcore.language.parse import Parse, Word
from corefcore.language.slots import antecedent
from corefcore.providers.encoder import entities
from corefcore.providers.encoder.entities import EncoderEntities
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.network import Network
from corefcore.providers.encoder.role_candidates import Question
from corefcore.providers.encoder.role_network import NO_ROLE
from corefcore.providers.encoder.roles import (
    LAYER,
    LEAST_PROBABILITY,
    SCORE_SCALE,
    Asked,
    EncoderRoles,
)
from corefcore.providers.encoder.words import Vectors
from corefcore.providers.manifest import BUNDLED, ENCODER, Component, Entry
from corefcore.providers.model import Model
from corefcore.scoring import Ratio
from corefcore.scoring.participants import argument_ratios, entity_ratios
from corefcore.training.encoder.perceptron import Perceptron
from corefcore.training.encoder.softmax import fit_softmax, layer_of
from corefcore.training.examples import Example
from corefcore.training.stage import Stage, TooLittleData

LEAST_LABELS = 20
MOST_WORDS, MOST_EVENTS = 200_000, 8000
STIFFNESS = 50
PLAIN_WORDS_KEPT = 0.4  # of those outside entities that are no nouns
THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
ENTITY_HEAD = Perceptron(hidden=192, penalty=0.1, epochs=6, rate=4e-4)


def fit_entities(stage: Stage) -> Entry:
    network, chance = _network(stage.model()), np.random.default_rng(stage.seed)
    counts = Counter(entity.type for e in stage.train for entity in e.gold.entities)
    if counts.total() < LEAST_LABELS:
        raise TooLittleData(f"it needs {LEAST_LABELS} entity mentions")
    types, inputs, tags = sorted(counts), list[Vectors](), list[int]()
    for number in chance.permutation(len(stage.train)):
        if len(tags) < MOST_WORDS:
            example = stage.train[number]
            own = _entity_tags(example, types)
            drawn = [
                word
                for sentence in example.sentences
                for word in sentence.words
                if word in own or word.xpos[0] in "NP" or chance.random() < PLAIN_WORDS_KEPT
            ]
            table = entities.inputs(network.reading(example.parse), drawn)
            inputs.extend(table.astype(np.float16))  # as exact as the vectors, in half the memory
            tags += [own.get(word, 0) for word in drawn]
    hidden, output = ENTITY_HEAD.fit(inputs, tags, 2 * len(types) + 1, stage.seed)
    heads = Heads(layer_of("entities.hidden", hidden.T) | layer_of("entities", output.T))
    heads.save(stage.folder / "entities.npz")
    tagger = EncoderEntities(network, heads, types, 0, phrases=False)
    dev = {example: tagger.tags(example.parse) for example in stage.dev}

    def f1(threshold: float) -> float:
        trial = replace(tagger, threshold=threshold)
        found = ((e.gold, Annotation(entities=trial.entities(e.parse, dev[e]))) for e in dev)
        return sum((entity_ratios(*pair)["overlap_label"] for pair in found), Ratio()).f

    settings = {"types": types, "threshold": stage.best("threshold", THRESHOLDS, f1)}
    network_id = stage.encoder_entry(Component.LINKS)["network"]
    return {"network": network_id, "heads": "entities.npz", "phrases": False} | settings


def fit_arguments(stage: Stage) -> Entry:
    """A new last layer, which starts from the role network's own answers."""
    model = stage.model()
    base = replace(model.part(Component.ARGUMENTS), like=_likenesses(stage.train))
    taught = list(islice(_taught(stage, model, base), MOST_EVENTS))
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for _, asked, answers in taught:
        seen[asked.subtype].update(filter(None, answers))
    if sum(own.total() for own in seen.values()) < LEAST_LABELS:
        raise TooLittleData(f"it needs {LEAST_LABELS} arguments")
    roles = {subtype: sorted(own) for subtype, own in sorted(seen.items()) if own}
    fitted = replace(base, roles=roles)
    inputs = np.concatenate([fitted.inputs(parse, asked) for parse, asked, _ in taught])
    wanted = np.array([role for *_, answers in taught for role in answers])
    start = _start(fitted.labels, base.judge.labels, inputs.shape[1])
    allowed = np.equal.outer(wanted, np.array(fitted.labels))
    heads = Heads(layer_of(LAYER, fit_softmax(inputs, allowed, start, STIFFNESS)))
    heads.save(stage.folder / "roles.npz")
    fitted = replace(fitted, heads=heads)
    dev = {e: [(a, fitted.odds(e.parse, a)) for a in _asked(model, base, e)] for e in stage.dev}

    def f1(threshold: float) -> float:
        trial, total = replace(fitted, own_threshold=threshold), Ratio()
        for e, asked in dev.items():
            found = (
                replace(each.question.mention, arguments=trial.arguments(e.parse, each, odds))
                for each, odds in asked
            )
            total += argument_ratios(e.gold, Annotation(tuple(found)), False)["overlap_label"]
        return total.f

    settings: Entry = {"roles": roles, "like": base.like}
    settings["own_threshold"] = stage.best("threshold", THRESHOLDS, f1)
    return stage.encoder_entry(Component.ARGUMENTS, "roles.npz") | settings


def _likenesses(examples: Sequence[Example]) -> dict[str, str]:
    """For each subtype that Rich ERE lacks, what the default model most often takes it for."""
    triggers = Model(BUNDLED[ENCODER], cache=True).part(Component.TRIGGERS)
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        own = [m for m in example.gold.mentions if not rich_ere().subtype_for(m.subtype)]
        for mention, odds in zip(own, triggers.subtype_odds(example.parse, own), strict=True):
            votes[label_key(mention.subtype)].update(odds)
    return {key: own.most_common(1)[0][0] for key, own in sorted(votes.items())}


def _taught(
    stage: Stage, model: Model, roles: EncoderRoles
) -> Iterator[tuple[Parse, Asked, list[str]]]:
    for number in np.random.default_rng(stage.seed).permutation(len(stage.train)):
        example = stage.train[number]
        for asked in _asked(model, roles, example):
            yield example.parse, asked, answers_to(example.parse, asked.question)


def _start(labels: Sequence[str], known: Sequence[str], inputs: int) -> Vectors:
    """A label that the network knows has its score, and a new one the least."""
    weights = np.zeros((len(labels), inputs + 1), np.float32)
    for row, label in zip(weights, labels, strict=True):
        if label in known:
            row[known.index(label)] = SCORE_SCALE
        else:
            row[-1] = np.log(LEAST_PROBABILITY)
    return weights


def _network(model: Model) -> Network:
    return model.part(Component.LINKS).network  # type: ignore[no-any-return]


def _entity_tags(example: Example, types: Sequence[str]) -> dict[Word, int]:
    """Of nested mentions the innermost is kept: it is nearest to the head word."""
    tags: dict[Word, int] = {}
    for entity in sorted(example.gold.entities, key=lambda entity: entity.span.size):
        words, begins = example.parse.words_in(entity.span), 2 * types.index(entity.type) + 1
        if tags.keys().isdisjoint(words):
            tags |= {word: begins + (word is not words[0]) for word in words}
    return tags


def _asked(model: Model, roles: EncoderRoles, example: Example) -> Iterator[Asked]:
    """Of the true typed events, among the entities that the model finds."""
    found = model.annotate(example.parse, Annotation(example.gold.mentions), [Component.ENTITIES])
    asked = roles.ask(example.parse, found)
    return (each for each in asked if each.subtype != label_key(UNTYPED))


def answers_to(parse: Parse, question: Question) -> list[str]:
    """Each true argument goes to the option with its head, else to the shortest that holds it."""
    sentence, answers = question.scene.sentence, [NO_ROLE] * len(question.options)
    for argument in question.mention.arguments:
        words = [word for word in parse.words_in(argument.span) if word in sentence.words]
        if not words:
            continue
        head = antecedent(sentence, top_of(sentence, words))
        fits = (
            (head not in (own.top, own.head), len(own.words), number)
            for number, own in enumerate(option.candidate for option in question.options)
            if head in own.words
        )
        if best := min(fits, default=None):
            answers[best[-1]] = argument.role
    return answers
