"""The searchable table of documents, and what can be done with those chosen."""

from collections import Counter
from collections.abc import Mapping, Sequence

import streamlit as st

from corefcore.ui.runtime import background, services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.progress import each_with_progress
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.documents.deleting import delete_dialog
from corefcore.ui.screens.documents.exporting import export_dialog
from corefcore.ui.widgets import shell
from corefcore.views.glossary import define
from corefcore.views.text import Json
from corefcore.workspace.documents import Listing
from corefcore.workspace.log import Standing

STATUSES = ("new", "in progress", "done")
ROWS_IN_VIEW = 12
_ROW_PIXELS = 33


def collection_picker(session: Session) -> str | None:
    """None stands for all collections."""
    names = services.workspace().collections()
    chosen = session.collection if session.collection in names else None
    st.selectbox(
        "Collection",
        names,
        index=None,
        placeholder="All collections",
        label_visibility="collapsed",
        width=270,
        **bound("collection", chosen, lambda name: setattr(session, "collection", name or "")),
    )
    return chosen


def document_table(session: Session, listings: Sequence[Listing]) -> None:
    workspace = services.workspace()
    started = workspace.progress(session.annotator)
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        query = st.text_input(
            "Search",
            placeholder="Search names and texts",
            icon=":material/search:",
            label_visibility="collapsed",
            width=300,
        )
        wanted = st.pills("Status", STATUSES, selection_mode="multi", label_visibility="collapsed")
        st.space("stretch")
        actions = st.container(horizontal=True, gap="xsmall", width="content")
    found = set(workspace.search(query)) if query.strip() else None
    shown = [
        listing
        for listing in listings
        if (found is None or listing.id in found)
        and _status(listing, started) in (wanted or STATUSES)
    ]
    if not shown:
        st.info("No document matches. Clear the search, or the choice of status.")
        return
    ids = [listing.id for listing in shown]
    selected = [ids[row] for row in _draw(_rows(session, shown, started), ids)]
    counts = Counter(_status(listing, started) for listing in listings)
    summary = ", ".join(f"{counts[status]} {status}" for status in STATUSES)
    st.caption(plain(f"For {session.annotator}: {summary}. Tick rows to export or delete them."))
    with actions:
        _actions(session, ids, selected, started)


def _status(listing: Listing, started: Mapping[str, Standing]) -> str:
    return started[listing.id].status if listing.id in started else "new"


def _rows(session: Session, shown: list[Listing], started: Mapping[str, Standing]) -> list[Json]:
    board = background.scoreboard(session.annotator, session.settings)
    rows = []
    for listing in each_with_progress(shown, "Scoring"):
        progress = started.get(listing.id)
        scores = progress and board.document(listing.id, progress)
        rows.append(
            {
                "open": "Correct",
                "Document": listing.id,
                "Status": _status(listing, started),
                "Genre": listing.genre,
                "Mentions": progress.mentions if progress else listing.mentions,
                "AVG": scores.average if scores else None,
                "Against": board.against(progress.has_gold).name.lower()
                if progress and scores
                else None,
                "Gold": "no" if listing.mentions is None else "yes",
                "Collection": listing.collection,
                "Text": listing.opening,
            }
        )
    return rows


def _draw(rows: list[Json], ids: list[str]) -> list[int]:
    """Returns the ticked rows. Other rows make another table, so that no tick changes meaning."""
    columns = st.column_config
    against = "gold: your version against gold. resolver: the resolver against your version."
    table = st.dataframe(
        rows,
        key=f"documents-{hash(tuple(ids))}",
        on_select="rerun",
        hide_index=True,
        placeholder="",
        row_height=_ROW_PIXELS,
        height=_ROW_PIXELS * (ROWS_IN_VIEW + 1) if len(rows) > ROWS_IN_VIEW else "content",
        column_config={
            "open": columns.ButtonColumn("", key="documents-open", width=80),
            "Status": columns.TextColumn(width=95),
            "Mentions": columns.NumberColumn(help="In your version; before you start, in gold."),
            "AVG": columns.NumberColumn(format="%.1f", help=define("AVG")),
            "Against": columns.TextColumn(help=against),
            "Gold": columns.TextColumn(help=define("gold")),
            "Text": columns.TextColumn(width="large"),
        },
    )
    if click := st.session_state.get("documents-open"):
        shell.go_to(Screen.CORRECT, ids[click["row"]])
    return list(table["selection"]["rows"])


def _actions(
    session: Session, shown: list[str], selected: list[str], started: Mapping[str, Standing]
) -> None:
    unfinished = [id_ for id_ in shown if id_ not in started or started[id_].status != "done"]
    last = services.workspace().last_edited(session.annotator)
    target = (selected or [id_ for id_ in unfinished if id_ == last] or unfinished or shown)[0]
    if st.button("Correct", icon=":material/edit:", type="primary", help=plain(f"Open {target}")):
        shell.go_to(Screen.CORRECT, target)
    if st.button(f"Export {len(selected or shown)}…", icon=":material/download:"):
        export_dialog(session, selected or shown)
    if st.button("Delete…", icon=":material/delete:", disabled=not selected):
        delete_dialog(session, selected)
