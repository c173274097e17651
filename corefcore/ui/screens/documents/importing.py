"""Documents into the workspace, and the report of what became of them."""

from collections.abc import Mapping
from pathlib import PurePath

import streamlit as st

from corefcore import formats
from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import errors_shown, plain
from corefcore.ui.runtime.progress import progress_if_slow
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets.analysis.changes import compare_with_run
from corefcore.workspace.documents import DEFAULT_COLLECTION
from corefcore.workspace.importing import Imported, import_documents

_REPORT = "documents.import-report"
_NAMES_SHOWN = 8


def import_form(session: Session) -> None:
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
            _import(session, files, collection.strip(), annotator.strip())
            st.rerun()


import_dialog = st.dialog("Import documents", width="medium")(import_form)


def import_report() -> None:
    """The last import's outcome, until it is dismissed."""
    outcome: Imported | None = st.session_state.get(_REPORT)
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


def _import(session: Session, files: Mapping[str, bytes], collection: str, annotator: str) -> None:
    """Every screen then turns to what was imported."""
    workspace = services.workspace()
    zips = [path.stem for path in map(PurePath, files) if path.suffix.lower() == ".zip"]
    collection = collection or (zips[0] if len(zips) == 1 else "")
    with st.spinner("Reading the files…", show_time=True):
        read = formats.load_files(files, distinct_ids=False)
    with progress_if_slow() as progress:
        outcome = import_documents(workspace, read, collection, annotator, progress)
    outcome.warnings[:0] = read.warnings
    st.session_state[_REPORT] = outcome
    if outcome.ids:
        session.move_to(outcome.ids[0])
        session.collection = workspace.collection_of(outcome.ids[0])
    if outcome.runs:
        compare_with_run(session, outcome.runs[0])
