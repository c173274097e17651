"""The exercises in a workspace."""

from __future__ import annotations

import secrets
from dataclasses import dataclass

from corefcore.support.errors import CorefcoreError
from corefcore.support.memo import Memo
from corefcore.support.wording import one_line
from corefcore.workspace.documents import encode
from corefcore.workspace.exercises.records import MAX_NAME, Exercise, Solutions
from corefcore.workspace.housekeeping import delete_collection
from corefcore.workspace.store import DEFAULT_ANNOTATOR, Workspace

_CONTENTS: Memo[tuple[Exercise, Solutions | None]] = Memo(64)


@dataclass(frozen=True)
class Kept:
    """An exercise as one workspace has it. It has a `teacher` where it was set, or is marked.

    `copy` tells this workspace's from any other. Graded work that has `ended` is practice.
    """

    exercise: Exercise
    solutions: Solutions | None
    teacher: str
    ended: bool
    copy: str

    @property
    def is_open_for_grades(self) -> bool:
        return self.exercise.graded and not self.ended

    @property
    def kind(self) -> str:
        return "ended" if self.ended else "graded" if self.exercise.graded else "practice"

    def solutions_for(self, person: str) -> Solutions | None:
        return None if self.is_open_for_grades and person != self.teacher else self.solutions

    def may_mark(self, person: str) -> bool:
        return self.solutions is not None and self.teacher in ("", person)


def own_name(typed: str) -> str:
    """Everyone arrives under the default name, so it can be nobody's own."""
    name = one_line(typed)[:MAX_NAME].strip()
    if name.casefold() in ("", DEFAULT_ANNOTATOR):
        raise CorefcoreError("Give your own name first. It keeps your work apart from others'.")
    return name


def all_kept(workspace: Workspace) -> list[Kept]:
    """The newest first."""
    query = "SELECT id, copy, teacher, ended, solutions NOT NULL FROM exercises ORDER BY rowid DESC"
    with workspace.transaction() as connection:
        return [
            Kept(*_contents(workspace, id_, copy, solved), teacher, bool(ended), copy)
            for id_, copy, teacher, ended, solved in connection.execute(query).fetchall()
        ]


def find(workspace: Workspace, exercise_id: str) -> Kept | None:
    return next((kept for kept in all_kept(workspace) if kept.exercise.id == exercise_id), None)


def keep(
    workspace: Workspace, exercise: Exercise, solutions: Solutions | None, teacher: str = ""
) -> None:
    """One that is here already keeps its work. It can gain solutions, and a teacher with them."""
    with workspace.transaction(write=True) as connection:
        known = find(workspace, exercise.id)
        if known and known.exercise != exercise:
            raise CorefcoreError(f"Another version of “{known.exercise.title}” is here already.")
        if known and exercise.graded and solutions and known.teacher not in ("", teacher):
            raise CorefcoreError(f"“{exercise.title}” is here already, under its teacher's name.")
        row = exercise.id, secrets.token_hex(8), encode(exercise)
        connection.execute("INSERT OR IGNORE INTO exercises VALUES (?, ?, '', 0, NULL, ?)", row)
        if solutions is not None and not (known and known.teacher):
            name = own_name(teacher) if exercise.graded or teacher else ""
            query = "UPDATE exercises SET teacher = ?, solutions = ? WHERE id = ?"
            connection.execute(query, (name, encode(solutions), exercise.id))


def set_ended(workspace: Workspace, kept: Kept, ended: bool) -> None:
    with workspace.transaction(write=True) as connection:
        connection.execute("UPDATE exercises SET ended = ? WHERE id = ?", (ended, kept.exercise.id))


def document_ids(workspace: Workspace, kept: Kept) -> dict[int, str]:
    """The documents that students work on, by the number of their sheet."""
    query = """
        SELECT sheet, d.id FROM exercise_documents JOIN documents d ON d.key = document
        WHERE exercise = ? ORDER BY sheet"""
    with workspace.transaction() as connection:
        return dict(connection.execute(query, (kept.exercise.id,)))


def students(workspace: Workspace, kept: Kept) -> set[str]:
    """Those who have begun it in this workspace."""
    query = """
        SELECT annotator FROM layers JOIN exercise_documents USING (document) WHERE exercise = ?"""
    with workspace.transaction() as connection:
        return {name for (name,) in connection.execute(query, (kept.exercise.id,))}


def student_name(workspace: Workspace, kept: Kept, typed: str, current: str) -> str:
    """In the spelling that they began under. A namesake must not become the teacher."""
    name = own_name(typed)
    if name.casefold() == kept.teacher.casefold():
        if current != kept.teacher:
            raise CorefcoreError("That name is taken here. Add your surname, or an initial.")
        return current
    return next((s for s in students(workspace, kept) if s.casefold() == name.casefold()), name)


def may_remove(workspace: Workspace, kept: Kept, person: str) -> bool:
    """Only its teacher can take other people's work with it."""
    return person == kept.teacher if kept.teacher else students(workspace, kept) <= {person}


def remove(workspace: Workspace, kept: Kept, person: str) -> None:
    with workspace.transaction(write=True) as connection:
        if not may_remove(workspace, kept, person):
            raise CorefcoreError("Others have begun this exercise; only its teacher can remove it.")
        ids = list(document_ids(workspace, kept).values())
        collections = set(map(workspace.collection_of, ids))
        workspace.delete_documents(ids)
        for emptied in collections - set(workspace.collections()):
            delete_collection(workspace, emptied)
        connection.execute("DELETE FROM exercises WHERE id = ?", (kept.exercise.id,))


def _contents(
    workspace: Workspace, id_: str, copy: str, solved: bool
) -> tuple[Exercise, Solutions | None]:
    def read() -> tuple[Exercise, Solutions | None]:
        query, place = "SELECT content, solutions FROM exercises WHERE id = ?", f"exercise {id_}"
        with workspace.transaction() as connection:
            content, solutions = connection.execute(query, (id_,)).fetchone()
        exercise = workspace.decode(content, Exercise, place)
        return exercise, solutions and workspace.decode(solutions, Solutions, place)

    return _CONTENTS.get((copy, solved), read)
