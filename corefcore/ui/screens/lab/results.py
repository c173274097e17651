"""The Lab's right side: what a change fixed and broke or, before any, what there is to fix."""

import streamlit as st

from corefcore.analysis.changes import unequal_terms
from corefcore.analysis.mistakes import Kind
from corefcore.analysis.study import Run
from corefcore.analysis.tally import AVG
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.messages import plain
from corefcore.ui.widgets.analysis.browser import Pile, error_browser
from corefcore.ui.widgets.analysis.changes import measured, show_changes
from corefcore.ui.widgets.analysis.subject import Subject, System

PILES = {
    Kind.WRONG_LINK: (
        "Wrong links",
        "A sieve made these between right triggers, and gold disagrees. The sieves’ own figures "
        "also count links to wrong triggers, which the Errors screen lists.",
    ),
    Kind.MISSED_LINK: ("Missed links", "Gold has these, and no sieve made them."),
}


def show_results(subject: Subject, other: tuple[System, Run], own: tuple[System, Run]) -> None:
    before, run = other[1], own[1]
    if "hoppers" not in run.scores.layers:
        st.info("This collection’s gold has no hoppers, so it cannot judge a sieve.")
    elif run is before:
        st.markdown("Change a sieve to see the links that it fixes and breaks.")
        # No sieve can do anything about a link to a trigger that is wrong.
        errors = [e for e in run.errors if not any(end.fault for end in e.ends)]
        piles = [
            Pile(title, *own, [error for error in errors if error.kind is kind], about)
            for kind, (title, about) in PILES.items()
        ]
        error_browser(subject, piles, "No link between right triggers is wrong or missed.")
    else:
        (difference,) = measured(before, run, (AVG,))
        reason = caches.call(unequal_terms, before, run)
        st.markdown(plain(f"Change: {difference}" + (f". Not tested: {reason}." if reason else "")))
        show_changes(subject, other, own, "No scored link has changed.")
