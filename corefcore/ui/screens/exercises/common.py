"""What the views share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import StrEnum
from typing import NoReturn

import streamlit as st

from corefcore.core.document import Document
from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets import pickers
from corefcore.ui.widgets.layout import control_row
from corefcore.workspace import DEFAULT_ANNOTATOR
from corefcore.workspace.exercises.questions import Questions, questions_about
from corefcore.workspace.exercises.records import MAX_NAME, TASK_TITLES, Task

NEW = "new"
COLUMN = 720
STYLES = ("text.css", "reading.css", "tree.css", "cards.css", "exercises/exercises.css")
draw_feedback = component("exercises/feedback.js", *STYLES)


class View(StrEnum):
    INSTRUCTIONS = "Instructions"
    WORK = "Work"
    CHECK = "Check"
    HAND_IN = "Hand in"
    CLASS = "Class"
    MISTAKES = "Mistakes"


def point_at(session: Session, exercise: str = "", view: str = "") -> None:
    session.parameters[session.screen] = {"exercise": exercise, "view": view}


def go(session: Session, exercise: str = "", view: str = "") -> NoReturn:
    point_at(session, exercise, view)
    st.rerun()


@contextmanager
def toolbar(session: Session, back: bool = True) -> Iterator[None]:
    with control_row(key="toolbar"):
        if back:
            st.button("All", icon=":material/arrow_back:", on_click=point_at, args=(session,))
        yield
        st.space("stretch")
        pickers.annotator_menu(session)


def name_field(session: Session, help_: str) -> str:
    own = "" if session.annotator == DEFAULT_ANNOTATOR else session.annotator
    return st.text_input("Your name", own, MAX_NAME, help=help_, width=280)


def summary(task: Task, documents: Sequence[object], kind: str = "practice") -> str:
    return f"{TASK_TITLES[task]} · {counted(len(documents), 'document')} · {kind}"


def asker(session: Session) -> Callable[[Document], Questions]:
    def ask(document: Document) -> Questions:
        resolver = services.resolver(session.settings_for(document.id))
        return questions_about(document, resolver, session.sieves)

    return ask


def download(
    label: str,
    file: tuple[str, bytes | Callable[[], bytes]],
    primary: bool = False,
    help_: str = "",
) -> None:
    st.download_button(
        label,
        file[1],
        file[0],
        icon=":material/download:",
        type="primary" if primary else "secondary",
        help=help_ or None,
        on_click="ignore",
    )
