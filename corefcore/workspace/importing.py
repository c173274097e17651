"""Files that were read, into the workspace: as texts, gold, someone's layer or a system's run."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from pathlib import PurePosixPath

from corefcore.core.document import Annotation, Document
from corefcore.formats import Report, placed_on
from corefcore.formats.common.sources import stem_of
from corefcore.formats.comparing import is_respaced
from corefcore.support.progress import Progress
from corefcore.support.wording import counted, free_name
from corefcore.workspace.across.log import take_events
from corefcore.workspace.corrections import Origin
from corefcore.workspace.documents import ImportReport
from corefcore.workspace.edits import MarkDone, Several, Start
from corefcore.workspace.samples import is_sample, sample, store_sample
from corefcore.workspace.store import Workspace

_BATCH = 25  # documents to a step of the progress bar


@dataclass
class Imported:
    """`ids` are the documents that the files were about, `added` of them new ones."""

    ids: list[str] = field(default_factory=list)
    added: int = 0
    updated: int = 0
    runs: list[str] = field(default_factory=list)
    annotator: str = ""
    warnings: list[str] = field(default_factory=list)
    failures: Sequence[str] = ()

    @property
    def summary(self) -> str:
        parts = [f"Added {counted(self.added, 'document')}."] if self.added or not self.ids else []
        if (known := len(set(self.ids)) - self.added) and not self.runs:
            parts.append(f"Already here, with all work on them kept: {known}.")
        if self.updated:
            parts.append(f"Updated the metadata of {counted(self.updated, 'document')}.")
        if self.annotator and self.ids:
            parts.append(f"Their annotation is the layer of {self.annotator}.")
        for name in self.runs:
            parts.append(f"Kept “{name}” as another system's run: see Errors › Compare runs.")
        if self.failures:
            parts.append(f"Could not be read: {len(self.failures)}.")
        return " ".join(parts)


def collection_after(workspace: Workspace, stem: str, report: Report) -> str:
    """Named after its zip or folder. Every corpus has a dev.zip, and two must not be pooled."""
    ids = {document.id for document in report.documents}

    def is_anothers(name: str) -> bool:
        held = workspace.document_ids(name)
        return bool(held) and ids.isdisjoint(held)

    return free_name(stem, is_anothers, " ")


def import_documents(
    workspace: Workspace,
    report: Report,
    collection: str,
    annotator: str = "",
    progress: Progress | None = None,
) -> Imported:
    """Annotation without a text, as in TBF, goes with the document of its id.

    It is then the `annotator`'s layer; else gold, if the document has none; else a run.
    An import that fails, as on a full disk, leaves nothing behind.
    """
    report.sort_by_origin(_natural_order)
    with workspace.transaction(write=True):
        for document in report.documents:
            if is_sample(document.id) and (annotator or sample(document.id) != document):
                store_sample(workspace, document.id)  # first, so that it keeps its id and gold
        return _import(workspace, report, collection, annotator, progress)


def _import(
    workspace: Workspace, report: Report, collection: str, annotator: str, progress: Progress | None
) -> Imported:
    before = len(workspace.document_ids())
    outcome = Imported(annotator=annotator, failures=report.failures)
    layer: dict[str, Annotation] = {}

    def add(documents: Sequence[Document]) -> None:
        if annotator:
            added = add_layer(workspace, documents, annotator, collection)
            pairs = zip(added.ids, documents, strict=True)
            layer.update((id_, d.annotation) for id_, d in pairs if d.annotation)
        else:
            added = workspace.add_documents(documents, collection)
        outcome.ids += added.ids
        outcome.updated += added.updated
        outcome.warnings += added.warnings

    def is_whole(document: Document) -> bool:
        """Unless it only annotates a text that is here, which another tool has respaced."""
        placed = _placed(workspace, document) if document.text else None
        return bool(document.text) and (placed is None or placed.text == document.text)

    wholes = list(map(is_whole, report.documents))
    whole = list(compress(report.documents, wholes))
    for start in range(0, len(whole), _BATCH):
        if progress:
            progress(start / len(whole), "Saving…")
        add(whole[start : start + _BATCH])
    answers = []
    for origin, document, was_added in zip(report.origins, report.documents, wholes, strict=True):
        if was_added:
            continue
        placed = _placed(workspace, document)
        gold = workspace.document(document.id).annotation if placed else None
        if gold and not annotator:
            answers.append((origin, document))
            outcome.ids.append(document.id)
        else:
            add([replace(placed, done=document.done) if placed else document])
    take_events(workspace, annotator, layer)
    outcome.runs = [keep_run(workspace, name, run) for name, run in _runs(answers)]
    outcome.added = len(workspace.document_ids()) - before
    return outcome


def keep_run(workspace: Workspace, name: str, documents: Sequence[Document]) -> str:
    """Returns the run's name, which is numbered if a different run has it."""
    runs = workspace.runs()
    name = free_name(name, lambda new: new in runs and workspace.run(new) != list(documents), " ")
    workspace.save_run(name, documents)
    return name


def add_layer(
    workspace: Workspace, documents: Sequence[Document], annotator: str, collection: str
) -> ImportReport:
    """Take these documents' annotation as one annotator's work.

    Their texts are added if missing. Work that this replaces is one undo away.
    """

    def bare(document: Document) -> Document:
        """A copy that went out before a date was mended must not bring the old one back."""
        known = next((old.metadata for old in workspace.namesakes(document)), {})
        return replace(
            document, annotation=None, done=False, metadata={**document.metadata, **known}
        )

    report = workspace.add_documents(map(bare, documents), collection)
    warnings = report.warnings
    for id_, document in zip(report.ids, documents, strict=True):
        if document.annotation is None:
            warnings.append(f"{id_}: has no annotation, so only its text was imported")
            continue
        earlier = workspace.history(id_, annotator)
        start = Start(Origin.IMPORTED, document.annotation, earlier.corrections.proposal)
        begun, _ = start.apply(earlier.corrections, document.text)
        the_same = begun.annotation, replace(document.annotation, across=None)
        if not earlier.started or earlier.annotation not in the_same:
            workspace.apply(
                id_, annotator, Several((start, MarkDone())) if document.done else start
            )
            if earlier.started:
                warnings.append(f"{id_}: replaced {annotator}'s version; Undo brings it back")
        elif document.done:
            workspace.apply(id_, annotator, MarkDone())
    return report


def _natural_order(file_name: str) -> list[tuple[str, int]]:
    """`story 2` before `story 10`."""
    parts = re.findall(r"(\D*)(\d{0,18})", stem_of(file_name).casefold())
    return [(letters, int(digits or -1)) for letters, digits in parts]


def _placed(workspace: Workspace, other: Document) -> Document | None:
    """The workspace's document of this id with this annotation, if that is about its text."""
    if other.annotation is None or other.id not in workspace:
        return None
    host = workspace.document(other.id)
    may_fit = is_respaced(host, other) or other.tokens or not other.text
    return placed_on(host, other) if may_fit else None


def _runs(answers: Iterable[tuple[str, Document]]) -> list[tuple[str, list[Document]]]:
    """A run may be one file or many. A document's second answer belongs to a second run."""
    runs: dict[int, tuple[str, list[Document]]] = {}
    seen: Counter[str] = Counter()
    for origin, document in answers:
        _, run = runs.setdefault(seen[document.id], (stem_of(PurePosixPath(origin).name), []))
        run.append(document)
        seen[document.id] += 1
    return list(runs.values())
