"""The Errors screen's third view: two runs, what differs, and whether it could be chance."""

import streamlit as st

from corefcore.analysis.changes import unequal_terms
from corefcore.analysis.significance import Difference, p_figure
from corefcore.analysis.standings import Entry, Standings, shared_measures
from corefcore.analysis.study import Run
from corefcore.analysis.table4 import BASELINE
from corefcore.analysis.tally import METRICS
from corefcore.pipeline.sieves.config import DEFAULT_PRESET
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.errors.runs import imports_menu, show_import_problems
from corefcore.ui.widgets.analysis.changes import measured, rival_picker, show_changes
from corefcore.ui.widgets.analysis.subject import Subject, System, names_of
from corefcore.ui.widgets.layout import control_row
from corefcore.ui.widgets.tables import Cell, draw_table, heading, signed, table_downloads


def show_comparison(subject: Subject, system: System, run: Run) -> None:
    left, right = st.columns([11, 10])
    with left:
        with control_row():
            rival = rival_picker(subject, DEFAULT_PRESET if system.name == BASELINE else BASELINE)
        show_import_problems()
        other, (theirs, ours) = subject.run(rival), names_of(rival, system)
        _show_differences(subject, Entry(theirs, [other]), Entry(ours, [run]))
    with right:
        show_changes(subject, (rival, other), (system, run), "The two make the same errors.")


def _show_differences(subject: Subject, other: Entry, own: Entry) -> None:
    session, measures = subject.session, shared_measures([other, own])
    found = measured(other.whole, own.whole, tuple(measures))
    every = bool(session.parameter("metrics"))
    if reason := caches.call(unequal_terms, other.whole, own.whole):
        st.warning(plain(f"These figures do not show which is the better: {reason}."))
    elif found:
        st.markdown(f"**{plain(found[0].conclusion(other.name, own.name))}**")
    head = [
        heading("Score", "F1, from 0 to 100."),
        heading("Other", other.name),
        heading("This run", own.name),
        heading("Change"),
        heading("95% interval", "Of the change, over 1,000 resamplings of the documents."),
        heading("p", "How likely chance is to give such a change: a paired t-test by document."),
    ]
    shown = (one for one in found if every or one.measure not in METRICS)
    draw_table("differences", [head], [_difference_row(one) for one in shown])
    with control_row():
        st.toggle(
            "Every metric",
            width="stretch",
            **bound("metrics", every, lambda on: session.set_parameter("metrics", "all" * on)),
        )
        if found:
            table_downloads(lambda: Standings([other, own]).to_table(), "comparison")
        imports_menu(subject)
    for note in other.whole.notes:
        if note not in own.whole.notes:
            st.caption(plain(f"{other.name}: {note}"))


def _difference_row(difference: Difference) -> list[Cell]:
    change, interval, p = difference.change, difference.interval, difference.p
    untested = {"text": "–", "help": "A test needs equal terms, and documents that differ."}
    return [
        heading(difference.measure),
        f"{difference.first:.2f}",
        f"{difference.second:.2f}",
        signed(change),
        "{:+.2f} to {:+.2f}".format(*interval) if interval and any(interval) else untested,
        untested if p is None else p_figure(p),
    ]
