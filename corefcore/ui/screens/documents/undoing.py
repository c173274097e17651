"""Changes to many documents at once, and taking them back."""

from typing import NoReturn

import streamlit as st

from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets.dialogs import dialog, finish
from corefcore.workspace.batches import Batch, last_batch, undo_batch


def finish_batch(batch: Batch) -> NoReturn:
    finish(f"{batch.description}.")


def undo_button(session: Session, scheme_of: str | None = None) -> None:
    """For this annotator's last change to many documents, or the last change to a scheme."""
    workspace = services.workspace()
    if batch := last_batch(workspace, session.annotator, scheme_of):
        undone = st.button(
            "Undo", key=f"undo-{batch.key}", icon=":material/undo:", help=plain(batch.description)
        )
        if undone:
            _undo_dialog(batch)


@dialog("Undo")
def _undo_dialog(batch: Batch) -> None:
    st.write(plain(f"{batch.description}."))
    st.caption("Edits that were made since stay.")
    if st.button("Take it back", type="primary"):
        undo_batch(services.workspace(), batch)
        finish(f"Undone: {batch.description}.")
