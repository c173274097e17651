"""One annotation set against gold: its scores, and a verdict on each of its links."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from corefcore.core.document import (
    LINK_KINDS,
    LINK_LAYER,
    Annotation,
    Layer,
    LinkKind,
    Span,
    label_key,
)
from corefcore.core.forest import hopper_edges
from corefcore.scoring import mentions
from corefcore.scoring.counts import Blanc, PartialScores, Ratio, Scores, TreeMatch
from corefcore.scoring.full import grouping_scores
from corefcore.scoring.matching import match_by_position
from corefcore.scoring.partial import partial_scores

LinkStatus = Literal["correct", "spurious", "reversed", "missing", "outside"]


@dataclass(frozen=True, slots=True)
class Judgement:
    """Gold's view of a coreference link. "outside" means that gold says nothing about it."""

    verdict: Literal["right", "wrong", "outside"]
    reason: str


@dataclass(frozen=True, slots=True)
class JudgedLink:
    """A hierarchy link between hoppers, each named by a mention on either side.

    `parent` and `child` are system ids, None for a missing link's hopper that the system lacks;
    `gold_parent` and `gold_child` are their gold twins. A reversed link is given as the system
    has it and is not also missing. An "outside" link is beyond what gold annotates, and is not
    scored.
    """

    kind: LinkKind
    status: LinkStatus
    parent: str | None
    child: str | None
    gold_parent: str | None = None
    gold_child: str | None = None


class Comparison:
    """`gold` and `system` are cut to the text that gold covers; `twin` aligns their mentions."""

    def __init__(
        self,
        gold: Annotation,
        system: Annotation,
        ignore_types: bool = False,
        singletons: bool = True,
        same_head: Callable[[Span, Span], bool] | None = None,
    ) -> None:
        self.typed = not ignore_types and "types" in gold.layers
        self.gold, self.system = covered(gold, gold), covered(system, gold)
        self.twin = mentions.twins(self.gold.mentions, self.system.mentions, self.typed)
        self._exact_twins = len(self.twin)
        self._whole_system, self._singletons, self._same_head = system, singletons, same_head
        if same_head:
            self.twin |= self._twins_by_head()

    @cached_property
    def _overlaps(self) -> list[mentions.Overlap]:
        """Matched by head, a pair earns full credit, but the closer pairs still choose first."""
        gold, system = self.gold.mentions, self.system.mentions
        pairs = mentions.overlaps(gold, system)
        if not (same_head := self._same_head):
            return pairs
        credited = (
            pair._replace(dice=1.0)
            if pair.dice < 1 and same_head(gold[pair.gold].span, system[pair.system].span)
            else pair
            for pair in pairs
        )
        return sorted(credited, key=lambda pair: -pair.dice)

    def _twins_by_head(self) -> dict[str, str]:
        gold, system, taken = self.gold.mentions, self.system.mentions, set(self.twin.values())
        free = [
            pair
            for pair in self._overlaps
            if pair.dice == 1
            and system[pair.system].id not in self.twin
            and gold[pair.gold].id not in taken
        ]
        return {system[p.system].id: gold[p.gold].id for p in mentions.accepted(free, self.typed)}

    @cached_property
    def hopper_twin(self) -> Mapping[int, int]:
        """Each matched system hopper's gold hopper, by index."""

        def position(id_: str) -> tuple[object, ...]:
            mention = self.system.by_id[id_]
            return mention.span.pieces, label_key(mention.subtype) if self.typed else ""

        theirs, ours = self.gold.hopper_of, self.system.hopper_of
        cells = ((theirs[self.twin[id_]], ours[id_]) for id_ in sorted(self.twin, key=position))
        return {system: gold for gold, system in match_by_position(Counter(cells)).items()}

    def scores(self) -> Scores:
        return self._scores

    @cached_property
    def _scores(self) -> Scores:
        layers = self.gold.layers & {"mentions", "types", "realis", "hoppers", *LINK_LAYER.values()}
        gold, system = self.gold.mentions, self.system.mentions

        def detection(types: bool, realis: bool) -> Ratio:
            if realis and "realis" not in layers:
                return _unscored("realis")
            earned = sum(pair.dice for pair in mentions.accepted(self._overlaps, types, realis))
            return Ratio.of(earned, len(gold), len(system), "mentions")

        return replace(
            self.coreference_scores(),
            span=detection(False, False),
            span_type=detection(self.typed, False),
            span_realis=detection(False, True),
            span_type_realis=detection(self.typed, True),
            exact=Ratio.of(self._exact_twins, len(gold), len(system), "mentions"),
            subevent=self.partial_scores("subevent"),
            member=self.partial_scores("member"),
            layers=layers if self.typed else layers - {"types"},
        )

    def coreference_scores(self, hoppers: Iterable[Iterable[str]] | None = None) -> Scores:
        """Those of full coreference alone; with `hoppers`, of the same mentions grouped so."""
        if "hoppers" not in self.gold.layers:
            none = _unscored("hoppers")
            return Scores(
                muc=none, bcub=none, ceafe=none, ceafm=none, blanc=Blanc(none, none), lea=none
            )
        groups, scored = self.system.hoppers if hoppers is None else hoppers, self.system.by_id
        kept = ([id_ for id_ in hopper if id_ in scored] for hopper in groups)
        return grouping_scores(self.gold.hoppers, kept, self.twin, self._singletons)

    def partial_scores(self, kind: LinkKind) -> PartialScores:
        if LINK_LAYER[kind] not in self.gold.layers:
            none = _unscored(LINK_LAYER[kind])
            return PartialScores(none, Blanc(none, none, symmetric=True), TreeMatch(none), none)
        counts = len(self.gold.hoppers), len(self.system.hoppers)
        gold, system = hopper_edges(self.gold, kind), hopper_edges(self.system, kind)
        return partial_scores(gold, system, counts, self.hopper_twin, kind)

    def judge_pair(self, first: str, second: str) -> Judgement:
        """Would a coreference link between these two system mentions be right?"""
        if "hoppers" not in self.gold.layers:
            return Judgement("outside", "gold has no hoppers")
        if first not in self.system.by_id or second not in self.system.by_id:
            return Judgement("outside", "gold does not cover that part of the text")
        for id_ in (first, second):
            if id_ not in self.twin:
                mention = self.system.by_id[id_]
                lacks = "span and type" if self.typed else "span"
                name = mention.text or id_
                return Judgement("wrong", f"gold has no mention with the {lacks} of “{name}”")
        if self.gold.corefer(self.twin[first], self.twin[second]):
            return Judgement("right", "gold has them in one hopper")
        return Judgement("wrong", "gold has them in different hoppers")

    def judge_links(self) -> tuple[JudgedLink, ...]:
        """Every system link once, then the gold links that the system lacks."""
        return tuple(link for kind in LINK_KINDS for link in self._judge_kind(kind))

    def _judge_kind(self, kind: LinkKind) -> Iterator[JudgedLink]:
        whole, annotated = self._whole_system, LINK_LAYER[kind] in self.gold.layers
        scored = {whole.hopper_of[id_] for id_ in self.system.by_id} if annotated else set()
        for a, b in sorted(hopper_edges(whole, kind)):
            if a not in scored or b not in scored:
                yield JudgedLink(kind, "outside", whole.hoppers[a][0], whole.hoppers[b][0])
        if not annotated or not (self.gold.links or self.system.links):
            return
        gold_edges, edges = hopper_edges(self.gold, kind), hopper_edges(self.system, kind)
        missing, twin = set(gold_edges), self.hopper_twin
        for a, b in sorted(edges):
            edge = twin.get(a, -1), twin.get(b, -1)
            status: LinkStatus = "spurious"
            if edge in gold_edges:
                status = "correct"
                missing.discard(edge)
            elif edge[::-1] in gold_edges and (b, a) not in edges:
                status = "reversed"
                missing.discard(edge[::-1])
            (parent, gold_parent), (child, gold_child) = self._names(a), self._names(b)
            yield JudgedLink(kind, status, parent, child, gold_parent, gold_child)
        system_of = {gold: system for system, gold in twin.items()}
        for edge in sorted(missing):
            ends = [
                self._names(system_of[g]) if g in system_of else (None, self.gold.hoppers[g][0])
                for g in edge
            ]
            yield JudgedLink(kind, "missing", ends[0][0], ends[1][0], ends[0][1], ends[1][1])

    def _names(self, system_hopper: int) -> tuple[str, str | None]:
        """A mention that a system hopper shares with its gold twin, by its id on each side."""
        ids, gold_hopper = self.system.hoppers[system_hopper], self.hopper_twin.get(system_hopper)
        for id_ in ids:
            if id_ in self.twin and self.gold.hopper_of[self.twin[id_]] == gold_hopper:
                return id_, self.twin[id_]
        return ids[0], None


def _unscored(layer: Layer) -> Ratio:
    return Ratio(if_empty=f"gold does not annotate {layer}")


def covered(annotation: Annotation, gold: Annotation) -> Annotation:
    """Only the mentions in the text that gold annotates."""
    if gold.coverage is None:
        return annotation
    inside = [mention.id for mention in annotation.mentions if gold.covers(mention.span)]
    return annotation if len(inside) == len(annotation.mentions) else annotation.keeping(inside)


def score_document(gold: Annotation, system: Annotation, ignore_types: bool = False) -> Scores:
    """One document's counts. Only the text and layers that gold annotates are scored."""
    return Comparison(gold, system, ignore_types).scores()
