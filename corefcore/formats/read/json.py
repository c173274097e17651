"""JSON and JSON Lines: gives each record to the reader of its kind."""

from typing import Any

from corefcore.formats.common.articles import ID_FIELDS, TEXT_FIELDS, fields_among
from corefcore.formats.common.decoding import shown
from corefcore.formats.common.json_files import Placed, numbered, records_in
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.sources import Source
from corefcore.formats.registry import ANY_TEXT, RECORD_READERS, RecordReader
from corefcore.support.errors import CorefcoreError


def read(source: Source, reading: Reading) -> None:
    records = records_in(source, reading)
    if len(records) == 1 and (inner := _records_inside(records[0][2])) is not None:
        records = numbered(inner, source)
    if not records and source.text.lstrip().startswith("["):
        raise CorefcoreError("the list of records is empty")
    readers = [_reader_of(value) for _, _, value in records]
    if records and not any(readers):
        raise _unknown(records[0][2])
    _forget_shared_names(records)
    for (place, default_id, value), reader in zip(records, readers, strict=True):
        with reading.attempt(place):
            if reader is None:
                raise _unknown(value)
            reader.function()(value, default_id, source, reading)


def _reader_of(value: object) -> RecordReader | None:
    fields = value if isinstance(value, dict) else {}
    return next((reader for reader in RECORD_READERS if reader.knows(fields)), None)


def _records_inside(value: Any, depth: int = 0) -> list[Any] | None:
    """The rows of a data frame in any of its layouts, or of a list that an API wrapped."""
    if not isinstance(value, dict) or not value or _reader_of(value) not in (None, ANY_TEXT):
        return None
    match value:
        case {"columns": [*names], "data": [*rows]} if all(isinstance(r, list) for r in rows):
            return [dict(zip(map(str, names), row, strict=False)) for row in rows]
    parts = list(value.values())
    if texts := [value[name] for name in fields_among(value, TEXT_FIELDS)]:
        if all(isinstance(part, dict) for part in parts) and not _reader_of(texts[0]):
            return [{name: cells.get(key) for name, cells in value.items()} for key in texts[0]]
        if parts[1:] and all(isinstance(p, list) and len(p) == len(parts[0]) for p in parts):
            return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
        if any(isinstance(text, str) for text in texts):
            return None
    if all(map(_reader_of, parts)):
        return [
            part if key.isdecimal() or fields_among(part, ID_FIELDS) else {"id": key, **part}
            for key, part in value.items()
        ]
    lists = [part for part in parts if isinstance(part, list) and any(map(_reader_of, part[:5]))]
    if lists:
        return [record for part in lists for record in part]
    deeper = (_records_inside(part, depth + 1) for part in parts if depth < 2)
    return next(filter(None, deeper), None)


def _forget_shared_names(records: list[Placed]) -> None:
    """A `name` that records share is an author's, so each is given the id of its place."""
    named = [(id_, r) for _, id_, r in records if isinstance(r, dict) and "name" in r]
    if len({str(record["name"]) for _, record in named}) < len(named):
        for default_id, record in named:
            if fields_among(record, ID_FIELDS) == ["name"]:
                record["id"] = default_id


def _unknown(value: object) -> CorefcoreError:
    if not isinstance(value, dict):
        return CorefcoreError("a record should be a JSON object")
    fields = shown(", ".join(value))
    return CorefcoreError(f"no known format, and no field named text among {fields}")
