"""MAVEN-ERE JSON Lines: events, each a hopper of mentions, and subevent relations between them."""

from corefcore.core.document import Document, Layer, Mention
from corefcore.formats.reading import Reading, located
from corefcore.formats.records import Record, checked_list, checked_range
from corefcore.formats.sources import Source
from corefcore.formats.tokens import TokenText, span_between
from corefcore.support.errors import CorefcoreError


def read_record(record: Record, default_id: str, source: Source, reading: Reading) -> None:
    words = TokenText(checked_list(s, str, "a sentence") for s in record.each("tokens", list))
    draft = reading.draft()

    def add(part: Record, subtype: str) -> str:
        number = part.get("sent_id", int)
        with located(part.path):
            if not 0 <= number < len(words.by_sentence):
                raise CorefcoreError(f"there is no sentence {number}")
            offsets = checked_range(part.get("offset", list), "offset")
            span = span_between(words.by_sentence[number], *offsets)
        id_ = part.get("id", str)
        draft.mention(Mention(id_, span, part.get("trigger_word", str, ""), subtype))
        return id_

    first_mention = {}
    for event in record.records("events"):
        if ids := [add(part, event.get("type", str)) for part in event.records("mention")]:
            first_mention[event.get("id", str)] = ids[0]
            draft.corefer(ids)
    for part in record.records("event_mentions"):  # the test split, whose relations are withheld
        add(part, part.get("type", str, ""))
    for pair in record.each("subevent_relations", list):
        parent, child = checked_list(pair, str, "a subevent relation", 2)
        draft.link("subevent", first_mention.get(parent, parent), first_mention.get(child, child))
    layers: list[Layer] = ["mentions", "types"]
    if "events" in record:
        layers.append("hoppers")
    if "subevent_relations" in record:
        layers.append("subevents")
    reading.add(
        Document(
            record.get("id", str, default_id),
            words.text,
            draft.finish(words.text, layers),
            headline=(0, 0),
            tokens=words.sentences,
            metadata={"title": record.get("title", str)} if "title" in record else {},
        )
    )
