"""The Lab's left side: the list of sieves, and the controls around it."""

from dataclasses import replace

import streamlit as st

from corefcore.analysis import editing
from corefcore.analysis.study import Run
from corefcore.analysis.table4 import sieve_links
from corefcore.pipeline.sieves.conditions import CONDITIONS
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.lab.draft import LIST_KEY, Draft
from corefcore.ui.screens.lab.keeping import file_menu, save_menu
from corefcore.ui.widgets.layout import control_row
from corefcore.views.glossary import define
from corefcore.views.lab import sieve_list

_list = component("lab/sieves.js", "lab/sieves.css")


def draft_controls(draft: Draft) -> None:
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


def sieve_editor(draft: Draft, run: Run) -> None:
    _sieve_list(draft, run)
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


def _sieve_list(draft: Draft, run: Run) -> None:
    """A component, since a browser takes longer to redraw fifty widgets than the sieves to run."""

    def threshold_of(condition: str) -> float:
        return caches.call(draft.session.resolver.model.threshold, condition, draft.sieves.scorer)

    made = caches.call(sieve_links, run)
    view = sieve_list(draft.id, draft.heard, draft.sieves, made, threshold_of)
    _list(view, key=LIST_KEY, on_edits_change=lambda: None)


def _new_sieve_menu(draft: Draft) -> None:
    # A new key closes the menu and empties it once its sieve is added.
    key = f"lab-new-{len(draft.sieves.sieves)}"

    def add() -> None:
        state = st.session_state
        draft.edit(editing.added, state[f"{key}-title"], tuple(state[f"{key}-conditions"]))

    with st.popover("New sieve", key=key), st.container(width=460):
        st.text_input("Title", placeholder="My sieve", max_chars=40, key=f"{key}-title")
        conditions = st.multiselect(
            "Conditions that must all hold",
            sorted(CONDITIONS, key=lambda name: CONDITIONS[name].title.casefold()),
            format_func=lambda name: CONDITIONS[name].title,
            select_all=False,
            key=f"{key}-conditions",
        )
        chosen = (CONDITIONS[name] for name in conditions)
        st.caption("  \n".join(f"**{plain(c.title)}**: {plain(c.description)}" for c in chosen))
        st.button("Add the sieve", type="primary", disabled=not conditions, on_click=add)
