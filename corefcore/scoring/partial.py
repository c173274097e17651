"""MUCp, BLANCp, NSTMp and sibling F1 over the conceptual event hierarchy.

A node is a hopper's index, which is also its place in the text. An edge is (parent, child).
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Set
from functools import cache
from itertools import combinations

from corefcore.core.document import Annotation, LinkKind
from corefcore.scoring.counts import Blanc, PartialScores, Ratio, TreeMatch

Edge = tuple[int, int]
ROOT = -1


def hopper_edges(annotation: Annotation, kind: LinkKind) -> set[Edge]:
    """The links of one kind, lifted from mentions to hoppers. One inside a hopper is dropped."""
    hopper_of = annotation.hopper_of
    edges = {(hopper_of[k.parent], hopper_of[k.child]) for k in annotation.links if k.kind == kind}
    return {(parent, child) for parent, child in edges if parent != child}


def direct_edges(edges: Set[Edge]) -> set[Edge]:
    """Without the edges that follow from others. A path through a cycle implies nothing."""
    children, parents = grouped(edges), grouped((child, parent) for parent, child in edges)

    @cache
    def below(node: int) -> frozenset[int]:
        return descendants(children, node)

    return {
        (parent, child)
        for parent, child in edges
        if len(parents[child]) == 1
        or not any(
            child in below(via) and via not in below(child) and parent not in below(via)
            for via in children[parent]
            if via != child
        )
    }


def descendants(children: Mapping[int, Iterable[int]], node: int) -> frozenset[int]:
    found: set[int] = set()
    waiting = [node]
    while waiting:
        new = set(children.get(waiting.pop(), ())) - found
        found |= new
        waiting += new
    return frozenset(found)


def partial_scores(
    gold: Set[Edge],
    system: Set[Edge],
    hopper_counts: tuple[int, int],
    twin: Mapping[int, int],
    kind: LinkKind,
) -> PartialScores:
    """Score direct edges. `twin` gives each matched system hopper's gold hopper."""
    unit = f"{kind} links"
    matched = set(twin.values())
    translated = {(twin[a], twin[b]) for a, b in system if a in twin and b in twin}
    links = Ratio.of(len(gold & translated), len(gold), len(system), unit)
    linked_by_either = translated | {edge for edge in gold if matched.issuperset(edge)}
    non_links = Ratio.of(
        _ordered_pairs(len(twin)) - len(linked_by_either),
        _ordered_pairs(hopper_counts[0]) - len(gold),
        _ordered_pairs(hopper_counts[1]) - len(system),
        "unlinked hoppers",
    )
    gold_siblings, system_siblings = _siblings(gold), _siblings(system)
    common_siblings = sum(
        (min(twin[a], twin[b]), max(twin[a], twin[b])) in gold_siblings
        for a, b in system_siblings
        if a in twin and b in twin
    )
    return PartialScores(
        links,
        Blanc(links, non_links, symmetric=True),
        _tree_match(_tree(gold), _tree(system), twin, unit),
        Ratio.of(common_siblings, len(gold_siblings), len(system_siblings), f"{kind} siblings"),
    )


def _tree(edges: Set[Edge]) -> dict[int, int]:
    """Each linked hopper's parent: its first in the text that closes no cycle, else the root."""
    parent_of = {node: ROOT for edge in edges for node in edge}
    for parent, child in sorted(edges):
        if parent_of[child] == ROOT:
            ancestor = parent
            while ancestor not in (ROOT, child):
                ancestor = parent_of[ancestor]
            if ancestor == ROOT:
                parent_of[child] = parent
    return parent_of


def _tree_match(
    gold: Mapping[int, int], system: Mapping[int, int], twin: Mapping[int, int], unit: str
) -> TreeMatch:
    twin = {**twin, ROOT: ROOT}
    agreed = grouped(
        (parent, node)
        for node, parent in system.items()
        if node in twin and parent in twin and gold.get(twin[node]) == twin[parent]
    )
    nodes = Ratio.of(len(descendants(agreed, ROOT)), len(gold), len(system), unit)
    return TreeMatch(nodes, max(len(gold), len(system)))


def _siblings(edges: Set[Edge]) -> set[tuple[int, int]]:
    return {pair for family in grouped(edges).values() for pair in combinations(sorted(family), 2)}


def grouped(edges: Iterable[Edge]) -> dict[int, list[int]]:
    groups = defaultdict(list)
    for key, value in edges:
        groups[key].append(value)
    return groups


def _ordered_pairs(count: int) -> int:
    return count * (count - 1)
