"""The five properties that Araki, Hovy and Mitamura (2014) ask of a partial metric, by experiment.

Each trial draws a gold forest, then walks a response to it one correct link at a time.
"""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from statistics import fmean

from corefcore.scoring.counts import PARTIAL_METRICS
from corefcore.scoring.partial import partial_scores

Forest = Mapping[int, int]  # each child's parent

HOPPERS, LINKS, TRIALS = 14, 10, 100
STARTS = ("no links", "only wrong links")
PROPERTIES = ("Identity", "Symmetry", "Zero", "Monotonicity", "Linearity")
POSTER = {
    "MUCp": ("Good", "Good", "Good", "Good", "Acceptable"),
    "BLANCp": ("Good", "Good", "Not good", "Good", "Acceptable"),
    "NSTMp": ("Good", "Good", "Not good", "Not good", "Not good"),
}
TOLERANCE = 1e-9
ACCEPTABLE_BEND = 20  # points off a straight line


@dataclass(frozen=True, slots=True)
class CurvePoint:
    """A metric's score over the trials, after `links` correct links were added to `start`."""

    metric: str
    start: str
    links: int
    mean: float
    lowest: float
    highest: float


@dataclass(frozen=True, slots=True)
class Finding:
    """One cell of the table: our verdict, the measurement behind it, and the poster's verdict."""

    metric: str
    property: str
    verdict: str
    evidence: str
    poster: str


def property_curves() -> tuple[CurvePoint, ...]:
    """Score against the number of correct links added, for each metric and starting point."""
    return tuple(
        CurvePoint(metric, start, links, fmean(values), min(values), max(values))
        for metric in POSTER
        for start in STARTS
        for links, values in enumerate(zip(*_curves(metric, start), strict=True))
    )


def property_table() -> tuple[Finding, ...]:
    return tuple(
        Finding(metric, name, verdict, evidence, claim)
        for metric, claims in POSTER.items()
        for name, (verdict, evidence), claim in zip(PROPERTIES, _judge(metric), claims, strict=True)
    )


def _judge(metric: str) -> Iterator[tuple[str, str]]:
    def good_if(holds: bool) -> str:
        return "Good" if holds else "Not good"

    curves = [curve for start in STARTS for curve in _curves(metric, start)]
    lowest = min(curve[-1] for curve in curves)
    yield good_if(lowest > 100 - TOLERANCE), f"gold against itself scores {lowest:.1f}"
    swapped = [curve for start in STARTS for curve in _curves(metric, start, swapped=True)]
    gap = max(
        abs(a - b) for pair in zip(curves, swapped, strict=True) for a, b in zip(*pair, strict=True)
    )
    yield good_if(gap < TOLERANCE), f"swapping the sides moves it by {gap:.1f} points"
    floor = max(curve[0] for curve in curves)
    yield good_if(floor < TOLERANCE), f"its highest score with no link in common is {floor:.1f}"
    rises = 100 * fmean(b > a + TOLERANCE for curve in curves for a, b in pairwise(curve))
    yield good_if(rises == 100), f"{rises:.0f}% of the correct links raise it"
    bend = max(
        abs(value - curve[0] - (curve[-1] - curve[0]) * links / LINKS)
        for curve in curves
        for links, value in enumerate(curve)
    )
    verdict = "Acceptable" if TOLERANCE < bend <= ACCEPTABLE_BEND else good_if(bend < TOLERANCE)
    yield verdict, f"it strays up to {bend:.1f} points from a straight line"


def _curves(metric: str, start: str, swapped: bool = False) -> list[list[float]]:
    return [[step[metric] for step in walk] for walk in _scored_walks(start, swapped)]


@cache
def _scored_walks(start: str, swapped: bool) -> list[list[dict[str, float]]]:
    chance = random.Random(0)
    walks = [_walk(chance, wrong=start != STARTS[0]) for _ in range(TRIALS)]
    return [
        [_score(step, walk[-1]) if swapped else _score(walk[-1], step) for step in walk]
        for walk in walks
    ]


def _walk(chance: random.Random, wrong: bool) -> list[Forest]:
    """Responses that end at gold. A correct link replaces the child's wrong one, if it has one."""
    # Parents come before their children, so no step has a cycle.
    children = chance.sample(range(2, HOPPERS), LINKS)
    parents = {child: chance.sample(range(child), 2) for child in children}
    walk: list[Forest] = [{child: parents[child][1] for child in children} if wrong else {}]
    for child in children:
        walk.append({**walk[-1], child: parents[child][0]})
    return walk


def _score(gold: Forest, response: Forest) -> dict[str, float]:
    gold_edges, edges = ({(p, c) for c, p in forest.items()} for forest in (gold, response))
    same = {hopper: hopper for hopper in range(HOPPERS)}
    scores = partial_scores(gold_edges, edges, (HOPPERS, HOPPERS), same, "subevent")
    return {title: getattr(scores, name).f for name, title in PARTIAL_METRICS.items()}
