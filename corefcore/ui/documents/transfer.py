"""Documents into the workspace and out of it: import, export, deletion and backup."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import PurePath

import streamlit as st

from corefcore import formats
from corefcore.errors import CorefcoreError
from corefcore.formats.draft import counted
from corefcore.ui import services
from corefcore.ui.documents.progress import each_with_progress
from corefcore.ui.session import Session
from corefcore.ui.widgets import plain, shorten
from corefcore.workspace.documents import DEFAULT_COLLECTION
from corefcore.workspace.layers import IMPORTED, add_layer, documents_in, ids_in, layer_title

_REPORT = "documents.import-report"
_BATCH = 25  # documents to a transaction, and to a step of the progress bar
_NAMES_SHOWN = 8


@dataclass(frozen=True)
class ImportOutcome:
    summary: str
    failures: Sequence[str]
    warnings: Sequence[str]


@contextmanager
def errors_shown() -> Iterator[None]:
    """A dialog reruns alone, outside the page's own handler."""
    try:
        yield
    except CorefcoreError as error:
        st.error(plain(str(error)), icon=":material/error:")


def layers_with_annotation(session: Session, collection: str | None = None) -> list[str]:
    """This annotator's layer first. The imported one is left out while gold is hidden."""
    workspace = services.workspace()
    layers = sorted(workspace.annotators(), key=lambda name: name != session.annotator)
    layers += [] if workspace.is_blind(session.annotator) else [IMPORTED]
    return [layer for layer in layers if ids_in(workspace, layer, collection)]


def import_form() -> None:
    with st.form("import", border=False):
        uploads = st.file_uploader(
            "Plain texts, brat, TBF, Rich ERE, CoNLL, corefcore JSON or a corpus; loose or zipped",
            accept_multiple_files=True,
        )
        left, right = st.columns(2)
        collection = left.text_input(
            "Collection",
            placeholder=f"the zip's name, or {DEFAULT_COLLECTION}",
            help="Scores are pooled by collection, and Errors and Lab work on one at a time.",
        )
        annotator = right.text_input(
            "As the work of annotator",
            placeholder="nobody: any annotation is gold",
            help="Takes the files' annotation as that person's layer, to compare with yours.",
        )
        submitted = st.form_submit_button("Import", type="primary")
    if submitted and not uploads:
        st.warning("Choose some files first.")
    elif submitted:
        files = _by_name([(upload.name, upload.getvalue()) for upload in uploads])
        with errors_shown():
            st.session_state[_REPORT] = _import(files, collection.strip(), annotator.strip())
            st.rerun()


import_dialog = st.dialog("Import documents", width="medium")(import_form)


def import_report() -> None:
    """The last import's outcome, until it is dismissed."""
    outcome: ImportOutcome | None = st.session_state.get(_REPORT)
    if outcome is None:
        return
    with st.container(horizontal=True, vertical_alignment="center"):
        (st.warning if outcome.failures else st.success)(plain(outcome.summary))
        st.button("Dismiss", on_click=st.session_state.pop, args=(_REPORT, None))
    for noun, lines in (("failure", outcome.failures), ("warning", outcome.warnings)):
        if lines:
            with st.expander(counted(len(lines), noun), expanded=len(lines) <= _NAMES_SHOWN):
                st.code("\n".join(lines), language=None, wrap_lines=True)


def _by_name(uploads: list[tuple[str, bytes]]) -> dict[str, bytes]:
    """Files from two folders may share a name; the later ones get a folder of their own."""
    files: dict[str, bytes] = {}
    for number, (name, content) in enumerate(uploads):
        files[name if files.get(name, content) == content else f"{number}/{name}"] = content
    return files


def _import(files: Mapping[str, bytes], collection: str, annotator: str) -> ImportOutcome:
    workspace, first = services.workspace(), PurePath(next(iter(files)))
    if not collection and len(files) == 1 and first.suffix.lower() == ".zip":
        collection = first.stem
    with st.spinner("Reading the files…", show_time=True):
        read = formats.load_files(files)
    before, warnings = len(workspace.document_ids()), list(read.warnings)
    batches = [read.documents[at : at + _BATCH] for at in range(0, len(read.documents), _BATCH)]
    for batch in each_with_progress(batches, "Saving"):
        if annotator:
            warnings += add_layer(workspace, batch, annotator, collection)
        else:
            warnings += workspace.add_documents(batch, collection).warnings
    added = len(workspace.document_ids()) - before
    parts = [f"Added {counted(added, 'document')}."]
    if known := len(read.documents) - added:
        parts.append(f"Already here, with all work on them kept: {known}.")
    if annotator and read.documents:
        parts.append(f"Their annotation is the layer of {annotator}.")
    if read.failures:
        parts.append(f"Could not be read: {len(read.failures)}.")
    return ImportOutcome(" ".join(parts), read.failures, warnings)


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


@st.dialog("Delete documents")
def delete_dialog(session: Session, document_ids: list[str]) -> None:
    with errors_shown():
        workspace = services.workspace()
        names = ", ".join(shorten(id_, 40) for id_ in document_ids[:_NAMES_SHOWN])
        st.markdown(plain(names + (", …" if len(document_ids) > _NAMES_SHOWN else "")))
        workers = [a for a in workspace.annotators() if workspace.progress(a).keys() & document_ids]
        work = f" So do the corrections by {', '.join(workers)}." if workers else ""
        st.warning(plain(f"The texts and their gold go for good, with no undo.{work}"))
        with st.container(horizontal=True):
            if st.button(f"Delete {counted(len(document_ids), 'document')}", type="primary"):
                workspace.delete_documents(document_ids)
                st.session_state.pop(_REPORT, None)
                if session.document_id in document_ids:
                    session.move_to(services.document_ids()[0])
                st.rerun()
            if st.button("Cancel"):
                st.rerun()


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
