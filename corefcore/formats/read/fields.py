"""A JSON record with one text, and whatever other fields it has."""

import json
from collections.abc import Mapping
from typing import Any

from corefcore.core.document import Document
from corefcore.formats.common.articles import (
    ID_FIELDS,
    TEXT_FIELDS,
    TITLE_FIELDS,
    article,
    fields_among,
)
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.records import Fields, as_text, checked
from corefcore.formats.common.sources import Source
from corefcore.support.wording import one_line

_DEEPEST = 3


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    text, id_, rest = parts_of(fields, reading)
    titles = [rest.pop(name) for name in fields_among(rest, TITLE_FIELDS)[:1]]
    document = article(id_ or default_id, text, "".join(titles), rest)
    keep_article(document, reading)


def keep_article(document: Document, reading: Reading) -> None:
    if document.text.strip():
        reading.add(document)
    else:
        reading.warn("skipped: no text")


def parts_of(fields: Fields, reading: Reading) -> tuple[str, str, dict[str, str]]:
    """A record's text, its id if it states one, and its other fields as text."""
    names = fields_among(fields, TEXT_FIELDS)
    name = next((n for n in names if fields[n] and isinstance(fields[n], str | list)), names[0])
    if isinstance(fields[name], list):  # paragraphs, or words
        parts = checked(fields[name], list[str], name)
        text = ("\n\n" if any(" " in part for part in parts) else " ").join(parts)
    else:
        text = checked(fields[name] or "", str, name)
    rest, nested = flattened({key: value for key, value in fields.items() if key != name})
    reading.left_out("the fields", nested)
    ids = [rest.pop(key) for key in fields_among(rest, ID_FIELDS)[:1]]
    return text, one_line("".join(ids)), rest


def flattened(
    fields: Mapping[Any, Any], prefix: str = "", depth: int = 0
) -> tuple[dict[str, str], list[str]]:
    """The fields that can be one cell each, such as `source.name`, and the names of the others."""
    flat: dict[str, str] = {}
    nested = []
    for key, value in fields.items():
        name, items = f"{prefix}{key}", value if isinstance(value, list) else [value]
        if isinstance(value, dict) and depth < _DEEPEST:
            inner, deeper = flattened(value, f"{name}.", depth + 1)
            flat |= inner
            nested += deeper
        elif any(isinstance(item, list | dict) for item in items):
            nested.append(name)
        else:
            cells = (
                json.dumps(i) if type(i) is bool else as_text(i) for i in items if i is not None
            )
            flat[name] = "; ".join(cells)
    return flat, nested
