"""Documents into the workspace, and the report of what became of them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePath

import streamlit as st

from corefcore import formats
from corefcore.ui import services
from corefcore.ui.progress import each_with_progress
from corefcore.ui.widgets import errors_shown, plain
from corefcore.wording import counted
from corefcore.workspace.documents import DEFAULT_COLLECTION
from corefcore.workspace.layers import add_layer

_REPORT = "documents.import-report"
_BATCH = 25  # documents to a transaction, and to a step of the progress bar
_NAMES_SHOWN = 8


@dataclass(frozen=True)
class ImportOutcome:
    summary: str
    failures: Sequence[str]
    warnings: Sequence[str]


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
        st.button("Dismiss", on_click=dismiss_report)
    for noun, lines in (("failure", outcome.failures), ("warning", outcome.warnings)):
        if lines:
            with st.expander(counted(len(lines), noun), expanded=len(lines) <= _NAMES_SHOWN):
                st.code("\n".join(lines), language=None, wrap_lines=True)


def dismiss_report() -> None:
    st.session_state.pop(_REPORT, None)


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
