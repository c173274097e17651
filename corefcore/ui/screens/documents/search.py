"""The Search tab: hits in context, and one edit to all that are chosen."""

from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from corefcore.core.document import Annotation
from corefcore.support.wording import counted
from corefcore.ui.runtime import background, services
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.documents.common import (
    ROW_PIXELS,
    dialog,
    finish,
    open_in_correct,
    row_to_open,
    table_height,
    undo_button,
)
from corefcore.workspace import bulk
from corefcore.workspace.corrections import Origin
from corefcore.workspace.edits import Edit, Start
from corefcore.workspace.layers import (
    IMPORTED,
    layer_title,
    layers_from_query,
    layers_to_query,
    visible_layers,
)
from corefcore.workspace.log import StaleEdit
from corefcore.workspace.search import Hit, Query, in_context, search

HITS_SHOWN = 1000
_PREVIEW = "documents.bulk-preview"


def search_tab(session: Session, collection: str | None) -> None:
    workspace = services.workspace()
    query = _query(session, collection)
    if query == Query(query.layers, any_form=query.any_form):
        st.caption(
            "Search by word, type, realis, role or note, or for where two layers differ. "
            "Then fix every hit at once."
        )
        undo_button(session)
        return
    hits = search(workspace, collection, query)
    bar = st.container(horizontal=True, vertical_alignment="center", gap="xsmall")
    chosen = _table(hits, len(query.layers) > 1) if hits else []
    with bar:
        documents = counted(len({hit.document_id for hit in hits}), "document")
        more = f" The first {HITS_SHOWN:,} are shown." if hits[HITS_SHOWN:] else ""
        st.markdown(f"**{counted(len(hits), 'hit')}** in {documents}.{more}")
        st.space("stretch")
        editable = [hit for hit in chosen or hits if hit.layer != IMPORTED]
        marked = [hit for hit in editable if hit.mention]
        bare = [hit for hit in editable if not hit.mention]
        tip = "Tick rows to choose some; otherwise all are meant. A preview comes first."
        for label, some, form in (
            (f"Retype {len(marked):,}…", marked, _retyping),
            (f"Delete {len(marked):,}…", marked, lambda _: bulk.Delete()),
            (f"Mark {len(bare):,} as events…", bare, _marking),
        ):
            if st.button(label, disabled=not some, help=tip):
                st.session_state.pop(_PREVIEW, None)
                _bulk_dialog(session, collection, some, form)
        undo_button(session)


def _query(session: Session, collection: str | None) -> Query:
    workspace = services.workspace()
    scheme = workspace.setup(collection).scheme
    worked = visible_layers(workspace, session.annotator, collection)
    layers = list(dict.fromkeys([session.annotator, *worked]))
    # A lead with no work of their own means everyone's.
    usual = worked if worked and session.annotator not in worked else [session.annotator]

    def text(name: str, label: str, **options: Any) -> str:
        st.text_input(label, **options, **session.bind(name, session.parameter(name)))
        return session.parameter(name)

    def label(name: str, title: str, known: Iterable[str], **options: Any) -> str:
        value = session.parameter(name)
        choices = list(dict.fromkeys(filter(None, [*known, value])))
        st.selectbox(
            title,
            choices,
            None,
            placeholder=f"Any {title.lower()}",
            accept_new_options=True,
            **options,
            **session.bind(name, value or None),
        )
        return value

    def switch(name: str, title: str, help: str) -> bool:
        on = bool(session.parameter(name))
        st.toggle(
            title,
            help=help,
            **bound(f"search-{name}", on, lambda new: session.set_parameter(name, "on" * new)),
        )
        return on

    def some_layers(name: str) -> list[str]:
        return [layer for layer in layers_from_query(session.parameter(name)) if layer in layers]

    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        words = text(
            "words",
            "Words",
            placeholder="Words; * is any letters",
            icon=":material/search:",
            label_visibility="collapsed",
            width=230,
        )
        any_form = switch(
            "forms", "Any form", "By lemma: “shoot” also finds “shot” and “shooting”."
        )
        subtype = label(
            "type", "Type", (t.name for t in scheme.types), label_visibility="collapsed", width=210
        )
        searched = some_layers("in") or usual
        st.multiselect(
            "In the layers",
            layers,
            format_func=layer_title,
            label_visibility="collapsed",
            width=380,
            help="Whose work to search.",
            **bound(
                "search-in", searched, lambda new: session.set_parameter("in", layers_to_query(new))
            ),
        )
        active = sum(
            bool(session.parameter(name))
            for name in ("realis", "role", "note", "differs", "strays")
        )
        with st.popover(
            f"More ({active})" if active else "More",
            icon=":material/filter_list:",
            key="search-more",
        ):
            realis = label("realis", "Realis", scheme.realis)
            role = label("role", "Role", sorted({role for t in scheme.types for role in t.roles}))
            note = text("note", "Note", placeholder="Its words, or * for any note")
            differs = next(iter(some_layers("differs")), None)
            st.selectbox(
                "Differs from",
                layers,
                None,
                layer_title,
                placeholder="Gold, or another layer",
                **bound(
                    "search-differs",
                    differs,
                    lambda new: session.set_parameter(
                        "differs", "" if new is None else layers_to_query([new])
                    ),
                ),
            )
            strays = switch(
                "strays", "Outside the scheme", "A type, realis or role that the scheme lacks."
            )
    return Query(
        tuple(searched), words.strip(), any_form, subtype, realis, role, note, differs, strays
    )


def _table(hits: list[Hit], several_layers: bool) -> list[Hit]:
    """Returns the ticked hits. Other hits make another table, so that no tick changes meaning."""
    workspace, shown, columns = services.workspace(), hits[:HITS_SHOWN], st.column_config
    rows = []
    for hit in shown:
        before, words, after = in_context(workspace.document(hit.document_id).text, hit)
        mention = hit.mention
        rows.append(
            {
                "open": "Open",
                "Before": before,
                "Hit": words,
                "After": after,
                "Type": mention.subtype if mention else "not marked",
                "Difference": hit.why,
                "Layer": layer_title(hit.layer) if several_layers else "",
                "Document": hit.document_id,
                "Realis": mention.realis if mention else "",
                "Note": mention.note if mention else "",
            }
        )
    identity = hash(
        tuple((hit.document_id, hit.layer, hit.pieces, hit.mention is None) for hit in shown)
    )
    table = st.dataframe(
        rows,
        key=f"hits-{identity}",
        on_select="rerun",
        hide_index=True,
        row_height=ROW_PIXELS,
        height=table_height(len(rows)),
        column_order=[name for name in rows[0] if any(row[name] for row in rows)],
        column_config={
            "open": columns.ButtonColumn("", key=f"open-{identity}", width=65, pinned=True),
            "Before": columns.TextColumn(alignment="right", width=290),
            "After": columns.TextColumn(width=260),
        },
    )
    listed = row_to_open([f"{r['Document']}: {r['Hit']} {r['After']}" for r in rows], str(identity))
    click = st.session_state.get(f"open-{identity}")
    if (index := click["row"] if click else listed) is not None:
        open_in_correct(shown[index].document_id, shown[index].layer, [shown[index].span])
    return [shown[row] for row in table["selection"]["rows"]]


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


@dialog("Edit the chosen hits", wide=True)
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
            # Half a row shows that there are more.
            height = table_height(min(len(rows), 5)) + (ROW_PIXELS // 2 if rows[5:] else 0)
            st.dataframe(rows, hide_index=True, row_height=ROW_PIXELS, height=height)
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
    new = {hit.document_id for hit in hits if hit.document_id not in started[hit.layer]}
    if not new:
        return None
    ways: dict[str, Origin | None] = {
        "Leave them out": None,
        "Start from the text alone": Origin.SCRATCH,
    }
    if all(
        workspace.setup(c).suggests_to(session.annotator)
        for c in set(map(workspace.collection_of, new))
    ):
        ways["Start from the resolver's output"] = Origin.RESOLVER
    return ways[st.selectbox(f"Not started yet: {counted(len(new), 'document')}", ways)]


def _start(session: Session, document_id: str, origin: Origin) -> Edit:
    workspace = services.workspace()
    setup = workspace.setup(workspace.collection_of(document_id))
    if origin is Origin.SCRATCH:
        return Start(origin, Annotation(), scheme=setup.scheme)
    settings = background.settings_for(setup, session.settings)
    found = services.trace(workspace.document(document_id), settings, session.sieves).result
    return Start(
        origin, found, found, model=services.resolver(settings).model.name, scheme=setup.scheme
    )
