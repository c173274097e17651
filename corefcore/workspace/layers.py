"""Any layer as plain documents, for export, training and comparison; and back again."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from corefcore.document import Annotation, Document
from corefcore.workspace.edits import Start
from corefcore.workspace.store import Workspace

IMPORTED = ""  # stands for a document's own annotation; no annotator has an empty name


def layer_title(layer: str) -> str:
    return layer or "imported annotation"


def annotation_in(workspace: Workspace, document_id: str, layer: str) -> Annotation | None:
    if layer == IMPORTED:
        return workspace.document(document_id).annotation
    return workspace.corrected(document_id, layer)


def ids_in(
    workspace: Workspace, layer: str, collection: str | None = None, done_only: bool = False
) -> list[str]:
    """The documents that have this layer. Imported annotation counts as done."""
    if layer == IMPORTED:
        listings = (row for row in workspace.listings() if collection in (None, row.collection))
        return [row.id for row in listings if row.mentions is not None]
    started = workspace.progress(layer, collection)
    return [id_ for id_, progress in started.items() if progress.status == "done" or not done_only]


def documents_in(workspace: Workspace, layer: str, document_ids: Iterable[str]) -> list[Document]:
    return [
        replace(workspace.document(id_), annotation=annotation_in(workspace, id_, layer))
        for id_ in document_ids
    ]


def add_layer(
    workspace: Workspace, documents: Iterable[Document], annotator: str, collection: str
) -> list[str]:
    """Take these documents' annotation as one annotator's work, and return warnings.

    Their texts are added if missing. Work that this replaces is one undo away.
    """
    warnings = []
    for document in documents:
        report = workspace.add_documents([replace(document, annotation=None)], collection)
        warnings += report.warnings
        id_, annotation = report.ids[0], document.annotation
        earlier = workspace.history(id_, annotator)
        if annotation is None:
            warnings.append(f"{id_}: has no annotation, so only its text was imported")
        elif not earlier.started or earlier.annotation != annotation:
            start = Start("imported", annotation, earlier.corrections.proposal)
            workspace.apply(id_, annotator, start)
            if earlier.started:
                warnings.append(f"{id_}: replaced {annotator}'s version; Undo brings it back")
    return warnings
