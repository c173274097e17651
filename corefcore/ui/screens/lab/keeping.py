"""Choosing a sieve set, and keeping one: in the workspace, or as a file."""

from dataclasses import replace
from functools import partial

import streamlit as st

from corefcore.pipeline.resolver import check_conditions
from corefcore.pipeline.sieves.config import PRESETS, SieveSet, truly_named
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import safe_file_name
from corefcore.support.wording import free_name, one_line, shorten
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.lab.draft import Draft, draft_of, use
from corefcore.ui.widgets.confirm import confirmed

_REPLACING, _DELETING = "lab.replacing", "lab.deleting"


def set_picker(draft: Draft) -> None:
    st.selectbox(
        "Sieve set",
        list(services.sieve_sets()),
        format_func=lambda name: f"Sieves: {name}",
        label_visibility="collapsed",
        width=170,
        **bound("lab-set", draft.saved.name, partial(use, draft.session)),
    )


def save_menu(draft: Draft) -> None:
    state, name = st.session_state, draft.saved.name
    key = f"lab-name-{name}"
    if name not in services.workspace().sieve_sets():
        name = free_name(f"my {name}", services.sieve_sets().__contains__, " ")
    menu = f"{key}-{draft.edited}"  # a new key closes it
    with st.popover("Save", type="primary" if draft.edited else "secondary", key=menu):
        if taken := state.get(_REPLACING):
            question = f"A set named “{taken}” is saved already. Replace it, for everyone?"
            confirmed(_REPLACING, question, "Replace it", partial(_save, draft, taken))
            return
        with st.form("lab-save", border=False, width=300):
            st.text_input("Name", name, max_chars=60, key=key)
            st.form_submit_button(
                "Save in the workspace",
                type="primary",
                on_click=lambda: _save_or_ask(draft, one_line(state[key])),
            )


def _save_or_ask(draft: Draft, name: str) -> None:
    if not name or name in (*PRESETS, services.launch().sieves.name):
        problem = f"“{name}” is built in. Choose another name." if name else "Give it a name."
        draft.session.messages.append(problem)
    elif name in services.workspace().sieve_sets():
        st.session_state[_REPLACING] = name
    else:
        _save(draft, name)


def _save(draft: Draft, name: str) -> None:
    session, sieves = draft.session, replace(draft.to_keep, name=name)
    if name != draft.saved.name:
        sieves = replace(sieves, description=f"Made in the Lab from {draft.saved.name}.")
    try:
        services.workspace().save_sieves(sieves)
    except CorefcoreError as error:
        session.messages.append(str(error))
        return
    draft.versions.clear()
    use(session, name)
    draft_of(session).versions.clear()
    session.messages.append(f"Saved “{name}”. Every screen now uses it.")


def file_menu(draft: Draft) -> None:
    state, name = st.session_state, draft.saved.name
    key = f"lab-upload-{len(draft.versions)}"  # a file that is undone can be loaded again

    def load(_: SieveSet) -> SieveSet:
        file = state[key]
        loaded = SieveSet.from_bytes(file.getvalue(), file.name)
        check_conditions(loaded, file.name)
        return replace(loaded, name=name)

    with st.popover("File", key="lab-file"):
        download = truly_named(draft.to_keep)
        st.download_button(
            "Download as TOML",
            download.to_toml(),
            f"{safe_file_name(download.name)}.toml",
            "application/toml",
            icon=":material/download:",
            on_click="ignore",
            help="The sieves as they are now, for `--sieves FILE`.",
        )
        st.file_uploader(
            "Load a TOML file into the editor",
            type="toml",
            max_upload_size=1,
            key=key,
            on_change=lambda: draft.edit(load) if state[key] else None,
            width=340,
        )
        if state.get(_DELETING) == name:
            question = f"Delete the set “{name}” for everyone?"
            confirmed(_DELETING, question, "Delete it", partial(_delete, draft))
        elif name in services.workspace().sieve_sets():
            st.button(
                f"Delete {plain(shorten(name, 30))} from the workspace",
                icon=":material/delete:",
                type="tertiary",
                on_click=partial(state.__setitem__, _DELETING, name),
            )


def _delete(draft: Draft) -> None:
    session, sieves = draft.session, draft.sieves
    services.workspace().delete_sieves(sieves.name)
    use(session, services.launch().sieves.name)
    draft_of(session).edit(lambda _: replace(sieves, name=session.sieves.name))
    session.messages.append(f"Deleted “{sieves.name}”. Its sieves are here, unsaved.")
