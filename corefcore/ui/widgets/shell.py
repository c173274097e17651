"""What every page calls first.

session = shell.open_page(Screen.ERRORS)
with shell.toolbar():
    ...  # the page's own buttons, after the document picker
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn
from urllib.parse import quote, unquote

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from corefcore.ui.runtime import navigation, services
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import QUERY_NAMES, Session
from corefcore.ui.widgets import pickers
from corefcore.workspace import DEFAULT_ANNOTATOR

ANNOTATOR_COOKIE = "corefcore_annotator"
_SESSION = "shell.session"

_remember = component("remember.js")


def open_page(screen: Screen) -> Session:
    """Set the page up, follow the URL, and return what this tab has chosen."""
    navigation.ensure_routed()
    services.load_in_background()
    st.set_page_config(page_title=f"{screen.title} · corefcore")
    st.html(navigation.ASSETS / "page.css")
    # The URL that comes with any other rerun may lag behind the session.
    run = get_script_run_ctx()
    arriving = _SESSION not in st.session_state or (run is not None and run.is_history_navigation)
    session = current()
    session.screen = screen
    if arriving and any(name in st.query_params for name in QUERY_NAMES):
        session.follow(st.query_params.to_dict())
    session.annotator = st.query_params.pop("annotator", "").strip() or session.annotator
    if session.document_id not in (known := services.document_ids()):
        session.messages.append(f"This workspace has no document “{session.document_id}”.")
        session.move_to(known[0])
    write_url()
    with st.container(key="unseen"):
        while session.messages:
            st.toast(plain(session.messages.pop(0)), duration="long")
        _remember(data={"name": ANNOTATOR_COOKIE, "value": quote(session.annotator)})
    return session


def current() -> Session:
    """This tab's session; for callbacks and fragments."""
    if _SESSION not in st.session_state:
        remembered = st.context.cookies.get(ANNOTATOR_COOKIE)
        name = unquote(remembered).strip() if isinstance(remembered, str) else ""
        st.session_state[_SESSION] = Session(annotator=name or DEFAULT_ANNOTATOR)
    session: Session = st.session_state[_SESSION]
    return session


def write_url() -> None:
    """Make the address bar name the session's place. A page's own parameters stay."""
    query = current().to_query()
    others = {k: v for k, v in st.query_params.to_dict().items() if k not in QUERY_NAMES}
    if st.query_params.to_dict() != query | others:
        st.query_params.from_dict(query | others)


@contextmanager
def toolbar(document: bool = True) -> Iterator[None]:
    """One row: the document picker, whatever the block draws, the settings and the annotator."""
    session = current()
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"):
        if document:
            pickers.document_picker(session)
        yield
        st.space("stretch")
        pickers.settings_menu(session, for_document=document)
        pickers.annotator_menu(session)


def go_to(
    screen: Screen,
    document: str | None = None,
    step: int | None = None,
    selection: Iterable[str] = (),
    **parameters: str,
) -> NoReturn:
    """Open a screen, at a document, step and mentions if a document is named."""
    if document is not None:
        session = current()
        session.move_to(document, step, selection)
        # The steps and mentions that an analysis names are those of the resolver's own run.
        session.keep_corrections = session.screen not in (Screen.ERRORS, Screen.LAB)
    navigation.switch(screen, current().to_query() | parameters)
