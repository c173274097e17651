"""The stepping view."""

import streamlit as st

from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.sieves.saving import save_step
from corefcore.views.page import STEPPER_STYLES
from corefcore.views.replay import Replay

_KEY = "stepper"
_stepper = component("stepper/component.js", *STEPPER_STYLES)


@st.fragment
def stepper(run: Replay, session: Session) -> None:
    """Steps happen in the browser. It reports them, and asks for nothing but "why not?"."""
    pair = [id_ for id_ in session.selection if id_ in run.trace.start.by_id][:2]
    answer = {"pair": pair, "verdicts": run.why_not(*pair)} if len(set(pair)) == 2 else None
    drawn = _stepper(
        key=_KEY,
        data={"run": run.view, "place": session.place(), "whyNot": answer},
        on_place_change=lambda: session.accept(st.session_state[_KEY]["place"]),
        on_save_change=lambda: session.accept(st.session_state[_KEY]["save"]["place"]),
    )
    if drawn["save"]:
        save_step(run, session)
