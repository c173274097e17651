"""Collects what a reader finds, and applies the checks and repairs that all formats share."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from corefcore.core.document import (
    LINK_LAYER,
    UNTYPED,
    Annotation,
    Entity,
    Layer,
    Link,
    LinkKind,
    Membership,
    Mention,
    Range,
    Span,
    label_key,
)
from corefcore.core.labels import realis_name, subtype_name
from corefcore.core.partition import Partition
from corefcore.formats.common.decoding import shown
from corefcore.formats.common.limits import MAX_CHARACTERS, MAX_MENTIONS, refuse_above
from corefcore.formats.common.quotes import Quote, quotes_of, realign, trimmed
from corefcore.support.errors import CorefcoreError
from corefcore.support.wording import counted, some_of


class Draft:
    """One document's annotation, as its file states it. `place` is a line, for messages."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self.warn = warn
        self.mentions: dict[str, Mention] = {}
        self._places: dict[str, str] = {}
        self._entities: list[tuple[Entity, str]] = []
        self._hoppers: list[tuple[list[str], str]] = []
        self._links: list[tuple[Link, str]] = []
        self.across: list[Membership] | None = None

    def mention(self, mention: Mention, place: str = "") -> None:
        if mention.id in self.mentions:
            first = f", first on {self._places[mention.id]}" if place else ""
            raise CorefcoreError(f"the mention id {mention.id} is used twice{first}")
        subtype, realis = subtype_name(mention.subtype), realis_name(mention.realis)
        if (subtype, realis) != (mention.subtype, mention.realis):
            mention = replace(mention, subtype=subtype, realis=realis)
        self.mentions[mention.id] = mention
        self._places[mention.id] = place
        refuse_above(MAX_MENTIONS, len(self.mentions), "or more mentions")

    def entity(self, entity: Entity, words: str = "") -> None:
        self._entities.append((entity, words))

    def corefer(self, ids: Iterable[str], place: str = "") -> None:
        self._hoppers.append((list(ids), place))

    def link(
        self,
        kind: LinkKind,
        parent: str,
        child: str,
        place: str = "",
        confidence: float | None = None,
    ) -> None:
        self._links.append((Link(kind, parent, child, confidence), place))

    def finish(
        self,
        text: str | None,
        layers: Iterable[Layer] | None = None,
        coverage: tuple[Range, ...] | None = None,
        *,
        trust_offsets: bool = False,
    ) -> Annotation:
        """The annotation, with its spans checked against the text unless that is None.

        A trigger that is not in the text is an error; with `trust_offsets`, a few only warn.
        Without `layers`, they are those that hold something.
        """
        mentions = list(self.mentions.values())
        entities = [entity for entity, _ in self._entities]
        if text is not None:
            refuse_above(MAX_CHARACTERS, len(text), "characters")
            mentions, entities = self._anchored(text, trust_offsets)
        hoppers = Partition[str]()
        for ids, place in self._hoppers:
            hoppers.join(*self._known(ids, place))
        links = [
            link
            for link, place in self._links
            if len(self._known([link.parent, link.child], place)) == 2
        ]
        annotation = Annotation(
            tuple(mentions),
            tuple(hoppers.groups()),
            tuple(links),
            tuple(dict.fromkeys(entities)),
            layers_in_use(mentions, links, entities) if layers is None else frozenset(layers),
            coverage,
            across=None if self.across is None else tuple(self.across),
        )
        self._flag_repeats(annotation)
        self._flag_mixed_hoppers(annotation)
        self._flag_odd_links(annotation)
        return annotation

    def _known(self, ids: list[str], place: str) -> list[str]:
        for id_ in ids:
            if id_ not in self.mentions:
                self.warn(_at(place, f"{shown(id_)} is no event mention; left out of its relation"))
        return [id_ for id_ in ids if id_ in self.mentions]

    def _anchored(self, text: str, trust_offsets: bool) -> tuple[list[Mention], list[Entity]]:
        quotes = {(entity.span, words) for entity, words in self._entities}
        for mention in self.mentions.values():
            quotes.update(quotes_of(mention))
        moves, cause = realign(text, quotes)
        absent = [
            mention
            for mention in self.mentions.values()
            if not trimmed(text, moves.get((mention.span, mention.text), mention.span))
        ]
        too_many = 2 * len(absent) >= len(self.mentions)
        for mention in absent:
            if not trust_offsets or too_many or mention.span.end > len(text):
                raise CorefcoreError(self._misquoted(mention, text))
        for mention in absent:
            self.warn(f"{self._misquoted(mention, text)}; kept the offsets")
        if moved := sum(span is not None for span in moves.values()):
            because = f" ({cause})" if cause else ""
            self.warn(f"realigned {counted(moved, 'span')} by the quoted text{because}")
        lost: dict[Quote, None] = {}
        trimmings = 0

        def find(quote: Quote) -> Span | None:
            span = trimmed(text, moves.get(quote, quote[0]))
            if span is None:
                lost[quote] = None
            return span

        mentions = []
        for mention in self.mentions.values():
            stated = moves.get((mention.span, mention.text), mention.span)
            span = trimmed(text, stated) or mention.span
            trimmings += stated not in (None, span)
            arguments = tuple(
                replace(argument, span=found, text=found.text(text))
                for argument in mention.arguments
                if (found := find((argument.span, argument.text)))
            )
            mentions.append(replace(mention, span=span, text=span.text(text), arguments=arguments))
        entities = [
            replace(entity, span=found)
            for entity, words in self._entities
            if (found := find((entity.span, words)))
        ]
        if trimmings and trust_offsets:  # without the text, these would score differently
            self.warn(f"trimmed white space from {counted(trimmings, 'span')}, by the text")
        if lost:
            listed = some_of([f"{shown(words)} at {span.start}" for span, words in lost])
            self.warn(f"left out arguments or entities that are not in the text: {listed}")
        return mentions, entities

    def _misquoted(self, mention: Mention, text: str) -> str:
        span = mention.span
        there = f"has {shown(span.text(text))}" if span.end <= len(text) else f"ends at {len(text)}"
        claim = f"mention {mention.id} lies"
        if mention.text:
            claim = f"{mention.id} quotes {shown(mention.text)}"
        message = f"{claim} at {span.start}-{span.end}, but the text {there}"
        return _at(self._places[mention.id], message)

    def _flag_repeats(self, annotation: Annotation) -> None:
        first: dict[tuple[tuple[Range, ...], str], str] = {}
        repeats = []
        for mention in annotation.mentions:
            original = first.setdefault((mention.span.pieces, mention.subtype), mention.id)
            if original != mention.id:
                line = f" ({place})" if (place := self._places[mention.id]) else ""
                repeats.append(f"{mention.id}{line} repeats {original}")
        if repeats:
            self.warn(f"kept mentions with the same span and subtype: {some_of(repeats)}")

    def _flag_mixed_hoppers(self, annotation: Annotation) -> None:
        mixed = [
            hopper[0]
            for hopper in annotation.hoppers
            if len(hopper) > 1 and len({label_key(self.mentions[i].subtype) for i in hopper}) > 1
        ]
        if mixed:
            self.warn(f"kept {counted(len(mixed), 'hopper')} with mixed subtypes: {some_of(mixed)}")

    def _flag_odd_links(self, annotation: Annotation) -> None:
        parents = defaultdict(set)
        for link in annotation.links:
            if annotation.corefer(link.parent, link.child):
                self.warn(f"kept a {link.kind} link inside one hopper: {link.parent}, {link.child}")
            else:
                parents[annotation.hopper_of[link.child]].add(annotation.hopper_of[link.parent])
        try:
            TopologicalSorter(parents).prepare()
        except CycleError as error:
            cycle = some_of([annotation.hoppers[index][0] for index in error.args[1][1:]])
            self.warn(f"kept links that form a cycle: {cycle}")


def layers_in_use(
    mentions: Iterable[Mention], links: Iterable[Link], entities: Iterable[Entity]
) -> frozenset[Layer]:
    """The layers that hold something. Hoppers always count: singletons leave no mark."""
    layers: set[Layer] = {"mentions", "hoppers", *(LINK_LAYER[link.kind] for link in links)}
    for mention in mentions:
        if mention.subtype != UNTYPED:
            layers.add("types")
        if mention.realis:
            layers.add("realis")
        if mention.arguments:
            layers.add("arguments")
    if any(entities):
        layers.add("entities")
    return frozenset(layers)


def _at(place: str, message: str) -> str:
    return f"{place}: {message}" if place else message
