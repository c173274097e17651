"""An exercise, its solutions and a student's answer. Only a `Solution` tells what is right."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from corefcore.core.document import (
    LINK_KINDS,
    LINK_LAYER,
    Annotation,
    Document,
    Genre,
    Layer,
    LinkKind,
    Range,
    Span,
)
from corefcore.core.scheme import EventType
from corefcore.support.wording import one_line
from corefcore.workspace.store import LONGEST_ANNOTATOR

MAX_DOCUMENTS = 50
MAX_NAME = LONGEST_ANNOTATOR
Name = Annotated[str, Meta(max_length=MAX_NAME, pattern=r"\S")]


class Task(StrEnum):
    FIND = "find"
    GROUP = "group"
    HIERARCHY = "hierarchy"
    SIEVES = "sieves"


TASK_TITLES = {
    Task.FIND: "Find the events",
    Task.GROUP: "Group the events",
    Task.HIERARCHY: "Build the hierarchy",
    Task.SIEVES: "Predict the sieve",
}
GIVEN: dict[Task, tuple[Layer, ...]] = {
    Task.FIND: (),
    Task.GROUP: ("mentions", "types"),
    Task.HIERARCHY: ("mentions", "types", "hoppers"),
    Task.SIEVES: ("mentions", "types"),
}


class Option(Struct, frozen=True):
    """A sieve that a student may name, with what it asks of a pair."""

    title: str
    description: str
    conditions: tuple[str, ...] = ()


class Sheet(Struct, frozen=True, omit_defaults=True):
    """A document as the student gets it. `given.layers` are those that it has when finished.

    Each of the `pairs` names two of the given mentions, the earlier first.
    """

    name: str
    text: str
    given: Annotation
    genre: Genre | None = None
    headline: Range | None = None
    pairs: tuple[tuple[str, str], ...] = ()
    options: tuple[Option, ...] = ()

    @property
    def document(self) -> Document:
        return Document(self.name, self.text, None, self.genre, self.headline)

    @property
    def link_kinds(self) -> list[LinkKind]:
        return [kind for kind in LINK_KINDS if LINK_LAYER[kind] in self.given.layers]

    def words(self, span: Span) -> str:
        return f"“{one_line(span.text(self.text))}”"


class Exercise(Struct, frozen=True, omit_defaults=True):
    """With `types`, finding an event includes naming its type."""

    id: str
    title: Name
    task: Task
    graded: bool
    instructions: str
    sheets: Annotated[tuple[Sheet, ...], Meta(min_length=1, max_length=MAX_DOCUMENTS)]
    types: tuple[EventType, ...] = ()

    def prompt(self, sheet: Sheet) -> str:
        """The task in one line."""
        if self.task is Task.HIERARCHY:
            kinds = ("a part" if kind == "subevent" else "a member" for kind in sheet.link_kinds)
            return f"Link each event to the larger one that it is {' or '.join(kinds)} of, if any."
        typed = ", and give its type" if self.types else ""
        return {
            Task.FIND: f"Mark every word that names an event{typed}.",
            Task.GROUP: "Put the mentions of one event into one hopper, and leave the rest alone.",
            Task.SIEVES: "For each pair, say which sieve links it, if any does.",
        }[self.task]


class Ruling(Struct, frozen=True):
    """The right option for a pair, and for each option why it is or is not the one."""

    right: int
    reasons: tuple[str, ...]


class Solution(Struct, frozen=True):
    gold: Annotation
    rulings: tuple[Ruling, ...] = ()


Solutions = tuple[Solution, ...]


class Work(Struct, frozen=True):
    """On one sheet. `choices` has an option for each pair, or -1."""

    annotation: Annotation
    choices: tuple[int, ...] = ()


class Answer(Struct, frozen=True):
    """`copy` tells one workspace from another, and so two students who share a name."""

    exercise: str
    title: str
    student: Name
    copy: str
    saved: Annotated[str, Meta(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d")]
    work: tuple[Work, ...]
