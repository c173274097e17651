"""One edit to many of a search's hits, after a preview."""

from collections.abc import Callable
from dataclasses import replace

import streamlit as st

from corefcore.core.document import Annotation
from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.documents.grids import grid
from corefcore.ui.widgets.dialogs import dialog, finish
from corefcore.workspace import bulk
from corefcore.workspace.corrections import Origin
from corefcore.workspace.edits import Edit, Start
from corefcore.workspace.layers import (
    IMPORTED,
)
from corefcore.workspace.log import StaleEdit
from corefcore.workspace.search import Hit

_PREVIEW = "documents.bulk-preview"


def bulk_edit_buttons(session: Session, collection: str | None, hits: list[Hit]) -> None:
    editable = [hit for hit in hits if hit.layer != IMPORTED]
    marked = [hit for hit in editable if hit.mention]
    bare = [hit for hit in editable if not hit.mention]
    tip = "Tick rows (Shift+Space) to choose some; otherwise all are meant. A preview comes first."
    for label, some, form in (
        (f"Retype {len(marked):,}…", marked, _retyping),
        (f"Delete {len(marked):,}…", marked, lambda _: bulk.Delete()),
        (f"Mark {len(bare):,} as events…", bare, _marking),
    ):
        if st.button(label, disabled=not some, help=tip):
            st.session_state.pop(_PREVIEW, None)
            _bulk_dialog(session, collection, some, form)


def _type_picker(collection: str | None) -> str | None:
    names = [type_.name for type_ in services.workspace().setup(collection).scheme.types]
    return st.selectbox("New type", names, None, accept_new_options=True)


def _retyping(collection: str | None) -> bulk.BulkEdit | None:
    subtype = _type_picker(collection)
    ways = ("get the new type too", "keep their type, and are split off")
    way = st.radio("A hopper has one type, so its other mentions", ways, horizontal=True)
    return bulk.Retype(subtype, split=way == ways[1]) if subtype else None


def _marking(collection: str | None) -> bulk.BulkEdit | None:
    scheme, subtype = services.workspace().setup(collection).scheme, _type_picker(collection)
    realis = st.selectbox("Realis", scheme.realis) if "realis" in scheme.layers else ""
    return bulk.Mark(subtype, realis or "") if subtype else None


@dialog("Edit the chosen hits", width="medium")
def _bulk_dialog(
    session: Session,
    collection: str | None,
    hits: list[Hit],
    form: Callable[[str | None], bulk.BulkEdit | None],
) -> None:
    workspace = services.workspace()
    action, origin = form(collection), _origin_picker(session, hits)
    if action is None:
        return
    # The click applies the preview that was on the screen, not one made afresh.
    made_for, preview = st.session_state.get(_PREVIEW, (None, None))
    if made_for != (action, origin):
        with st.spinner("Working out what would change…"):
            start = None if origin is None else lambda id_: _start(session, id_, origin)
            preview = bulk.preview(workspace, hits, action, start)
        st.session_state[_PREVIEW] = (action, origin), preview
    for lines, title in (
        (preview.lines, "What will change"),
        (preview.skipped, "Left out, because"),
    ):
        if lines:
            rows = [{"Document": id_, "Layer": layer, title: line} for id_, layer, line in lines]
            grid(rows, in_view=5)
    label = f"Apply to {counted(preview.hits, 'hit')} in {preview.extent}"
    if st.button(label, key=f"apply-{id(preview)}", type="primary", disabled=not preview.changes):
        del st.session_state[_PREVIEW]
        try:
            finish(
                f"{preview.apply(workspace, session.annotator).description}. Undo takes it "
                "all back."
            )
        except StaleEdit as error:
            finish(f"Nothing was changed, because {error} after the preview. Try again.")


def _origin_picker(session: Session, hits: list[Hit]) -> Origin | None:
    workspace = services.workspace()
    started = {layer: workspace.progress(layer) for layer in {hit.layer for hit in hits}}
    new = {(h.document_id, h.layer) for h in hits if h.document_id not in started[h.layer]}
    if not new:
        return None
    ways: dict[str, Origin | None] = {
        "Leave them out": None,
        "Start from the text alone": Origin.SCRATCH,
    }
    owners = {(workspace.collection_of(id_), layer) for id_, layer in new}
    if all(
        workspace.setup(collection).suggests_to(reader)
        for collection, owner in owners
        for reader in (session.annotator, owner)
    ):
        ways["Start from the resolver's output"] = Origin.RESOLVER
    count = counted(len({id_ for id_, _ in new}), "document")
    return ways[st.selectbox(f"Not started yet: {count}", ways)]


def _start(session: Session, document_id: str, origin: Origin) -> Edit:
    workspace = services.workspace()
    setup = workspace.setup(workspace.collection_of(document_id))
    if origin is Origin.SCRATCH:
        return Start(origin, Annotation(), scheme=setup.scheme)
    settings = session.settings_for(document_id)
    if not setup.gold:  # a lead may be starting the layer of someone who must not see it
        settings = replace(settings, gold_mentions=False)
    found = services.trace(workspace.document(document_id), settings, session.sieves).result
    return Start(
        origin, found, found, model=services.resolver(settings).model.name, scheme=setup.scheme
    )
