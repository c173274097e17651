"""The exercise file and the answer file: versioned JSON, with a checksum that shows damage."""

import hashlib
import json
from collections.abc import Iterable
from typing import TypeVar

import msgspec

from corefcore.core.document import Annotation
from corefcore.formats.common.decoding import decode
from corefcore.formats.common.limits import MAX_CHARACTERS, MAX_MENTIONS, refuse_above
from corefcore.formats.common.reading import located
from corefcore.formats.common.records import Fields, checked, parse_json
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import safe_file_name
from corefcore.support.versions import Versions
from corefcore.workspace.exercises.records import (
    GIVEN,
    Answer,
    Exercise,
    Sheet,
    Solutions,
    Task,
)

MAX_MEGABYTES = 50
VERSIONS = Versions[Fields]()
_EXERCISE, _ANSWER = "corefcore-exercise", "corefcore-answer"
_KINDS = {_EXERCISE: "an exercise", _ANSWER: "a student's answer"}

Content = TypeVar("Content")


class ExerciseFile(msgspec.Struct, omit_defaults=True):
    exercise: Exercise
    solutions: Solutions | None = None


def students_file(exercise: Exercise, solutions: Solutions | None) -> tuple[str, bytes]:
    content = ExerciseFile(exercise, None if exercise.graded else solutions)
    return f"{safe_file_name(exercise.title)}.exercise.json", _packed(_EXERCISE, content)


def teachers_file(exercise: Exercise, solutions: Solutions) -> tuple[str, bytes]:
    name = f"{safe_file_name(exercise.title)} WITH SOLUTIONS.exercise.json"
    return name, _packed(_EXERCISE, ExerciseFile(exercise, solutions))


def answer_file(answer: Answer) -> tuple[str, bytes]:
    name = safe_file_name(f"{answer.student} - {answer.title}")
    return f"{name}.answer.json", _packed(_ANSWER, answer)


def read_exercise(name: str, data: bytes) -> ExerciseFile:
    with located(name):
        found = _unpacked(data, _EXERCISE, ExerciseFile)
        sheets, solutions = found.exercise.sheets, found.solutions
        if solutions is not None and len(solutions) != len(sheets):
            raise CorefcoreError("it needs one solution for each document")
        for number, sheet in enumerate(sheets):
            with located(f"document {sheet.name}"):
                refuse_above(MAX_CHARACTERS, len(sheet.text), "characters")
                _check_spans(sheet.given, sheet)
                if not {id_ for pair in sheet.pairs for id_ in pair} <= sheet.given.by_id.keys():
                    raise CorefcoreError("a pair names a mention that is not there")
                if solutions:
                    rulings = solutions[number].rulings
                    _check_work(found.exercise.task, sheet, solutions[number].gold)
                    _check_choices(sheet, (ruling.right for ruling in rulings), 0)
                    if any(len(ruling.reasons) != len(sheet.options) for ruling in rulings):
                        raise CorefcoreError("it needs a reason for each sieve")
        return found


def read_answer(name: str, data: bytes, exercise: Exercise) -> Answer:
    with located(name):
        answer = _unpacked(data, _ANSWER, Answer)
        if answer.exercise != exercise.id:
            other = "also called " if answer.title == exercise.title else ""
            raise CorefcoreError(
                f"{answer.student}'s answer is to another exercise, {other}“{answer.title}”"
            )
        if len(answer.work) != len(exercise.sheets):
            raise CorefcoreError("it does not have this exercise's documents")
        for sheet, work in zip(exercise.sheets, answer.work, strict=True):
            with located(f"document {sheet.name}"):
                _check_work(exercise.task, sheet, work.annotation)
                _check_choices(sheet, work.choices, -1)
        return answer


def digest(value: object) -> str:
    """Of the values, so that neither line ends nor layout change it."""
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:20]


def plain_data(value: object) -> Fields:
    data: Fields = json.loads(msgspec.json.encode(value, order="deterministic"))
    return data


def _packed(kind: str, content: object) -> bytes:
    fields = {"format": kind, "version": VERSIONS.current, **plain_data(content)}
    return json.dumps(fields | {"checksum": digest(fields)}).encode() + b"\n"


def _unpacked(data: bytes, kind: str, content: type[Content]) -> Content:
    refuse_above(MAX_MEGABYTES * 10**6, len(data), "bytes")
    if not data.strip():
        raise CorefcoreError("the file is empty")
    with located(f"damaged, or not {_KINDS[kind]}"):
        fields = parse_json(decode(data)[0])
    stated = str(fields.get("format")) if isinstance(fields, dict) else ""
    if stated != kind:
        actually = f"{_KINDS[stated]}, " if stated in _KINDS else ""
        raise CorefcoreError(f"this is {actually}not {_KINDS[kind]}")
    version = fields.get("version")
    VERSIONS.pending(version, "the file")
    if fields.pop("checksum", None) != digest(fields):
        raise CorefcoreError("damaged or edited since it was saved; ask for the file again")
    return checked(VERSIONS.upgrade(fields, version, "the file"), content)


def _check_spans(annotation: Annotation, sheet: Sheet) -> None:
    refuse_above(MAX_MENTIONS, len(annotation.mentions), "mentions")
    if any(mention.span.end > len(sheet.text) for mention in annotation.mentions):
        raise CorefcoreError("a mention runs past the end of the text")


def _check_work(task: Task, sheet: Sheet, annotation: Annotation) -> None:
    _check_spans(annotation, sheet)
    spans = [{m.id: m.span for m in side.mentions} for side in (annotation, sheet.given)]
    regrouped = "hoppers" in GIVEN[task] and annotation.hoppers != sheet.given.hoppers
    if regrouped or ("mentions" in GIVEN[task] and spans[0] != spans[1]):
        raise CorefcoreError("its events are not those that were handed out")


def _check_choices(sheet: Sheet, choices: Iterable[int], least: int) -> None:
    fitting = [least <= choice < len(sheet.options) for choice in choices]
    if len(fitting) != len(sheet.pairs) or not all(fitting):
        raise CorefcoreError("it needs one of the sieves for each pair")
