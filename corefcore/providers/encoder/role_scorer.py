"""How likely each role is for a phrase, from the encoder's vectors and the parse together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from corefcore.core.document import label_key
from corefcore.language.parse import Sentence, Word
from corefcore.providers.arrays import load_arrays, save_arrays
from corefcore.providers.encoder.entities import rows_of
from corefcore.providers.encoder.heads import softmax
from corefcore.providers.encoder.network import Reading
from corefcore.providers.encoder.role_candidates import Option
from corefcore.providers.encoder.words import Vectors

NO_ROLE = ""


@dataclass(frozen=True, eq=False)
class RoleScorer:
    """One hidden layer, over named features and the two words' vectors.

    `arrays` has `axes`, which shorten a vector, and the layers' weights: `dense` for the
    shortened vectors, `sparse` with a row for each of `features`, and `output` for `labels`.
    """

    labels: Sequence[str]
    features: Mapping[str, int]
    arrays: Mapping[str, Vectors]

    @classmethod
    def load(cls, path: Path) -> RoleScorer:
        names, arrays = load_arrays(path)
        rows = {name: row for row, name in enumerate(names["features"])}
        return cls(names["labels"], rows, {k: v.astype(np.float32) for k, v in arrays.items()})

    def save(self, path: Path) -> None:
        names = {"labels": list(self.labels), "features": list(self.features)}
        save_arrays(path, names, **{k: v.astype(np.float16) for k, v in self.arrays.items()})

    def probabilities(self, vectors: Vectors, features: Sequence[Sequence[str]]) -> Vectors:
        """A row for each pair from `pair_vectors`, and a column for each label."""
        arrays, rows = self.arrays, self.features
        hidden = shortened(vectors, arrays["axes"]) @ arrays["dense"] + arrays["hidden bias"]
        for own, names in zip(hidden, features, strict=True):
            own += arrays["sparse"][[rows[name] for name in names if name in rows]].sum(0)
        return softmax(np.maximum(hidden, 0) @ arrays["output"] + arrays["output bias"])


def pair_vectors(reading: Reading, trigger: Word, options: Sequence[Option]) -> Vectors:
    """The trigger's, and then each option's."""
    words = [trigger, *(option.candidate.head for option in options)]
    return reading.vectors[rows_of(reading, words)].astype(np.float32)


def shortened(vectors: Vectors, axes: Vectors) -> Vectors:
    short = vectors @ axes
    return np.hstack([np.broadcast_to(short[0], short[1:].shape), short[1:]])


def role_features(
    sentence: Sentence, trigger: Word, subtype: str, option: Option, taken: frozenset[str]
) -> list[str]:
    """`taken` are the roles that syntax gives any of the trigger's options."""
    candidate, slot, subtype = option.candidate, option.slot, label_key(subtype)
    top, kind = candidate.top, f"{candidate.type}{candidate.kind.value}"
    arcs, marker = sentence.dependency_path(top, trigger), sentence.marker(top)
    length, side = min(len(arcs), 6), top.index < trigger.index
    path = "".join(arcs) if length < 5 else "long"
    parent = sentence.parent(top)
    return [
        f"subtype={subtype}",
        f"rule={option.role}",
        f"slot={slot}",
        f"subtype-slot={subtype}|{slot}",
        f"lemma-slot={trigger.lemma}|{slot}",
        f"kind={kind}",
        f"tag={candidate.head.xpos}",
        f"trigger-tag={trigger.xpos}",
        f"path={path}",
        f"first-arcs={arcs[:2]}",
        f"last-arcs={arcs[-2:]}",
        f"arcs={length}|{side}",
        f"distance={abs(top.index - trigger.index).bit_length()}|{side}",
        f"relation={top.relation}",
        f"marker={marker}",
        f"marker-kind={marker}|{kind}",
        f"trigger-relation={trigger.relation}|{sentence.marker(trigger)}",
        f"parent={parent and parent.lemma}|{top.relation}",
        *(f"elsewhere={role}" for role in sorted(option.elsewhere)),
        *(f"subtype-elsewhere={subtype}|{role}" for role in sorted(option.elsewhere)),
        *(f"taken={role}" for role in sorted(taken - {option.role})),
    ]
