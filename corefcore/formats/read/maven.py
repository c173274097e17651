"""MAVEN and MAVEN-ERE JSON Lines, and the predictions that name their mentions by id."""

from collections.abc import Iterable

from msgspec import Struct

from corefcore.core.document import Document, Layer, Mention, Span
from corefcore.formats.common.limits import MAX_CHARACTERS
from corefcore.formats.common.offsets import ID_OFFSETS
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.records import Fields, Offset, checked
from corefcore.formats.common.sources import Source
from corefcore.formats.common.tokens import TokenText, span_between
from corefcore.support.errors import CorefcoreError

_UNREAD = ("temporal_relations", "causal_relations", "TIMEX", "negative_triggers", "candidates")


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


class _Sentence(Struct):
    tokens: list[str]


class _Prediction(Struct):
    id: str
    coreference: tuple[list[str], ...] | None = None
    subevent_relations: tuple[tuple[str, str], ...] | None = None


class _Article(Struct):
    tokens: tuple[list[str], ...] = ()
    content: tuple[_Sentence, ...] = ()  # the first MAVEN
    id: str = ""
    title: str | None = None
    events: tuple[_Event, ...] | None = None
    event_mentions: tuple[_Mention, ...] = ()  # the test split, whose relations are withheld
    subevent_relations: tuple[tuple[str, str], ...] | None = None


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    article, draft = checked(fields, _Article), reading.draft()
    words = TokenText(article.tokens or [sentence.tokens for sentence in article.content])
    _name_the_rest(fields, reading)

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
    annotation = draft.finish(words.text, layers, trust_offsets=True)
    metadata = {} if article.title is None else {"title": article.title}
    id_ = article.id or default_id
    reading.add(Document(id_, words.text, annotation, None, (0, 0), words.sentences, metadata))


def read_prediction(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    prediction, draft = checked(fields, _Prediction), reading.draft()
    _name_the_rest(fields, reading)
    hoppers, pairs = prediction.coreference, prediction.subevent_relations

    def new(ids: Iterable[str]) -> list[str]:
        """As in the official scorer, a mention stays in the first hopper that lists it."""
        unseen = [id_ for id_ in dict.fromkeys(ids) if id_ not in draft.mentions]
        for id_ in unseen:
            start = MAX_CHARACTERS + len(draft.mentions)  # where no text can be taken to have it
            draft.mention(Mention(id_, Span.of(start, start + 1)))
        return unseen

    for hopper in hoppers or ():
        draft.corefer(new(hopper))
    for parent, child in pairs or ():
        new([parent, child])
        draft.link("subevent", parent, child)
    layers: list[Layer] = ["mentions"] if hoppers is None else ["mentions", "hoppers"]
    annotation = draft.finish(None, layers if pairs is None else [*layers, "subevents"])
    reading.add(Document(prediction.id, "", annotation, metadata=dict(ID_OFFSETS)))


def _name_the_rest(fields: Fields, reading: Reading) -> None:
    values = {name: fields.get(name) for name in _UNREAD}
    filled = (n for n, v in values.items() if (any(v.values()) if isinstance(v, dict) else v))
    reading.left_out("the fields", filled)
