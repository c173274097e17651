"""The toolbar that the Errors and Lab screens share: which collection, and what is given."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

import streamlit as st

from corefcore.analysis.study import Run, Study
from corefcore.document import Document
from corefcore.resolver import Given
from corefcore.scoring import Scores
from corefcore.sieves.config import SieveSet
from corefcore.ui import errors_sources, services, shell
from corefcore.ui.errors_sources import Source
from corefcore.ui.glossary import define
from corefcore.ui.pickers import bound
from corefcore.ui.scores import score_strip
from corefcore.ui.session import Session
from corefcore.ui.widgets import plain

STARTS: dict[Given, str] = {
    None: "From text",
    "mentions": "From gold mentions",
    "hoppers": "From gold hoppers",
}
IMPORTED = " (imported)"
PATIENCE_SECONDS = 0.8
_CHOICES = "errors.choices"


@dataclass
class Choices:
    """One tab's choices. Unlike a widget's own state, they outlast a visit to another screen."""

    collection: str = ""
    gold_hoppers: bool = False
    ignore_types: bool = False
    view: str = ""
    imported: str = ""
    rival: str = ""
    grouping: str = "Cause"
    measure: str = ""
    kinds: list[str] = field(default_factory=list)
    words: str = ""

    def bind(self, name: str, shown: object = None) -> dict[str, Any]:
        """A widget's arguments, to make it show and set one of these fields."""
        value = getattr(self, name) if shown is None else shown
        return bound(f"errors-{name}", value, partial(setattr, self, name))


def choices() -> Choices:
    if _CHOICES not in st.session_state:
        query = st.query_params
        st.session_state[_CHOICES] = Choices(
            query.get("collection", ""), view=query.get("view", "")
        )
    chosen: Choices = st.session_state[_CHOICES]
    return chosen


@dataclass(frozen=True)
class Subject:
    """What a screen analyses."""

    session: Session
    source: Source
    documents: tuple[Document, ...]
    given: Given
    ignore_types: bool

    @cached_property
    def study(self) -> Study:
        with _progress_if_slow() as progress:
            return errors_sources.study(
                self.documents, self.session.settings, self.given, self.ignore_types, progress
            )

    @property
    def reference(self) -> str:
        return f"{self.source.annotator}’s corrections" if self.source.annotator else "gold"

    def run_names(self) -> list[str]:
        return [*services.sieve_sets(), *(name + IMPORTED for name in services.workspace().runs())]

    def run(self, system: str | SieveSet) -> Run:
        """`system` is a sieve set, or one of `run_names`."""
        study = self.study
        if isinstance(system, str):
            system = services.sieve_sets().get(system, system)
        with _progress_if_slow() as progress:
            if isinstance(system, str):
                return errors_sources.imported_run(study, system.removesuffix(IMPORTED))
            return study.run(system, progress)

    def show_scores(self, run: Run, before: Scores | None = None, caption: str = "") -> None:
        scores = run.scores
        if "hoppers" not in scores.layers:
            st.markdown(
                f"Trigger F1 **{scores.span_type.f:.1f}** {plain(caption)}", help=define("F1")
            )
        elif self.given == "hoppers" and run.sieves:
            score_strip(scores, before, f"subevent links {caption}", "subevent")
        else:
            score_strip(scores, before, caption)


@contextmanager
def _progress_if_slow() -> Iterator[services.Progress]:
    """Most runs are cached or quick, and a bar for those would only make the page jump."""
    bar, due = st.empty(), time.monotonic() + PATIENCE_SECONDS

    def report(fraction: float, message: str) -> None:
        nonlocal due
        if time.monotonic() > due:
            bar.progress(fraction, message)
            due = time.monotonic() + PATIENCE_SECONDS / 4

    yield report
    bar.empty()


@contextmanager
def toolbar(session: Session, offer_hoppers: bool = True) -> Iterator[Subject]:
    """The block adds the screen's own controls."""
    chosen, sources = choices(), errors_sources.sources()
    if chosen.collection not in sources:
        holding = (name for name, source in sources.items() if session.document_id in source.ids)
        chosen.collection = next(holding, next(iter(sources)))
    st.query_params["collection"] = chosen.collection
    source = sources[chosen.collection]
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
        st.selectbox(
            "Collection",
            list(sources),
            format_func=lambda name: f"{name} ({len(sources[name].ids)})",
            label_visibility="collapsed",
            width=230,
            **chosen.bind("collection"),
        )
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


def show_notes(subject: Subject, run: Run) -> None:
    notes = list(run.notes)
    if subject.source.name == services.SAMPLE_COLLECTION:
        notes.insert(0, "The samples’ gold is model-labelled.")
    if notes:
        st.caption(plain(" ".join(notes)))
