"""Groups of errors beside the chosen group's rows. A click on a row opens it in context."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import streamlit as st

from corefcore.analysis.groups import commonest_triggers
from corefcore.analysis.mistakes import Error
from corefcore.analysis.study import Run, essence
from corefcore.ui.runtime import services
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.analysis.subject import Subject
from corefcore.views.errors import context_view, row_view

PAGE = 30
_STYLES = ("text.css", "cards.css", "errors/errors.css")

_browser = component("errors/browser.js", *_STYLES)
_context = component("errors/context.js", *_STYLES)


@dataclass(frozen=True)
class Pile:
    """Errors of one run under a heading. With a `gain`, the heading has a bar."""

    name: str
    run: Run
    errors: Sequence[Error]
    description: str = ""
    gain: float | None = None


@dataclass
class _Place:
    pile: str = ""
    shown: int = PAGE
    opened: int = 0


def error_browser(
    subject: Subject, piles: Sequence[Pile], key: str, empty: str, gain_title: str = ""
) -> None:
    """With a `gain_title` the piles are a ranked list at the side; without, tabs on top."""
    place: _Place = st.session_state.setdefault(f"{key}.place", _Place())

    def act() -> None:
        action = st.session_state[key]["action"] or {}
        if "pile" in action:
            place.pile, place.shown = action["pile"], PAGE
        place.shown += PAGE * ("more" in action)
        place.opened = action.get("open", place.opened)

    filled = [pile for pile in piles if pile.errors]
    pile = next((p for p in filled if p.name == place.pile), next(iter(filled), None))
    result = _browser(
        key=key,
        data={
            "piles": [
                {"name": p.name, "count": len(p.errors), "gain": p.gain, "help": p.description}
                for p in piles
            ],
            "chosen": pile and pile.name,
            "rows": [row_view(pile.run, e) for e in pile.errors[: place.shown]] if pile else [],
            "commonest": commonest_triggers(pile.errors) if pile else [],
            "gainTitle": gain_title,
            "empty": empty,
        },
        on_action_change=act,
    )
    if pile and "open" in (result["action"] or {}):
        _show_in_context(subject, pile, place)


@st.dialog("Error in context", width="large")
def _show_in_context(subject: Subject, pile: Pile, place: _Place) -> None:
    def turn(places: int) -> None:
        place.opened += places

    last = len(pile.errors) - 1
    place.opened = min(max(place.opened, 0), last)
    error = pile.errors[place.opened]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.button("Previous", shortcut="Left", disabled=not place.opened, on_click=turn, args=(-1,))
        st.button("Next", shortcut="Right", disabled=place.opened == last, on_click=turn, args=(1,))
        st.caption(f"{place.opened + 1} of {last + 1}", width="content")
        st.space("stretch")
        _open_elsewhere(subject, pile.run, error)
    _context(key="error-context", data=context_view(pile.run, error))


def _open_elsewhere(subject: Subject, run: Run, error: Error) -> None:
    """Offered where another screen can show this very run."""
    session = subject.session
    names = [
        sieves.name
        for sieves in (session.sieves, *services.sieve_sets().values())
        if run.sieves and essence(run.sieves) == essence(sieves)
    ]
    if not names or subject.given == "hoppers" or (subject.given and subject.source.annotator):
        return
    screen = Screen.HIERARCHY if error.link_kind else Screen.SIEVES
    if st.button(f"Open on the {screen.title} screen", icon=":material/open_in_new:"):
        session.change_settings(replace(session.settings, sieves=names[0]))
        selection = [end.system.id for end in error.ends if end.system]
        shell.go_to(
            screen, error.document_id, None if error.link_kind else error.why.step, selection
        )
