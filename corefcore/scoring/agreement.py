"""How far two or more annotators agree: pair by pair, and corrected for chance."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from itertools import combinations, combinations_with_replacement
from math import comb
from typing import Any

from corefcore.core.document import Annotation, Layer, Mention, label_key
from corefcore.core.markup import TAG
from corefcore.scoring.alignment import aligned
from corefcore.scoring.comparison import covered, score_document
from corefcore.scoring.counts import Scores
from corefcore.scoring.participants import (
    PARTICIPANT_METRICS,
    ParticipantScores,
    participant_scores,
)
from corefcore.scoring.reliability import Reliability, reliability
from corefcore.scoring.tables import Table
from corefcore.support.wording import counted

Row = tuple[Hashable, ...]
_WORD = re.compile(rf"{TAG}|(\w+)")  # the words inside a tag are not text


class Aspect(StrEnum):
    MENTIONS = "mentions"
    SUBTYPES = "subtypes"
    REALIS = "realis"
    COREFERENCE = "coreference"

    @property
    def unit(self) -> str:
        return {self.MENTIONS: "word", self.COREFERENCE: "pair"}.get(self, "mention")


@dataclass(frozen=True)
class Pairwise:
    """Two annotators' F1 on the documents that both have."""

    scores: Scores = field(default_factory=Scores)
    participants: ParticipantScores = field(default_factory=ParticipantScores)
    documents: int = 0

    @property
    def figures(self) -> dict[str, float | None]:
        """The few that a table shows; None for one that has nothing to count."""
        scores = self.scores
        ratios = {
            "Subevents": scores.subevent.mucp,
            "Members": scores.member.mucp,
            **{title: getattr(self.participants, n) for n, title in PARTICIPANT_METRICS.items()},
        }
        return {
            "Mentions": None if scores.span.undefined else scores.span.f,
            "Hoppers (AVG)": None if scores.bcub.undefined else scores.average,
            **{title: None if ratio.undefined else ratio.f for title, ratio in ratios.items()},
        }

    def __add__(self, other: Pairwise) -> Pairwise:
        return Pairwise(
            self.scores + other.scores,
            self.participants + other.participants,
            self.documents + other.documents,
        )


@dataclass(frozen=True)
class Agreement:
    """Counts, which add up over documents. `pairs` are by the annotators' places in the list."""

    ratings: Mapping[Aspect, Counter[Row]] = field(default_factory=dict)
    pairs: Mapping[tuple[int, int], Pairwise] = field(default_factory=dict)
    documents: int = 0

    def __add__(self, other: Agreement) -> Agreement:
        return Agreement(
            {a: self.ratings.get(a, Counter()) + other.ratings.get(a, Counter()) for a in Aspect},
            {
                pair: self.pairs.get(pair, Pairwise()) + other.pairs.get(pair, Pairwise())
                for pair in sorted({*self.pairs, *other.pairs})
            },
            self.documents + other.documents,
        )

    def corrected(self, aspect: Aspect) -> Reliability:
        return reliability(self.ratings.get(aspect, {}))

    def corrected_table(self) -> Table:
        rows = []
        for aspect in Aspect:
            found = self.corrected(aspect)
            figures = (_figure(value, 3) for value in (found.alpha, found.kappa, found.observed))
            rows.append([aspect.capitalize(), *figures, counted(found.units, aspect.unit)])
        return Table(
            ["Agreement on", "Krippendorff's alpha", "Fleiss' kappa", "Observed", "Over"], rows
        )

    def pairwise_table(self, names: Sequence[str]) -> Table:
        """Without the columns that no pair has anything in."""
        figures = {pair: found.figures for pair, found in self.pairs.items()}
        shown = [n for n in Pairwise().figures if any(f[n] is not None for f in figures.values())]
        rows = [
            [
                f"{names[a]} and {names[b]}",
                str(found.documents),
                *(_figure(figures[a, b][n], 1) for n in shown),
            ]
            for (a, b), found in self.pairs.items()
        ]
        return Table(["F1 of", "Documents", *shown], rows)

    def to_json(self, names: Sequence[str]) -> dict[str, Any]:
        return {
            "annotators": list(names),
            "documents": self.documents,
            **{aspect.value: asdict(self.corrected(aspect)) for aspect in Aspect},
            "pairs": [
                {
                    "annotators": [names[first], names[second]],
                    "documents": pair.documents,
                    "scores": pair.scores.to_json()
                    | {n: getattr(pair.participants, n).to_json() for n in PARTICIPANT_METRICS},
                }
                for (first, second), pair in self.pairs.items()
            ],
        }


def pairwise_agreement(first: Annotation, second: Annotation) -> Pairwise:
    """With `first` as the reference, over the text and layers that both annotate."""
    reference = replace(covered(first, second), layers=first.layers & second.layers)
    return Pairwise(score_document(reference, second), participant_scores(reference, second), 1)


def document_agreement(text: str, annotations: Sequence[Annotation | None]) -> Agreement:
    """None stands for an annotator who did not do this document."""
    present = {index: a for index, a in enumerate(annotations) if a is not None}
    if len(present) < 2:
        return Agreement()
    sides = side_by_side(annotations)
    ratings = {
        Aspect.MENTIONS: _marked_words(text, sides),
        Aspect.SUBTYPES: Counter(_labels(sides, "types", "subtype")),
        Aspect.REALIS: Counter(_labels(sides, "realis", "realis")),
        Aspect.COREFERENCE: _linked_pairs(sides),
    }
    pairs = {
        (a, b): pairwise_agreement(present[a], present[b]) for a, b in combinations(present, 2)
    }
    return Agreement(ratings, pairs, 1)


def side_by_side(annotations: Sequence[Annotation | None]) -> list[Annotation]:
    """Aligned, with an annotation of no layers for each that is absent."""
    return aligned([annotation or Annotation(layers=frozenset()) for annotation in annotations])


def versions(sides: Sequence[Annotation], layer: Layer) -> Iterator[list[Mention | None]]:
    """Each mention as each side has it; None where a side lacks the mention or the layer."""
    for id_ in dict.fromkeys(id_ for side in sides for id_ in side.by_id):
        yield [side.by_id.get(id_) if layer in side.layers else None for side in sides]


def _figure(value: float | None, places: int) -> str:
    return "-" if value is None else f"{value:.{places}f}"


def _marked_words(text: str, sides: Sequence[Annotation]) -> Counter[Row]:
    words = [word.span() for word in _WORD.finditer(text) if word[1]]

    def column(side: Annotation) -> list[bool | None]:
        if "mentions" not in side.layers:
            return [None] * len(words)
        marked, read = bytearray(len(text)), bytearray(len(text))
        pieces = [piece for mention in side.mentions for piece in mention.span.pieces]
        coverage = [(0, len(text))] if side.coverage is None else side.coverage
        for mask, stretches in ((marked, pieces), (read, coverage)):
            for start, end in stretches:
                mask[start:end] = b"\1" * len(mask[start:end])
        return [1 in marked[start:end] if read[start] else None for start, end in words]

    return Counter(zip(*map(column, sides), strict=True))


def _labels(sides: Sequence[Annotation], layer: Layer, name: str) -> Iterator[Row]:
    for row in versions(sides, layer):
        yield tuple((label_key(getattr(m, name)) or None) if m else None for m in row)


def _linked_pairs(sides: Sequence[Annotation]) -> Counter[Row]:
    """Each pair of mentions, linked or not by those who have both.

    Most pairs are linked by nobody, so those are counted and not listed.
    """
    places = Counter(
        tuple(side.hopper_of[m.id] if m else None for side, m in zip(sides, row, strict=True))
        for row in versions(sides, "hoppers")
    )
    holders = Counter[tuple[bool, ...]]()
    in_hopper = defaultdict(list)
    for place, size in places.items():
        holders[tuple(hopper is not None for hopper in place)] += size
        for side, hopper in enumerate(place):
            if hopper is not None:
                in_hopper[side, hopper].append(place)
    ratings = Counter[Row]()
    for one, other in combinations_with_replacement(holders, 2):
        unlinked = tuple(False if a and b else None for a, b in zip(one, other, strict=True))
        ratings[unlinked] += (
            comb(holders[one], 2) if one == other else holders[one] * holders[other]
        )
    for (side, _), members in in_hopper.items():
        for first, second in combinations_with_replacement(members, 2):
            row = tuple(
                None if None in (a, b) else a == b for a, b in zip(first, second, strict=True)
            )
            if row.index(True) == side:  # so that a pair which several link counts once
                n = comb(places[first], 2) if first == second else places[first] * places[second]
                ratings[row] += n
                ratings[tuple(None if label is None else False for label in row)] -= n
    return +ratings
