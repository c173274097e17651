"""The toolbar that the Errors and Lab screens share: which gold, what is given, how to score."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

import streamlit as st

from corefcore.pipeline.resolver import Given
from corefcore.scoring import Rules
from corefcore.ui.runtime import services
from corefcore.ui.runtime.screens import Screen
from corefcore.ui.runtime.session import Session
from corefcore.ui.runtime.state import bound
from corefcore.ui.widgets import shell
from corefcore.ui.widgets.analysis.sources import Source, all_sources
from corefcore.ui.widgets.analysis.subject import Subject

STARTS: dict[str, Given] = {
    "From text": None,
    "From gold mentions": "mentions",
    "From gold hoppers": "hoppers",
}


class _Switch(NamedTuple):
    """A scoring rule. When it is on, the address has `parameter=value`."""

    parameter: str
    value: str
    label: str
    help: str

    def is_on(self, session: Session) -> bool:
        return session.parameter(self.parameter) == self.value

    def turn(self, session: Session, on: bool) -> None:
        for screen in (Screen.ERRORS, Screen.LAB):
            session.parameters.setdefault(screen, {})[self.parameter] = self.value if on else ""


_NO_SINGLETONS = _Switch(
    "singletons",
    "out",
    "Leave singletons out",
    "Score only the mentions that corefer with another.",
)
_HEADS = _Switch(
    "match", "head", "Match mentions by head word", "“The deadly raid” then matches “raid”."
)
_DIRECT = _Switch(
    "links",
    "direct",
    "Direct hierarchy links only",
    "For files that link an event to its grandparent as well as to its parent.",
)


@contextmanager
def subject_toolbar(session: Session, offer_hoppers: bool = True) -> Iterator[Subject]:
    """The block adds the screen's own controls."""
    seal = session.seal
    if not (sources := all_sources(seal)):
        shell.stop_for(seal.exercises[0], "All that this screen could show is part of")
    holding = (name for name, source in sources.items() if session.document_id in source.ids)
    own = Source(session.collection, session.annotator, ()).name
    source = next(sources[n] for n in (session.collection, own, *holding, *sources) if n in sources)
    session.shown_collection = source.collection
    _stop_if_hidden(session, sources, source)
    documents = source.documents()
    for sealing in filter(None, (seal.over(document.text) for document in documents)):
        with shell.toolbar(document=False):
            _collection_picker(session, sources, source)
        shell.stop_for(sealing, "This collection has text from")
    golds = [document.annotation for document in documents if document.annotation]
    hierarchies = all("hoppers" in g.layers for g in golds) and any(g.links for g in golds)
    offered = offer_hoppers and hierarchies
    given: Given = "mentions" if session.settings.gold_mentions else None
    if given and session.gold_hoppers and offered:
        given = "hoppers"
    rules = Rules(
        session.ignore_types,
        session.settings.typed_only,
        not _NO_SINGLETONS.is_on(session),
        "head" if _HEADS.is_on(session) else "exact",
        _DIRECT.is_on(session),
    )
    with shell.toolbar(document=False):
        _collection_picker(session, sources, source)
        _start_picker(session, given, offered)
        yield Subject(session, source, documents, given, rules)
        _scoring_menu(session)


def _collection_picker(session: Session, sources: Mapping[str, Source], shown: Source) -> None:
    labels = {name: f"{name} ({len(source.ids)})" for name, source in sources.items()}
    choose = partial(setattr, session, "collection")
    st.selectbox(
        "Collection",
        list(sources),
        format_func=labels.__getitem__,
        label_visibility="collapsed",
        width=180,
        **bound(f"errors-collection-{len(shown.ids)}", shown.name, choose),
    )


def _start_picker(session: Session, given: Given, offer_hoppers: bool) -> None:
    def start_from(label: str) -> None:
        session.gold_hoppers = STARTS[label] == "hoppers"
        session.change_settings(gold_mentions=bool(STARTS[label]))

    labels = {
        start: label for label, start in STARTS.items() if offer_hoppers or start != "hoppers"
    }
    st.selectbox(
        "Start from",
        list(labels.values()),
        label_visibility="collapsed",
        width=185,
        **bound("errors-start", labels[given], start_from),
    )


def _scoring_menu(session: Session) -> None:
    switches = (_NO_SINGLETONS, _HEADS, _DIRECT)
    changed = session.ignore_types + sum(switch.is_on(session) for switch in switches)
    with st.popover("Scoring" + (f" ({changed})" if changed else ""), key="errors-scoring"):
        st.toggle(
            "Ignore types",
            help="Match mentions on their spans alone.",
            **bound(
                "ignore-types", session.ignore_types, partial(setattr, session, "ignore_types")
            ),
        )
        for switch in switches:
            state = bound(switch.parameter, switch.is_on(session), partial(switch.turn, session))
            st.toggle(switch.label, help=switch.help, **state)


def _stop_if_hidden(session: Session, sources: Mapping[str, Source], shown: Source) -> None:
    workspace, who = services.workspace(), session.annotator
    setup = workspace.setup(shown.collection)
    if shown.annotator is None:
        allowed, by_choice = setup.shows_gold_to(who), workspace.is_blind(who)
    else:
        allowed, by_choice = shown.annotator == who or setup.shows_others_to(who), False
    allowed &= setup.suggests_to(who)  # errors give the resolver's work away
    if allowed and not by_choice:
        return
    with shell.toolbar(document=False):
        _collection_picker(session, sources, shown)
    if allowed:
        st.info("You have hidden gold, and this screen would show it.")
        st.button("Show gold again", on_click=workspace.set_blind, args=(who, False))
    else:
        st.info("This collection hides these answers, so that people annotate independently.")
    st.stop()
