"""The Hierarchy screen's tree."""

import streamlit as st

from corefcore.core.document import Annotation
from corefcore.language.parse import Parse
from corefcore.pipeline.trace import Trace
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.session import Session
from corefcore.views.hierarchy import hierarchy_view

_KEY = "hierarchy"

_tree = component("hierarchy/hierarchy.js", "stage.css", "cards.css", "hierarchy/hierarchy.css")


def hierarchy_tree(
    session: Session,
    parse: Parse,
    annotation: Annotation,
    gold: Annotation | None,
    trace: Trace | None,
    caption: str,
) -> None:
    """A click selects a hopper's mention; on an edge, the parent's and then the child's."""
    view = caches.call(hierarchy_view, parse, annotation, gold, trace)
    _tree(
        key=_KEY,
        data={"view": view, "place": session.place(), "caption": caption},
        on_place_change=lambda: session.accept(st.session_state[_KEY]["place"]),
    )
