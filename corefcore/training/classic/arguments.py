"""Training the entity CRF and the argument role classifier."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sklearn.svm import LinearSVC

from corefcore.core.document import UNTYPED, Annotation, label_key
from corefcore.language.parse import Sentence, Word
from corefcore.providers.classic.arguments import (
    NO_ROLE,
    Candidate,
    RoleClassifier,
    argument_candidates,
    candidates_by_sentence,
    role_features,
)
from corefcore.providers.classic.word_features import entity_features
from corefcore.providers.manifest import Component, Entry
from corefcore.providers.model import Model
from corefcore.training.classic.fitting import Stretch, bio_tags, fit_crf, fit_linear
from corefcore.training.examples import Example
from corefcore.training.stage import Stage, TooLittleData

MARGINS = (-1.0, -0.75, -0.5, -0.25, 0.0, 0.25, 0.5)
LEAST_LABELS = 20
_Instance = tuple[Sentence, Word, str, Candidate, str]


def fit_entities(stage: Stage) -> Entry:
    features, tags = [], []
    for example in stage.train:
        marked: dict[int, list[Stretch]] = defaultdict(list)
        # Of nested mentions the innermost is kept: it is nearest to the head word.
        for entity in sorted(example.gold.entities, key=lambda entity: entity.span.size):
            words = example.parse.words_in(entity.span)
            if words and words[0].sentence == words[-1].sentence:
                marked[words[0].sentence].append((words, entity.type))
        for sentence in example.sentences:
            features.append(entity_features(sentence))
            tags.append(bio_tags(sentence, marked[sentence.words[0].sentence]))
    if sum(tag.startswith("B") for row in tags for tag in row) < LEAST_LABELS:
        raise TooLittleData(f"it needs {LEAST_LABELS} entity mentions")
    fit_crf(features, tags, stage.folder / "entities.crfsuite.gz", c1=0.15, c2=0.3, min_freq=2)
    return {}


def fit_arguments(stage: Stage) -> Entry:
    model = stage.model()
    instances = list(_instances(stage.train, model))
    labels = [role for *_, role in instances]
    if len(labels) - labels.count(NO_ROLE) < LEAST_LABELS or NO_ROLE not in labels:
        raise TooLittleData(f"it needs {LEAST_LABELS} arguments, and entities that are none")
    svm = LinearSVC(C=0.05, random_state=stage.seed)
    linear = fit_linear(svm, [role_features(*instance[:4]) for instance in instances], labels)
    linear.save(stage.folder / "roles.npz")
    seen: dict[str, set[str]] = defaultdict(set)
    for _, _, subtype, _, role in instances:
        if role != NO_ROLE:
            seen[label_key(subtype)].add(role)
    roles = {subtype: sorted(seen[subtype]) for subtype in sorted(seen)}
    classifier = RoleClassifier(linear, roles, 0)
    dev = [i for i in _instances(stage.dev, model) if label_key(i[2]) in roles]

    def f1(margin: float) -> float:
        trial = replace(classifier, margin=margin)
        answers = [(trial.role(*instance[:4]), instance[4]) for instance in dev]
        right = sum(found == gold != NO_ROLE for found, gold in answers)
        return 200 * right / max(sum(role != NO_ROLE for pair in answers for role in pair), 1)

    return {"roles": roles, "margin": stage.best("margin", MARGINS, f1)}


def _instances(examples: Sequence[Example], model: Model) -> Iterator[_Instance]:
    """Each true event with each candidate argument."""
    for example in examples:
        parse = example.parse
        found = model.annotate(parse, Annotation(), [Component.ENTITIES])
        entities = candidates_by_sentence(parse, found)
        for mention in example.gold.mentions:
            head = parse.head_in(mention.span)
            if head is None or mention.subtype == UNTYPED:
                continue
            sentence = parse.sentences[head.sentence]
            heads = {parse.head_in(argument.span): argument.role for argument in mention.arguments}
            for candidate in argument_candidates(sentence, head, entities[head.sentence]):
                role = next((heads[word] for word in candidate.words if word in heads), NO_ROLE)
                yield sentence, head, mention.subtype, candidate, role
