"""The bundled samples. One joins a workspace when it is first corrected."""

from corefcore.core.document import Document
from corefcore.formats.loading import read
from corefcore.support.locations import SAMPLE_COLLECTION_FOLDER, SAMPLES
from corefcore.workspace.documents import DocumentStore

SAMPLE_COLLECTION = "Samples"
TWO_FIRES = "Two fires (sample)"  # a collection of its own, for events across documents


def is_sample(document_id: str) -> bool:
    return f"{document_id}.json" in _FILES


def sample(document_id: str) -> Document:
    return read(SAMPLES / f"{document_id}.json")[0]


def collection_of(workspace: DocumentStore, document_id: str) -> str:
    """Of a document, or of a sample that is not stored yet."""
    if is_sample(document_id) and document_id not in workspace:
        return SAMPLE_COLLECTION
    return workspace.collection_of(document_id)


def store_sample(workspace: DocumentStore, document_id: str) -> None:
    if is_sample(document_id) and document_id not in workspace:
        workspace.add_documents([sample(document_id)], SAMPLE_COLLECTION)


def two_fires() -> list[Document]:
    return read(SAMPLE_COLLECTION_FOLDER)


_FILES = frozenset(path.name for path in SAMPLES.glob("*.json"))
