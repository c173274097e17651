"""The screen's toolbar and its tabs."""

from collections.abc import Callable

import streamlit as st

from corefcore.ui.runtime import preloading, services
from corefcore.ui.runtime.navigation import COMPARE_VIEW
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.screens.documents.compare import comparison
from corefcore.ui.screens.documents.exporting import backup_button
from corefcore.ui.screens.documents.importing import import_dialog
from corefcore.ui.screens.documents.scheme import scheme_tab
from corefcore.ui.screens.documents.search import search_tab
from corefcore.ui.screens.documents.statistics import statistics_tab
from corefcore.ui.screens.documents.table import document_table
from corefcore.ui.screens.documents.team import team_tab
from corefcore.ui.screens.documents.training import training_dialog

Tab = Callable[[Session, str | None], None]


def collection_tools(session: Session) -> str | None:
    """Returns the chosen collection. None stands for all, if there are several."""
    names = services.workspace().collections()
    chosen = session.collection if session.collection in names else None
    session.shown_collection = chosen = names[0] if len(names) == 1 else chosen
    st.selectbox(
        "Collection",
        names,
        index=None,
        placeholder="All collections",
        label_visibility="collapsed",
        width=230,
        **bound("collection", chosen, lambda name: setattr(session, "collection", name or "")),
    )
    if st.button("Import…", icon=":material/upload:", disabled=not names):
        preloading.parser()
        import_dialog(session)
    if st.button("Train…", icon=":material/model_training:", disabled=not names):
        training_dialog(session, chosen)
    backup_button()
    return chosen


def tabs(session: Session, collection: str | None) -> None:
    views: dict[str, Tab] = {
        "Documents": document_table,
        "Search": search_tab,
        "Scheme": _of_one(scheme_tab),
        "Team": _of_one(team_tab),
        COMPARE_VIEW: comparison,
        "Statistics": statistics_tab,
    }
    shown = session.choice("view", views)
    with st.tabs(list(views), **session.bind("view", shown))[list(views).index(shown)]:
        views[shown](session, collection)


def _of_one(draw: Callable[[Session, str], None]) -> Tab:
    def tab(session: Session, collection: str | None) -> None:
        if collection is None:
            st.info("Each collection has its own. Choose one at the top left.")
        else:
            draw(session, collection)

    return tab
