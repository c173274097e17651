"""The SQLite file itself: its transactions and what can go wrong with it."""

from __future__ import annotations

import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import shorten
from corefcore.workspace import migrations

_DAMAGED = "the workspace is damaged, and was left as it is; restore a backup or use a new file"
_LOCKED = "another program has the workspace locked, so nothing was changed; close it and retry"
_CAUSES = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_FULL: "the disk is full, so nothing was changed; free some space and retry",
    sqlite3.SQLITE_IOERR: "the disk is full or failing, so nothing was changed",
    sqlite3.SQLITE_READONLY: "the workspace is read-only or was moved, so nothing was changed",
    sqlite3.SQLITE_CANTOPEN: "cannot open the workspace; check the path and its permissions",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: "this is not a corefcore workspace, or it is damaged; left as it is",
}


class Database:
    """One connection, shared by threads. Every failure is a `CorefcoreError`.

    The rollback journal, not WAL, keeps the workspace a single file that is safe to copy
    whenever nothing is being written. `on_rollback` forgets whatever was read from changes that
    were then taken back.
    """

    def __init__(self, path: Path, patience: float, on_rollback: Callable[[], None]) -> None:
        self.path, self.is_new = path, False
        self._on_rollback = on_rollback
        self._compaction_due = False
        self._lock = threading.RLock()
        with self._explained():
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)
            self._connection = sqlite3.connect(
                path, timeout=patience, isolation_level=None, check_same_thread=False
            )
        try:
            self._open()
        except CorefcoreError:
            self.close()
            raise

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def damaged(self, place: str) -> CorefcoreError:
        return CorefcoreError(f"{self.path}, {place}: {_DAMAGED}")

    @contextmanager
    def transaction(self, write: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing; on disk when the outermost block ends."""
        with self._lock, self._explained():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            changes = self._connection.total_changes
            try:
                yield self._connection
                self._connection.commit()
            except BaseException:
                if self._connection.total_changes != changes:
                    self._on_rollback()
                self._connection.rollback()
                raise
            if self._compaction_due:
                self._compaction_due = False
                with suppress(sqlite3.Error):  # a full disk must not make the commit look failed
                    self._connection.execute("VACUUM")

    def compact_after_commit(self) -> None:
        """Even with secure_delete, a page can hold a stale copy of a row that once moved."""
        self._compaction_due = True

    def snapshot(self) -> bytes:
        """The whole file, as of one moment."""
        with self.transaction() as connection, tempfile.TemporaryDirectory() as folder:
            with closing(sqlite3.connect(path := Path(folder, "copy.sqlite"))) as copy:
                connection.backup(copy)
            return path.read_bytes()

    def _open(self) -> None:
        with self._explained():
            self._connection.execute("PRAGMA foreign_keys = ON")
            self._connection.execute("PRAGMA synchronous = EXTRA")
            self._connection.execute("PRAGMA secure_delete = ON")
        with self.transaction() as connection:
            if not _is_blank(connection) and not self._is_outdated(connection):
                return
        if not migrations.is_writable(self.path):
            with self._explained():
                self._connection = migrations.upgraded_in_memory(self._connection, self.path)
            return
        with self.transaction(write=True) as connection:  # another process may have come first
            if _is_blank(connection):
                self.is_new = True
                for statement in migrations.VERSION_1:
                    connection.execute(statement)
            elif self._is_outdated(connection):
                migrations.back_up(self.path, migrations.version_of(connection))
            migrations.upgrade(connection, self.path)

    def _is_outdated(self, connection: sqlite3.Connection) -> bool:
        if connection.execute("PRAGMA application_id").fetchone()[0] != migrations.APPLICATION_ID:
            raise CorefcoreError(f"{self.path}: this database is not a corefcore workspace")
        steps = migrations.TABLES.pending(migrations.version_of(connection), self.path)
        if connection.execute("PRAGMA integrity_check(1)").fetchone()[0] != "ok":
            raise CorefcoreError(f"{self.path}: {_DAMAGED}")
        return bool(steps)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF)
            cause = (
                cause or f"{shorten(str(error), 80)}; nothing was changed, but it may be damaged"
            )
            raise CorefcoreError(f"{self.path}: {cause}") from error
        except UnicodeDecodeError as error:
            raise CorefcoreError(f"{self.path}: {_DAMAGED}") from error
        except UnicodeEncodeError as error:
            near = error.object[max(error.start - 20, 0) : error.end]
            raise CorefcoreError(f"{self.path}: {near!r} is not valid Unicode") from error
        except OSError as error:
            raise CorefcoreError(f"{self.path}: {error.strerror or error}") from error


def _is_blank(connection: sqlite3.Connection) -> bool:
    return connection.execute("SELECT 1 FROM sqlite_master").fetchone() is None
