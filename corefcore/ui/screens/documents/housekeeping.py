"""The dialogs that rename, move, finish and delete documents, collections and annotators."""

import streamlit as st

from corefcore.support.wording import counted, one_line, shorten, some_of
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.documents.grids import (
    grid_height,
)
from corefcore.ui.screens.documents.importing import dismiss_report
from corefcore.ui.screens.documents.undoing import finish_batch
from corefcore.ui.widgets.dialogs import dialog, finish
from corefcore.workspace import housekeeping
from corefcore.workspace.history import Status
from corefcore.workspace.migrations import copies_of
from corefcore.workspace.team import people

_NAMES_SHOWN = 8


@dialog("Delete documents")
def delete_dialog(session: Session, document_ids: list[str], collection: str | None = None) -> None:
    """With a `collection`, these are all its documents, and its scheme goes too."""
    workspace = services.workspace()
    st.markdown(plain(some_of([shorten(id_, 40) for id_ in document_ids], _NAMES_SHOWN)))
    workers = [a for a in workspace.annotators() if workspace.progress(a).keys() & document_ids]
    work = f" So do the corrections by {', '.join(workers)}." if workers else ""
    st.warning(plain(f"The texts, their gold and their runs go for good, with no undo.{work}"))
    copies = copies_of(workspace.path)
    older = "".join(f" So does {path}, the copy from before the upgrade." for path in copies)
    st.caption(plain(f"An export, backup, exercise or trained model keeps what it has.{older}"))
    count = counted(len(document_ids), "document")
    with st.container(horizontal=True):
        if st.button(f"Delete {count}", type="primary"):
            if collection is not None and workspace.document_ids(collection) == document_ids:
                housekeeping.delete_collection(workspace, collection)
            else:
                workspace.delete_documents(document_ids)
            dismiss_report()
            if session.document_id in document_ids:
                session.move_to(services.document_ids()[0])
            finish(f"Deleted {count}.")
        if st.button("Cancel"):
            st.rerun()


@dialog("Rename documents", width="medium")
def rename_dialog(session: Session, document_ids: list[str]) -> None:
    if len(document_ids) == 1:
        names = {document_ids[0]: st.text_input("New name", document_ids[0])}
    else:
        left, right = st.columns(2)
        old = left.text_input(
            "Replace", placeholder="nothing: put it in front", help="In every name."
        )
        new = right.text_input("with")
        names = {id_: id_.replace(old, new) if old else new + id_ for id_ in document_ids}
        rows = [{"Now": id_, "New name": name} for id_, name in names.items()]
        edited = st.data_editor(
            rows,
            key=f"rename-{old}-{new}",
            disabled=["Now"],
            hide_index=True,
            height=grid_height(len(rows), in_view=7),
        )
        names = {row["Now"]: row["New name"] or "" for row in edited}
    if st.button("Rename", type="primary"):
        housekeeping.rename_documents(services.workspace(), names)
        session.document_id = one_line(names.get(session.document_id, session.document_id))
        finish(f"Renamed {counted(sum(old != new for old, new in names.items()), 'document')}.")


def mark_as_done(session: Session, document_ids: list[str]) -> None:
    """At once, unless a disagreement is open."""
    workspace, who = services.workspace(), session.annotator
    if unsettled := housekeeping.unsettled(workspace, document_ids, who):
        _unsettled_dialog(who, document_ids, unsettled)
    else:
        finish_batch(housekeeping.mark_done(workspace, document_ids, who, True))


@dialog("Mark as done")
def _unsettled_dialog(who: str, document_ids: list[str], unsettled: dict[str, int]) -> None:
    workspace = services.workspace()
    names = some_of([shorten(id_, 40) for id_ in unsettled], _NAMES_SHOWN)
    left = counted(sum(unsettled.values()), "disagreement")
    st.warning(plain(f"Still to settle: {left}, in {names}."))
    st.caption("Training and exports trust a document that is done.")
    begun = housekeeping.with_status(workspace, document_ids, who, Status.IN_PROGRESS)
    others = [id_ for id_ in begun if id_ not in unsettled]
    with st.container(horizontal=True):
        if others and st.button("Mark only the others", type="primary"):
            finish_batch(housekeeping.mark_done(workspace, others, who, True))
        if st.button("Mark all the same"):
            finish_batch(
                housekeeping.mark_done(workspace, document_ids, who, True, even_unsettled=True)
            )
        if st.button("Cancel"):
            st.rerun()


@dialog("Move documents")
def move_dialog(document_ids: list[str]) -> None:
    workspace, count = services.workspace(), counted(len(document_ids), "document")
    target = st.selectbox(
        "To the collection",
        workspace.collections(),
        None,
        placeholder="Choose one, or type a new name",
        accept_new_options=True,
    )
    st.caption(
        "They take on that collection's scheme and what it hides. A new one starts like the old."
    )
    if st.button(f"Move {count}", type="primary", disabled=not target):
        housekeeping.move_documents(workspace, document_ids, target or "")
        finish(f"Moved {count} to {target}.")


@dialog("Rename or merge the collection")
def collection_dialog(session: Session, collection: str) -> None:
    workspace = services.workspace()
    name = one_line(
        st.text_input("New name", collection, help="The name of another collection merges the two.")
    )
    merges = name != collection and name in workspace.collections()
    if merges:
        st.warning(
            plain(f"{name} exists. These documents join it, and follow its scheme and settings.")
        )
    # Another key, so that a click meant for Rename never merges.
    if st.button(
        "Merge" if merges else "Rename", key=f"collection-merges-{merges}", type="primary"
    ):
        housekeeping.rename_collection(workspace, collection, name)
        session.collection = name
        finish(f"{collection} is now {'part of ' if merges else ''}{name}.")


@dialog("Rename, merge or delete an annotator")
def annotator_dialog(session: Session) -> None:
    workspace = services.workspace()
    everyone = people(workspace)
    old = st.selectbox("Annotator", everyone)
    if old is None:
        return
    new = one_line(
        st.text_input(
            "New name", old, max_chars=60, help="Another annotator's name merges the two."
        )
    )
    merges = new != old and new in everyone
    if merges:
        st.warning(
            plain(f"{new} exists. All of {old}'s work, in every collection, becomes theirs.")
        )
    if st.button("Merge" if merges else "Rename", key=f"annotator-merges-{merges}", type="primary"):
        both = housekeeping.rename_annotator(workspace, old, new)
        session.annotator = new if session.annotator == old else session.annotator
        left = (
            f" Both worked on {some_of(both)}, so there {old}'s version keeps its name."
            if both
            else ""
        )
        finish(f"{old} is now {new}.{left}")
    st.divider()
    count = counted(len(workspace.progress(old)), "document")
    sure = st.checkbox(plain(f"Delete {old}'s work on {count}, in every collection, with no undo"))
    if st.button("Delete", disabled=not sure, key=f"delete-{old}"):
        housekeeping.delete_annotator(workspace, old)
        finish(f"Deleted {old}'s work.")
