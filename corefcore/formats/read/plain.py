"""Plain text: one document a file, kept exactly as it is."""

from corefcore.core.document import Document
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.sources import Source
from corefcore.support.errors import CorefcoreError


def read(source: Source, reading: Reading) -> None:
    keep(Document(source.stem, source.text), source, reading)


def keep(document: Document, source: Source, reading: Reading) -> None:
    if document.text.strip():
        reading.add(document)
        return
    problem = "the file holds no prose" if source.text.strip() else "the file is empty"
    if source.named:
        raise CorefcoreError(problem)
    reading.warn(f"skipped: {problem}")
