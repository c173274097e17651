"""This browser tab's session, and its address."""

from urllib.parse import unquote

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from corefcore.ui.runtime import address, services
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.workspace import DEFAULT_ANNOTATOR

ANNOTATOR_COOKIE = "corefcore_annotator"
_KEY, _SESSION, _ASSUMED = "tab", "tab.session", "tab.assumed-annotator"

_tab = component("tab.js")


def current() -> Session:
    session: Session = st.session_state[_SESSION]
    return session


def arrive(screen: Screen) -> Session:
    """Follows the address in a new tab and after Back. In any other run it may lag behind."""
    run, query, problems = get_script_run_ctx(), st.query_params.to_dict(), []
    if new := _SESSION not in st.session_state:
        named = query.get(address.ANNOTATOR, "").strip()
        cookie = st.context.cookies.get(ANNOTATOR_COOKIE)
        remembered = unquote(cookie).strip() if isinstance(cookie, str) else ""
        session = Session(annotator=named or remembered or DEFAULT_ANNOTATOR)
        st.session_state[_ASSUMED] = not named
    else:
        session = current()
        # Not in a callback, which the next click could cut short.
        if report := st.session_state.get(_KEY, {}).get("place"):
            session.accept(report)
    session.screen = screen
    if new or (run is not None and run.is_history_navigation):
        problems = address.follow(session, query)
    st.session_state[_SESSION] = session
    if session.document_id not in (known := services.document_ids()):
        problems.append(f"This workspace has no document “{session.document_id}”.")
        session.move_to(known[0])
    write_address()
    with st.container(key="unseen"):
        name = {"cookie": ANNOTATOR_COOKIE, "annotator": session.annotator}
        _tab(name | {"assumed": st.session_state[_ASSUMED]}, key=_KEY, on_place_change=lambda: None)
        for problem in problems:
            st.toast(plain(problem), icon=":material/link_off:", duration="infinite")
        while session.messages:
            st.toast(plain(session.messages.pop(0)), duration="long")
    return session


def write_address() -> None:
    """tab.js hides the annotator from the address bar. A tab that reconnects still sends it."""
    query = address.to_query(current()) | {address.ANNOTATOR: current().annotator}
    if st.query_params.to_dict() != query:
        st.query_params.from_dict(query)
