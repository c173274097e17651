"""Subevent and member links: the encoder's view of two hoppers, weighed with the other evidence."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from corefcore.core.document import LINK_KINDS
from corefcore.language.events import MENTIONS_COMPARED, Node, closest_mentions
from corefcore.language.parts import cannot_be_part
from corefcore.providers.classic.parents import ParentChooser
from corefcore.providers.encoder.heads import Heads
from corefcore.providers.encoder.network import Network
from corefcore.providers.encoder.relations import RELATIONS_OF, relations_of
from corefcore.providers.encoder.words import Indices
from corefcore.providers.manifest import Entry
from corefcore.providers.protocols import Arc, Choice, Source

REACH = 80  # mentions on either side that are tried as a parent
OPENING = 8  # and the first mentions, where a story names its main event
LEAST = 0.02  # a link that the encoder puts below this, and no rule states, is not weighed
CHOOSER_WEIGHT = 4  # for a model that has none of its own
CHOOSER_NEUTRAL = 0.3  # the root of the probability at which the chooser changes nothing
Row = dict[str, float]


@dataclass(frozen=True)
class EncoderParents:
    """`weights` are a logistic regression's. Hoppers that the sieves made may be wrong, so a
    link between them loses `doubt` in log odds. Between given hoppers the classic `chooser` has
    a say too, of `chooser_weight`; elsewhere it is slow, and adds nothing.
    """

    network: Network
    heads: Heads
    chooser: ParentChooser
    weights: Mapping[str, float]
    doubt: float
    threshold: float
    chooser_weight: float

    @classmethod
    def load(cls, source: Source) -> EncoderParents:
        entry: Entry = {"chooser_weight": CHOOSER_WEIGHT} | source.entry
        settings = (entry[name] for name in ("weights", "doubt", "threshold", "chooser_weight"))
        return cls(Network.of(source), Heads.load(source), ParentChooser.load(source), *settings)

    def choices(
        self, nodes: Sequence[Node], stated: Collection[Arc], given: bool
    ) -> Iterator[Choice]:
        classic = {c.arc: c for c in self.chooser.choices(nodes, stated, given)} if given else {}
        for arc, row in self.rows(nodes, stated).items():
            odds = sum(weight * row[name] for name, weight in self.weights.items())
            if not given:
                odds -= self.doubt
            elif arc.kind == "subevent":
                chance = classic[arc].probability if arc in classic else 0
                odds += self.chooser_weight * (chance**0.5 - CHOOSER_NEUTRAL)
            yield Choice(arc, float(1 / (1 + np.exp(-odds))), judges_rule=arc in stated)

    def rows(self, nodes: Sequence[Node], stated: Collection[Arc]) -> dict[Arc, Row]:
        """The features of every link that is worth weighing."""
        views = self._views(nodes, stated) if len(nodes) > 1 else {}
        parents: dict[int, list[Arc]] = {}
        pull = np.zeros(len(nodes))
        for arc, (mean, _) in views.items():
            parents.setdefault(arc.child, []).append(arc)
            pull[arc.parent] += mean
        rows = {}
        for arc, (mean, most) in views.items():
            parent, child = nodes[arc.parent], nodes[arc.child]
            above, below = closest_mentions(parent, child)
            rivals = [other for other in parents[arc.child] if other != arc]
            is_member = arc.kind == "member"
            between = (
                min(views[other][0], views.get(arc._replace(child=other.parent), _UNSEEN)[0])
                for other in rivals
            )
            rows[arc] = {
                "bias": 1,
                "encoder": _logit(mean),
                "encoder at most": _logit(most),
                "best rival": max((views[other][0] for other in rivals), default=0),
                "parent between": max(between, default=0),
                "other children": np.log1p(pull[arc.parent] - mean),
                "subevent rule": arc in stated and not is_member,
                "member rule": arc in stated and is_member,
                "ruled out": not is_member and cannot_be_part(above, below),
                "member": is_member,
                "member of another subtype": is_member and above.subtype_key != below.subtype_key,
                "one sentence": not is_member and above.sentence is below.sentence,
                "sentences apart": np.log1p(abs(above.sentence_index - below.sentence_index)),
                "parent first": parent.first.index < child.first.index,
                "parent a noun": fmean(event.is_noun for event in parent.events),
                "child reports": bool(below.sentence.children(below.head, "ccomp")),
                "parent size": np.log(len(parent.events)),
                "child size": np.log(len(child.events)),
            }
        return rows

    def _views(
        self, nodes: Sequence[Node], stated: Collection[Arc]
    ) -> dict[Arc, tuple[float, float]]:
        """The mean and the highest probability of each link, over pairs of its mentions."""
        events = sorted((e for node in nodes for e in node.events), key=lambda e: e.index)
        couples = _couples(nodes, stated)
        pairs, sizes = _mention_pairs(nodes, couples)
        starts, in_order = np.cumsum(sizes) - sizes, pairs[:, 0] < pairs[:, 1]
        table = relations_of(self.network, self.heads, events).of(np.sort(pairs))
        views = {}
        for kind in LINK_KINDS:
            ruled = [arc.parent * len(nodes) + arc.child for arc in stated if arc.kind == kind]
            for step in (1, -1):  # a couple's first as the parent, and then its second
                has, belongs = RELATIONS_OF[kind][::step]
                chances = np.where(in_order, table[:, has], table[:, belongs])
                means = np.add.reduceat(chances, starts) / sizes
                mosts, arcs = np.maximum.reduceat(chances, starts), couples[:, ::step]
                for n in np.flatnonzero((means > LEAST) | np.isin(arcs @ [len(nodes), 1], ruled)):
                    views[Arc(kind, *arcs[n].tolist())] = float(means[n]), float(mosts[n])
        return views


def _couples(nodes: Sequence[Node], stated: Collection[Arc]) -> Indices:
    """A row for every two nodes that are tried as parent and child, the lower number first."""
    numbers = {event.index: number for number, node in enumerate(nodes) for event in node.events}
    node_at = np.array([numbers[index] for index in range(len(numbers))])
    sides = [(node_at[:-gap], node_at[gap:]) for gap in range(1, REACH + 1)]
    sides += [(np.full_like(node_at, node), node_at) for node in node_at[:OPENING]]
    sides += [(np.array([arc.parent]), np.array([arc.child])) for arc in stated]
    one, other = np.hstack(sides)
    codes = np.minimum(one, other) * len(nodes) + np.maximum(one, other)
    return np.column_stack(np.divmod(np.unique(codes[one != other]), len(nodes)))


def _mention_pairs(nodes: Sequence[Node], couples: Indices) -> tuple[Indices, Indices]:
    """The pairs of each couple's first mentions, couple by couple; and how many each has."""
    sampled = [[event.index for event in node.events[:MENTIONS_COMPARED]] for node in nodes]
    mentions, counts = np.concatenate(sampled), np.array(list(map(len, sampled)))
    sizes = counts[couples].prod(axis=1)
    owners = np.repeat(couples, sizes, axis=0)
    place = np.arange(len(owners)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    within = np.column_stack(np.divmod(place, counts[owners[:, 1]]))
    return mentions[(np.cumsum(counts) - counts)[owners] + within], sizes


_UNSEEN = (0.0, 0.0)


def _logit(probability: float) -> float:
    return float(np.log((probability + 0.005) / (1.005 - probability)))
