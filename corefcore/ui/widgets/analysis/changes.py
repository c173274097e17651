"""What differs between two runs."""

import streamlit as st

from corefcore.analysis.changes import changes
from corefcore.analysis.mistakes import Error
from corefcore.analysis.significance import Difference, differences
from corefcore.analysis.study import Run
from corefcore.ui.runtime.caches import caches
from corefcore.ui.widgets.analysis.browser import Pile, error_browser
from corefcore.ui.widgets.analysis.subject import Subject


def measured(before: Run, after: Run, measures: tuple[str, ...]) -> list[Difference]:
    with st.spinner("Resampling the documents…"):
        return caches.call(_differences, before, after, measures)


def _differences(before: Run, after: Run, measures: tuple[str, ...]) -> list[Difference]:
    return differences(before.by_document, after.by_document, measures)


def show_changes(subject: Subject, before: Run, after: Run, key: str, same: str) -> None:
    with st.spinner("Finding what changed…"):
        changed = caches.call(changes, before, after)
    piles = []
    for layer in ("Links", "Hierarchy links", "Triggers"):
        sides = (
            ("fixed", before, changed.fixed, "Errors that are gone, shown as they were."),
            ("broken", after, changed.broken, "Errors that are new."),
        )
        pair = [
            Pile(f"{layer} {verb}", run, [e for e in errors if _layer(e) == layer], about)
            for verb, run, errors, about in sides
        ]
        piles += pair if any(pile.errors for pile in pair) else []
    error_browser(subject, piles, key, same)


def _layer(error: Error) -> str:
    return "Hierarchy links" if error.link_kind else "Links" if len(error.ends) == 2 else "Triggers"
