"""The Lab's right side: what a change fixed and broke or, before any, what there is to fix."""

import streamlit as st

from corefcore.analysis.study import Run
from corefcore.ui.runtime.messages import plain
from corefcore.ui.widgets.analysis.browser import Pile, error_browser
from corefcore.ui.widgets.analysis.changes import measured, show_changes
from corefcore.ui.widgets.analysis.subject import Subject

PILES = {
    "wrong link": ("Wrong links", "A sieve made these, and gold disagrees."),
    "missed link": ("Missed links", "Gold has these, and no sieve made them."),
}


def show_results(subject: Subject, name: str, saved: Run, run: Run) -> None:
    if "hoppers" not in run.scores.layers:
        st.info("This collection’s gold has no hoppers, so it cannot judge a sieve.")
    elif run is saved:
        st.markdown("Change a sieve to see the links that it fixes and breaks.")
        # No sieve can do anything about a link to a trigger that is wrong.
        errors = [e for e in run.errors if not any(end.fault for end in e.ends)]
        piles = [
            Pile(title, run, [error for error in errors if error.kind == kind], about)
            for kind, (title, about) in PILES.items()
        ]
        error_browser(subject, piles, "lab-errors", "These sieves get every link right.")
    else:
        (difference,) = measured(saved, run, ("AVG",))
        st.markdown(plain(f"Against {name}: {difference}"))
        show_changes(subject, saved, run, "lab-changes", "No scored link has changed.")
