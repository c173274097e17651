"""Documents out of the workspace: a layer in any format, or a backup of everything."""

from datetime import date

import streamlit as st

from corefcore import formats
from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import errors_shown, plain
from corefcore.ui.runtime.session import Session
from corefcore.workspace.layers import IMPORTED, documents_in, ids_in, layer_title


def layers_with_annotation(session: Session, collection: str | None = None) -> list[str]:
    """This annotator's layer first. The imported one is left out while gold is hidden."""
    workspace = services.workspace()
    layers = sorted(workspace.annotators(), key=lambda name: name != session.annotator)
    layers += [] if workspace.is_blind(session.annotator) else [IMPORTED]
    return [layer for layer in layers if ids_in(workspace, layer, collection)]


@st.dialog("Export", width="medium")
def export_dialog(session: Session, document_ids: list[str]) -> None:
    with errors_shown():
        _export_form(session, document_ids)


def _export_form(session: Session, document_ids: list[str]) -> None:
    workspace, asked = services.workspace(), set(document_ids)
    layers = [
        layer
        for layer in layers_with_annotation(session)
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
    if lost := formats.losses(documents, format_name):
        st.warning(plain(f"This format cannot hold {'; '.join(lost)}."))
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
