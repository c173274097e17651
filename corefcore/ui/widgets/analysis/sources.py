"""What the Errors and Lab screens can analyse, and the studies that all sessions share."""

import gc
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from corefcore import formats
from corefcore.analysis import study as studies
from corefcore.analysis.study import Run, Study
from corefcore.core.document import Document
from corefcore.pipeline.resolver import Given, Prepared
from corefcore.scoring import Rules
from corefcore.support.errors import CorefcoreError
from corefcore.support.progress import Progress, each_document
from corefcore.ui.runtime import services
from corefcore.ui.runtime.caches import caches
from corefcore.workspace.importing import keep_run

LARGE_COLLECTION = 50


@dataclass(frozen=True)
class Source:
    """A collection's documents that have gold or, given an `annotator`, finished corrections."""

    collection: str
    annotator: str | None
    ids: tuple[str, ...]

    @property
    def name(self) -> str:
        if self.annotator is None:
            return self.collection
        return f"{self.collection}, corrected by {self.annotator}"

    def documents(self) -> tuple[Document, ...]:
        if self.annotator is None and self.collection == services.SAMPLE_COLLECTION:
            return tuple(map(services.document, self.ids))
        workspace = services.workspace()
        documents = map(workspace.document, self.ids)
        if self.annotator is None:
            return tuple(documents)
        return tuple(
            replace(d, annotation=workspace.corrected(d.id, self.annotator)) for d in documents
        )


def all_sources() -> dict[str, Source]:
    """By name: the samples, each collection with gold, then each annotator's finished work."""
    workspace = services.workspace()
    listings = workspace.listings()
    members = {(services.SAMPLE_COLLECTION, ""): dict.fromkeys(services.samples())}
    for annotator in ("", *workspace.annotators()):
        progress = workspace.progress(annotator) if annotator else {}
        finished = {id_ for id_, state in progress.items() if state.status == "done"}
        for listing in listings:
            if listing.id in finished if annotator else listing.mentions is not None:
                members.setdefault((listing.collection, annotator), {})[listing.id] = None
    found = (Source(name, who or None, tuple(ids)) for (name, who), ids in members.items() if ids)
    return {source.name: source for source in found}


def study(
    documents: tuple[Document, ...],
    settings: services.Settings,
    given: Given,
    ignore_types: bool,
    progress: Progress,
) -> Study:
    resolver, from_text = services.resolver(settings), replace(settings, gold_mentions=False)

    def prepared() -> Iterator[Prepared]:
        for document in each_document(documents, "Reading", progress):
            if document.text:
                yield services.prepared(document, from_text, given)
            else:  # gold without its text can still judge an imported run
                yield services.prepared(replace(document, annotation=None), from_text)

    def analyse() -> Study:
        analysed = Study(resolver, documents, given, Rules(ignore_types), prepared())
        if len(documents) > LARGE_COLLECTION:
            analysed.run(services.sieve_sets().get(settings.sieves), progress)
            _freeze_heap()
        return analysed

    return caches.studies.get((documents, resolver, given, ignore_types), analyse)


def _freeze_heap() -> None:
    """Walking a corpus's parses and pair scores would add a second to many a Lab change.

    Thawing first lets go of studies that have been dropped since the last time.
    """
    gc.unfreeze()
    gc.collect()
    gc.freeze()


def imported_run(study: Study, name: str) -> Run:
    return caches.call(_imported, study, tuple(services.workspace().run(name)))


def _imported(study: Study, answers: tuple[Document, ...]) -> Run:
    first, golds = study.cases[0], [case.document for case in study.cases]
    return studies.imported_run(golds, answers, first.key.rules, first.parses)


def import_run(
    study: Study, name: str, files: dict[str, bytes], warn: Callable[[str], None]
) -> str:
    """Keep another system's output in the workspace, and return the name it got."""
    report = formats.load_files(files)
    answers = [document for document in report.documents if document.annotation]
    if not answers:
        raise CorefcoreError(next(iter(report.failures), f"{name}: holds no annotation"))
    golds = [case.document for case in study.cases]
    if {document.id for document in answers}.isdisjoint(gold.id for gold in golds):
        raise CorefcoreError(
            f"{name}: none of its documents is in this collection. "
            f"Its first is {answers[0].id!r}; the collection's is {golds[0].id!r}."
        )
    formats.in_same_units(golds, answers)  # refuses token offsets that cannot be compared
    for failure in report.failures:
        warn(failure)
    return keep_run(services.workspace(), name, answers)
