"""The guided walk on the page."""

import streamlit as st

from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.components import component, load_vis
from corefcore.ui.runtime.messages import show_notices
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets import shell
from corefcore.views.page import STAGE_STYLES
from corefcore.views.replay import Replay
from corefcore.views.scenes import plan_walk

_KEY = "walk"
_walk = component("learn/walk.js", *STAGE_STYLES, "learn/walk.css")


def guided_walk(session: Session) -> None:
    shell.stop_unless_suggested(session)
    with st.container():
        run = session.replay()
        show_notices(run.prepared.notices)
    load_vis()
    _draw(run, session)


@st.fragment
def _draw(run: Replay, session: Session) -> None:
    _walk(
        {"run": run.view, "scenes": caches.call(plan_walk, run.trace), "place": session.place()},
        key=_KEY,
        on_place_change=lambda: session.accept(st.session_state[_KEY]["place"]),
    )
