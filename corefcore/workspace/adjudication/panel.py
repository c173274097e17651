"""Several annotations of one text side by side, and the part of them that is not in dispute."""

from __future__ import annotations

from collections import ChainMap, defaultdict
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import Generic, TypeVar

from corefcore.core.document import (
    Annotation,
    Argument,
    Layer,
    Link,
    Mention,
    Span,
    label_key,
)
from corefcore.scoring.alignment import aligned
from corefcore.workspace.corrections import hopper_edge
from corefcore.workspace.edits.base import plus
from corefcore.workspace.edits.participants import participants

Item = TypeVar("Item", bound=Hashable)
Votes = list[bool | None]  # each side's answer; None where it cannot say


class Groupings(Generic[Item]):
    """Each side's way of grouping some of the items, which are given in text order.

    `agreed` are the groups that no side splits. An item that only some sides have goes where
    they put it, unless the others split that place.
    """

    def __init__(self, items: Sequence[Item], sides: Sequence[Mapping[Item, Hashable]]) -> None:
        self._sides, self._position = sides, {item: index for index, item in enumerate(items)}
        places = defaultdict(list)
        for item in items:
            places[tuple(side.get(item) for side in sides)].append(item)
        groups: dict[tuple[Hashable, ...], list[Item]] = {}
        within: dict[tuple[int, Hashable], list[tuple[Hashable, ...]]] = defaultdict(list)
        for place in sorted(places, key=lambda place: place.count(None)):
            known = [(side, group) for side, group in enumerate(place) if group is not None]
            homes = [p for p in within[known[0]] if all(p[side] == group for side, group in known)]
            if len(homes) == 1:
                groups[homes[0]] += places[place]
                continue
            groups[place] = places[place]
            for one in known:
                within[one].append(place)
        self.agreed = [tuple(group) for group in groups.values()]
        self._parts = {one: [groups[place] for place in parts] for one, parts in within.items()}

    def votes(self, first: Item, second: Item) -> Votes:
        return [s[first] == s[second] if first in s and second in s else None for s in self._sides]

    def parts(self, side: int, group: Hashable, alive: Container[Item]) -> list[Item]:
        """One item for each agreed group within a side's group: the one that most sides have."""
        members = (
            [item for item in part if item in alive and item in self._sides[side]]
            for part in self._parts.get((side, group), ())
        )
        return sorted((found[0] for found in members if found), key=self._position.__getitem__)

    def contested(
        self, alive: Container[Item], is_decided: Callable[[Item, Item], bool]
    ) -> Iterator[tuple[Item, list[Item]]]:
        """Each item with the earlier ones, nearest first, that only some sides group it with."""
        earlier: dict[Item, dict[Item, None]] = defaultdict(dict)
        for (side, group), parts in self._parts.items():
            items = self.parts(side, group, alive) if len(parts) > 1 else []
            for index, item in enumerate(items):
                earlier[item].update({o: None for o in items[:index] if not is_decided(o, item)})
        for item in sorted(earlier, key=self._position.__getitem__):
            if earlier[item]:
                yield item, sorted(earlier[item], key=self._position.__getitem__, reverse=True)


class Panel:
    """`sides` are renamed so that a mention they share has one id."""

    def __init__(self, annotations: Sequence[Annotation]) -> None:
        self.sides = sides = aligned(annotations)
        ids = dict.fromkeys(id_ for side in sides for id_ in side.by_id)
        self.mentions = {id_: self._merged(id_) for id_ in ids}
        self.order = sorted(ids, key=lambda id_: self.mentions[id_].span)
        self.hoppers = Groupings(self.order, [side.hopper_of for side in sides])
        self.entities_of = [participants(s) if "entities" in s.layers else None for s in sides]
        known = [entities or {} for entities in self.entities_of]
        self.entities = dict(sorted(ChainMap(*known).items()))
        chains = [{span: e.chain or span for span, e in entities.items()} for entities in known]
        self.chains: Groupings[Span] = Groupings(list(self.entities), chains)

    def versions(self, id_: str, layer: Layer = "mentions") -> list[Mention | None]:
        """None for a side that lacks the mention, or does not annotate the layer."""
        wanted = (layer == "mentions" or layer in side.layers for side in self.sides)
        return [
            s.by_id.get(id_) if has else None for s, has in zip(self.sides, wanted, strict=True)
        ]

    def agreed(self) -> Annotation:
        """The hoppers, chains and links that all have, over the mentions that any has."""
        sides = self.sides
        chain = {span: f"C{n}" for n, group in enumerate(self.chains.agreed, 1) for span in group}
        start = Annotation(
            tuple(self.mentions.values()),
            tuple(self.hoppers.agreed),
            tuple(link for link, votes in self.links(self.mentions) if all(votes)),
            tuple(replace(entity, chain=chain[span]) for span, entity in self.entities.items()),
            frozenset(layer for side in sides for layer in side.layers),
            sides[0].coverage if len({side.coverage for side in sides}) == 1 else None,
        )
        names = defaultdict(list)
        for side in sides:
            for id_, name in side.hopper_names:
                names[start.hopper_with(id_)[0]].append(name)
        return replace(start, hopper_names=tuple((i, _joined(n)) for i, n in names.items()))

    def links(self, alive: Container[str]) -> Iterator[tuple[Link, Votes]]:
        """Each side's links, between those mentions of their hoppers that most sides link."""
        for index, side in enumerate(self.sides):
            for (_, *ends), own in {hopper_edge(side, k): k for k in side.links}.items():
                parents, children = (self.hoppers.parts(index, end, alive) for end in ends)
                options = [own] if own.parent in alive and own.child in alive else []
                options += (Link(own.kind, p, c) for p, c in product(parents, children))
                if voted := [(link, self._link_votes(link)) for link in options]:
                    yield max(voted, key=lambda v: (v[1].count(True), v[1].count(False)))

    def _link_votes(self, link: Link) -> Votes:
        return [
            hopper_edge(side, link) in edges
            if {link.parent, link.child} <= side.by_id.keys()
            else None
            for side, edges in zip(self.sides, self._edges, strict=True)
        ]

    @cached_property
    def _edges(self) -> list[set[tuple[str, int, int]]]:
        return [{hopper_edge(side, link) for link in side.links} for side in self.sides]

    def _merged(self, id_: str) -> Mention:
        """As the first side has it, with everyone's notes and arguments."""
        own = list(filter(None, self.versions(id_)))

        def first(layer: Layer) -> Mention:
            return next(filter(None, self.versions(id_, layer)), own[0])

        arguments = {argument_key(a): a for mention in reversed(own) for a in mention.arguments}
        return replace(
            own[0],
            subtype=first("types").subtype,
            realis=first("realis").realis,
            arguments=tuple(arguments.values()),
            note=_joined(mention.note for mention in own),
        )


def argument_key(argument: Argument) -> tuple[Span, str]:
    return argument.span, label_key(argument.role)


def _joined(texts: Iterable[str]) -> str:
    return " / ".join(plus((), filter(None, texts)))
