"""One annotator's edits to the events of one collection, on disk.

An edit pins hoppers to events. A pin is kept with its document and names its hopper by the spans
of its mentions, so it outlives any change of ids, and the loss of any other document.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum

from corefcore.core.document import Annotation, Membership, Mention, Span, label_key
from corefcore.workspace.documents import DocumentStore, encode
from corefcore.workspace.history import Action
from corefcore.workspace.log import StaleEdit


class State(IntEnum):
    MADE, UNDONE, DROPPED = range(3)  # dropped: undone, and then followed by another edit


@dataclass(frozen=True, slots=True)
class Pin:
    mentions: tuple[tuple[Span, str], ...]  # span and subtype
    event: str

    @classmethod
    def of(cls, mentions: Iterable[Mention], event: str) -> Pin:
        return cls(tuple((mention.span, mention.subtype) for mention in mentions), event)


@dataclass(frozen=True)
class Change:
    """`pins` are by document. A run's replace the last run's, and yield to a person's."""

    description: str
    pins: Mapping[str, Sequence[Pin]]
    names: Mapping[str, str] = field(default_factory=dict)
    is_run: bool = False


@dataclass(frozen=True)
class Position:
    """Where a log stands. `version` changes with every edit, undo and redo; `run` is the last."""

    version: str
    started: bool
    undo: str
    redo: str
    run: int | None
    last: str


@dataclass(frozen=True)
class Placement:
    """Each pinned hopper's event, by document and hopper index, and which of them a person set."""

    events: Mapping[str, Mapping[int, str]]
    names: Mapping[str, str]
    by_person: frozenset[tuple[str, int]]

    def memberships(self, document_id: str, annotation: Annotation) -> tuple[Membership, ...]:
        return tuple(
            Membership(annotation.hoppers[index][0], event, self.names.get(event, ""))
            for index, event in sorted(self.events.get(document_id, {}).items())
        )


class EventLog:
    def __init__(self, workspace: DocumentStore, collection: str, annotator: str) -> None:
        self._workspace, self._owner = workspace, (collection, annotator)

    def position(self) -> Position:
        rows = self._rows()
        made = [row for row in rows if row[1] == State.MADE]
        undone = [row for row in rows if row[1] == State.UNDONE]
        return Position(
            f"{rows[-1][0]}-{len(undone)}" if rows else "",
            bool(made),
            made[-1][3] if made[1:] else "",  # the first edit is the start
            undone[0][3] if undone else "",
            max((key for key, _, is_run, _ in made if is_run), default=None),
            made[-1][3] if made else "",
        )

    def apply(self, change: Change, seen: str | None = None) -> None:
        """Returns once it is on disk. `seen` is the version on the person's screen."""
        with self._workspace.transaction(write=True) as connection:
            self._refuse_if_stale(seen)
            connection.execute(
                "UPDATE event_edits SET state = ?3 WHERE collection = ?1 AND annotator = ?2"
                " AND state = ?4",
                (*self._owner, State.DROPPED, State.UNDONE),
            )
            row = (
                *self._owner,
                State.MADE,
                change.is_run,
                change.description,
                encode(change.names),
            )
            query = "INSERT INTO event_edits VALUES (NULL, ?, ?, ?, ?, ?, ?)"
            key = connection.execute(query, row).lastrowid
            rows = [(self._workspace.key_of(d), key, encode(p)) for d, p in change.pins.items()]
            connection.executemany("INSERT INTO event_pins VALUES (?, ?, ?)", rows)

    def step(self, action: Action, seen: str | None = None) -> None:
        """Undo or redo one edit, if there is one."""
        with self._workspace.transaction(write=True) as connection:
            self._refuse_if_stale(seen)
            rows = self._rows()
            if action == Action.UNDO:
                keys, state = [r[0] for r in rows if r[1] == State.MADE][:0:-1], State.UNDONE
            else:
                keys, state = [r[0] for r in rows if r[1] == State.UNDONE], State.MADE
            for key in keys[:1]:
                connection.execute("UPDATE event_edits SET state = ? WHERE key = ?", (state, key))

    def placement(
        self, annotations: Mapping[str, Annotation], until: int | None = None
    ) -> Placement:
        """The pins, laid on these hoppers. With `until`, only the edits up to that one count."""
        return placement(self._workspace, self._owner[1], annotations, until)

    def tellings(self) -> dict[str, dict[str, str]]:
        """For each event, its documents and a trigger in each, by the pins alone."""
        told: dict[str, dict[str, str]] = defaultdict(dict)
        with self._workspace.transaction():
            for id_ in self._workspace.document_ids(self._owner[0]):
                text = self._workspace.document(id_).text
                pins = _pins(self._workspace, self._owner[1], id_) or []
                latest = {mention: pin.event for pin, _ in pins for mention in pin.mentions}
                for (span, _), event in latest.items():
                    told[event].setdefault(id_, span.text(text))
        return dict(told)

    def _rows(self) -> list[tuple[int, int, int, str]]:
        query = """
            SELECT key, state, is_run, description FROM event_edits
            WHERE collection = ? AND annotator = ? ORDER BY key"""
        with self._workspace.transaction() as connection:
            return connection.execute(query, self._owner).fetchall()

    def _refuse_if_stale(self, seen: str | None) -> None:
        if seen not in (None, self.position().version):
            raise StaleEdit("These events were changed in another tab or window; here they are.")


def placement(
    workspace: DocumentStore,
    annotator: str,
    annotations: Mapping[str, Annotation],
    until: int | None = None,
) -> Placement:
    """A document that nothing was ever said of is left out. Pins move with their documents."""
    named = """
        SELECT names FROM event_edits WHERE annotator = ? AND state = ? AND names != '{}'
        ORDER BY key"""
    events: dict[str, dict[int, str]] = {}
    by_person, names = set(), dict[str, str]()
    with workspace.transaction() as connection:
        for (stored,) in connection.execute(named, (annotator, State.MADE)).fetchall():
            names |= workspace.decode(stored, dict[str, str], f"{annotator}'s names of events")
        for id_, annotation in annotations.items():
            if (pins := _pins(workspace, annotator, id_, until)) is None:
                continue
            finder, events[id_] = _Finder(annotation), {}
            for pin, is_run in pins:
                if (hopper := finder.hopper(pin)) is not None:
                    events[id_][hopper] = pin.event
                    if not is_run:
                        by_person.add((id_, hopper))
    return Placement(events, names, frozenset(by_person))


def take_events(
    workspace: DocumentStore, annotator: str, annotations: Mapping[str, Annotation]
) -> None:
    """Those that came with this annotator's layers, as one edit in each collection.

    They keep their ids, so that the documents of an event can be imported one at a time.
    """
    stated = {id_: own for id_, own in annotations.items() if own.across}
    known = placement(workspace, annotator, stated)
    pins: dict[str, dict[str, list[Pin]]] = defaultdict(dict)
    names = {}
    for id_, own in stated.items():
        across = own.across or ()
        if set(across) != set(known.memberships(id_, own)):
            names.update({m.event: m.name for m in across if m.name})
            pins[workspace.collection_of(id_)][id_] = [
                Pin.of((own.by_id[i] for i in own.hopper_with(m.mention)), m.event) for m in across
            ]
    for collection, own_pins in pins.items():
        change = Change("Took the imported events", own_pins, names)
        EventLog(workspace, collection, annotator).apply(change)


def _pins(
    workspace: DocumentStore, annotator: str, document_id: str, until: int | None = None
) -> list[tuple[Pin, bool]] | None:
    """The last run's and then the person's, each overruling those before; and which is a run's."""
    query = """
        SELECT e.is_run, p.pins FROM event_pins p JOIN event_edits e ON e.key = p.edit
        WHERE p.document = (SELECT key FROM documents WHERE id = ?1) AND e.annotator = ?2
        AND e.state = ?3 AND (?4 IS NULL OR e.key <= ?4) ORDER BY e.key"""
    with workspace.transaction() as connection:
        rows = connection.execute(query, (document_id, annotator, State.MADE, until)).fetchall()
    if not rows:
        return None
    place = f"{annotator}'s events in {document_id!r}"
    return [
        (pin, bool(is_run))
        for is_run, stored in [row for row in rows if row[0]][-1:] + [r for r in rows if not r[0]]
        for pin in workspace.decode(stored, list[Pin], place)
    ]


class _Finder:
    def __init__(self, annotation: Annotation) -> None:
        self._annotation = annotation
        self._at: dict[Span, list[Mention]] = defaultdict(list)
        for mention in annotation.mentions:
            self._at[mention.span].append(mention)

    def hopper(self, pin: Pin) -> int | None:
        """The one with most of the pinned mentions: of a split hopper, the larger part."""
        found = filter(None, (self._mention(*pinned) for pinned in pin.mentions))
        counts = Counter(self._annotation.hopper_of[mention.id] for mention in found)
        return max(counts, key=counts.__getitem__, default=None)

    def _mention(self, span: Span, subtype: str) -> Mention | None:
        """It may have been resized or retyped since."""
        there = self._at.get(span) or [m for m in self._annotation.mentions if m.span.shared(span)]
        return max(there, key=lambda m: label_key(m.subtype) == label_key(subtype), default=None)
