"""The editor on the page, and its part of the toolbar."""

import secrets

import msgspec
import streamlit as st

from corefcore.support.wording import shorten
from corefcore.ui.runtime import address, services
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.navigation import COMPARE_VIEW
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.correct.desk import neighbour
from corefcore.ui.widgets import shell
from corefcore.views.correct.payloads import Opening
from corefcore.workspace.layers import layers_from_query
from corefcore.workspace.samples import collection_of

_KEY, _NAME, _FIXES = "editor", "correct.session", "correct.fixes"
_SETTINGS = ("model", "sieves", "events", "given", "genre", "headline")

_editor = component("correct/component.js", "text.css", "correct/editor.css")


class _Report(msgspec.Struct):
    """Where the editor has gone by itself, so that the toolbar and other screens can follow."""

    session: str
    moves: int
    document: str
    selection: tuple[str, ...]
    fix: str


def editor(session: Session) -> None:
    name = st.session_state.setdefault(_NAME, secrets.token_hex(8))

    def follow() -> None:
        report = msgspec.convert(st.session_state[_KEY].get("place"), _Report | None)
        if report and (report.session, report.moves) == (name, session.moves):
            session.document_id, session.selection = report.document, report.selection
            session.set_parameter("fix", report.fix)

    fix, document_id = st.session_state.get(_FIXES, ("", ""))
    if fix == session.parameter("fix") and document_id != session.document_id:
        session.set_parameter("fix", "")  # it was about the document before
    st.session_state[_FIXES] = session.parameter("fix"), session.document_id
    query = address.to_query(session)
    settings = {key: query[key] for key in _SETTINGS if key in query}
    if settings.keys() & {"genre", "headline"}:
        settings["doc"] = session.document_id
    opening = Opening(
        name,
        session.moves,
        session.document_id,
        session.annotator,
        _layer(session),
        session.selection,
        settings,
        layers_from_query(session.parameter("settle")),
        session.parameter("fix"),
        services.workspace().is_blind(session.annotator),
    )
    _editor(opening, key=_KEY, on_place_change=follow)


def tools(session: Session) -> None:
    """The neighbouring documents, where work stopped, whose layer is open, and blindness."""
    workspace, annotator, layer = services.workspace(), session.annotator, _layer(session)

    for step, icon, name in ((-1, "chevron_left", "Previous"), (1, "chevron_right", "Next")):
        other = neighbour(session.document_id, layer, step)
        st.button(
            f":material/{icon}:",
            key=f"correct-{name.lower()}",
            help=f"{name} document. Key: {plain('[' if step < 0 else ']')}",
            disabled=other is None,
            on_click=session.move_to,
            args=(other,),
        )
    last = workspace.last_edited(layer)
    if layer != annotator:
        settling = session.parameter("settle")
        label = "Stop adjudicating" if settling else "Back to my own layer"
        st.markdown(
            f":orange-badge[:material/layers: {plain(shorten(layer, 24))}]",
            help="The layer that you are editing.",
        )
        if st.button(label):
            session.parameters.pop(Screen.CORRECT)
            if settling:
                session.collection = collection_of(workspace, session.document_id)
                shell.go_to(Screen.DOCUMENTS, view=COMPARE_VIEW, layers=settling, into=layer)
            st.rerun()
        return
    if last not in (None, session.document_id) and session.corrections() is None:
        label = f"Back to {plain(shorten(str(last), 24))}"
        st.button(label, help="The last one you edited.", on_click=session.move_to, args=(last,))
    setup = workspace.setup(collection_of(workspace, session.document_id))
    if session.document.annotation is not None and setup.shows_gold_to(annotator):
        st.toggle(
            "Hide gold",
            help="For blind annotation. It stays on for this annotator until switched off.",
            **bound(
                "blind",
                workspace.is_blind(annotator),
                lambda on: workspace.set_blind(annotator, on),
            ),
        )


def _layer(session: Session) -> str:
    """The annotator's own, unless they came to adjudicate, or to edit another's."""
    workspace = services.workspace()
    setup = workspace.setup(collection_of(workspace, session.document_id))
    asked = session.parameter("layer").strip()
    return asked if asked and setup.shows_others_to(session.annotator) else session.annotator
