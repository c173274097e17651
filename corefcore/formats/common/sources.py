"""Files as readers see them, whether they come from a disk, a zip or an upload."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from corefcore.formats.common.decoding import decode, encodable
from corefcore.formats.common.limits import MAX_BYTES, MAX_FILES, MAX_ZIP_DEPTH, refuse_above
from corefcore.support.errors import CorefcoreError

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_EXTENSION = re.compile(
    r"(?<=.)(\.(rich_ere|event_nuggets?|event_hoppers|mpdf|xml)\.xml|\.cmp\.txt|\.txt\.tab"
    r"|\.[a-z]\w*)$",
    re.IGNORECASE,
)
_CLUTTER = re.compile(r"\..*|~\$.*|.*~|__macosx|__pycache__|thumbs\.db|desktop\.ini", re.IGNORECASE)
_UTF8_NAME = 0x800
_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")


def stem_of(file_name: str) -> str:
    """The name up to its extension: `APW_1.0001.rich_ere.xml` gives `APW_1.0001`."""
    return _EXTENSION.sub("", file_name)


@dataclass(eq=False)
class Source:
    """A file. `named` is true if the user chose it, rather than a folder or zip around it.

    `encoding` is the one that the user stated. Once the text is read, `notice` names any other.
    """

    name: str
    fetch: Callable[[], bytes]
    named: bool = False
    on_disk: Path | None = None
    encoding: str | None = None
    notice: str = ""

    @classmethod
    def at(cls, path: Path, named: bool = False) -> Source:
        return cls(encodable(path.as_posix()), partial(_read_file, path), named, path.resolve())

    @cached_property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.name)

    @cached_property
    def folder(self) -> Path | None:
        return self.on_disk and self.on_disk.parent

    @cached_property
    def stem(self) -> str:
        return stem_of(self.path.name)

    @property
    def suffix(self) -> str:
        return self.path.name[len(self.stem) :].lower()

    @cached_property
    def data(self) -> bytes:
        return self.fetch()

    @cached_property
    def text(self) -> str:
        text, self.notice = decode(self.data, self.encoding)
        return text

    def release(self) -> None:
        """Lets go of the content, unless it came through a pipe and cannot be read again."""
        if self.on_disk is None or self.on_disk.is_file():
            for name in ("data", "text"):
                vars(self).pop(name, None)

    @property
    def is_zip(self) -> bool:
        return self.suffix == ".zip" or (self.named and self.data.startswith(_ZIP_MARKS))


def files_under(folder: Path, on_error: Callable[[OSError], None]) -> Iterator[Source]:
    """Links are followed, but no folder is read twice, and none that holds this one."""
    count, seen = 0, set(folder.resolve().parents)
    for parent, folders, names in os.walk(folder, onerror=on_error, followlinks=True):
        if (real := Path(parent).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        pages = _page_folders(names)
        folders[:] = sorted(f for f in folders if f not in pages and not _CLUTTER.fullmatch(f))
        count += len(names)
        refuse_above(MAX_FILES, count, "or more files")
        for name in sorted(names):
            path = Path(parent, name)
            if not _CLUTTER.fullmatch(name) and path.is_file():
                yield Source.at(path)


def _page_folders(names: Iterable[str]) -> set[str]:
    """Where a browser puts the frames and scripts of the pages that it saves."""
    return {f"{stem_of(name)}_files" for name in names if name.endswith((".htm", ".html"))}


def _read_file(path: Path) -> bytes:
    try:
        refuse_above(MAX_BYTES, size := path.stat().st_size, "bytes")
        with path.open("rb") as file:
            data = file.read() if size else file.read(MAX_BYTES + 1)  # a pipe has no size
    except OSError as error:
        raise CorefcoreError(error.strerror or str(error)) from None
    refuse_above(MAX_BYTES, len(data), "or more bytes")
    return data


class Unpacker:
    """Opens one zip and those inside it, in memory, against one allowance of bytes and files."""

    def __init__(self) -> None:
        self._bytes = self._files = 0

    def members(self, source: Source, depth: int) -> list[Source]:
        from zipfile import ZipFile  # not needed to score two TBF files

        if depth >= MAX_ZIP_DEPTH:
            raise CorefcoreError(f"zips are nested more than {MAX_ZIP_DEPTH} deep")
        try:
            archive = ZipFile(io.BytesIO(source.data))
        except _zip_faults() as error:
            raise CorefcoreError(f"not a readable zip ({error})") from None
        entries = sorted(archive.infolist(), key=lambda entry: entry.filename)
        if any(entry.filename in ("[Content_Types].xml", "mimetype") for entry in entries):
            raise CorefcoreError("an office document; save it as plain text or CSV")
        self._bytes += sum(entry.file_size for entry in entries)
        self._files += len(entries)
        refuse_above(MAX_BYTES, self._bytes, "bytes when unpacked")
        refuse_above(MAX_FILES, self._files, "files")
        members, names = [], [_name_of(entry) for entry in entries]
        pages = _page_folders(name.rpartition("/")[2] for name in names)
        for entry, name in zip(entries, names, strict=True):
            parts = [part for part in name.split("/") if part not in (".", "..")]
            is_clutter = any(_CLUTTER.fullmatch(part) or part in pages for part in parts)
            if name and not name.endswith("/") and not is_clutter:
                members.append(Source(f"{source.name}/{name}", partial(_unzip, archive, entry)))
        return members


def _name_of(entry: ZipInfo) -> str:
    name = entry.filename.replace("\\", "/")
    if not entry.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _unzip(archive: ZipFile, entry: ZipInfo) -> bytes:
    from zipfile import ZIP_DEFLATED, ZIP_STORED

    if re.search(r"^[/\\]|^[A-Za-z]:[/\\]|(^|[/\\])\.\.[/\\]", entry.filename):
        raise CorefcoreError("this name points outside the zip")
    if entry.flag_bits & 1:
        raise CorefcoreError("protected by a password; unpack the zip first")
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        # Python unpacks the other methods without regard to the size that the zip declares.
        raise CorefcoreError("compressed by an unusual method; unpack the zip first")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _zip_faults() as error:
        raise CorefcoreError(f"damaged in the zip ({error})") from None


def _zip_faults() -> tuple[type[Exception], ...]:
    import zipfile
    import zlib

    return (zipfile.BadZipFile, zlib.error, EOFError, OverflowError, RuntimeError, ValueError)
