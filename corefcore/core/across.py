"""A collection's events: its hoppers, grouped by their documents' memberships."""

from collections.abc import Iterable, Mapping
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
            hopper = annotation.hopper_with(membership.mention)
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
        for id_ in annotations[document].hopper_with(first)
    ]


def with_events(documents: Iterable[Document], events: Iterable[CrossEvent]) -> list[Document]:
    found = memberships(events)
    return [with_memberships(found, document) for document in documents]


def memberships(events: Iterable[CrossEvent]) -> dict[str, list[Membership]]:
    """By document. An event's id names a hopper of it, so that two collections' ids never clash."""
    found: dict[str, list[Membership]] = {}
    for event in events:
        if event.name or event.hoppers[1:]:
            id_ = "#".join(min(event.hoppers))
            for document, mention in event.hoppers:
                found.setdefault(document, []).append(Membership(mention, id_, event.name))
    return found


def with_memberships(found: Mapping[str, Iterable[Membership]], document: Document) -> Document:
    own, across = document.annotation, tuple(sorted(found.get(document.id, ())))
    return replace(document, annotation=own and replace(own, across=across))
