"""An exercise's first page: its instructions, the way in, and the files to hand out."""

import re
from functools import partial
from urllib.parse import urljoin

import streamlit as st

from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import errors_shown, plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.exercises.common import View, download, go, name_field, summary
from corefcore.ui.widgets.confirm import confirmed
from corefcore.views.guidelines import guidelines_html
from corefcore.workspace.exercises import kept as shelf
from corefcore.workspace.exercises.files import students_file, teachers_file
from corefcore.workspace.exercises.kept import Kept
from corefcore.workspace.exercises.marking import MEASURES
from corefcore.workspace.exercises.records import Solutions, Task
from corefcore.workspace.exercises.working import begin

_HOW = {
    Task.FIND: "Click a word and press `a`, or press `a` and type it. `x` deletes and `u` undoes.",
    Task.GROUP: "`→` goes to the next mention, a number moves it to that hopper, and `s` splits it "
    "off. `u` undoes.",
    Task.HIERARCHY: "Drag an event onto its whole. Or go to it with `↓`, press `p` (part of) or "
    "`i` (member of), go to the whole, and press `Enter`.",
    Task.SIEVES: "A number answers, and `←` and `→` move between the pairs.",
}


def cover(session: Session, kept: Kept, begun: bool) -> None:
    exercise, workspace = kept.exercise, services.workspace()
    left, right = st.columns([3, 2], gap="large")
    with left, errors_shown():
        st.subheader(plain(exercise.title), anchor=False)
        by = f" · set by {kept.teacher}" if kept.teacher and not kept.is_open_for_grades else ""
        st.caption(plain(summary(exercise.task, exercise.sheets, kept.kind) + by))
        st.markdown(f"**{exercise.prompt(exercise.sheets[0])}**")
        if exercise.instructions:
            st.html(guidelines_html(exercise.instructions))
        st.markdown(re.sub(r"`(.+?)`", r":gray-badge[\1]", _HOW[exercise.task]))
        st.caption(f"The mark is {MEASURES[exercise.task]}.")
        with st.form("begin", border=False):
            name = name_field(session, "Your work is saved, and handed in, under this name.")
            pressed = st.form_submit_button("Continue" if begun else "Begin", type="primary")
        if pressed:
            was = session.annotator
            session.annotator = name = shelf.student_name(workspace, kept, name, was)
            if name != was and name in shelf.students(workspace, kept):
                session.messages.append(f"{name} has begun already. If not you, add to your name.")
                go(session, exercise.id)
            if not session.seal.over_exercise(kept):
                begin(workspace, kept, session.annotator)
            go(session, exercise.id, View.WORK)
    with right:
        if kept.solutions and kept.may_mark(session.annotator):
            with st.expander("Hand it out", expanded=bool(kept.teacher)):
                _hand_out(kept, kept.solutions)
        if shelf.may_remove(workspace, kept, session.annotator):
            _remove(session, kept)


def _hand_out(kept: Kept, solutions: Solutions) -> None:
    exercise = kept.exercise
    download("File for students", students_file(exercise, solutions), primary=bool(kept.teacher))
    st.caption("Or send this link to those who have opened the server's own, with its token:")
    link = urljoin(st.context.url or "", f"exercises?exercise={exercise.id}")
    st.code(link, language=None, wrap_lines=True)
    if not exercise.graded:
        return
    with st.container(horizontal=True):
        help_ = "Not for students. It lets you mark in another workspace."
        download("Copy with solutions", teachers_file(exercise, solutions), help_=help_)
        st.button(
            "Reopen" if kept.ended else "End the exercise",
            help="Once it has ended, students on this server can check their work, see its texts "
            "on other screens, and no longer hand in.",
            on_click=shelf.set_ended,
            args=(services.workspace(), kept, not kept.ended),
        )
    texts = {sample.text for sample in services.samples().values()}
    if samples := sum(sheet.text in texts for sheet in exercise.sheets):
        st.caption(
            f"It uses {counted(samples, 'sample')}, whose gold ships in every copy of corefcore. "
            "The app hides it, but for marks that count, set your own texts."
        )


def _remove(session: Session, kept: Kept) -> None:
    key = f"remove-{kept.copy}"

    def remove() -> None:
        shelf.remove(services.workspace(), kept, session.annotator)
        session.move_to(services.document_ids()[0])
        session.parameters.pop(session.screen)

    ask = partial(st.session_state.__setitem__, key, True)
    st.button("Remove…", type="tertiary", icon=":material/delete:", on_click=ask)
    if key in st.session_state:
        whose = "everyone's work and answers" if kept.may_mark(session.annotator) else "your work"
        confirmed(key, f"Remove this exercise, with {whose}?", "Remove it", remove)
