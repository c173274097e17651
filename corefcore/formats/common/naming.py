"""Names for the files of formats that have one for each document."""

from collections.abc import Iterable, Iterator, Sequence

from corefcore.core.document import Annotation, Document
from corefcore.support.files import distinct_file_names

Body = str | bytes | Iterable[str] | Iterable[bytes]  # a file's content, whole or in parts
Files = Iterator[tuple[str, Body]]  # made one by one, so that a corpus need not fit in memory


def named_documents(documents: Sequence[Document]) -> Iterator[tuple[str, Document, Annotation]]:
    """Each document with its file name, and an empty annotation if it has none."""
    for name, document in zip(distinct_file_names(d.id for d in documents), documents, strict=True):
        yield name, document, document.annotation or Annotation()
