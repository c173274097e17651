"""Errors: what to fix first, what each sieve adds, and comparisons of runs."""

import streamlit as st

from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.errors.causes import show_causes
from corefcore.ui.screens.errors.compare import show_comparison
from corefcore.ui.screens.errors.runs import run_picker
from corefcore.ui.screens.errors.table4 import show_table4
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.analysis.toolbar import subject_toolbar

VIEWS = {
    "What to fix": ("What to fix", show_causes),
    "Table 4": ("Sieve by sieve", show_table4),
    "Compare runs": ("Compare runs", show_comparison),
}

session = shell.open_page(Screen.ERRORS)
with subject_toolbar(session) as subject:
    system = run_picker(session)

view = session.choice("view", VIEWS)
views, scores = st.columns([2, 3], vertical_alignment="center")
views.segmented_control(
    "View",
    list(VIEWS),
    format_func=lambda name: VIEWS[name][0],
    required=True,
    label_visibility="collapsed",
    **session.bind("view", view),
)
run = subject.run(system)
with scores:
    subject.show_scores(run, caption=f"compared with {subject.reference}")
subject.show_notes(run)
VIEWS[view][1](subject, system, run)
