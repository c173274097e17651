"""The core values as plain JSON data, and back. A field that they gain needs no line here."""

from collections.abc import Collection, Mapping
from dataclasses import MISSING, fields, is_dataclass
from typing import Any, get_args, get_type_hints

from corefcore.core.document import (
    ALL_LAYERS,
    GENRES,
    LINK_KINDS,
    Annotation,
    Argument,
    Document,
    Entity,
    Link,
    Mention,
    Span,
)
from corefcore.formats.common.decoding import shown
from corefcore.formats.common.reading import located
from corefcore.formats.common.records import Fields, Offset, checked
from corefcore.support.errors import CorefcoreError
from corefcore.support.versions import Versions

FORMAT_NAME = "corefcore"
VERSIONS = Versions[Fields]()  # an optional field needs no step

# These come first, and always; other fields follow where they differ from their default.
_ALWAYS: dict[type, tuple[str, ...]] = {
    Document: ("id", "text"),
    Annotation: ("layers", "mentions", "hoppers", "links", "entities"),
    Mention: ("id", "span", "text", "subtype"),
    Argument: ("role", "span", "text", "entity_type"),
    Entity: ("span", "type", "chain"),
    Link: ("kind", "parent", "child"),
}
_LAST = ("annotation", "tokens")
_CHOICES: dict[str, Collection[str]] = {"genre": GENRES, "kind": LINK_KINDS, "layers": ALL_LAYERS}
_HINTS = [item for kind in _ALWAYS for item in get_type_hints(kind).items()]
_SPANS = {name for name, hint in _HINTS if Span in (hint, *get_args(hint))}


def document_to_dict(document: Document) -> Fields:
    return _record(document)


def document_from_dict(record: Mapping[str, Any]) -> Document:
    return checked(_prepared(record, "", ""), Document)


def _record(value: Any) -> Fields:
    defaults: Fields = {f.name: {} if f.default is MISSING else f.default for f in fields(value)}
    stated = [name for name, default in defaults.items() if getattr(value, name) != default]
    names = (*_ALWAYS.get(type(value), ()), *sorted(stated, key=_LAST.__contains__))
    return {name: _plain(getattr(value, name)) for name in dict.fromkeys(names)}


def _plain(value: Any) -> Any:
    if isinstance(value, str | int):
        return value
    if isinstance(value, Span):
        return [list(piece) for piece in value.pieces]
    if isinstance(value, tuple | list | frozenset):
        return sorted(value) if isinstance(value, frozenset) else [_plain(item) for item in value]
    if isinstance(value, Mapping):
        return dict(value)
    return _record(value) if is_dataclass(value) else value


def _prepared(value: Any, name: str, path: str) -> Any:
    """With its spans built and its choices in lower case. msgspec checks the rest."""
    if name in _SPANS and value is not None:
        pieces = checked(value, tuple[tuple[Offset, Offset], ...], path)
        with located(path):
            return Span(pieces)
    if name in _CHOICES and isinstance(value, str):
        if value.lower() not in _CHOICES[name]:
            choices = ", ".join(sorted(_CHOICES[name]))
            raise CorefcoreError(f"{shown(value)} is no {name.rstrip('s')}; use {choices}")
        return value.lower()
    if path.count(".") + path.count("[") > 10 or name in ("metadata", "tokens"):
        return value
    if isinstance(value, list):
        return [_prepared(item, name, f"{path}[{n}]") for n, item in enumerate(value)]
    if isinstance(value, Mapping):
        return {k: _prepared(item, k, f"{path}.{k}".lstrip(".")) for k, item in value.items()}
    return value
