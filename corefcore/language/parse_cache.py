"""Parsed paragraphs kept on disk. A cache that cannot be used only costs time."""

import hashlib
import json
import sqlite3
import zlib
from collections.abc import Iterable, Mapping
from contextlib import closing, suppress
from pathlib import Path

from corefcore.language.stanza_backend import ParsedParagraph


class ParseCache:
    """`models` identifies the syntax models, so that other models never get these parses."""

    def __init__(self, path: Path, models: str) -> None:
        self._path = path
        self._models = models

    def get(self, paragraphs: Iterable[str]) -> dict[str, ParsedParagraph]:
        found: dict[str, ParsedParagraph] = {}
        with suppress(OSError, sqlite3.Error, zlib.error), closing(self._connect()) as database:
            for text in paragraphs:
                query = database.execute("SELECT rows FROM parse WHERE key = ?", [self._key(text)])
                if row := query.fetchone():
                    found[text] = json.loads(zlib.decompress(row[0]))
        return found

    def put(self, parsed: Mapping[str, ParsedParagraph]) -> None:
        rows = [(self._key(t), zlib.compress(json.dumps(p).encode())) for t, p in parsed.items()]
        with suppress(OSError, sqlite3.Error), closing(self._connect()) as database, database:
            database.executemany("INSERT OR REPLACE INTO parse VALUES (?, ?)", rows)

    def _key(self, text: str) -> bytes:
        return hashlib.blake2b(f"{self._models}\n{text}".encode(), digest_size=16).digest()

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        database = sqlite3.connect(self._path)
        database.execute("PRAGMA synchronous = OFF")
        database.execute("CREATE TABLE IF NOT EXISTS parse (key BLOB PRIMARY KEY, rows BLOB)")
        return database
