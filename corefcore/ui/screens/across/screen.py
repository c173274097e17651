"""The events on the page, and the screen's part of the toolbar."""

from functools import partial

import msgspec
import streamlit as st

from corefcore import formats
from corefcore.core.across import with_events
from corefcore.support.wording import counted
from corefcore.ui.runtime import address, services
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.progress import progress_if_slow
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.across.collection import Sources, collection_of
from corefcore.ui.screens.across.desk import Desk, Envelope
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.dialogs import dialog
from corefcore.ui.widgets.exports import show_export_warnings
from corefcore.workspace.across.log import EventLog
from corefcore.workspace.batches import Change, apply_batch
from corefcore.workspace.corrections import Origin
from corefcore.workspace.edits import Start
from corefcore.workspace.samples import SAMPLE_COLLECTION, TWO_FIRES, two_fires

_KEY, _DESK = "across", "across.desk"
_FORMATS = ("csv-events-across", "json", "conll-across", "conll-mentions")
_events = component("across/across.js", "cards.css", "across/across.css")


def across(session: Session) -> None:
    workspace = services.workspace()
    names = list(dict.fromkeys([*workspace.collections(), TWO_FIRES]))
    own = None if session.own_collection == SAMPLE_COLLECTION else session.own_collection
    wanted = (session.collection, own)
    name = next((name for name in wanted if name and name in names), TWO_FIRES)
    session.collection = session.shown_collection = name
    started = EventLog(workspace, name, session.annotator).position().started
    with shell.toolbar(document=False):
        st.selectbox(
            "Collection",
            names,
            label_visibility="collapsed",
            width=220,
            **bound("across-collection", name, partial(setattr, session, "collection")),
        )
        tools = st.container(horizontal=True, gap="xsmall", width="content")
    if not started or not workspace.document_ids(name):
        _welcome(session, name)
        return
    desk = _desk(session, name)
    with tools:
        _tools(desk)
    _draw(desk)


def _desk(session: Session, name: str) -> Desk:
    with progress_if_slow() as progress:
        collection = collection_of(Sources.of(session, name), progress)
    desk: Desk | None = st.session_state.get(_DESK)
    if desk is None or desk.collection is not collection:
        desk = st.session_state[_DESK] = Desk(session, collection)
    return desk


def _welcome(session: Session, name: str) -> None:
    workspace = services.workspace()
    is_sample = name == TWO_FIRES
    sources = Sources.of(session, name)
    st.subheader("Follow one event across documents")
    st.write(
        "Two invented warehouse fires, told by seven outlets in much the same words. "
        "Their gold is model-labelled. Your own collections come in on the Documents screen."
        if is_sample
        else f"{plain(name)} has {counted(len(sources.documents), 'document')}. Each brings your "
        "corrected hoppers if you have begun it, and otherwise the resolver's."
    )
    has_gold = sources.has_gold or (not sources.documents and not sources.blind)
    with st.container(horizontal=True):
        run = sources.suggests and st.button("Find events across documents", type="primary")
        adopt = has_gold and st.button("Start from the imported events")
        bare = st.button("Start with no links")
    if run or adopt or bare:
        if not sources.documents:
            workspace.add_documents(two_fires(), name)
        if adopt:
            _adopt(session, name)
        elif run:
            _desk(session, name).run()
        else:
            desk = _desk(session, name)
            desk.log.apply(desk.events().run([]))
        st.rerun()


def _adopt(session: Session, name: str) -> None:
    """Documents that the annotator has not begun start from their imported hoppers."""
    sources, who = Sources.of(session, name), session.annotator
    imported = {d.id: d.annotation for d in sources.documents if d.annotation}
    starts = [
        Change(id_, who, Start(Origin.IMPORTED, annotation))
        for id_, annotation in imported.items()
        if id_ not in dict(sources.layers)
    ]
    if starts:
        line = f"Started {counted(len(starts), 'document')} from the imported annotation"
        apply_batch(services.workspace(), who, line, starts)
    desk = _desk(session, name)
    desk.log.apply(desk.events().adopt(imported))


def _tools(desk: Desk) -> None:
    sources = desk.collection.sources
    if sources.suggests:
        help_ = "Join hoppers anew, new documents' too. Your corrections stay."
        if st.button("Run the sieves", icon=":material/play_arrow:", help=help_):
            desk.run()
    if st.button("Export", icon=":material/download:"):
        _export(desk)


@dialog("Export the events")
def _export(desk: Desk) -> None:
    format_name = st.selectbox("Format", _FORMATS, format_func=formats.WRITABLE.__getitem__)
    documents = with_events([*desk.collection.summaries.documents.values()], desk.events().all)
    name, content = formats.to_download(documents, format_name)
    show_export_warnings(documents, format_name)
    label = f"Download {plain(name)}"
    st.download_button(label, content, name, key=format_name, on_click="ignore", type="primary")


@st.fragment
def _draw(desk: Desk) -> None:
    def handle() -> None:
        desk.handle(msgspec.convert(st.session_state[_KEY]["request"], Envelope))

    view, position, session = desk.view(), desk.log.position(), desk.session
    drawn = _events(
        {
            "view": view,
            "query": address.to_query(session),
            "version": position.version,
            "undo": position.undo,
            "redo": position.redo,
            "status": position.last,
            "reply": desk.reply,
            "problem": desk.problem,
        },
        key=_KEY,
        on_request_change=handle,
        on_open_change=lambda: None,
    )
    if drawn["open"] and view.hopper:
        id_, mention = view.hopper
        shell.go_to(Screen.CORRECT, id_, selection=[mention], layer="", settle="", fix="")
