"""The links across documents that a run missed or made wrongly, and why."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import TYPE_CHECKING

from corefcore.core.across import CrossEvent, Place
from corefcore.core.document import Annotation
from corefcore.core.partition import Partition
from corefcore.pipeline.trace import Check
from corefcore.scoring import Scores
from corefcore.scoring.across import Groups, Pool

if TYPE_CHECKING:
    from corefcore.pipeline.across.engine import Join, Linking

_TRIED = 30  # mentions of each part, among which the likeliest pair is sought


class Cause(Enum):
    """A title and a description."""

    UNFOUND = (
        "Missed: mention not found",
        "The run lacks the first mention of each pair, or has it with another span or type.",
    )
    AT_HOME = "Missed: in one document", "Two hoppers of one document that nothing joined."
    NOT_COMPARED = "Missed: documents not compared", "Neither is among the other's likest."
    SUBTYPES = "Missed: subtypes clash", "The two events have different subtypes."
    TIMES = "Missed: dates clash", "The two events have dates more than a day apart."
    OUTVOTED = "Missed: outvoted", "The two hoppers are likely one event, but their events are not."
    LIKE = "Missed: like triggers", "The words are alike, and the model doubts the rest."
    UNLIKE = "Missed: unlike triggers", "The words differ, and the model sees no one event."
    MISSED = "Missed link", "Gold has the two in one event."
    SPURIOUS = (
        "Wrong: mention not in gold",
        "Gold lacks the first mention of each pair, or has it with another span or type.",
    )
    HOPPER = "Wrong: in one hopper", "The document's own sieves joined two events."
    STORIES = "Wrong: two stories", "A sieve joined documents that tell different stories."
    RULE = "Wrong: by a rule", "A rule joined two events of one story."
    LEARNED = "Wrong: by the learned sieve", "The model joined two events of one story."
    WRONG = "Wrong link", "Gold has the two in different events."

    def __init__(self, title: str, description: str) -> None:
        self.title, self.description = title, description


@dataclass(frozen=True)
class Mistake:
    """`stray` is the run's part of an event that should go to `other`, or leave it.

    `one` and `other` are gold's mentions where a link was missed, and the run's where it is wrong.
    """

    cause: Cause
    is_missed: bool
    one: Place
    other: Place
    stray: tuple[Place, ...]
    evidence: str = ""


class Diagnosis:
    """One mistake for each part that has to move. `linking` is None for another system's run."""

    def __init__(
        self,
        pool: Pool,
        annotations: Mapping[str, Annotation],
        events: Iterable[CrossEvent],
        linking: Linking | None = None,
    ) -> None:
        self.pool, self._annotations, self._linking = pool, annotations, linking
        self._events = pool.scored(events, annotations)
        self._own = {gold: own for own, gold in pool.twin.items()}
        self._event_of = {place: n for n, event in enumerate(self._events) for place in event}
        self.scores = pool.scores(self._events)

    def by_pass(self) -> dict[str, Scores]:
        if (linking := self._linking) is None:
            return {}
        titles = ["Hoppers alone", *(sieve.title for sieve in linking.sieves)]
        stages = (
            self.pool.scored(linking.events(n), self._annotations) for n in range(len(titles))
        )
        return dict(zip(titles, map(self.pool.scores, stages), strict=True))

    @cached_property
    def causes(self) -> list[tuple[Cause, list[Mistake], float]]:
        """With the gain in CoNLL F1 if all of one cause's were mended, the greatest first."""
        found: dict[Cause, list[Mistake]] = {}
        for mistake in (*self._missed(), *self._wrong()):
            found.setdefault(mistake.cause, []).append(mistake)
        gains = [
            (cause, own, self._mended(own) - self.scores.conll) for cause, own in found.items()
        ]
        return sorted(gains, key=lambda row: -row[2])

    def _missed(self) -> list[Mistake]:
        mistakes, open_ = [], []
        for event in self.pool.gold:
            found = [self._own[place] for place in event if place in self._own]
            main, *strays = _parts(found, self._event_of.get) or [[]]
            anchor = self.pool.twin[main[0]] if main else event[0]
            for place in event if event[1:] else ():
                if place not in self._own and place != anchor:
                    mistakes.append(Mistake(Cause.UNFOUND, True, place, anchor, ()))
            open_ += [(*self._likeliest(stray, main), tuple(stray)) for stray in strays]
        hoppers = [(self._hopper(one), self._hopper(other)) for one, other, _ in open_]
        checks = self._linking.final_checks(hoppers) if self._linking else ({} for _ in hoppers)
        for (one, other, stray), pair, own in zip(open_, hoppers, checks, strict=True):
            cause, evidence = self._why_missed(pair, own)
            mistakes.append(
                Mistake(cause, True, self.pool.twin[one], self.pool.twin[other], stray, evidence)
            )
        return mistakes

    def _why_missed(
        self, pair: tuple[Place, Place], checks: Mapping[str, Check]
    ) -> tuple[Cause, str]:
        if pair[0].document == pair[1].document:
            return Cause.AT_HOME, ""
        if self._linking is None:
            return Cause.MISSED, ""
        if not self._linking.compared(*pair):
            return Cause.NOT_COMPARED, checks["similar_stories"].evidence
        for name, cause in (
            ("compatible_subtypes", Cause.SUBTYPES),
            ("compatible_times", Cause.TIMES),
        ):
            if not checks[name].passed:
                return cause, checks[name].evidence
        if checks["plausible"].passed:
            return Cause.OUTVOTED, checks["events_agree"].evidence
        cause = Cause.LIKE if checks["like_triggers"].passed else Cause.UNLIKE
        return cause, checks["plausible"].evidence

    def _wrong(self) -> list[Mistake]:
        joins: dict[Place, list[Join]] = {}
        for join in self._linking.joins if self._linking else ():
            for end in (join.first, join.second):
                joins.setdefault(end, []).append(join)
        mistakes = []
        for event in (event for event in self._events if event[1:]):
            main, *strays = _parts(event, self._gold_event)
            for stray in strays:
                inside = set(stray)
                rest = {self._hopper(place): place for place in event if place not in inside}
                cause, one, other, evidence = self._why_wrong(stray, main[0], rest, joins)
                mistakes.append(Mistake(cause, False, one, other, tuple(stray), evidence))
        return mistakes

    def _why_wrong(
        self,
        stray: Sequence[Place],
        main: Place,
        rest: Mapping[Place, Place],
        joins: Mapping[Place, Sequence[Join]],
    ) -> tuple[Cause, Place, Place, str]:
        if stray[0] not in self.pool.twin:
            return Cause.SPURIOUS, stray[0], main, ""
        own = {self._hopper(place): place for place in stray}
        if shared := next((hopper for hopper in own if hopper in rest), None):
            return Cause.HOPPER, own[shared], rest[shared], ""
        for hopper, place in own.items():
            for join in joins.get(hopper, ()):
                other = join.first if join.second == hopper else join.second
                if self._linking and other not in own:
                    sieve = self._linking.sieves[join.pass_index]
                    cause = Cause.LEARNED if sieve is self._linking.sieves[-1] else Cause.RULE
                    cause = cause if self._linking.one_story(hopper, other) else Cause.STORIES
                    evidence = "; ".join(check.evidence for check in join.checks)
                    return cause, place, rest.get(other, main), f"{sieve.title}: {evidence}"
        return Cause.WRONG, stray[0], main, ""

    def _mended(self, mistakes: Sequence[Mistake]) -> float:
        unfound = [m for m in mistakes if m.cause is Cause.UNFOUND]
        added = {
            gold: Place("", f"{gold}")
            for m in unfound
            for gold in (m.one, m.other)
            if gold not in self._own
        }
        own, leaving = self._own | added, {place for m in mistakes for place in m.stray}
        kept = ([place for place in event if place not in leaving] for event in self._events)
        strays = (m.stray for m in mistakes if m.cause is not Cause.SPURIOUS)
        groups = Partition[Place](filter(None, (*kept, *strays)))
        for mistake in mistakes:
            if mistake.is_missed:
                groups.join(own[mistake.one], own[mistake.other])
        twins = self.pool.twin | {place: gold for gold, place in added.items()}
        return self.pool.scores(list(map(list, groups.groups())), twins).conll

    def _likeliest(self, stray: Sequence[Place], main: Sequence[Place]) -> tuple[Place, Place]:
        def chance(pair: tuple[Place, Place]) -> tuple[float, bool]:
            one, other = map(self._hopper, pair)
            if self._linking is None:
                return 0, one.document != other.document
            return self._linking.chances(one).get(other, 0), self._linking.compared(one, other)

        return max(((a, b) for a in stray[:_TRIED] for b in main[:_TRIED]), key=chance)

    def _gold_event(self, place: Place) -> Hashable:
        return self.pool.gold_event[self.pool.twin[place]] if place in self.pool.twin else place

    def _hopper(self, place: Place) -> Place:
        own = self._annotations[place.document]
        return Place(place.document, own.hopper_with(place.mention)[0])


def _parts(places: Iterable[Place], key: Callable[[Place], Hashable]) -> Groups:
    """The largest first; of equals, one that is in an event of the other side."""
    parts: dict[Hashable, list[Place]] = {}
    for place in places:
        parts.setdefault(key(place), []).append(place)
    return sorted(parts.values(), key=lambda part: (-len(part), isinstance(key(part[0]), Place)))
