"""The dialog that takes a user's own text."""

import re

import streamlit as st

from corefcore import formats
from corefcore.document import Document
from corefcore.errors import CorefcoreError
from corefcore.formats import Report
from corefcore.ui import services
from corefcore.ui.session import Session
from corefcore.ui.widgets import plain

COLLECTION = "Pasted"
WORDS_IN_A_NAME = 5
PROBLEMS_SHOWN = 5


def read_pasted(text: str) -> list[Document]:
    """Read as a file would be, under the same limits, and named by its first words."""
    if not text.strip():
        raise CorefcoreError("There is no text yet. Paste a story, or choose a file.")
    words = re.findall(r"[^\W_]+", re.sub(r"<[^<>]*>", " ", text[:2000]).casefold())
    name = "-".join(words[:WORDS_IN_A_NAME])[:48] or "text"
    return _documents(formats.load_files({f"{name}.txt": text.encode(errors="replace")}))


@st.dialog("Resolve your own text", width="medium")
def paste_dialog(session: Session) -> None:
    with st.form("paste", border=False):
        text = st.text_area(
            "Text",
            height=260,
            placeholder="Paste an English news story or forum thread, headline first.",
        )
        uploads = st.file_uploader("Or files, in any known format", accept_multiple_files=True)
        submitted = st.form_submit_button("Resolve", type="primary")
    st.caption("The text is kept in your workspace, and never leaves this machine.")
    if not submitted:
        return
    try:
        documents = read_pasted(text) if text.strip() or not uploads else []
        if uploads:
            documents += _documents(formats.load_files({f.name: f.getvalue() for f in uploads}))
        added = services.workspace().add_documents(documents, COLLECTION)
    except CorefcoreError as error:
        st.error(plain(str(error)))
    else:
        session.move_to(added.ids[0])
        session.messages += added.warnings[:PROBLEMS_SHOWN]
        st.rerun()


def _documents(report: Report) -> list[Document]:
    if report.failures or not report.documents:
        problems = report.failures[:PROBLEMS_SHOWN] or ["There is no document in that."]
        raise CorefcoreError(" ".join(problems))
    return list(report.documents)
