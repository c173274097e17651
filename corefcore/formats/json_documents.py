"""JSON and JSON Lines: splits a file into records, and gives each to the reader of its kind."""

from corefcore.errors import CorefcoreError
from corefcore.formats import casie, maven, native, rows, wikievents
from corefcore.formats.decoding import numbered_lines
from corefcore.formats.reading import Reading
from corefcore.formats.records import Record, parse_json
from corefcore.formats.sources import Source


def read(source: Source, reading: Reading) -> None:
    try:
        whole = parse_json(source.text)
    except CorefcoreError:
        lines = list(numbered_lines(source.text))
        if lines and not _are_records([line for _, line in lines]):
            raise
        for number, line in lines:
            with reading.attempt(f"line {number}"):
                _read_record(parse_json(line), f"{source.stem}-{number}", source, reading)
        return
    if isinstance(whole, list):
        for number, value in enumerate(whole, 1):
            with reading.attempt(f"record {number}"):
                _read_record(value, f"{source.stem}-{number}", source, reading)
    else:
        _read_record(whole, source.stem, source, reading)


def _are_records(lines: list[str]) -> bool:
    """JSON Lines, even with a bad line, as opposed to one damaged, indented value."""
    opened = sum(line.startswith('{"') or line.startswith("{ ") for line in lines)
    return len(lines) > 1 and 2 * opened >= len(lines) and lines[0] not in ("[", "{")


def _read_record(value: object, default_id: str, source: Source, reading: Reading) -> None:
    record = Record.of(value)
    if record.fields.get("format") == native.FORMAT_NAME:
        native.read_record(record, reading)
    elif "cyberevent" in record or ("content" in record and "sourcefile" in record):
        casie.read_record(record, default_id, reading)
    elif "doc_id" in record and "sentences" in record and "entity_mentions" in record:
        wikievents.read_record(record, source, reading)
    elif "tokens" in record and ("events" in record or "event_mentions" in record):
        maven.read_record(record, default_id, reading)
    elif "doc_key" in record and "clusters" in record and "text" not in record:
        return  # WikiEvents' entity chains, which its documents fetch for themselves
    else:
        rows.read_record(record, default_id, reading)
