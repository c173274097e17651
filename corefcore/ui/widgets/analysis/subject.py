"""The collection that the Errors and Lab screens analyse, with its runs and their scores."""

from dataclasses import dataclass
from functools import cached_property

import streamlit as st

from corefcore.analysis.study import Run, Study
from corefcore.core.document import Document
from corefcore.pipeline.resolver import Given
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.scoring import Scores
from corefcore.ui.runtime import services
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.progress import progress_if_slow
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets.analysis import sources
from corefcore.ui.widgets.analysis.sources import Source
from corefcore.ui.widgets.scores import score_strip
from corefcore.views.glossary import define

IMPORTED = " (imported)"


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
        with progress_if_slow() as progress:
            return sources.study(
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
        with progress_if_slow() as progress:
            if isinstance(system, str):
                return sources.imported_run(study, system.removesuffix(IMPORTED))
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

    def show_notes(self, run: Run) -> None:
        notes = list(run.notes)
        if self.source.name == services.SAMPLE_COLLECTION:
            notes.insert(0, "The samples’ gold is model-labelled.")
        if notes:
            st.caption(plain(" ".join(notes)))
