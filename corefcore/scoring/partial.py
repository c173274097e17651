"""MUCp, BLANCp, NSTMp and sibling F1 over the conceptual event hierarchy.

A node is a hopper's index, which is also its place in the text. An edge is (parent, child).
"""

from collections.abc import Mapping, Set

from corefcore.core.document import LinkKind
from corefcore.core.forest import Edge, descendants, grouped
from corefcore.scoring.counts import Blanc, PartialScores, Ratio, TreeMatch

ROOT = -1


def partial_scores(
    gold: Set[Edge],
    system: Set[Edge],
    hopper_counts: tuple[int, int],
    twin: Mapping[int, int],
    kind: LinkKind,
) -> PartialScores:
    """Score the edges as given. `twin` gives each matched system hopper's gold hopper."""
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
    return PartialScores(
        links,
        Blanc(links, non_links, symmetric=True),
        _tree_match(_tree(gold), _tree(system), twin, unit),
        _sibling_score(gold, system, twin, kind),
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


def _sibling_score(
    gold: Set[Edge], system: Set[Edge], twin: Mapping[int, int], kind: LinkKind
) -> Ratio:
    """The pairs are counted in bit sets: one large family has too many to list."""
    bit_of: dict[int, int] = {}

    def families(edges: Set[Edge]) -> dict[int, int]:
        """Each child's siblings, itself included."""
        found: dict[int, int] = {}
        for children in grouped(edges).values():
            family = sum(1 << bit_of.setdefault(child, len(bit_of)) for child in children)
            found |= {c: found[c] | family if c in found else family for c in children}
        return found

    theirs = families(gold)
    ours = families({(parent, twin.get(child, ~child)) for parent, child in system})
    common = (theirs[child] & family for child, family in ours.items() if child in theirs)
    both, in_gold, in_system = (
        sum(family.bit_count() - 1 for family in side) // 2
        for side in (common, theirs.values(), ours.values())
    )
    return Ratio.of(both, in_gold, in_system, f"{kind} siblings")


def _ordered_pairs(count: int) -> int:
    return count * (count - 1)
