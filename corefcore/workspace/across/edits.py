"""A collection's events as one annotator has them, and the changes that can be made to them.

An edit pins every hopper of the events that it touches, so that no later run rearranges them.
"""

from __future__ import annotations

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from corefcore.core.across import CrossEvent, Place, cross_events, mentions_of
from corefcore.core.document import Annotation
from corefcore.core.summaries import Summaries
from corefcore.scoring.alignment import counterparts
from corefcore.support.wording import counted, one_line, shorten
from corefcore.workspace.across.log import Change, Pin, Placement
from corefcore.workspace.edits import Refusal

LONGEST_NAME = 120


class Events:
    def __init__(self, summaries: Summaries, placement: Placement) -> None:
        self._summaries, self._placement = summaries, placement
        groups: dict[str | Place, list[Place]] = {}
        self._ids: dict[Place, str] = {}
        self.by_person: set[Place] = set()
        for id_, annotation in summaries.annotations.items():
            pinned = placement.events.get(id_, {})
            for index, hopper in enumerate(annotation.hoppers):
                place = Place(id_, hopper[0])
                groups.setdefault(pinned.get(index, place), []).append(place)
                if index in pinned:
                    self._ids[place] = pinned[index]
                if (id_, index) in placement.by_person:
                    self.by_person.add(place)
        names = placement.names
        self.all = [CrossEvent(tuple(own), names.get(str(key), "")) for key, own in groups.items()]
        self._event_of = {place: event for event in self.all for place in event.hoppers}

    def corrected(self) -> list[list[Place]]:
        """The hoppers that a person placed, by event: what a run must start from."""
        groups = ([p for p in event.hoppers if p in self.by_person] for event in self.all)
        return [group for group in groups if group]

    def attach(self, hopper: Place, target: Place) -> Change:
        old, new = self._two(hopper, target)
        rest = [place for place in old.hoppers if place != hopper]
        line = f"Attached {self._hopper(hopper)} to {self._title(new)}"
        name = new.name or ("" if rest else old.name)
        return self._change(line, (new, [*new.hoppers, hopper], name), (old, rest, old.name))

    def merge(self, hopper: Place, target: Place) -> Change:
        old, new = self._two(hopper, target)
        line = f"Merged {self._title(old)} into {self._title(new)}"
        return self._change(line, (new, [*new.hoppers, *old.hoppers], new.name or old.name))

    def split(self, hoppers: Sequence[Place]) -> Change:
        """These become an event of their own. One alone is detached."""
        if len({self._of(hopper) for hopper in hoppers}) != 1:
            raise Refusal("Mark the hoppers of one event that are to leave it.")
        old, leaving = self._of(hoppers[0]), dict.fromkeys(hoppers)
        if not (rest := [place for place in old.hoppers if place not in leaving]):
            raise Refusal("That would leave nothing in the event.")
        what = (
            f"Split {len(leaving)} hoppers"
            if hoppers[1:]
            else f"Detached {self._hopper(hoppers[0])}"
        )
        line = f"{what} from {self._title(old)}"
        return self._change(line, (old, rest, old.name), (None, leaving, ""))

    def name(self, hopper: Place, name: str) -> Change:
        event, name = self._of(hopper), one_line(name)
        if len(name) > LONGEST_NAME:
            raise Refusal(f"A name can have at most {LONGEST_NAME} characters.")
        line = f"Named an event “{name}”" if name else f"Took the name from {self._title(event)}"
        return self._change(line, (event, event.hoppers, name))

    def accept(self, hopper: Place) -> Change:
        event = self._of(hopper)
        return self._change(f"Accepted {self._title(event)}", (event, event.hoppers, event.name))

    def run(self, found: Iterable[CrossEvent]) -> Change:
        """`found` keeps the `corrected` events whole and apart."""
        groups = {}
        for event in found:
            own = next((self._ids[p] for p in event.hoppers if p in self.by_person), None)
            if own or event.hoppers[1:]:
                groups[own or _new_id()] = event.hoppers
        shared = counted(sum(len(hoppers) > 1 for hoppers in groups.values()), "event")
        line = f"Ran the sieves: {shared} in several documents" if groups else "Started unlinked"
        pins = dict.fromkeys(self._summaries.annotations, ()) | self._pins(groups)
        return Change(line, pins, is_run=True)

    def adopt(self, imported: Mapping[str, Annotation]) -> Change:
        """Every hopper takes the event of its first mention that the imported annotation has."""
        events = cross_events(imported)
        event_of = {p: n for n, event in enumerate(events) for p in mentions_of(event, imported)}
        ids, groups = [_new_id() for _ in events], defaultdict(list)
        for id_, own in self._summaries.annotations.items():
            twins = counterparts(imported[id_].mentions, own) if id_ in imported else {}
            for hopper in own.hoppers:
                for twin in [twins[mention] for mention in hopper if mention in twins][:1]:
                    groups[ids[event_of[Place(id_, twin.id)]]].append(Place(id_, hopper[0]))
        names = {id_: event.name for id_, event in zip(ids, events, strict=True) if event.name}
        return Change("Took the imported events", self._pins(groups), names)

    def _of(self, hopper: Place) -> CrossEvent:
        if hopper not in self._event_of:
            raise Refusal("That hopper is no longer there; reload the page.")
        return self._event_of[hopper]

    def _two(self, hopper: Place, target: Place) -> tuple[CrossEvent, CrossEvent]:
        if self._of(hopper) is self._of(target):
            raise Refusal("They are one event already.")
        return self._of(hopper), self._of(target)

    def _change(
        self, line: str, *parts: tuple[CrossEvent | None, Collection[Place], str]
    ) -> Change:
        """Each part is an event as it was, its hoppers now, and its name."""
        groups, names = {}, {}
        for event, hoppers, name in parts:
            id_ = (event and self._ids.get(event.hoppers[0])) or _new_id()
            groups[id_] = hoppers
            if name != self._placement.names.get(id_, ""):
                names[id_] = name
        return Change(line, self._pins(groups), names)

    def _pins(self, groups: Mapping[str, Iterable[Place]]) -> dict[str, Sequence[Pin]]:
        pins = defaultdict(list)
        for id_, hoppers in groups.items():
            for hopper in hoppers:
                pins[hopper.document].append(Pin.of(self._summaries.mentions(hopper), id_))
        return dict(pins)

    def _hopper(self, hopper: Place) -> str:
        return f"“{shorten(self._summaries.trigger(hopper), 40)}” in {hopper.document}"

    def _title(self, event: CrossEvent) -> str:
        return f"“{shorten(event.name or self._summaries.of(event).triggers[0], 40)}”"


def _new_id() -> str:
    return secrets.token_hex(6)
