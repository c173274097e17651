"""An annotator's version of a document, and the facts they stated on the way to it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal

from corefcore.core.document import Annotation, Link, Mention, Span, label_key
from corefcore.pipeline.trace import Constraints

Origin = Literal["resolver", "imported", "mentions", "scratch", "agreement"]
Pair = tuple[str, str]
MentionKey = tuple[Span, str]


def mention_key(mention: Mention) -> MentionKey:
    """What makes two mentions the same across runs and layers, whose ids are unrelated."""
    return mention.span, label_key(mention.subtype)


def pair(first: str, second: str) -> Pair:
    return (first, second) if first < second else (second, first)


@dataclass(frozen=True, slots=True)
class Conflict:
    """Something the resolver would have done but for a correction."""

    message: str
    mentions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Corrections:
    """An annotation, with what a person said about it. Every fact holds in `annotation`.

    `together` are groups that must corefer, `apart` pairs that must not, and `accepted` pairs
    that were reviewed. `pinned` mentions were added or changed; `removed` ones were deleted,
    or are what a changed mention used to be. `proposal` is the resolver's uncorrected output.
    `sources` are the two layers being adjudicated, by name and as they stood at the start;
    `settled` lists their decided disagreements.
    """

    annotation: Annotation = field(default_factory=Annotation)
    origin: Origin | None = None
    proposal: Annotation | None = None
    done: bool = False
    together: tuple[tuple[str, ...], ...] = ()
    apart: tuple[Pair, ...] = ()
    accepted: tuple[Pair, ...] = ()
    required_links: tuple[Link, ...] = ()
    forbidden_links: tuple[Link, ...] = ()
    pinned: tuple[str, ...] = ()
    removed: tuple[MentionKey, ...] = ()
    conflicts: tuple[Conflict, ...] = ()
    sources: tuple[tuple[str, Annotation], ...] = ()
    settled: tuple[str, ...] = ()

    @property
    def constraints(self) -> Constraints:
        must_link = tuple(link for group in self.together for link in pairwise(group))
        return Constraints(must_link, self.apart, self.required_links, self.forbidden_links)

    @cached_property
    def vouched_for(self) -> frozenset[str]:
        """The mentions that a fact names. They stay whatever another model finds."""
        groups = (*self.together, *self.apart, self.pinned)
        links = (*self.required_links, *self.forbidden_links)
        return frozenset(
            [id_ for group in groups for id_ in group]
            + [id_ for link in links for id_ in (link.parent, link.child)]
            + [id_ for id_, _ in self.annotation.hopper_names]
        )

    def with_annotation(self, annotation: Annotation) -> Corrections:
        """The newest word wins: facts that `annotation` contradicts are dropped."""
        hopper = annotation.hopper_of
        edges = {hopper_edge(annotation, link) for link in annotation.links}

        def exists(*ids: str) -> bool:
            return all(id_ in hopper for id_ in ids)

        def holds(links: tuple[Link, ...], wanted: bool) -> tuple[Link, ...]:
            present = (link for link in links if exists(link.parent, link.child))
            return tuple(k for k in present if (hopper_edge(annotation, k) in edges) == wanted)

        pieces: dict[tuple[int, int], list[str]] = {}
        for index, group in enumerate(self.together):
            for id_ in filter(exists, group):
                pieces.setdefault((index, hopper[id_]), []).append(id_)
        return replace(
            self,
            annotation=annotation,
            together=tuple(tuple(piece) for piece in pieces.values() if len(piece) > 1),
            apart=tuple(p for p in self.apart if exists(*p) and not annotation.corefer(*p)),
            accepted=tuple(p for p in self.accepted if exists(*p) and annotation.corefer(*p)),
            required_links=holds(self.required_links, True),
            forbidden_links=holds(self.forbidden_links, False),
            pinned=tuple(filter(exists, self.pinned)),
        )


def hopper_edge(annotation: Annotation, link: Link) -> tuple[str, int, int]:
    """A link as it joins hoppers, whichever of their mentions name them."""
    return link.kind, annotation.hopper_of[link.parent], annotation.hopper_of[link.child]
