"""What the tabs share."""

from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from typing import NoReturn, ParamSpec

import streamlit as st

from corefcore.core.document import Span
from corefcore.scoring.tables import Table
from corefcore.support.files import safe_file_name
from corefcore.ui.runtime import services, tab
from corefcore.ui.runtime.messages import errors_shown, plain
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets import shell
from corefcore.workspace.batches import Batch, last_batch, undo_batch
from corefcore.workspace.fixes import Fix, Mend
from corefcore.workspace.layers import IMPORTED, layers_to_query

Arguments = ParamSpec("Arguments")
ROWS_IN_VIEW = 12
ROW_PIXELS = 33


def dialog(
    title: str, wide: bool = False
) -> Callable[[Callable[Arguments, None]], Callable[Arguments, None]]:
    """A dialog reruns alone, so it shows its own errors."""

    def decorate(draw: Callable[Arguments, None]) -> Callable[Arguments, None]:
        @wraps(draw)
        def guarded(*arguments: Arguments.args, **options: Arguments.kwargs) -> None:
            with errors_shown():
                draw(*arguments, **options)

        return st.dialog(title, width="medium" if wide else "small")(guarded)

    return decorate


def finish(message: str) -> NoReturn:
    """Close the dialog, and say what was done."""
    tab.current().messages.append(message)
    st.rerun()


def finish_batch(batch: Batch) -> NoReturn:
    finish(f"{batch.description}.")


def table_height(rows: int) -> int:
    return ROW_PIXELS * (min(rows, ROWS_IN_VIEW) + 1) + 4


def row_to_open(rows: Sequence[str], key: str) -> int | None:
    """A table's own buttons cannot be reached by keyboard; this list of its rows can."""
    return st.selectbox(
        "Open in Correct",
        range(len(rows)),
        None,
        lambda index: f"{index + 1}. {rows[index]}",
        key=f"list-{key}",
        placeholder="Open in Correct…",
        label_visibility="collapsed",
        width=330,
    )


def open_in_correct(
    document_id: str, layer: str = IMPORTED, spans: Iterable[Span] = (), settle: Sequence[str] = ()
) -> NoReturn:
    """Gold cannot be edited, so its places open in the annotator's own layer."""
    spans, own = tuple(spans), layer in (IMPORTED, tab.current().annotator)
    shell.go_to(
        Screen.CORRECT,
        document_id,
        layer="" if own else layer,
        settle=layers_to_query(settle) if settle else "",
        fix=Fix(Mend.SHOW, spans).to_query() if spans else "",
    )


def undo_button(session: Session, scheme_of: str | None = None) -> None:
    """For this annotator's last change to many documents, or the last change to a scheme."""
    workspace = services.workspace()
    if batch := last_batch(workspace, session.annotator, scheme_of):
        undone = st.button(
            "Undo", key=f"undo-{batch.key}", icon=":material/undo:", help=plain(batch.description)
        )
        if undone:
            undo_dialog(batch)


@dialog("Undo")
def undo_dialog(batch: Batch) -> None:
    st.write(plain(f"{batch.description}."))
    st.caption("Edits that were made since stay.")
    if st.button("Take it back", type="primary"):
        undo_batch(services.workspace(), batch)
        finish(f"Undone: {batch.description}.")


def table_downloads(table: Table, name: str) -> None:
    stem = safe_file_name(name)
    for label, content, suffix in (("CSV", table.to_csv, "csv"), ("LaTeX", table.to_latex, "tex")):
        file_name, icon = f"{stem}.{suffix}", ":material/download:"
        st.download_button(label, content, file_name, key=file_name, icon=icon, on_click="ignore")
