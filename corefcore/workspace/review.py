"""What to look at first: the least certain links, and the near misses."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from operator import itemgetter
from typing import TYPE_CHECKING
from uuid import UUID, uuid4

from corefcore.core.document import Annotation, Argument, Document, Entity, Link
from corefcore.core.partition import Partition
from corefcore.pipeline.sieves.config import SieveSet
from corefcore.pipeline.trace import Decision, DecisionKind, Trace
from corefcore.workspace.corrections import Corrections, Pair, hopper_edge, mention_key, pair
from corefcore.workspace.edits import AcceptLink, AddLink, Edit, RejectLink, RemoveLink
from corefcore.workspace.rerun import prepare_layer

if TYPE_CHECKING:
    from corefcore.pipeline.resolver import Resolver

NEIGHBOURS = 16
NEAR_MISS = 0.2  # below this probability, an unlinked pair is not worth a person's time


@dataclass(frozen=True)
class Advice:
    """The resolver's opinion of a layer's own mentions. It outlasts edits to hoppers.

    `likeliest` has each mention's most probable partners, best first; `decisions` has the links
    that the resolver would make, with the reason for each; `arguments` and `entities` are
    those that it finds, where the layer has none of its own.
    """

    mentions: frozenset[Hashable] = frozenset()
    likeliest: Mapping[str, Mapping[str, float]] = field(default_factory=dict)
    decisions: tuple[tuple[Decision, str], ...] = ()
    arguments: Mapping[str, tuple[Argument, ...]] = field(default_factory=dict)
    entities: tuple[Entity, ...] = ()
    version: UUID | None = field(default=None, compare=False)

    def covers(self, annotation: Annotation) -> bool:
        return self.mentions >= identities(annotation)

    def probability(self, first: str, second: str) -> float | None:
        forward = self.likeliest.get(first, {}).get(second)
        return self.likeliest.get(second, {}).get(first) if forward is None else forward

    @cached_property
    def likely_pairs(self) -> list[tuple[Pair, str]]:
        """Those that a sieve links or that are near misses, likeliest first, with the reason."""
        reasons = {
            pair(d.mention, d.antecedent): f"The resolver would link them. {reason}"
            for d, reason in self.decisions
            if d.kind == "coreference"
        }
        chances = {
            pair(id_, other): chance
            for id_, known in self.likeliest.items()
            for other, chance in known.items()
            if chance >= NEAR_MISS
        }
        ranked = sorted({**reasons, **chances}, key=lambda ids: -chances.get(ids, 0))
        return [(ids, reasons.get(ids, "No sieve links them.")) for ids in ranked]


def advise(
    document: Document, annotation: Annotation, resolver: Resolver, sieves: SieveSet
) -> Advice:
    bare = replace(resolver.model.adapt(annotation), hoppers=(), links=())
    prepared = prepare_layer(document, bare, resolver)
    trace = resolver.run(prepared, sieves)
    likeliest = {
        id_: dict(
            heapq.nlargest(NEIGHBOURS, resolver.probabilities(prepared, id_).items(), itemgetter(1))
        )
        for id_ in bare.by_id
    }
    decisions = tuple((decision, _reason(trace, decision)) for decision in trace.decisions)
    arguments = {mention.id: mention.arguments for mention in prepared.annotation.mentions}
    return Advice(
        identities(annotation),
        likeliest,
        decisions,
        arguments,
        prepared.annotation.entities,
        uuid4(),
    )


@dataclass(frozen=True, slots=True)
class Question:
    """Should `mention` be linked to `antecedent`? `linked` says whether it is now."""

    kind: DecisionKind
    mention: str
    antecedent: str
    linked: bool
    probability: float | None
    reason: str
    answered: bool = False

    @property
    def doubt(self) -> float:
        """The chance that the present state is wrong."""
        if self.probability is None:
            return 0.0
        return 1 - self.probability if self.linked else self.probability


class Review:
    """The links that hold a layer's hoppers together, and which of them want a look."""

    def __init__(self, corrections: Corrections, advice: Advice) -> None:
        self._corrections, self._advice = corrections, advice
        self._annotation = corrections.annotation
        self.links = self._spanning_links()

    def queue(self) -> list[Question]:
        """The likeliest mistakes first. Hierarchy links join hoppers, so they wait for those."""
        questions = [*self.links, *self._near_misses(), *self._hierarchy()]
        waiting = (question for question in questions if not question.answered)
        return sorted(waiting, key=lambda q: (q.kind != "coreference", -q.doubt))

    def answer(self, kind: DecisionKind, mention: str, antecedent: str, yes: bool) -> Edit:
        if kind != "coreference":
            link = Link(kind, antecedent, mention)
            return AddLink(link) if yes else RemoveLink(link)
        if yes:
            return AcceptLink(mention, antecedent)
        return RejectLink(mention, antecedent, self._side_of(mention, antecedent))

    def _side_of(self, mention: str, antecedent: str) -> tuple[str, ...]:
        """The mentions that reach `mention` without passing through `antecedent`."""
        neighbours: dict[str, list[str]] = {}
        for link in self.links:
            neighbours.setdefault(link.mention, []).append(link.antecedent)
            neighbours.setdefault(link.antecedent, []).append(link.mention)
        side, seen = [mention], {mention, antecedent}
        for id_ in side:
            fresh = [other for other in neighbours.get(id_, ()) if other not in seen]
            side += fresh
            seen.update(fresh)
        return tuple(side[1:])

    def _spanning_links(self) -> list[Question]:
        """A tree for each hopper: the person's links, then the resolver's, then the likeliest."""
        annotation, advice = self._annotation, self._advice
        position = {mention.id: index for index, mention in enumerate(annotation.in_text_order)}
        parts = Partition[str]()
        links: list[Question] = []

        def join(first: str, second: str, reason: str, answered: bool = False) -> None:
            present = first in position and second in position
            if present and annotation.corefer(first, second) and parts.join(first, second):
                earlier, later = sorted((first, second), key=position.__getitem__)
                chance = advice.probability(first, second)
                links.append(
                    Question("coreference", later, earlier, True, chance, reason, answered)
                )

        for first, second in self._corrections.accepted:
            join(first, second, "Your decision.", answered=True)
        for decision, reason in advice.decisions:
            if decision.kind == "coreference":
                join(decision.mention, decision.antecedent, reason)
        tied = Counter(annotation.hopper_of[link.mention] for link in links)
        for hopper in (h for n, h in enumerate(annotation.hoppers) if tied[n] < len(h) - 1):
            for index, id_ in enumerate(hopper[1:], 1):
                known = advice.likeliest.get(id_, {})
                for other in (*known, hopper[index - 1]):
                    if position.get(other, len(position)) < position[id_]:
                        join(id_, other, "No sieve makes this link." if known else "")
        return links

    def _near_misses(self) -> Iterator[Question]:
        """Likely pairs that nobody has set apart: one for a mention, and for two hoppers."""
        annotation, advice = self._annotation, self._advice
        hopper = annotation.hopper_of
        decided = [(link.parent, link.child) for link in self._corrections.required_links]
        closed: set[frozenset[int | None]] = {
            frozenset((hopper[a], hopper[b])) for a, b in (*self._corrections.apart, *decided)
        }
        asked: set[str] = set()
        for ids, reason in advice.likely_pairs:
            ends = hopper.get(ids[0]), hopper.get(ids[1])
            if ends[0] == ends[1] or None in ends or (between := frozenset(ends)) in closed:
                continue
            earlier, later = sorted(ids, key=lambda id_: annotation.by_id[id_].span.pieces)
            if later not in asked:
                asked.add(later)
                closed.add(between)
                chance = advice.probability(*ids)
                yield Question("coreference", later, earlier, False, chance, reason)

    def _hierarchy(self) -> Iterator[Question]:
        annotation = self._annotation
        confirmed = {hopper_edge(annotation, link) for link in self._corrections.required_links}
        known = {
            hopper_edge(annotation, Link(d.kind, d.antecedent, d.mention)): (d.probability, reason)
            for d, reason in self._advice.decisions
            if d.kind != "coreference" and annotation.by_id.keys() >= {d.mention, d.antecedent}
        }
        for edge, link in {hopper_edge(annotation, k): k for k in annotation.links}.items():
            chance, reason = known.get(edge, (None, ""))
            yield Question(
                link.kind, link.child, link.parent, True, chance, reason, edge in confirmed
            )


def identities(annotation: Annotation) -> frozenset[Hashable]:
    """What advice depends on."""
    mentions = ((m.id, mention_key(m), m.arguments) for m in annotation.mentions)
    return frozenset([*mentions, annotation.entities])


def _reason(trace: Trace, decision: Decision) -> str:
    # A sieve's first check is always the subtype, which the screen shows anyway.
    telling = decision.checks[1:] if decision.kind == "coreference" else decision.checks
    evidence = "; ".join(check.evidence for check in telling if check.evidence)
    return f"{trace.passes[decision.pass_index].title}: {evidence}."
