"""What every page calls first.

session = shell.open_page("errors")
with shell.toolbar():
    ...  # the page's own buttons, after the document picker
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NoReturn
from urllib.parse import quote, unquote

import streamlit as st

from corefcore.ui import navigation, pickers, services
from corefcore.ui.components import ASSETS, component
from corefcore.ui.navigation import Screen
from corefcore.ui.session import Session
from corefcore.ui.widgets import plain
from corefcore.workspace import DEFAULT_ANNOTATOR

ANNOTATOR_COOKIE = "corefcore_annotator"
_SESSION = "shell.session"
_WRITTEN_QUERY = "shell.query"
_QUERY_NAMES = ("doc", "step", "mention", "sieves", "events", "given", "genre", "headline")

_remember = component("remember", scripts=["remember.js"], styled=False)


def open_page(screen: Screen) -> Session:
    """Set the page up, follow the URL, and return what this tab has chosen."""
    navigation.ensure_routed()
    services.load_in_background()
    st.set_page_config(page_title=f"{screen.capitalize()} · corefcore")
    st.html(ASSETS / "page.css")
    session = current()
    query = {name: st.query_params[name] for name in _QUERY_NAMES if name in st.query_params}
    if query and query != st.session_state.get(_WRITTEN_QUERY):
        session.follow(query)
    session.annotator = st.query_params.pop("annotator", "").strip() or session.annotator
    if session.document_id not in (known := services.document_ids()):
        st.toast(f"This workspace has no document “{plain(session.document_id)}”.")
        session.move_to(known[0])
    write_url()
    with st.container(key="unseen"):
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
    query = st.session_state[_WRITTEN_QUERY] = current().to_query()
    others = {k: v for k, v in st.query_params.to_dict().items() if k not in _QUERY_NAMES}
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
) -> NoReturn:
    """Open a screen, at a document, step and mentions if a document is named."""
    if document is not None:
        current().move_to(document, step, selection)
    query = st.session_state[_WRITTEN_QUERY] = current().to_query()
    navigation.switch(screen, query)
