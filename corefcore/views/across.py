"""A collection's events, as the Across screen draws them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from difflib import SequenceMatcher
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Literal, TypeVar

from msgspec import Struct

from corefcore.core.across import CrossEvent, Place
from corefcore.core.document import UNTYPED, Document, Span
from corefcore.core.summaries import Summaries
from corefcore.formats.common.sentences import sentence_around
from corefcore.pipeline.trace import Check
from corefcore.scoring import Scores
from corefcore.scoring.across import Pool
from corefcore.support.wording import counted, one_line, shorten
from corefcore.views.run import CheckView, VerdictView
from corefcore.views.scores import ScoreCell, Seen, score_cells

if TYPE_CHECKING:
    from corefcore.pipeline.across.engine import Join, Linking

Order = Literal["size", "date"]
Item = TypeVar("Item")
ROWS, HOPPERS, QUOTES, CANDIDATES, PARTICIPANTS = 120, 40, 4, 9, 4  # the most that are shown
_CONTEXT = 160  # characters on either side


class Quote(Struct):
    before: str
    trigger: str
    after: str


class Reason(Struct):
    title: str
    checks: list[CheckView]


class HopperCard(Struct):
    """`wrong` says how gold differs, if it does."""

    place: tuple[str, str]
    date: str
    quotes: list[Quote]
    more: int
    by_person: bool
    reasons: list[Reason]
    wrong: str


class EventRow(Struct):
    """`place` is one of its hoppers. A candidate has a `quote`, and may have a `chance`."""

    place: tuple[str, str]
    title: str
    about: str
    documents: int
    date: str
    checked: bool
    differs: bool
    quote: Quote | None = None
    chance: float | None = None


class EventCard(Struct):
    """`hidden` hoppers lie too far from the chosen one to be drawn."""

    row: EventRow
    name: str
    subtype: str
    roles: list[tuple[str, str]]
    hoppers: list[HopperCard]
    hidden: int
    gold: str


class WhyNot(Struct):
    title: str
    verdicts: list[VerdictView]


class AcrossView(Struct):
    """`stages` are titles with descriptions; the last is the annotator's own version."""

    stages: list[tuple[str, str]]
    stage: int
    scores: list[ScoreCell] | None
    before: list[ScoreCell] | None
    seen: Seen | None
    rows: list[EventRow]
    count: str
    event: EventCard | None
    hopper: tuple[str, str] | None
    candidates: list[EventRow]
    why_not: WhyNot | None


@dataclass(frozen=True, eq=False)
class Showing:
    """One grouping of a collection's hoppers, with the joins that made it."""

    summaries: Summaries
    events: Sequence[CrossEvent]
    pool: Pool | None = None
    linking: Linking | None = None
    joins: Sequence[Join] = ()
    by_person: Collection[Place] = ()

    @cached_property
    def event_of(self) -> Mapping[Place, CrossEvent]:
        return {place: event for event in self.events for place in event.hoppers}

    @cached_property
    def scores(self) -> list[ScoreCell] | None:
        if self.pool is None:
            return None
        events = self.pool.scored(self.events, self.summaries.annotations)
        return pooled_cells(self.pool.scores(events))

    @cached_property
    def _by_size(self) -> list[CrossEvent]:
        def size(event: CrossEvent) -> tuple[int, int]:
            return len(event.documents), sum(len(self.summaries.mentions(p)) for p in event.hoppers)

        return sorted(self.events, key=size, reverse=True)

    def listed(self, order: Order, words: str, lone: bool, kept: Place | None) -> list[CrossEvent]:
        """Events in several documents, with `lone` or `words` all; `kept`'s is never left out."""
        own = self.event_of.get(kept) if kept else None
        wanted = [
            event
            for event in self._by_size
            if event is own
            or (self._has(event, words) if words else lone or event.name or event.hoppers[1:])
        ]
        if order == "date":
            wanted.sort(key=self._day)
        return wanted

    def rows(self, listed: Sequence[CrossEvent], hopper: Place | None) -> list[EventRow]:
        at = listed.index(self.event_of[hopper]) if hopper else 0
        return list(map(self._row, _window(listed, at, ROWS)))

    def card(self, hopper: Place) -> EventCard:
        event = self.event_of[hopper]
        summary, shown = (
            self.summaries.of(event),
            _window(event.hoppers, event.hoppers.index(hopper), HOPPERS),
        )
        usual, missing = self._gold(event)
        return EventCard(
            self._row(event),
            event.name,
            "" if summary.subtype == UNTYPED else summary.subtype,
            [
                (role, "; ".join(shorten(each.name, 50) for each in own[:PARTICIPANTS]))
                for role, own in self.summaries.roles(event).items()
            ],
            [self._hopper(place, usual, place == hopper) for place in shown],
            len(event.hoppers) - len(shown),
            f"Gold has {counted(missing, 'more mention')} in this event." if missing else "",
        )

    def candidates(self, hopper: Place, whole: bool, words: str) -> list[EventRow]:
        """The other events that a hopper, or its `whole` event, most likely belongs with.

        After those that the model scored come those with a like trigger, and then the largest.
        """
        own = self.event_of[hopper]
        best: dict[CrossEvent, tuple[float, Place]] = {}
        for place in own.hoppers if whole else [hopper]:
            for other, chance in (self.linking.chances(place) if self.linking else {}).items():
                event = self.event_of[other]
                best[event] = max(best.get(event, (0, other)), (chance, other))
        ranked = sorted(best, key=best.__getitem__, reverse=True)
        stem = self.summaries.trigger(hopper).casefold()[:4]
        alike = (
            event
            for event in self._by_size
            if any(self.summaries.trigger(p).casefold().startswith(stem) for p in event.hoppers)
        )
        others = (e for e in chain(ranked, alike, self._by_size) if e is not own)
        found: dict[CrossEvent, None] = {}
        for event in (event for event in others if self._has(event, words)):
            found[event] = None
            if len(found) == CANDIDATES:
                break
        rows = []
        for event in found:
            row = self._row(event)
            row.chance, place = best.get(event, (None, event.hoppers[0]))
            row.place, row.quote = place, self._quotes(place)[0]
            rows.append(row)
        return rows

    def why_not(self, first: Place, second: Place) -> WhyNot | None:
        if self.linking is None:
            return None
        verdicts = self.linking.why_not(first, second)
        return WhyNot(
            " and ".join(map(self._named, (first, second))),
            [VerdictView(v.title, v.outcome, v.reason, _checks(v.checks)) for v in verdicts],
        )

    def _named(self, hopper: Place) -> str:
        return f"“{self.summaries.trigger(hopper)}” in {hopper.document}"

    def _has(self, event: CrossEvent, words: str) -> bool:
        if not words:
            return True
        mentions = (m for place in event.hoppers for m in self.summaries.mentions(place))
        said = (
            text for m in mentions for text in (m.text, m.subtype, *(a.text for a in m.arguments))
        )
        text = " ".join([event.name, *event.documents, *said])
        return all(word in text.casefold() for word in words.casefold().split())

    def _day(self, event: CrossEvent) -> date:
        summary = self.summaries.of(event)
        return summary.period.first if summary.period else summary.reported or date.max

    def _row(self, event: CrossEvent) -> EventRow:
        summary, (usual, missing) = self.summaries.of(event), self._gold(event)
        roles = self.summaries.roles(replace(event, hoppers=event.hoppers[:5]))
        names = [own[0].name for role, own in roles.items() if role != "Time"]
        reported = f"told {summary.reported}" if summary.reported else ""
        return EventRow(
            event.hoppers[0],
            event.name or ", ".join(summary.triggers[:2]),
            shorten(" · ".join(dict.fromkeys(names)) or ", ".join(event.documents), 90),
            len(event.documents),
            summary.period.brief if summary.period else reported,
            all(place in self.by_person for place in event.hoppers),
            bool(missing) or any(self._wrong(place, usual) for place in event.hoppers),
        )

    def _hopper(self, place: Place, usual: int | None, chosen: bool) -> HopperCard:
        quotes, event = self._quotes(place), self.event_of[place]
        reasons = []
        for join in self.joins if chosen and self.linking else ():
            ends = {join.first, join.second}
            if self.linking and place in ends and all(self.event_of[e] is event for e in ends):
                (other,) = ends - {place}
                title = f"{self.linking.sieves[join.pass_index].title}: with {self._named(other)}"
                reasons.append(Reason(title, _checks(join.checks)))
        return HopperCard(
            place,
            str(self.summaries.written(place.document) or ""),
            quotes,
            len(self.summaries.mentions(place)) - len(quotes),
            place in self.by_person,
            reasons,
            self._wrong(place, usual),
        )

    def _quotes(self, hopper: Place) -> list[Quote]:
        document = self.summaries.documents[hopper.document]
        return [quote(document, m.span) for m in self.summaries.mentions(hopper)[:QUOTES]]

    def _gold_events(self, hopper: Place) -> list[int]:
        if self.pool is None:
            return []
        places = (Place(hopper.document, m.id) for m in self.summaries.mentions(hopper))
        return [self.pool.gold_event[self.pool.twin[p]] for p in places if p in self.pool.twin]

    def _gold(self, event: CrossEvent) -> tuple[int | None, int]:
        """The gold event that most of its mentions are in, and how many of that one's it lacks."""
        counts = Counter(n for place in event.hoppers for n in self._gold_events(place))
        if self.pool is None or not counts:
            return None, 0
        ((usual, count),) = counts.most_common(1)
        return usual, len(self.pool.gold[usual]) - count

    def _wrong(self, hopper: Place, usual: int | None) -> str:
        own = set(self._gold_events(hopper))
        if own <= {usual}:
            return ""
        return "Gold splits this hopper" if usual in own else "Gold has it in another event"


def pooled_cells(scores: Scores) -> list[ScoreCell]:
    """CoNLL F1 comes first, as work across documents reports it."""
    average, *metrics, conll, _ = score_cells(replace(scores, layers=frozenset({"hoppers"})))
    conll.main, average.main = True, False
    conll.same_as_gold = scores.ceafm.f == 100
    return [conll, *metrics, average]


def quote(document: Document, span: Span) -> Quote:
    """A trigger in its sentence."""
    sentence, trigger = (
        sentence_around(document, span),
        one_line(document.text[span.start : span.end]),
    )
    lead = " ".join(document.text[max(0, span.start - _CONTEXT) : span.start].split())
    # The sentence has lost its markup, so the trigger is the one that the same words lead up to.
    starts = [n for n in range(len(sentence)) if sentence.startswith(trigger, n)] or [0]
    at = max(
        starts, key=lambda n: SequenceMatcher(None, sentence[:n][-30:], f"{lead} "[-30:]).ratio()
    )
    before, after = sentence[:at], sentence[at:].removeprefix(trigger)
    before = f"…{before[-_CONTEXT:]}" if len(before) > _CONTEXT else before
    return Quote(before, trigger, f"{after[:_CONTEXT]}…" if len(after) > _CONTEXT else after)


def _checks(checks: Sequence[Check]) -> list[CheckView]:
    return [CheckView(check.passed, check.condition, check.evidence) for check in checks]


def _window(items: Sequence[Item], at: int, size: int) -> Sequence[Item]:
    """It moves in steps, so that a list does not slide under each key press."""
    step = size // 3
    start = max(0, (at // step - 1) * step)
    return items[start : start + size]
