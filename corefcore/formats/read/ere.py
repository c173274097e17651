"""Reads Rich ERE XML and the KBP nugget and hopper files, each with its separate source."""

from xml.etree.ElementTree import Element

from corefcore.core.document import Argument, Document, Entity, Genre, Layer, Mention, Span
from corefcore.formats.common.decoding import whole_number
from corefcore.formats.common.draft import Draft, layers_in_use
from corefcore.formats.common.elements import attribute, child, parse_xml
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.sources import Source
from corefcore.formats.common.spelling import UNSTATED_GENRE, read_ere_role
from corefcore.support.errors import CorefcoreError

# A release has up to three files for a document. Each holds all that the later ones do.
_RICHEST_FIRST = (".rich_ere.xml", ".event_hoppers.xml", ".event_nuggets.xml", ".event_nugget.xml")
_GENRES: dict[str, Genre] = {"multi_post": "forum", "newswire": "newswire"}
_Filler = tuple[Span, str, str]


def read(source: Source, reading: Reading) -> None:
    if source.suffix in _RICHEST_FIRST:
        richer = _RICHEST_FIRST[: _RICHEST_FIRST.index(source.suffix)]
        if reading.companions.given(source.stem, richer):
            return
    root = parse_xml(source.text)
    id_ = root.get("doc_id", "").strip() or source.stem
    stems = [source.stem, id_, source.path.name.partition(".")[0]]
    text_file = reading.companions.find(source, stems, far=True)
    draft = reading.draft()
    fillers = _add_entities(root, draft)
    for event in root.iter("event_mention"):
        with located(f"event mention {attribute(event, 'id')}"):
            mention = _mention(event, fillers)
        draft.mention(mention)
    for hopper in root.iter("hopper"):
        draft.corefer(attribute(event, "id") for event in hopper.iter("event_mention"))
    if text_file is None:
        reading.warn(f"read without its text: no {source.stem}.txt or .xml was found nearby")
    text = reading.text_of(text_file) if text_file else None
    annotation = draft.finish(text, _layers(root, draft))
    stated = "" if UNSTATED_GENRE in source.text else root.get("source_type", "")
    genre = _GENRES.get(stated.lower())
    if root.find(".//relation_mention") is not None:
        reading.warn_once("left out the relations between entities")
    pool = f"{source.path.parent}/*{source.suffix}"
    reading.add(Document(id_, text or "", annotation, genre), pool)


def _layers(root: Element, draft: Draft) -> set[Layer]:
    tags = {element.tag for element in root.iter()}
    layers = set(layers_in_use(draft.mentions.values(), (), ()))
    if not tags & {"hoppers", "hopper"}:
        layers.remove("hoppers")
    if tags & {"entity_mention", "filler"}:
        layers.add("entities")
    return layers


def _add_entities(root: Element, draft: Draft) -> dict[str, _Filler]:
    """Returns what an argument needs to know of each entity mention and filler."""
    found = [(filler, filler.get("type", ""), "") for filler in root.iter("filler")]
    for entity in root.iter("entity"):
        mentions = entity.findall("entity_mention")
        found += [(mention, entity.get("type", ""), entity.get("id", "")) for mention in mentions]
    fillers = {}
    for element, type_, chain in found:
        id_ = attribute(element, "id")
        if id_ in fillers:
            raise CorefcoreError(f"the id {id_} is used twice")
        with located(f"<{element.tag}> {id_}"):
            span = _span(element)
        words = (element.findtext("mention_text", element.text) or "").strip()
        fillers[id_] = (span, words, type_.upper())
        draft.entity(Entity(span, type_.upper(), chain), words)
    return fillers


def _mention(event: Element, fillers: dict[str, _Filler]) -> Mention:
    arguments = []
    for argument in event.iter("em_arg"):
        target = argument.get("entity_mention_id") or attribute(argument, "filler_id")
        if target not in fillers:
            raise CorefcoreError(f"an argument names {target}, which is no entity or filler")
        role = attribute(argument, "role")
        arguments.append(Argument(read_ere_role(role), *fillers[target]))
    trigger = child(event, "trigger")
    return Mention(
        attribute(event, "id"),
        _span(trigger),
        trigger.text or "",
        ".".join(filter(None, (event.get("type"), event.get("subtype")))),
        event.get("realis", ""),
        tuple(arguments),
    )


def _span(element: Element) -> Span:
    start = whole_number(element.get("offset"), "the offset")
    return Span.of(start, start + whole_number(element.get("length"), "the length"))
