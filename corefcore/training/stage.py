"""What every training stage is given."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from statistics import fmean
from typing import NamedTuple, TypeVar

from corefcore.core.document import UNTYPED
from corefcore.language.events import Event
from corefcore.pipeline.describing import chained, describe
from corefcore.pipeline.sieves.pairs import Pairs
from corefcore.providers.manifest import CLASSIC, ENCODER, Component, Entry, Lineage, Manifest
from corefcore.providers.model import Model
from corefcore.training.examples import Example

T = TypeVar("T")
LEAST_DEV_DOCUMENTS = 3  # fewer would choose between two components by luck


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

    @property
    def all(self) -> list[Example]:
        return [*self.train, *self.dev]

    def provider(self, component: Component) -> str:
        """A component is fitted by the provider that serves it now."""
        _, entry = Lineage(self.folder).origin(component)
        return ENCODER if entry and entry["provider"] == ENCODER else CLASSIC

    def encoder_entry(self, component: Component, heads: str = "") -> Entry:
        """The present entry, for a new one to start from; with the file of its new heads."""
        return (Lineage(self.folder).origin(component)[1] or {}) | (
            {"heads": heads} if heads else {}
        )

    def in_ontology(self) -> bool:
        """Whether the model knows the corpus's subtypes. An annotator may have coined a few."""
        known = set(self.model().subtypes)
        labels = [m.subtype for e in self.all for m in e.gold.mentions if m.subtype != UNTYPED]
        return 2 * sum(label in known for label in labels) >= len(labels)

    def pairs(self, examples: Sequence[Example]) -> dict[Example, Pairs]:
        model = self.model()
        return {e: Pairs(self.events(model, e), model.pairs, model.links) for e in examples}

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
        return Model(self.folder, cache=True)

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
