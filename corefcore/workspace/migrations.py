"""The tables, from the first release's to today's. A new workspace takes the same steps.

The log is never rewritten: each line says which version its patch is in, and is brought up to
date as it is read.
"""

import glob
import json
import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from corefcore.support.versions import Versions
from corefcore.support.wording import free_name

APPLICATION_ID = int.from_bytes(b"corf", "big")

VERSION_1 = (
    """CREATE TABLE documents (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        id TEXT NOT NULL UNIQUE,
        imported_id TEXT NOT NULL,
        collection TEXT NOT NULL,
        text_digest TEXT NOT NULL,
        annotation_digest TEXT,  -- unused since version 2
        genre TEXT NOT NULL,
        mentions INTEGER,
        opening TEXT NOT NULL,
        content TEXT NOT NULL
    )""",
    "CREATE INDEX documents_by_imported_id ON documents (imported_id)",
    "CREATE INDEX documents_by_collection ON documents (collection, id, mentions)",
    # `revision`, `done` and `mentions` repeat the end of the log, so that lists need no replay.
    """CREATE TABLE layers (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        annotator TEXT NOT NULL,
        revision INTEGER NOT NULL,
        done INTEGER NOT NULL,
        mentions INTEGER,
        UNIQUE (document, annotator)
    )""",
    """CREATE TABLE log (
        layer INTEGER NOT NULL REFERENCES layers ON DELETE CASCADE,
        revision INTEGER NOT NULL,
        action TEXT NOT NULL CHECK (action IN ('edit', 'undo', 'redo')),
        description TEXT NOT NULL,
        time TEXT NOT NULL,
        request TEXT,
        patch TEXT,
        PRIMARY KEY (layer, revision)
    )""",
    """CREATE TRIGGER log_is_append_only BEFORE UPDATE ON log
        BEGIN SELECT RAISE(ABORT, 'the log is append-only'); END""",
    "CREATE TABLE blind_annotators (name TEXT PRIMARY KEY)",
    "CREATE TABLE sieve_sets (name TEXT PRIMARY KEY, toml TEXT NOT NULL)",
    """CREATE TABLE runs (
        name TEXT NOT NULL,
        position INTEGER NOT NULL,
        content TEXT NOT NULL,
        PRIMARY KEY (name, position)
    )""",
    f"PRAGMA application_id = {APPLICATION_ID}",
    "PRAGMA user_version = 1",
)

_VERSION_2 = (
    "ALTER TABLE log ADD COLUMN version INTEGER NOT NULL DEFAULT 1",
    "ALTER TABLE log ADD COLUMN batch INTEGER",
    "CREATE INDEX log_by_batch ON log (batch) WHERE batch NOT NULL",
    "ALTER TABLE documents ADD COLUMN revision INTEGER NOT NULL DEFAULT 0",
    "DROP INDEX documents_by_imported_id",
    "CREATE INDEX documents_by_text ON documents (text_digest, imported_id, id)",
    # The annotation at the end of a layer's log, so that a search needs no replay.
    """CREATE TABLE snapshots (
        layer INTEGER PRIMARY KEY REFERENCES layers ON DELETE CASCADE,
        annotation TEXT NOT NULL
    )""",
    "CREATE TABLE collections (name TEXT PRIMARY KEY, setup TEXT NOT NULL)",
    # A change to many layers. One that changed a scheme keeps the collection's earlier one.
    """CREATE TABLE batches (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        annotator TEXT NOT NULL,
        description TEXT NOT NULL,
        collection TEXT,
        earlier_scheme TEXT,
        undone INTEGER NOT NULL DEFAULT 0
    )""",
    """CREATE TABLE assignments (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        annotator TEXT NOT NULL,
        PRIMARY KEY (document, annotator)
    )""",
    """CREATE TABLE exercises (
        id TEXT PRIMARY KEY,
        copy TEXT NOT NULL,
        teacher TEXT NOT NULL,
        ended INTEGER NOT NULL,
        solutions TEXT,
        content TEXT NOT NULL
    )""",
    """CREATE TABLE exercise_documents (
        exercise TEXT NOT NULL REFERENCES exercises ON DELETE CASCADE,
        sheet INTEGER NOT NULL,
        document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE
    )""",
    """CREATE TABLE exercise_choices (
        exercise TEXT NOT NULL REFERENCES exercises ON DELETE CASCADE,
        annotator TEXT NOT NULL,
        sheet INTEGER NOT NULL,
        pair INTEGER NOT NULL,
        choice INTEGER NOT NULL,
        PRIMARY KEY (exercise, annotator, sheet, pair)
    )""",
    """CREATE TABLE exercise_answers (
        exercise TEXT NOT NULL REFERENCES exercises ON DELETE CASCADE,
        student TEXT NOT NULL,
        content TEXT NOT NULL,
        PRIMARY KEY (exercise, student)
    )""",
    """CREATE TABLE event_edits (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        collection TEXT NOT NULL,
        annotator TEXT NOT NULL,
        state INTEGER NOT NULL,
        is_run INTEGER NOT NULL,
        description TEXT NOT NULL,
        names TEXT NOT NULL
    )""",
    """CREATE TABLE event_pins (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        edit INTEGER NOT NULL REFERENCES event_edits ON DELETE CASCADE,
        pins TEXT NOT NULL,
        PRIMARY KEY (document, edit)
    )""",
)


def _to_version_2(connection: sqlite3.Connection) -> sqlite3.Connection:
    for statement in _VERSION_2:
        connection.execute(statement)
    connection.create_function("upgraded", 1, _upgraded_content)
    for table in ("documents", "runs"):
        connection.execute(f"UPDATE {table} SET content = upgraded(content)")
    return connection


def _upgraded_content(content: str) -> str:
    with suppress(ValueError):  # a damaged document must not shut out the others
        content = json.dumps(_with_named_pieces(json.loads(content)), separators=(",", ":"))
    return content


def _with_named_pieces(value: Any) -> Any:
    """Version 1 wrote a span as a bare list."""
    if isinstance(value, dict):
        return {
            key: {"pieces": v} if key == "span" and isinstance(v, list) else _with_named_pieces(v)
            for key, v in value.items()
        }
    return list(map(_with_named_pieces, value)) if isinstance(value, list) else value


# Version 1 wrote these records as lists, in this order.
_POSITIONS = {
    "mentions": ("id", "span", "text", "subtype", "realis", "arguments", "note"),
    "arguments": ("role", "span", "text", "entity_type"),
    "entities": ("span", "type", "chain"),
    "conflicts": ("message", "mentions"),
    **dict.fromkeys(("links", "required_links", "forbidden_links"), ("kind", "parent", "child")),
}


def _named(part: str, item: Any) -> Any:
    if part == "removed":
        return [{"pieces": item[0]}, item[1]]
    if part not in _POSITIONS:
        return item
    record = dict(zip(_POSITIONS[part], item, strict=True))
    if part == "mentions":
        record["arguments"] = [_named("arguments", row) for row in record["arguments"]]
    return record


def _patch_to_version_2(patch: Any) -> Any:
    return {
        part: [[(at, _with_named_pieces(_named(part, x))) for at, x in side] for side in sides]
        for part, sides in patch.items()
    }


TABLES = Versions([_to_version_2])
PATCHES = Versions([_patch_to_version_2])


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def upgrade(connection: sqlite3.Connection, path: Path) -> None:
    """Inside the caller's transaction, so that a kill leaves the old version or the new."""
    TABLES.upgrade(connection, version_of(connection), path)
    connection.execute(f"PRAGMA user_version = {TABLES.current}")


def is_writable(path: Path) -> bool:
    return os.access(path, os.W_OK) and os.access(path.resolve().parent, os.W_OK)


def upgraded_in_memory(connection: sqlite3.Connection, path: Path) -> sqlite3.Connection:
    """An old workspace that cannot be written can still be read."""
    copy = sqlite3.connect(":memory:", isolation_level=None, check_same_thread=False)
    with closing(connection):
        connection.backup(copy)
    upgrade(copy, path)
    copy.execute("PRAGMA query_only = ON")
    return copy


def back_up(path: Path, version: int) -> None:
    """Keep a copy beside the file, as `workspace.version-1.sqlite`. The caller holds its lock."""
    stem = free_name(f"{path.stem}.version-{version}", lambda new: path.with_stem(new).exists())
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(partial)) as copy:
            source.backup(copy)
        partial.replace(path.with_stem(stem))
    finally:
        partial.unlink(missing_ok=True)


def copies_of(path: Path) -> list[Path]:
    """Those that `back_up` made."""
    return sorted(path.parent.glob(f"{glob.escape(path.stem)}.version-*{glob.escape(path.suffix)}"))
