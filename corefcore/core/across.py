"""A collection's events: its hoppers, grouped by their documents' memberships."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from corefcore.core.document import Annotation, Document, Membership
from corefcore.core.partition import Partition


class Place(NamedTuple):
    """A mention in a collection, or the hopper that holds it."""

    document: str
    mention: str


@dataclass(frozen=True, slots=True)
class CrossEvent:
    """One event, with the first mention of each hopper that tells of it."""

    hoppers: tuple[Place, ...]
    name: str = ""

    @property
    def documents(self) -> list[str]:
        return list(dict.fromkeys(place.document for place in self.hoppers))


def annotations_of(documents: Iterable[Document]) -> dict[str, Annotation]:
    return {document.id: document.annotation for document in documents if document.annotation}


def cross_events(annotations: Mapping[str, Annotation]) -> list[CrossEvent]:
    """Every hopper once, in the order given. A hopper that is put in two events makes them one."""
    groups = Partition[Place | str]()
    named: list[tuple[str, str]] = []
    for id_, annotation in annotations.items():
        for membership in annotation.across or ():
            hopper = annotation.hoppers[annotation.hopper_of[membership.mention]]
            groups.join(membership.event, Place(id_, hopper[0]))
            named += [(membership.event, membership.name)] if membership.name else []
    names = {groups.leader(event): name for event, name in reversed(named)}
    events: dict[Place | str, list[Place]] = {}
    for id_, annotation in annotations.items():
        for hopper in annotation.hoppers:
            place = Place(id_, hopper[0])
            events.setdefault(groups.leader(place) or place, []).append(place)
    return [CrossEvent(tuple(places), names.get(key, "")) for key, places in events.items()]


def mentions_of(event: CrossEvent, annotations: Mapping[str, Annotation]) -> list[Place]:
    return [
        Place(document, id_)
        for document, first in event.hoppers
        for id_ in annotations[document].hoppers[annotations[document].hopper_of[first]]
    ]


def with_events(documents: Sequence[Document], events: Iterable[CrossEvent]) -> list[Document]:
    """An event's id names a hopper of it, so that the ids of two collections never clash."""
    memberships: dict[str, list[Membership]] = {document.id: [] for document in documents}
    for event in events:
        if event.name or event.hoppers[1:]:
            id_ = "#".join(min(event.hoppers))
            for document, mention in event.hoppers:
                memberships[document].append(Membership(mention, id_, event.name))
    return [
        replace(d, annotation=replace(d.annotation, across=tuple(sorted(memberships[d.id]))))
        if d.annotation
        else d
        for d in documents
    ]
