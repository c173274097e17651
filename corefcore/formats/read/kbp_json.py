"""KBP documents as JSON Lines: a text, events at character offsets, and their hoppers."""

from msgspec import Struct

from corefcore.core.document import Document, Layer, Mention, Span
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.records import Fields, Offset, checked
from corefcore.formats.common.sources import Source


class _Event(Struct):
    start: Offset
    trigger: str
    event_id: str = ""
    type: str = ""
    subtype: str = ""
    realis: str = ""


class _Hopper(Struct):
    events: list[str]


class _Article(Struct):
    doc_id: str
    document: str
    events: list[_Event]
    clusters: list[_Hopper] | None = None


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    article, draft = checked(fields, _Article), reading.draft()
    for number, event in enumerate(article.events, 1):
        id_ = event.event_id or f"E{number}"
        with located(id_):
            span = Span.of(event.start, event.start + len(event.trigger))
        subtype = ".".join(filter(None, (event.type, event.subtype)))
        draft.mention(Mention(id_, span, event.trigger, subtype, event.realis))
    for hopper in article.clusters or ():
        draft.corefer(hopper.events)
    layers: list[Layer] = ["mentions"]
    stated: dict[Layer, bool] = {
        "types": any(event.type or event.subtype for event in article.events),
        "realis": any(event.realis for event in article.events),
        "hoppers": article.clusters is not None,
    }
    layers += [layer for layer, is_there in stated.items() if is_there]
    annotation = draft.finish(article.document, layers, trust_offsets=True)
    reading.add(Document(article.doc_id, article.document, annotation), pool=source.name)
