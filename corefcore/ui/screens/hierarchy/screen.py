"""The text and the tree on the page. An edit reruns this fragment alone."""

from dataclasses import replace

import msgspec
import streamlit as st

from corefcore.core.document import Link
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.hierarchy.desk import Desk, Envelope
from corefcore.ui.widgets.exports import save_dialog
from corefcore.views.hierarchy import Hierarchy, HierarchyView, hierarchy_view
from corefcore.views.pictures import Picture, hierarchy_svg, text_svg
from corefcore.views.scores import seen_note
from corefcore.workspace.live_scores import began_seen

_KEY, _DESK = "hierarchy", "hierarchy.desk"
_STYLES = ("text.css", "reading.css", "tree.css", "cards.css", "hierarchy/hierarchy.css")
_hierarchy = component("hierarchy/hierarchy.js", *_STYLES)


def hierarchy(session: Session) -> None:
    desk: Desk = st.session_state.setdefault(_DESK, Desk(session))
    _draw(session, desk, desk.history().started)


@st.fragment
def _draw(session: Session, desk: Desk, had_started: bool) -> None:
    history = desk.history()
    if history.started != had_started:
        st.rerun()  # the toolbar has a switch only for a corrected document
    own = history.corrections if history.started and session.keep_corrections else None
    trace = session.trace() if session.suggestions_shown else None
    annotation = own.annotation if own else session.trace().result
    accepted = () if own is None else annotation.links if own.wholly_checked else own.required_links
    least = session.parameter("confidence")
    source = Hierarchy(
        session.prepared().parse,
        annotation,
        session.visible_gold,
        trace,
        accepted,
        int(least[:3]) if least.isdecimal() else 0,
    )
    view = caches.call(hierarchy_view, source)
    document, model = session.document, session.resolver.model
    seen = began_seen(own, document, model) if own else model.has_seen(document)

    def edit() -> None:
        sent = st.session_state[_KEY]["edit"]
        session.accept(sent["place"])
        desk.handle(msgspec.convert(sent, Envelope))

    editable = session.keep_corrections or not history.started
    status = history.entries[-1].summary if history.entries else ""
    drawn = _hierarchy(
        {
            "view": view,
            "place": session.place(),
            "caption": session.setup.task
            or _caption(view, "Your version" if own else "The resolver"),
            "seen": seen_note(seen),
            "layer": desk.layer,
            "revision": history.revision,
            "editable": editable,
            "undo": history.undoable[-1].description if history.undoable else "",
            "redo": history.redoable[-1].description if history.redoable else "",
            "status": status if editable else "To edit, switch on “With my corrections”.",
            "reply": desk.reply,
        },
        key=_KEY,
        on_place_change=lambda: session.accept(st.session_state[_KEY]["place"]),
        on_edit_change=edit,
        on_save_change=lambda: session.accept(st.session_state[_KEY]["save"]["place"]),
    )
    if drawn["save"]:
        links = (Link(k.kind, k.parent, k.child) for k in view.links if k.status != "missing")
        shown = replace(annotation, links=tuple(links))
        text = text_svg(replace(session.document, annotation=shown), None, session.labelled)
        pictures = [Picture("Marked text", "text", text)]
        save_dialog(session, [*pictures, Picture("Hierarchy", "hierarchy", hierarchy_svg(shown))])


def _caption(view: HierarchyView, whose: str) -> str:
    if view.scores is None:
        return "With no gold to show, nothing is scored."
    hidden = f", without the {len(view.hidden)} hidden" if view.hidden else ""
    return f"{whose} against gold{hidden}"
