"""The dialog that trains a model on finished documents, and puts it to use."""

from dataclasses import replace

import streamlit as st

from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import errors_shown, plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.documents.exporting import layers_with_annotation
from corefcore.workspace import shelf
from corefcore.workspace.layers import documents_in, ids_in, layer_title


@st.dialog("Train a model", width="medium", on_dismiss="rerun")
def training_dialog(session: Session, collection: str | None) -> None:
    with errors_shown():
        _training_form(session, collection)


def _training_form(session: Session, collection: str | None) -> None:
    workspace = services.workspace()
    finished = {
        layer: ids
        for layer in layers_with_annotation(session, collection)
        if (ids := ids_in(workspace, layer, collection, done_only=True))
    }
    if not finished:
        st.info("Training needs gold, or documents that are marked as done on the Correct screen.")
        return
    with st.form("train", border=False):
        left, right = st.columns([3, 2])
        layer = left.selectbox(
            plain(f"Learn from, in {collection or 'all collections'}"),
            list(finished),
            format_func=lambda x: f"{layer_title(x)} ({counted(len(finished[x]), 'document')})",
        )
        name = right.text_input("Name", "my-model", max_chars=40).strip() or "my-model"
        st.caption(
            "A few documents adjust the bundled model, in seconds. Hundreds replace its parts, "
            "in minutes. Closing this dialog stops the training."
        )
        if not st.form_submit_button("Train", type="primary"):
            return
    line = st.empty()
    with st.spinner("Training…", show_time=True):
        documents = documents_in(workspace, layer, finished[layer])
        folder, outcomes = shelf.train(
            name, documents, session.resolver, lambda s: line.caption(plain(s))
        )
    line.empty()
    session.change_settings(replace(session.settings, model=folder))
    st.success(plain(f"This tab now uses “{folder.name}”. The Resolver menu switches models."))
    st.table({str(part): plain(str(fate)) for part, fate in outcomes.items()}, border="horizontal")
    st.caption(plain(f"On the command line: --model {folder}"))
