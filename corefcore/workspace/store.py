"""The workspace: documents, each annotator's log, saved sieve sets and imported runs."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from cachetools import LRUCache

from corefcore.core.document import Annotation, Document
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.support.errors import CorefcoreError
from corefcore.support.locations import data_folder
from corefcore.workspace import patches
from corefcore.workspace.database import Database
from corefcore.workspace.documents import DocumentStore, encode_document
from corefcore.workspace.edits import Edit
from corefcore.workspace.history import Action, Entry, History, Status
from corefcore.workspace.migrations import PATCHES

DEFAULT_ANNOTATOR = "me"
_HISTORIES_IN_MEMORY = 300


def default_path() -> Path:
    return data_folder() / "workspace.sqlite"


class StaleEdit(CorefcoreError):
    """The layer changed after the person making this edit last saw it."""


@dataclass(frozen=True, slots=True)
class Standing:
    """Where one annotator stands on one document. `version` changes with every edit."""

    status: Status
    mentions: int
    version: tuple[int, int]
    has_gold: bool


class Workspace(DocumentStore):
    """One SQLite file, safe to share between threads and between processes.

    `patience` is how many seconds to wait for another program's lock.
    """

    def __init__(self, path: Path | str, patience: float = 5.0) -> None:
        self.path = Path(path)
        super().__init__(Database(self.path, patience))
        self._histories: LRUCache[int, History] = LRUCache(_HISTORIES_IN_MEMORY)

    def close(self) -> None:
        self._database.close()

    def backup(self) -> bytes:
        """A complete workspace file, consistent even while others edit."""
        return self._database.snapshot()

    def annotators(self) -> list[str]:
        query = "SELECT DISTINCT annotator FROM layers WHERE mentions NOT NULL ORDER BY annotator"
        with self._database.transaction() as connection:
            return [name for (name,) in connection.execute(query)]

    def progress(self, annotator: str, collection: str | None = None) -> dict[str, Standing]:
        """The documents that this annotator has started, by id."""
        query = """
            SELECT d.id, l.done, l.mentions, l.key, l.revision, d.mentions NOT NULL
            FROM documents d INDEXED BY documents_by_collection JOIN layers l ON d.key = l.document
            WHERE annotator = ?1 AND l.mentions NOT NULL AND (?2 IS NULL OR collection = ?2)
            ORDER BY d.key"""
        with self._database.transaction() as connection:
            rows = connection.execute(query, (annotator, collection)).fetchall()
        return {
            id_: Standing("done" if done else "in progress", mentions, (key, revision), bool(gold))
            for id_, done, mentions, key, revision, gold in rows
        }

    def last_edited(self, annotator: str) -> str | None:
        """The document that this annotator worked on most recently."""
        query = """
            SELECT d.id FROM layers l
            JOIN log ON log.layer = l.key AND log.revision = l.revision
            JOIN documents d ON d.key = l.document
            WHERE annotator = ? AND l.mentions NOT NULL ORDER BY log.rowid DESC LIMIT 1"""
        with self._database.transaction() as connection:
            return next((id_ for (id_,) in connection.execute(query, (annotator,))), None)

    def is_blind(self, annotator: str) -> bool:
        """Has this annotator asked not to be shown gold?"""
        query = "SELECT 1 FROM blind_annotators WHERE name = ?"
        with self._database.transaction() as connection:
            return connection.execute(query, (annotator,)).fetchone() is not None

    def set_blind(self, annotator: str, blind: bool) -> None:
        with self._database.transaction(write=True) as connection:
            connection.execute("DELETE FROM blind_annotators WHERE name = ?", (annotator,))
            if blind:
                connection.execute("INSERT INTO blind_annotators VALUES (?)", (annotator,))

    def history(self, document_id: str, annotator: str) -> History:
        with self._database.transaction() as connection:
            return self._history(connection, document_id, annotator)[1]

    def status(self, document_id: str, annotator: str) -> Status:
        history = self.history(document_id, annotator)
        if not history.started:
            return "new"
        return "done" if history.corrections.done else "in progress"

    def corrected(self, document_id: str, annotator: str) -> Annotation | None:
        history = self.history(document_id, annotator)
        return history.annotation if history.started else None

    def apply(
        self,
        document_id: str,
        annotator: str,
        edit: Edit,
        seen: int | None = None,
        request: str | None = None,
    ) -> History:
        """Make an edit, and return once it is on disk.

        `seen` is the revision on the person's screen: if the layer has moved on, `StaleEdit`
        is raised. A `request` that is already in the log is not applied again.
        """
        text = self.document(document_id).text

        def entry(history: History) -> Entry | None:
            after, description = edit.apply(history.corrections, text)
            if after.origin is None:
                raise CorefcoreError(f"{document_id}: choose what to start from before editing")
            patch = patches.difference(history.corrections, after)
            return Entry("edit", description, _now(), request, patch) if patch else None

        return self._append(document_id, annotator, entry, seen, request)

    def step(
        self,
        document_id: str,
        annotator: str,
        action: Action,
        seen: int | None = None,
        request: str | None = None,
    ) -> History:
        """Undo or redo one edit, if there is one. Both add to the log."""

        def entry(history: History) -> Entry | None:
            stack = history.undoable if action == "undo" else history.redoable
            return Entry(action, stack[-1].description, _now(), request) if stack else None

        return self._append(document_id, annotator, entry, seen, request)

    def save_sieves(self, sieves: SieveSet) -> None:
        with self._database.transaction(write=True) as connection:
            query = "INSERT OR REPLACE INTO sieve_sets VALUES (?, ?)"
            connection.execute(query, (sieves.name, sieves.to_toml()))

    def sieve_sets(self) -> dict[str, SieveSet]:
        with self._database.transaction() as connection:
            rows = connection.execute("SELECT name, toml FROM sieve_sets ORDER BY name").fetchall()
        return {name: SieveSet.from_toml(toml, f"{self.path}, {name!r}") for name, toml in rows}

    def delete_sieves(self, name: str) -> None:
        with self._database.transaction(write=True) as connection:
            connection.execute("DELETE FROM sieve_sets WHERE name = ?", (name,))

    def save_run(self, name: str, documents: Iterable[Document]) -> None:
        """Keep another system's output under a name, replacing any run of that name."""
        rows = [(name, index, encode_document(d)) for index, d in enumerate(documents)]
        with self._database.transaction(write=True) as connection:
            self.delete_run(name)
            connection.executemany("INSERT INTO runs VALUES (?, ?, ?)", rows)

    def runs(self) -> list[str]:
        with self._database.transaction() as connection:
            return [n for (n,) in connection.execute("SELECT DISTINCT name FROM runs ORDER BY 1")]

    def run(self, name: str) -> list[Document]:
        query = "SELECT content FROM runs WHERE name = ? ORDER BY position"
        with self._database.transaction() as connection:
            rows = connection.execute(query, (name,)).fetchall()
        return [self._decode(content, f"run {name!r}") for (content,) in rows]

    def delete_run(self, name: str) -> None:
        with self._database.transaction(write=True) as connection:
            connection.execute("DELETE FROM runs WHERE name = ?", (name,))

    def _history(
        self, connection: sqlite3.Connection, document_id: str, annotator: str
    ) -> tuple[int | None, History]:
        """A layer's key and history. The log only grows, so only its new lines are read."""
        query = "SELECT key, revision FROM layers WHERE document = ? AND annotator = ?"
        row = connection.execute(query, (self._row(document_id)[0], annotator)).fetchone()
        if row is None:
            return None, History()
        key, revision = row
        history = self._histories.get(key) or History()
        if history.revision != revision:
            rows = connection.execute(
                "SELECT action, description, time, request, patch, version FROM log"
                " WHERE layer = ? AND revision > ? ORDER BY revision",
                (key, history.revision),
            )
            place = f"{annotator}'s edits to {document_id!r}"
            try:
                history = history.followed_by(
                    Entry(action, description, time, request, patches.load(patch, version))
                    for action, description, time, request, patch, version in rows
                )
            except (ValueError, LookupError, TypeError, CorefcoreError) as error:
                raise self._database.damaged(place) from error
            if history.revision != revision:
                raise self._database.damaged(place)
        self._histories[key] = history
        return key, history

    def _append(
        self,
        document_id: str,
        annotator: str,
        make_entry: Callable[[History], Entry | None],
        seen: int | None,
        request: str | None,
    ) -> History:
        if not annotator.strip():
            raise CorefcoreError("an annotator needs a name")
        with self._database.transaction(write=True) as connection:
            key, history = self._history(connection, document_id, annotator)
            if request and any(entry.request == request for entry in history.entries):
                return history
            if seen not in (None, history.revision):
                raise StaleEdit(f"{document_id} was changed in another tab or window")
            entry = make_entry(history)
            if entry is None:
                return history
            history = history.followed_by([entry])
            mentions = len(history.annotation.mentions) if history.started else None
            summary = (history.revision, history.corrections.done, mentions)
            if key is None:
                key = connection.execute(
                    "INSERT INTO layers VALUES (NULL, ?, ?, ?, ?, ?)",
                    (self._row(document_id)[0], annotator, *summary),
                ).lastrowid
            query = "UPDATE layers SET revision = ?, done = ?, mentions = ? WHERE key = ?"
            connection.execute(query, (*summary, key))
            line = (entry.action, entry.description, entry.time, request, patches.dump(entry.patch))
            query = "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
            connection.execute(query, (key, history.revision, *line, PATCHES.current))
        return history


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
