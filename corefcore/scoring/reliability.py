"""Chance-corrected agreement on nominal labels: Krippendorff's alpha and Fleiss' kappa."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass

# How many units got each row of labels. A row has a label for each annotator; None is no label.
Ratings = Mapping[tuple[Hashable, ...], int]


@dataclass(frozen=True)
class Reliability:
    """Alpha is over the `units` that two or more labelled; kappa over those that all labelled.

    Either is None where all labels are alike, so that chance explains everything.
    """

    alpha: float | None
    kappa: float | None
    observed: float | None
    units: int


def reliability(ratings: Ratings) -> Reliability:
    units, agreeing, labels = _tally(ratings)
    _, all_agreeing, all_labels = _tally({r: n for r, n in ratings.items() if None not in r})
    total, all_total = labels.total(), all_labels.total()
    alpha = kappa = None
    if len(labels) > 1:
        chance = sum(n * (n - 1) for n in labels.values()) / (total * (total - 1))
        alpha = _corrected(agreeing / total, chance)
    if len(all_labels) > 1:
        chance = sum(n * n for n in all_labels.values()) / all_total**2
        kappa = _corrected(all_agreeing / all_total, chance)
    return Reliability(alpha, kappa, agreeing / total if total else None, units)


def _tally(ratings: Ratings) -> tuple[int, float, Counter[Hashable]]:
    """The units with two or more labels, their coincidences of like labels, and their labels."""
    units, agreeing, labels = 0, 0.0, Counter[Hashable]()
    for row, times in ratings.items():
        given = Counter(label for label in row if label is not None)
        if times and given.total() > 1:
            units += times
            agreeing += times * sum(n * (n - 1) for n in given.values()) / (given.total() - 1)
            labels.update({label: times * n for label, n in given.items()})
    return units, agreeing, labels


def _corrected(observed: float, chance: float) -> float:
    return (observed - chance) / (1 - chance)
