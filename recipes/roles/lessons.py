"""Labelled sentences as the role network's inputs, in batches."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch

from corefcore.core.document import UNTYPED, Annotation, label_key
from corefcore.language.parser import Parser
from corefcore.providers.encoder.role_candidates import scenes
from corefcore.providers.encoder.role_network import NO_ROLE, Inputs, inputs_of
from corefcore.providers.encoder.words import Indices
from corefcore.providers.manifest import Component
from corefcore.providers.model import Model
from corefcore.training.encoder.participants import answers_to
from recipes.roles.labelled import Labelled

UNLABELLED = -100  # which torch's loss leaves out
BATCH = 32  # sentences
LEAST_FOR_A_FEATURE = 5
THINNED_SHARE = 0.1  # of documents lose their untyped events, as given mentions often have none


class Lesson(NamedTuple):
    inputs: Inputs[Any]
    answers: Indices  # by question and option


class Numbers(dict[str, int]):
    """Holds every name: a new one gets the next number."""

    def __contains__(self, name: object) -> bool:
        return True

    def __missing__(self, name: str) -> int:
        return self.setdefault(name, len(self) + 1)


class Course:
    """Lessons, with the names of their features and labels, and the roles of each subtype."""

    def __init__(self, model: Model, documents: Iterable[Labelled]) -> None:
        self.features, self.labels = Numbers(), [NO_ROLE]
        self.roles: dict[str, Counter[str]] = defaultdict(Counter)
        self.lessons = [lesson for each in documents for lesson in self._lessons(model, each)]
        self._drop_rare_features()

    def _lessons(self, model: Model, labelled: Labelled) -> Iterator[Lesson]:
        document, ids = labelled
        parse, given = Parser(cache=True).parse(document), document.annotation or Annotation()
        if random.random() < THINNED_SHARE:
            given = Annotation(tuple(m for m in given.mentions if m.subtype != UNTYPED))
        reading = model.part(Component.ENTITIES).network.reading(parse)
        for scene in scenes(parse, model.annotate(parse, given, [Component.ENTITIES])):
            questions = scene.questions()
            if any(question.mention.id in ids for question in questions):
                inputs = inputs_of(reading, questions, self.features)
                table = np.full(inputs.heads.shape, UNLABELLED)
                for row, question in zip(table, questions, strict=True):
                    if question.mention.id in ids:
                        roles = answers_to(parse, question)
                        self.roles[label_key(question.mention.subtype)].update(filter(None, roles))
                        self.labels += sorted({*roles} - {*self.labels})
                        row[: len(roles)] = [self.labels.index(role) for role in roles]
                yield Lesson(inputs, table)

    def _drop_rare_features(self) -> None:
        tables = [t for x, _ in self.lessons for t in (x.word_features, x.option_features)]
        sentences = np.bincount(np.concatenate([np.unique(table) for table in tables]))
        kept = [name for name, n in self.features.items() if sentences[n] >= LEAST_FOR_A_FEATURE]
        renumbered = np.zeros(len(sentences), np.int64)
        renumbered[[self.features[name] for name in kept]] = np.arange(1, len(kept) + 1)
        for table in tables:
            table[:] = renumbered[table]
        self.features = Numbers({name: number for number, name in enumerate(kept, 1)})


def batches(lessons: Sequence[Lesson]) -> list[list[Lesson]]:
    """Shuffled, each of sentences that are about as long."""
    ordered = sorted(lessons, key=lambda lesson: len(lesson.inputs.vectors) + random.random())
    found = [ordered[start : start + BATCH] for start in range(0, len(ordered), BATCH)]
    return random.sample(found, len(found))


def stacked(batch: Sequence[Lesson]) -> tuple[Inputs[torch.Tensor], torch.Tensor, torch.Tensor]:
    """The inputs, each question's sentence, and the answers."""
    vectors, words, triggers, heads, options = zip(*(one.inputs for one in batch), strict=True)
    inputs = Inputs(
        _joined([table[None] for table in vectors], 0),
        _joined([table[None] for table in words], 0),
        _joined(triggers, 0),
        _joined(heads, -1),
        _joined(options, 0),
    )
    sentences = torch.repeat_interleave(torch.tensor([len(own) for own in triggers]))
    return inputs, sentences, _joined([lesson.answers for lesson in batch], UNLABELLED)


def _joined(tables: Sequence[Indices], filler: int) -> torch.Tensor:
    """Along the first axis; the others are padded."""
    rest = np.max([table.shape for table in tables], axis=0)[1:]
    joined, row = np.full((sum(map(len, tables)), *rest), filler, tables[0].dtype), 0
    for table in tables:
        joined[slice(row, row := row + len(table)), *map(slice, table.shape[1:])] = table
    return torch.from_numpy(joined)
