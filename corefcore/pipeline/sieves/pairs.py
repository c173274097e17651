"""A document's mention pairs: which are tried, what the models make of them, and one's view."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Literal, NamedTuple

from corefcore.language.events import Event
from corefcore.pipeline.cues.cue import Cue
from corefcore.pipeline.cues.members import member_cues
from corefcore.pipeline.cues.subevents import subevent_cues
from corefcore.pipeline.sieves.clustering import Clustering
from corefcore.pipeline.trace import Check
from corefcore.providers.classic.pairs import PaperPairs
from corefcore.providers.manifest import Component
from corefcore.providers.protocols import Edge, LinkScorer
from corefcore.support.memo import Memo

Scorer = Literal[Component.PAIRS, Component.LINKS]
Candidates = list[list[int]]  # for each event, earlier ones, closest first
DISTANT_REPEATS = 8  # beyond the window, this many with the same lemma are still tried
NEIGHBOURHOOD = 40  # mentions of a subtype, on either side, whose probabilities a person is shown
SWEEPS_KEPT = 64
_PAIRS_AT_ONCE = 4096


class Proposal(NamedTuple):
    """A pair that passed a sieve. It is `barred` if a cannot-link fact keeps it apart."""

    mention: str
    antecedent: str
    checks: tuple[Check, ...]
    probability: float | None
    barred: bool


Sweep = tuple[list[Proposal], Clustering]  # one sieve's links, and the hoppers after them


class Pairs:
    """Everything here depends on the mentions alone, so it is computed once for all runs."""

    def __init__(self, events: Sequence[Event], paper: PaperPairs, links: LinkScorer) -> None:
        self.events, self.known = events, paper.known
        self.scorers: dict[Scorer, LinkScorer] = {Component.PAIRS: paper, Component.LINKS: links}
        self.survivors: dict[tuple[object, ...], Candidates] = {}
        self.sweeps: Memo[Sweep] = Memo(SWEEPS_KEPT)
        self._probabilities: dict[Scorer, dict[Edge, float]] = defaultdict(dict)
        self._view = cache(lambda scorer: self.scorers[scorer].on(events))
        self.evidence = cache(lambda scorer, *pair: self.scorers[scorer].evidence(*pair))

    @cached_property
    def index_of(self) -> dict[str, int]:
        return {event.mention.id: event.index for event in self.events}

    @cached_property
    def neighbours(self) -> Candidates:
        """For each event, the earlier and later ones that are worth comparing it with."""
        found = candidates(self.events, NEIGHBOURHOOD)
        for second, earlier in enumerate(found):
            for first in earlier:
                found[first].append(second)
        return found

    @cached_property
    def member_cues(self) -> list[Cue]:
        return member_cues(self.events)

    @cached_property
    def cues(self) -> list[Cue]:
        return [*self.member_cues, *subevent_cues(self.events)]

    @cached_property
    def collection_cue(self) -> dict[int, Cue]:
        """By the member's index; it has one collection at most."""
        return {cue.child.index: cue for cue in self.member_cues}

    def threshold(self, scorer: Scorer, condition: str, stated: float | None) -> float:
        return self.scorers[scorer].thresholds[condition] if stated is None else stated

    def probability(self, scorer: Scorer, first: int, second: int) -> float:
        pair = (first, second) if first < second else (second, first)
        if pair not in self._probabilities[scorer]:
            self.score(scorer, [pair])
        return self._probabilities[scorer][pair]

    def score(self, scorer: Scorer, pairs: Iterable[tuple[int, int]]) -> None:
        """Work out many probabilities at once, which is far quicker than one by one."""
        done = self._probabilities[scorer]
        missing = [pair for pair in pairs if pair not in done]
        for start in range(0, len(missing), _PAIRS_AT_ONCE):
            batch = missing[start : start + _PAIRS_AT_ONCE]
            done.update(zip(batch, self._view(scorer)(batch), strict=True))


def candidates(events: Sequence[Event], window: int, any_subtype: bool = False) -> Candidates:
    """Earlier events of the same subtype. A window keeps the cost linear in long documents."""
    by_subtype: dict[str, list[int]] = defaultdict(list)
    by_lemma: dict[tuple[str, str], list[int]] = defaultdict(list)
    found = []
    for event in events:
        key = "" if any_subtype else event.subtype_key
        earlier = by_subtype[key]
        repeats = by_lemma[key, event.head.lemma]
        nearby = {*earlier[-window:], *repeats[-DISTANT_REPEATS:]} if window else earlier
        found.append(sorted(nearby, reverse=True))
        earlier.append(event.index)
        repeats.append(event.index)
    return found


class Participant(NamedTuple):
    """An argument as a user's condition sees it. Mentions of one entity have the same `chain`."""

    role: str
    text: str
    entity_type: str
    chain: int
    inherited: bool


@dataclass(slots=True)
class Pair:
    """What a condition is asked about: may `second` take the earlier `first` as antecedent?"""

    first: Event
    second: Event
    pairs: Pairs
    hoppers: Sequence[Sequence[int]] = ()
    threshold: float | None = None

    def hopper(self, event: Event) -> list[Event]:
        """The event, then the rest of its hopper as it stands."""
        mates = self.hoppers[event.index]
        return [event, *(self.pairs.events[index] for index in mates if index != event.index)]

    def arguments(self, event: Event) -> list[Participant]:
        """The event's own, then those that it inherits from its hopper as it stands."""
        found = (
            (owner, f.argument, f.chain) for owner in self.hopper(event) for f in owner.fillers
        )
        return [
            Participant(a.role, a.text, a.entity_type, chain.start, owner is not event)
            for owner, a, chain in found
        ]

    def chain(self, event: Event) -> int:
        """The entity chain of the trigger itself, which event nouns can share."""
        return event.chain.start

    def probability(self, scorer: Scorer) -> float:
        return self.pairs.probability(scorer, self.first.index, self.second.index)
