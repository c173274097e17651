"""HiEve XML: a text, untyped triggers, and coreference and subevent relations between them."""

from xml.etree.ElementTree import Element

from corefcore.core.document import Document, Mention, Span
from corefcore.core.forest import with_direct_links
from corefcore.formats.common.decoding import whole_number
from corefcore.formats.common.elements import child, parse_xml
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.sources import Source


def read(source: Source, reading: Reading) -> None:
    root = parse_xml(source.text)
    text = child(root, "text").text or ""
    draft = reading.draft()
    for event in root.iter("eventmentioninfo"):
        id_, words = _field(event, "id"), child(event, "anchortext").text or ""
        with located(f"event {id_}"):
            start = whole_number(_field(event, "position"), "its position")
            span = Span.of(start, start + len(words))
        draft.mention(Mention(id_, span, words))
    for relation in root.iter("hierarchyrelationinfo"):
        first, second = _field(relation, "supereventid"), _field(relation, "subeventid")
        match _field(relation, "type").lower():
            case "coref":
                draft.corefer([first, second])
            case "supersub":
                draft.link("subevent", first, second)
            case "subsuper":
                draft.link("subevent", second, first)
            case other:
                reading.warn(f"left out the relation {first}, {second} of unknown type {other}")
    # HiEve links an event to every ancestor.
    annotation = with_direct_links(draft.finish(text, ("mentions", "hoppers", "subevents")))
    reading.add(Document(source.stem, text, annotation, headline=(0, 0)))


def _field(element: Element, tag: str) -> str:
    return (child(element, tag).text or "").strip()
