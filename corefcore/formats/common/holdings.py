"""What a document can hold and a format may not, so that an export can say what it loses."""

from collections import Counter
from collections.abc import Collection, Iterable

from corefcore.core.document import UNTYPED, Annotation, Document
from corefcore.formats.common.offsets import FIRST_TOKEN, TOKEN_OFFSETS
from corefcore.support.files import safe_file_name
from corefcore.support.wording import counted

# Each feature, with its wording and the thing that is counted.
FEATURES = {
    "text": ("the text of {}", "document"),
    "layout": ("the spacing and markup, and so the offsets, of {}", "document"),
    "ids": ("the ids of {}, which are not usable as file names", "document"),
    "subtypes": ("the subtypes of {}", "mention"),
    "realis": ("the realis of {}", "mention"),
    "gaps": ("the gaps in {}", "discontinuous span"),
    "crossings": ("the ends of {} that overlap another in their hopper", "mention"),
    "singletons": ("{} without links", "mention"),
    "arguments": ("{}", "argument"),
    "entities": ("{}", "entity mention"),
    "mixed chains": ("the links between entity types in {}", "entity chain"),
    "hoppers": ("the coreference in {}", "hopper"),
    "subevents": ("{}", "subevent link"),
    "members": ("{}", "member link"),
    "notes": ("{}", "note"),
    "names": ("{}", "hopper name"),
    "coverage": ("which sentences were annotated, in {}", "document"),
    "layers": ("that coreference was not annotated, in {}", "document"),
    "unannotated": ("the difference between no annotation and no events, in {}", "document"),
    "tokens": ("the tokens of {}", "document"),
    "genre": ("the stated genre of {}", "document"),
    "details": ("the stated headline or metadata of {}", "document"),
}


def lost(documents: Iterable[Document], held: Collection[str]) -> list[str]:
    """In words, whatever these documents have beyond the `held` features."""
    counts: Counter[str] = Counter()
    for document in documents:
        counts.update(_in_document(document))
        counts.update(_in_annotation(document.annotation or Annotation(), held))
    return [
        wording.format(counted(counts[feature], noun))
        for feature, (wording, noun) in FEATURES.items()
        if counts[feature] and feature not in held
    ]


def _in_document(document: Document) -> dict[str, int]:
    text, metadata = document.text, document.metadata.keys() - {FIRST_TOKEN, *TOKEN_OFFSETS}
    rebuilt = "\n".join(" ".join(text[s:e] for s, e in sentence) for sentence in document.tokens)
    return {
        "text": bool(text),
        "layout": text != rebuilt,
        "ids": safe_file_name(document.id) != document.id,
        "unannotated": document.annotation is None,
        "tokens": bool(document.tokens),
        "genre": document.genre is not None,
        "details": document.headline is not None or bool(metadata),
    }


def _in_annotation(annotation: Annotation, held: Collection[str]) -> dict[str, int]:
    mentions = annotation.mentions
    spans = [mention.span for mention in mentions]
    if "entities" in held:
        spans += [entity.span for entity in annotation.entities]
    linked = {id_ for link in annotation.links for id_ in (link.parent, link.child)}
    typed_chains = {(entity.chain, entity.type) for entity in annotation.entities if entity.chain}
    types_in_chain = Counter(chain for chain, _ in typed_chains if "entities" in held)
    return {
        "subtypes": sum(mention.subtype != UNTYPED for mention in mentions),
        "realis": sum(bool(mention.realis) for mention in mentions),
        "gaps": sum(len(span.pieces) > 1 for span in spans),
        "crossings": 0 if "crossings" in held else _crossings(annotation),
        "singletons": sum(len(h) == 1 and h[0] not in linked for h in annotation.hoppers),
        "arguments": sum(len(mention.arguments) for mention in mentions),
        "entities": len(annotation.entities),
        "mixed chains": sum(count > 1 for count in types_in_chain.values()),
        "hoppers": sum(len(hopper) > 1 for hopper in annotation.hoppers),
        "subevents": sum(link.kind == "subevent" for link in annotation.links),
        "members": sum(link.kind == "member" for link in annotation.links),
        "notes": sum(bool(mention.note) for mention in mentions),
        "names": len(annotation.hopper_names),
        "coverage": annotation.coverage is not None,
        "layers": "hoppers" not in annotation.layers,
    }


def _crossings(annotation: Annotation) -> int:
    count = 0
    for hopper in annotation.hoppers:
        spans = [annotation.by_id[id_].span for id_ in hopper]
        ends = {(span.start, span.end) for span in spans}
        count += sum(any(s < start < e < end for s, e in ends) for start, end in ends)
    return count
