"""Writes Rich ERE XML and the KBP nugget and hopper files, each beside its source."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from corefcore.core.document import Annotation, Document, Mention, Span
from corefcore.formats.common.naming import Files, named_documents
from corefcore.formats.common.participants import participants
from corefcore.formats.common.spelling import (
    NOT_IN_XML,
    UNSTATED_GENRE,
    ere_entity_type,
    ere_realis,
    ere_role,
    ere_subtype,
)
from corefcore.formats.common.tokens import is_markup

_SOURCE_TYPES = {"forum": "multi_post", "newswire": "newswire"}
_ENTITY_TYPES = {"PER", "ORG", "GPE", "LOC", "FAC"}  # anything else is a filler
_PRONOUN = re.compile(
    r"(i|me|my|we|us|our|you|your|he|him|his|she|her|it|its|they|them|their)(s|sel(f|ves))?"
    r"|mine|who|whom|whose|which|that|this|these|those|one|(some|any|every|no)(one|body)",
    re.IGNORECASE,
)


class _Tree:
    def __init__(self, document: Document, annotation: Annotation) -> None:
        self.document, self.annotation = document, annotation
        genre = document.genre or ("forum" if "<post" in document.text else "newswire")
        names = {"kit_id": "corefcore", "doc_id": document.id, "source_type": _SOURCE_TYPES[genre]}
        self.root = Element("deft_ere", names)
        if not document.genre:
            self.root.append(Comment(f" {UNSTATED_GENRE} "))
        self._references: dict[tuple[Span, str], dict[str, str]] = {}
        self._ids = {m.id: f"em-{number}" for number, m in enumerate(annotation.mentions, 1)}

    def rich_ere(self) -> None:
        self._entities()
        SubElement(self.root, "relations")
        self._hoppers()

    def event_hoppers(self) -> None:
        self.root.tag = "event_hoppers"
        self._hoppers()

    def event_nuggets(self) -> None:
        self.root.tag = "event_nuggets"
        for mention in self.annotation.mentions:
            self._mention(self.root, mention)

    def _extent(self, span: Span) -> dict[str, str]:
        length = span.end - span.start
        return {"source": self.document.id, "offset": str(span.start), "length": str(length)}

    def _words(self, span: Span, quoted: str = "") -> str:
        return self.document.text[span.start : span.end] or quoted

    def _entities(self) -> None:
        entities, fillers = SubElement(self.root, "entities"), SubElement(self.root, "fillers")
        chains = defaultdict(list)
        sizes = Counter(entity.chain for entity in self.annotation.entities if entity.chain)
        for number, entity in enumerate(participants(self.annotation), 1):
            # A filler cannot corefer, so those that do stay entities.
            if sizes[entity.chain] < 2 and entity.type.upper() not in _ENTITY_TYPES:
                attributes = {"id": f"f-{number}", "type": ere_entity_type(entity.type).lower()}
                filler = SubElement(fillers, "filler", attributes | self._extent(entity.span))
                filler.text = self._words(entity.span)
                self._references[entity.span, entity.type] = {"filler_id": f"f-{number}"}
            else:
                chains[entity.chain or number, entity.type].append((f"m-{number}", entity.span))
        for number, ((_, type_), members) in enumerate(chains.items(), 1):
            names = {
                "id": f"ent-{number}",
                "type": ere_entity_type(type_),
                "specificity": "specific",
            }
            element = SubElement(entities, "entity", names)
            for id_, span in members:
                names = {"id": id_, "noun_type": _noun_type(self._words(span))}
                mention = SubElement(element, "entity_mention", names | self._extent(span))
                SubElement(mention, "mention_text").text = self._words(span)
                reference = {"entity_id": f"ent-{number}", "entity_mention_id": id_}
                self._references[span, type_] = reference

    def _hoppers(self) -> None:
        hoppers = SubElement(self.root, "hoppers")
        for number, hopper in enumerate(self.annotation.hoppers, 1):
            element = SubElement(hoppers, "hopper", id=f"h-{number}")
            for id_ in hopper:
                self._mention(element, self.annotation.by_id[id_])

    def _mention(self, parent: Element, mention: Mention) -> None:
        type_, subtype = ere_subtype(mention.subtype)
        labels = {"type": type_, "subtype": subtype, "realis": ere_realis(mention.realis)}
        element = SubElement(parent, "event_mention", {"id": self._ids[mention.id]} | labels)
        trigger = SubElement(element, "trigger", self._extent(mention.span))
        trigger.text = self._words(mention.span, mention.text)
        for argument in mention.arguments:
            if reference := self._references.get((argument.span, argument.entity_type)):
                role = ere_role(argument.role)
                part = SubElement(element, "em_arg", reference, role=role, realis="true")
                part.text = self._words(argument.span, argument.text)


def _noun_type(words: str) -> str:
    """Rich ERE requires it, and no annotation here says; a name ends in a capitalised word."""
    if _PRONOUN.fullmatch(words) and words != "US":
        return "PRO"
    return "NAM" if words.rpartition(" ")[2][:1].isupper() else "NOM"


def render_rich_ere(documents: Sequence[Document]) -> Files:
    return _render(documents, _Tree.rich_ere)


def render_hoppers(documents: Sequence[Document]) -> Files:
    return _render(documents, _Tree.event_hoppers)


def render_nuggets(documents: Sequence[Document]) -> Files:
    return _render(documents, _Tree.event_nuggets)


def _render(documents: Sequence[Document], build: Callable[[_Tree], None]) -> Files:
    for name, document, annotation in named_documents(documents):
        tree = _Tree(document, annotation)
        build(tree)
        indent(tree.root)
        xml = NOT_IN_XML.sub(" ", tostring(tree.root, encoding="unicode"))
        yield f"{name}.{build.__name__}.xml", f'<?xml version="1.0" encoding="UTF-8"?>\n{xml}\n'
        if document.text or not annotation.mentions:
            yield name + (".xml" if is_markup(document.text) else ".txt"), document.text
