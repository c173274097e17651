"""The tables of events, for pandas."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from corefcore.core.document import Document
from corefcore.core.passed import as_documents
from corefcore.formats.write.cross_events import cross_event_table
from corefcore.formats.write.events import event_table
from corefcore.support.errors import CorefcoreError

if TYPE_CHECKING:
    from pandas import DataFrame

_DATES = dict.fromkeys(["date_from", "date_to"], "datetime64[s]")


def events(
    documents: Document | Iterable[Document],
    attributions: bool = False,
    across_documents: bool = False,
) -> DataFrame:
    """A row for each hopper of these annotated documents, as `--to csv-events` writes it.

    With `attributions`, a bare "said" has a row too. With `across_documents`, a row is a
    cross-document event.
    """
    from pandas import DataFrame

    documents = as_documents(documents)
    if documents and all(document.annotation is None for document in documents):
        raise CorefcoreError("these documents have no annotation; resolve them first")
    if across_documents:
        columns, rows = cross_event_table(documents, attributions)
        return DataFrame(rows, columns=columns).astype(_DATES | {"first_reported": "datetime64[s]"})
    columns, each = event_table(documents, attributions)
    kinds = _DATES | {"parent": "Int64", "confidence": "float64"}
    return DataFrame(list(each), columns=columns).astype(kinds)
