"""Runs the network that reads a sentence's vectors and its parse, and judges every option."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from corefcore.language.slots import CORE
from corefcore.providers.encoder.entities import rows_of
from corefcore.providers.encoder.network import Reading, verified
from corefcore.providers.encoder.role_candidates import Option, Question
from corefcore.providers.encoder.role_features import option_features, word_features
from corefcore.providers.encoder.words import Indices, Vectors
from corefcore.providers.protocols import Source
from corefcore.support.memo import Memo
from corefcore.support.networks import open_network

ROLE_NETWORK, ROLE_NAMES = "roles.onnx", "roles.json"
NO_ROLE = ""
# Factors of a role's odds: for a subject or object that syntax gives it, for another phrase that
# syntax gives it, and for their rivals. They and the threshold are tuned on dev.
TRUST_IN_CORE, TRUST, DOUBT = 30, 6, 0.5
Table = TypeVar("Table")  # an array, or in training a tensor


class Inputs(NamedTuple, Generic[Table]):
    """Of one sentence. Feature numbers start from 1, and 0 pads."""

    vectors: Table  # by word
    word_features: Table  # by word
    triggers: Table  # by question: the trigger's word
    heads: Table  # by question and option: the phrase's head word, or -1 past the last option
    option_features: Table  # by question and option


class Judgement(NamedTuple):
    """A row for each option of one question."""

    probabilities: Vectors  # of each label
    vectors: Vectors  # the last hidden layer, on which other roles can be learned


class RoleNetwork:
    """`roles` are those of each subtype that it learned."""

    def __init__(self, folder: Path) -> None:
        names = json.loads((folder / ROLE_NAMES).read_bytes())
        self.labels: list[str] = names["labels"]
        self.roles: dict[str, list[str]] = names["roles"]
        self._numbers = {name: number for number, name in enumerate(names["features"], 1)}
        self._path = folder / ROLE_NETWORK

    @staticmethod
    def of(source: Source) -> RoleNetwork:
        """Any heads must have been fitted on it."""
        folder, identity = verified(source, "role_network", ROLE_NETWORK, ROLE_NAMES)
        return _networks.get(identity, lambda: RoleNetwork(folder))

    def judgements(self, reading: Reading, questions: Sequence[Question]) -> list[Judgement]:
        """The questions are of one sentence."""
        if not questions:
            return []
        inputs = inputs_of(reading, questions, self._numbers)
        tables = self._session.run(None, inputs._asdict())
        return [
            Judgement(self._with_syntax(options, odds[: len(options)]), vectors[: len(options)])
            for (*_, options), odds, vectors in zip(questions, *tables, strict=True)
        ]

    def _with_syntax(self, options: Sequence[Option], probabilities: Vectors) -> Vectors:
        """Syntax is nearly always right on a plain sentence, of which the network saw few."""
        ruled = {option.role for option in options} - {NO_ROLE}
        weighed = probabilities * np.array([DOUBT if n in ruled else 1 for n in self.labels], "f")
        for row, own, option in zip(weighed, probabilities, options, strict=True):
            if option.role and option.role in self.labels:
                column = self.labels.index(option.role)
                row[column] = own[column] * (TRUST_IN_CORE if option.slot in CORE else TRUST)
        return np.asarray(weighed / weighed.sum(1, keepdims=True))

    @cached_property
    def _session(self) -> Any:
        return open_network(self._path)


def inputs_of(
    reading: Reading, questions: Sequence[Question], numbers: Mapping[str, int]
) -> Inputs[NDArray[Any]]:
    def numbered(rows: Iterable[Iterable[str]]) -> Indices:
        return _padded([[numbers[n] for n in row if n in numbers] for row in rows], 0)

    scene = questions[0].scene
    heads = _padded([[o.candidate.head.index for o in q.options] for q in questions], -1)
    features = numbered(row for question in questions for row in option_features(question))
    table = np.zeros((*heads.shape, features.shape[1]), np.int64)
    table[heads >= 0] = features
    return Inputs(
        reading.vectors[rows_of(reading, scene.sentence.words)],
        numbered(word_features(scene)),
        np.array([question.trigger.index for question in questions], np.int64),
        heads,
        table,
    )


def _padded(rows: Sequence[list[int]], filler: int) -> Indices:
    width = max(map(len, rows))
    return np.array([row + [filler] * (width - len(row)) for row in rows], np.int64)


_networks: Memo[RoleNetwork] = Memo(2)  # all of a process's models share one
