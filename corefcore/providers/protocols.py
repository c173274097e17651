"""All that the pipeline asks of a provider, and what a provider is loaded from."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple, Protocol, runtime_checkable

from corefcore.core.document import Annotation, LinkKind, Mention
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
    cache: bool = False  # whether slow results may be kept on disk
    bases: Sequence[Path] = ()

    def find(self, name: str) -> Path:
        """A file of this folder, else of a model that it is based on."""
        paths = [folder / Path(name).name for folder in (self.folder, *self.bases)]
        return next(filter(Path.exists, paths), paths[0])


class Annotator(Protocol):
    def annotate(self, parse: Parse, annotation: Annotation) -> Annotation:
        """With mentions, labels, entities or arguments added."""


@runtime_checkable
class Labeller(Protocol):
    """An annotator of triggers that can say how sure it is of their subtypes."""

    def subtype_odds(self, parse: Parse, mentions: Sequence[Mention]) -> list[dict[str, float]]: ...


class LinkScorer(Protocol):
    @property
    def thresholds(self) -> Mapping[str, float]:
        """The tuned value of each learned condition.

        A scorer that can judge pairs of two subtypes has `reconcile` too: above it, they get one.
        """

    def on(self, events: Sequence[Event]) -> Callable[[Sequence[Edge]], Sequence[float]]:
        """What gives the probability that each of a batch of pairs corefers."""

    def evidence(self, first: Event, second: Event) -> str:
        """A line to stand beside the probability, if there is more to say."""


class Arc(NamedTuple):
    """A link between two nodes, by index."""

    kind: LinkKind
    parent: int
    child: int


@dataclass(frozen=True, slots=True)
class Choice:
    """A possible link. `evidence` has a title and a line for each reason.

    With `judges_rule`, the probability allows for a rule's stating the link, and can veto it.
    """

    arc: Arc
    probability: float
    evidence: tuple[tuple[str, str], ...] = ()
    judges_rule: bool = False


class ParentScorer(Protocol):
    @property
    def threshold(self) -> float:
        """A child whose best parent is not above it has no parent."""

    def choices(
        self, nodes: Sequence[Node], stated: Collection[Arc], given: bool
    ) -> Iterable[Choice]:
        """`stated` are the links that rules found; `given` says that no sieve made the nodes."""
