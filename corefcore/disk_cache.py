"""Slow results kept on disk, as JSON by text. A cache that cannot be used only costs time."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from corefcore.locations import cache_folder


class DiskCache:
    """`maker` identifies whatever computes the results, so that no other gets them."""

    def __init__(self, name: str, maker: str) -> None:
        self._path = cache_folder() / f"{name}-1.sqlite"
        self._maker = maker

    def get(self, texts: Iterable[str]) -> dict[str, Any]:
        found = {}
        with suppress(OSError, sqlite3.Error, zlib.error), closing(self._connect()) as database:
            for text in texts:
                query = database.execute("SELECT value FROM kept WHERE key = ?", [self._key(text)])
                if row := query.fetchone():
                    found[text] = json.loads(zlib.decompress(row[0]))
        return found

    def put(self, results: Mapping[str, Any]) -> None:
        rows = [(self._key(t), zlib.compress(json.dumps(r).encode())) for t, r in results.items()]
        with suppress(OSError, sqlite3.Error), closing(self._connect()) as database, database:
            database.executemany("INSERT OR REPLACE INTO kept VALUES (?, ?)", rows)

    def _key(self, text: str) -> bytes:
        content = f"{self._maker}\n{text}".encode(errors="surrogatepass")
        return hashlib.blake2b(content, digest_size=16).digest()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self._path)
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE IF NOT EXISTS kept (key BLOB PRIMARY KEY, value BLOB)")
        return database


def fingerprint(*folders: Path) -> str:
    """Changes when a file directly in one of these folders does."""
    files = sorted(path for folder in folders for path in folder.iterdir() if path.is_file())
    return str([(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files])
