"""Two annotations of one text: how far they agree, and each thing they disagree on."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from corefcore.core.document import Annotation, Link, Mention, label_key
from corefcore.scoring import Scores, score_document
from corefcore.workspace.corrections import hopper_edge, mention_key
from corefcore.workspace.edits.mentions import new_id

Topic = Literal["mention", "span", "subtype", "realis", "coreference", "subevent", "member"]

# From the strictest: mentions left over by one test may still be paired by the next.
_SAME_MENTION: tuple[Callable[[Mention, Mention], bool], ...] = (
    lambda a, b: mention_key(a) == mention_key(b),
    lambda a, b: a.span == b.span,
    lambda a, b: label_key(a.subtype) == label_key(b.subtype),
    lambda a, b: True,
)


def agreement(first: Annotation, second: Annotation) -> Scores:
    """Each F1, with `first` as the reference, over the text and layers that both annotate."""
    shared = first.keeping(m.id for m in first.mentions if second.covers(m.span))
    return score_document(replace(shared, layers=first.layers & second.layers), second)


@dataclass(frozen=True)
class Disagreement:
    """`mentions` are one, or two with the antecedent or parent first; ids are `Alignment`'s.

    `first` says whether it is the first annotation that has the disputed mention or link.
    """

    topic: Topic
    mentions: tuple[str, ...]
    first: bool = True


class Alignment:
    """Two annotations, renamed so that a mention they share has one id."""

    def __init__(self, first: Annotation, second: Annotation) -> None:
        self.first = first
        self.second = _renamed(second, _shared_ids(first, second))
        self.shared = self.first.by_id.keys() & self.second.by_id.keys()
        self._groups = self._agreed_groups()
        self._links = self._agreed_links()

    def agreed(self) -> Annotation:
        """The hoppers and links that both have, over the mentions that either has."""
        extra = (m for m in self.second.mentions if m.id not in self.shared)
        both = replace(
            self.first,
            mentions=(*self.first.mentions, *extra),
            hoppers=tuple(self._groups),
            links=tuple(self._links),
            layers=self.first.layers | (self.second.layers - {"arguments", "entities"}),
        )
        names = (*self.second.hopper_names, *self.first.hopper_names)
        one_each = {both.hopper_of[id_]: (id_, name) for id_, name in names}
        return replace(both, hopper_names=tuple(one_each.values()))

    def disagreements(self) -> list[Disagreement]:
        """Mentions, then hoppers, then links: each rests on the answers before it."""
        sides = ((self.first, True), (self.second, False))
        both = {**self.second.by_id, **self.first.by_id}
        about_mentions = [
            found
            for mention in sorted(both.values(), key=lambda m: m.span)
            for found in self._about_mention(mention.id)
        ]
        group_of = {id_: index for index, group in enumerate(self._groups) for id_ in group}
        about_hoppers = [
            Disagreement("coreference", (earlier, later), is_first)
            for side, is_first in sides
            for hopper in side.hoppers
            for earlier, later in pairwise(
                {group_of[id_]: id_ for id_ in hopper if id_ in self.shared}.values()
            )
        ]
        about_links = (found for side in sides for found in self._about_links(*side))
        return [*about_mentions, *about_hoppers, *about_links]

    def _about_links(self, side: Annotation, is_first: bool) -> Iterator[Disagreement]:
        agreed = {hopper_edge(side, link) for link in self._links}
        for edge, link in {hopper_edge(side, link): link for link in side.links}.items():
            if edge not in agreed:
                ends = self._anchor(side, link.parent), self._anchor(side, link.child)
                yield Disagreement(link.kind, ends, is_first)

    def _about_mention(self, id_: str) -> Iterator[Disagreement]:
        if id_ not in self.shared:
            yield Disagreement("mention", (id_,), id_ in self.first.by_id)
            return
        one, other = self.first.by_id[id_], self.second.by_id[id_]
        layers = self.first.layers & self.second.layers
        if one.span != other.span:
            yield Disagreement("span", (id_,))
        if "types" in layers and label_key(one.subtype) != label_key(other.subtype):
            yield Disagreement("subtype", (id_,))
        if "realis" in layers and label_key(one.realis) != label_key(other.realis):
            yield Disagreement("realis", (id_,))

    def _anchor(self, side: Annotation, id_: str) -> str:
        """A mention of the same hopper that will outlast the disputes over mentions."""
        hopper = side.hoppers[side.hopper_of[id_]]
        return next((mate for mate in (id_, *hopper) if mate in self.shared), id_)

    def _agreed_groups(self) -> list[tuple[str, ...]]:
        """A mention that only one side has goes where that side put it."""
        groups: dict[tuple[int | None, int | None], dict[str, None]] = {}
        for side in (self.first, self.second):
            for id_ in side.by_id:
                anchor = self._anchor(side, id_)
                place = self.first.hopper_of.get(anchor), self.second.hopper_of.get(anchor)
                groups.setdefault(place, {})[id_] = None
        return [tuple(group) for group in groups.values()]

    def _agreed_links(self) -> list[Link]:
        first, second = self.first, self.second
        theirs = {hopper_edge(second, link) for link in second.links}

        def counterparts(id_: str) -> dict[int, str]:
            hopper = first.hoppers[first.hopper_of[id_]]
            return {second.hopper_of[m]: m for m in (*hopper, id_) if m in self.shared}

        return [
            Link(link.kind, parent, child)
            for link in first.links
            for above, parent in counterparts(link.parent).items()
            for below, child in counterparts(link.child).items()
            if (link.kind, above, below) in theirs
        ]


def _shared_ids(first: Annotation, second: Annotation) -> dict[str, str]:
    """A new id for each of the second's mentions: its counterpart's, else one that is free."""
    exact = {mention_key(mention): mention for mention in first.mentions}
    unpaired, ids = dict(first.by_id), {}
    for mention in second.mentions:
        if twin := exact.pop(mention_key(mention), None):
            ids[mention.id] = unpaired.pop(twin.id).id
    for same in _SAME_MENTION:
        for mention in (m for m in second.in_text_order if m.id not in ids):
            for other in unpaired.values():
                if other.span.shared(mention.span) and same(other, mention):
                    ids[mention.id] = unpaired.pop(other.id).id
                    break
    taken = set(first.by_id)
    for mention in second.mentions:
        taken.add(ids.setdefault(mention.id, new_id(mention.span, taken)))
    return ids


def _renamed(annotation: Annotation, ids: dict[str, str]) -> Annotation:
    return replace(
        annotation,
        mentions=tuple(replace(mention, id=ids[mention.id]) for mention in annotation.mentions),
        hoppers=tuple(tuple(ids[id_] for id_ in hopper) for hopper in annotation.hoppers),
        links=tuple(Link(k.kind, ids[k.parent], ids[k.child]) for k in annotation.links),
        hopper_names=tuple((ids[id_], name) for id_, name in annotation.hopper_names),
    )
