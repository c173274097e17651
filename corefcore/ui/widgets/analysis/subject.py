"""The collection that the Errors and Lab screens analyse, and its runs, which all tabs share."""

import gc
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import streamlit as st

from corefcore.analysis.scorer import Parses
from corefcore.analysis.study import Run, Study, imported_run
from corefcore.core.document import Document
from corefcore.core.scheme import EventType, Scheme
from corefcore.pipeline.resolver import Given, Prepared, Resolver
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.scoring import Rules, Scores
from corefcore.support.progress import Progress, each_document
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.ui.runtime.messages import plain
from corefcore.ui.runtime.progress import each_with_progress, progress_if_slow
from corefcore.ui.runtime.session import Session
from corefcore.ui.widgets.analysis.sources import Documents, Source
from corefcore.ui.widgets.scores import score_strip
from corefcore.workspace import shelf
from corefcore.workspace.samples import SAMPLE_COLLECTION

LARGE_COLLECTION = 50


@dataclass(frozen=True)
class Resolved:
    """The resolver with these sieves and this model."""

    sieves: SieveSet
    model: Path | None

    @property
    def name(self) -> str:
        return self.sieves.name

    @property
    def model_name(self) -> str:
        return shelf.name_of(self.model) or str(self.model)


@dataclass(frozen=True)
class Imported:
    """Another system's output, kept in the workspace under `key`."""

    key: str

    @property
    def name(self) -> str:
        return f"{self.key} (imported)"


System = Resolved | Imported


def all_systems(model: Path | None) -> dict[str, System]:
    """By name: each sieve set with this model, then each imported run."""
    own = (Resolved(sieves, model) for sieves in services.sieve_sets().values())
    systems: list[System] = [*own, *map(Imported, services.workspace().runs())]
    return {system.name: system for system in systems}


def names_of(first: System, second: System) -> tuple[str, str]:
    """Names that tell the two apart."""
    if isinstance(first, Resolved) and isinstance(second, Resolved) and first.model != second.model:
        return f"{first.name}, {first.model_name}", f"{second.name}, {second.model_name}"
    return first.name, second.name


@dataclass(frozen=True)
class Subject:
    """What a screen analyses, and by which rules."""

    session: Session
    source: Source
    documents: Documents
    given: Given
    rules: Rules

    @property
    def reference(self) -> str:
        return f"{self.source.annotator}’s corrections" if self.source.annotator else "gold"

    @property
    def scheme(self) -> Scheme:
        """Only its aliases bear on a score, so that no other change to it repeats the work."""
        own = services.workspace().setup(self.source.collection).own_scheme or Scheme()
        aliased = (EventType(t.name, aliases=t.aliases) for t in own.types if t.aliases)
        return Scheme(types=tuple(aliased))

    def run(self, system: System) -> Run:
        if isinstance(system, Imported):
            answers = Documents(services.workspace().run(system.key))
            run = caches.call(
                _imported, self.documents, answers, self.rules, self.scheme, self.session.resolver
            )
            for output in each_with_progress(list(run.outputs.values()), "Reading"):
                output.case.parses.of(output.case.document)
            return run
        settings = replace(self.session.settings, model=system.model, gold_mentions=False)
        key = self.documents, services.resolver(settings), self.given, self.rules, self.scheme
        with progress_if_slow() as progress:
            study = caches.studies.get(key, lambda: self._study(settings, system.sieves, progress))
            return study.run(system.sieves, progress)

    def _study(self, settings: services.Settings, sieves: SieveSet, progress: Progress) -> Study:
        def prepared() -> Iterator[Prepared]:
            for document in each_document(self.documents, "Reading", progress):
                if document.text:
                    yield services.prepared(document, settings, self.given)
                else:
                    yield services.prepared(replace(document, annotation=None), settings)

        resolver = services.resolver(settings)
        study = Study(resolver, self.documents, self.given, self.rules, prepared(), self.scheme)
        if len(self.documents) > LARGE_COLLECTION:
            study.run(sieves, progress)
            _freeze_heap()
        return study

    def show_scores(self, run: Run, before: Scores | None = None, caption: str = "") -> None:
        if run.given == "hoppers":
            score_strip(run.scores, before, f"subevent links {caption}", "subevent")
        else:
            score_strip(run.scores, before, caption)

    def show_notes(self, run: Run) -> None:
        notes = list(run.notes)
        if run.seen:
            st.warning(notes.pop(0), icon=":material/warning:")
        if self.source.name == SAMPLE_COLLECTION:
            notes.insert(0, "The samples’ gold is model-labelled.")
        if notes:
            st.caption(plain(" ".join(notes)))


def _imported(
    gold: Documents, answers: Documents, rules: Rules, scheme: Scheme, resolver: Resolver
) -> Run:
    def adapted(documents: Documents) -> list[Document]:
        return [
            replace(d, annotation=d.annotation and scheme.adapt(d.annotation)) for d in documents
        ]

    return imported_run(adapted(gold), adapted(answers), rules, Parses(resolver.parse))


def _freeze_heap() -> None:
    """Walking a corpus's parses and pair scores would add a second to many a Lab change.

    Thawing first lets go of studies that have been dropped since the last time.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()
