"""Two small stories, and exercises on them."""

from dataclasses import replace

from corefcore.core.document import Link
from corefcore.workspace.exercises.kept import find, keep
from corefcore.workspace.exercises.setting import Plan, make_exercise
from corefcore.workspace.exercises.working import answer_of, begin
from tests.inline import marked

RAID = marked(
    "A {raid|Conflict.Attack|a} began at dawn. The {raid|Conflict.Attack|a} ended at noon. "
    "The {attack|Conflict.Attack|a} hurt nobody. Another {raid|Conflict.Attack} came on Friday.",
    "raid",
)
VOTE = marked(
    "The {vote|Personnel.Elect|a} was close. That {vote|Personnel.Elect|a} is over. "
    "Next year's {vote|Personnel.Elect} is in May.",
    "vote",
)
_STORM = marked("The {storms} came. One {gale} {felled} a pine, which {crushed} a shed.", "storm")
_LINKS = (Link("member", "m1", "m2"), Link("subevent", "m2", "m3"), Link("subevent", "m3", "m4"))
STORM = replace(_STORM, annotation=replace(_STORM.annotation, links=_LINKS))


def set_in(workspace, task, documents, graded=True, title="Week 1"):
    exercise, solutions = make_exercise(Plan(title, task, "Read it twice.", graded), documents)
    keep(workspace, exercise, solutions, "Tess")
    return find(workspace, exercise.id)


def answered(workspace, kept, student, *edits_by_sheet):
    for id_, edits in zip(begin(workspace, kept, student), edits_by_sheet, strict=False):
        for edit in edits:
            workspace.apply(id_, student, edit)
    return answer_of(workspace, kept, student)
