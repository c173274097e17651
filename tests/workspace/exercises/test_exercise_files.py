"""What an exercise file holds, and what becomes of the answers that come back."""

import csv
import io
import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest
from msgspec.structs import replace as changed

from corefcore.core.document import Annotation, Argument, Entity, Link, Mention, Span
from corefcore.formats import load_files
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import Workspace
from corefcore.workspace.edits import Join
from corefcore.workspace.exercises.classroom import Results, answers, take_files
from corefcore.workspace.exercises.files import (
    answer_file,
    read_answer,
    read_exercise,
    students_file,
    teachers_file,
)
from corefcore.workspace.exercises.kept import find, keep
from corefcore.workspace.exercises.questions import questions_about
from corefcore.workspace.exercises.ready import READY, ready_exercise
from corefcore.workspace.exercises.records import Answer, Task, Work
from corefcore.workspace.exercises.setting import Plan, make_exercise
from corefcore.workspace.samples import sample
from corefcore.workspace.scheme_files import rich_ere_scheme
from tests.formats.helpers import zipped
from tests.inline import resolver
from tests.workspace.exercises.lessons import RAID, VOTE, answered, set_in

FIXTURES = Path(__file__).parents[2] / "fixtures" / "exercises"


def ask(document):
    return questions_about(document, resolver(), resolver().sieves)


def graded_file(task, document, **options):
    exercise, solutions = make_exercise(Plan("Test", task, "", True, **options), [document], ask)
    return students_file(changed(exercise, id="one"), solutions)[1]


def with_other_answers(gold, task):
    """Another gold for what the task hands out, with every other field full of hints."""
    hint = Span.of(0, 3)
    mentions = gold.mentions
    if task is Task.FIND:
        mentions = (Mention("x", hint, "x", "Life.Die"),)
    ids = {m.id: f"hopper{gold.hopper_of.get(m.id)}-{m.id}" for m in mentions}
    hinting = {"realis": "Other", "note": "as above", "arguments": (Argument("Place", hint),)}
    hoppers = [[ids[i] for i in hopper] for hopper in gold.hoppers if hopper[0] in ids]
    if task is Task.GROUP:
        hoppers = [max(hoppers, key=len)[:2]]
    links = (Link("member", hoppers[-1][0], hoppers[0][0]),) if task is Task.HIERARCHY else ()
    return Annotation(
        tuple(replace(m, id=ids[m.id], **hinting) for m in reversed(mentions)),
        tuple(map(tuple, hoppers)),
        links,
        (Entity(hint, "PER", "chain"),),
        gold.layers,
        ((0, 10**6),),
        ((next(iter(ids.values())), "the blast"),),
    )


@pytest.mark.parametrize(
    ("task", "options"),
    [
        (Task.FIND, {}),
        (Task.FIND, {"scheme": rich_ere_scheme()}),
        (Task.GROUP, {}),
        (Task.HIERARCHY, {}),
    ],
)
def test_a_graded_file_is_the_same_whatever_the_answers_are(task, options):
    document = sample("harbour-blast")
    other = replace(
        document,
        annotation=with_other_answers(document.annotation, task),
        tokens=(((0, 3),),),
        metadata={"events": "12"},
    )
    assert graded_file(task, document, **options) == graded_file(task, other, **options)


def test_a_graded_file_about_sieves_has_only_pairs_in_text_order():
    document = sample("harbour-blast")
    content = json.loads(graded_file(Task.SIEVES, document))
    (sheet,) = content["exercise"]["sheets"]
    assert content.keys() == {"format", "version", "exercise", "checksum"}
    assert sheet.keys() <= {"name", "text", "given", "genre", "headline", "pairs", "options"}
    assert max(map(len, sheet["given"]["hoppers"])) == 1 and not sheet["given"]["links"]
    order = [(int(later[1:]), int(earlier[1:])) for earlier, later in sheet["pairs"]]
    assert order == sorted(order)
    rights = [ruling.right for ruling in ask(document).rulings]
    assert len(set(rights)) > 3 and len(sheet["options"]) - 1 in rights


def test_practice_and_the_teacher_s_copy_carry_the_solutions():
    for graded, file in ((False, students_file), (True, teachers_file)):
        exercise, solutions = make_exercise(Plan("Test", Task.GROUP, "", graded), [RAID])
        found = read_exercise(*file(exercise, solutions))
        assert (found.exercise, found.solutions) == (exercise, solutions)


def test_the_ready_exercises_are_the_same_in_every_copy_and_cover_every_task():
    assert {plan.task for plan in READY} == set(Task)
    for plan in READY:
        exercise, solutions = ready_exercise(plan, ask)
        assert exercise == ready_exercise(plan, ask)[0]
        choices = [tuple(ruling.right for ruling in each.rulings) for each in solutions]
        work = tuple(map(Work, (each.gold for each in solutions), choices))
        answer = Answer(exercise.id, exercise.title, "Ann", "", "2025-01-01T10:00", work)
        answer = read_answer(*answer_file(answer), exercise)
        results = Results(exercise, solutions, {"Ann": answer})
        assert (results.class_means[-1], results.commonest()) == (100, [])


def test_version_1_of_both_files_still_opens():
    files = (FIXTURES / f"version-1.{kind}.json" for kind in ("exercise", "answer"))
    (exercise_name, exercise_data), answer = ((path.name, path.read_bytes()) for path in files)
    found = read_exercise(exercise_name, exercise_data)
    results = Results(
        found.exercise, found.solutions, {"Ann": read_answer(*answer, found.exercise)}
    )
    assert results.scores == {"Ann": [50, 0, 25]}


@pytest.fixture
def kept(workspace):
    return set_in(workspace, Task.GROUP, [RAID, VOTE])


@pytest.fixture
def elsewhere(kept, tmp_path):
    """Answers it in a student's own copy."""

    def answer(copy, student, *edits):
        with closing(Workspace(tmp_path / f"{copy}.sqlite")) as own:
            found = read_exercise(*students_file(kept.exercise, kept.solutions))
            keep(own, found.exercise, found.solutions)
            return answered(own, find(own, kept.exercise.id), student, *edits)

    return answer


def test_each_bad_answer_is_named_and_the_rest_load(workspace, kept, elsewhere):
    ann = elsewhere("ann", "Ann", [Join(("E2",), "E1")])
    data, other = answer_file(ann)[1], set_in(workspace, Task.GROUP, [RAID, VOTE])
    moved = ann.work[0].annotation.keeping(["E1"])
    bad = {
        "cut.json": (data[:200], "damaged, or not a student's answer: column"),
        "edited.json": (data.replace(b'["E3"]', b'["E4"]'), "damaged or edited"),
        "empty.json": (b"", "the file is empty"),
        "picture.png": (b"\x89PNG\0\0\0\0\0\0\xff", "damaged, or not a student's answer"),
        "list.json": (b"[]", "this is not a student's answer"),
        "task.json": (students_file(kept.exercise, None)[1], "this is an exercise, not a"),
        "newer.json": (data.replace(b'"version": 1', b'"version": 9'), "a newer corefcore"),
        "again.json": (data, "repeats Ann's answer"),
        "other.json": (
            answer_file(answered(workspace, other, "Cy"))[1],
            "Cy's answer is to another exercise, also called “Week 1”",
        ),
        "fewer.json": (
            answer_file(changed(ann, work=(Work(moved), ann.work[1])))[1],
            "document raid: its events are not those that were handed out",
        ),
        "broken.zip": (b"PK\x03\x04", "not a readable zip"),
    }
    files = [("ann.json", data), *((name, content) for name, (content, _) in bad.items())]
    files.append(("class.zip", zipped({"Bob/b.json": answer_file(elsewhere("bob", "Bob"))[1]})))
    intake = take_files(workspace, kept, files)
    assert intake.taken == list(answers(workspace, kept)) == ["Ann", "Bob"]
    problems = dict(problem.split(": ", 1) for problem in intake.problems)
    assert problems.keys() == bad.keys()
    assert [name for name, (_, cause) in bad.items() if cause not in problems[name]] == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_answer_that_an_editor_saved_again_is_not_damaged(kept, elsewhere, encoding):
    answer = elsewhere("zoe", "Zoë")
    text = json.dumps(json.loads(answer_file(answer)[1]), indent=2, ensure_ascii=False)
    assert read_answer("a", text.replace("\n", "\r\n").encode(encoding), kept.exercise) == answer


@pytest.mark.parametrize("order", [list, reversed])
def test_the_later_answer_counts_and_a_namesake_is_kept_apart(workspace, kept, elsewhere, order):
    first = changed(elsewhere("a", "Sam"), saved="2025-01-01T10:00")
    second = elsewhere("a", "Sam", [Join(("E2",), "E1")])
    namesake = elsewhere("b", "sam")
    intake = take_files(workspace, kept, map(answer_file, [*order([first, second]), namesake]))
    assert answers(workspace, kept) == {"Sam": second, "Sam 2": namesake}
    assert len(intake.problems) == 2


def test_the_csv_has_the_class_table_and_no_formula(workspace, kept, elsewhere):
    answer = elsewhere("a", "=Ann", [Join(("E2",), "E1")], [Join(("E2",), "E1")])
    content = Results(kept.exercise, kept.solutions, {"=Ann": answer}).to_csv()
    head, row = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert head == ["student", "raid", "vote", "mean", "mistakes", "saved"]
    assert row[:5] == ["'=Ann", "50.0", "100.0", "75.0", "1"]


@pytest.mark.parametrize(
    ("task", "document", "cause"),
    [
        (Task.FIND, replace(RAID, annotation=None), "raid: its events are not annotated"),
        (Task.GROUP, replace(RAID, annotation=replace(RAID.annotation, hoppers=())), "to group"),
        (Task.HIERARCHY, RAID, "raid: it has no subevent or member links"),
    ],
)
def test_a_document_that_cannot_serve_is_named(task, document, cause):
    with pytest.raises(CorefcoreError, match=cause):
        make_exercise(Plan("Test", task), [document])


def test_neither_file_is_imported_as_documents(kept, elsewhere):
    files = dict([students_file(kept.exercise, None), answer_file(elsewhere("a", "Ann"))])
    report = load_files(files)
    assert ["Exercises screen" in failure for failure in report.failures] == [True, True]
