"""Spans and relations from tools whose users name the types, sorted into events and the rest."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from corefcore.core.document import (
    Annotation,
    Argument,
    Entity,
    LinkKind,
    Mention,
    Span,
    label_key,
)
from corefcore.core.labels import RICH_ERE_SUBTYPES
from corefcore.core.partition import Partition
from corefcore.formats.common.reading import Reading
from corefcore.formats.common.spelling import RICH_ERE_TYPES, is_untyped_event, span_subtype
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import some_of

UNLABELLED = "(no label)"
_COREFERENCE = re.compile(r".*coref.*|equiv|same(as|event)?|ident(ity|ical)?|hopper|next")
_PARTIAL = re.compile(r"bridg|split|part|set|sub|member|near|quasi")
_LINKS: dict[str, LinkKind] = {
    **dict.fromkeys(("subevent", "hassubevent", "containssubevent", "subeventof"), "subevent"),
    **dict.fromkeys(("member", "membership", "hasmember", "memberof"), "member"),
}
_ENTITY_TYPES = re.compile(
    r"(per|org|loc|gpe|fac|veh|wea|misc|oth)(deriv|part)?|person|people|organi[sz]ation|location"
    r"|place|facility|vehicle|weapon|time(x3?)?|date|duration|money|number|quantity|value|title"
    r"|crime|norp|product|abstract|animal|object|plant|substance|other|unknown|(named)?entity"
    r"|participant|protein|nam|nom|pro?|pron(oun)?"
)
_LABELS = (
    "subtype", "eventtype", "referencetype", "type", "label", "labels", "value", "category",
    "class", "tag", "entity", "entitytype",
)  # fmt: skip
_NOTES = ("note", "notes", "comment")
_CHAINS = ("chain", "chainid", "cluster", "clusterid", "hopper", "hopperid", "corefid")


class Standing(Enum):
    """What a file itself says of a span."""

    EVENT = auto()
    IN_CHAIN = auto()
    NOTHING = auto()


@dataclass
class Marked:
    """`words` are those that the file quotes for the span, and `place` is for messages."""

    span: Span
    label: str
    words: str = ""
    layer: str = ""
    place: str = ""
    standing: Standing = Standing.NOTHING
    realis: str = ""
    note: str = ""

    @property
    def name(self) -> str:
        return self.label or self.layer or UNLABELLED


@dataclass(frozen=True)
class Relation:
    """From the first of `ids`. A `slot` is an argument unless its label says otherwise."""

    label: str
    ids: Sequence[str]
    layer: str = ""
    place: str = ""
    slot: bool = False
    confidence: float | None = None

    @property
    def name(self) -> str:
        return self.label or self.layer or UNLABELLED


class Standoff:
    """One document's spans and relations. `chains` are those that the file calls coreference."""

    def __init__(self, reading: Reading) -> None:
        self.spans: dict[str, Marked] = {}
        self.relations: list[Relation] = []
        self.chains: dict[object, list[str]] = defaultdict(list)
        self.unread: set[str] = set()
        self._reading = reading

    def mark(self, id_: str, marked: Marked, features: Mapping[str, str] | None = None) -> None:
        """Keeps a span, with what its `features` say of its label, realis, note and chain."""
        if self.spans.setdefault(id_, marked) is not marked:
            raise CorefcoreError(f"the span id {id_} is used twice")
        rest = {name: value for name, value in (features or {}).items() if value}
        marked.realis = _take(rest, ["realis"]) or marked.realis
        marked.note = _take(rest, _NOTES) or marked.note
        if chain := _take(rest, _CHAINS):
            self.chains[marked.layer, chain].append(id_)
        marked.label = marked.label or label_among(rest)
        self.unread.update(rest)

    def annotation(self, text: str, *, can_corefer: bool = True) -> Annotation:
        draft, same = self._reading.draft(), self._twins()
        groups = Partition[str]()
        for chain in self.chains.values():
            groups.join(*(same.get(id_, id_) for id_ in chain))
        others = []
        for relation in self.relations:
            relation = replace(relation, ids=[same.get(id_, id_) for id_ in relation.ids])
            if self._is_coreference(relation):
                if unknown := [id_ for id_ in relation.ids if id_ not in self.spans]:
                    draft.corefer(unknown, relation.place)  # which says what is left out
                groups.join(*(id_ for id_ in relation.ids if id_ in self.spans))
            else:
                others.append(relation)
        events = self._events(groups, {r.ids[-1] for r in others if r.slot})
        arguments = defaultdict(list)
        for relation in others:
            key, ids = label_key(relation.label), relation.ids
            is_pair = len(ids) == 2 and ids[0] in events and ids[1] in self.spans
            if key in _LINKS and len(ids) == 2 and (ids[0] in events or ids[1] in events):
                parent, child = reversed(ids) if key.endswith("of") else ids
                draft.link(_LINKS[key], parent, child, relation.place, relation.confidence)
            elif is_pair and (relation.slot or ids[1] not in events):
                to = self.spans[ids[1]]
                role = relation.label or "Participant"
                arguments[ids[0]].append(Argument(role, to.span, to.words, to.label))
            else:
                self.unread.add(relation.name)
        for id_, m in self.spans.items():
            if id_ in events:
                subtype, parts = span_subtype(m.label), tuple(arguments[id_])
                draft.mention(
                    Mention(id_, m.span, m.words, subtype, m.realis, parts, m.note), m.place
                )
            else:
                draft.entity(Entity(m.span, m.label, groups.leader(id_) or ""), m.words)
        for group in groups.groups():
            if not events.isdisjoint(group):
                draft.corefer(group)
        self._reading.left_out("attributes or relations of type", self.unread)
        annotation = draft.finish(text)
        if can_corefer:
            return annotation
        return replace(annotation, layers=annotation.layers - {"hoppers"})

    def _twins(self) -> dict[str, str]:
        """Merges each link of a chain layer with the span of another layer that it lies on."""
        under = defaultdict(list)
        for id_, marked in self.spans.items():
            if marked.standing is not Standing.IN_CHAIN:
                under[marked.span].append(id_)
        same = {}
        for id_, link in list(self.spans.items()):
            if link.standing is not Standing.IN_CHAIN:
                continue
            ranked = [(_mismatch(link, self.spans[other]), other) for other in under[link.span]]
            mismatch, twin = min(ranked, key=lambda pair: pair[0], default=((True,), ""))
            if not mismatch[0]:
                under[link.span].remove(twin)
                same[id_] = twin
                del self.spans[id_]
                if link.label and _looks_like_event(link):
                    self.spans[twin].standing = Standing.EVENT
        return same

    def _is_coreference(self, relation: Relation) -> bool:
        chosen, report = self._reading.choices.coreference, self._reading.report
        if chosen is not None:
            verdict = _is_among(chosen, relation.name, relation.layer)
        else:
            label, layer = label_key(relation.label), label_key(relation.layer)
            is_named = _COREFERENCE.fullmatch(label) or _COREFERENCE.fullmatch(layer)
            verdict = bool(is_named) and not _PARTIAL.search(label)
            if not (verdict or relation.label or relation.slot):
                verdict = report.ambiguous = True
                self._reading.warn_once(
                    "took links without a label for coreference; --coreference names others"
                )
        if verdict or not (relation.slot or label_key(relation.label) in _LINKS):
            report.link_types[relation.name] = verdict
        return verdict

    def _events(self, groups: Partition[str], fillers: set[str]) -> set[str]:
        chosen, report = self._reading.choices.events, self._reading.report
        stated = {id_ for id_, marked in self.spans.items() if _is_stated_event(marked)}
        open_ = {id_: marked for id_, marked in self.spans.items() if id_ not in stated}
        if chosen is not None:
            events = {i for i, m in open_.items() if _is_among(chosen, m.name, m.layer)}
        else:
            events = {i for i, m in open_.items() if _looks_like_event(m) and i not in fillers}
        events |= stated
        # A chain layer holds events, unless its labels or a layer of events say otherwise.
        has_layer = any(self.spans[id_].standing is not Standing.IN_CHAIN for id_ in events)
        with_events = {groups.leader(id_) for id_ in events} - {None}
        for id_, marked in open_.items():
            if marked.standing is Standing.IN_CHAIN and not _is_entity_type(marked.label):
                by_default = not has_layer and (chosen is None or not marked.label)
                if by_default or groups.leader(id_) in with_events:
                    events.add(id_)
            report.span_types[marked.name] = id_ in events or report.span_types.get(
                marked.name, False
            )
        rest = {m.name for id_, m in open_.items() if id_ not in events and id_ not in fillers}
        doubtful = {name for name in rest if not _is_entity_type(name)} if events else rest
        if doubtful and not stated and not (chosen is not None and events):
            report.ambiguous = True
            self._reading.warn_once(
                f"{'' if events else 'found no events, and '}took the spans of type "
                f"{some_of(sorted(doubtful), 8)} for entities; --events names the types of event"
            )
        return events


def label_among(features: dict[str, str]) -> str:
    """Takes out the feature that is the label: one with a usual name, else the only one."""
    label = _take(features, _LABELS)
    if not label and len(features) == 1 and list(features.values()) not in (["true"], ["false"]):
        return features.popitem()[1]
    return label


def _take(features: dict[str, str], wanted: Iterable[str]) -> str:
    names = {label_key(name): name for name in features}
    return next((features.pop(names[key]) for key in wanted if key in names), "")


def _is_among(chosen: Iterable[str], *names: str) -> bool:
    keys = {label_key(name) for name in names if name}
    return any(wanted == "*" or label_key(wanted) in keys for wanted in chosen)


def _is_entity_type(label: str) -> bool:
    return bool(_ENTITY_TYPES.fullmatch(label_key(label)))


def _is_stated_event(marked: Marked) -> bool:
    names = (name for name in (marked.label, marked.layer) if name)
    return marked.standing is Standing.EVENT or any(map(is_untyped_event, names))


def _looks_like_event(marked: Marked) -> bool:
    type_, *subtype = re.split(r"[._:]", marked.label)
    return bool(
        _is_stated_event(marked)
        or marked.realis
        or label_key(marked.label) in RICH_ERE_SUBTYPES
        or (subtype and label_key(type_) in (*RICH_ERE_TYPES, "event", "action"))
        or "event" in label_key(marked.layer)
    )


def _mismatch(link: Marked, other: Marked) -> tuple[bool, ...]:
    """Least for the best twin. It opens with True where they are not one thing at all."""
    is_event = _looks_like_event(other)
    apart = _is_entity_type(other.name) and not is_event and bool(link.label)
    return (
        apart and _looks_like_event(link),
        not is_event,
        span_subtype(link.label) != span_subtype(other.label),
    )
