"""What a program passes to the public functions, checked so that a slip is named."""

from collections.abc import Iterable

from corefcore.core.document import Document
from corefcore.support.errors import CorefcoreError


def as_document(passed: object) -> Document:
    """One document, or its text."""
    if isinstance(passed, str):
        return Document("text", passed)
    if not isinstance(passed, Document):
        raise CorefcoreError(f"expected one Document or its text, got {type(passed).__name__}")
    return passed


def as_documents(passed: object) -> list[Document]:
    """One document, or any number."""
    documents = []
    for item in passed if isinstance(passed, Iterable) else [passed]:
        if not isinstance(item, Document):
            raise CorefcoreError(
                f"expected documents, got {type(item).__name__}; "
                "read(path) gives those of a file, and Document(id, text) makes one"
            )
        documents.append(item)
    return documents
