"""New heads for entities and roles."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

import numpy as np
from scipy import sparse
from sklearn.decomposition import PCA

from corefcore.core.document import UNTYPED, Annotation, label_key
from corefcore.language.noun_phrases import top_of
from corefcore.language.parse import Parse, Word
from corefcore.language.slots import antecedent
from corefcore.providers.encoder import entities
from corefcore.providers.encoder.entities import EncoderEntities
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.network import Network
from corefcore.providers.encoder.role_scorer import NO_ROLE, RoleScorer, pair_vectors, shortened
from corefcore.providers.encoder.roles import SCORER, EncoderRoles, Question, questions
from corefcore.providers.encoder.words import Vectors
from corefcore.providers.manifest import Component, Entry
from corefcore.providers.model import Model
from corefcore.scoring import Ratio
from corefcore.scoring.participants import argument_ratios, entity_ratios
from corefcore.training.encoder.perceptron import Perceptron
from corefcore.training.encoder.softmax import layer_of
from corefcore.training.examples import Example
from corefcore.training.stage import Stage, TooLittleData

LEAST_LABELS = 20
LEAST_FOR_A_ROLE = 5  # of one subtype; syntax alone gives a rarer one
MOST_WORDS, MOST_OPTIONS = 60_000, 80_000
PLAIN_WORDS_KEPT = 0.4  # of those outside entities that are no nouns
AXES, NETWORKS = 64, 3
LEAST_FOR_A_FEATURE = 4
WORDS_FOR_AXES = 8000
THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)
VETOES = (0.0, 0.02, 0.1, 0.3)
ENTITY_NETWORK = Perceptron(hidden=96, penalty=0.1, epochs=6, rate=4e-4)
ROLE_NETWORK = Perceptron(hidden=64, penalty=0.03, epochs=10, rate=1e-3)


def fit_entities(stage: Stage) -> Entry:
    network, chance = _network(stage.model()), np.random.default_rng(stage.seed)
    counts = Counter(entity.type for e in stage.train for entity in e.gold.entities)
    if counts.total() < LEAST_LABELS:
        raise TooLittleData(f"it needs {LEAST_LABELS} entity mentions")
    types, inputs, tags = sorted(counts), [], list[int]()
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
            inputs.append(entities.inputs(network.reading(example.parse), drawn))
            tags += [own.get(word, 0) for word in drawn]
    hidden, output = ENTITY_NETWORK.fit(
        np.concatenate(inputs), tags, 2 * len(types) + 1, stage.seed
    )
    heads = Heads(layer_of("entities.hidden", hidden.T) | layer_of("entities", output.T))
    heads.save(stage.folder / "entities.npz")
    tagger = EncoderEntities(network, heads, types, 0, phrases=False)
    dev = {example: tagger.tags(example.parse) for example in stage.dev}

    def f1(threshold: float) -> float:
        trial = replace(tagger, threshold=threshold)
        found = ((e.gold, Annotation(entities=trial.entities(e.parse, dev[e]))) for e in dev)
        return sum((entity_ratios(*pair)["overlap_label"] for pair in found), Ratio()).f

    settings = {"types": types, "threshold": stage.best("threshold", THRESHOLDS, f1)}
    return _entry(stage) | {"heads": "entities.npz", "phrases": False} | settings


def fit_arguments(stage: Stage) -> Entry:
    model = stage.model()
    network, order = _network(model), np.random.default_rng(stage.seed).permutation
    vectors, features, labels = [], list[list[str]](), list[str]()
    seen: dict[str, Counter[str]] = defaultdict(Counter)
    for example in (stage.train[number] for number in order(len(stage.train))):
        for question in _questions(model, example) if len(labels) < MOST_OPTIONS else ():
            reading = network.reading(example.parse)
            vectors.append(pair_vectors(reading, question.trigger, question.options))
            features += question.features()
            labels += (answers := _answers(example.parse, question))
            seen[label_key(question.mention.subtype)].update(filter(None, answers))
    if len(labels) - labels.count(NO_ROLE) < LEAST_LABELS or NO_ROLE not in labels:
        raise TooLittleData(f"it needs {LEAST_LABELS} arguments, and phrases that are none")
    scorer = _fit_scorer(vectors, features, labels, stage.seed)
    scorer.save(stage.folder / SCORER)
    roles = {
        subtype: {role: n for role, n in sorted(own.items()) if n >= LEAST_FOR_A_ROLE}
        for subtype, own in sorted(seen.items())
    }
    fitted = EncoderRoles(network, scorer, roles, 0, 0)
    dev = {e: [(q, fitted.odds(e.parse, q)) for q in _questions(model, e)] for e in stage.dev}

    def f1(settings: tuple[float, float]) -> float:
        trial, total = replace(fitted, threshold=settings[0], veto=settings[1]), Ratio()
        for e, asked in dev.items():
            found = (replace(q.mention, arguments=trial.arguments(e.parse, q, o)) for q, o in asked)
            total += argument_ratios(e.gold, Annotation(tuple(found)), True)["overlap_label"]
        return total.f

    threshold, veto = stage.best("threshold and veto", list(product(THRESHOLDS, VETOES)), f1)
    return _entry(stage) | {"roles": roles, "threshold": threshold, "veto": veto}


def _network(model: Model) -> Network:
    return model.part(Component.LINKS).network  # type: ignore[no-any-return]


def _entry(stage: Stage) -> Entry:
    return {"network": stage.encoder_entry(Component.LINKS)["network"]}


def _entity_tags(example: Example, types: Sequence[str]) -> dict[Word, int]:
    """Of nested mentions the innermost is kept: it is nearest to the head word."""
    tags: dict[Word, int] = {}
    for entity in sorted(example.gold.entities, key=lambda entity: entity.span.size):
        words, begins = example.parse.words_in(entity.span), 2 * types.index(entity.type) + 1
        if tags.keys().isdisjoint(words):
            tags |= {word: begins + (word is not words[0]) for word in words}
    return tags


def _questions(model: Model, example: Example) -> Iterator[Question]:
    """Of the true typed events, among the entities that the model finds."""
    found = model.annotate(example.parse, Annotation(example.gold.mentions), [Component.ENTITIES])
    asked = questions(example.parse, found)
    return (question for question in asked if question.mention.subtype != UNTYPED)


def _answers(parse: Parse, question: Question) -> list[str]:
    """Each true argument goes to the option with its head, else to the shortest that holds it."""
    sentence, answers = question.scene.sentence, [NO_ROLE] * len(question.options)
    for argument in question.mention.arguments:
        words = [
            w for w in parse.words_in(argument.span) if w.sentence == question.trigger.sentence
        ]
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


def _fit_scorer(
    vectors: Sequence[Vectors], features: Sequence[Sequence[str]], labels: Sequence[str], seed: int
) -> RoleScorer:
    """Several small networks, stored as one whose scores are their mean."""
    axes, columns, names = (
        _axes(np.concatenate(vectors), seed),
        _columns(features),
        sorted(set(labels)),
    )
    cells = [(row, columns[n]) for row, own in enumerate(features) for n in own if n in columns]
    ones = np.ones(len(cells), np.float32)
    named = sparse.coo_array((ones, tuple(np.transpose(cells))), (len(labels), len(columns)))
    dense = np.concatenate([shortened(own, axes) for own in vectors])
    inputs = sparse.hstack([sparse.coo_array(dense), named], "csr")
    wanted = [names.index(label) for label in labels]
    fits = [ROLE_NETWORK.fit(inputs, wanted, len(names), seed + n) for n in range(NETWORKS)]
    hidden = np.hstack([first for first, _ in fits])
    arrays = {
        "axes": axes,
        "dense": hidden[: dense.shape[1]],
        "sparse": hidden[dense.shape[1] : -1],
        "hidden bias": hidden[-1],
        "output": np.vstack([last[:-1] for _, last in fits]) / NETWORKS,
        "output bias": np.mean([last[-1] for _, last in fits], axis=0),
    }
    return RoleScorer(names, columns, arrays)


def _axes(words: Vectors, seed: int) -> Vectors:
    sample = words[:: 1 + len(words) // WORDS_FOR_AXES]
    fitted = PCA(min(AXES, len(sample)), random_state=seed).fit(sample)
    return np.asarray(fitted.components_.T / np.sqrt(fitted.explained_variance_[0]), np.float32)


def _columns(features: Sequence[Sequence[str]]) -> dict[str, int]:
    counts = Counter(name for names in features for name in names)
    common = (name for name, count in counts.items() if count >= LEAST_FOR_A_FEATURE)
    return {name: column for column, name in enumerate(common)}
