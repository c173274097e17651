"""An annotator's version of a document, and the facts they stated on the way to it."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import combinations, pairwise

from corefcore.core.document import Annotation, Layer, Link, Mention, Span, label_key
from corefcore.pipeline.trace import Constraints

Pair = tuple[str, str]
MentionKey = tuple[Span, str]


class Origin(StrEnum):
    """What a layer began from."""

    RESOLVER = "resolver"
    IMPORTED = "imported"
    MENTIONS = "mentions"  # the imported ones, without their hoppers
    SCRATCH = "scratch"
    AGREEMENT = "agreement"
    EXERCISE = "exercise"


def mention_key(mention: Mention) -> MentionKey:
    """What makes two mentions the same across runs and layers, whose ids are unrelated."""
    return mention.span, label_key(mention.subtype)


def pair(first: str, second: str) -> Pair:
    return (first, second) if first < second else (second, first)


@dataclass(frozen=True, slots=True)
class Conflict:
    """Something that was overruled: the resolver by a correction, or an annotator by a vote."""

    message: str
    mentions: tuple[str, ...] = ()


@dataclass(frozen=True)
class Corrections:
    """An annotation, with what a person said about it. Every fact holds in `annotation`.

    `together` are groups that must corefer, `apart` pairs that must not, and `accepted` pairs
    that were reviewed. `pinned` mentions were added or changed; `removed` ones were deleted,
    or are what a changed mention used to be. `proposal` is the resolver's uncorrected output.
    `sources` are the layers being adjudicated, by name and as they stood at the start;
    `settled` lists their decided disagreements. `model` names the one that made `proposal`.
    A layer that was `reopened` has been done before. An exercise's `given` layers cannot change.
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
    model: str = ""
    reopened: bool = False
    given: tuple[Layer, ...] = ()

    @property
    def wholly_checked(self) -> bool:
        """What was finished or agreed counts as corrected, whether or not it was edited."""
        return self.done or self.reopened or bool(self.sources)

    @property
    def constraints(self) -> Constraints:
        """To name a hopper is to say that it is one event, and not another named one."""
        annotation, named = self.annotation, self._named_hoppers
        subtype = {hopper: label_key(annotation.by_id[hopper[0]].subtype) for hopper in named}
        rivals = [(a[0], b[0]) for a, b in combinations(named, 2) if subtype[a] == subtype[b]]
        must_link = tuple(link for group in (*self.together, *named) for link in pairwise(group))
        apart = (*self.apart, *rivals)
        return Constraints(must_link, apart, self.required_links, self.forbidden_links)

    @property
    def _named_hoppers(self) -> list[tuple[str, ...]]:
        indexes = {self.annotation.hopper_of[id_] for id_, _ in self.annotation.hopper_names}
        return [self.annotation.hoppers[index] for index in sorted(indexes)]

    @cached_property
    def vouched_for(self) -> frozenset[str]:
        """The mentions that a fact names. They stay whatever another model finds."""
        groups = (*self.together, *self.apart, *self._named_hoppers, self.pinned)
        links = (*self.required_links, *self.forbidden_links)
        return frozenset(
            [id_ for group in groups for id_ in group]
            + [id_ for link in links for id_ in (link.parent, link.child)]
        )

    def as_stated(self) -> Annotation:
        """A link that the person confirmed is theirs, and no longer has the model's confidence."""
        own = self.annotation
        confirmed = {hopper_edge(own, link) for link in self.required_links}
        links = (
            replace(k, confidence=None)
            if self.wholly_checked or hopper_edge(own, k) in confirmed
            else k
            for k in own.links
        )
        return replace(own, links=tuple(links))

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
