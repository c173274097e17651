"""Tunes the learned conditions' thresholds, one at a time, by the KBP average on gold mentions."""

from collections.abc import Mapping, Sequence
from functools import partial

from corefcore.pipeline.sieves.config import load_sieves
from corefcore.pipeline.sieves.pairs import Pairs
from corefcore.training.examples import Example
from corefcore.training.judging import coreference_scores
from corefcore.training.stage import Stage


def tune(
    stage: Stage,
    dev: Mapping[Example, Pairs],
    preset: str,
    grids: Mapping[str, Sequence[float]],
    thresholds: dict[str, float],
) -> None:
    """Changes `thresholds`, which the scorers in `dev` must be reading."""
    sieves = load_sieves(preset)

    def average(name: str, value: float) -> float:
        thresholds[name] = value
        return stage.mean_by_corpus(
            lambda examples: coreference_scores({e: dev[e] for e in examples}, sieves).average
        )

    names = list(grids)
    for name in names + names[:1] * (len(names) > 1):  # the first matters most: look at it again
        thresholds[name] = stage.best(f"{name} threshold", grids[name], partial(average, name))


def middles(grids: Mapping[str, Sequence[float]]) -> dict[str, float]:
    return {name: grid[len(grid) // 2] for name, grid in grids.items()}
