"""The Lab's list of sieves, each with its switch, its place and its conditions."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from corefcore.analysis import editing
from corefcore.analysis.study import Run
from corefcore.analysis.table4 import SieveLinks, sieve_links
from corefcore.pipeline.sieves.conditions import CONDITIONS
from corefcore.pipeline.sieves.config import Sieve
from corefcore.pipeline.sieves.engine import ALWAYS
from corefcore.support.wording import counted, shorten
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.lab.draft import Draft
from corefcore.ui.screens.lab.keeping import file_menu, save_menu
from corefcore.ui.widgets.layout import control_row
from corefcore.views.glossary import define

LINKING = {"closest": "The closest", "best": "The likeliest"}
_MOVED = "lab.moved"

_refocus = component("lab/refocus.js")


def sieve_editor(draft: Draft, run: Run) -> None:
    with control_row():
        _new_sieve_menu(draft)
        save_menu(draft)
        file_menu(draft)
        st.space("stretch")
        st.button("Undo", type="tertiary", disabled=not draft.versions, on_click=draft.undo)
        st.button(
            "Reset",
            type="tertiary",
            disabled=not draft.edited,
            on_click=draft.edit,
            args=(lambda _: draft.saved,),
            help="Back to the saved set.",
        )
    made = {links.sieve.name: links for links in caches.call(sieve_links, run)}
    with st.container(gap="xxsmall"):
        for index, sieve in enumerate(draft.sieves.sieves):
            _sieve_row(draft, index, sieve, made.get(sieve.name))
    with control_row():
        st.toggle(
            "Then find subevents and members",
            help=define("subevent", "member"),
            width="stretch",
            **bound(
                "lab-hierarchy",
                draft.sieves.hierarchy,
                lambda on: draft.edit(replace, hierarchy=on),
            ),
        )
        about = "Runs each sieve alone on this collection and puts the most precise first."
        if st.button("Order by precision", type="tertiary", icon=":material/sort:", help=about):
            with st.spinner("Running each sieve alone…"):
                draft.edit(editing.by_precision, run.study)
            st.rerun()
    row, direction = st.session_state.pop(_MOVED, (None, ""))
    with st.container(key="unseen-refocus"):
        _refocus({"row": row, "direction": direction}, key="lab-refocus")


def _sieve_row(draft: Draft, index: int, sieve: Sieve, made: SieveLinks | None) -> None:
    def field(
        name: str, value: object, convert: Callable[[Any], object] = lambda new: new
    ) -> dict[str, Any]:
        def apply(new: object) -> None:
            draft.edit(editing.changed, sieve.name, **{name: convert(new)})

        return bound(f"lab-{name}-{sieve.name}", value, apply)

    def move(places: int, direction: str) -> None:
        draft.edit(editing.moved, sieve.name, places)
        st.session_state[_MOVED] = index + places, direction

    title, last = plain(shorten(sieve.title or sieve.name, 28)), len(draft.sieves.sieves) - 1
    with st.container(border=True, gap=None, key=f"lab-sieve-{sieve.name}"):
        with control_row():
            st.toggle(
                f"**{index + 1}\u2002{title}**", width="stretch", **field("enabled", sieve.enabled)
            )
            st.markdown(_record(made), width="content")
            for places, word, icon in ((-1, "up", "arrow_upward"), (1, "down", "arrow_downward")):
                st.button(
                    f"Move {title} {word}",
                    icon=f":material/{icon}:",
                    key=f"lab-move-{word}-{sieve.name}",
                    type="tertiary",
                    disabled=not 0 <= index + places <= last,
                    on_click=partial(move, places, word),
                )
            menu = st.popover(
                "Edit", type="tertiary", key=f"lab-edit-{sieve.name}", on_change="rerun"
            )
            if menu.open:
                with menu, st.container(width=460):
                    _sieve_settings(draft, sieve, field)
        own = [name for name in sieve.conditions if name != ALWAYS] or [ALWAYS]
        st.caption(plain(" · ".join(map(_condition_title, own))))


def _record(made: SieveLinks | None) -> str:
    if made is None:
        return ":gray[off]"
    if made.precision is None:
        return ":gray[no links]"
    return f"{counted(made.links, 'link')}, **{made.precision:.0f}%** right"


def _sieve_settings(draft: Draft, sieve: Sieve, field: Callable[..., dict[str, Any]]) -> None:
    _conditions_picker(
        "Links a pair when all of these hold", **field("conditions", list(sieve.conditions), tuple)
    )
    if sieve.forum_conditions:
        _conditions_picker(
            "In a forum thread, these instead",
            **field("forum_conditions", list(sieve.forum_conditions), tuple),
        )
    learned = [name for name in sieve.conditions if CONDITIONS[name].learned]
    if learned:
        tuned = draft.session.resolver.model.threshold(learned[0], draft.sieves.scorer)
        shown = tuned if sieve.threshold is None else sieve.threshold
        st.slider(
            f"Threshold (the model's own is {tuned:.2f})",
            0.0,
            1.0,
            step=0.01,
            help=define("threshold"),
            **field("threshold", float(shown), lambda new: round(new, 2)),
        )
    st.radio(
        "Of the earlier mentions that pass, take",
        list(LINKING),
        format_func=LINKING.__getitem__,
        horizontal=True,
        help=define("antecedent"),
        **field("linking", sieve.linking),
    )
    st.button(
        "Remove this sieve",
        key=f"lab-remove-{sieve.name}",
        icon=":material/delete:",
        type="tertiary",
        on_click=partial(draft.edit, editing.removed, sieve.name),
    )
    _explain(sieve.conditions)


def _new_sieve_menu(draft: Draft) -> None:
    # A new key closes the menu and empties it once its sieve is added.
    key = f"lab-new-{len(draft.sieves.sieves)}"

    def add() -> None:
        state = st.session_state
        draft.edit(editing.added, state[f"{key}-title"], tuple(state[f"{key}-conditions"]))

    with st.popover("New sieve", key=key), st.container(width=460):
        st.text_input("Title", placeholder="My sieve", max_chars=40, key=f"{key}-title")
        conditions = _conditions_picker("Conditions that must all hold", key=f"{key}-conditions")
        _explain(tuple(conditions))
        st.button("Add the sieve", type="primary", disabled=not conditions, on_click=add)


def _conditions_picker(label: str, **options: Any) -> list[str]:
    names = sorted(CONDITIONS, key=lambda name: _condition_title(name).casefold())
    return st.multiselect(label, names, format_func=_condition_title, select_all=False, **options)


def _explain(conditions: tuple[str, ...]) -> None:
    lines = (
        f"**{plain(CONDITIONS[n].title)}**: {plain(CONDITIONS[n].description)}" for n in conditions
    )
    st.caption("  \n".join(lines))


def _condition_title(name: str) -> str:
    return CONDITIONS[name].title
