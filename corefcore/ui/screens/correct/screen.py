"""The editor on the page. A key press reruns this fragment alone."""

import streamlit as st

from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import shorten
from corefcore.ui.runtime import background, services
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.navigation import COMPARE_VIEW
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.correct.desk import Desk
from corefcore.ui.screens.correct.requests import Request
from corefcore.ui.screens.correct.view import editor_view
from corefcore.ui.widgets import shell

_KEY, _DESK, _HANDLED = "editor", "correct.desk", "correct.handled"
# Out of the flow, so that a progress bar never pushes the text down.
_FLOATING_PROGRESS = """<style>div:has(> .st-key-progress) {
  position: absolute; z-index: 2; left: 35%; width: 30%; top: -3rem;
}</style>"""

_editor = component("correct/editor.js", "text.css", "correct/editor.css")


def editor(session: Session) -> None:
    st.html(_FLOATING_PROGRESS)
    _exchange(session)


@st.fragment
def _exchange(session: Session) -> None:
    layer = [session.document_id, session.annotator]
    desk: Desk | None = st.session_state.get(_DESK)
    arriving = desk is None or [desk.document_id, desk.annotator] != layer
    if desk is None or arriving:
        desk = st.session_state[_DESK] = Desk(session, session.document_id, session.annotator)
    request: Request = (st.session_state.get(_KEY) or {}).get("request") or {}
    # Streamlit repeats the last request with every rerun, long after it was dealt with.
    fresh = request.get("layer") == layer and request["id"] != st.session_state.get(_HANDLED)
    try:
        with st.container(key="progress"):
            if arriving:
                _resolve_ahead(session)
            if fresh:
                _handle(session, desk, request)
        idle = not fresh or request["op"] == "sync"
        data = editor_view(desk, request["have"] if fresh else {}, idle)
    except CorefcoreError as error:
        data = {"unreadable": str(error), "layer": layer, "reply": desk.reply}
    _editor(key=_KEY, data=data, on_request_change=lambda: None)


def tools(session: Session) -> None:
    """The toolbar's part: the neighbouring documents, where work stopped, and blindness."""
    workspace, annotator = services.workspace(), session.annotator
    for step, icon, name in ((-1, "chevron_left", "Previous"), (1, "chevron_right", "Next")):
        neighbour = _neighbour(session.document_id, step)
        st.button(
            f":material/{icon}:",
            key=f"correct-{name.lower()}",
            help=f"{name} document. Key: {plain('[' if step < 0 else ']')}",
            disabled=neighbour is None,
            on_click=session.move_to,
            args=(neighbour,),
        )
    last = workspace.last_edited(annotator)
    if last not in (None, session.document_id) and session.corrected() is None:
        label = f"Back to {plain(shorten(str(last), 24))}"
        st.button(label, help="The last one you edited.", on_click=session.move_to, args=(last,))
    if (earlier := session.before_adjudicating) not in ("", annotator):
        if st.button(f"Stop adjudicating; be {plain(shorten(earlier, 16))} again"):
            session.annotator, session.before_adjudicating = earlier, ""
            shell.go_to(Screen.DOCUMENTS, view=COMPARE_VIEW)
    elif session.document.annotation is not None:
        st.session_state["correct-blind"] = workspace.is_blind(annotator)
        st.toggle(
            "Hide gold",
            key="correct-blind",
            help="For blind annotation. It stays on for this annotator until switched off.",
            on_change=lambda: workspace.set_blind(annotator, st.session_state["correct-blind"]),
        )


def _handle(session: Session, desk: Desk, request: Request) -> None:
    session.selection = tuple(request["selection"])
    if request["op"] != "open":
        desk.handle(request)
    elif neighbour := _neighbour(session.document_id, request["step"]):
        session.move_to(neighbour)
    else:
        end = "first" if request["step"] < 0 else "last"
        desk.reply = {"id": request["id"], "message": f"This is the collection's {end} document."}
    st.session_state[_HANDLED] = request["id"]
    if request["op"] in ("open", "start"):
        st.rerun()  # these two change the toolbar as well


def _neighbour(document_id: str, step: int) -> str | None:
    workspace = services.workspace()
    if document_id in services.samples():
        ids = list(services.samples())
    else:
        ids = workspace.document_ids(workspace.collection_of(document_id))
    index = ids.index(document_id) + step
    return ids[index] if 0 <= index < len(ids) else None


def _resolve_ahead(session: Session) -> None:
    workspace = services.workspace()
    for id_ in (_neighbour(session.document_id, 1), session.document_id):
        if id_ and (id_ not in workspace or workspace.status(id_, session.annotator) == "new"):
            background.resolve_ahead(services.document(id_), session.settings, session.sieves)
