"""The toolbar that the Errors and Lab screens share: which collection, and what is given."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

import streamlit as st

from corefcore.pipeline.resolver import Given
from corefcore.ui.runtime import services
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.analysis.choices import choices
from corefcore.ui.widgets.analysis.sources import Source, all_sources
from corefcore.ui.widgets.analysis.subject import Subject

STARTS: dict[Given, str] = {
    None: "From text",
    "mentions": "From gold mentions",
    "hoppers": "From gold hoppers",
}


@contextmanager
def subject_toolbar(session: Session, offer_hoppers: bool = True) -> Iterator[Subject]:
    """The block adds the screen's own controls."""
    chosen, sources = choices(), all_sources()
    holding = (name for name, source in sources.items() if session.document_id in source.ids)
    own = Source(session.collection, session.annotator, ()).name
    source = next(sources[n] for n in (session.collection, own, *holding, *sources) if n in sources)
    if source.annotator is None:
        _stop_if_blind(session, sources, source)
    documents = source.documents()
    golds = [document.annotation for document in documents if document.annotation]
    starts = list(STARTS)
    if not (
        offer_hoppers and all("hoppers" in g.layers for g in golds) and any(g.links for g in golds)
    ):
        starts.remove("hoppers")
    given: Given = "mentions" if session.settings.gold_mentions else None
    if given and chosen.gold_hoppers and "hoppers" in starts:
        given = "hoppers"

    def start_from(label: str) -> None:
        chosen.gold_hoppers = label == STARTS["hoppers"]
        session.change_settings(replace(session.settings, gold_mentions=label != STARTS[None]))

    with shell.toolbar(document=False):
        _collection_picker(session, sources, source)
        st.segmented_control(
            "Start from",
            [STARTS[start] for start in starts],
            required=True,
            label_visibility="collapsed",
            **bound("errors-start", STARTS[given], start_from),
        )
        if any("types" in gold.layers for gold in golds):
            st.toggle(
                "Ignore types", help="Match mentions on spans alone.", **chosen.bind("ignore_types")
            )
        yield Subject(session, source, documents, given, chosen.ignore_types)


def _collection_picker(session: Session, sources: Mapping[str, Source], shown: Source) -> None:
    st.selectbox(
        "Collection",
        list(sources),
        format_func=lambda name: f"{name} ({len(sources[name].ids)})",
        label_visibility="collapsed",
        width=230,
        **bound("errors-collection", shown.name, partial(setattr, session, "collection")),
    )


def _stop_if_blind(session: Session, sources: Mapping[str, Source], shown: Source) -> None:
    workspace = services.workspace()
    if workspace.is_blind(session.annotator):
        with shell.toolbar(document=False):
            _collection_picker(session, sources, shown)
        st.info("You have hidden gold, and this screen would show it.")
        st.button("Show gold again", on_click=workspace.set_blind, args=(session.annotator, False))
        st.stop()
