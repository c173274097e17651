"""Each annotator's log for each document, on disk."""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime

from cachetools import LRUCache

from corefcore.core.document import Annotation
from corefcore.support.errors import CorefcoreError
from corefcore.workspace import patches
from corefcore.workspace.documents import DocumentStore, encode
from corefcore.workspace.edits import Edit
from corefcore.workspace.edits.layer import refuse_changing_given
from corefcore.workspace.history import Action, Entry, History, Status
from corefcore.workspace.migrations import PATCHES

_MENTIONS_AND_EDITS_IN_MEMORY = 100_000


class StaleEdit(CorefcoreError):
    """The layer changed after the person making this edit last saw it."""


@dataclass(frozen=True, slots=True)
class Standing:
    """Where one annotator stands on one document. `version` changes with every edit."""

    status: Status
    mentions: int
    version: tuple[int, int]
    has_gold: bool


class LayerStore(DocumentStore):
    def annotators(self) -> list[str]:
        query = """
            SELECT annotator FROM layers WHERE mentions NOT NULL
            UNION SELECT annotator FROM event_edits ORDER BY annotator"""
        with self.transaction() as connection:
            return [name for (name,) in connection.execute(query)]

    def progress(self, annotator: str, collection: str | None = None) -> dict[str, Standing]:
        """The documents that this annotator has started, by id."""
        query = """
            SELECT d.id, l.done, l.mentions, l.key, l.revision, d.mentions NOT NULL
            FROM documents d INDEXED BY documents_by_collection JOIN layers l ON d.key = l.document
            WHERE annotator = ?1 AND l.mentions NOT NULL AND (?2 IS NULL OR collection = ?2)
            ORDER BY d.key"""
        with self.transaction() as connection:
            rows = connection.execute(query, (annotator, collection)).fetchall()
        return {
            id_: Standing(
                Status.DONE if done else Status.IN_PROGRESS, mentions, (key, revision), bool(gold)
            )
            for id_, done, mentions, key, revision, gold in rows
        }

    def last_edited(self, annotator: str) -> str | None:
        """The document that this annotator worked on most recently."""
        query = """
            SELECT d.id FROM layers l
            JOIN log ON log.layer = l.key AND log.revision = l.revision
            JOIN documents d ON d.key = l.document
            WHERE annotator = ? AND l.mentions NOT NULL ORDER BY log.rowid DESC LIMIT 1"""
        with self.transaction() as connection:
            return next((id_ for (id_,) in connection.execute(query, (annotator,))), None)

    def history(self, document_id: str, annotator: str) -> History:
        with self.transaction() as connection:
            return self._history(connection, document_id, annotator)[1]

    def status(self, document_id: str, annotator: str) -> Status:
        return self.history(document_id, annotator).status

    def corrected(self, document_id: str, annotator: str) -> Annotation | None:
        history = self.history(document_id, annotator)
        return history.annotation if history.started else None

    def snapshots(self, annotator: str, collection: str | None = None) -> dict[str, str]:
        """The annotation of each started document, still encoded, without replaying any log."""
        query = """
            SELECT d.id, s.annotation
            FROM documents d INDEXED BY documents_by_collection JOIN layers l ON d.key = l.document
            LEFT JOIN snapshots s ON s.layer = l.key
            WHERE annotator = ?1 AND l.mentions NOT NULL AND (?2 IS NULL OR collection = ?2)"""
        with self.transaction() as connection:
            found = dict(connection.execute(query, (annotator, collection)))
        missing = [id_ for id_, snapshot in found.items() if snapshot is None]  # from version 1
        with suppress(CorefcoreError), self.transaction(write=bool(missing)) as connection:
            for id_ in missing:
                self._keep_snapshot(connection, *self._history(connection, id_, annotator))
        return found | {id_: encode(self.history(id_, annotator).annotation) for id_ in missing}

    def apply(
        self,
        document_id: str,
        annotator: str,
        edit: Edit,
        seen: int | None = None,
        request: str | None = None,
        batch: int | None = None,
    ) -> History:
        """Make an edit, and return once it is on disk.

        `seen` is the revision on the person's screen: if the layer has moved on, `StaleEdit`
        is raised. A `request` that is already in the log is not applied again.
        """

        def entry(history: History) -> Entry | None:
            after, description = edit.apply(history.corrections, self.document(document_id).text)
            if after.origin is None:
                raise CorefcoreError(f"{document_id}: choose what to start from before editing")
            refuse_changing_given(history.corrections, after)
            patch = patches.difference(history.corrections, after)
            return Entry(Action.EDIT, description, _now(), request, patch, batch) if patch else None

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
            stack = history.undoable if action == Action.UNDO else history.redoable
            return Entry(action, stack[-1].description, _now(), request) if stack else None

        return self._append(document_id, annotator, entry, seen, request)

    def _history(
        self, connection: sqlite3.Connection, document_id: str, annotator: str
    ) -> tuple[int | None, History]:
        """A layer's key and history. The log only grows, so only its new lines are read."""
        query = "SELECT key, revision FROM layers WHERE document = ? AND annotator = ?"
        row = connection.execute(query, (self.key_of(document_id), annotator)).fetchone()
        if row is None:
            return None, History()
        key, revision = row
        history = self._histories.get(key) or History()
        if history.revision != revision:
            rows = connection.execute(
                "SELECT action, description, time, request, patch, version, batch FROM log"
                " WHERE layer = ? AND revision > ? ORDER BY revision",
                (key, history.revision),
            )
            place = f"{annotator}'s edits to {document_id!r}"
            try:
                history = history.followed_by(
                    Entry(Action(action), line, time, request, patches.load(patch, version), batch)
                    for action, line, time, request, patch, version, batch in rows
                )
            except (ValueError, LookupError, TypeError, AttributeError, CorefcoreError) as error:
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
        with self.transaction(write=True) as connection:
            key, before = self._history(connection, document_id, annotator)
            if request and any(entry.request == request for entry in before.entries):
                return before
            if seen not in (None, before.revision):
                raise StaleEdit(f"{document_id} was changed in another tab or window")
            entry = make_entry(before)
            if entry is None:
                return before
            history = before.followed_by([entry])
            mentions = len(history.annotation.mentions) if history.started else None
            summary = (history.revision, history.corrections.done, mentions)
            if key is None:
                row = (self.key_of(document_id), annotator, *summary)
                key = (
                    connection.execute(
                        "INSERT INTO layers VALUES (NULL, ?, ?, ?, ?, ?)", row
                    ).lastrowid
                    or 0
                )
            query = "UPDATE layers SET revision = ?, done = ?, mentions = ? WHERE key = ?"
            connection.execute(query, (*summary, key))
            line = (entry.action, entry.description, entry.time, request, encode(entry.patch))
            query = "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
            connection.execute(query, (key, history.revision, *line, PATCHES.current, entry.batch))
            self._keep_snapshot(connection, key, history)
            self._histories[key] = history
        return history

    def _keep_snapshot(
        self, connection: sqlite3.Connection, key: int | None, history: History
    ) -> None:
        query = "INSERT OR REPLACE INTO snapshots VALUES (?, ?)"
        connection.execute(query, (key, encode(history.annotation)))

    def _drop_remembered(self) -> None:
        self._histories: LRUCache[int, History] = LRUCache(_MENTIONS_AND_EDITS_IN_MEMORY, _weight)
        super()._drop_remembered()


def _weight(history: History) -> int:
    return min(len(history.annotation.mentions) + history.revision, _MENTIONS_AND_EDITS_IN_MEMORY)


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
