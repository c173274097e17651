"""Errors: what to fix first, Table 4, and comparisons of runs."""

from dataclasses import replace

import streamlit as st

from corefcore.ui import shell
from corefcore.ui.screens.errors.causes import show_causes
from corefcore.ui.screens.errors.choices import choices
from corefcore.ui.screens.errors.compare import show_comparison
from corefcore.ui.screens.errors.table4 import show_table4
from corefcore.ui.screens.errors.toolbar import subject_toolbar
from corefcore.ui.services import sieve_sets
from corefcore.ui.widgets import bound

VIEWS = ("What to fix", "Table 4", "Compare runs")

session = shell.open_page("errors")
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

views, scores = st.columns([1, 3], vertical_alignment="center")
view = st.query_params["view"] = chosen.view if chosen.view in VIEWS else VIEWS[0]
views.segmented_control(
    "View", VIEWS, required=True, label_visibility="collapsed", **chosen.bind("view", view)
)
run = subject.run(name)
with scores:
    subject.show_scores(run, caption=f"against {subject.reference}")
subject.show_notes(run)
if view == VIEWS[0]:
    show_causes(subject, run)
elif view == VIEWS[1]:
    show_table4(subject, run)
else:
    show_comparison(subject, name, run)
