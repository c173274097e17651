"""What a document can hold and a format may not, so that an export can say what it loses.

A new field of the core values needs one line in `Feature`: every format but native JSON then
warns of its loss, until its line in the registry says that it holds it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from enum import Enum

from corefcore.core.document import UNTYPED, Annotation, Document, Mention, Span
from corefcore.formats.common.decoding import shown
from corefcore.formats.common.offsets import own_metadata
from corefcore.formats.common.participants import participants
from corefcore.formats.common.spelling import NOT_IN_XML, Spelling, plain_label
from corefcore.formats.common.tokens import Tokens, TokenText
from corefcore.support.files import composed
from corefcore.support.wording import counted, some_of


@dataclass(frozen=True)
class _Count:
    wording: str
    noun: str
    of: Callable[[Document, Annotation], int]


def _documents(wording: str, test: Callable[[Document], object]) -> _Count:
    return _Count(wording, "document", lambda document, _: bool(test(document)))


def _mentions(wording: str, of: Callable[[Mention], int], noun: str = "mention") -> _Count:
    return _Count(wording, noun, lambda _, annotation: sum(map(of, annotation.mentions)))


def _parts(wording: str, noun: str, of: Callable[[Annotation], int]) -> _Count:
    return _Count(wording, noun, lambda _, annotation: of(annotation))


def _tokens(wording: str, of: Callable[[Tokens], int], noun: str = "mention") -> _Count:
    return _Count(wording, noun, lambda document, _: of(Tokens(document)))


def _is_respaced(tokens: Tokens) -> bool:
    return TokenText(map(tokens.word, s) for s in tokens.sentences).text != tokens.document.text


def _singletons(annotation: Annotation) -> int:
    linked = {id_ for link in annotation.links for id_ in (link.parent, link.child)}
    return sum(len(hopper) == 1 and hopper[0] not in linked for hopper in annotation.hoppers)


def _mixed_chains(annotation: Annotation) -> int:
    typed = {(entity.chain, entity.type) for entity in annotation.entities if entity.chain}
    return sum(count > 1 for count in Counter(chain for chain, _ in typed).values())


def _participants(annotation: Annotation) -> set[Span]:
    arguments = (argument for mention in annotation.mentions for argument in mention.arguments)
    return {entity.span for entity in annotation.entities} | {a.span for a in arguments}


def tangled(tokens: Tokens) -> set[str]:
    """The mentions that brackets cannot tell apart from another of their hopper."""
    found: set[str] = set()
    open_: dict[int, list[tuple[str, list[int]]]] = {}
    for id_, own in tokens.mentions().items():
        hopper = tokens.annotation.hopper_of[id_]
        open_[hopper] = [other for other in open_.get(hopper, ()) if other[1][-1] >= own[0]]
        for other_id, other in open_[hopper]:
            has_gaps = any(len(part) <= part[-1] - part[0] for part in (own, other))
            if has_gaps or other[0] < own[0] < other[-1] < own[-1]:
                found |= {id_, other_id}
        open_[hopper].append((id_, own))
    return found


# fmt: off
class Feature(Enum):
    """What a format loses unless it is said to hold it."""

    TEXT = _documents("the text of {}", lambda d: d.text)
    SUBTYPES = _mentions("the subtypes of {}", lambda m: m.subtype != UNTYPED)
    REALIS = _mentions("the realis of {}", lambda m: bool(m.realis))
    GAPS = _mentions("the gaps in {}", lambda m: len(m.span.pieces) > 1, "discontinuous span")
    ARGUMENTS = _mentions("{}", lambda m: len(m.arguments), "argument")
    ENTITIES = _parts("{}", "entity mention", lambda a: len(a.entities))
    HOPPERS = _parts("the coreference in {}", "hopper",
                     lambda a: sum(len(h) > 1 for h in a.hoppers))
    SUBEVENTS = _parts("{}", "subevent link", lambda a: sum(k.kind == "subevent" for k in a.links))
    MEMBERS = _parts("{}", "member link", lambda a: sum(k.kind == "member" for k in a.links))
    CONFIDENCE = _parts("the confidence of {}", "link",
                        lambda a: sum(k.confidence is not None for k in a.links))
    NOTES = _mentions("{}", lambda m: bool(m.note), "note")
    NAMES = _parts("{}", "hopper name", lambda a: len(a.hopper_names))
    ACROSS = _parts("the cross-document events of {}", "hopper", lambda a: len(a.across or ()))
    COVERAGE = _parts("which sentences were annotated, in {}", "document",
                      lambda a: a.coverage is not None)
    LAYERS = _parts("that coreference was not annotated, in {}", "document",
                    lambda a: "hoppers" not in a.layers)
    UNANNOTATED = _documents("the difference between no annotation and no events, in {}",
                             lambda d: d.annotation is None)
    TOKENS = _documents("the tokens of {}", lambda d: d.tokens)
    GENRE = _documents("the stated genre of {}", lambda d: d.genre)
    HEADLINE = _documents("the stated headline of {}", lambda d: d.headline)
    METADATA = _documents("the metadata of {}", own_metadata)
    DONE = _documents("the done mark of {}", lambda d: d.done)


class Quirk(Enum):
    """What a format loses only if it is said to."""

    SPACING = _tokens("the spacing and markup, and so the offsets, of {}", _is_respaced, "document")
    INDENT = _documents("the white space that opens {}", lambda d: d.text[:1].isspace())
    CONTROLS = _documents("the control characters in {}", lambda d: NOT_IN_XML.search(d.text))
    OFFSETS = _mentions("the spans of {}, which it names by id", lambda m: 1)
    EDGES = _tokens("the exact span of {} not made of whole tokens",
                    lambda t: sum(not t.fits(m.span) for m in t.annotation.mentions))
    PARTICIPANT_EDGES = _tokens("the exact span of {} not made of whole tokens",
                                lambda t: sum(not t.fits(s) for s in _participants(t.annotation)),
                                "participant")
    DOUBLES = _tokens("{} on the same words as another",
                      lambda t: len(t.mentions()) - len(t.extents()))
    PHRASES = _tokens("all but the first word of {}, and any other mention that starts there",
                      lambda t: sum(len(indexes) > 1 for indexes in t.mentions().values()))
    TANGLES = _tokens("the exact span of {} that overlap another in their hopper",
                      lambda t: len(tangled(t)))
    UNCOVERED = _parts("{} outside the annotated sentences", "mention",
                       lambda a: sum(not a.covers(m.span) for m in a.mentions))
    POSITIONS = _mentions("the documents and spans of {}, which it lists in order", lambda m: 1)
    SINGLETONS = _parts("{} without links", "mention", _singletons)
    PARTICIPANT_GAPS = _parts("the gaps in {}", "discontinuous participant",
                              lambda a: sum(len(span.pieces) > 1 for span in _participants(a)))
    FILLERS = _parts("the difference between an entity and {}", "mere argument",
                     lambda a: len(participants(a)) - len(a.entities))
    MIXED_CHAINS = _parts("the links between entity types in {}", "entity chain", _mixed_chains)
    NOTE_LINES = _mentions("the line breaks and spacing in {}",
                           lambda m: m.note != plain_label(m.note), "note")
# fmt: on


def lost(
    documents: Iterable[Document],
    held: Collection[Feature],
    quirks: Collection[Quirk],
    spelling: Spelling,
) -> list[str]:
    """In words, whatever these documents have that such a format would not give back."""
    kinds = (*(f for f in Feature if f not in held), *(q for q in Quirk if q in quirks))
    counts = dict.fromkeys(kinds, 0)
    names: dict[str, str] = {}
    labels: dict[Feature, set[str]] = defaultdict(set)
    ids, mention_ids = [], 0
    for document in documents:  # only once, since they may come from a disk
        annotation = document.annotation or Annotation()
        for kind in kinds:
            counts[kind] += kind.value.of(document, annotation)
        for feature, own in _labels(annotation).items():
            labels[feature] |= own
        names.update(own_metadata(document))
        ids.append(document.id)
        mention_ids += sum(not spelling.keeps_mention_id(m.id) for m in annotation.mentions)
    lines = []
    for kind, count in counts.items():
        if count:
            lines.append(kind.value.wording.format(counted(count, kind.value.noun)))
            if kind is Feature.METADATA:
                lines[-1] += f" ({some_of(list(names), 6)})"
    for what, noun, pairs in (
        ("ids", "document", zip(ids, spelling.document_ids(ids), strict=True)),
        ("spelling", "label", dict.fromkeys(_respelt(labels, held, spelling))),
    ):
        changes = [
            f"{shown(old) if old else 'a missing one'} becomes {shown(new)}"
            for old, new in pairs
            if composed(old) != composed(new)
        ]
        if changes:
            lines.append(f"the {what} of {counted(len(changes), noun)} ({some_of(changes)})")
    if mention_ids:
        lines.append(f"the ids of {counted(mention_ids, 'mention')}")
    return lines


def _labels(annotation: Annotation) -> dict[Feature, set[str]]:
    arguments = [argument for mention in annotation.mentions for argument in mention.arguments]
    types = {entity.type for entity in annotation.entities}
    return {
        Feature.SUBTYPES: {mention.subtype for mention in annotation.mentions},
        Feature.REALIS: {mention.realis for mention in annotation.mentions},
        Feature.ARGUMENTS: {argument.role for argument in arguments},
        Feature.ENTITIES: types | {a.entity_type for a in arguments},
    }


def _respelt(
    labels: dict[Feature, set[str]], held: Collection[Feature], spelling: Spelling
) -> Iterator[tuple[str, str]]:
    for feature, respell in (
        (Feature.SUBTYPES, spelling.subtype),
        (Feature.REALIS, spelling.realis),
        (Feature.ARGUMENTS, spelling.role),
        (Feature.ENTITIES, spelling.entity_type),
    ):
        if feature in held:
            yield from ((label, respell(label)) for label in sorted(labels[feature]))
