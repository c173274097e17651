"""The workspace: documents, each annotator's log, settings, sieve sets and imported runs."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from corefcore.core.document import Document
from corefcore.formats.comparing import gold_ids
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.support import disk_cache
from corefcore.support.errors import CorefcoreError
from corefcore.support.locations import data_folder
from corefcore.support.memo import Memo
from corefcore.workspace.documents import encode
from corefcore.workspace.log import LayerStore
from corefcore.workspace.setup import Setup

DEFAULT_ANNOTATOR = "me"
LONGEST_ANNOTATOR = 60

_UNQUOTE_IN_EVENT_EDITS = """
    UPDATE event_edits SET description = 'An edit that involved a deleted document'
    WHERE NOT is_run AND key IN (
        SELECT edit FROM event_pins JOIN documents d ON d.key = document WHERE d.id = ?)"""
# While its collection lasts, an edit without documents may still hold the name of an event.
_DROP_UNUSED_EVENT_EDITS = """
    DELETE FROM event_edits WHERE key NOT IN (SELECT edit FROM event_pins)
    AND collection NOT IN (SELECT collection FROM documents)"""


def default_path() -> Path:
    return data_folder() / "workspace.sqlite"


class Workspace(LayerStore):
    """One SQLite file, safe to share between threads and between processes."""

    def __init__(self, path: Path | str, patience: float = 5.0) -> None:
        super().__init__(path, patience)
        self._setups: Memo[Setup] = Memo(50)

    def backup(self) -> bytes:
        """A complete workspace file, consistent even while others edit."""
        return self._database.snapshot()

    def delete_documents(self, document_ids: Iterable[str]) -> None:
        """With everyone's work on them, and their words in runs, histories and the cache."""
        ids, texts = list(document_ids), []
        with self.transaction(write=True) as connection:
            for id_ in ids:
                with suppress(CorefcoreError):  # a damaged document can still be deleted
                    texts.append(self.document(id_).text)
            self.rename_in_runs(dict.fromkeys(ids))
            connection.executemany(_UNQUOTE_IN_EVENT_EDITS, zip(ids))
            connection.executemany("DELETE FROM documents WHERE id = ?", zip(ids))
            connection.execute(_DROP_UNUSED_EVENT_EDITS)
            self._database.compact_after_commit()
        self._drop_remembered()
        disk_cache.forget(*texts)

    def setup(self, collection: str | None) -> Setup:
        query = "SELECT setup FROM collections WHERE name = ?"
        with self.transaction() as connection:
            (stored,) = connection.execute(query, (collection,)).fetchone() or ("{}",)
        place = f"the settings of {collection!r}"
        return self._setups.get(stored, lambda: self.decode(stored, Setup, place))

    def save_setup(self, collection: str, setup: Setup) -> None:
        with self.transaction(write=True) as connection:
            query = "INSERT OR REPLACE INTO collections VALUES (?, ?)"
            connection.execute(query, (collection, encode(setup)))

    def is_blind(self, annotator: str, collection: str | None = None) -> bool:
        """Is gold hidden from this annotator, by their own wish or by the collection?"""
        query = "SELECT 1 FROM blind_annotators WHERE name = ?"
        with self.transaction() as connection:
            asked = connection.execute(query, (annotator,)).fetchone() is not None
        return asked or not self.setup(collection).shows_gold_to(annotator)

    def set_blind(self, annotator: str, blind: bool) -> None:
        with self.transaction(write=True) as connection:
            connection.execute("DELETE FROM blind_annotators WHERE name = ?", (annotator,))
            if blind:
                connection.execute("INSERT INTO blind_annotators VALUES (?)", (annotator,))

    def save_sieves(self, sieves: SieveSet) -> None:
        with self.transaction(write=True) as connection:
            query = "INSERT OR REPLACE INTO sieve_sets VALUES (?, ?)"
            connection.execute(query, (sieves.name, sieves.to_toml()))

    def sieve_sets(self) -> dict[str, SieveSet]:
        with self.transaction() as connection:
            rows = connection.execute("SELECT name, toml FROM sieve_sets ORDER BY name").fetchall()
        return {name: SieveSet.from_toml(toml, f"{self.path}, {name!r}") for name, toml in rows}

    def delete_sieves(self, name: str) -> None:
        with self.transaction(write=True) as connection:
            connection.execute("DELETE FROM sieve_sets WHERE name = ?", (name,))

    def save_run(self, name: str, documents: Iterable[Document]) -> None:
        """Keep another system's output under a name, replacing any run of that name."""
        rows = [(name, index, encode(d)) for index, d in enumerate(documents)]
        with self.transaction(write=True) as connection:
            self.delete_run(name)
            connection.executemany("INSERT INTO runs VALUES (?, ?, ?)", rows)

    def runs(self) -> list[str]:
        with self.transaction() as connection:
            return [n for (n,) in connection.execute("SELECT DISTINCT name FROM runs ORDER BY 1")]

    def run(self, name: str) -> list[Document]:
        query = "SELECT content FROM runs WHERE name = ? ORDER BY position"
        with self.transaction() as connection:
            rows = connection.execute(query, (name,)).fetchall()
        read = partial(self.decode, kind=Document, place=f"run {name!r}")
        return [self._contents.get(content, partial(read, content)) for (content,) in rows]

    def rename_in_runs(self, names: Mapping[str, str | None]) -> None:
        """Before the documents themselves change. None takes a document out of every run."""
        ids = list(dict.fromkeys([*self.document_ids(), *names]))
        for name in self.runs():
            documents = self.run(name)
            answered = gold_ids(ids, (document.id for document in documents))
            if not names.keys().isdisjoint(answered.values()):
                renamed = ((d, names.get(answered[d.id], d.id)) for d in documents)
                self.save_run(name, (replace(d, id=id_) for d, id_ in renamed if id_))

    def delete_run(self, name: str) -> None:
        with self.transaction(write=True) as connection:
            connection.execute("DELETE FROM runs WHERE name = ?", (name,))
