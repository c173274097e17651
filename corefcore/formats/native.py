"""corefcore's own JSON, which holds everything in a Document."""

import json
from collections.abc import Collection, Mapping, Sequence
from typing import Any, TypeVar

from corefcore.core.document import (
    ALL_LAYERS,
    GENRES,
    LINK_KINDS,
    UNTYPED,
    Annotation,
    Argument,
    Document,
    Entity,
    Link,
    Mention,
    Range,
    Span,
)
from corefcore.formats.alignment import fits, quotes_of
from corefcore.formats.decoding import shown
from corefcore.formats.limits import MAX_MENTIONS, refuse_above
from corefcore.formats.naming import named_documents
from corefcore.formats.reading import Reading, located
from corefcore.formats.records import Record, checked, checked_list, checked_range
from corefcore.formats.sources import Source
from corefcore.support.errors import CorefcoreError

FORMAT_NAME = "corefcore"
VERSION = 1

Choice = TypeVar("Choice", bound=str)


def render(documents: Sequence[Document]) -> dict[str, str]:
    return {f"{name}.json": dumps([document]) for name, document, _ in named_documents(documents)}


def dumps(documents: Sequence[Document]) -> str:
    content = {
        "format": FORMAT_NAME,
        "version": VERSION,
        "documents": [document_to_dict(document) for document in documents],
    }
    return _laid_out(content, "") + "\n"


def _laid_out(value: object, indent: str, key: str = "") -> str:
    """One mention, hopper or sentence a line, which people can read and diff."""
    inner = indent + "  "
    if isinstance(value, dict) and key in ("", "documents", "annotation"):
        lines = [f'{inner}"{k}": {_laid_out(v, inner, k)}' for k, v in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and value and isinstance(value[0], list | dict) and key != "item":
        item_key = key if key == "documents" else "item"
        lines = [inner + _laid_out(item, inner, item_key) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return json.dumps(value, ensure_ascii=False)


def read_record(record: Record, default_id: str, source: Source, reading: Reading) -> None:
    if (version := record.get("version", int)) != VERSION:
        raise CorefcoreError(
            f"this is version {version} of the format, and version {VERSION} is the one "
            "known here; upgrade corefcore"
        )
    for number, value in enumerate(record.get("documents", list), 1):
        stated = value.get("id") if isinstance(value, dict) else None
        with reading.attempt(f"document {stated if isinstance(stated, str) else number}"):
            document = document_from_dict(value)
            _check_against_text(document, reading)
            reading.add(document)


def _check_against_text(document: Document, reading: Reading) -> None:
    annotation = document.annotation or Annotation()
    refuse_above(MAX_MENTIONS, len(annotation.mentions), "mentions")
    if not document.text:
        return
    quotes = [quote for mention in annotation.mentions for quote in quotes_of(mention)]
    ends = [span.end for span, _ in quotes] + [entity.span.end for entity in annotation.entities]
    ends += [end for sentence in document.tokens for _, end in sentence]
    if (last := max([*ends, *(document.headline or [0])])) > len(document.text):
        raise CorefcoreError(f"a span ends at {last}, but the text ends at {len(document.text)}")
    if wrong := [quote for quote in quotes if not fits(document.text, *quote)]:
        span, words = wrong[0]
        reading.warn(
            f"{len(wrong)} of the quoted spans differ from the text, such as {shown(words)} "
            f"at {span.start}; kept the offsets"
        )


def document_to_dict(document: Document) -> dict[str, Any]:
    optional = {
        "genre": document.genre,
        "headline": list(document.headline) if document.headline else None,
        "metadata": dict(document.metadata) or None,
        "annotation": annotation_to_dict(document.annotation) if document.annotation else None,
        "tokens": [_lists(sentence) for sentence in document.tokens] or None,
    }
    stated = {key: value for key, value in optional.items() if value is not None}
    return {"id": document.id, "text": document.text, **stated}


def document_from_dict(fields: Mapping[str, Any]) -> Document:
    record = Record.of(fields)
    metadata = record.record("metadata")
    tokens = tuple(_ranges(sentence, "tokens") for sentence in record.each("tokens", list))
    return Document(
        record.get("id", str),
        record.get("text", str),
        annotation_from_dict(fields["annotation"]) if "annotation" in record else None,
        _one_of(record.get("genre", str), GENRES, "genre") if "genre" in record else None,
        checked_range(fields["headline"], "headline") if "headline" in record else None,
        tokens,
        {checked(key, str, "a key"): metadata.get(key, str) for key in metadata.fields},
    )


def annotation_to_dict(annotation: Annotation) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "layers": sorted(annotation.layers),
        "mentions": [_mention_to_dict(mention) for mention in annotation.mentions],
        "hoppers": _lists(annotation.hoppers),
        "links": [{"kind": k.kind, "parent": k.parent, "child": k.child} for k in annotation.links],
        "entities": [
            {"span": _lists(entity.span.pieces), "type": entity.type, "chain": entity.chain}
            for entity in annotation.entities
        ],
    }
    if annotation.coverage is not None:
        fields["coverage"] = _lists(annotation.coverage)
    if annotation.hopper_names:
        fields["hopper_names"] = _lists(annotation.hopper_names)
    return fields


def annotation_from_dict(fields: Mapping[str, Any]) -> Annotation:
    record = Record.of(fields, "annotation")
    layers = ALL_LAYERS
    if "layers" in record:
        layers = frozenset(_one_of(n, ALL_LAYERS, "layer") for n in record.each("layers", str))
    names = [checked_list(n, str, "a hopper name", 2) for n in record.each("hopper_names", list)]
    return Annotation(
        tuple(map(_mention_from, record.records("mentions"))),
        tuple(tuple(checked_list(h, str, "a hopper")) for h in record.each("hoppers", list)),
        tuple(
            Link(
                _one_of(link.get("kind", str), LINK_KINDS, "kind of link"),
                link.get("parent", str),
                link.get("child", str),
            )
            for link in record.records("links")
        ),
        tuple(
            Entity(_span(entity), entity.get("type", str), entity.get("chain", str, ""))
            for entity in record.records("entities")
        ),
        layers,
        _ranges(fields["coverage"], "coverage") if "coverage" in record else None,
        tuple((id_, name) for id_, name in names),
    )


def _mention_to_dict(mention: Mention) -> dict[str, Any]:
    optional = {
        "realis": mention.realis,
        "arguments": [
            {
                "role": argument.role,
                "span": _lists(argument.span.pieces),
                "text": argument.text,
                "entity_type": argument.entity_type,
            }
            for argument in mention.arguments
        ],
        "note": mention.note,
    }
    return {
        "id": mention.id,
        "span": _lists(mention.span.pieces),
        "text": mention.text,
        "subtype": mention.subtype,
        **{key: value for key, value in optional.items() if value},
    }


def _mention_from(record: Record) -> Mention:
    return Mention(
        record.get("id", str),
        _span(record),
        record.get("text", str, ""),
        record.get("subtype", str, UNTYPED),
        record.get("realis", str, ""),
        tuple(
            Argument(
                argument.get("role", str),
                _span(argument),
                argument.get("text", str, ""),
                argument.get("entity_type", str, ""),
            )
            for argument in record.records("arguments")
        ),
        record.get("note", str, ""),
    )


def _span(record: Record) -> Span:
    pieces = _ranges(record.get("span", list), record.place("span"))
    with located(record.path):
        return Span(pieces)


def _ranges(value: object, what: str) -> tuple[Range, ...]:
    return tuple(checked_range(item, f"a range in {what}") for item in checked(value, list, what))


def _lists(rows: Sequence[Sequence[object]]) -> list[list[object]]:
    return [list(row) for row in rows]


def _one_of(value: str, choices: Collection[Choice], what: str) -> Choice:
    for choice in choices:
        if choice == value.lower():
            return choice
    raise CorefcoreError(f"{shown(value)} is no {what}; use {', '.join(sorted(choices))}")
