"""Runs sieves over pairs of hoppers, and replays them to say why a pair was not joined."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from heapq import heapify, heappop, heappush
from itertools import takewhile
from operator import attrgetter
from pathlib import Path

from corefcore.core.across import CrossEvent, Place
from corefcore.core.partition import Partition
from corefcore.pipeline.across.conditions import CONDITIONS, Pair
from corefcore.pipeline.across.field import Field, Grouping
from corefcore.pipeline.across.profiles import Telling
from corefcore.pipeline.sieves.config import Sieve, load_sieves
from corefcore.pipeline.sieves.why_not import Outcome, Verdict
from corefcore.pipeline.trace import Check

_NEAR_ENOUGH = 0.02  # a strength that has fallen by less keeps its turn


@cache
def across_sieves() -> tuple[Sieve, ...]:
    return load_sieves(Path(__file__).with_name("sieves.toml")).sieves


@dataclass(frozen=True, slots=True)
class Join:
    """A sieve made one event of two, for the sake of these two hoppers."""

    pass_index: int
    first: Place
    second: Place
    checks: tuple[Check, ...]
    probability: float


class Linking:
    """A run over a collection. `corrected` are a person's events, which no sieve contradicts."""

    def __init__(
        self,
        field: Field,
        corrected: Iterable[Sequence[Place]] = (),
        sieves: Sequence[Sieve] | None = None,
    ) -> None:
        self.field, self.sieves = field, tuple(across_sieves() if sieves is None else sieves)
        self._corrected = [[field.number[place] for place in event] for event in corrected]
        grouping = Grouping(field, self._corrected)
        self.joins = tuple(
            join
            for index, sieve in enumerate(self.sieves)
            for join in _pass(grouping, index, sieve)
        )

    def events(self, passes: int | None = None) -> list[CrossEvent]:
        """Every hopper's, after that many passes or after all."""
        places = [telling.place for telling in self.field.tellings]
        groups = Partition([places[n] for n in event] for event in self._corrected)
        for join in self.joins:
            if passes is None or join.pass_index < passes:
                groups.join(join.first, join.second)
        events: dict[Place, list[Place]] = {}
        for place in places:
            events.setdefault(groups.leader(place) or place, []).append(place)
        return [CrossEvent(tuple(hoppers)) for hoppers in events.values()]

    def telling(self, hopper: Place) -> Telling:
        return self.field.tellings[self.field.number[hopper]]

    def chances(self, hopper: Place) -> dict[Place, float]:
        """The learned probability of each hopper that may be one event with this one."""
        own = self.field.chances[self.field.number[hopper]]
        return {self.field.tellings[other].place: chance for other, chance in own.items()}

    def why_not(self, first: Place, second: Place) -> tuple[Verdict, ...]:
        """Each sieve's verdict, on the events as they stood when it joined the two, or ended."""
        number, verdicts = self.field.number, []
        one, other = sorted((number[first], number[second]))
        grouping, joined = Grouping(self.field, self._corrected), None
        for index, sieve in enumerate(self.sieves):
            for join in (j for j in self.joins if j.pass_index == index and joined is None):
                a, b = number[join.first], number[join.second]
                if {grouping.of(a), grouping.of(b)} == {grouping.of(one), grouping.of(other)}:
                    joined = join
                else:
                    grouping.join(a, b)
            checks = tuple(_checks(sieve, Pair(one, other, grouping, sieve.threshold or 0)))
            outcome = _outcome(grouping, one, other, checks, joined, index)
            verdicts.append(Verdict(sieve.title, *outcome, checks))
        return tuple(verdicts)

    def final_checks(self, pairs: Iterable[tuple[Place, Place]]) -> Iterator[dict[str, Check]]:
        """For each pair, every condition by name, on the events as the run left them."""
        number, grouping = self.field.number, Grouping(self.field, self._corrected)
        for join in self.joins:
            grouping.join(number[join.first], number[join.second])
        for first, second in pairs:
            pair = Pair(number[first], number[second], grouping, self.sieves[-1].threshold or 0)
            yield {name: Check(c.title, *c.test(pair)) for name, c in CONDITIONS.items()}

    def one_story(self, first: Place, second: Place) -> bool:
        one, other = (self.field.home[self.field.number[place]] for place in (first, second))
        return self.field.stories.is_one(one, other)

    def compared(self, first: Place, second: Place) -> bool:
        homes = (self.field.home[self.field.number[place]] for place in (first, second))
        return tuple(sorted(homes)) in self.field.stories.compared


def _outcome(
    grouping: Grouping, one: int, other: int, checks: Sequence[Check], by: Join | None, index: int
) -> tuple[Outcome, str]:
    field = grouping.field
    if grouping.of(one) is grouping.of(other) or (by and by.pass_index < index):
        return "not tried", "the two were already in one event"
    if by:
        ends = [field.tellings[field.number[place]] for place in (by.first, by.second)]
        if {field.number[end.place] for end in ends} == {one, other}:
            return "linked", "every condition holds"
        through = " and ".join(f"“{end.trigger}” in {end.place.document}" for end in ends)
        return "linked", f"their events were joined through {through}"
    if obstacle := grouping.obstacle(one, other):
        return "failed", obstacle
    if field.profile(one).document == field.profile(other).document:
        return "not tried", "they are in one document, whose own sieves kept them apart"
    if field.home[other] not in field.neighbours[field.home[one]]:
        return "not tried", "the documents were not compared: neither is among the other's likest"
    if failed := next((check for check in checks if not check.passed), None):
        return "failed", f"{failed.condition}: {failed.evidence}"
    return "not tried", "the events are likely one, but these two hoppers are not"


def _checks(sieve: Sieve, pair: Pair) -> Iterator[Check]:
    for name in sieve.conditions:
        yield Check(CONDITIONS[name].title, *CONDITIONS[name].test(pair))


def _pass(grouping: Grouping, index: int, sieve: Sieve) -> Iterator[Join]:
    """The likeliest two events first, for as long as any two pass."""
    field, least = grouping.field, sieve.threshold or 0
    pairs = [
        (-chance, -chance, a, b)
        for a, own in enumerate(field.chances)
        for b, chance in own.items()
        if chance >= least and a < b and grouping.of(a) is not grouping.of(b)
    ]
    strengths: dict[tuple[int, ...], float] = {}
    while pairs:
        heapify(waiting := pairs)
        pairs, has_joined = [], False
        while waiting:
            rank, own, a, b = entry = heappop(waiting)
            first, second = grouping.of(a).hoppers, grouping.of(b).hoppers
            if first is second:
                continue
            if (state := (first[0], len(first), second[0], len(second))) not in strengths:
                strengths[state] = grouping.support(a, b).strength
            if least <= strengths[state] < -rank - _NEAR_ENOUGH:
                heappush(waiting, (-strengths[state], own, a, b))
                continue
            if strengths[state] < least:
                pairs.append(entry)  # later joins may strengthen it
                continue
            checks = _checks(sieve, Pair(a, b, grouping, least))
            passed = tuple(takewhile(attrgetter("passed"), checks))
            if len(passed) == len(sieve.conditions) and not grouping.obstacle(a, b):
                places = (field.tellings[a].place, field.tellings[b].place)
                yield Join(index, *places, passed, -own)
                grouping.join(a, b)
                has_joined = True
        if not has_joined:
            return
