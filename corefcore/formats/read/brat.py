"""Reads brat standoff: an `.ann` file of spans, events and relations beside its `.txt`."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from corefcore.core.document import Argument, Document, Entity, LinkKind, Mention, Span, label_key
from corefcore.core.labels import RICH_ERE_SUBTYPES, dotted
from corefcore.core.partition import Partition
from corefcore.formats.common.decoding import numbered_lines, shown, whole_number
from corefcore.formats.common.draft import Draft
from corefcore.formats.common.reading import Reading, located
from corefcore.formats.common.sources import Source
from corefcore.support.errors import CorefcoreError

_SPAN_LINE = re.compile(r"(\S+)\s+(\S+)\s+(\d+ +\d+(?: *; *\d+ +\d+)*)(?:\s+(.*))?", re.DOTALL)
_COREFERENCE = {"coreference", "coref", "corefers", "equiv", "same", "identity", "hopper"}
_LINKS: dict[str, LinkKind] = {"subevent": "subevent", "member": "member", "membership": "member"}
_UNTYPED_EVENTS = {"event", "trigger", "otherevent"}


@dataclass(frozen=True)
class _Marked:
    type: str
    span: Span
    words: str


@dataclass
class _Standoff:
    """The lines of an `.ann` file by kind, before any id is followed."""

    places: dict[str, str] = field(default_factory=dict)
    spans: dict[str, _Marked] = field(default_factory=dict)
    events: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    relations: list[tuple[str, list[str], str]] = field(default_factory=list)
    realis: dict[str, str] = field(default_factory=dict)
    notes: dict[str, str] = field(default_factory=dict)
    ignored: dict[str, None] = field(default_factory=dict)

    def take(self, line: str, place: str) -> None:
        id_, *words = line.split()
        if id_ != "*" and self.places.setdefault(id_, place) != place:
            raise CorefcoreError(f"the id {id_} is used twice, first on {self.places[id_]}")
        match id_[0], words:
            case "T", _ if found := _SPAN_LINE.fullmatch(line):
                self.spans[id_] = _Marked(found[2], _span(found[3]), found[4] or "")
            case "E", [_, *_]:
                self.events[id_] = [_pair(word) for word in words]
            case "R", [name, first, second]:
                ends = [_pair(first), _pair(second)]
                if [role.lower() for role, _ in ends] in (["arg2", "arg1"], ["child", "parent"]):
                    ends.reverse()
                self.relations.append((name, [target for _, target in ends], place))
            case "*", [name, *ids]:
                self.relations.append((name, ids, place))
            case "A" | "M", [name, target, value] if label_key(name) == "realis":
                self.realis[target] = value
            case "A" | "M" | "N", [name, _, *_]:
                self.ignored[name] = None
            case "#", [_, target, _, *_]:
                self.notes[target] = line.split(None, 3)[3]
            case "#", _:
                pass
            case _:
                raise CorefcoreError(f"{shown(line)} is no brat annotation")

    def marked(self, id_: str) -> _Marked:
        """The span of a `T` line, or of the trigger of an `E` line."""
        span_id = self.events[id_][0][1] if id_ in self.events else id_
        if span_id not in self.spans:
            raise CorefcoreError(f"{span_id} is not defined")
        return self.spans[span_id]


def read(source: Source, reading: Reading) -> None:
    text_file = reading.companions.find(source, [source.stem], (".txt", ".cmp.txt", ".text"))
    if text_file is None:
        raise CorefcoreError(f"its text, {source.stem}.txt, has to come with it")
    standoff = _Standoff()
    for number, line in numbered_lines(source.text):
        with located(f"line {number}"):
            standoff.take(line, f"line {number}")
    draft = reading.draft()
    mentions_on = _add_mentions(standoff, draft)
    chains = _add_relations(standoff, draft, mentions_on)
    for id_, marked in standoff.spans.items():
        if id_ not in mentions_on:
            draft.entity(Entity(marked.span, marked.type, chains.leader(id_) or ""), marked.words)
    if standoff.ignored:
        reading.warn(f"left out attributes or relations of type {', '.join(standoff.ignored)}")
    text = reading.text_of(text_file)
    reading.add(Document(source.stem, text, draft.finish(text)), pool=str(source.path.parent))


def _add_mentions(standoff: _Standoff, draft: Draft) -> dict[str, list[str]]:
    """Returns the mentions on each `T` line that is a trigger."""
    events = dict(standoff.events)
    in_events = {id_ for parts in events.values() for _, id_ in parts}
    for id_, marked in standoff.spans.items():
        # Some projects mark events as plain spans, without `E` lines.
        key = label_key(marked.type)
        is_event = key in RICH_ERE_SUBTYPES or key in _UNTYPED_EVENTS or id_ in standoff.realis
        if is_event and id_ not in in_events:
            events[id_] = [(marked.type, id_)]
    mentions_on = defaultdict(list)
    for id_, ((subtype, trigger), *parts) in events.items():
        with located(standoff.places[id_]):
            marked, roles = standoff.marked(id_), {role for role, _ in parts}
            fillers = [(_unnumbered(role, roles), standoff.marked(to)) for role, to in parts]
            mention = Mention(
                id_,
                marked.span,
                marked.words,
                "" if label_key(subtype) in _UNTYPED_EVENTS else dotted(subtype),
                standoff.realis.get(id_, ""),
                tuple(Argument(role, f.span, f.words, f.type) for role, f in fillers),
                standoff.notes.get(id_, standoff.notes.get(trigger, "")),
            )
        draft.mention(mention, standoff.places[trigger])
        mentions_on[trigger].append(id_)
    return dict(mentions_on)


def _add_relations(
    standoff: _Standoff, draft: Draft, mentions_on: dict[str, list[str]]
) -> Partition[str]:
    """Returns the entity chains."""
    chains = Partition[str]()
    for name, targets, place in standoff.relations:
        ids = [mentions_on.get(target, [target])[0] for target in targets]
        key = label_key(name)
        if key in _COREFERENCE:
            if all(id_ in standoff.spans and id_ not in mentions_on for id_ in ids):
                chains.join(*ids)
            else:
                draft.corefer(ids, place)
        elif key in _LINKS and len(ids) == 2:
            draft.link(_LINKS[key], ids[0], ids[1], place)
        else:
            standoff.ignored[name] = None
    return chains


def _span(offsets: str) -> Span:
    numbers = [whole_number(number, "an offset") for number in re.findall(r"\d+", offsets)]
    return Span(tuple(zip(numbers[::2], numbers[1::2], strict=True)))


def _pair(word: str) -> tuple[str, str]:
    name, colon, id_ = word.rpartition(":")
    if not colon:
        raise CorefcoreError(f"{shown(word)} should look like Name:T1")
    return name, id_


def _unnumbered(role: str, roles: set[str]) -> str:
    """brat writes a second `Victim` as `Victim2`; `Arg1` alone is a role of its own."""
    for digits in (1, 2, 3):
        if role[-digits:].isdecimal() and role[:-digits] in roles:
            return role[:-digits]
    return role
