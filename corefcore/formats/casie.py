"""CASIE JSON: a text, with hoppers of typed events and their arguments."""

from corefcore.core.document import Argument, Document, Entity, Layer, Mention, Span, label_key
from corefcore.formats.reading import Reading
from corefcore.formats.records import Record
from corefcore.formats.sources import Source

_LAYERS: tuple[Layer, ...] = ("mentions", "types", "realis", "arguments", "entities", "hoppers")


def read_record(record: Record, default_id: str, source: Source, reading: Reading) -> None:
    text = record.get("content", str)
    draft = reading.draft()
    for hopper in record.record("cyberevent").records("hopper"):
        mentions = [_mention(event) for event in hopper.records("events")]
        for mention in mentions:
            draft.mention(mention)
            for argument in mention.arguments:
                draft.entity(Entity(argument.span, argument.entity_type), argument.text)
        draft.corefer(mention.id for mention in mentions)
    info = record.record("info")
    metadata = {key: info.get(key, str) for key in ("title", "date", "link") if key in info}
    annotation = draft.finish(text, _LAYERS)
    reading.add(Document(default_id, text, annotation, headline=(0, 0), metadata=metadata))


def _mention(event: Record) -> Mention:
    realis = event.get("realis", str, "")
    return Mention(
        event.get("index", str),
        *_quote(event.record("nugget")),
        subtype=".".join(event.get(level, str).strip() for level in ("type", "subtype")),
        realis="Generic" if label_key(realis) == "general" else realis,
        arguments=tuple(
            Argument(part.record("role").get("type", str), *_quote(part), part.get("type", str, ""))
            for part in event.records("argument")
        ),
    )


def _quote(part: Record) -> tuple[Span, str]:
    return Span.of(part.get("startOffset", int), part.get("endOffset", int)), part.get("text", str)
