"""WebAnno TSV 3.3, a file for each document, on the layers that `common.inception` describes."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, count

from corefcore.core.document import Document, Span
from corefcore.formats.common import inception
from corefcore.formats.common.inception import Layered, chain_label, event_features
from corefcore.formats.common.naming import Files, named_documents
from corefcore.formats.common.spelling import plain_label
from corefcore.formats.common.tokens import Utf16, touched

_ENTITY = f"#T_SP={inception.ENTITY}|chain|label"
_EVENT = (
    f"#T_SP={inception.EVENT}|note|realis|subtype"
    f"|ROLE_{inception.EVENT}:arguments_{inception.ARGUMENT}|{inception.ENTITY}"
)
_CHAIN = f"#T_CH={inception.CHAIN_LINK}|referenceRelation|referenceType"
_LINK = f"#T_RL={inception.EVENT_LINK}|label|BT_{inception.EVENT}"
_TEXT_ESCAPES = {"\t": "t", "\f": "f", "\r": "r", "\b": "b"}
_Columns = dict[str, dict[int, list[list[str]]]]
"""For each layer's header and each token, the values of every annotation on it."""


def render(documents: Sequence[Document]) -> Files:
    has_layers = False
    for name, document, _ in named_documents(documents):
        content = "".join(f"{line}\n" for line in _lines(document))
        has_layers |= "\n#T_SP=" in content
        yield f"{name}.tsv", content
    if has_layers:
        from corefcore.formats.write.cas import TYPE_SYSTEM, type_system

        yield TYPE_SYSTEM, type_system().to_xml()


def _lines(document: Document) -> Iterator[str]:
    layered, text, counter = Layered(document), document.text, Utf16(document.text)
    columns = _columns(layered)
    yield from ("#FORMAT=WebAnno TSV 3.3", *columns, "")
    starts = [*(sentence[0][0] for sentence in layered.sentences), len(text)]
    index = count()
    for number, sentence in enumerate(layered.sentences, 1):
        # A reader puts a line end between sentences. Any other gap has to be in the text.
        whole = text[starts[number - 1] : starts[number]]
        whole = whole.removesuffix("\n") if number < len(layered.sentences) else whole
        yield from ("", *(f"#Text={_text(line)}" for line in whole.split("\n")))
        for position, (start, end) in enumerate(sentence, 1):
            token, cells = next(index), list[str]()
            for header, on_token in columns.items():
                stacks = zip(*on_token.get(token, [["_"] * header.count("|")]), strict=True)
                cells += map("|".join, stacks)
            offsets = f"{counter.units(start)}-{counter.units(end)}"
            yield "\t".join((f"{number}-{position}", offsets, _value(text[start:end]), *cells, ""))


def _columns(layered: Layered) -> _Columns:
    annotation, tokens = layered.annotation, list(chain.from_iterable(layered.sentences))
    units = [
        f"{number}-{position}"
        for number, sentence in enumerate(layered.sentences, 1)
        for position in range(1, len(sentence) + 1)
    ]
    columns: _Columns = defaultdict(lambda: defaultdict(list))
    numbers = count(1)

    def put(header: str, span: Span, values: list[str]) -> int | None:
        """Returns the span's first token."""
        covered = touched(tokens, (span.start, span.end))
        for index in covered:
            columns[header][index].append(values)
        return covered.start if covered else None

    fillers, events = {}, {}
    for entity in layered.entities:
        n = next(numbers)
        values = [f"{_value(plain_label(value))}[{n}]" for value in (entity.chain, entity.type)]
        if (first := put(_ENTITY, entity.span, values)) is not None:
            fillers[entity.span, entity.type] = f"{units[first]}[{n}]"
    for mention in layered.events:
        n = next(numbers)
        parts = [a for a in mention.arguments if (a.span, a.entity_type) in fillers]
        roles = ";".join(_value(plain_label(part.role)) for part in parts) or "*"
        targets = ";".join(fillers[part.span, part.entity_type] for part in parts) or "*"
        values = [
            f"{value}[{n}]" for value in (*map(_value, event_features(mention).values()), roles)
        ]
        events[mention.id] = put(_EVENT, mention.span, [*values, targets]) or 0, n
    position = {id_: n for hopper in annotation.hoppers for n, id_ in enumerate(hopper, 1)}
    for mention in annotation.in_text_order:
        n = annotation.hopper_of[mention.id] + 1
        put(
            _CHAIN,
            mention.span,
            [f"*->{n}-{position[mention.id]}", f"{_value(chain_label(mention))}[{n}]"],
        )
    for link in annotation.links:
        (parent, parent_number), (child, child_number) = events[link.parent], events[link.child]
        source = f"{units[parent]}[{parent_number}_{child_number}]"
        columns[_LINK][child].append([link.kind.title(), source])
    return columns


def _value(value: str) -> str:
    escaped = re.sub(r"[\\\[\]|_;*]|->", lambda found: f"\\{found[0]}", value)
    return re.sub(r"[\t\n\r]", " ", escaped) or "*"


def _text(line: str) -> str:
    return re.sub(
        r"[\\\x00-\x09\x0c-\x1f]", lambda found: f"\\{_TEXT_ESCAPES.get(found[0], found[0])}", line
    )
