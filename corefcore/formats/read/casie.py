"""CASIE JSON: a text, with hoppers of typed events and their arguments."""

from msgspec import Struct, field

from corefcore.core.document import Argument, Document, Entity, Layer, Mention, Span, label_key
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.records import Fields, Offset, checked
from corefcore.formats.common.sources import Source

_DETAILS: tuple[str, ...] = ("title", "date", "link")
_LAYERS: tuple[Layer, ...] = ("mentions", "types", "realis", "arguments", "entities", "hoppers")


class _Quote(Struct, rename="camel"):
    start_offset: Offset
    end_offset: Offset
    text: str

    @property
    def span(self) -> Span:
        return Span.of(self.start_offset, self.end_offset)


class _Role(Struct):
    type: str


class _Argument(_Quote):
    role: _Role
    type: str = ""


class _Event(Struct):
    index: str
    nugget: _Quote
    type: str
    subtype: str
    realis: str = ""
    argument: tuple[_Argument, ...] = ()


class _Hopper(Struct):
    events: tuple[_Event, ...] = ()


class _Hoppers(Struct):
    hopper: tuple[_Hopper, ...] = ()


class _Article(Struct):
    content: str
    cyberevent: _Hoppers = field(default_factory=_Hoppers)
    info: Fields = field(default_factory=dict)


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    article, draft = checked(fields, _Article), reading.draft()
    for hopper in article.cyberevent.hopper:
        for event in hopper.events:
            parts = tuple(Argument(a.role.type, a.span, a.text, a.type) for a in event.argument)
            subtype = f"{event.type.strip()}.{event.subtype.strip()}"
            realis = "Generic" if label_key(event.realis) == "general" else event.realis
            nugget = event.nugget
            draft.mention(Mention(event.index, nugget.span, nugget.text, subtype, realis, parts))
            for part in parts:
                draft.entity(Entity(part.span, part.entity_type), part.text)
        draft.corefer(event.index for event in hopper.events)
    metadata = {k: str(v) for k in _DETAILS if (v := article.info.get(k)) is not None}
    text, annotation = article.content, draft.finish(article.content, _LAYERS)
    reading.add(Document(default_id, text, annotation, headline=(0, 0), metadata=metadata))
