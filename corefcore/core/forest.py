"""Subevent or member links as a graph. A node is a hopper's index; an edge is (parent, child)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from functools import cache

from corefcore.core.document import LINK_KINDS, Annotation, LinkKind

Edge = tuple[int, int]


def hopper_edges(annotation: Annotation, kind: LinkKind) -> set[Edge]:
    """The links of one kind, lifted from mentions to hoppers. One inside a hopper is dropped."""
    hopper_of = annotation.hopper_of
    edges = {(hopper_of[k.parent], hopper_of[k.child]) for k in annotation.links if k.kind == kind}
    return {(parent, child) for parent, child in edges if parent != child}


def implied_edges(edges: Set[Edge]) -> set[Edge]:
    """The edges that follow from others. A path through a cycle implies nothing."""
    children, parents = grouped(edges), grouped((child, parent) for parent, child in edges)

    @cache
    def below(node: int) -> frozenset[int]:
        return descendants(children, node)

    return {
        (parent, child)
        for parent, child in edges
        if len(parents[child]) > 1
        and any(
            child in below(via) and via not in below(child) and parent not in below(via)
            for via in children[parent]
            if via != child
        )
    }


def with_direct_links(annotation: Annotation) -> Annotation:
    """Without the links that follow from others, as a file that stores the closure has."""
    if len(annotation.links) < 3:
        return annotation
    implied = {kind: implied_edges(hopper_edges(annotation, kind)) for kind in LINK_KINDS}
    if not any(implied.values()):
        return annotation
    node = annotation.hopper_of
    kept = (k for k in annotation.links if (node[k.parent], node[k.child]) not in implied[k.kind])
    return replace(annotation, links=tuple(kept))


def descendants(children: Mapping[int, Iterable[int]], node: int) -> frozenset[int]:
    found: set[int] = set()
    waiting = [node]
    while waiting:
        new = set(children.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return frozenset(found)


def grouped(edges: Iterable[Edge]) -> dict[int, list[int]]:
    groups = defaultdict(list)
    for key, value in edges:
        groups[key].append(value)
    return groups
