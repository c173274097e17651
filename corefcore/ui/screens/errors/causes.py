"""The Errors screen's first view: what to fix first."""

from typing import Any

import streamlit as st

from corefcore.analysis.groups import (
    BY_CAUSE,
    GROUPINGS,
    Group,
    errors_csv,
    matching,
    ranked_groups,
)
from corefcore.analysis.mistakes import Cause, Kind
from corefcore.analysis.study import Run
from corefcore.analysis.tally import measures_for
from corefcore.scoring.report import verdict
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.state import bound
from corefcore.ui.widgets.analysis.browser import Pile, error_browser
from corefcore.ui.widgets.analysis.subject import Subject, System
from corefcore.ui.widgets.layout import control_row

GROUPS_SHOWN = 40


def show_causes(subject: Subject, system: System, run: Run) -> None:
    session, measures = subject.session, measures_for(run.scores, run.given)
    if not measures:
        st.info("This gold has only mentions, and they are given. Start from text to score them.")
        return
    grouping, measure = session.choice("by", GROUPINGS), session.choice("measure", measures)
    with st.spinner("Finding the errors…"):
        present = {error.kind for error in run.errors}
    kinds, words = [kind.value for kind in Kind if kind in present], session.parameter("search")
    wanted = [kind for kind in session.parameter("kinds").split(",") if kind in kinds]
    errors = matching(run.errors, wanted, words)
    hidden: dict[str, Any] = {"label_visibility": "collapsed"}
    with control_row():
        st.selectbox(
            "Group by",
            list(GROUPINGS),
            format_func=lambda name: f"By {name.lower()}",
            width=160,
            **hidden | session.bind("by", grouping),
        )
        st.selectbox(
            "Rank by",
            measures,
            format_func=lambda name: f"Gain in {name}",
            width=190,
            **hidden | session.bind("measure", measure),
        )
        st.multiselect(
            "Kinds",
            kinds,
            placeholder="All kinds of error",
            **hidden
            | bound("kinds", wanted, lambda new: session.set_parameter("kinds", ",".join(new))),
        )
        st.text_input(
            "Search",
            placeholder="Word, sieve or document",
            icon=":material/search:",
            **hidden | session.bind("search", words),
        )
        st.download_button(
            f"{len(errors):,} errors as CSV",
            lambda: errors_csv({system.name: run}, set(errors)),
            "errors.csv",
            "text/csv",
            icon=":material/download:",
            on_click="ignore",
            disabled=not errors,
        )
    with st.spinner("Scoring each fix…"):
        groups = caches.call(_groups, run, grouping, measure, tuple(wanted), words)
    about = {cause.title: cause.description for cause in Cause if grouping == BY_CAUSE}
    piles = [Pile(g.name, system, run, g.errors, about.get(g.name, ""), g.gain) for g in groups]
    grouped = {error for group in groups for error in group.errors}
    if rest := [error for error in errors if error not in grouped]:
        piles.append(Pile("All smaller groups", system, run, rest))
    empty = "No error matches the filters." if run.errors else f"No errors. {verdict(run.scores)}"
    error_browser(subject, piles, empty)


def _groups(run: Run, by: str, measure: str, kinds: tuple[str, ...], words: str) -> list[Group]:
    return ranked_groups(run, by, measure, matching(run.errors, kinds, words), GROUPS_SHOWN)
