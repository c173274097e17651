"""What a run returns: its decisions in order. Any state is a fold over them."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from corefcore.core.document import Annotation, Argument, Link
from corefcore.core.partition import Partition

DecisionKind = Literal["coreference", "subevent", "member"]


@dataclass(frozen=True, slots=True)
class Check:
    """One condition's verdict on one pair, with its evidence in words."""

    condition: str
    passed: bool
    evidence: str


@dataclass(frozen=True, slots=True)
class Pass:
    """One sweep over the mentions: a sieve, or a hierarchy pass."""

    name: str
    title: str
    description: str
    kind: DecisionKind = "coreference"


@dataclass(frozen=True, slots=True)
class Decision:
    """A link from `mention` to `antecedent`; in a hierarchy pass, from child to parent."""

    pass_index: int
    kind: DecisionKind
    mention: str
    antecedent: str
    checks: tuple[Check, ...]
    probability: float | None = None


@dataclass(frozen=True, slots=True)
class Relabelling:
    """Before the sieves, `mention` took the subtype of `witness`, as they are likely one event."""

    mention: str
    before: str
    after: str
    witness: str
    probability: float


@dataclass(frozen=True, slots=True)
class HopperArgument:
    """An argument and the id of the mention it was found on."""

    argument: Argument
    source: str


@dataclass(frozen=True)
class Constraints:
    """A person's facts about mentions, by id, which no pass may contradict."""

    must_link: tuple[tuple[str, str], ...] = ()
    cannot_link: tuple[tuple[str, str], ...] = ()
    required_links: tuple[Link, ...] = ()
    forbidden_links: tuple[Link, ...] = ()


@dataclass(frozen=True)
class Trace:
    """A run. Step `n` is the state after the first `n` decisions.

    `start` holds the mentions, with any given hoppers and any links a person required.
    `overruled` holds the links a pass would have made but for a `Constraints` fact.
    `relabellings` have been applied to `start`.
    """

    start: Annotation
    passes: tuple[Pass, ...]
    decisions: tuple[Decision, ...]
    overruled: tuple[Decision, ...] = ()
    relabellings: tuple[Relabelling, ...] = ()

    @cached_property
    def result(self) -> Annotation:
        return self.annotation_at(len(self.decisions))

    def step_after(self, pass_index: int) -> int:
        """The step at which a pass has ended; -1 gives step 0."""
        return bisect_right(self.decisions, pass_index, key=lambda d: d.pass_index)

    def annotation_at(self, step: int) -> Annotation:
        hoppers, links = Partition(self.start.hoppers), list(self.start.links)
        for decision in self.decisions[:step]:
            if decision.kind == "coreference":
                hoppers.join(decision.antecedent, decision.mention)
            else:
                chance = decision.probability and round(decision.probability, 3)
                links.append(Link(decision.kind, decision.antecedent, decision.mention, chance))
        return replace(self.start, hoppers=tuple(hoppers.groups()), links=tuple(links))


def hopper_arguments(annotation: Annotation, mention_id: str) -> tuple[HopperArgument, ...]:
    """A mention's own arguments, then those it inherits from the rest of its hopper."""
    others = (i for i in annotation.hoppers[annotation.hopper_of[mention_id]] if i != mention_id)
    return tuple(
        HopperArgument(argument, source)
        for source in (mention_id, *others)
        for argument in annotation.by_id[source].arguments
    )
