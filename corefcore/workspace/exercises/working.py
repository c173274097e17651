"""A student's work. It is a layer in the edit log like any other, begun from what was given."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from corefcore.core.document import Annotation, Layer
from corefcore.core.scheme import Scheme
from corefcore.support.wording import counted, free_name, shorten
from corefcore.workspace.corrections import Corrections, Origin
from corefcore.workspace.edits.base import Outcome
from corefcore.workspace.exercises.kept import Kept, document_ids
from corefcore.workspace.exercises.records import GIVEN, Answer, Exercise, Task, Work
from corefcore.workspace.housekeeping import move_documents
from corefcore.workspace.scheme_files import rich_ere_scheme
from corefcore.workspace.setup import Setup
from corefcore.workspace.store import Workspace


@dataclass(frozen=True)
class _Begin:
    task: Task
    given: Annotation

    def apply(self, before: Corrections, text: str) -> Outcome:
        begun = Corrections(self.given, Origin.EXERCISE, given=GIVEN[self.task])
        return begun, "Began the exercise"


def begin(workspace: Workspace, kept: Kept, student: str) -> list[str]:
    """The ids of the documents to work on. Whatever of them is missing or moved is put back."""
    exercise = kept.exercise
    setup = _setup(exercise)
    with workspace.transaction(write=True) as connection:
        ids = document_ids(workspace, kept)
        homes = map(workspace.collection_of, ids.values())
        collection = next((name for name in homes if workspace.setup(name) == setup), None)
        if collection is None:
            taken = workspace.collections()
            collection = free_name(f"Exercise: {exercise.title}", taken.__contains__)
            workspace.save_setup(collection, setup)
        for number, sheet in enumerate(exercise.sheets):
            if number not in ids:
                wanted = f"{sheet.name} ({shorten(exercise.title, 24)})"
                ids[number] = free_name(wanted, workspace.__contains__)
                workspace.add_documents([replace(sheet.document, id=ids[number])], collection)
                row = exercise.id, number, workspace.key_of(ids[number])
                connection.execute("INSERT INTO exercise_documents VALUES (?, ?, ?)", row)
            elif workspace.collection_of(ids[number]) != collection:
                move_documents(workspace, [ids[number]], collection)
            if workspace.history(ids[number], student).corrections.origin is not Origin.EXERCISE:
                workspace.apply(ids[number], student, _Begin(exercise.task, sheet.given))
    return [ids[number] for number in sorted(ids)]


def _setup(exercise: Exercise) -> Setup:
    guidelines = f"{exercise.instructions}\n\n{rich_ere_scheme().guidelines}"
    used = frozenset[Layer]().union(*(sheet.given.layers for sheet in exercise.sheets))
    layers = used - set(GIVEN[exercise.task])
    scheme = Scheme("", exercise.types, realis=(), layers=layers, guidelines=guidelines)
    prompt = exercise.prompt(exercise.sheets[0])
    return Setup(scheme, suggestions=False, gold=False, other_layers=False, task=prompt)


def choose(
    workspace: Workspace, kept: Kept, student: str, sheet: int, choices: Mapping[int, int]
) -> None:
    """Keeps the options that the student gives some of a sheet's pairs."""
    asked = kept.exercise.sheets[sheet]
    rows = [
        (kept.exercise.id, student, sheet, pair, choice)
        for pair, choice in choices.items()
        if pair in range(len(asked.pairs)) and choice in range(len(asked.options))
    ]
    with workspace.transaction(write=True) as connection:
        connection.executemany("INSERT OR REPLACE INTO exercise_choices VALUES (?,?,?,?,?)", rows)


def answer_of(workspace: Workspace, kept: Kept, student: str) -> Answer:
    exercise, work = kept.exercise, []
    query = "SELECT sheet, pair, choice FROM exercise_choices WHERE exercise = ? AND annotator = ?"
    with workspace.transaction() as connection:
        ids, rows = document_ids(workspace, kept), connection.execute(query, (exercise.id, student))
        chosen = {(sheet, pair): choice for sheet, pair, choice in rows}
        for number, sheet in enumerate(exercise.sheets):
            own = workspace.corrected(ids[number], student) if number in ids else None
            choices = (chosen.get((number, pair), -1) for pair in range(len(sheet.pairs)))
            work.append(Work(own or sheet.given, tuple(choices)))
    now = datetime.now(UTC).isoformat(timespec="milliseconds")
    return Answer(exercise.id, exercise.title, student, kept.copy, now, tuple(work))


def progress(task: Task, work: Work) -> tuple[int, str]:
    """How much is there, as a number and in words. Neither says whether it is right."""
    annotation, answered = work.annotation, sum(choice >= 0 for choice in work.choices)
    count, noun, done = {
        Task.FIND: (len(annotation.mentions), "event", "marked"),
        Task.GROUP: (sum(len(hopper) > 1 for hopper in annotation.hoppers), "hopper", "made"),
        Task.HIERARCHY: (len(annotation.links), "link", "made"),
        Task.SIEVES: (answered, "pair", f"of {len(work.choices)} answered"),
    }[task]
    return count, f"{counted(count, noun)} {done}"
