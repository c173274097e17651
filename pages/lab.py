"""Lab: change the sieves, and see the scores and links change."""

import streamlit as st

from corefcore.analysis.evaluation import describe
from corefcore.ui import errors_choice, shell
from corefcore.ui.components import ASSETS
from corefcore.ui.errors_compare import measured, show_changes
from corefcore.ui.lab_draft import current_draft, draft_controls
from corefcore.ui.lab_editor import sieve_editor
from corefcore.ui.widgets import plain

session = shell.open_page("lab")
st.html(ASSETS / "lab.css")
draft = current_draft(session)
with errors_choice.toolbar(session, offer_hoppers=False) as subject:
    draft_controls(draft)

saved = subject.run(draft.saved)
run = subject.run(draft.sieves)
subject.show_scores(run, saved.scores, f"against {subject.reference}; changes since saved")
editor, results = st.columns([4, 5])
with editor:
    sieve_editor(draft, run)
with results:
    if "hoppers" not in subject.study.layers:
        st.info("This collection's gold has no hoppers, so it cannot judge a sieve.")
    elif run is saved:
        st.info(
            "Switch a sieve off, move it, edit its conditions or add one of your own. "
            "The links that this fixes and breaks will appear here."
        )
        errors_choice.show_notes(subject, run)
    else:
        line = st.empty()
        show_changes(subject, saved, run, "lab-changes", "No scored link has changed.")
        line.markdown(plain(f"Against {draft.saved.name}: {describe(measured(saved, run)[0])}"))
