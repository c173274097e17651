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
from corefcore.providers.encoder.relations import RELATIONS_OF, Relations
from corefcore.providers.protocols import Arc, Choice, Source

REACH = 80  # mentions on either side that are tried as a parent
OPENING = 8  # and the first mentions, where a story names its main event
LEAST = 0.02  # a link that the encoder puts below this, and no rule states, is not weighed
CHOOSER_WEIGHT, CHOOSER_NEUTRAL = 4, 0.3
Row = dict[str, float]


@dataclass(frozen=True)
class EncoderParents:
    """`weights` are a logistic regression's. Hoppers that the sieves made may be wrong, so a
    link between them loses `doubt` in log odds. Between given hoppers the classic `chooser` has
    a say too; elsewhere it is slow, and adds nothing.
    """

    network: Network
    heads: Heads
    chooser: ParentChooser
    weights: Mapping[str, float]
    doubt: float
    threshold: float

    @classmethod
    def load(cls, source: Source) -> EncoderParents:
        settings = (source.entry[name] for name in ("weights", "doubt", "threshold"))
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
                odds += CHOOSER_WEIGHT * (chance**0.5 - CHOOSER_NEUTRAL)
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
        sampled = [[e.index for e in node.events[:MENTIONS_COMPARED]] for node in nodes]
        node_at = {e.index: number for number, node in enumerate(nodes) for e in node.events}
        tried = {(min(arc[1:]), max(arc[1:])) for arc in stated}
        for index, node in node_at.items():
            earlier = (*range(min(OPENING, index)), *range(max(0, index - REACH), index))
            tried.update((min(n, node), max(n, node)) for n in map(node_at.__getitem__, earlier))
        couples = sorted((one, other) for one, other in tried if one != other)
        pairs = np.array([(a, b) for x, y in couples for a in sampled[x] for b in sampled[y]])
        sizes = np.array([len(sampled[x]) * len(sampled[y]) for x, y in couples])
        starts, in_order = np.cumsum(sizes) - sizes, pairs[:, 0] < pairs[:, 1]
        relations = Relations(self.heads, self.network.reading(events[0].parse), events)
        table = relations.of(np.sort(pairs))
        views = {}
        for kind in LINK_KINDS:
            for step in (1, -1):  # a couple's first as the parent, and then its second
                has, belongs = RELATIONS_OF[kind][::step]
                chances = np.where(in_order, table[:, has], table[:, belongs])
                means = (np.add.reduceat(chances, starts) / sizes).tolist()
                mosts = np.maximum.reduceat(chances, starts).tolist()
                for couple, mean, most in zip(couples, means, mosts, strict=True):
                    if mean > LEAST or (kind, *couple[::step]) in stated:
                        views[Arc(kind, *couple[::step])] = mean, most
        return views


_UNSEEN = (0.0, 0.0)


def _logit(probability: float) -> float:
    return float(np.log((probability + 0.005) / (1.005 - probability)))
