"""The sieve set being edited in the Lab, and the buttons that keep or drop it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import streamlit as st

from corefcore.pipeline.sieves.conditions import condition_named
from corefcore.pipeline.sieves.config import PRESETS, SieveSet
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import safe_file_name
from corefcore.support.wording import one_line, shorten
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound

_DRAFTS = "lab.drafts"


@dataclass
class Draft:
    """`versions` holds the set after each unsaved edit, so that edits can be undone."""

    session: Session
    saved: SieveSet
    versions: list[SieveSet] = field(default_factory=list)

    @property
    def sieves(self) -> SieveSet:
        return self.versions[-1] if self.versions else self.saved

    def edit(self, change: Callable[..., SieveSet], *arguments: Any, **fields: Any) -> None:
        try:
            self.versions.append(change(self.sieves, *arguments, **fields))
        except CorefcoreError as error:
            self.session.messages.append(str(error))

    def undo(self) -> None:
        del self.versions[-1:]

    def save(self, name: str) -> None:
        name = one_line(name)
        if not name or name in (*PRESETS, services.launch().sieves.name):
            problem = f"“{name}” is built in. Choose another name." if name else "Give it a name."
            self.session.messages.append(problem)
            return
        sieves = replace(self.sieves, name=name)
        if name != self.saved.name:
            sieves = replace(sieves, description=f"Made in the Lab from {self.saved.name}.")
        try:
            services.workspace().save_sieves(sieves)
        except CorefcoreError as error:
            self.session.messages.append(str(error))
            return
        self.versions.clear()
        use(self.session, name)
        self.session.messages.append(f"Saved “{name}”. Every screen now uses it.")


def use(session: Session, name: str) -> None:
    session.change_settings(replace(session.settings, sieves=name))


def current_draft(session: Session) -> Draft:
    """Each sieve set has its own draft, so switching between them loses nothing."""
    drafts: dict[str, Draft] = st.session_state.setdefault(_DRAFTS, {})
    saved = session.sieves
    draft = drafts.setdefault(saved.name, Draft(session, saved))
    draft.saved = saved
    return draft


def draft_controls(draft: Draft) -> None:
    st.selectbox(
        "Sieve set",
        list(services.sieve_sets()),
        format_func=lambda name: f"Sieves: {name}",
        label_visibility="collapsed",
        width=190,
        **bound("lab-set", draft.saved.name, lambda name: use(draft.session, name)),
    )
    _save_menu(draft)
    _file_menu(draft)


def _save_menu(draft: Draft) -> None:
    own = draft.saved.name in services.workspace().sieve_sets()
    unsaved = draft.sieves != draft.saved
    suggestion = draft.saved.name
    while not own and suggestion in services.sieve_sets():
        suggestion = f"my {suggestion}" if suggestion == draft.saved.name else f"{suggestion}+"
    key = f"lab-name-{draft.saved.name}"
    with (
        st.popover(
            "Save",
            icon=":material/save:",
            type="primary" if unsaved else "secondary",
            key=f"{key}-{unsaved}",
        ),
        st.form("lab-save", border=False, width=300),
    ):
        st.text_input(
            "Name", suggestion, max_chars=60, key=key, help="A saved set of this name is replaced."
        )
        st.form_submit_button(
            "Save in the workspace",
            type="primary",
            on_click=lambda: draft.save(st.session_state[key]),
        )


def _file_menu(draft: Draft) -> None:
    def load(_: SieveSet) -> SieveSet:
        file = st.session_state["lab-upload"]
        loaded = SieveSet.from_toml(file.getvalue().decode("utf-8-sig", "replace"), file.name)
        for sieve in loaded.sieves:
            for name in (*sieve.conditions, *sieve.forum_conditions):
                condition_named(name)
        return replace(loaded, name=draft.saved.name)

    def delete() -> None:
        sieves = draft.sieves
        services.workspace().delete_sieves(sieves.name)
        use(draft.session, services.launch().sieves.name)
        current_draft(draft.session).versions.append(
            replace(sieves, name=draft.session.sieves.name)
        )
        draft.session.messages.append(f"Deleted “{sieves.name}”. Its sieves are here, unsaved.")

    with st.popover("File", icon=":material/description:", key="lab-file"):
        st.download_button(
            "Download as TOML",
            draft.sieves.to_toml(),
            f"{safe_file_name(draft.sieves.name)}.toml",
            "application/toml",
            icon=":material/download:",
            on_click="ignore",
            help="The sieves as they are now, for `--sieves FILE`.",
        )
        st.file_uploader(
            "Load a TOML file into the editor",
            type="toml",
            max_upload_size=1,
            key="lab-upload",
            on_change=lambda: draft.edit(load) if st.session_state["lab-upload"] else None,
            width=340,
        )
        if draft.saved.name in services.workspace().sieve_sets():
            label = f"Delete {plain(shorten(draft.saved.name, 30))} from the workspace"
            st.button(label, icon=":material/delete:", type="tertiary", on_click=delete)
