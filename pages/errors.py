"""Errors: what to fix first, what each sieve adds, and comparisons of runs."""

import streamlit as st

from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.errors.across import (
    ACROSS,
    show_across,
    show_pooled_scores,
    spans_documents,
)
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
    ACROSS: (ACROSS, show_across),
}

session = shell.open_page(Screen.ERRORS)
with subject_toolbar(session) as subject:
    system = run_picker(session)

offered = [name for name in VIEWS if name != ACROSS or spans_documents(subject)]
view = session.choice("view", offered)
views, scores = st.columns([2, 3], vertical_alignment="center")
views.segmented_control(
    "View",
    offered,
    format_func=lambda name: VIEWS[name][0],
    required=True,
    label_visibility="collapsed",
    **session.bind("view", view),
)
run = subject.run(system)
with scores:
    if view == ACROSS:
        show_pooled_scores(subject, run)
    else:
        subject.show_scores(run, caption=f"compared with {subject.reference}")
subject.show_notes(run)
VIEWS[view][1](subject, system, run)
