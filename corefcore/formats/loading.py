"""Paths or uploads in, documents out."""

import os
import warnings
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import partial
from pathlib import Path

from corefcore.core.document import Document
from corefcore.formats.common.companions import Companions
from corefcore.formats.common.decoding import check_encoding, encodable
from corefcore.formats.common.limits import MAX_BYTES, refuse_above
from corefcore.formats.common.reading import Choices, Reading, Report
from corefcore.formats.common.sources import Source, Unpacker, files_under
from corefcore.formats.detection import PAPERWORK, detect, holds_annotation
from corefcore.formats.registry import PLAIN, FileReader
from corefcore.support.errors import CorefcoreError

_UNSTATED = Choices()


def read(
    *paths: str | os.PathLike[str],
    encoding: str | None = None,
    events: Iterable[str] | None = None,
    coreference: Iterable[str] | None = None,
) -> list[Document]:
    """The documents in these files, folders and zips. Raises if any of them fails to load.

    What was repaired, guessed or left out is a `UserWarning`.
    """
    for path in paths:
        if not isinstance(path, str | os.PathLike):
            raise CorefcoreError(
                f"expected a path, got {type(path).__name__}; a list of them goes as read(*paths)"
            )
    report = load(map(Path, paths), choices=Choices(encoding, _names(events), _names(coreference)))
    for warning in report.warnings_in_brief():
        warnings.warn(warning, stacklevel=2)
    if report.failures:
        others = len(report.failures) - 1
        raise CorefcoreError(report.failures[0] + (f" (and {others} more)" if others else ""))
    return list(report.documents)


def _names(names: Iterable[str] | None) -> tuple[str, ...] | None:
    return None if names is None else (names,) if isinstance(names, str) else tuple(names)


def load(
    paths: Iterable[Path],
    distinct_ids: bool = True,
    choices: Choices = _UNSTATED,
    skipped: Container[Path | None] = (),
    spooled: bool = False,
) -> Report:
    """Reads files, folders and zips. One bad document never stops the rest.

    `skipped` files are not read from the folders. `spooled` documents wait on the disk.
    """
    reading = Reading(distinct_ids, choices, spooled)
    sources: dict[Path | None, Source] = {}

    def unreadable(error: OSError) -> None:
        reading.fail(f"{error.filename}: {error.strerror}")

    for path in map(Path, paths):
        with reading.attempt(encodable(path.as_posix())):
            try:
                found = files_under(path, unreadable) if path.is_dir() else [Source.at(path, True)]
                for source in list(found):
                    if source.named or source.on_disk not in skipped:
                        sources.setdefault(source.on_disk, source)
            except (OSError, RuntimeError, ValueError) as error:
                raise CorefcoreError(f"cannot be opened ({error})") from None
    return _load(sources.values(), reading)


def load_files(
    files: Mapping[str, bytes], distinct_ids: bool = True, choices: Choices = _UNSTATED
) -> Report:
    """Reads uploads, given by file name, as `load` reads paths."""
    sources = [
        Source(encodable(name.replace("\\", "/")), partial(_within_limit, data), named=True)
        for name, data in files.items()
    ]
    return _load(sources, Reading(distinct_ids, choices))


def _within_limit(data: bytes) -> bytes:
    refuse_above(MAX_BYTES, len(data), "bytes")
    return data


def _load(given: Iterable[Source], reading: Reading) -> Report:
    check_encoding(reading.choices.encoding)
    given = list(given)
    reading.report.files.update(source.on_disk for source in given if source.on_disk)
    sources = [f for s in _in_turn(given, reading) for f in _unpacked(s, reading, Unpacker(), 0)]
    for source in sources:
        source.encoding = reading.choices.encoding
    reading.companions = Companions(sources, holds_annotation)
    readers: dict[Source, FileReader | None] = {}
    problems: dict[Source, CorefcoreError] = {}
    for source in _in_turn(sources, reading):
        try:
            readers[source] = detect(source)
        except CorefcoreError as error:
            problems[source] = error
    ordered = sorted(sources, key=lambda s: (readers.get(s) or PLAIN).turn)
    for source in _in_turn(ordered, reading):
        if source in reading.companions.claimed:
            continue
        with reading.attempt(source.name):
            if source in problems:
                raise problems[source]
            if (reader := readers[source]) and reader is not PAPERWORK:
                reader.function()(source, reading)
            elif reader is None or source.named:
                reading.warn("skipped: no known format of documents")
    return reading.finish(sources)


def _in_turn(sources: list[Source], reading: Reading) -> Iterator[Source]:
    for source in sources:
        yield source
        if reading.spooled:
            source.release()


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
