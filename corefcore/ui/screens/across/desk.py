"""The Across screen's requests, and what it shows after each."""

from __future__ import annotations

from collections.abc import Callable, Sized
from dataclasses import dataclass, field
from functools import partial

from msgspec import Struct

from corefcore.core.across import CrossEvent, Place
from corefcore.pipeline.across.engine import Linking
from corefcore.support.errors import CorefcoreError
from corefcore.support.memo import Memo
from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.across.collection import Collection
from corefcore.views.across import AcrossView, Order, Showing
from corefcore.views.scores import ScoreCell, seen_note
from corefcore.workspace.across.edits import Events
from corefcore.workspace.across.log import Change, EventLog
from corefcore.workspace.edits import Refusal
from corefcore.workspace.history import Action

_START = ("Hoppers", "Each document's own hoppers, before any is joined to another.")
_OWN = ("Your version", "The last run, with your corrections.")


class Choose(Struct, tag=True):
    hopper: Place


class Move(Struct, tag=True):
    events: int = 0
    hoppers: int = 0


class Set(Struct, tag=True):
    parameters: dict[str, str]


class Ask(Struct, tag=True):
    """Why not this hopper and the chosen one?"""

    target: Place


class Attach(Struct, tag=True):
    """With `whole`, the chosen hopper's event is merged into the target's."""

    target: Place
    whole: bool


class Split(Struct, tag=True):
    hoppers: list[Place]


class Name(Struct, tag=True):
    name: str


class Accept(Struct, tag=True):
    pass


class Travel(Struct, tag=True):
    action: Action


Request = Choose | Move | Set | Ask | Attach | Split | Name | Accept | Travel


class Envelope(Struct):
    """`seen` is the version of the log, and `hopper` the choice, that the person acted on."""

    id: str
    seen: str
    hopper: Place | None
    request: Request


@dataclass
class Desk:
    """`reply` is the last request's id, and `problem` why it was refused."""

    session: Session
    collection: Collection
    reply: str = ""
    problem: str = ""
    _asked: Place | None = None
    _before: list[ScoreCell] | None = None
    _kept: Memo[Showing] = field(default_factory=lambda: Memo(12))
    _linkings: Memo[Linking] = field(default_factory=lambda: Memo(2))

    @property
    def log(self) -> EventLog:
        sources = self.collection.sources
        return EventLog(services.workspace(), sources.name, sources.annotator)

    def events(self, until: int | None = None) -> Events:
        summaries = self.collection.summaries
        return Events(summaries, self.log.placement(summaries.annotations, until))

    def run(self) -> None:
        """Run the sieves, under the corrections so far."""
        if self.collection.field:
            position, events = self.log.position(), self.events()
            self._before = self._own().scores if position.started else None
            found = Linking(self.collection.field, events.corrected()).events()
            self.log.apply(events.run(found), position.version)
            self.session.set_parameter("stage", None)

    def handle(self, envelope: Envelope) -> None:
        self.reply, self.problem, self._asked = envelope.id, "", None
        try:
            self._apply(envelope.request, envelope.hopper, envelope.seen)
        except CorefcoreError as error:
            self.problem = str(error)

    def view(self) -> AcrossView:
        stages, stage, showing = self._stage()
        hopper, listed = self._listed(showing)
        if hopper:
            self._choose(hopper)
        is_own, parameter = stage == len(stages) - 1, self.session.parameter
        before = self._before if is_own else self._after(stage - 1).scores if stage else None
        asked = self._asked if self._asked in showing.event_of else None
        shared = sum(len(event.documents) > 1 for event in showing.events)
        return AcrossView(
            stages,
            stage,
            showing.scores,
            before,
            seen_note(self.collection.seen, len(self.collection.sources.documents)),
            showing.rows(listed, hopper),
            f"{counted(shared, 'event')} in several documents",
            showing.card(hopper) if hopper else None,
            hopper,
            showing.candidates(hopper, bool(parameter("merge")), parameter("find"))
            if hopper
            else [],
            showing.why_not(hopper, asked) if hopper and asked else None,
        )

    def _apply(self, request: Request, hopper: Place | None, seen: str) -> None:
        session = self.session
        match request:
            case Set(parameters):
                for name, value in parameters.items():
                    session.set_parameter(name, value)
                if "search" in parameters:
                    session.selection = ()
            case Choose(place) if place in self._own().event_of:
                self._choose(place)
            case Move():
                self._move(request)
            case Ask(target):
                self._asked = target
            case Travel(action):
                self._edit(partial(self.log.step, action, seen))
            case Attach() | Split() | Name() | Accept() if hopper:
                self._edit(partial(self.log.apply, self._change(request, hopper), seen))
                if isinstance(request, Accept):
                    self._move(Move(events=1))

    def _change(self, request: Attach | Split | Name | Accept, hopper: Place) -> Change:
        stages, stage, _ = self._stage()
        if stage < len(stages) - 1:
            raise Refusal("This is the sieves' work so far. To edit, go on to “Your version”.")
        events = self.events()
        match request:
            case Attach(target, whole):
                return (events.merge if whole else events.attach)(hopper, target)
            case Split(hoppers):
                return events.split(hoppers)
            case Name(name):
                return events.name(hopper, name)
        return events.accept(hopper)

    def _edit(self, save: Callable[[], None]) -> None:
        before = self._own().scores
        save()
        self._before = before
        for name in ("stage", "merge", "find"):
            self.session.set_parameter(name, None)

    def _move(self, move: Move) -> None:
        showing = self._stage()[2]
        hopper, listed = self._listed(showing)
        if hopper:
            event = showing.event_of[hopper]
            if move.events:
                self._choose(listed[_within(listed.index(event) + move.events, listed)].hoppers[0])
            else:
                own = event.hoppers
                self._choose(own[_within(own.index(hopper) + move.hoppers, own)])

    def _choose(self, hopper: Place) -> None:
        self.session.document_id, self.session.selection = hopper.document, (hopper.mention,)

    def _listed(self, showing: Showing) -> tuple[Place | None, list[CrossEvent]]:
        """The hopper that holds the session's mention, or else the first of the list."""
        session, hopper = self.session, None
        own = self.collection.summaries.annotations.get(session.document_id)
        if own and session.selection and session.selection[-1] in own.by_id:
            hopper = Place(session.document_id, own.hopper_with(session.selection[-1])[0])
        order: Order = "date" if session.parameter("order") == "date" else "size"
        lone = bool(session.parameter("lone")) or not any(e.hoppers[1:] for e in showing.events)
        listed = showing.listed(order, session.parameter("search"), lone, hopper)
        return hopper or next((event.hoppers[0] for event in listed), None), listed

    def _stage(self) -> tuple[list[tuple[str, str]], int, Showing]:
        linking = self._linking()
        passes = [(sieve.title, sieve.description) for sieve in linking.sieves] if linking else []
        stages, asked = (
            [_START, *passes, _OWN] if passes else [_OWN],
            self.session.parameter("stage"),
        )
        if asked in map(str, range(len(stages) - 1)):
            return stages, int(asked), self._after(int(asked))
        return stages, len(stages) - 1, self._own()

    def _linking(self) -> Linking | None:
        """The last run again, for its evidence: from the corrections that it started from."""
        found, run = self.collection.field, self.log.position().run
        if found is None:
            return None
        return self._linkings.get(run, lambda: Linking(found, self.events(run or 0).corrected()))

    def _after(self, passes: int) -> Showing:
        collection, linking = self.collection, self._linking()

        def show() -> Showing:
            joins = [join for join in linking.joins if join.pass_index < passes] if linking else []
            events = linking.events(passes) if linking else []
            return Showing(collection.summaries, events, collection.pool, linking, joins)

        return self._kept.get((linking, passes), show)

    def _own(self) -> Showing:
        def show() -> Showing:
            events, linking, own = self.events(), self._linking(), self.collection
            joins = linking.joins if linking else ()
            return Showing(own.summaries, events.all, own.pool, linking, joins, events.by_person)

        return self._kept.get(self.log.position().version, show)


def _within(index: int, items: Sized) -> int:
    return max(0, min(index, len(items) - 1))
