"""All the hoppers of a collection, their scored pairs, and the events that they grow into."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from corefcore.core.dates import Period
from corefcore.core.document import UNTYPED, label_key
from corefcore.pipeline.across.profiles import Profile
from corefcore.pipeline.across.scorer import Scorer
from corefcore.pipeline.across.stories import Couple, stories_of
from corefcore.pipeline.across.terms import likeness
from corefcore.support.progress import Progress

SAME_DOCUMENT = 0.2  # stands for the probability of two hoppers that one document keeps apart
# A mean of n probabilities counts as n ** GROWTH times itself, with n up to MOST_PAIRS.
GROWTH, MOST_PAIRS = 0.2, 64


class Field:
    """Hoppers are known by number. `chances[a][b]` is there for the pairs that may be one event."""

    def __init__(
        self, profiles: Iterable[Profile], scorer: Scorer, progress: Progress | None = None
    ) -> None:
        self.profiles = sorted(profiles, key=lambda profile: profile.document)
        self.stories = stories_of(self.profiles)
        self.tellings = [telling for profile in self.profiles for telling in profile.tellings]
        self.number = {telling.place: n for n, telling in enumerate(self.tellings)}
        self.home = [n for n, profile in enumerate(self.profiles) for _ in profile.tellings]
        self.chances: list[dict[int, float]] = [{} for _ in self.tellings]
        self.neighbours: list[list[int]] = [[] for _ in self.profiles]
        self._resemblances: dict[Couple, str] = {}
        starts = [self.number[profile.tellings[0].place] for profile in self.profiles]
        for done, (one, other) in enumerate(self.stories.compared):
            if progress and not done % 50:
                progress(done / len(self.stories.compared), "Comparing documents")
            self.neighbours[one].append(other)
            self.neighbours[other].append(one)
            closeness = self.stories.closeness(one, other)
            for i, j, chance in scorer.scores(self.profiles[one], self.profiles[other], closeness):
                a, b = starts[one] + i, starts[other] + j
                self.chances[a][b] = self.chances[b][a] = chance

    def resemblance(self, first: int, second: int) -> str:
        """Of two profiles' stories, in words."""
        if (couple := (min(first, second), max(first, second))) not in self._resemblances:
            ours, theirs = (self.profiles[n].story for n in couple)
            shared = sorted(ours.keys() & theirs.keys(), key=lambda t: (-ours[t] * theirs[t], t))
            words = ", ".join(term.partition(" ")[2] for term in shared[:4]) or "nothing"
            self._resemblances[couple] = f"{likeness(ours, theirs):.0%} alike, sharing {words}"
        return self._resemblances[couple]

    def profile(self, hopper: int) -> Profile:
        return self.profiles[self.home[hopper]]


@dataclass(eq=False, slots=True)
class Group:
    """An event so far. `homes` and `stories` count its hoppers by profile and by story.

    `reach` counts those that each profile was compared with, and `ties` sums the probabilities
    with each other event, by its first hopper. So judging two events needs no walk over pairs.
    """

    hoppers: list[int]
    homes: dict[int, int]
    stories: dict[int, int]
    reach: dict[int, int]
    ties: dict[int, float]
    subtypes: dict[str, str] = field(default_factory=dict)
    periods: set[Period] = field(default_factory=set)
    corrected: bool = False


class Support(NamedTuple):
    """A mean probability, which is surer the more pairs it is of."""

    mean: float
    pairs: int

    @property
    def allowance(self) -> float:
        return math.pow(min(self.pairs, MOST_PAIRS), GROWTH)

    @property
    def strength(self) -> float:
        return self.mean * self.allowance


class Grouping:
    """`corrected` are a person's events: each may gain hoppers, but no two are joined."""

    def __init__(self, field: Field, corrected: Iterable[Sequence[int]] = ()) -> None:
        self.field = field
        self._groups: dict[int, Group] = {}
        for first, *others in filter(None, corrected):
            for other in others:
                self.join(first, other)
            self.of(first).corrected = True

    def of(self, hopper: int) -> Group:
        if hopper not in self._groups:
            field = self.field
            telling, home = field.tellings[hopper], field.home[hopper]
            group = self._groups[hopper] = Group(
                [hopper],
                {home: 1},
                {field.stories.story(home): 1},
                dict.fromkeys(field.neighbours[home], 1),
                dict(field.chances[hopper]),
            )
            if telling.subtype != UNTYPED:
                group.subtypes[label_key(telling.subtype)] = telling.subtype
            if telling.period:
                group.periods.add(telling.period)
        return self._groups[hopper]

    def join(self, first: int, second: int) -> None:
        small, large = self._by_size(first, second)
        if small is large:
            return
        gone, kept = small.hoppers[0], large.hoppers[0]
        for other, total in small.ties.items():
            theirs = self.of(other).ties
            theirs[kept] = theirs.get(kept, 0) + theirs.pop(gone)
            large.ties[other] = large.ties.get(other, 0) + total
        large.ties.pop(kept, None)
        for own, gained in (
            (large.homes, small.homes),
            (large.stories, small.stories),
            (large.reach, small.reach),
        ):
            own.update({key: own.get(key, 0) + count for key, count in gained.items()})
        large.hoppers += small.hoppers
        large.subtypes |= small.subtypes
        large.periods |= small.periods
        large.corrected |= small.corrected
        self._groups.update(dict.fromkeys(small.hoppers, large))

    def support(self, first: int, second: int) -> Support:
        """Of the pairs of hoppers in two events.

        Two documents that were not compared count as 0, unless they tell one story: of a story
        with many documents, only some pairs are compared.
        """
        small, large = self._by_size(first, second)
        total = small.ties.get(large.hoppers[0], 0)
        compared, at_home = _product(small.homes, large.reach), _product(small.homes, large.homes)
        related = _product(small.stories, large.stories)
        pairs = max(compared, len(small.hoppers) * len(large.hoppers) - related) + at_home
        return Support((total + SAME_DOCUMENT * at_home) / max(pairs, 1), max(pairs, 1))

    def obstacle(self, first: int, second: int) -> str:
        """What forbids joining two events, whatever a sieve finds."""
        small, large = self._by_size(first, second)
        if small.corrected and large.corrected:
            return "a correction keeps the two apart"
        field = self.field
        for a in (hopper for hopper in small.hoppers if field.home[hopper] in large.homes):
            profile = field.profile(a)
            if profile.settled:
                return f"{profile.document} has a hopper in each event, and its hoppers are given"
            mates = (b for b in large.hoppers if field.home[b] == field.home[a])
            if any(field.tellings[a].spans & field.tellings[b].spans for b in mates):
                return "two mentions on one span never corefer"
        return ""

    def _by_size(self, first: int, second: int) -> tuple[Group, Group]:
        one, other = self.of(first), self.of(second)
        return (other, one) if len(other.hoppers) <= len(one.hoppers) else (one, other)


def _product(first: dict[int, int], second: dict[int, int]) -> int:
    return sum([first[key] * second[key] for key in first.keys() & second.keys()])
