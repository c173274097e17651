"""Which run the Errors screen shows, and other systems' runs: importing and removing them."""

from functools import partial
from pathlib import PurePath

import streamlit as st

from corefcore import formats
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import shorten
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.widgets.analysis.changes import RIVAL, compare_with_run
from corefcore.ui.widgets.analysis.subject import Imported, Resolved, Subject, System, all_systems
from corefcore.ui.widgets.confirm import confirmed
from corefcore.workspace.importing import keep_run

RUN = "run"
_UPLOADS, _PROBLEMS, _REMOVING = "errors.uploads", "errors.problems", "errors.removing"


def run_picker(session: Session) -> System:
    """A sieve set is the tab's own resolver, as on every screen. An imported run is this one's."""
    systems = all_systems(session.settings.model)

    def choose(name: str) -> None:
        system = systems[name]
        session.set_parameter(RUN, system.key if isinstance(system, Imported) else None)
        if isinstance(system, Resolved):
            session.change_settings(sieves=name)

    wanted, own = Imported(session.parameter(RUN)), Resolved(session.sieves, session.settings.model)
    if wanted.key and wanted.name not in systems:
        st.toast(plain(f"This workspace has no imported run “{wanted.key}”."))
        session.set_parameter(RUN, None)
    system = wanted if wanted.name in systems else own
    st.selectbox(
        "Run",
        list(systems),
        format_func=lambda name: f"Run: {name}",
        label_visibility="collapsed",
        width=170,
        **bound("errors-run", system.name, choose),
    )
    return system


def imports_menu(subject: Subject) -> None:
    # A new key empties the uploader once its files are in the workspace.
    state = st.session_state
    key = f"errors-upload-{state.setdefault(_UPLOADS, 0)}"

    def receive() -> None:
        state[_UPLOADS] += 1
        try:
            state[_PROBLEMS] = _import(subject, {f.name: f.getvalue() for f in state[key]})
        except CorefcoreError as error:
            state[_PROBLEMS] = [str(error)]

    with st.popover("Import a run", icon=":material/upload:", key=f"{key}-menu"):
        st.file_uploader(
            "Another system's output on these documents, in any annotated format",
            accept_multiple_files=True,
            key=key,
            on_change=receive,
            width=340,
        )
        for name in services.workspace().runs():
            if state.get(_REMOVING) == name:
                question = f"Remove the run “{name}” for everyone? This cannot be undone."
                confirmed(_REMOVING, question, "Remove it", partial(_remove, subject.session, name))
            else:
                st.button(
                    f"Remove {plain(shorten(name, 40))}",
                    key=f"errors-remove-{name}",
                    type="tertiary",
                    icon=":material/delete:",
                    on_click=partial(state.__setitem__, _REMOVING, name),
                )


def show_import_problems() -> None:
    for problem in st.session_state.pop(_PROBLEMS, [])[:3]:
        st.warning(plain(problem))


def _import(subject: Subject, files: dict[str, bytes]) -> list[str]:
    """Keeps the run and compares with it. Returns what was wrong with the files."""
    name, report = PurePath(next(iter(files), "run")).stem, formats.load_files(files)
    answers = [document for document in report.documents if document.annotation]
    if not answers:
        raise CorefcoreError(next(iter(report.failures), f"{name}: holds no annotation"))
    if {document.id for document in answers}.isdisjoint(subject.source.ids):
        raise CorefcoreError(
            f"{name}: none of its documents is in this collection. "
            f"Its first is {answers[0].id!r}; the collection's is {subject.source.ids[0]!r}."
        )
    formats.in_same_units(subject.documents, answers)  # refuses offsets that cannot be compared
    compare_with_run(subject.session, keep_run(services.workspace(), name, answers))
    return [*report.failures, *report.warnings_in_brief()]


def _remove(session: Session, name: str) -> None:
    services.workspace().delete_run(name)
    for parameter, value in ((RUN, name), (RIVAL, Imported(name).name)):
        if session.parameter(parameter) == value:
            session.set_parameter(parameter, None)
