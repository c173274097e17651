"""Lab: change the sieves, and see the scores and links change."""

import streamlit as st

from corefcore.ui.runtime.screens import Screen
from corefcore.ui.screens.lab.draft import current_draft
from corefcore.ui.screens.lab.editor import draft_controls, sieve_editor
from corefcore.ui.screens.lab.keeping import set_picker
from corefcore.ui.screens.lab.results import show_results
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.analysis.changes import rival_picker
from corefcore.ui.widgets.analysis.subject import Resolved
from corefcore.ui.widgets.analysis.toolbar import subject_toolbar
from corefcore.ui.widgets.layout import control_row

session = shell.open_page(Screen.LAB)
draft = current_draft(session)
with subject_toolbar(session, offer_hoppers=False) as subject:
    set_picker(draft)

editor, results = st.columns([5, 6])
with editor:
    draft_controls(draft)
with results, control_row():
    rival = rival_picker(subject, draft.saved.name)

# The browser draws those while the sieves run.
system = Resolved(draft.sieves, session.settings.model)
with results:
    run, other = subject.run(system), subject.run(rival)
with editor:
    sieve_editor(draft, run)
with results:
    subject.show_scores(run, other.scores, f"scored by {subject.reference}")
    subject.show_notes(run)
    show_results(subject, (rival, other), (system, run))
