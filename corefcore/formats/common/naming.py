"""Names for the files of formats that have one for each document."""

from collections.abc import Iterator, Sequence

from corefcore.core.document import Annotation, Document
from corefcore.support.files import distinct_file_names


def named_documents(documents: Sequence[Document]) -> Iterator[tuple[str, Document, Annotation]]:
    """Each document with its file name, and an empty annotation if it has none."""
    for name, document in zip(distinct_file_names(d.id for d in documents), documents, strict=True):
        yield name, document, document.annotation or Annotation()
