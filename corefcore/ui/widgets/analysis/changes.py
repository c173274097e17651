"""Two runs: the choice of the other one, and what differs between them."""

from dataclasses import replace

import streamlit as st

from corefcore.analysis.changes import changes, unequal_gold
from corefcore.analysis.mistakes import Error
from corefcore.analysis.significance import Difference
from corefcore.analysis.standings import Entry, compared
from corefcore.analysis.study import Run
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets.analysis.browser import Pile, error_browser
from corefcore.ui.widgets.analysis.subject import Imported, Resolved, Subject, System, all_systems
from corefcore.workspace import shelf

RIVAL, RIVAL_MODEL = "with", "with_model"


def compare_with_run(session: Session, key: str) -> None:
    session.parameters.setdefault(Screen.ERRORS, {})[RIVAL] = Imported(key).name


def rival_picker(subject: Subject, default: str) -> System:
    """Any sieve set with any model, or an imported run."""
    session = subject.session
    systems = all_systems(session.settings.model)
    rival = systems.get(session.parameter(RIVAL), systems[default])
    st.selectbox(
        "Compare with",
        list(systems),
        format_func=lambda name: f"Compared with {name}",
        label_visibility="collapsed",
        **session.bind(RIVAL, rival.name),
    )
    if isinstance(rival, Resolved):
        models = shelf.models() | {rival.model_name: rival.model}
        name = session.choice(RIVAL_MODEL, [rival.model_name, *models])
        st.selectbox(
            "Its model",
            list(models),
            format_func=lambda name: f"Model: {name}",
            label_visibility="collapsed",
            width=165,
            **session.bind(RIVAL_MODEL, name),
        )
        rival = replace(rival, model=models[name])
    return rival


def measured(before: Run, after: Run, measures: tuple[str, ...]) -> list[Difference]:
    return caches.call(_differences, before, after, measures)


def _differences(before: Run, after: Run, measures: tuple[str, ...]) -> list[Difference]:
    return compared(Entry("", [before]), Entry("", [after]), measures)


def show_changes(
    subject: Subject, before: tuple[System, Run], after: tuple[System, Run], same: str
) -> None:
    """`same` is said if the two make the same errors."""
    if reason := caches.call(unequal_gold, before[1], after[1]):
        st.info(f"Their errors cannot be matched up: {reason}.")
        return
    with st.spinner("Finding what changed…"):
        changed = caches.call(changes, before[1], after[1])
    piles = []
    for layer in ("Links", "Hierarchy links", "Triggers"):
        sides = (
            (
                "fixed",
                before,
                changed.fixed,
                "The other run has these errors, and this one does not.",
            ),
            ("broken", after, changed.broken, "This run has these errors, and the other does not."),
        )
        pair = [
            Pile(f"{layer} {verb}", *side, [e for e in errors if _layer(e) == layer], about)
            for verb, side, errors, about in sides
        ]
        piles += pair if any(pile.errors for pile in pair) else []
    error_browser(subject, piles, same)


def _layer(error: Error) -> str:
    return "Hierarchy links" if error.link_kind else "Links" if len(error.ends) == 2 else "Triggers"
