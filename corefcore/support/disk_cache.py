"""Slow results kept on disk, by content. A cache that cannot be used only costs time."""

import hashlib
import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import diskcache
import msgspec

from corefcore.support.locations import cache_folder

MOST_BYTES = 2**31
_UNUSABLE = (OSError, sqlite3.Error, diskcache.Timeout, msgspec.MsgspecError)

Value = TypeVar("Value")


def kept(text: str, maker: str, kind: type[Value], compute: Callable[[], Value]) -> Value:
    """What `compute` makes of a text. `maker` must tell all else that the result depends on."""
    tag, key = _digest(text), _digest(f"{maker}\n{text}")
    with suppress(*_UNUSABLE), _open() as store:
        if stored := store.get(key):
            return msgspec.msgpack.decode(stored, type=kind)
    value = compute()
    with suppress(*_UNUSABLE, UnicodeError), _open() as store:
        store.set(key, msgspec.msgpack.encode(value), tag=tag)
    return value


def forget(*texts: str) -> None:
    """Removes all that was made of these texts."""
    with suppress(*_UNUSABLE), _open() as store:
        for text in texts:
            store.evict(_digest(text), retry=True)


def fingerprint(*places: Path) -> str:
    """Of the content of these files, and of every file under these folders."""
    files = (f for place in places for f in (sorted(place.rglob("*")) or [place]))
    stats = ((f, f.stat()) for f in files if f.is_file() and "__pycache__" not in f.parts)
    return _digest(" ".join(_of_file(f, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for f, s in stats))


@lru_cache(maxsize=1024)
def _of_file(path: Path, *_unchanged: int) -> str:
    with path.open("rb") as file:
        return path.name + hashlib.file_digest(file, "sha256").hexdigest()


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogatepass")).hexdigest()


def is_damage(error: sqlite3.DatabaseError) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


@contextmanager
def _open() -> Iterator[diskcache.Cache]:
    """Private, since it holds words of every text; and made anew if it is damaged."""
    folder = cache_folder() / "results"
    if not folder.exists():
        _store.cache_clear()
        folder.mkdir(0o700, parents=True, exist_ok=True)
        for outdated in folder.parent.glob("*-1.sqlite"):  # `forget` could not reach their words
            outdated.unlink(missing_ok=True)
    try:
        with _store(folder) as store:
            yield store
    except _UNUSABLE as error:
        _store.cache_clear()
        if isinstance(error, sqlite3.DatabaseError) and is_damage(error):
            shutil.rmtree(folder)
        raise


@lru_cache(maxsize=1)
def _store(folder: Path) -> diskcache.Cache:
    """Setting one up takes several times as long as a look-up."""
    # Each value is a file: SQLite can keep stale copies of a deleted row, even with secure_delete.
    settings = {"size_limit": MOST_BYTES, "tag_index": True, "disk_min_file_size": 0}
    return diskcache.Cache(folder, timeout=5, **settings)
