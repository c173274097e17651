"""The workspace's documents, in collections. An import never replaces a text or its gold."""

from __future__ import annotations

import hashlib
import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

import msgspec

from corefcore.core.document import Document
from corefcore.formats.common.decoding import encodable
from corefcore.language.layout import detect_layout
from corefcore.support.errors import CorefcoreError
from corefcore.support.memo import Memo
from corefcore.support.wording import free_name
from corefcore.workspace.database import Database

DEFAULT_COLLECTION = "Imported"
_OPENING_LENGTH = 160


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
    """`ids` has the workspace id of each document given, whether it was new or not."""

    ids: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


class DocumentStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._contents: Memo[Document] = Memo(4096)

    def add_documents(
        self, documents: Iterable[Document], collection: str = DEFAULT_COLLECTION
    ) -> ImportReport:
        """Add all or none. A document that differs from its namesake is kept beside it."""
        report = ImportReport()
        with self._database.transaction(write=True) as connection:
            for document in documents:
                self._add(connection, document, collection.strip() or DEFAULT_COLLECTION, report)
        return report

    def listings(self) -> list[Listing]:
        query = "SELECT id, collection, genre, mentions, opening FROM documents ORDER BY key"
        with self._database.transaction() as connection:
            return [Listing(*row) for row in connection.execute(query)]

    def document_ids(self, collection: str | None = None) -> list[str]:
        query = "SELECT id FROM documents WHERE ?1 IS NULL OR collection = ?1 ORDER BY key"
        with self._database.transaction() as connection:
            return [id_ for (id_,) in connection.execute(query, (collection,))]

    def __contains__(self, document_id: str) -> bool:
        query = "SELECT 1 FROM documents WHERE id = ?"
        with self._database.transaction() as connection:
            return connection.execute(query, (document_id,)).fetchone() is not None

    def collections(self) -> list[str]:
        query = "SELECT collection FROM documents GROUP BY collection ORDER BY min(key)"
        with self._database.transaction() as connection:
            return [name for (name,) in connection.execute(query)]

    def search(self, query: str) -> list[str]:
        """The documents whose id or text has every word of the query, in any letter case."""
        words = query.casefold().split()
        rows = "SELECT id, json_extract(content, '$.text') FROM documents ORDER BY key"
        with self._database.transaction() as connection:
            texts = ((id_, f"{id_} {text}".casefold()) for id_, text in connection.execute(rows))
            return [id_ for id_, text in texts if all(word in text for word in words)]

    def collection_of(self, document_id: str) -> str:
        return self._row(document_id)[2]

    def document(self, document_id: str) -> Document:
        """The document as it was imported; its annotation is the gold."""
        with self._database.transaction():
            row = self._row(document_id)  # it changes when gold is added
            return self._contents.get(row, lambda: self._read(row[0]))

    def delete_documents(self, document_ids: Iterable[str]) -> None:
        """Delete documents and every annotator's work on them."""
        with self._database.transaction(write=True) as connection:
            connection.executemany("DELETE FROM documents WHERE id = ?", zip(document_ids))

    def _add(
        self, connection: sqlite3.Connection, new: Document, collection: str, report: ImportReport
    ) -> None:
        gold, text_digest = new.annotation, _digest(new.text)
        gold_digest = _digest(encode_document(new)) if gold else None
        mentions = len(gold.mentions) if gold else None
        query = "SELECT key FROM documents WHERE (imported_id = ?1 OR id = ?1) AND text_digest = ?2"
        keys = sorted(connection.execute(query, (new.id, text_digest)), reverse=True)
        same_text = {old.annotation: old.id for old in (self._read(key) for (key,) in keys)}
        if gold in same_text or (same_text and gold is None):
            id_ = same_text.get(gold) or same_text.popitem()[1]
        elif None in same_text:
            id_ = same_text[None]
            connection.execute(
                "UPDATE documents SET annotation_digest=?, mentions=?, content=? WHERE id=?",
                (gold_digest, mentions, encode_document(replace(new, id=id_)), id_),
            )
            report.warnings.append(f"{id_}: was here as bare text; this annotation is now its gold")
        else:
            id_ = free_name(new.id, self.__contains__)
            genre, opening = _describe(new)
            content = encode_document(replace(new, id=id_))
            row = (id_, new.id, collection, text_digest, gold_digest, genre, mentions, opening)
            connection.execute(
                "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*row, content)
            )
            if id_ != new.id:
                what = "annotation" if same_text else "text"
                report.warnings.append(
                    f"{new.id}: is already here with different {what}; the new one is {id_}"
                )
        report.ids.append(id_)

    def _row(self, document_id: str) -> tuple[int, str | None, str]:
        query = "SELECT key, annotation_digest, collection FROM documents WHERE id = ?"
        with self._database.transaction() as connection:
            row = connection.execute(query, (document_id,)).fetchone()
        if row is None:
            raise CorefcoreError(f"{self._database.path}: there is no document {document_id!r}")
        return row[0], row[1], row[2]

    def _read(self, key: int) -> Document:
        with self._database.transaction() as connection:
            query = "SELECT id, content FROM documents WHERE key = ?"
            id_, content = connection.execute(query, (key,)).fetchone()
        return self._decode(content, f"document {id_!r}")

    def _decode(self, content: str, place: str) -> Document:
        try:
            return msgspec.json.decode(content, type=Document)
        except (ValueError, CorefcoreError) as error:
            raise self._database.damaged(place) from error


def encode_document(document: Document) -> str:
    return msgspec.json.encode(document).decode()


def _describe(document: Document) -> tuple[str, str]:
    """The genre, and the first words without markup."""
    layout = detect_layout(document)
    characters = list(document.text[: 20 * _OPENING_LENGTH])
    for start, end in layout.hidden:
        characters[start:end] = " " * len(characters[start:end])
    return layout.genre, encodable(" ".join("".join(characters).split())[:_OPENING_LENGTH])


def _digest(text: str) -> str:
    return hashlib.sha256(json.dumps(text).encode()).hexdigest()
