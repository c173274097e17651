"""Each coreference metric's arithmetic, term by term, for a handful of mentions.

The terms are for reading. The totals beside them are the scorer's own.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from scipy.optimize import linear_sum_assignment

from corefcore.core.document import Annotation, Hopper
from corefcore.scoring import Ratio, Scores


@dataclass(frozen=True)
class Working:
    """One line: the `terms` add up to `top`, which is divided by `bottom`."""

    name: str
    meaning: str
    terms: tuple[tuple[int, int], ...]  # fractions
    top: float
    bottom: float


def work_out(gold: Annotation, system: Annotation, scores: Scores) -> dict[str, list[Working]]:
    """Both sides must have the same mention ids."""
    keys, answers = gold.hoppers, system.hoppers
    best = _best_pairs(keys, answers)
    blanc = scores.blanc
    return {
        "MUC": _both(
            scores.muc,
            ("links kept in each gold hopper, over the links gold needs", _kept(keys, system)),
            ("right links in each of yours, over the links yours need", _kept(answers, gold)),
        ),
        "B³": _both(
            scores.bcub,
            (
                "for each mention, the share of its gold hopper found",
                _shares(gold, system),
            ),
            ("for each mention, the share of your hopper that belongs", _shares(system, gold)),
        ),
        "CEAFe": _both(
            scores.ceafe,
            ("overlap of the best one-to-one pairs, over gold's hoppers", best),
            ("the same overlap, over your hoppers", best),
        ),
        "BLANC": [
            *_pairs(blanc.links, "together"),
            *_pairs(blanc.non_links, "apart"),
        ],
    }


_Side = tuple[str, Sequence[tuple[int, int]]]


def _both(ratio: Ratio, recall: _Side, precision: _Side) -> list[Working]:
    return [
        Working("Recall", recall[0], tuple(recall[1]), ratio.r_num, ratio.r_den),
        Working("Precision", precision[0], tuple(precision[1]), ratio.p_num, ratio.p_den),
    ]


def _pairs(ratio: Ratio, relation: str) -> list[Working]:
    meaning = f"pairs {relation} on both sides, over those {relation} in"
    return [
        Working(f"Recall, {relation}", f"{meaning} gold", (), ratio.r_num, ratio.r_den),
        Working(f"Precision, {relation}", f"{meaning} yours", (), ratio.p_num, ratio.p_den),
    ]


def _kept(hoppers: Sequence[Hopper], other: Annotation) -> list[tuple[int, int]]:
    """A hopper of n mentions cut into k parts keeps n - k links."""
    return [(len(h) - len({other.hopper_of[i] for i in h}), 1) for h in hoppers if len(h) > 1]


def _shares(own: Annotation, other: Annotation) -> list[tuple[int, int]]:
    return [
        (sum(other.corefer(mention, mate) for mate in hopper), len(hopper))
        for hopper in own.hoppers
        for mention in hopper
    ]


def _best_pairs(keys: Sequence[Hopper], answers: Sequence[Hopper]) -> list[tuple[int, int]]:
    """Overlap is twice the mentions two hoppers share, over their two sizes."""
    overlap = [[(2 * len({*k} & {*a}), len(k) + len(a)) for a in answers] for k in keys]
    values = [[top / bottom for top, bottom in row] for row in overlap]
    rows, columns = linear_sum_assignment(values, maximize=True)
    return [overlap[r][c] for r, c in zip(rows, columns, strict=True) if values[r][c]]
