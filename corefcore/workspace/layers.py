"""Any layer as plain documents, for export, training and comparison."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from corefcore.core.document import Annotation, Document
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
