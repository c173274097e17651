"""The list of exercises: those in this workspace, a file to open, and the ready ones."""

import streamlit as st

from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import errors_shown, plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.exercises.common import (
    NEW,
    asker,
    go,
    name_field,
    point_at,
    summary,
    toolbar,
)
from corefcore.workspace.exercises.files import MAX_MEGABYTES, read_exercise
from corefcore.workspace.exercises.kept import all_kept, keep, own_name
from corefcore.workspace.exercises.ready import READY, ready_exercise
from corefcore.workspace.exercises.records import Task


def home(session: Session, is_lost: bool) -> None:
    with toolbar(session, back=False):
        st.button("Set an exercise", icon=":material/add:", on_click=point_at, args=(session, NEW))
    if is_lost:
        st.info("This workspace does not have the exercise in that link. Open its file below.")
    here = all_kept(services.workspace())
    own, ready = st.columns(2, gap="large")
    with own, errors_shown():
        st.subheader("Your exercises", anchor=False)
        for kept in here:
            exercise = kept.exercise
            caption = summary(exercise.task, exercise.sheets, kept.kind)
            if _row(exercise.title, caption, kept.copy):
                go(session, exercise.id)
        _open_file(session)
    with ready, errors_shown():
        st.subheader("Ready to practise", anchor=False)
        for plan, documents in READY.items():
            if _row(plan.title, summary(plan.task, documents), plan.task):
                with st.spinner("Running the sieves…" if plan.task is Task.SIEVES else "Opening…"):
                    exercise, solutions = ready_exercise(plan, asker(session))
                keep(services.workspace(), exercise, solutions)
                go(session, exercise.id)


def _row(title: str, caption: str, key: str) -> bool:
    left, right = st.columns([2, 3], vertical_alignment="center")
    right.caption(caption)
    return left.button(plain(title), key=f"exercise-{key}", width="stretch")


def _open_file(session: Session) -> None:
    file = st.file_uploader("Open an exercise file", max_upload_size=MAX_MEGABYTES)
    if file is None:
        return
    found, teacher = read_exercise(file.name, file.getvalue()), ""
    if found.exercise.graded and found.solutions:
        with st.form("teacher", border=False):
            st.write("This is the teacher's copy. Its solutions will show under this name only.")
            teacher = name_field(session, "Students who share this server must not use it.")
            if not st.form_submit_button("Open as its teacher", type="primary"):
                return
        session.annotator = teacher = own_name(teacher)
    keep(services.workspace(), found.exercise, found.solutions, teacher)
    go(session, found.exercise.id)
