"""The Hierarchy screen's tree."""

import streamlit as st

from corefcore.core.document import Annotation
from corefcore.language.parse import Parse
from corefcore.pipeline.trace import Trace
from corefcore.support.memo import Memo
from corefcore.ui import graphs
from corefcore.ui.components import component
from corefcore.ui.screens.hierarchy.view import hierarchy_view
from corefcore.ui.session import Session
from corefcore.ui.text_view import Json

_KEY = "hierarchy"
_SCRIPTS = ("scores.js", "graph.js", "run.js", "cards.js", "place.js", "hierarchy/hierarchy.js")

_tree = component("hierarchy", _SCRIPTS, ["stage.css", "cards.css", "hierarchy/hierarchy.css"])
_views: Memo[Json] = Memo(64)


def hierarchy_tree(
    session: Session,
    parse: Parse,
    annotation: Annotation,
    gold: Annotation | None,
    trace: Trace | None,
    caption: str,
) -> None:
    """A click selects a hopper's mention; on an edge, the parent's and then the child's."""
    key = (parse, annotation, gold, trace)
    view = _views.get(key, lambda: hierarchy_view(*key))
    graphs.load_vis()
    _tree(
        key=_KEY,
        data={"view": view, "place": session.place(), "caption": caption},
        on_place_change=lambda: session.accept(st.session_state[_KEY]["place"]),
    )
