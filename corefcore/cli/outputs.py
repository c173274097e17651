"""Writes a command's files, and remembers which of them are its own."""

import hashlib
import json
import os
from argparse import Namespace
from array import array
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from corefcore.cli.guard import Guard, check_folder
from corefcore.cli.inputs import choices_from, reported, say
from corefcore.core.document import Document
from corefcore.formats import Report, export_warnings, format_for, load
from corefcore.formats.registry import ACROSS, WRITERS
from corefcore.formats.writing import names_folder, placed, refuse_unreadable
from corefcore.support.errors import CorefcoreError
from corefcore.support.files import real_path, write_all, write_atomically
from corefcore.support.locations import cache_folder
from corefcore.support.spool import Content, Mapped, Spool
from corefcore.support.wording import counted


class Output:
    """A command's documents at `-o`, and the `tables` that it writes with them.

    A record in the cache tells a command's earlier output from other files. It holds digests,
    so a file that someone has edited since counts as theirs.
    """

    def __init__(
        self, options: Namespace, *tables: Path | None, inputs: Iterable[Path] = ()
    ) -> None:
        self._options, self._path = options, Path(options.output)
        self._format = format_for(self._path, options.to)
        if getattr(options, "across_documents", False):
            self._format = ACROSS.get(self._format, self._format)
        suffix = self._path.suffix.lower()
        if not options.to and self._format == "json" and suffix not in ("", ".json", ".zip"):
            say(f"warning: {suffix} names no format, so JSON is written; --to chooses another")
        self._tables = [table for table in tables if table]
        self._guard = Guard(options, inputs)
        key = _digest([os.fsencode(f"{options.command} {real_path(self._path)}")])
        self._record = cache_folder() / "written" / f"{key}.json"
        self._written: dict[str, str] = {}
        with suppress(OSError, ValueError, TypeError):
            self._written = dict(json.loads(self._record.read_bytes()))
        self._refuse_clashes([self._path])
        if is_folder := names_folder(options.output):
            check_folder(self._path)
        for path in self._tables if is_folder else [self._path, *self._tables]:
            self._guard.check(path)

    def load(self, *, will_annotate: bool = False) -> Report:
        """The command's inputs, without its own earlier output where that lies among them."""
        paths, choices = self._options.paths, choices_from(self._options)
        folders = [path.resolve() for path in paths if path.is_dir()]
        inside = (p for p in map(Path, self._written) if any(map(p.is_relative_to, folders)))
        own = {path for path in inside if self._is_own(path)}
        report = load(paths, choices=choices, skipped=own, spooled=True)
        if own and not report.documents:
            report = load(paths, choices=choices, spooled=True)
        elif own:
            say(f"warning: did not read {counted(len(own), 'file')} that this command wrote before")
        self._guard.protect(reported(report, paths).files)
        for table in self._tables:
            self._guard.check(table)
        if will_annotate:  # the files' names are known already, and the texts that go with them
            bare = Mapped(lambda d: replace(d, annotation=None, metadata={}), report.documents)
            files = placed(bare, self._options.output, self._format)
            self._checked({
                path: None if path.name.lower().endswith(WRITERS[self._format].suffixes) else data
                for path, data in files.items()
            })  # fmt: skip
        return report

    def write(
        self, documents: Sequence[Document], tables: Mapping[Path, Iterable[bytes]] = {}
    ) -> bool:
        """False if a document had to be left out."""
        readable = array("q")
        for index, document in enumerate(documents):
            try:
                refuse_unreadable(document, self._format)
                readable.append(index)
            except CorefcoreError as error:
                say(f"error: {error}")
        if kept := Mapped(documents.__getitem__, readable):
            files = placed(kept, self._options.output, self._format)
            files = {path: files[path] for path in self._checked(files)}
            files |= {path: Spool().add(parts) for path, parts in tables.items()}
            for warning in export_warnings(kept, self._format):
                say(f"warning: {warning}")
            self._remember(files)  # first, since a kill may come between two files
            write_all(files)
            say(f"wrote {counted(len(kept), 'document')} to {self._path}")
        return len(kept) == len(documents)

    def _checked(self, files: Mapping[Path, Content | None]) -> list[Path]:
        """The files that would change. None is content that is not known yet."""
        self._refuse_clashes(files)
        changing = [
            path
            for path, data in files.items()
            if data is None or path == self._path or not _holds(path, data)
        ]
        for path in changing:
            self._guard.check(path, is_unrelated=path != self._path and not self._is_own(path))
        return changing

    def _refuse_clashes(self, paths: Iterable[Path]) -> None:
        taken = {real_path(path) for path in paths} if self._tables else set()
        for table in self._tables:
            if real_path(table) in taken and (table.is_file() or not table.exists()):
                raise CorefcoreError(f"{table}: two outputs would go there; name another file")
            taken.add(table.resolve())

    def _is_own(self, path: Path) -> bool:
        return bool(self._own_digest(path))

    def _own_digest(self, path: Path) -> str:
        known = self._written.get(str(real_path(path)))
        digest = _digest_of_file(path) if known and path.is_file() else ""
        return digest if known and digest in known.split() else ""

    def _remember(self, files: Mapping[Path, Content]) -> None:
        for path, content in files.items():
            self._written[str(path.resolve())] = f"{_digest(content)} {self._own_digest(path)}"
        with suppress(OSError, CorefcoreError):  # without the record, a rerun needs --force
            cache_folder().mkdir(0o700, parents=True, exist_ok=True)
            write_atomically(self._record, json.dumps(self._written).encode())


def _holds(path: Path, content: Content) -> bool:
    alike = path.is_file() and path.stat().st_size == content.size
    return alike and _digest_of_file(path) == _digest(content)


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()[:32]


def _digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
