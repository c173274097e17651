"""Documents into the workspace, and the report of what became of them."""

from collections.abc import Mapping
from pathlib import PurePath

import streamlit as st
from streamlit.runtime.uploaded_file_manager import UploadedFile

from corefcore import formats
from corefcore.support.wording import counted, one_line
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import errors_shown, plain
from corefcore.ui.runtime.progress import progress_if_slow
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets.analysis.changes import compare_with_run
from corefcore.ui.widgets.dialogs import dialog
from corefcore.workspace.documents import DEFAULT_COLLECTION
from corefcore.workspace.importing import Imported, collection_after, import_documents

_REPORT, _READ = "documents.import-report", "documents.uploads-read"
_NAMES_SHOWN = 8


def import_form(session: Session) -> None:
    uploads = st.file_uploader(
        "Plain texts, a table, or annotation from brat, INCEpTION or a corpus; loose or zipped",
        accept_multiple_files=True,
    )
    left, right = st.columns(2)
    collection = left.text_input(
        "Collection",
        placeholder=f"the zip's name, or {DEFAULT_COLLECTION}",
        help="A collection has one scheme and one team, and its scores are pooled.",
    )
    annotator = right.text_input(
        "As the work of annotator",
        placeholder="nobody: any annotation is gold",
        help="Takes the files' annotation as that person's layer, to compare with yours.",
    )
    with errors_shown():
        read = _reading(uploads) if uploads else None
        if st.button("Import", type="primary", disabled=read is None) and read:
            zips = [
                path.stem
                for upload in uploads
                if (path := PurePath(upload.name)).suffix.lower() == ".zip"
            ]
            named = one_line(collection)
            if not named and len(zips) == 1:
                named = collection_after(services.workspace(), zips[0], read)
            _import(session, read, named, one_line(annotator))
            del st.session_state[_READ]
            st.rerun()


def _reading(uploads: list[UploadedFile]) -> formats.Report:
    """The files as read, under the person's choices of what they leave open."""
    identity = tuple(upload.file_id for upload in uploads)
    if st.session_state.get(_READ, (None,))[0] != identity:
        st.session_state[_READ] = identity, {}
    reports: dict[formats.Choices, formats.Report] = st.session_state[_READ][1]

    def read(choices: formats.Choices) -> formats.Report:
        if choices not in reports:
            files = _by_name([(upload.name, upload.getvalue()) for upload in uploads])
            with st.spinner("Reading the files…", show_time=True):
                reports[choices] = formats.load_files(files, False, choices)
        return reports[choices]

    def pick(label: str, types: Mapping[str, bool], help: str) -> tuple[str, ...] | None:
        taken = [name for name in types if types[name]]
        chosen = st.multiselect(label, list(types), taken, help=help) if types else taken
        return None if chosen == taken else tuple(chosen)

    with st.expander("Encoding and layers", expanded=read(formats.Choices()).ambiguous):
        encoding = st.text_input("Encoding", placeholder="as found; or a name, such as cp1251")
        plainly = read(formats.Choices(encoding.strip() or None))
        events = pick("Events", plainly.span_types, "The kinds of span that are events.")
        links = pick("Coreference", plainly.link_types, "The kinds of link that are coreference.")
    report = read(formats.Choices(encoding.strip() or None, events, links))
    mentions = sum(len(d.annotation.mentions) for d in report.documents if d.annotation)
    found = (
        f"{counted(len(report.documents), 'document')} with {counted(mentions, 'event mention')}"
    )
    st.caption(
        f"Found {found}." + (f" Unreadable: {len(report.failures)}." if report.failures else "")
    )
    return report


import_dialog = dialog("Import documents", width="medium")(import_form)


def first_import(session: Session) -> None:
    workspace = services.workspace()
    st.subheader("Import your documents")
    state = "is new. If you meant another, check its path" if workspace.is_new else "is empty"
    st.write(plain(f"The workspace {workspace.path} {state}."))
    import_form(session)


def import_report() -> None:
    """The last import's outcome, if it needs reading, until it is dismissed."""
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


def _import(session: Session, read: formats.Report, collection: str, annotator: str) -> None:
    """Every screen then turns to what was imported."""
    workspace = services.workspace()
    with progress_if_slow() as progress:
        outcome = import_documents(workspace, read, collection, annotator, progress)
    outcome.warnings[:0] = read.warnings
    dismiss_report()
    if outcome.failures or outcome.warnings or outcome.runs:
        st.session_state[_REPORT] = outcome
    else:
        session.messages.append(outcome.summary)
    if outcome.ids:
        session.move_to(outcome.ids[0])
        session.collection = workspace.collection_of(outcome.ids[0])
    if outcome.runs:
        compare_with_run(session, outcome.runs[0])
