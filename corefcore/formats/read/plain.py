"""Plain text: one document a file, kept exactly as it is."""

from corefcore.core.document import Document
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.sources import Source


def read(source: Source, reading: Reading) -> None:
    reading.add(Document(source.stem, source.text))
