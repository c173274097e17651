"""JSON records with a text and spans of its characters.

doccano, PubAnnotation, Label Studio's JSON-MIN, spaCy, Prodigy and fastcoref all write these.
"""

from typing import Any

from msgspec import Struct

from corefcore.core.document import Document, Span
from corefcore.formats.common.articles import TEXT_FIELDS, fields_among, metadata_of
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.records import Fields, Offset, as_text, checked
from corefcore.formats.common.sources import Source
from corefcore.formats.common.standoff import Marked, Relation, Standing, Standoff
from corefcore.formats.read.fields import parts_of
from corefcore.formats.registry import is_span_list
from corefcore.support.errors import CorefcoreError

_RELATIONS = ("relations", "relanns")


class _Ends(Struct):
    begin: Offset
    end: Offset


class _Span(Struct):
    """With the names of every tool."""

    id: int | str | None = None
    start: Offset | None = None
    end: Offset | None = None
    start_offset: Offset | None = None
    end_offset: Offset | None = None
    span: _Ends | None = None
    text: str = ""
    label: str | int = ""
    labels: tuple[str, ...] = ()
    obj: str = ""
    category: str = ""
    type: str = ""

    def marked(self) -> Marked:
        ends = (self.span.begin, self.span.end) if self.span else (self.start, self.end)
        start, end = ends if ends[0] is not None else (self.start_offset, self.end_offset)
        if start is None or end is None:
            raise CorefcoreError("a span needs a start and an end")
        labels = (*self.labels, str(self.label), self.obj, self.category, self.type)
        return Marked(Span.of(start, end), next(filter(None, labels), ""), self.text)


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    if not fields_among(fields, TEXT_FIELDS):
        fields = {"text" if name == "data" else name: value for name, value in fields.items()}
    lists = {name: value for name, value in fields.items() if is_span_list(name, value)}
    relations = {name: fields[name] for name in _RELATIONS if fields.get(name) is not None}
    used = {*lists, *relations, "clusters_strings"}
    text, id_, rest = parts_of({k: v for k, v in fields.items() if k not in used}, reading)
    standoff = Standoff(reading)
    for name, items in lists.items():
        if name == "clusters":
            _add_clusters(fields, standoff)
        else:
            _add_spans(name, items, standoff)
    for name, items in relations.items():
        for relation in checked(items, list[Fields], name):
            _add_relation(name, relation, standoff)
    id_ = id_ or rest.get("sourceid") or rest.get("source_id") or rest.get("doc_key") or default_id
    unquoted = [marked.span for marked in standoff.spans.values() if not marked.words]
    if 2 * sum(_cuts_a_word(span, text) for span in unquoted) > len(unquoted) > 1:
        reading.left_out("fields whose offsets do not count characters:", lists)
        reading.add(Document(id_, text, metadata=metadata_of(rest)))
        return
    annotation = standoff.annotation(text, can_corefer=bool(relations) or "clusters" in lists)
    reading.add(Document(id_, text, annotation, metadata=metadata_of(rest)), pool=source.name)


def _add_spans(name: str, items: list[Any], standoff: Standoff) -> None:
    for number, item in enumerate(items):
        place = f"{name}[{number}]"
        if isinstance(item, list):
            start, end, label = checked(item[:3], tuple[Offset, Offset, str], place)
            item = {"start": start, "end": end, "label": label}
        span = checked(item, _Span, place)
        with located(place):
            id_ = f"S{len(standoff.spans) + 1}" if span.id is None else str(span.id)
            standoff.mark(id_, span.marked())
        standoff.unread.update(span.labels[1:])


def _add_clusters(fields: Fields, standoff: Standoff) -> None:
    clusters = checked(fields["clusters"], list[list[tuple[Offset, Offset]]], "clusters")
    quotes = checked(fields.get("clusters_strings") or [], list[list[str]], "clusters_strings")
    for number, cluster in enumerate(clusters):
        words = iter(quotes[number] if number < len(quotes) else ())
        for start, end in cluster:
            id_ = f"C{len(standoff.spans) + 1}"
            standoff.mark(
                id_, Marked(Span.of(start, end), "", next(words, ""), standing=Standing.IN_CHAIN)
            )
            standoff.chains[number].append(id_)


def _add_relation(name: str, relation: Fields, standoff: Standoff) -> None:
    match relation:
        case (
            {"from_id": first, "to_id": second}
            | {"subj": first, "obj": second}
            | {
                "subject": first,
                "object": second,
            }
        ):
            label = relation.get("type") or relation.get("pred") or ""
            standoff.relations.append(Relation(str(label), [as_text(first), as_text(second)]))
        case {"head_span": {"start": _} as head, "child_span": {"start": _} as child}:
            ids = []
            for end in (head, child):
                marked = checked(end, _Span, name).marked()
                same = (i for i, other in standoff.spans.items() if other.span == marked.span)
                ids.append(next(same, f"S{len(standoff.spans) + 1}"))
                standoff.spans.setdefault(ids[-1], marked)
            standoff.relations.append(Relation(str(relation.get("label", "")), ids))
        case _:
            standoff.unread.add(name)


def _cuts_a_word(span: Span, text: str) -> bool:
    around = (text[edge - 1 : edge + 1] for edge in (span.start, span.end) if edge)
    return any(len(pair) == 2 and pair.isascii() and pair.isalpha() for pair in around)
