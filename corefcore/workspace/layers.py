"""Any layer as plain documents, for export, training and comparison."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import msgspec

from corefcore.core.across import annotations_of
from corefcore.core.document import Annotation, Document
from corefcore.workspace.across.log import placement
from corefcore.workspace.history import Status
from corefcore.workspace.store import Workspace

IMPORTED = ""  # stands for a document's own annotation; no annotator has an empty name


def layer_title(layer: str) -> str:
    return layer or "imported annotation"


def layers_to_query(layers: Iterable[str]) -> str:
    return msgspec.json.encode(list(layers)).decode()


def layers_from_query(query: str) -> tuple[str, ...]:
    try:
        return msgspec.json.decode(query, type=tuple[str, ...])
    except ValueError:
        return ()


def annotation_in(workspace: Workspace, document_id: str, layer: str) -> Annotation | None:
    """Imported annotation is never altered, but it is read with the scheme's names."""
    if layer == IMPORTED:
        gold = workspace.document(document_id).annotation
        return gold and workspace.setup(workspace.collection_of(document_id)).scheme.adapt(gold)
    return workspace.corrected(document_id, layer)


def ids_in(
    workspace: Workspace, layer: str, collection: str | None = None, done_only: bool = False
) -> list[str]:
    """The documents that have this layer. Imported annotation counts as done."""
    if layer == IMPORTED:
        listings = (row for row in workspace.listings() if collection in (None, row.collection))
        return [row.id for row in listings if row.mentions is not None]
    started = workspace.progress(layer, collection)
    return [
        id_ for id_, progress in started.items() if progress.status == Status.DONE or not done_only
    ]


def documents_in(workspace: Workspace, layer: str, document_ids: Iterable[str]) -> list[Document]:
    def annotated(id_: str) -> Document:
        document = workspace.document(id_)
        if layer == IMPORTED:
            return replace(document, annotation=annotation_in(workspace, id_, layer))
        own = workspace.history(id_, layer).corrections
        return replace(document, annotation=own.as_stated() if own.origin else None, done=own.done)

    documents = list(map(annotated, document_ids))
    own = {} if layer == IMPORTED else annotations_of(documents)
    placed = placement(workspace, layer, own)
    return [
        replace(d, annotation=replace(own[d.id], across=placed.memberships(d.id, own[d.id])))
        if d.id in placed.events
        else d
        for d in documents
    ]


def sees_others(workspace: Workspace, annotator: str, collection: str | None) -> bool:
    names = workspace.collections() if collection is None else [collection]
    return all(workspace.setup(name).shows_others_to(annotator) for name in names)


def visible_layers(workspace: Workspace, annotator: str, collection: str | None) -> list[str]:
    """The layers with annotation that this annotator may see: theirs first, and gold last.

    Across all collections, what any of them hides is hidden.
    """
    names = workspace.collections() if collection is None else [collection]
    layers = [annotator]
    if sees_others(workspace, annotator, collection):
        layers += [name for name in workspace.annotators() if name != annotator]
    if not any(workspace.is_blind(annotator, name) for name in names):
        layers.append(IMPORTED)
    return [layer for layer in layers if ids_in(workspace, layer, collection)]
