"""The records in a JSON or JSON Lines file."""

from corefcore.formats.common.decoding import numbered_lines
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.records import parse_json
from corefcore.formats.common.sources import Source
from corefcore.support.errors import CorefcoreError

Placed = tuple[str, str, object]
"""A record's place in its file, the id that it gets if it states none, and the record."""


def records_in(source: Source, reading: Reading) -> list[Placed]:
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
    return numbered(whole, source) if isinstance(whole, list) else [("", source.stem, whole)]


def numbered(values: list[object], source: Source) -> list[Placed]:
    return [(f"record {n}", f"{source.stem}-{n}", value) for n, value in enumerate(values, 1)]


def _are_records(lines: list[str]) -> bool:
    """JSON Lines, even with a bad line, as opposed to one damaged, indented value."""
    opened = sum(line.startswith(('{"', "{ ")) for line in lines)
    return len(lines) > 1 and 2 * opened >= len(lines) and lines[0] not in ("[", "{")
