"""Edits to subevent and member links, and the rule that they form no cycle."""

from __future__ import annotations

from dataclasses import dataclass, replace
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from corefcore.core.document import LINK_LAYER, Annotation, Link
from corefcore.workspace.corrections import Corrections, hopper_edge
from corefcore.workspace.edits.base import (
    Edit,
    Outcome,
    Refusal,
    Remedy,
    Several,
    link_in_words,
    plus,
    quoted,
    require,
)
from corefcore.workspace.edits.splitting import Split


def find_cycle(annotation: Annotation) -> list[Link]:
    """Links, of either kind, that lead from a hopper back to itself; none if there is no cycle."""
    links = {hopper_edge(annotation, link)[1:]: link for link in annotation.links}
    sorter: TopologicalSorter[int] = TopologicalSorter()
    for parent, child in links:
        sorter.add(child, parent)
    try:
        sorter.prepare()
    except CycleError as error:
        return [links[edge] for edge in pairwise(error.args[1])]
    return []


def without_cycles(
    annotation: Annotation, precious: tuple[Link, ...] = ()
) -> tuple[Annotation, list[Link]]:
    """Drop a link from each cycle, a precious one only as a last resort; and say which."""
    dropped: list[Link] = []
    while cycle := find_cycle(annotation):
        dropped.append(min(cycle, key=precious.__contains__))
        links = tuple(link for link in annotation.links if link != dropped[-1])
        annotation = replace(annotation, links=links)
    return annotation, dropped


def refuse_cycle(before: Annotation, after: Annotation, edit: Edit) -> None:
    cycle = find_cycle(after)
    if cycle:
        chain = ", and ".join(link_in_words(after, link) for link in cycle)
        message = f"That would make a cycle, an event inside itself: {chain}."
        if len(cycle) == 1:
            message = f"You have {chain}, and an event cannot be a {cycle[0].kind} of itself."
        raise Refusal(
            message,
            (
                Remedy(
                    f"Remove {link_in_words(before, link)}, and go ahead",
                    Several((RemoveLink(link), edit)),
                )
                for link in cycle
                if link in before.links
            ),
        )


@dataclass(frozen=True)
class AddLink:
    """Add a link, or confirm one. It replaces a link of the other kind between its hoppers."""

    link: Link

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, link = before.annotation, self.link
        require(old, (link.parent, link.child))
        if old.corefer(link.parent, link.child):
            raise _inside_itself(old, self)
        edge = hopper_edge(old, link)
        others = [k for k in old.links if hopper_edge(old, k)[1:] != edge[1:]]
        same = [k for k in old.links if hopper_edge(old, k) == edge]
        new = replace(
            old, links=(*others, *(same or [link])), layers=old.layers | {LINK_LAYER[link.kind]}
        )
        refuse_cycle(old, new, self)
        stated = replace(before, required_links=plus(before.required_links, same or [link]))
        verb = "Confirmed" if same else "Linked"
        return stated.with_annotation(new), f"{verb} {link_in_words(old, link)}"


@dataclass(frozen=True)
class RemoveLink:
    link: Link

    def apply(self, before: Corrections, text: str) -> Outcome:
        old, link = before.annotation, self.link
        require(old, (link.parent, link.child))
        edge = hopper_edge(old, link)
        gone = [k for k in old.links if hopper_edge(old, k) == edge]
        new = replace(old, links=tuple(k for k in old.links if k not in gone))
        stated = replace(before, forbidden_links=plus(before.forbidden_links, gone or [link]))
        return stated.with_annotation(new), f"Removed {link_in_words(old, link)}"


@dataclass(frozen=True)
class ReverseLink:
    link: Link

    def apply(self, before: Corrections, text: str) -> Outcome:
        turned = Link(self.link.kind, self.link.child, self.link.parent)
        after, _ = Several((RemoveLink(self.link), AddLink(turned))).apply(before, text)
        return after, f"Reversed a link: {link_in_words(after.annotation, turned)}"


def _inside_itself(annotation: Annotation, edit: AddLink) -> Refusal:
    link = edit.link
    message = f"An event cannot be a {link.kind} of itself."
    if link.parent == link.child:
        return Refusal(message)
    child = quoted(annotation, link.child)
    return Refusal(
        f"{child} and {quoted(annotation, link.parent)} are in one hopper. {message}",
        [Remedy(f"Split {child} off, then link it", Several((Split((link.child,)), edit)))],
    )
