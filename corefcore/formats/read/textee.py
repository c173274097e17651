"""TextEE and OneIE JSON Lines: a window of tokens, with typed triggers, entities and roles."""

from msgspec import Struct

from corefcore.core.document import Document
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.records import Fields, checked
from corefcore.formats.common.sources import Source
from corefcore.formats.common.tokens import TokenText
from corefcore.formats.read.wikievents import Events, annotation_of


class _Window(Struct):
    tokens: list[str]
    doc_id: str = ""
    wnd_id: str = ""
    sent_id: str = ""


def read(fields: Fields, default_id: str, source: Source, reading: Reading) -> None:
    window, events = checked(fields, _Window), checked(fields, Events)
    words = TokenText([window.tokens])
    for event in events.event_mentions:
        event.event_type = event.event_type.replace(":", ".")
    annotation = annotation_of(events, words.text, words.tokens, {}, reading)
    id_ = window.wnd_id or window.sent_id or window.doc_id or default_id
    metadata = {"doc_id": window.doc_id} if window.doc_id else {}
    reading.add(Document(id_, words.text, annotation, None, (0, 0), words.sentences, metadata))
