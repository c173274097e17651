"""The answers that a teacher has been handed, and what they add up to."""

from __future__ import annotations

import sqlite3
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, partial
from statistics import fmean

from corefcore.formats.common.sources import Source, Unpacker
from corefcore.formats.write.tables import spreadsheet_csv
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import free_name
from corefcore.workspace.documents import encode
from corefcore.workspace.exercises.files import read_answer
from corefcore.workspace.exercises.kept import Kept
from corefcore.workspace.exercises.marking import Marks, Mistake, mark
from corefcore.workspace.exercises.records import Answer, Exercise, Solutions
from corefcore.workspace.store import Workspace


@dataclass
class Intake:
    """The students whose answer was taken, and a line on each file that needs the teacher's eye."""

    taken: list[str] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def take_files(workspace: Workspace, kept: Kept, files: Iterable[tuple[str, bytes]]) -> Intake:
    """Answer files, or zips of them, as a course site gives. No bad one stops the rest."""
    intake = Intake()
    for name, data in _unzipped(files, intake):
        try:
            answer = read_answer(name, data, kept.exercise)
        except CorefcoreError as error:
            intake.problems.append(f"{error}. Left out.")
            continue
        student, remark = take(workspace, kept, answer)
        if student and student not in intake.taken:
            intake.taken.append(student)
        if remark:
            intake.problems.append(f"{name}: {remark}")
    return intake


def _unzipped(files: Iterable[tuple[str, bytes]], intake: Intake) -> Iterator[tuple[str, bytes]]:
    for name, data in files:
        source = Source(name, partial(bytes, data), named=True)
        try:
            members = Unpacker().members(source, 0) if source.is_zip else [source]
        except CorefcoreError as error:
            members = []
            intake.problems.append(f"{name}: {error}. Left out.")
        for member in members:
            try:
                yield member.name, member.data
            except CorefcoreError as error:
                intake.problems.append(f"{member.name}: {error}. Left out.")


def take(workspace: Workspace, kept: Kept, answer: Answer) -> tuple[str, str]:
    """The name that it is kept under, or nothing if it is left out; and any remark."""
    with workspace.transaction(write=True) as connection:
        known, name, remark = handed_in(workspace, kept), answer.student, ""
        namesakes = answers_by(workspace, kept, name)
        earlier = next((n for n, a in namesakes.items() if a.copy == answer.copy), None)
        if earlier is not None:
            if answer.work == namesakes[earlier].work:
                if answer.saved > namesakes[earlier].saved:  # so that nothing older can replace it
                    _store(connection, earlier, answer)
                return "", f"repeats {earlier}'s answer. Counted once."
            if answer.saved < namesakes[earlier].saved:
                return "", f"an earlier answer of {earlier}'s. The later one stays."
            name, remark = earlier, f"a later answer of {earlier}'s. It replaces the earlier one."
        elif namesakes or name in known:
            name = free_name(next(iter(namesakes), name), known.__contains__, " ")
            remark = f"a second “{answer.student}”, from another computer. Listed as “{name}”."
        _store(connection, name, answer)
    return name, remark


def _store(connection: sqlite3.Connection, name: str, answer: Answer) -> None:
    row = answer.exercise, name, encode(answer)
    connection.execute("INSERT OR REPLACE INTO exercise_answers VALUES (?, ?, ?)", row)


def handed_in(workspace: Workspace, kept: Kept) -> list[str]:
    """The names that answers are kept under."""
    query = "SELECT student FROM exercise_answers WHERE exercise = ?"
    with workspace.transaction() as connection:
        names = [name for (name,) in connection.execute(query, (kept.exercise.id,))]
    return sorted(names, key=str.casefold)


def answers(workspace: Workspace, kept: Kept, opening: str = "") -> dict[str, Answer]:
    """All, or those whose name has this `opening`."""
    query = "SELECT content FROM exercise_answers WHERE exercise = ? AND student = ?"
    with workspace.transaction() as connection:
        return {
            name: workspace.decode(content, Answer, f"{name}'s answer")
            for name in handed_in(workspace, kept)
            if name.casefold().startswith(opening.casefold())
            for (content,) in connection.execute(query, (kept.exercise.id, name))
        }


def answers_by(workspace: Workspace, kept: Kept, student: str) -> dict[str, Answer]:
    """With those of any namesakes."""
    found = answers(workspace, kept, student).items()
    return {name: a for name, a in found if a.student.casefold() == student.casefold()}


def discard(workspace: Workspace, kept: Kept, student: str) -> None:
    query = "DELETE FROM exercise_answers WHERE exercise = ? AND student = ?"
    with workspace.transaction(write=True) as connection:
        connection.execute(query, (kept.exercise.id, student))


@dataclass(frozen=True)
class Common:
    """A mistake on one sheet, as the first of these students made it."""

    sheet: int
    mistake: Mistake
    students: list[str]


@dataclass(frozen=True)
class Results:
    exercise: Exercise
    solutions: Solutions
    answers: Mapping[str, Answer]

    @cached_property
    def marks(self) -> dict[str, list[Marks]]:
        exercise = self.exercise
        return {
            name: list(map(partial(mark, exercise), exercise.sheets, self.solutions, answer.work))
            for name, answer in self.answers.items()
        }

    @cached_property
    def scores(self) -> dict[str, list[float]]:
        """Each student's score on each document, and then their mean."""
        rows = {name: [each.score for each in marks] for name, marks in self.marks.items()}
        return {name: [*row, fmean(row)] for name, row in rows.items()}

    @property
    def class_means(self) -> list[float]:
        return list(map(fmean, zip(*self.scores.values(), strict=True)))

    def to_csv(self) -> bytes:
        head = ["student"]
        for name in (*(sheet.name for sheet in self.exercise.sheets), "mean", "mistakes", "saved"):
            head.append(free_name(name, head.__contains__))
        rows = (
            [
                name,
                *(round(score, 2) for score in scores),
                sum(len(each.mistakes) for each in self.marks[name]),
                self.answers[name].saved[:19].replace("T", " ") + " UTC",
            ]
            for name, scores in self.scores.items()
        )
        return spreadsheet_csv((dict(zip(head, row, strict=True)) for row in rows), head)

    def commonest(self) -> list[Common]:
        found: dict[Hashable, Common] = {}
        for name, marks in self.marks.items():
            for sheet, each in enumerate(marks):
                for mistake in each.mistakes:
                    key = sheet, mistake.fault, mistake.about
                    common = found.setdefault(key, Common(sheet, mistake, []))
                    if name not in common.students[-1:]:
                        common.students.append(name)
        return sorted(found.values(), key=lambda c: (-len(c.students), c.sheet, c.mistake.spans))
