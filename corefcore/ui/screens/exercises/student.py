"""A student's own views: predicting sieves, checking the work, and handing it in."""

import msgspec
import streamlit as st

from corefcore.ui.runtime import services
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.exercises.common import COLUMN, STYLES, download, draw_feedback
from corefcore.views.exercises import answer_feedback, quiz
from corefcore.workspace.exercises.classroom import answers_by, take
from corefcore.workspace.exercises.files import answer_file
from corefcore.workspace.exercises.kept import Kept
from corefcore.workspace.exercises.records import Solutions
from corefcore.workspace.exercises.working import answer_of, choose, progress

_quiz = component("exercises/quiz.js", *STYLES)


def predict(session: Session, kept: Kept, sheet: int) -> None:
    workspace, student = services.workspace(), session.annotator
    key = f"quiz-{kept.copy}-{sheet}-{student.encode().hex()}"

    def save() -> None:
        made = msgspec.convert(st.session_state[key]["choices"]["made"], list[tuple[int, int]])
        choose(workspace, kept, student, sheet, dict(made))

    work = answer_of(workspace, kept, student).work[sheet]
    _quiz(quiz(kept.exercise, kept.exercise.sheets[sheet], work), key=key, on_choices_change=save)


def check(session: Session, kept: Kept, solutions: Solutions, sheet: int) -> None:
    """Only the document in hand, so that the others are not spoilt."""
    work = {sheet: answer_of(services.workspace(), kept, session.annotator).work[sheet]}
    draw_feedback(answer_feedback(kept.exercise, solutions, work, "Your answer"), key="check")


def hand_in(session: Session, kept: Kept) -> None:
    workspace, exercise, student = services.workspace(), kept.exercise, session.annotator
    answer = answer_of(workspace, kept, student)
    # Made at the click, since another tab may have gone on editing.
    file = answer_file(answer)[0], lambda: answer_file(answer_of(workspace, kept, student))[1]
    with st.container(width=COLUMN):
        st.subheader(plain(f"{answer.student}'s answer"), anchor=False)
        lines = []
        for sheet, work in zip(exercise.sheets, answer.work, strict=True):
            count, words = progress(exercise.task, work)
            lines.append(f"- {plain(sheet.name)}: {words if count else ':orange[nothing yet]'}")
        st.markdown("\n".join(lines))
        is_collected_here = bool(kept.teacher) and not kept.ended
        with st.container(horizontal=True):
            if is_collected_here and st.button("Hand in on this server", type="primary"):
                take(workspace, kept, answer)
            download("Save my answer file", file, primary=not is_collected_here)
        namesakes = answers_by(workspace, kept, student).values()
        handed = [each.work for each in namesakes if each.copy == kept.copy]
        if answer.work in handed:
            st.success("Your teacher has this answer.")
        elif handed:
            st.warning("You have changed your work since you handed it in.")
        elif not is_collected_here:
            st.caption("Send that file to your teacher. If you change your work, save it again.")
