"""The learned parent chooser, in two stages as in Araki et al.'s "Detecting subevent structure".

A linear model scores possible parents from words and syntax. Boosted trees then rescore each
hopper's shortlist, knowing what the first stage made of its neighbours: the sibling evidence.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from corefcore.language.events import Node, closest_mentions
from corefcore.language.parts import cannot_be_part
from corefcore.providers.classic.parent_features import Profile, relation_figures, relation_traits
from corefcore.providers.forest import Forest
from corefcore.providers.linear import LinearModel
from corefcore.providers.protocols import Arc, Choice, Edge, Source

LINK = "subevent"
NEARBY = 6  # hoppers on either side of each mention that are always tried as its parent
PROMINENT = 10  # and the best of those within reach, by their own traits
REACH = 150  # mentions
SHORTLIST = 7


@dataclass(frozen=True)
class ParentChooser:
    first_stage: LinearModel
    second_stage: Forest
    threshold: float

    def choices(
        self, nodes: Sequence[Node], stated: Collection[Arc], given: bool
    ) -> Iterator[Choice]:
        shortlist = Shortlist([Profile(node.events) for node in nodes], self.first_stage)
        probabilities = self.second_stage.probabilities(shortlist.rows())
        for edge, probability in zip(shortlist.edges, probabilities, strict=True):
            if cannot_be_part(*closest_mentions(nodes[edge[0]], nodes[edge[1]])):
                continue
            mate = shortlist.likely_sibling(*edge)
            said = [] if mate is None else [nodes[mate].first.text]
            reasons = (("sibling", f"nearby “{text}” favours the same parent") for text in said)
            yield Choice(Arc("subevent", *edge), probability, tuple(reasons))

    def save(self, folder: Path) -> dict[str, Any]:
        self.first_stage.save(folder / "parents-linear.npz")
        self.second_stage.save(folder / "parents-forest.npz")
        return {"threshold": self.threshold}

    @classmethod
    def load(cls, source: Source) -> ParentChooser:
        first = LinearModel.load(source.find("parents-linear.npz"))
        second = Forest.load(source.find("parents-forest.npz"))
        return cls(first, second, source.entry["threshold"])


def in_role(role: str, node: Profile) -> list[str]:
    return [f"{role} {trait}" for trait in node.traits]


class Shortlist:
    """The first stage's best few parents for each child."""

    def __init__(self, nodes: Sequence[Profile], model: LinearModel) -> None:
        self._nodes = nodes
        bias = model.scores(())[LINK]
        self._as_parent = [model.scores(in_role("parent", n))[LINK] - bias for n in nodes]
        self._as_child = [model.scores(in_role("child", n))[LINK] - bias for n in nodes]
        self._node_at = {event.index: n for n, node in enumerate(nodes) for event in node.events}
        self._chance: dict[Edge, float] = {}
        self._best: dict[int, float] = defaultdict(float)
        self._pull: dict[int, float] = defaultdict(float)
        self.edges: list[Edge] = []
        for child, node in enumerate(nodes):
            distant = sorted(self._around(child, REACH), key=lambda n: (-self._as_parent[n], n))
            tried = sorted({*self._around(child, NEARBY), *distant[:PROMINENT]})
            for parent in tried:
                score = model.scores(relation_traits(nodes[parent], node))[LINK]
                score += self._as_parent[parent] + self._as_child[child]
                chance = self._chance[parent, child] = 1 / (1 + math.exp(-max(score, -50)))
                self._best[child] = max(self._best[child], chance)
                self._pull[parent] += chance
            tried.sort(key=lambda parent: -self._chance[parent, child])
            self.edges += [(parent, child) for parent in tried[:SHORTLIST]]

    def rows(self) -> list[dict[str, float]]:
        return [self._row(*edge) for edge in self.edges]

    def likely_sibling(self, parent: int, child: int) -> int | None:
        mates = [n for n in sorted(self._around(child, 2)) if self._share(parent, n) == 1]
        return max(mates, key=lambda n: self._chance[parent, n], default=None)

    def _around(self, index: int, distance: int) -> set[int]:
        places = (
            place
            for event in self._nodes[index].events[:3]
            for place in range(event.index - distance, event.index + distance + 1)
        )
        return {self._node_at[place] for place in places if place in self._node_at} - {index}

    def _joined(self, child: int) -> Iterator[int]:
        """Hoppers whose trigger is one arc from the child's: "killed two and wounded five"."""
        own = self._nodes[child].first
        for index in self._around(child, NEARBY):
            for event in self._nodes[index].events:
                arc = own.head.index == event.head.head or own.head.head == event.head.index
                if arc and event.sentence is own.sentence:
                    yield index

    def _share(self, parent: int, child: int) -> float:
        return self._chance.get((parent, child), 0) / (self._best[child] or 1)

    def _row(self, parent: int, child: int) -> dict[str, float]:
        chance = self._chance[parent, child]
        row = relation_figures(self._nodes[parent], self._nodes[child]) | {
            "first stage": chance,
            "share of best": self._share(parent, child),
            "reversed": self._chance.get((child, parent), 0),
            "as parent": self._as_parent[parent],
            "as child": self._as_child[child],
            "parent as child": self._best[parent],
            "child as parent": self._as_parent[child],
            "other children": self._pull[parent] - chance,
            "own children": self._pull[child],
        }
        groups = {"joined": set(self._joined(child)), "next": self._around(child, 1)}
        for name, group in (groups | {"near": self._around(child, 4)}).items():
            support = [self._chance.get((parent, n), 0) for n in sorted(group) if n != parent]
            row[f"{name} sibling"] = max(support, default=-1)
            row[f"{name} siblings"] = sum(support) / max(len(support), 1)
        return row
