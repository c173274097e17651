"""What must stay hidden while graded work is open: its texts, wherever else they turn up.

The same story may be a sample, or the teacher's annotated original, or be pasted in again.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from corefcore.core.document import Document
from corefcore.core.markup import without_tags
from corefcore.support.errors import CorefcoreError
from corefcore.workspace.exercises.kept import Kept, all_kept, document_ids, students
from corefcore.workspace.exercises.records import GIVEN
from corefcore.workspace.setup import Setup
from corefcore.workspace.store import Workspace

_RUN = 10  # texts with this many words in a row in common count as one


@dataclass(frozen=True)
class Seal:
    """The graded exercises that are open to this person as a student."""

    workspace: Workspace
    person: str
    exercises: tuple[Kept, ...]

    def over(self, text: str) -> Kept | None:
        """The exercise that has this text, or a part of it."""
        return next((kept for kept in self.exercises if _shares(kept, text)), None)

    def refuse(self, text: str) -> None:
        if kept := self.over(text):
            raise CorefcoreError(f"This text is part of {closed_by(kept)}")

    def refuse_editing(self, document: Document, setup: Setup) -> None:
        """Only an exercise's own copy can be worked on, and only with nothing switched on."""
        if _shows_help(setup) or document.annotation:
            self.refuse(document.text)

    def sealed_ids(self) -> set[str]:
        """The workspace's documents that have the very text of one."""
        texts = (sheet.text for kept in self.exercises for sheet in kept.exercise.sheets)
        return {id_ for text in texts for id_ in self.workspace.ids_with_text(text)}

    def over_workspace(self) -> Kept | None:
        """The exercise whose answers an export or a backup would hold, if there is one."""
        for kept in self.exercises:
            own = set(document_ids(self.workspace, kept).values())
            copies = Seal(self.workspace, self.person, (kept,)).sealed_ids() - own
            setups = map(self.workspace.setup, map(self.workspace.collection_of, own))
            others = students(self.workspace, kept) - {self.person}
            if kept.solutions or copies or others or any(map(_shows_help, setups)):
                return kept
        return None

    def over_exercise(self, other: Kept) -> Kept | None:
        """The exercise that another gives away, by its solutions or by what it hands out."""
        for kept in self.exercises:
            is_later = len(GIVEN[other.exercise.task]) > len(GIVEN[kept.exercise.task])
            tells = is_later or other.solutions_for(self.person) is not None
            texts = (sheet.text for sheet in other.exercise.sheets)
            if tells and other.copy != kept.copy and any(_shares(kept, text) for text in texts):
                return kept
        return None


def seal_for(workspace: Workspace, person: str) -> Seal:
    found = (k for k in all_kept(workspace) if k.is_open_for_grades and k.teacher != person)
    return Seal(workspace, person, tuple(found))


def closed_by(kept: Kept) -> str:
    until = "the teacher ends it" if kept.teacher else "you have handed it in and removed it"
    return f"the graded exercise “{kept.exercise.title}”, so it is closed until {until}."


def _shows_help(setup: Setup) -> bool:
    return any((not setup.task, setup.suggestions, setup.gold, setup.other_layers, setup.lead))


def _shares(kept: Kept, text: str) -> bool:
    return any(_overlap(sheet.text, text) for sheet in kept.exercise.sheets)


@lru_cache(maxsize=4096)
def _overlap(sealed: str, text: str) -> bool:
    length, runs = _runs_of_sealed(sealed)
    return not runs.isdisjoint(_runs(_words(text), length))


@lru_cache(maxsize=256)
def _runs_of_sealed(text: str) -> tuple[int, frozenset[int]]:
    length = max(1, min(_RUN, len(words := _words(text))))
    return length, frozenset(_runs(words, length))


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", without_tags(text).casefold())


def _runs(words: list[str], length: int) -> Iterator[int]:
    return (hash(tuple(words[at : at + length])) for at in range(len(words) - length + 1))
