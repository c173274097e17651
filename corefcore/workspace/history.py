"""One annotator's log for one document. The present is a fold over it."""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass, field
from enum import StrEnum

from corefcore.core.document import Annotation
from corefcore.workspace.corrections import Corrections, Origin
from corefcore.workspace.patches import Parts, Patch, from_parts, patched, to_parts


class Action(StrEnum):
    EDIT = "edit"
    UNDO = "undo"
    REDO = "redo"


class Status(StrEnum):
    NEW = "new"
    IN_PROGRESS = "in progress"
    DONE = "done"


_PREFIXES = {Action.EDIT: "", Action.UNDO: "Undone: ", Action.REDO: "Redone: "}


@dataclass(frozen=True)
class Entry:
    """A line of the log. An undo or redo has no patch: it uses that of the edit it targets.

    `request` names the key press that caused it, so that a repeated one is recognised.
    `batch` numbers the change to many documents that it was part of.
    """

    action: Action
    description: str
    time: str
    request: str | None = None
    patch: Patch = field(default_factory=dict)
    batch: int | None = None

    @property
    def summary(self) -> str:
        return _PREFIXES[self.action] + self.description


@dataclass(frozen=True)
class History:
    """`undoable` and `redoable` are stacks of edits; the last is the next to go."""

    entries: tuple[Entry, ...] = ()
    corrections: Corrections = field(default_factory=Corrections)
    undoable: tuple[Entry, ...] = ()
    redoable: tuple[Entry, ...] = ()

    @property
    def revision(self) -> int:
        return len(self.entries)

    @property
    def annotation(self) -> Annotation:
        return self.corrections.annotation

    @property
    def started(self) -> bool:
        return self.corrections.origin is not None

    @property
    def status(self) -> Status:
        if not self.started:
            return Status.NEW
        return Status.DONE if self.corrections.done else Status.IN_PROGRESS

    def followed_by(self, entries: Iterable[Entry]) -> History:
        entries = tuple(entries)
        undoable, redoable = list(self.undoable), list(self.redoable)
        parts = to_parts(self.corrections)
        for entry in entries:
            parts = _step(parts, entry, undoable, redoable)
        return History(self.entries + entries, from_parts(parts), tuple(undoable), tuple(redoable))

    def replay(self, revisions: Container[int]) -> Iterator[tuple[int, Corrections]]:
        """The corrections as they stood at each of these revisions."""
        undoable: list[Entry] = []
        redoable: list[Entry] = []
        parts = to_parts(Corrections())
        for revision, entry in enumerate(self.entries, 1):
            parts = _step(parts, entry, undoable, redoable)
            if revision in revisions:
                yield revision, from_parts(parts)


def _step(parts: Parts, entry: Entry, undoable: list[Entry], redoable: list[Entry]) -> Parts:
    if entry.action == Action.UNDO:
        redoable.append(undoable.pop())
        return patched(parts, redoable[-1].patch, backwards=True)
    if entry.action == Action.REDO:
        undoable.append(redoable.pop())
    else:
        undoable.append(entry)
        redoable.clear()
        after = patched(parts, entry.patch)
        if "origin" in entry.patch and after["origin"] == (Origin.EXERCISE,):
            undoable.clear()  # an exercise has no other start to go back to
        return after
    return patched(parts, undoable[-1].patch)
