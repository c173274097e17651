"""Training a model on finished documents, and putting it to use."""

from __future__ import annotations

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import streamlit as st

from corefcore.core.document import Document
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets.dialogs import dialog
from corefcore.workspace import shelf
from corefcore.workspace.adjudication import ADJUDICATED
from corefcore.workspace.layers import documents_in, ids_in, layer_title, visible_layers

if TYPE_CHECKING:
    from corefcore.training.trainer import Outcomes

_JOB = "documents.training"


class _Job(threading.Thread):
    """It outlives reruns of the dialog, so a second click finds it and starts no other."""

    def __init__(
        self, session: Session, name: str, documents: list[Document], use: Callable[[Path], str]
    ) -> None:
        super().__init__(daemon=True)
        base = services.resolver(session.chosen)  # not what the collection learned last time
        self._train = partial(shelf.train, name, documents, base, self._say)
        self._use = use
        self.line, self.stopped = "Starting…", False
        self.result: tuple[Path, Outcomes, str] | None = None

    def run(self) -> None:
        try:
            folder, outcomes = self._train()
            self.result = folder, outcomes, self._use(folder)
        except (CorefcoreError, OSError) as error:
            self.line = str(error)

    def _say(self, line: str) -> None:
        if self.stopped:
            raise CorefcoreError("Stopped.")
        self.line = line


def learn_button(session: Session, collection: str) -> None:
    """One click: each document's finished version, the adjudicated one first, teaches the rest."""
    workspace, finished = services.workspace(), _finished(session, collection)
    order = sorted(finished, key=lambda layer: layer != ADJUDICATED)
    layer_of = {id_: layer for layer in reversed(order) for id_ in finished[layer]}

    def use(folder: Path) -> str:
        _pre_label(collection, folder.name)
        session.choose_model(folder)
        return f"New documents of {collection} now come pre-labelled by “{folder.name}”."

    if st.button(
        f"Learn from {len(layer_of):,} finished",
        icon=":material/model_training:",
        disabled=not layer_of,
        help="Fits this scheme's types to the documents that are done, and pre-labels the rest.",
    ):
        documents = [
            d for id_, layer in layer_of.items() for d in documents_in(workspace, layer, [id_])
        ]
        _begin(_Job(session, collection, documents, use))
        training_dialog(session, collection)


def model_note(collection: str) -> None:
    """Which model pre-labels the collection, if it has learned one."""
    if model := services.workspace().setup(collection).model:
        missing = "" if model in shelf.models() else ", which is not on this machine: learn again"
        st.markdown(plain(f"Pre-labelled by the model “{model}”{missing}."), width="content")
        st.button("Stop using it", type="tertiary", on_click=_pre_label, args=(collection, ""))


def _pre_label(collection: str, model: str) -> None:
    workspace = services.workspace()
    with workspace.transaction(write=True):
        workspace.save_setup(collection, replace(workspace.setup(collection), model=model))


def _stop() -> None:
    if job := st.session_state.pop(_JOB, None):
        job.stopped = True


def _begin(job: _Job) -> None:
    if _JOB not in st.session_state:
        st.session_state[_JOB] = job
        job.start()


@dialog("Train a model", width="medium", on_dismiss=_stop)
def training_dialog(session: Session, collection: str | None) -> None:
    place = st.empty()
    if _JOB not in st.session_state:
        with place.container():
            _form(session, collection)
    if job := st.session_state.get(_JOB):
        while job.is_alive():
            place.markdown(f"{plain(job.line)}\n\n:small[Closing this dialog stops the training.]")
            job.join(0.3)
        with place.container():
            _outcome(job)


def _finished(session: Session, collection: str | None) -> dict[str, list[str]]:
    workspace = services.workspace()
    layers = visible_layers(workspace, session.annotator, collection)
    return {x: ids for x in layers if (ids := ids_in(workspace, x, collection, done_only=True))}


def _form(session: Session, collection: str | None) -> None:
    finished = _finished(session, collection)
    if not finished:
        st.info("Training needs gold, or documents that are marked as done on the Correct screen.")
        return

    def use(folder: Path) -> str:
        session.choose_model(folder)
        return f"This tab now uses “{folder.name}”. The Resolver menu switches models."

    with st.form("train", border=False):
        left, right = st.columns([3, 2])
        layer = left.selectbox(
            plain(f"Learn from, in {collection or 'all collections'}"),
            list(finished),
            format_func=lambda x: f"{layer_title(x)} ({counted(len(finished[x]), 'document')})",
        )
        name = right.text_input("Name", "my-model", max_chars=40).strip() or "my-model"
        st.caption("A few documents take seconds, and hundreds take minutes.")
        if st.form_submit_button("Train", type="primary"):
            _begin(
                _Job(session, name, documents_in(services.workspace(), layer, finished[layer]), use)
            )


def _outcome(job: _Job) -> None:
    from corefcore.training.job import terms_of

    if job.result is None:
        st.error(plain(job.line))
        return
    folder, outcomes, used = job.result
    st.success(plain(used))
    st.table({str(part): plain(str(fate)) for part, fate in outcomes.items()}, border="horizontal")
    st.caption(plain(f"{terms_of(folder)} On the command line: --model {folder}"))
