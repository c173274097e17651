"""Keeps each document's result as it is finished, so that a killed run can go on."""

import hashlib
import os
import pickle
import sqlite3
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from corefcore.support.disk_cache import is_damage
from corefcore.support.errors import CorefcoreError
from corefcore.support.locations import cache_folder

DAYS_KEPT = 30
_SETUP = """
PRAGMA locking_mode = EXCLUSIVE;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS results (key BLOB PRIMARY KEY, result BLOB);
"""


class Journal:
    """That of the runs over these inputs, wherever they write. It is in the cache folder.

    Where that cannot be written, or another run is using the journal, a temporary one stands in.
    """

    def __init__(self, inputs: Sequence[Path]) -> None:
        name = hashlib.sha256(b"\0".join(os.fsencode(os.path.realpath(path)) for path in inputs))
        path = cache_folder() / "unfinished" / f"{name.hexdigest()[:32]}.sqlite"
        self._path: Path | None = path
        try:
            _make_folder(path.parent)
            self._database = _open(path)
        except (OSError, sqlite3.Error):
            self._path, self._database = None, _open("")

    @property
    def lasts(self) -> bool:
        return self._path is not None

    def __contains__(self, key: bytes) -> bool:
        return bool(self._execute("SELECT 1 FROM results WHERE key = ?", key))

    def __getitem__(self, key: bytes) -> Any:
        return pickle.loads(self._execute("SELECT result FROM results WHERE key = ?", key)[0])

    def __setitem__(self, key: bytes, result: object) -> None:
        self._execute("REPLACE INTO results VALUES (?, ?)", key, pickle.dumps(result))

    def close(self) -> None:
        self._database.close()

    def delete(self) -> None:
        self.close()
        if self._path:
            self._path.unlink(missing_ok=True)

    def _execute(self, statement: str, *values: bytes) -> Any:
        try:
            return self._database.execute(statement, values).fetchone()
        except sqlite3.Error as error:
            raise CorefcoreError(
                f"{self._path or 'a temporary file'}: cannot keep the finished documents ({error})"
            ) from None


def _make_folder(folder: Path) -> None:
    """Private, since it holds whole texts; and without the runs that nobody came back to."""
    folder.parent.mkdir(0o700, parents=True, exist_ok=True)
    folder.mkdir(0o700, exist_ok=True)
    for file in folder.iterdir():
        with suppress(OSError):
            if time.time() - file.stat().st_mtime > DAYS_KEPT * 86400:
                file.unlink()


def _open(path: Path | str) -> sqlite3.Connection:
    """A damaged file is made anew."""
    database = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        database.executescript(_SETUP)
        if database.execute("PRAGMA quick_check(1)").fetchone()[0] == "ok":
            return database
    except sqlite3.DatabaseError as error:
        if not is_damage(error):
            database.close()
            raise
    database.close()
    Path(path).unlink()
    return _open(path)
