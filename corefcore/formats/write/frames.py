"""The tables of events, for pandas."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from corefcore.core.document import Document
from corefcore.formats.write.cross_events import cross_event_table
from corefcore.formats.write.events import event_table
from corefcore.support.errors import CorefcoreError

if TYPE_CHECKING:
    from pandas import DataFrame

_KINDS = {"parent": "Int64", "confidence": "float64"}
_KINDS |= dict.fromkeys(["date_from", "date_to", "first_reported"], "datetime64[s]")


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

    documents = [documents] if isinstance(documents, Document) else list(documents)
    if documents and all(document.annotation is None for document in documents):
        raise CorefcoreError("these documents have no annotation; resolve them first")
    columns, rows = (cross_event_table if across_documents else event_table)(
        documents, attributions
    )
    own = ("first_reported",) if across_documents else ("parent", "confidence")
    kinds = {name: _KINDS[name] for name in (*own, "date_from", "date_to")}
    return DataFrame(list(rows), columns=columns).astype(kinds)
