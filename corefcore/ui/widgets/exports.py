"""What the screens' exports share."""

from collections.abc import Callable, Sequence

import streamlit as st

from corefcore import formats
from corefcore.core.document import Document
from corefcore.support.files import safe_file_name
from corefcore.ui.runtime.components import component
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.views.pictures import Picture

_pictures = component("pictures.js", "pictures.css")


@st.dialog("Save", width="large")
def save_dialog(
    session: Session, pictures: Sequence[Picture], more: Callable[[], None] | None = None
) -> None:
    """`more` draws the screen's other downloads."""
    _pictures({"name": safe_file_name(session.document_id), "pictures": pictures}, key="pictures")
    if more:
        more()


def show_export_warnings(documents: Sequence[Document], format_name: str) -> None:
    for warning in formats.export_warnings(documents, format_name):
        line = warning.replace(f"{format_name} cannot", "this format cannot", 1)
        st.warning(plain(f"{line[0].upper()}{line[1:]}."))
