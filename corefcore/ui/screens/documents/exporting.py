"""Documents out of the workspace: a layer in any format, or a backup of everything."""

from datetime import date

import streamlit as st

from corefcore import formats
from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.documents.common import dialog
from corefcore.workspace.layers import IMPORTED, documents_in, ids_in, layer_title, visible_layers


@dialog("Export", wide=True)
def export_dialog(session: Session, collection: str | None, document_ids: list[str]) -> None:
    workspace, asked = services.workspace(), set(document_ids)
    layers = [
        layer
        for layer in visible_layers(workspace, session.annotator, collection)
        if asked.intersection(ids_in(workspace, layer))
    ]
    if not layers:
        st.info("None of these documents has any annotation yet. Correct one first.")
        return
    left, right = st.columns([2, 3])
    layer = left.selectbox("Layer", layers, format_func=layer_title)
    format_name = right.selectbox(
        "Format",
        list(formats.WRITABLE),
        format_func=formats.WRITABLE.__getitem__,
        help="`corefcore train` reads corefcore JSON, brat, Rich ERE and the corpora's formats.",
    )
    done_only = st.checkbox("Only documents marked as done", disabled=layer == IMPORTED)
    ids = [id_ for id_ in ids_in(workspace, layer, done_only=done_only) if id_ in asked]
    if not ids:
        st.info("None of these documents is marked as done in this layer.")
        return
    if len(ids) < len(asked):
        state = "done" if done_only else "started"
        st.caption(f"Left out, as not {state} in this layer: {len(asked) - len(ids)}.")
    with st.spinner("Writing…"):
        documents = documents_in(workspace, layer, ids)
        name, content = formats.to_download(documents, format_name)
    for warning in formats.export_warnings(documents, format_name):
        st.warning(plain(warning[0].upper() + warning[1:]))
    label = f"Download {counted(len(ids), 'document')}"
    # The key stops a click on the previous choice's button from fetching the wrong file.
    key = f"export-{format_name}-{hash((layer, done_only))}"
    st.download_button(label, content, name, key=key, on_click="ignore", type="primary")
    st.caption(plain(name))


def backup_button() -> None:
    workspace = services.workspace()
    st.download_button(
        "Back up",
        workspace.backup,
        f"corefcore-workspace-{date.today()}.sqlite",
        "application/vnd.sqlite3",
        help=plain(
            f"A copy of {workspace.path}, with everyone's work and history. "
            "To open it: corefcore --workspace FILE"
        ),
        on_click="ignore",
        icon=":material/backup:",
    )
