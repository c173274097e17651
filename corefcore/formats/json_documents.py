"""JSON and JSON Lines: splits a file into records, and gives each to the reader of its kind."""

from collections.abc import Callable

from corefcore.formats import casie, maven, native, rows, wikievents
from corefcore.formats.decoding import numbered_lines, shown
from corefcore.formats.reading import Reading
from corefcore.formats.records import Record, parse_json
from corefcore.formats.sources import Source
from corefcore.support.errors import CorefcoreError

_Reader = Callable[[Record, str, Source, Reading], None]


def read(source: Source, reading: Reading) -> None:
    values = _values(source, reading)
    unknown = [value for _, _, value in values if not _reader_of(value)]
    if unknown and len(unknown) == len(values):
        raise _unknown(unknown[0])
    for place, default_id, value in values:
        with reading.attempt(place):
            if (reader := _reader_of(value)) is None:
                raise _unknown(value)
            reader(Record.of(value), default_id, source, reading)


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


def _reader_of(value: object) -> _Reader | None:
    if not isinstance(value, dict):
        return None
    record = Record(value)
    if value.get("format") == native.FORMAT_NAME:
        return native.read_record
    if "cyberevent" in record or ("content" in record and "sourcefile" in record):
        return casie.read_record
    if "doc_id" in record and "sentences" in record and "entity_mentions" in record:
        return wikievents.read_record
    if "tokens" in record and ("events" in record or "event_mentions" in record):
        return maven.read_record
    if rows.has_text(record):
        return rows.read_record
    if "doc_key" in record and "clusters" in record and "sentences" not in record:
        return _skip_entity_chains
    return None


def _skip_entity_chains(record: Record, default_id: str, source: Source, reading: Reading) -> None:
    """WikiEvents' documents fetch these for themselves."""


def _unknown(value: object) -> CorefcoreError:
    if not isinstance(value, dict):
        return CorefcoreError("a record should be a JSON object")
    fields = shown(", ".join(value))
    return CorefcoreError(f"no known format, and no field named text among {fields}")
