"""The dialog that takes a user's own text."""

import re
import textwrap
from collections.abc import Mapping

import streamlit as st

from corefcore import formats
from corefcore.support.errors import CorefcoreError
from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets.dialogs import dialog
from corefcore.workspace.importing import import_documents

COLLECTION = "Pasted"
NAME_LENGTH = 36
PROBLEMS_SHOWN = 5


def as_file(text: str) -> dict[str, bytes]:
    """Pasted text is read as a file would be, under the same limits. Its first line names it."""
    lines = re.sub(r"<[^<>]*>", " ", text[:2000]).casefold().splitlines()
    words: list[str] = next(filter(None, (re.findall(r"[^\W_]+", line) for line in lines)), [])
    name = textwrap.shorten(" ".join(words), NAME_LENGTH, placeholder="").replace(" ", "-")
    name = name or "text"
    return {f"{name}.txt": text.encode(errors="replace")} if text.strip() else {}


@dialog("Resolve your own text", width="medium")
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
    if submitted:
        _open(session, as_file(text) | {file.name: file.getvalue() for file in uploads})
        st.rerun()


def _open(session: Session, files: Mapping[str, bytes]) -> None:
    if not files:
        raise CorefcoreError("There is no text yet. Paste a story, or choose a file.")
    report = formats.load_files(files, distinct_ids=False)
    if not report.documents:
        problems = report.failures[:PROBLEMS_SHOWN] or ["There is no document in that."]
        raise CorefcoreError(" ".join(problems))
    first = report.documents[0].id  # the pasted text, if there is one
    added = import_documents(services.workspace(), report, COLLECTION)
    session.move_to(first if first in added.ids[1:] else added.ids[0])
    session.messages += [added.summary] if added.runs else []
    session.messages += [*report.failures, *report.warnings, *added.warnings][:PROBLEMS_SHOWN]
