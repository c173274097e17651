"""Lab: change the sieves, and see the scores and links change."""

import streamlit as st

from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.lab.draft import current_draft, draft_controls
from corefcore.ui.screens.lab.editor import sieve_editor
from corefcore.ui.screens.lab.results import show_results
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.analysis.toolbar import subject_toolbar

session = shell.open_page(Screen.LAB)
draft = current_draft(session)
with subject_toolbar(session, offer_hoppers=False) as subject:
    draft_controls(draft)

saved = subject.run(draft.saved)
run = subject.run(draft.sieves)
subject.show_scores(run, saved.scores, f"against {subject.reference}; changes since saved")
editor, results = st.columns([4, 5])
with editor:
    sieve_editor(draft, run)
with results:
    show_results(subject, draft.saved.name, saved, run)
