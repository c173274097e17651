"""What gold makes of a hierarchy link, in words."""

from itertools import product

from corefcore.core.document import LINK_KINDS, Link
from corefcore.core.forest import descendants, grouped, hopper_edges
from corefcore.scoring import Comparison, Judgement
from corefcore.scoring.comparison import LinkStatus

_PLAIN = {
    "correct": Judgement("right", "gold has this link"),
    "reversed": Judgement("wrong", "gold has it the other way round"),
    "missing": Judgement("wrong", "gold has this link, and it was not made"),
    "outside": Judgement("outside", "gold does not annotate it"),
}


class LinkJudge:
    """A link scores only between hoppers that match gold's, so a wrong one may join two mentions
    that gold links too. The words must not deny that."""

    def __init__(self, comparison: Comparison) -> None:
        self._comparison = comparison
        self._edges = {kind: hopper_edges(comparison.gold, kind) for kind in LINK_KINDS}
        self._children = grouped(edge for edges in self._edges.values() for edge in edges)

    def judge(self, link: Link, status: LinkStatus) -> Judgement:
        return _PLAIN.get(status) or Judgement("wrong", self._why_wrong(link))

    def _why_wrong(self, link: Link) -> str:
        pairs = list(product(self._in_gold(link.parent), self._in_gold(link.child)))
        for kind in sorted(LINK_KINDS, key=lambda kind: kind != link.kind):
            if not self._edges[kind].isdisjoint(pairs):
                grouping = "gold links these too, but groups their mentions otherwise"
                return grouping if kind == link.kind else f"gold has it as a {kind} link"
        if any(parent == child for parent, child in pairs):
            return "gold has them as one event"
        if any(child in descendants(self._children, parent) for parent, child in pairs):
            return "gold links them only through another event"
        if any(parent in descendants(self._children, child) for parent, child in pairs):
            return "gold links them the other way round"
        return "gold has no such link"

    def _in_gold(self, id_: str) -> set[int]:
        """The gold hoppers that hold any mention of this one's hopper."""
        system, gold, twin = self._comparison.system, self._comparison.gold, self._comparison.twin
        mates = system.hopper_with(id_) if id_ in system.by_id else ()
        return {gold.hopper_of[twin[mate]] for mate in mates if mate in twin}
