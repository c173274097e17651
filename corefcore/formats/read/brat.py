"""brat standoff: an `.ann` file of spans, events and relations beside its `.txt`.

BioNLP has the same lines in two files: entities in `.a1`, and events in `.a2`.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise

from corefcore.core.document import Document, Range, Span, label_key
from corefcore.core.labels import dotted
from corefcore.formats.common.decoding import numbered_lines, probability, shown, whole_number
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.sources import Source
from corefcore.formats.common.spelling import LINE_BREAK, read_brat_role
from corefcore.formats.common.standoff import Marked, Relation, Standing, Standoff
from corefcore.support.errors import CorefcoreError

_SPAN_LINE = re.compile(r"(\S+)\s+(\S+)\s+(\d+ +\d+(?: *; *\d+ +\d+)*)(?:\s+(.*))?", re.DOTALL)
_NEW_LINE = re.compile(r"([TERAMN#]\S*|\*)\t")
_CHAIN_LINK = re.compile(r".*CoreferenceLink")  # as DKPro Core exports a chain


@dataclass
class _Lines:
    """The lines of an annotation by kind, before any id is followed."""

    places: dict[str, str] = field(default_factory=dict)
    spans: dict[str, Marked] = field(default_factory=dict)
    events: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    relations: list[Relation] = field(default_factory=list)
    features: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    ignored: set[str] = field(default_factory=set)
    latest: Marked | None = None

    def take_all(self, text: str, file: str) -> None:
        for number, line in numbered_lines(text):
            with located(place := f"{file}line {number}"):
                self._take(line, place)

    def _take(self, line: str, place: str) -> None:
        cut, self.latest = self.latest, None
        if cut and len(cut.words) + len(line) <= cut.span.size and not _NEW_LINE.match(line):
            cut.words, self.latest = f"{cut.words} {line}", cut  # a quote with a line end in it
            return
        id_, *words = line.split()
        if id_ != "*" and self.places.setdefault(id_, place) != place:
            raise CorefcoreError(f"the id {id_} is used twice, first on {self.places[id_]}")
        match id_[0], words:
            case "T", _ if found := _SPAN_LINE.fullmatch(line):
                span, quote = _quoted(found[3], found[4] or "")
                self.spans[id_] = self.latest = Marked(span, found[2], quote, place=place)
            case "E", [_, *_]:
                self.events[id_] = [_pair(word) for word in words]
            case "R", [name, first, second, *more]:
                ends = [_pair(first), _pair(second)]
                if [role.lower() for role, _ in ends] in (["arg2", "arg1"], ["child", "parent"]):
                    ends.reverse()
                self.relations.append(Relation(name, [target for _, target in ends], place=place))
                self.ignored.update(f"{name}'s further arguments" for _ in more)
            case "*", [name, *ids] if ids:
                self.relations.append(Relation(name, ids, place=place))
            case "A" | "M", [name, target, value] if label_key(name) == "realis":
                self.features[target]["realis"] = value
            case "A" | "M" | "N", [name, _, *_]:
                self.ignored.add(name)
            case "#", [_, target, _, *_]:
                self.features[target]["note"] = line.split(None, 3)[3]
            case "#", _:
                pass
            case _:
                raise CorefcoreError(f"{shown(line)} is no brat annotation")


def read(source: Source, reading: Reading) -> None:
    text_file = reading.companions.find(source, [source.stem], (".txt", ".cmp.txt", ".text"))
    given = reading.companions.beside(source, (".a1",)) if source.suffix == ".a2" else None
    if text_file is None:
        raise CorefcoreError(f"its text, {source.stem}.txt, has to come with it")
    lines, text = _Lines(), reading.text_of(text_file)
    if given:
        lines.take_all(reading.text_of(given), f"{given.path.name}, ")
    lines.take_all(source.text, "")
    annotation = _standoff(lines, text, reading).annotation(text)
    reading.add(Document(source.stem, text, annotation), pool=str(source.path.parent))


def _standoff(lines: _Lines, text: str, reading: Reading) -> Standoff:
    standoff = Standoff(reading)
    standoff.unread = lines.ignored
    for marked in lines.spans.values():
        marked.span = _without_line_breaks(marked.span, text)
    event_on = {parts[0][1]: id_ for id_, parts in reversed(lines.events.items())}
    for id_, ((type_, trigger), *parts) in lines.events.items():
        place = lines.places[id_]
        for target in (trigger, *(to for _, to in parts)):
            if target not in lines.spans and (target == trigger or target not in lines.events):
                raise CorefcoreError(f"{place}: {target} is not defined")
        label = "" if _CHAIN_LINK.fullmatch(type_) else dotted(type_)
        marked = replace(lines.spans[trigger], label=label, standing=Standing.EVENT)
        standoff.mark(id_, marked, lines.features[trigger] | lines.features[id_])
        roles = {role for role, _ in parts}
        standoff.relations += [
            Relation(_unnumbered(role, roles), [id_, event_on.get(to, to)], place=place, slot=True)
            for role, to in parts
        ]
    for id_, marked in lines.spans.items():
        if id_ not in event_on:
            if _CHAIN_LINK.fullmatch(marked.label):
                marked = replace(marked, label="", standing=Standing.IN_CHAIN)
            standoff.mark(id_, marked, lines.features[id_])
    notes = {place: lines.features[id_].get("note", "") for id_, place in lines.places.items()}
    for relation in lines.relations:
        ids = [event_on.get(id_, id_) for id_ in relation.ids]
        confidence = probability(notes.get(relation.place, "").removeprefix("confidence "))
        standoff.relations.append(replace(relation, ids=ids, confidence=confidence))
    return standoff


def _quoted(offsets: str, words: str) -> tuple[Span, str]:
    """The span, and its words in text order, in whatever order the line gives its pieces."""
    numbers = [whole_number(number, "an offset") for number in re.findall(r"\d+", offsets)]
    pieces = list(zip(numbers[::2], numbers[1::2], strict=True))
    if pieces != sorted(pieces):
        cuts = pairwise(accumulate((end - start + 1 for start, end in pieces), initial=0))
        quoted = zip(pieces, (words[start : end - 1] for start, end in cuts), strict=True)
        words = " ".join(part for _, part in sorted(quoted))
    return Span(tuple(pieces)), words


def _without_line_breaks(span: Span, text: str) -> Span:
    """brat has to cut a span at each line end. That is no gap."""
    joins: list[Range] = [
        (end, start)
        for (_, end), (start, _) in pairwise(span.pieces)
        if text[end:start].isspace() and LINE_BREAK.search(text, end, start)
    ]
    return Span((*span.pieces, *joins)) if joins else span


def _pair(word: str) -> tuple[str, str]:
    name, colon, id_ = word.rpartition(":")
    if not colon:
        raise CorefcoreError(f"{shown(word)} should look like Name:T1")
    return name, id_


def _unnumbered(role: str, roles: set[str]) -> str:
    """brat writes a second `Victim` as `Victim2`; `Arg1` alone is a role of its own."""
    for digits in (1, 2, 3):
        if role[-digits:].isdecimal() and role[:-digits] in roles:
            return read_brat_role(role[:-digits])
    return read_brat_role(role)
