"""The searchable table of documents, and what can be done with those chosen."""

from collections import Counter
from collections.abc import Callable, Mapping

import streamlit as st

from corefcore.providers.manifest import seen_warning
from corefcore.ui.runtime import background, services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.progress import each_with_progress
from corefcore.ui.runtime.session import Session
from corefcore.ui.screens.documents.exporting import EVENTS_TABLE, export_dialog
from corefcore.ui.screens.documents.grids import (
    button_column,
    clicked_row,
    ticked_rows,
)
from corefcore.ui.screens.documents.housekeeping import (
    collection_dialog,
    delete_dialog,
    mark_as_done,
    move_dialog,
    rename_dialog,
)
from corefcore.ui.screens.documents.opening import open_in_correct
from corefcore.ui.screens.documents.undoing import finish_batch, undo_button
from corefcore.ui.widgets.layout import control_row
from corefcore.views.glossary import define
from corefcore.views.text import Json
from corefcore.workspace.documents import Listing
from corefcore.workspace.history import Status
from corefcore.workspace.housekeeping import mark_done
from corefcore.workspace.log import Standing
from corefcore.workspace.team import assignments


def document_table(session: Session, collection: str | None) -> None:
    workspace = services.workspace()
    listings = [x for x in workspace.listings() if collection in (None, x.collection)]
    started = workspace.progress(session.annotator)
    mine = set(assignments(workspace, collection).get(session.annotator, ()))
    with control_row():
        query = st.text_input(
            "Search",
            placeholder="Search names and texts",
            icon=":material/search:",
            label_visibility="collapsed",
            width=230,
        )
        wanted = st.pills(
            "Status",
            [s.value for s in Status],
            selection_mode="multi",
            label_visibility="collapsed",
        )
        only_mine = bool(mine) and st.toggle("Assigned to me", True)
        st.space("stretch")
        actions = st.container(horizontal=True, gap="xsmall", width="content")
    found = set(workspace.search(query)) if query.strip() else None
    own = [listing for listing in listings if not only_mine or listing.id in mine]
    shown = [
        listing
        for listing in own
        if (found is None or listing.id in found)
        and _status(listing, started) in (wanted or list(Status))
    ]
    if not shown:
        st.info("No document matches. Clear the search, or the choice of status.")
        return
    ids = [listing.id for listing in shown]
    selected = [ids[row] for row in _draw(_rows(session, shown, started), ids)]
    counts = Counter(_status(listing, started) for listing in own)
    summary = ", ".join(f"{counts[status]} {status}" for status in Status)
    how = "Tick rows, with a click or Shift+Space, to choose documents."
    st.caption(plain(f"For {session.annotator}: {summary}. {how}"))
    with actions:
        _actions(session, collection, ids, selected, started)


def _status(listing: Listing, started: Mapping[str, Standing]) -> Status:
    return started[listing.id].status if listing.id in started else Status.NEW


def _rows(session: Session, shown: list[Listing], started: Mapping[str, Standing]) -> list[Json]:
    who = session.annotator
    boards = {
        name: background.scoreboard(who, name, session.settings_in(name), who)
        for name in {listing.collection for listing in shown if listing.id in started}
    }
    collections = {listing.collection for listing in shown}
    blind = {name for name in collections if services.workspace().is_blind(session.annotator, name)}
    rows = []
    for listing in each_with_progress(shown, "Scoring"):
        progress = started.get(listing.id)
        in_gold = None if listing.collection in blind else listing.mentions
        scores = progress and boards[listing.collection].document(listing.id, progress)
        rows.append(
            {
                "open": "Correct",
                "Document": listing.id,
                "Status": _status(listing, started).value,
                "Genre": listing.genre,
                "Mentions": progress.mentions if progress else in_gold,
                "AVG": scores.average if scores else None,
                "What AVG scores": boards[listing.collection].against(progress.has_gold).value
                if progress and scores
                else None,
                "Seen in training": "yes"
                if progress and boards[listing.collection].seen(listing.id, progress)
                else None,
                "Has gold": "no" if listing.mentions is None else "yes",
                "Collection": listing.collection,
                "Text": listing.opening,
            }
        )
    return rows


def _draw(rows: list[Json], ids: list[str]) -> list[int]:
    """Returns the ticked rows."""
    columns = st.column_config
    hidden = [name for name in rows[0] if all(row[name] is None for row in rows)]
    hidden += ["Collection"] * (len({row["Collection"] for row in rows}) == 1)
    ticked = ticked_rows(
        rows,
        "documents",
        tuple(ids),
        column_order=[name for name in rows[0] if name not in hidden],
        column_config={
            "open": button_column("documents-open", 80),
            "Status": columns.TextColumn(width=95),
            "Mentions": columns.NumberColumn(help="In your version; before you start, in gold."),
            "AVG": columns.NumberColumn(format="%.1f", help=define("AVG")),
            "What AVG scores": columns.TextColumn(width=210),
            "Seen in training": columns.TextColumn(help=seen_warning(1, 1)),
            "Has gold": columns.TextColumn(help=define("gold")),
            "Text": columns.TextColumn(width="large"),
        },
    )
    if (clicked := clicked_row("documents-open")) is not None:
        open_in_correct(ids[clicked])
    return ticked


def _actions(
    session: Session,
    collection: str | None,
    shown: list[str],
    selected: list[str],
    started: Mapping[str, Standing],
) -> None:
    unfinished = [
        id_ for id_ in shown if id_ not in started or started[id_].status is not Status.DONE
    ]
    last = services.workspace().last_edited(session.annotator)
    target = (selected or [id_ for id_ in unfinished if id_ == last] or unfinished or shown)[0]
    if st.button("Correct", icon=":material/edit:", type="primary", help=plain(f"Open {target}")):
        open_in_correct(target)
    chosen, workspace = selected or shown, services.workspace()
    if st.button(f"Export {len(chosen)}…", icon=":material/download:"):
        export_dialog(session, collection, chosen)
    if st.button("Table of events…", help="A CSV row for each event: who, where and when."):
        export_dialog(session, collection, chosen, EVENTS_TABLE)

    actions: dict[str, Callable[[], None]] = {
        "Rename…": lambda: rename_dialog(session, chosen),
        "Move to a collection…": lambda: move_dialog(chosen),
        "Mark as done": lambda: mark_as_done(session, chosen),
        "Reopen": lambda: finish_batch(mark_done(workspace, chosen, session.annotator, False)),
    }
    if selected or len(shown) < len(workspace.document_ids(collection)):
        actions["Delete…"] = lambda: delete_dialog(session, chosen)
    if collection is not None:
        actions["Rename or merge the collection…"] = lambda: collection_dialog(session, collection)
        actions["Delete the collection…"] = lambda: delete_dialog(
            session, workspace.document_ids(collection), collection
        )
    tip = "The ticked documents, or all that are listed. To delete some, tick or search for them."
    if action := st.menu_button(f"Manage {len(chosen)}", list(actions), key="manage", help=tip):
        actions[action]()
    undo_button(session)
