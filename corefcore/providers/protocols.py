"""All that the pipeline asks of a provider, and what a provider is loaded from."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from corefcore.core.document import Annotation
from corefcore.language.events import Event, Node
from corefcore.language.parse import Parse
from corefcore.providers.manifest import Component, Entry

Edge = tuple[int, int]  # two indices: an earlier and a later event, or a parent and a child node


@dataclass(frozen=True)
class Source:
    """A component's folder and manifest entry. `part` gives the model's other components."""

    folder: Path
    entry: Entry
    part: Callable[[Component], Any]


class Annotator(Protocol):
    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        """With mentions, labels, entities or arguments added."""


class LinkScorer(Protocol):
    @property
    def thresholds(self) -> Mapping[str, float]:
        """The tuned value of each learned condition."""

    def on(self, events: Sequence[Event]) -> Callable[[Sequence[Edge]], Sequence[float]]:
        """What gives the probability that each of a batch of pairs corefers."""

    def evidence(self, first: Event, second: Event) -> str:
        """A line to stand beside the probability, if there is more to say."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A possible link between nodes. `evidence` has a title and a line for each reason."""

    parent: int
    child: int
    probability: float
    evidence: tuple[tuple[str, str], ...] = ()


class ParentScorer(Protocol):
    @property
    def threshold(self) -> float:
        """A child whose best parent is not above it has no parent."""

    def choices(self, nodes: Sequence[Node]) -> Iterable[Choice]: ...
