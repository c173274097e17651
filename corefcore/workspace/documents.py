"""The workspace's documents, in collections. An import never replaces a text or its gold."""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

import msgspec

from corefcore.core.document import Document
from corefcore.formats.common.decoding import encodable
from corefcore.language.layout import detect_layout
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import Numbering
from corefcore.support.memo import Memo
from corefcore.workspace.database import Database

DEFAULT_COLLECTION = "Imported"
_OPENING_LENGTH = 160

Stored = TypeVar("Stored")


class MissingDocument(CorefcoreError):
    """It was deleted or renamed, or was never here."""


@dataclass(frozen=True, slots=True)
class Listing:
    """What a list shows of a document. `mentions` counts its gold; None means it has none."""

    id: str
    collection: str
    genre: str
    mentions: int | None
    opening: str


@dataclass
class ImportReport:
    """`ids` has the workspace id of each document given, whether it was new or not.

    `updated` counts those that were here with other metadata.
    """

    ids: list[str] = field(default_factory=list)
    updated: int = 0
    warnings: list[str] = field(default_factory=list)


class DocumentStore:
    """`patience` is how many seconds to wait for another program's lock."""

    def __init__(self, path: Path | str, patience: float = 5.0) -> None:
        self.path = Path(path)
        self._contents: Memo[Document] = Memo(4096)
        self._database = Database(self.path, patience, self._drop_remembered)
        self.is_new = self._database.is_new
        self.transaction = self._database.transaction
        self._drop_remembered()

    def close(self) -> None:
        self._database.close()

    def decode(self, content: str, kind: type[Stored], place: str) -> Stored:
        try:
            return msgspec.json.decode(content, type=kind)
        except (ValueError, TypeError, CorefcoreError) as error:
            raise self._database.damaged(place) from error

    def add_documents(
        self, documents: Iterable[Document], collection: str = DEFAULT_COLLECTION
    ) -> ImportReport:
        """Add all or none. A document that differs from its namesake is kept beside it.

        One that is here already takes the new metadata, which is how a wrong date is mended.
        """
        report = ImportReport()
        with self.transaction(write=True) as connection:
            for document in documents:
                self._add(connection, document, collection.strip() or DEFAULT_COLLECTION, report)
        return report

    def listings(self) -> list[Listing]:
        query = "SELECT id, collection, genre, mentions, opening FROM documents ORDER BY key"
        with self.transaction() as connection:
            return [Listing(*row) for row in connection.execute(query)]

    def document_ids(self, collection: str | None = None) -> list[str]:
        query = "SELECT id FROM documents WHERE ?1 IS NULL OR collection = ?1 ORDER BY key"
        with self.transaction() as connection:
            return [id_ for (id_,) in connection.execute(query, (collection,))]

    def __contains__(self, document_id: str) -> bool:
        query = "SELECT 1 FROM documents WHERE id = ?"
        with self.transaction() as connection:
            return connection.execute(query, (document_id,)).fetchone() is not None

    def collections(self) -> list[str]:
        query = "SELECT collection FROM documents GROUP BY collection ORDER BY min(key)"
        with self.transaction() as connection:
            return [name for (name,) in connection.execute(query)]

    def contents(self, collection: str | None = None) -> dict[str, str]:
        """Each document, still encoded."""
        query = "SELECT id, content FROM documents WHERE ?1 IS NULL OR collection = ?1"
        with self.transaction() as connection:
            return dict(connection.execute(query, (collection,)))

    def search(self, query: str) -> list[str]:
        """The documents whose id or text has every word of the query, in any letter case."""
        words = query.casefold().split()
        rows = "SELECT id, json_extract(content, '$.text') FROM documents ORDER BY key"
        with self.transaction() as connection:
            texts = ((id_, f"{id_} {text}".casefold()) for id_, text in connection.execute(rows))
            return [id_ for id_, text in texts if all(word in text for word in words)]

    def ids_with_text(self, text: str) -> list[str]:
        query = "SELECT id FROM documents WHERE text_digest = ?"
        with self.transaction() as connection:
            return [id_ for (id_,) in connection.execute(query, (_digest(text),))]

    def namesakes(self, document: Document) -> list[Document]:
        """Those with its text that have its id, or were imported under it. The oldest first."""
        query = "SELECT key FROM documents WHERE text_digest = ?2 AND ?1 IN (imported_id, id)"
        with self.transaction() as connection:
            keys = connection.execute(query, (document.id, _digest(document.text)))
            return [self._read(key) for (key,) in sorted(keys)]

    def key_of(self, document_id: str) -> int:
        """What other tables know a document by. It outlasts a change of name."""
        return self._row(document_id)[0]

    def collection_of(self, document_id: str) -> str:
        return self._row(document_id)[2]

    def document(self, document_id: str) -> Document:
        """The document as it was imported; its annotation is the gold."""
        with self.transaction():
            row = self._row(document_id)
            return self._contents.get(row, lambda: self._read(row[0]))

    def _add(
        self, connection: sqlite3.Connection, new: Document, collection: str, report: ImportReport
    ) -> None:
        gold, digest = new.annotation, _digest(new.text)
        same_text = self.namesakes(new)
        fitting = [old for old in same_text if gold in (None, old.annotation)]
        if old := next(iter(fitting or [d for d in same_text if d.annotation is None]), None):
            stored = old if fitting else _with_gold(old, new)
            stored = replace(stored, metadata={**old.metadata, **new.metadata})
            report.updated += stored.metadata != old.metadata
            if not fitting:
                report.warnings.append(
                    f"{old.id}: was here as bare text; this annotation is now its gold"
                )
        else:
            stored = replace(new, id=self._numbering.free(new.id))
            connection.execute(
                "INSERT INTO documents (id, imported_id, collection, text_digest, genre, opening,"
                " content) VALUES (?, ?, ?, ?, ?, ?, '')",
                (stored.id, new.id, collection, digest, *_describe(new)),
            )
            if stored.id != new.id:
                what = "annotation" if same_text else "text"
                report.warnings.append(
                    f"{new.id}: is already here with different {what}; the new one is {stored.id}"
                )
        if stored != old:
            mentions = len(stored.annotation.mentions) if stored.annotation else None
            connection.execute(
                "UPDATE documents SET revision = revision + 1, mentions = ?, content = ?"
                " WHERE id = ?",
                (mentions, encode(stored), stored.id),
            )
        report.ids.append(stored.id)

    def _row(self, document_id: str) -> tuple[int, int, str]:
        query = "SELECT key, revision, collection FROM documents WHERE id = ?"
        with self.transaction() as connection:
            row = connection.execute(query, (document_id,)).fetchone()
        if row is None:
            raise MissingDocument(f"{self.path}: there is no document {document_id!r}")
        return row[0], row[1], row[2]

    def _read(self, key: int) -> Document:
        with self.transaction() as connection:
            query = "SELECT id, content FROM documents WHERE key = ?"
            id_, content = connection.execute(query, (key,)).fetchone()
        return replace(self.decode(content, Document, f"document {id_!r}"), id=id_)

    def _drop_remembered(self) -> None:
        self._contents.clear()
        self._numbering = Numbering(self.__contains__)


def encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _with_gold(bare: Document, new: Document) -> Document:
    """An annotation tool gives back the text alone, without its headline, genre or tokens."""
    return replace(
        new,
        id=bare.id,
        genre=new.genre or bare.genre,
        headline=new.headline or bare.headline,
        tokens=new.tokens or bare.tokens,
    )


def _describe(document: Document) -> tuple[str, str]:
    """The genre, and the first words without markup."""
    layout = detect_layout(document)
    characters = list(document.text[: 20 * _OPENING_LENGTH])
    for start, end in layout.hidden:
        characters[start:end] = " " * len(characters[start:end])
    return layout.genre, encodable(" ".join("".join(characters).split())[:_OPENING_LENGTH])


def _digest(text: str) -> str:
    return hashlib.sha256(json.dumps(text).encode()).hexdigest()
