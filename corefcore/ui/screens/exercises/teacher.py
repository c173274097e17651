"""A teacher's views: the answers handed in, the class table, and the mistakes."""

from functools import partial

import streamlit as st

from corefcore.support.files import safe_file_name
from corefcore.support.wording import counted, some_of
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.exercises.common import download, draw_feedback
from corefcore.ui.widgets.confirm import confirmed
from corefcore.ui.widgets.tables import Cell, draw_table
from corefcore.views.exercises import answer_feedback, class_feedback
from corefcore.workspace.exercises.classroom import (
    Intake,
    Results,
    answers,
    discard,
    handed_in,
    take_files,
)
from corefcore.workspace.exercises.files import MAX_MEGABYTES
from corefcore.workspace.exercises.kept import Kept, students
from corefcore.workspace.exercises.marking import MEASURES
from corefcore.workspace.exercises.records import Solutions

_UPLOADS = "exercises.uploads"


def class_table(kept: Kept, solutions: Solutions) -> None:
    workspace, exercise = services.workspace(), kept.exercise
    results = Results(exercise, solutions, answers(workspace, kept))
    left, right = st.columns(2, gap="large", vertical_alignment="bottom")
    with left:
        intake = _uploader(kept)
    with right, st.container(horizontal=True, vertical_alignment="center"):
        if results.answers:
            download("CSV", (f"{safe_file_name(exercise.title)}.csv", results.to_csv()))
        st.caption(f"Marks are out of 100: {MEASURES[exercise.task]}.")
    with st.container():
        if intake.taken:
            st.success(f"Took {counted(len(intake.taken), 'answer')}.")
        if intake.problems:
            st.warning("\n".join(f"- {plain(problem)}" for problem in intake.problems))
        handed = {answer.student for answer in results.answers.values()}
        if working := sorted(students(workspace, kept) - handed - {kept.teacher}):
            st.caption(plain(f"Begun here, but not handed in: {some_of(working, 40)}."))
    if results.answers:
        _table(results)


def _table(results: Results) -> None:
    def row(name: str, scores: list[float], look: str = "") -> list[Cell]:
        *cells, mean = ({"text": f"{score:.1f}", "look": look} for score in scores)
        return [{"text": name, "look": look}, mean | {"look": "strong"}, *cells]

    names = ["Student", "Mean", *(sheet.name for sheet in results.exercise.sheets)]
    rows = [row(name, scores) for name, scores in results.scores.items()]
    rows.append(row(f"Class of {len(rows)}", results.class_means, "strong"))
    draw_table("class", [[{"text": name} for name in names]], rows)


def _uploader(kept: Kept) -> Intake:
    """What became of the last drop. The field is emptied, so that no file is taken twice."""
    drops: dict[str, list[Intake]] = st.session_state.setdefault(_UPLOADS, {})
    intakes = drops.setdefault(kept.copy, [])
    key = f"answers-{kept.copy}-{len(intakes)}"

    if dropped := st.file_uploader(
        "Add the students' answer files, or a zip of them",
        accept_multiple_files=True,
        key=key,
        max_upload_size=MAX_MEGABYTES,
    ):
        files = ((file.name, file.getvalue()) for file in dropped)
        intakes.append(take_files(services.workspace(), kept, files))
        st.rerun()
    return intakes[-1] if intakes else Intake()


def student_picker(session: Session, kept: Kept) -> None:
    names = ["", *handed_in(services.workspace(), kept)]
    st.selectbox(
        "Whose mistakes",
        names,
        format_func=lambda name: name or "Commonest in the class",
        label_visibility="collapsed",
        width=230,
        **session.bind("student", name := session.choice("student", names)),
    )
    if name:
        key = f"discard-{kept.copy}-{name}"
        ask = partial(st.session_state.__setitem__, key, True)
        st.button("Discard…", type="tertiary", on_click=ask, help="Take it out of the class table.")


def mistakes(session: Session, kept: Kept, solutions: Solutions) -> None:
    workspace, name = services.workspace(), session.parameter("student")
    handed = answers(workspace, kept)
    if name not in handed:
        draw_feedback(class_feedback(Results(kept.exercise, solutions, handed)), key="mistakes")
        return
    with st.container():
        if (key := f"discard-{kept.copy}-{name}") in st.session_state:
            question = f"Take {name}'s answer out of the class table?"
            confirmed(key, question, "Discard it", partial(discard, workspace, kept, name))
    work = dict(enumerate(handed[name].work))
    draw_feedback(answer_feedback(kept.exercise, solutions, work, "The answer"), key="mistakes")
