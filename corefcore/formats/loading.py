"""Paths or uploads in, documents out."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from corefcore.core.document import Document
from corefcore.formats.common.companions import Companions
from corefcore.formats.common.decoding import encodable
from corefcore.formats.common.limits import MAX_BYTES, refuse_above
from corefcore.formats.common.reading import Reading, Report
from corefcore.formats.common.sources import Source, Unpacker, files_under
from corefcore.formats.detection import PAPERWORK, detect, holds_annotation
from corefcore.formats.registry import PLAIN, FileReader
from corefcore.support.errors import CorefcoreError


def read(*paths: str | os.PathLike[str]) -> list[Document]:
    """The documents in these files, folders and zips. Raises if any of them fails to load."""
    report = load(map(Path, paths))
    if report.failures:
        others = len(report.failures) - 1
        raise CorefcoreError(report.failures[0] + (f" (and {others} more)" if others else ""))
    return report.documents


def load(paths: Iterable[Path], distinct_ids: bool = True) -> Report:
    """Reads files, folders and zips. One bad document never stops the rest."""
    reading = Reading(distinct_ids)
    sources: dict[Path | None, Source] = {}

    def unreadable(error: OSError) -> None:
        reading.fail(f"{error.filename}: {error.strerror}")

    for path in map(Path, paths):
        with reading.attempt(encodable(path.as_posix())):
            try:
                found = files_under(path, unreadable) if path.is_dir() else [Source.at(path, True)]
                for source in list(found):
                    sources.setdefault(source.on_disk, source)
            except (OSError, RuntimeError, ValueError) as error:
                raise CorefcoreError(f"cannot be opened ({error})") from None
    return _load(sources.values(), reading)


def load_files(files: Mapping[str, bytes], distinct_ids: bool = True) -> Report:
    """Reads uploads, given by file name, as `load` reads paths."""
    sources = [
        Source(encodable(name.replace("\\", "/")), partial(_within_limit, data), named=True)
        for name, data in files.items()
    ]
    return _load(sources, Reading(distinct_ids))


def _within_limit(data: bytes) -> bytes:
    refuse_above(MAX_BYTES, len(data), "bytes")
    return data


def _load(given: Iterable[Source], reading: Reading) -> Report:
    sources = [file for source in given for file in _unpacked(source, reading, Unpacker(), 0)]
    reading.companions = Companions(sources, holds_annotation)
    readers: dict[Source, FileReader | None] = {}
    problems: dict[Source, CorefcoreError] = {}
    for source in sources:
        try:
            readers[source] = detect(source)
        except CorefcoreError as error:
            problems[source] = error
    for source in sorted(sources, key=lambda s: (readers.get(s) or PLAIN).turn):
        if source in reading.companions.claimed:
            continue
        with reading.attempt(source.name):
            if source in problems:
                raise problems[source]
            if (reader := readers[source]) and reader is not PAPERWORK:
                reader.function()(source, reading)
            elif reader is None or source.named:
                reading.warn("skipped: no known format of documents")
    return reading.finish([source.name for source in sources])


def _unpacked(source: Source, reading: Reading, unpacker: Unpacker, depth: int) -> Iterator[Source]:
    members, plain = [], False
    with reading.attempt(source.name):
        plain = not source.is_zip
        if not plain:
            members = unpacker.members(source, depth)
    if plain:
        yield source
    for member in members:
        yield from _unpacked(member, reading, unpacker, depth + 1)
