"""Documents out of the workspace: a layer in any format, or a backup of everything."""

from dataclasses import replace
from datetime import date

import streamlit as st

from corefcore import formats
from corefcore.core.document import Document
from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.progress import each_with_progress
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets.dialogs import dialog
from corefcore.ui.widgets.exports import show_export_warnings
from corefcore.workspace.layers import documents_in, ids_in, layer_title, visible_layers
from corefcore.workspace.rerun import with_participants

EVENTS_TABLE = "csv-events"


@dialog("Export", width="medium")
def export_dialog(
    session: Session, collection: str | None, document_ids: list[str], preset: str = "json"
) -> None:
    workspace, asked, who = services.workspace(), set(document_ids), session.annotator
    layers: list[str | None] = [
        layer
        for layer in visible_layers(workspace, who, collection)
        if asked.intersection(ids_in(workspace, layer))
    ]
    collections = set(map(workspace.collection_of, document_ids))
    suggests = all(workspace.setup(name).suggests_to(who) for name in collections)
    if not layers and not suggests:
        st.info("None of these documents has any annotation yet. Correct one first.")
        return
    left, right = st.columns([2, 3])
    layer = left.selectbox(
        "Annotation",
        [*layers, *[None] * suggests],
        format_func=lambda layer: "the resolver's output" if layer is None else layer_title(layer),
    )
    format_name = right.selectbox(
        "Format",
        list(formats.WRITABLE),
        list(formats.WRITABLE).index(preset),
        formats.WRITABLE.__getitem__,
        help="Only corefcore JSON holds everything.",
    )
    is_table = format_name.startswith(EVENTS_TABLE)
    done_only = bool(layer) and st.checkbox("Only documents marked as done")
    own = asked.intersection(() if layer is None else ids_in(workspace, layer, done_only=done_only))
    ids, rest = document_ids, len(asked) - len(own)
    if layer is not None and rest:
        lacking = f"{counted(rest, 'document')} not {'done' if done_only else 'started'} here"
        if not (suggests and st.checkbox(f"The resolver's output for the {lacking}", is_table)):
            ids = [id_ for id_ in document_ids if id_ in own]
            st.caption(f"Left out: {lacking}.")
    if not ids:
        return

    def annotated(id_: str) -> Document:
        setup = workspace.setup(workspace.collection_of(id_))
        settings = session.settings_for(id_)
        if layer is None or id_ not in own:
            document = workspace.document(id_)
            found = services.trace(document, settings, session.sieves).result
            return replace(document, annotation=setup.scheme.adapt(found), done=False)
        (document,) = documents_in(workspace, layer, [id_])
        if is_table and suggests:
            return with_participants(document, services.resolver(settings))
        return document

    documents = [annotated(id_) for id_ in each_with_progress(ids, "Preparing")]
    name, content = formats.to_download(documents, format_name)
    show_export_warnings(documents, format_name)
    if is_table and suggests and layer is not None:
        st.caption("Who, where and when are the resolver's, unless the annotation has its own.")
    label = f"Download {counted(len(ids), 'document')}"
    # The key stops a click on the previous choice's button from fetching the wrong file.
    key = f"export-{format_name}-{hash((layer, tuple(ids), done_only))}"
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
