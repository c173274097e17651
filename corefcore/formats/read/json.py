"""JSON and JSON Lines: splits a file into records, and gives each to the reader of its kind."""

from corefcore.formats.common.decoding import numbered_lines, shown
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.records import parse_json
from corefcore.formats.common.sources import Source
from corefcore.formats.registry import RECORD_READERS, RecordReader
from corefcore.support.errors import CorefcoreError


def read(source: Source, reading: Reading) -> None:
    values = _values(source, reading)
    unknown = [value for _, _, value in values if not _reader_of(value)]
    if unknown and len(unknown) == len(values):
        raise _unknown(unknown[0])
    for place, default_id, value in values:
        with reading.attempt(place):
            if (reader := _reader_of(value)) is None:
                raise _unknown(value)
            reader.function()(value, default_id, source, reading)


def _values(source: Source, reading: Reading) -> list[tuple[str, str, object]]:
    """Each record with its place in the file, and the id it gets if it states none."""
    try:
        whole = parse_json(source.text)
    except CorefcoreError:
        lines = list(numbered_lines(source.text))
        if not _are_records([line for _, line in lines]):
            raise
        values = []
        for number, line in lines:
            with reading.attempt(place := f"line {number}"):
                values.append((place, f"{source.stem}-{number}", parse_json(line)))
        return values
    if isinstance(whole, list):
        return [(f"record {n}", f"{source.stem}-{n}", value) for n, value in enumerate(whole, 1)]
    return [("", source.stem, whole)]


def _are_records(lines: list[str]) -> bool:
    """JSON Lines, even with a bad line, as opposed to one damaged, indented value."""
    opened = sum(line.startswith(('{"', "{ ")) for line in lines)
    return len(lines) > 1 and 2 * opened >= len(lines) and lines[0] not in ("[", "{")


def _reader_of(value: object) -> RecordReader | None:
    fields = value if isinstance(value, dict) else {}
    return next((reader for reader in RECORD_READERS if reader.knows(fields)), None)


def _unknown(value: object) -> CorefcoreError:
    if not isinstance(value, dict):
        return CorefcoreError("a record should be a JSON object")
    fields = shown(", ".join(value))
    return CorefcoreError(f"no known format, and no field named text among {fields}")
