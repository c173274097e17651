"""What every page calls first.

session = shell.open_page(Screen.ERRORS)
with shell.toolbar():
    ...  # the page's own buttons, after the document picker
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn

import streamlit as st

from corefcore.ui.runtime import address, navigation, preloading, tab
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets import pickers
from corefcore.ui.widgets.layout import control_row
from corefcore.workspace.exercises.kept import Kept
from corefcore.workspace.exercises.seal import closed_by


def open_page(screen: Screen) -> Session:
    """Set the page up, follow the URL, and return what this tab has chosen."""
    preloading.first_document()
    st.set_page_config(page_title=f"{screen.title} · corefcore")
    st.html(navigation.ASSETS / "page.css")
    return tab.arrive(screen)


@contextmanager
def toolbar(document: bool = True) -> Iterator[None]:
    """One row: the document picker, whatever the block draws, the settings and the annotator.

    The page ends here if it could give away the answers to graded work.
    """
    session = tab.current()
    sealing = _sealing(session, document)
    with control_row(key="toolbar"):
        if document:
            pickers.document_picker(session)
        if not sealing:
            yield
        st.space("stretch")
        if not sealing:
            pickers.settings_menu(session, for_document=document)
        pickers.annotator_menu(session)
    if sealing:
        stop_for(sealing, "This text is part of" if document else "This screen would give away")


def _sealing(session: Session, for_document: bool) -> Kept | None:
    if for_document:
        return session.seal.over(session.document.text)
    # These two leave the sealed documents out.
    return None if session.screen in (Screen.ERRORS, Screen.LAB) else session.seal.over_workspace()


def stop_for(sealing: Kept, opening: str) -> NoReturn:
    st.info(plain(f"{opening} {closed_by(sealing)}"), icon=":material/lock:")
    if sealing.teacher:
        st.caption("If you are its teacher, change to the name that you set it under.")
    if st.button("Go to the exercise"):
        go_to(Screen.EXERCISES, exercise=sealing.exercise.id)
    st.stop()


def stop_unless_suggested(session: Session) -> None:
    if not session.suggestions_shown:
        st.info(
            "This collection hides the resolver's work, so that its annotators stay independent."
        )
        st.stop()


def go_to(
    screen: Screen,
    document: str | None = None,
    step: int | None = None,
    selection: Iterable[str] = (),
    **parameters: str,
) -> NoReturn:
    """Open a screen, at a document, step and mentions if a document is named."""
    session = tab.current()
    if document is not None:
        session.move_to(document, step, selection)
        # The steps and mentions that an analysis names are those of the resolver's own run.
        session.keep_corrections = session.screen not in (Screen.ERRORS, Screen.LAB)
    session.screen = screen
    for name, value in parameters.items():
        session.set_parameter(name, value)
    navigation.switch(screen, address.to_query(session))
