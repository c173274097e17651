"""Writes brat standoff, with the `annotation.conf` that lets brat open it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise

from corefcore.core.document import REALIS_VALUES, Annotation, Document, Span
from corefcore.formats.common.naming import Files, named_documents
from corefcore.formats.common.participants import participants
from corefcore.formats.common.spelling import LINE_BREAK, brat_name, brat_role
from corefcore.support.wording import one_line

CONFIGURATION = "annotation.conf"
_LINE = re.compile(rf"\S(?:[^{LINE_BREAK.pattern[1:]}*\S)?")


def render(documents: Sequence[Document]) -> Files:
    for name, document, annotation in named_documents(documents):
        yield f"{name}.ann", "".join(f"{line}\n" for line in _lines(document.text, annotation))
        yield f"{name}.txt", document.text
    yield CONFIGURATION, _configuration(d.annotation for d in documents if d.annotation)


def _lines(text: str, annotation: Annotation) -> list[str]:
    lines: list[str] = []
    used: Counter[str] = Counter()

    def add(kind: str, content: str) -> str:
        used[kind] += 1
        lines.append(f"{kind}{used[kind]}\t{content}")
        return f"{kind}{used[kind]}"

    def mark(type_: str, span: Span) -> str:
        # brat wants the very characters, and so cannot quote a line end.
        found = (_LINE.finditer(text, *piece) for piece in span.pieces)
        pieces = [line.span() for lines in found for line in lines] or span.pieces
        offsets = ";".join(f"{start} {end}" for start, end in pieces)
        words = LINE_BREAK.sub(" ", " ".join(text[start:end] for start, end in pieces))
        return add("T", f"{brat_name(type_)} {offsets}\t{words}")

    triggers = {mention.id: mark(mention.subtype, mention.span) for mention in annotation.mentions}
    entities, chains = {}, defaultdict(list)
    for entity in participants(annotation):
        entities[entity.span, entity.type] = id_ = mark(entity.type, entity.span)
        if entity.chain:
            chains[entity.chain].append(id_)
    events = {}
    for mention in annotation.mentions:
        parts = [f"{brat_name(mention.subtype)}:{triggers[mention.id]}"]
        roles: Counter[str] = Counter()
        for argument in mention.arguments:
            roles[role := brat_role(argument.role)] += 1
            number = roles[role] if roles[role] > 1 else ""
            parts.append(f"{role}{number}:{entities[argument.span, argument.entity_type]}")
        events[mention.id] = id_ = add("E", " ".join(parts))
        if mention.realis:
            add("A", f"Realis {id_} {brat_name(mention.realis)}")
        if note := one_line(mention.note):
            add("#", f"AnnotatorNotes {id_}\t{note}")
    hoppers = [[events[id_] for id_ in hopper] for hopper in annotation.hoppers]
    for group in (*hoppers, *chains.values()):
        for first, second in pairwise(group):
            add("R", f"Coreference Arg1:{first} Arg2:{second}")
    for link in annotation.links:
        id_ = add("R", f"{link.kind.title()} Arg1:{events[link.parent]} Arg2:{events[link.child]}")
        if link.confidence is not None:
            add("#", f"AnnotatorNotes {id_}\tconfidence {link.confidence}")
    return lines


def _configuration(annotations: Iterable[Annotation]) -> str:
    roles: dict[str, set[str]] = defaultdict(set)
    realis: set[str] = set(REALIS_VALUES)
    entities: set[str] = set()
    for annotation in annotations:
        for mention in annotation.mentions:
            roles[brat_name(mention.subtype)].update(brat_role(a.role) for a in mention.arguments)
        realis.update(brat_name(m.realis) for m in annotation.mentions if m.realis)
        entities.update(brat_name(entity.type) for entity in participants(annotation))
    sections = {
        "entities": sorted(entities),
        "events": [
            f"{subtype}\t{', '.join(f'{role}*:<ENTITY>' for role in sorted(names))}".rstrip()
            for subtype, names in sorted(roles.items())
        ],
        "relations": [
            *(
                f"{name}\tArg1:<EVENT>, Arg2:<EVENT>"
                for name in ("Coreference", "Subevent", "Member")
            ),
            "Coreference\tArg1:<ENTITY>, Arg2:<ENTITY>",
            "<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>",
        ],
        "attributes": [f"Realis\tArg:<EVENT>, Value:{'|'.join(sorted(realis))}"],
    }
    return "\n".join("\n".join([f"[{name}]", *lines, ""]) for name, lines in sections.items())
