"""A student's layer, and what graded work hides."""

from dataclasses import replace

import msgspec
import pytest

from corefcore.core.document import Annotation, Link, Span
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import edits
from corefcore.workspace.corrections import Origin
from corefcore.workspace.exercises.classroom import answers, take
from corefcore.workspace.exercises.kept import (
    find,
    keep,
    remove,
    set_ended,
    student_name,
)
from corefcore.workspace.exercises.questions import Questions
from corefcore.workspace.exercises.records import Option, Task
from corefcore.workspace.exercises.seal import seal_for
from corefcore.workspace.exercises.setting import Plan, make_exercise
from corefcore.workspace.exercises.working import answer_of, begin, choose
from corefcore.workspace.history import Action
from corefcore.workspace.housekeeping import move_documents, rename_annotator
from tests.workspace.exercises.lessons import RAID, STORM, VOTE, answered, set_in


@pytest.mark.parametrize(
    ("task", "document", "edit"),
    [
        (Task.FIND, RAID, edits.Start(Origin.SCRATCH, Annotation())),
        (Task.GROUP, RAID, edits.DeleteMentions(("E1",))),
        (Task.GROUP, RAID, edits.AddMention(Span.of(7, 12), "Life.Die", "")),
        (Task.GROUP, RAID, edits.SetSubtype(("E1",), "Life.Die")),
        (Task.HIERARCHY, STORM, edits.Join(("E2",), "E1")),
    ],
)
def test_what_was_handed_out_cannot_be_changed(workspace, task, document, edit):
    with pytest.raises(edits.Refusal, match="exercise"):
        answered(workspace, set_in(workspace, task, [document]), "Ann", [edit])


def test_undo_stops_at_the_start_and_students_are_apart(workspace):
    kept = set_in(workspace, Task.HIERARCHY, [STORM])
    link = edits.AddLink(Link("member", "E1", "E2"))
    answered(workspace, kept, "Ann", [link])
    answered(workspace, kept, "Bob", [link])
    (id_,) = begin(workspace, kept, "Ann")
    for _ in range(3):
        history = workspace.step(id_, "Ann", Action.UNDO)
    assert history.annotation == kept.exercise.sheets[0].given
    assert answer_of(workspace, kept, "Bob").work[0].annotation.links == (link.link,)


def test_the_student_s_copy_has_no_gold_and_its_switches_are_put_back(workspace):
    workspace.add_documents([RAID], "mine")
    kept = set_in(workspace, Task.GROUP, [RAID])
    (id_,) = begin(workspace, kept, "Ann")
    move_documents(workspace, [id_], "mine")
    with pytest.raises(CorefcoreError, match="Week 1"):
        seal_for(workspace, "Ann").refuse_editing(workspace.document(id_), workspace.setup("mine"))
    assert begin(workspace, kept, "Ann") == [id_]
    setup = workspace.setup(workspace.collection_of(id_))
    assert workspace.document(id_).annotation is None
    assert not (setup.suggests_to("Ann") or setup.shows_others_to("Ann"))


def test_the_seal_covers_the_text_in_any_form_for_all_but_the_teacher(workspace):
    workspace.add_documents([RAID, VOTE], "mine")
    kept = set_in(workspace, Task.GROUP, [RAID])
    for person in ("Ann", "me"):
        seal = seal_for(workspace, person)
        for text in (RAID.text, f"<p>{RAID.text.upper()}</p> More.", RAID.text[22:]):
            assert seal.over(text) == kept
        assert (seal.over(VOTE.text), seal.sealed_ids()) == (None, {"raid"})
        assert (seal.over_workspace(), kept.solutions_for(person)) == (kept, None)
    assert seal_for(workspace, "Tess").over(RAID.text) is None
    rename_annotator(workspace, "Tess", "Dr T")
    assert seal_for(workspace, "Dr T").over(RAID.text) is None
    set_ended(workspace, kept, True)
    assert seal_for(workspace, "Ann").over(RAID.text) is None
    assert find(workspace, kept.exercise.id).solutions_for("Ann") == kept.solutions


def test_a_student_s_own_workspace_stays_open_while_it_has_nothing_to_tell(workspace):
    exercise, _ = make_exercise(Plan("Test", Task.GROUP, graded=True), [RAID])
    keep(workspace, exercise, None)
    kept = find(workspace, exercise.id)
    begin(workspace, kept, "Ann")
    assert seal_for(workspace, "Ann").over_workspace() is None
    assert seal_for(workspace, "Bob").over_workspace() == kept
    with pytest.raises(CorefcoreError, match="Others have begun"):
        remove(workspace, kept, "Bob")
    remove(workspace, kept, "Ann")
    assert (workspace.collections(), find(workspace, exercise.id)) == (["news"], None)


def test_an_exercise_that_would_give_another_away_waits_for_it(workspace):
    finding, grouping = (set_in(workspace, task, [RAID]) for task in (Task.FIND, Task.GROUP))
    practice = set_in(workspace, Task.FIND, [RAID, VOTE], graded=False)
    unrelated = set_in(workspace, Task.GROUP, [VOTE], graded=False)
    over = seal_for(workspace, "Ann").over_exercise
    assert (over(finding), over(grouping), over(unrelated)) == (None, finding, None)
    assert over(practice) is not None


@pytest.mark.parametrize("graded", [True, False])
def test_nobody_is_the_teacher_or_a_student_by_accident(workspace, graded):
    exercise, solutions = make_exercise(Plan("Test", Task.GROUP, graded=graded), [RAID])
    with pytest.raises(CorefcoreError, match="own name"):
        keep(workspace, exercise, solutions, "me")
    assert find(workspace, exercise.id) is None
    kept = set_in(workspace, Task.GROUP, [replace(RAID, id="other")], graded)
    begin(workspace, kept, "Ann Lee")
    assert student_name(workspace, kept, " ann  lee", "me") == "Ann Lee"
    begin(workspace, kept, "Tess")
    assert student_name(workspace, kept, "tess", "Tess") == "Tess"
    with pytest.raises(CorefcoreError, match="Everyone starts as"):
        rename_annotator(workspace, "Tess", "me")
    for typed in ("Tess", "tess", "Me", " "):
        with pytest.raises(CorefcoreError, match="name"):
            student_name(workspace, kept, typed, "me")


def test_merging_two_students_mixes_none_of_their_answers(workspace):
    pairs, options = (("m1", "m2"), ("m2", "m3")), (Option("One", ""), Option("None", ""))
    asked = Questions(RAID.annotation, pairs, options, ())
    exercise, solutions = make_exercise(Plan("Test", Task.SIEVES), [RAID], lambda _: asked)
    keep(workspace, exercise, solutions)
    kept = find(workspace, exercise.id)
    for student, choices in (("Ann", {0: 0}), ("Anne", {0: 1, 1: 1})):
        begin(workspace, kept, student)
        choose(workspace, kept, student, 0, choices)
    rename_annotator(workspace, "Anne", "Ann")
    rename_annotator(workspace, "Anne", "Bea")
    made = [answer_of(workspace, kept, name).work[0].choices for name in ("Ann", "Bea")]
    assert made == [(0, -1), (1, 1)]


def test_an_answer_that_was_handed_in_here_follows_its_student_and_replaces_nobodys(workspace):
    kept = set_in(workspace, Task.GROUP, [RAID])
    for student in ("Sma", "Ann", "Anne"):
        take(workspace, kept, answer := answered(workspace, kept, student))
    take(workspace, kept, msgspec.structs.replace(answer, student="Sam", copy="elsewhere"))
    rename_annotator(workspace, "Sma", "Sam")
    rename_annotator(workspace, "Anne", "Ann")
    take(workspace, kept, answered(workspace, kept, "Sam"))
    handed = {name: (a.student, a.copy) for name, a in answers(workspace, kept).items()}
    assert handed == {
        "Ann": ("Ann", kept.copy),
        "Anne": ("Anne", kept.copy),
        "Sam": ("Sam", "elsewhere"),
        "Sam 2": ("Sam", kept.copy),
    }
