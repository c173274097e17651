"""The frozen values that every part of corefcore exchanges.

Offsets are code points in the source text, markup included; ends are excluded.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Literal, get_args
from unicodedata import normalize

from corefcore.support.errors import CorefcoreError

Range = tuple[int, int]
Hopper = tuple[str, ...]
Genre = Literal["newswire", "forum"]
LinkKind = Literal["subevent", "member"]
Layer = Literal[
    "mentions", "types", "realis", "arguments", "entities", "hoppers", "subevents", "members"
]

GENRES: tuple[Genre, ...] = get_args(Genre)
LINK_KINDS: tuple[LinkKind, ...] = get_args(LinkKind)
ALL_LAYERS: frozenset[Layer] = frozenset(get_args(Layer))
LINK_LAYER: Mapping[LinkKind, Layer] = {"subevent": "subevents", "member": "members"}
REALIS_VALUES = ("Actual", "Generic", "Other")
UNTYPED = "Other.Event"
DATE = "date"  # the key in a document's metadata


@lru_cache(maxsize=4096)
def label_key(label: str) -> str:
    """What is compared of a subtype, role or realis: `Conflict_Attack` is `conflict.attack`."""
    return "".join(filter(str.isalnum, normalize("NFKC", label).casefold()))


@dataclass(frozen=True, order=True, slots=True)
class Span:
    """One or more stretches of text. Pieces are sorted; those that touch are joined."""

    pieces: tuple[Range, ...]

    def __post_init__(self) -> None:
        joined: list[Range] = []
        for start, end in sorted(self.pieces):
            if not 0 <= start < end:
                raise CorefcoreError(f"the span {start},{end} is empty or runs backwards")
            if joined and start <= joined[-1][1]:
                joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
            else:
                joined.append((start, end))
        if not joined:
            raise CorefcoreError("a span needs at least one piece")
        object.__setattr__(self, "pieces", tuple(joined))

    @classmethod
    def of(cls, start: int, end: int) -> Span:
        return cls(((start, end),))

    @property
    def start(self) -> int:
        return self.pieces[0][0]

    @property
    def end(self) -> int:
        return self.pieces[-1][1]

    @property
    def size(self) -> int:
        return sum(end - start for start, end in self.pieces)

    def text(self, source: str) -> str:
        return " ".join(source[start:end] for start, end in self.pieces)

    def shared(self, other: Span) -> int:
        """How many characters both spans cover."""
        return sum(
            max(0, min(end, other_end) - max(start, other_start))
            for start, end in self.pieces
            for other_start, other_end in other.pieces
        )


@dataclass(frozen=True, slots=True)
class Argument:
    """A participant, place or time of an event mention. `head` is its main word, where known."""

    role: str
    span: Span
    text: str = ""
    entity_type: str = ""
    head: Span | None = None


@dataclass(frozen=True, slots=True)
class Entity:
    """An entity mention. Those with the same non-empty `chain` corefer."""

    span: Span
    type: str
    chain: str = ""


@dataclass(frozen=True, slots=True)
class Mention:
    """An event mention. `text` is its trigger, kept so that it shows without the source."""

    id: str
    span: Span
    text: str = ""
    subtype: str = UNTYPED
    realis: str = ""
    arguments: tuple[Argument, ...] = ()
    note: str = ""


@dataclass(frozen=True, order=True, slots=True)
class Link:
    """A parent-to-child link between two hoppers, each named by any one of its mentions.

    `confidence` is a model's probability that the link is right; a person's link has none.
    """

    kind: LinkKind
    parent: str
    child: str
    confidence: float | None = field(default=None, compare=False)


@dataclass(frozen=True, order=True, slots=True)
class Membership:
    """The hopper that holds `mention` tells of `event`, an id that several documents share."""

    mention: str
    event: str
    name: str = ""


@dataclass(frozen=True)
class Annotation:
    """Mentions, hoppers and links over one text: gold, a system's output or a correction.

    `mentions` keep the order given, which breaks the scorer's ties. `hoppers` are completed
    with singletons and put in text order, so equal groupings compare equal. `layers` and
    `coverage` say what was annotated; no coverage means the whole text. `hopper_names` pairs
    a mention id with the name of the hopper that holds it. `across` puts hoppers into
    cross-document events, and is None where those were not annotated.
    """

    mentions: tuple[Mention, ...] = ()
    hoppers: tuple[Hopper, ...] = ()
    links: tuple[Link, ...] = ()
    entities: tuple[Entity, ...] = ()
    layers: frozenset[Layer] = ALL_LAYERS
    coverage: tuple[Range, ...] | None = None
    hopper_names: tuple[tuple[str, str], ...] = ()
    across: tuple[Membership, ...] | None = None

    def __post_init__(self) -> None:
        known, grouped = self.by_id, [id_ for hopper in self.hoppers for id_ in hopper]
        if len(known) < len(self.mentions):
            _refuse_repeats([m.id for m in self.mentions], "the mention id {} is used twice")
        _refuse_repeats(grouped, "the mention {} is listed twice in the hoppers")
        linked = [id_ for link in self.links for id_ in (link.parent, link.child)]
        named = [id_ for id_, _ in self.hopper_names] + [m.mention for m in self.across or ()]
        for id_ in (*grouped, *linked, *named):
            if id_ not in known:
                raise CorefcoreError(f"a hopper or link names {id_}, which is no mention")
        number = {id_: index for index, hopper in enumerate(self.hoppers) for id_ in hopper}
        hoppers: dict[int | str, list[str]] = {}
        for mention in self.in_text_order:
            hoppers.setdefault(number.get(mention.id, mention.id), []).append(mention.id)
        object.__setattr__(self, "hoppers", tuple(map(tuple, hoppers.values())))
        object.__setattr__(self, "links", tuple(sorted(set(self.links))))

    @cached_property
    def by_id(self) -> Mapping[str, Mention]:
        return {mention.id: mention for mention in self.mentions}

    @cached_property
    def in_text_order(self) -> tuple[Mention, ...]:
        return tuple(sorted(self.mentions, key=attrgetter("span.pieces", "subtype", "id")))

    @cached_property
    def hopper_of(self) -> Mapping[str, int]:
        """Each mention id's index in `hoppers`."""
        return {id_: index for index, hopper in enumerate(self.hoppers) for id_ in hopper}

    def hopper_with(self, mention: str) -> Hopper:
        return self.hoppers[self.hopper_of[mention]]

    def corefer(self, first: str, second: str) -> bool:
        return self.hopper_of[first] == self.hopper_of[second]

    def covers(self, span: Span) -> bool:
        return self.coverage is None or bisect_right(self._coverage_edges, span.start) % 2 == 1

    @cached_property
    def _coverage_edges(self) -> list[int]:
        """Start, end, start, end: in order, and without overlaps."""
        stretches = tuple((start, end) for start, end in self.coverage or () if start < end)
        return [edge for piece in Span(stretches).pieces for edge in piece] if stretches else []

    def keeping(self, ids: Iterable[str]) -> Annotation:
        """Only these mentions. A link, name or event stays while its hoppers keep a mention."""
        kept = set(ids)
        hoppers = [tuple(id_ for id_ in hopper if id_ in kept) for hopper in self.hoppers]
        heir = {
            id_: id_ if id_ in kept else hoppers[index][0]
            for id_, index in self.hopper_of.items()
            if hoppers[index]
        }
        return replace(
            self,
            mentions=tuple(m for m in self.mentions if m.id in kept),
            hoppers=tuple(hoppers),
            links=tuple(
                replace(link, parent=heir[link.parent], child=heir[link.child])
                for link in self.links
                if link.parent in heir and link.child in heir
            ),
            hopper_names=tuple((heir[i], name) for i, name in self.hopper_names if i in heir),
            across=self.across
            and tuple(
                replace(m, mention=heir[m.mention]) for m in self.across if m.mention in heir
            ),
        )


@dataclass(frozen=True)
class Document:
    """A text and whatever annotation came with it.

    `genre` and `headline` override detection when set; an empty headline range means "none".
    `tokens` holds sentences of token ranges, for formats that fix them.
    """

    id: str
    text: str
    annotation: Annotation | None = None
    genre: Genre | None = None
    headline: Range | None = None
    tokens: tuple[tuple[Range, ...], ...] = ()
    metadata: Mapping[str, str] = field(default_factory=dict, hash=False)
    done: bool = False  # its annotator marked it as finished


def _refuse_repeats(ids: list[str], message: str) -> None:
    if len(set(ids)) < len(ids):
        raise CorefcoreError(message.format(Counter(ids).most_common(1)[0][0]))
