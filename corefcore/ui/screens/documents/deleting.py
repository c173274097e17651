"""The dialog that deletes documents."""

import streamlit as st

from corefcore.support.wording import counted, shorten, some_of
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import errors_shown, plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.documents.importing import dismiss_report

_NAMES_SHOWN = 8


@st.dialog("Delete documents")
def delete_dialog(session: Session, document_ids: list[str]) -> None:
    with errors_shown():
        workspace = services.workspace()
        st.markdown(plain(some_of([shorten(id_, 40) for id_ in document_ids], _NAMES_SHOWN)))
        workers = [a for a in workspace.annotators() if workspace.progress(a).keys() & document_ids]
        work = f" So do the corrections by {', '.join(workers)}." if workers else ""
        st.warning(plain(f"The texts and their gold go for good, with no undo.{work}"))
        with st.container(horizontal=True):
            if st.button(f"Delete {counted(len(document_ids), 'document')}", type="primary"):
                workspace.delete_documents(document_ids)
                dismiss_report()
                if session.document_id in document_ids:
                    session.move_to(services.document_ids()[0])
                st.rerun()
            if st.button("Cancel"):
                st.rerun()
