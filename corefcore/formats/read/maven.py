"""MAVEN-ERE JSON Lines: events, each a hopper of mentions, and subevent relations between them."""

from msgspec import Struct

from corefcore.core.document import Document, Layer, Mention
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.records import Fields, Offset, checked
from corefcore.formats.common.sources import Source
from corefcore.formats.common.tokens import TokenText, span_between
from corefcore.support.errors import CorefcoreError


class _Mention(Struct):
    id: str
    sent_id: Offset
    offset: tuple[Offset, Offset]
    trigger_word: str = ""
    type: str = ""


class _Event(Struct):
    id: str
    type: str
    mention: tuple[_Mention, ...] = ()


class _Article(Struct):
    tokens: list[list[str]]
    id: str = ""
    title: str | None = None
    events: tuple[_Event, ...] | None = None
    event_mentions: tuple[_Mention, ...] = ()  # the test split, whose relations are withheld
    subevent_relations: tuple[tuple[str, str], ...] | None = None


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    article, draft = checked(fields, _Article), reading.draft()
    words = TokenText(article.tokens)

    def add(part: _Mention, subtype: str) -> str:
        with located(f"mention {part.id}"):
            if part.sent_id >= len(words.by_sentence):
                raise CorefcoreError(f"there is no sentence {part.sent_id}")
            span = span_between(words.by_sentence[part.sent_id], *part.offset)
        draft.mention(Mention(part.id, span, part.trigger_word, subtype))
        return part.id

    first_mention = {}
    for event in article.events or ():
        if ids := [add(part, event.type) for part in event.mention]:
            first_mention[event.id] = ids[0]
            draft.corefer(ids)
    for part in article.event_mentions:
        add(part, part.type)
    for parent, child in article.subevent_relations or ():
        draft.link("subevent", first_mention.get(parent, parent), first_mention.get(child, child))
    layers: list[Layer] = ["mentions", "types"]
    if article.events is not None:
        layers.append("hoppers")
    if article.subevent_relations is not None:
        layers.append("subevents")
    annotation = draft.finish(words.text, layers)
    metadata = {} if article.title is None else {"title": article.title}
    id_ = article.id or default_id
    reading.add(Document(id_, words.text, annotation, None, (0, 0), words.sentences, metadata))
