"""Groups of errors beside the chosen group's rows. A click on a row opens its card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlencode

import msgspec
import streamlit as st

from corefcore.analysis.groups import commonest_triggers
from corefcore.analysis.mistakes import Error
from corefcore.analysis.study import Run, essence
from corefcore.ui.runtime import address, services, tab
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.analysis.subject import Resolved, Subject, System
from corefcore.ui.widgets.layout import control_row
from corefcore.views.errors import (
    BrowserAction,
    BrowserView,
    PileView,
    context_view,
    fix_for,
    row_view,
)

PAGE = 30
GROUP, OPENED = "group", "error"
_KEY, _PAGES, _LAST = "errors-browser", "errors.pages", "errors.last"
_STYLES = ("text.css", "cards.css", "errors/errors.css")

_browser = component("errors/browser.js", *_STYLES)
_context = component("errors/context.js", *_STYLES)


@dataclass(frozen=True)
class Pile:
    """Errors of one run under a heading. With a `gain`, the heading has a bar."""

    name: str
    system: System
    run: Run
    errors: Sequence[Error]
    description: str = ""
    gain: float | None = None


def error_browser(subject: Subject, piles: Sequence[Pile], empty: str) -> None:
    """With gains, the piles are a ranked list at the side; without, tabs on top."""
    session, state = subject.session, st.session_state

    def act() -> None:
        action = msgspec.convert(state[_KEY]["action"] or {}, BrowserAction)
        if action.group is not None:
            session.set_parameter(GROUP, action.group)
            state[_PAGES] = 1
        state[_PAGES] += action.more
        if action.open is not None:
            session.set_parameter(OPENED, str(action.open + 1))

    filled = {pile.name: pile for pile in piles if pile.errors}
    pile = filled[session.choice(GROUP, filled)] if filled else None
    left_at = None if session.parameter(OPENED) else state.pop(_LAST, None)
    state[_PAGES] = max(state.get(_PAGES, 1), (left_at or 0) // PAGE + 1)
    shown = PAGE * state[_PAGES]
    view = BrowserView(
        [PileView(p.name, len(p.errors), p.gain, p.description) for p in piles],
        pile.name if pile else None,
        [row_view(pile.run, error) for error in pile.errors[:shown]] if pile else [],
        commonest_triggers(pile.errors) if pile else [],
        empty,
        left_at,
    )
    _browser(view, key=_KEY, on_action_change=act)
    if pile and _opened(session, pile) is not None:
        _show_card(subject, pile)
    else:
        _close()


def _opened(session: Session, pile: Pile) -> int | None:
    number = session.parameter(OPENED)
    known = number.isdecimal() and len(number) < 10 and 0 < int(number) <= len(pile.errors)
    return int(number) - 1 if known else None


def _close() -> None:
    tab.current().set_parameter(OPENED, None)


@st.dialog("Error in context", width="large", on_dismiss=_close)
def _show_card(subject: Subject, pile: Pile) -> None:
    session, count = subject.session, len(pile.errors)
    place = st.session_state[_LAST] = _opened(session, pile) or 0
    error = pile.errors[place]

    def turn(places: int) -> None:
        wanted = (_opened(session, pile) or 0) + places
        session.set_parameter(OPENED, str(min(max(wanted, 0), count - 1) + 1))

    tab.write_address()
    with control_row():
        st.button("Previous", shortcut="Left", disabled=not place, on_click=turn, args=(-1,))
        st.button("Next", shortcut="Right", disabled=place == count - 1, on_click=turn, args=(1,))
        st.caption(f"{place + 1} of {count}", width="content")
        st.space("stretch")
        _step_button(subject, pile.system, error)
        _fix_button(subject, pile.run, error)
    _context(context_view(pile.run, error), key="error-context")


def _fix_button(subject: Subject, run: Run, error: Error) -> None:
    """Where the reference is someone's corrections, there is only the place to show."""
    if not run.outputs[error.document_id].case.document.text:
        return
    own_work = subject.source.annotator is not None
    label = "Show in Correct" if own_work else "Fix in Correct"
    if st.button(label, icon=":material/edit:", type="primary", shortcut="F"):
        fix = fix_for(error, show_only=own_work)
        shell.go_to(Screen.CORRECT, error.document_id, fix=fix.to_query(), layer="", settle="")


def _step_button(subject: Subject, system: System, error: Error) -> None:
    """Offered where another screen can show this very run. Another resolver gets another tab."""
    session = subject.session
    if not isinstance(system, Resolved) or subject.given == "hoppers":
        return
    stored = (session.sieves, *services.sieve_sets().values())
    names = [sieves.name for sieves in stored if essence(sieves) == essence(system.sieves)]
    if not names or (subject.given and subject.source.annotator):
        return
    screen, step = (Screen.HIERARCHY, None) if error.link_kind else (Screen.SIEVES, error.why.step)
    selection = tuple(end.system.id for end in error.ends if end.system)
    if (names[0], system.model) != (session.settings.sieves, session.settings.model):
        there = Session(error.document_id, chosen=replace(session.chosen, sieves=names[0]))
        there.choose_model(system.model)
        there.move_to(error.document_id, step, selection)
        there.screen, there.keep_corrections = screen, False
        link = f"{screen.path}?{urlencode(address.to_query(there))}"
        st.link_button(f"{screen.title} screen, in a new tab", link, icon=":material/open_in_new:")
    elif st.button(f"Open on the {screen.title} screen", icon=f":material/{screen.icon}:"):
        shell.go_to(screen, error.document_id, step, selection)
