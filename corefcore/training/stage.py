"""What every training stage is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TypeVar

from corefcore.language.events import Event
from corefcore.pipeline.describing import chained, describe
from corefcore.providers.manifest import Component, Entry, Manifest
from corefcore.providers.model import Model
from corefcore.training.examples import Example

T = TypeVar("T")


class TooLittleData(Exception):
    """The corpus has the labels, but too few to learn from. The message says what is lacking."""


class Fate(StrEnum):
    FITTED = "fitted"
    ADJUSTED = "adjusted the bundled one"
    KEPT = "kept the bundled one"
    LEFT_OUT = "left out"


class Outcome(NamedTuple):
    fate: Fate
    reason: str

    def __str__(self) -> str:
        return f"{self.fate}: {self.reason}"


@dataclass(frozen=True)
class Stage:
    """A stage writes its files into `folder` and returns its manifest entry."""

    train: Sequence[Example]
    dev: Sequence[Example]
    folder: Path
    seed: int
    say: Callable[[str], None]
    given_arguments: bool = False

    def record(self, component: Component, entry: Entry | None) -> None:
        manifest = Manifest.read(self.folder)
        manifest.components[component] = entry
        manifest.write(self.folder)

    def events(self, model: Model, example: Example) -> tuple[Event, ...]:
        """Gold's mentions as the sieves will meet them."""
        described = describe(model, example.parse, example.gold, self.given_arguments)
        return chained(example.parse, described)[1]

    def model(self) -> Model:
        """The components fitted so far, with bundled ones for the rest."""
        return Model(self.folder)

    def best(self, name: str, grid: Sequence[T], score: Callable[[T], float]) -> T:
        """The setting that scores best on dev; of equals, the one nearest the grid's middle."""
        scores = [score(value) for value in grid]
        index = max(range(len(grid)), key=lambda i: (scores[i], -abs(i - len(grid) // 2)))
        self.say(f"{name} = {grid[index]} (dev score {scores[index]:.1f})")
        return grid[index]

    def mean_by_corpus(self, score: Callable[[list[Example]], float]) -> float:
        """Each dev corpus counts alike, however small."""
        names = dict.fromkeys(example.corpus for example in self.dev)
        return fmean(score([e for e in self.dev if e.corpus == name]) for name in names)
