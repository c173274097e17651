"""The Errors screen's first view: what to fix first."""

from typing import Any

import streamlit as st

from corefcore.analysis.groups import GROUPINGS, error_rows, matching, ranked_groups
from corefcore.analysis.mistakes import Cause, Kind
from corefcore.analysis.study import Run
from corefcore.analysis.tally import measures_for
from corefcore.formats.write.tables import spreadsheet_csv
from corefcore.ui.runtime.caches import caches
from corefcore.ui.widgets.analysis.browser import Pile, error_browser
from corefcore.ui.widgets.analysis.choices import choices
from corefcore.ui.widgets.analysis.subject import Subject

GROUPS_SHOWN = 40


def show_causes(subject: Subject, run: Run) -> None:
    chosen = choices()
    measures = measures_for(run.scores, run.given)
    if not measures:
        st.info("This gold has only mentions, and they are given. Start from text to score them.")
        return
    measure = chosen.measure if chosen.measure in measures else measures[0]
    with st.spinner("Finding the errors…"):
        present = {error.kind for error in run.errors}
    kinds = [kind for kind in Kind if kind in present]
    wanted = [kind for kind in chosen.kinds if kind in kinds]
    errors = matching(run.errors, wanted, chosen.words)
    hidden: dict[str, Any] = {"label_visibility": "collapsed"}
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.selectbox(
            "Group by",
            list(GROUPINGS),
            format_func=lambda name: f"By {name.lower()}",
            width=170,
            **hidden | chosen.bind("grouping"),
        )
        st.selectbox(
            "Rank by",
            measures,
            format_func=lambda name: f"Gain in {name}",
            width=220,
            **hidden | chosen.bind("measure", measure),
        )
        st.multiselect(
            "Kinds",
            kinds,
            placeholder="All kinds of error",
            **hidden | chosen.bind("kinds", wanted),
        )
        st.text_input(
            "Search",
            placeholder="Trigger, subtype, sieve or document",
            icon=":material/search:",
            **hidden | chosen.bind("words"),
        )
        st.download_button(
            f"{len(errors):,} errors as CSV",
            lambda: spreadsheet_csv(error_rows(run, errors)),
            "errors.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
            disabled=not errors,
        )
    with st.spinner("Scoring each fix…"):
        groups = caches.call(
            ranked_groups, run, chosen.grouping, measure, tuple(errors), GROUPS_SHOWN
        )
    about = {cause.title: cause.description for cause in Cause if chosen.grouping == "Cause"}
    piles = [Pile(g.name, run, g.errors, about.get(g.name, ""), g.gain) for g in groups]
    grouped = {error for group in groups for error in group.errors}
    if rest := [error for error in errors if error not in grouped]:
        piles.append(Pile("All smaller groups", run, rest))
    empty = "No error matches the filters." if run.errors else "No errors: this run equals gold."
    error_browser(subject, piles, "errors-causes", empty, f"{measure} if fixed")
