"""Errors: what to fix first, Table 4, and comparisons of runs."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from corefcore.analysis.study import Run
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.services import sieve_sets
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.errors.causes import show_causes
from corefcore.ui.screens.errors.compare import show_comparison
from corefcore.ui.screens.errors.table4 import show_table4
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.analysis.choices import choices
from corefcore.ui.widgets.analysis.toolbar import subject_toolbar

session = shell.open_page(Screen.ERRORS)
chosen = choices()


def choose_run(name: str) -> None:
    chosen.imported = "" if name in sieve_sets() else name
    if not chosen.imported:
        session.change_settings(replace(session.settings, sieves=name))


with subject_toolbar(session) as subject:
    names = subject.run_names()
    name = chosen.imported if chosen.imported in names else session.sieves.name
    st.selectbox(
        "Run",
        names,
        format_func=lambda run: f"Run: {run}",
        label_visibility="collapsed",
        width=200,
        **bound("errors-run", name, choose_run),
    )

shows: dict[str, Callable[[Run], None]] = {
    "What to fix": lambda run: show_causes(subject, run),
    "Table 4": lambda run: show_table4(subject, run),
    "Compare runs": lambda run: show_comparison(subject, name, run),
}
views, scores = st.columns([1, 3], vertical_alignment="center")
view = st.query_params["view"] = chosen.view if chosen.view in shows else next(iter(shows))
views.segmented_control(
    "View", shows, required=True, label_visibility="collapsed", **chosen.bind("view", view)
)
run = subject.run(name)
with scores:
    subject.show_scores(run, caption=f"against {subject.reference}")
subject.show_notes(run)
shows[view](run)
