"""Which view of which exercise shows, and the toolbar that moves between them."""

from collections.abc import Callable, Mapping

import streamlit as st

from corefcore.support.wording import shorten
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.exercises import cover, home, student, teacher
from corefcore.ui.screens.exercises.common import NEW, View, point_at, toolbar
from corefcore.ui.screens.exercises.setting import setting_form
from corefcore.ui.widgets import shell
from corefcore.workspace.exercises.classroom import handed_in
from corefcore.workspace.exercises.kept import Kept, find, students
from corefcore.workspace.exercises.records import Task
from corefcore.workspace.exercises.working import begin

Editors = Mapping[Task, Callable[[Session], None]]


def exercises(session: Session, editors: Editors) -> None:
    asked = session.parameter("exercise")
    if asked == NEW:
        setting_form(session)
    elif kept := find(services.workspace(), asked):
        _exercise(session, kept, editors)
    else:
        home.home(session, is_lost=bool(asked))


def _exercise(session: Session, kept: Kept, editors: Editors) -> None:
    workspace, exercise = services.workspace(), kept.exercise
    if sealing := session.seal.over_exercise(kept):
        with toolbar(session):
            pass
        shell.stop_for(sealing, f"“{exercise.title}” would give away")
    begun = session.annotator in students(workspace, kept)
    solutions, marks = kept.solutions_for(session.annotator), kept.may_mark(session.annotator)
    offered = {
        View.INSTRUCTIONS: True,
        View.WORK: begun,
        View.CHECK: begun and solutions is not None,
        View.HAND_IN: begun,
        View.CLASS: marks,
        View.MISTAKES: marks and bool(handed_in(workspace, kept)),
    }
    views = [view for view in View if offered[view]]
    view, sheet = View(session.choice("view", views)), 0
    with toolbar(session):
        st.markdown(f"**{plain(shorten(exercise.title, 26))}**")
        for each in views:  # buttons, since the editors take the arrow keys of a radio group
            st.button(
                each,
                type="primary" if each is view else "secondary",
                on_click=point_at,
                args=(session, exercise.id, each),
            )
        if view in (View.WORK, View.CHECK):
            sheet = _sheet_picker(session, kept)
        elif view is View.MISTAKES:
            teacher.student_picker(session, kept)
    if view is View.WORK and exercise.task in editors:
        session.keep_corrections = True  # without them, the tree would be the resolver's
        editors[exercise.task](session)
    elif view is View.WORK:
        student.predict(session, kept, sheet)
    elif view is View.CHECK and solutions:
        student.check(session, kept, solutions, sheet)
    elif view is View.HAND_IN:
        student.hand_in(session, kept)
    elif view is View.CLASS and solutions:
        teacher.class_table(kept, solutions)
    elif view is View.MISTAKES and solutions:
        teacher.mistakes(session, kept, solutions)
    else:
        cover.cover(session, kept, begun)


def _sheet_picker(session: Session, kept: Kept) -> int:
    ids, sheets = begin(services.workspace(), kept, session.annotator), kept.exercise.sheets
    if session.document_id not in ids:
        session.move_to(ids[0])
    if len(ids) > 1:
        labels = {id_: f"{n + 1} of {len(ids)}: {sheets[n].name}" for n, id_ in enumerate(ids)}
        st.selectbox(
            "Document",
            ids,
            format_func=labels.__getitem__,
            label_visibility="collapsed",
            width=220,
            **bound(f"sheet-{kept.copy}", session.document_id, session.move_to),
        )
    return ids.index(session.document_id)
