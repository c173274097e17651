"""UIMA CAS through dkpro-cassis, a file for each document, on the layers of `common.inception`."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from typing import Any

from cassis import Cas, TypeSystem

from corefcore.core.document import Document, Span
from corefcore.formats.common import inception
from corefcore.formats.common.decoding import encodable
from corefcore.formats.common.inception import Layered, chain_label, event_features
from corefcore.formats.common.naming import Files, named_documents
from corefcore.formats.common.spelling import NOT_IN_XML, plain_label

TYPE_SYSTEM = "TypeSystem.xml"
_TEXT, _SPAN = "uima.cas.String", "uima.tcas.Annotation"
_TYPES: dict[str, tuple[str, dict[str, str]]] = {
    inception.TOKEN: (_SPAN, {}),
    inception.SENTENCE: (_SPAN, {}),
    inception.CHAIN_LINK: (
        _SPAN,
        {"next": inception.CHAIN_LINK, "referenceType": _TEXT, "referenceRelation": _TEXT},
    ),
    inception.CHAIN: ("uima.cas.AnnotationBase", {"first": inception.CHAIN_LINK}),
    inception.ENTITY: (_SPAN, {"chain": _TEXT, "label": _TEXT}),
    inception.ARGUMENT: ("uima.cas.TOP", {"role": _TEXT, "target": inception.ENTITY}),
    inception.EVENT: (_SPAN, {"note": _TEXT, "realis": _TEXT, "subtype": _TEXT}),
    inception.EVENT_LINK: (
        _SPAN,
        {"Dependent": inception.EVENT, "Governor": inception.EVENT, "label": _TEXT},
    ),
}


def render_xmi(documents: Sequence[Document]) -> Files:
    for name, document, _ in named_documents(documents):
        cas = _cas(document, NOT_IN_XML.sub(" ", document.text))
        yield f"{name}.xmi", cas.to_xmi(pretty_print=True)
    yield TYPE_SYSTEM, type_system().to_xml()


def render_json(documents: Sequence[Document]) -> Files:
    for name, document, _ in named_documents(documents):
        yield f"{name}.json", _cas(document, document.text).to_json(pretty_print=True)


@cache
def type_system() -> Any:
    types = TypeSystem()
    for name, (parent, _) in _TYPES.items():
        types.create_type(name, parent)
    for name, (_, features) in _TYPES.items():
        for feature, range_ in features.items():
            types.create_feature(name, feature, range_)
    types.create_feature(
        inception.EVENT,
        "arguments",
        "uima.cas.FSArray",
        inception.ARGUMENT,
        multipleReferencesAllowed=False,
    )
    return types


def _cas(document: Document, text: str) -> Any:
    layered, types = Layered(document), type_system()
    annotation = layered.annotation
    cas = Cas(types, sofa_string=encodable(text), sofa_mime="text/plain")

    def add(type_: str, span: Span | None = None, **features: object) -> Any:
        ends = {"begin": span.start, "end": span.end} if span else {}
        stated = {name: value for name, value in features.items() if value != ""}
        cas.add(structure := types.get_type(type_)(**ends, **stated))
        return structure

    for sentence in layered.sentences:
        add(inception.SENTENCE, Span.of(sentence[0][0], sentence[-1][1]))
        for token in sentence:
            add(inception.TOKEN, Span.of(*token))
    fillers = {
        (e.span, e.type): add(
            inception.ENTITY, e.span, chain=plain_label(e.chain), label=plain_label(e.type)
        )
        for e in layered.entities
    }
    events = {}
    for mention in layered.events:
        slots = [
            types.get_type(inception.ARGUMENT)(
                role=plain_label(a.role), target=fillers[a.span, a.entity_type]
            )
            for a in mention.arguments
        ]
        # cassis cannot read back an empty array in JSON.
        array = types.get_type("uima.cas.FSArray")(elements=slots) if slots else ""
        events[mention.id] = add(
            inception.EVENT, mention.span, arguments=array, **event_features(mention)
        )
    links = {
        mention.id: add(inception.CHAIN_LINK, mention.span, referenceType=chain_label(mention))
        for mention in annotation.in_text_order
    }
    for hopper in annotation.hoppers:
        add(inception.CHAIN, first=links[hopper[0]])
        for earlier, later in pairwise(hopper):
            links[earlier].next = links[later]
    for link in annotation.links:
        ends = {"Governor": events[link.parent], "Dependent": events[link.child]}
        add(
            inception.EVENT_LINK, annotation.by_id[link.child].span, label=link.kind.title(), **ends
        )
    return cas
