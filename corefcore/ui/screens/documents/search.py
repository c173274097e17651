"""The Search tab: a query, and its hits in context."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from corefcore.support.wording import counted
from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.documents.bulk_edit import bulk_edit_buttons
from corefcore.ui.screens.documents.grids import (
    button_column,
    filled_columns,
    row_to_open,
    ticked_rows,
)
from corefcore.ui.screens.documents.opening import open_in_correct
from corefcore.ui.screens.documents.undoing import undo_button
from corefcore.ui.widgets.layout import control_row
from corefcore.workspace.layers import (
    layer_title,
    layers_from_query,
    layers_to_query,
    visible_layers,
)
from corefcore.workspace.search import Hit, Query, in_context, search

HITS_SHOWN = 1000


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
    bar = control_row()
    chosen = _table(hits, len(query.layers) > 1) if hits else []
    with bar:
        documents = counted(len({hit.document_id for hit in hits}), "document")
        more = f" The first {HITS_SHOWN:,} are shown." if hits[HITS_SHOWN:] else ""
        st.markdown(f"**{counted(len(hits), 'hit')}** in {documents}.{more}")
        st.space("stretch")
        bulk_edit_buttons(session, collection, chosen or hits)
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

    with control_row():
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
    """Returns the ticked hits."""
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
    places = tuple((hit.document_id, hit.layer, hit.pieces, hit.mention is None) for hit in shown)
    opener = f"open-{hash(places)}"
    ticked = ticked_rows(
        rows,
        "hits",
        places,
        column_order=filled_columns(rows),
        column_config={
            "open": button_column(opener, 65),
            "Before": columns.TextColumn(alignment="right", width=290),
            "After": columns.TextColumn(width=260),
        },
    )
    index = row_to_open([f"{row['Document']}: {row['Hit']} {row['After']}" for row in rows], opener)
    if index is not None:
        open_in_correct(shown[index].document_id, shown[index].layer, [shown[index].span])
    return [shown[row] for row in ticked]
